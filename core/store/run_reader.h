#pragma once

#include "core/evolve/run.h"
#include "core/store/sqlite.h"
#include "core/support/input_error.h"

namespace zoo {

/// Shipped runs are named by this and their body: "example:agent-3".
constexpr std::string_view kExamplePrefix = "example:";
/// What the window shows until it is given something else.
constexpr std::string_view kOpeningRun = "example:agent-3";

bool isExample(std::string_view name);
/// With the prefix.
std::vector<std::string> exampleNames();

/// The example of a shipped body at a task, if it has one.
std::optional<std::string> exampleOf(const Body& body, const std::string& task);

/// A file whose contents are wrong, as opposed to one that is busy, forbidden or of a newer format.
class DamagedRun : public InputError {
public:
    explicit DamagedRun(const InputError& error) : InputError(error) {}
};

/// Reads a run file or a shipped example, and checks all of it. It may be read while it is being evolved.
Run loadRun(const std::string& name, Patience patience = kUsualPatience);

} // namespace zoo
