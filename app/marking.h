#pragma once

#include "app/command_line.h"

namespace zoo {

/// The options of `check` that make a table of many runs.
struct MarkingOptions {
    std::optional<std::string> model;
    Output output;

    void declare(Command& command);
    /// Whether these files and options call for the table.
    bool applyTo(const std::vector<std::string>& names) const;
    /// Prints the table, and then throws an InputError if any run is faulty.
    void mark(const std::vector<std::string>& names, bool json) const;
};

} // namespace zoo
