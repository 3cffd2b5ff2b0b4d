#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace zoo {

/// Thrown out of long work that was called off.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// How long work reports on itself, and learns that it is no longer wanted.
struct Progress {
    std::stop_token stop;
    std::function<void(double share)> report;

    /// Reports the share that is done. Throws Cancelled if the work has been called off.
    void reached(double share) const
    {
        if (stop.stop_requested())
            throw Cancelled();
        if (report)
            report(share);
    }

    /// For a piece of the work. It must not outlive the whole.
    Progress part(double from, double to) const
    {
        return {stop, [this, from, to](double share) {
                    if (report)
                        report(from + share * (to - from));
                }};
    }
};

} // namespace zoo
