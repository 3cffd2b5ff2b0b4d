#pragma once

#include "core/evolve/evolution.h"
#include "core/store/sqlite.h"
#include "core/store/write_lock.h"
#include "core/support/files.h"

namespace zoo {

/// The one writer of a run file. At every moment the file holds a whole checkpoint.
class RunWriter {
public:
    /// Makes a file that holds `run`.
    RunWriter(const std::filesystem::path& path, const Run& run, Overwrite overwrite);
    /// Takes over a file that exists. Load its run only afterwards, so that no one can change it in between.
    explicit RunWriter(const std::filesystem::path& path);

    /// Takes a sentence for the user.
    using Notify = std::function<void(const std::string&)>;

    /// Brings the file up to date with `run`, which must continue what it holds. It waits for any reader to
    /// let go. If `stop` ends that wait, it saves to a file beside this one, and throws an error that names
    /// it.
    void save(const Run& run, const std::stop_token& stop = {}, const Notify& waiting = {});
    /// Evolves `run`, and saves it on the way and at the end. Only the last save waits for readers.
    Effort evolve(Run& run, int threads, const decltype(EvolutionHooks::report)& report,
                  const std::stop_token& stop, const Notify& waiting = {});

private:
    /// False if another program held the file for too long.
    bool saveTo(const std::filesystem::path& file, const Run& run, Patience patience) const;

    std::filesystem::path m_path;
    std::unique_ptr<WriteLock> m_lock;
};

} // namespace zoo
