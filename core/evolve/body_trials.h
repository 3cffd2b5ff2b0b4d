#pragma once

#include "core/trial/trial.h"

#include <stop_token>

namespace zoo {

/// Shares the trials equally among the bodies, in order, and runs each body's as one batch. It works on the
/// caller's threads, one of which calls `beside`. Outcomes are cut short if `stop` is requested.
std::vector<Outcome> tryOnBodies(const Experiment& experiment,
                                 std::span<const std::shared_ptr<const Body>> bodies,
                                 std::span<const Trial> trials, const std::stop_token& stop,
                                 const std::function<void()>& beside);

} // namespace zoo
