#pragma once

#include "app/command_line.h"
#include "core/store/run_writer.h"

namespace zoo {

/// What `evolve` and `resume` share. Other commands that take threads use its options too.
struct EvolvingOptions {
    std::optional<int> threads;
    bool json = false;

    void declare(Command& command);
    /// All cores by default. Throws an InputError for none.
    int threadCount() const;
    /// Finishes `run` with a progress bar, saving it as it goes, and prints the result.
    void finish(Run& run, RunWriter& writer, const std::string& fileName) const;
};

} // namespace zoo
