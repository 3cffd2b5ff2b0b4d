#pragma once

#include "core/evolve/run.h"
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

    /// Brings the file up to date with `run`, which must continue what it holds.
    void save(const Run& run);

private:
    void saveTo(const std::filesystem::path& file, const Run& run) const;

    std::filesystem::path m_path;
    std::unique_ptr<WriteLock> m_lock;
};

} // namespace zoo
