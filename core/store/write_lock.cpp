#include "core/store/write_lock.h"

#include "core/support/input_error.h"

#include <fmt/format.h>

namespace zoo {

WriteLock::WriteLock(const std::filesystem::path& path, IfMissing ifMissing, const std::string& name)
{
    try {
        m_file.emplace(path, ifMissing);
    } catch (const std::system_error& error) {
        throw InputError(name, fmt::format("cannot be written ({})", error.code().message()),
                         "Use a file and a folder that are yours.");
    }

    // Locks are mandatory on Windows and on SMB shares, so this is a byte that no one reads: it follows
    // SQLite's own locks, in the page that SQLite keeps empty for them.
    constexpr int64_t kLockedByte = 0x40000000 + 512;
    const bool olderWriter = m_file->hasAdvisoryLock(0); // Which the versions that wrote formats 1 to 3 lock.
    const std::error_code error = m_file->lock(kLockedByte);
    if (olderWriter || error == std::errc::device_or_resource_busy)
        throw InputError(name, "is being written by another program",
                         "Stop that one first, or use another file.");
    if (error)
        throw InputError(name, fmt::format("cannot be locked ({})", error.message()), "Use another disk.");
}

} // namespace zoo
