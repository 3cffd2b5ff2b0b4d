#pragma once

#include "core/support/progress.h"

#include <chrono>
#include <stop_token>
#include <string>

namespace zoo {

/// Asked to stop by the first Ctrl+C or SIGTERM after this call. A second one ends the program at once.
std::stop_token stopOnInterrupt();

/// A progress bar on stderr, drawn only if that is a terminal.
class ProgressBar {
public:
    ~ProgressBar();
    void show(double share, const std::string& caption);
    /// Shows some work's progress, and lets Ctrl+C cancel it. The bar must outlive the work.
    Progress following(const std::string& caption);

private:
    std::chrono::steady_clock::time_point m_lastDrawn;
    bool m_drawn = false;
};

} // namespace zoo
