#include "app/terminal.h"

#include <fmt/format.h>

#include <csignal>
#include <unistd.h>

namespace zoo {
namespace {

std::stop_source interrupted;

} // namespace

std::stop_token stopOnInterrupt()
{
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) {
        interrupted.request_stop();
    }; // With no callbacks, just an atomic.
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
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
    if (!isatty(STDERR_FILENO) || now - m_lastDrawn < std::chrono::milliseconds(100))
        return;
    m_lastDrawn = now;
    m_drawn = true;
    fmt::print(stderr, "\r[{:<{}}] {}\033[K", std::string(static_cast<size_t>(share * kWidth), '#'), kWidth,
               caption);
}

} // namespace zoo
