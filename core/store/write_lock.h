#pragma once

#include "core/support/platform/system.h"

#include <optional>

namespace zoo {

/// The sole right to write a run file. It ends with this object or its process, however that dies.
class WriteLock {
public:
    using IfMissing = platform::LockableFile::IfMissing;

    /// Throws an InputError that begins with `name` if another holds it, or the file cannot be written.
    WriteLock(const std::filesystem::path& path, IfMissing ifMissing, const std::string& name);

    /// Renames `other` over the locked file.
    [[nodiscard]] std::error_code replaceWith(const std::filesystem::path& other)
    {
        return m_file->replaceWith(other);
    }

private:
    std::optional<platform::LockableFile> m_file;
};

} // namespace zoo
