#include "app/terminal.h"

#include "core/support/platform/system.h"

#include <fmt/format.h>

namespace zoo {
namespace {

std::stop_source interrupted;

} // namespace

std::stop_token stopOnInterrupt()
{
    platform::onInterrupt([] { interrupted.request_stop(); }); // With no callbacks, just an atomic.
    return interrupted.get_token();
}

ProgressBar::~ProgressBar()
{
    if (m_drawn)
        std::fputs("\r\033[K", stderr);
}

Progress ProgressBar::following(const std::string& caption)
{
    return {stopOnInterrupt(), [this, caption](double share) { show(share, caption); }};
}

void ProgressBar::show(double share, const std::string& caption)
{
    constexpr int kWidth = 20;
    const auto now = std::chrono::steady_clock::now();
    if (!platform::stderrIsTerminal() || now - m_lastDrawn < std::chrono::milliseconds(100))
        return;
    m_lastDrawn = now;
    m_drawn = true;
    fmt::print(stderr, "\r[{:<{}}] {}\033[K", std::string(static_cast<size_t>(share * kWidth), '#'), kWidth,
               caption);
}

} // namespace zoo
