#include "core/store/write_lock.h"

#include "core/support/input_error.h"

#include <fmt/format.h>

#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace zoo {

WriteLock::WriteLock(const std::filesystem::path& path, IfMissing ifMissing, const std::string& name)
    : m_descriptor(
          open(path.c_str(), O_RDWR | O_CLOEXEC | (ifMissing == IfMissing::Create ? O_CREAT : 0), 0666))
{
    if (m_descriptor < 0)
        throw InputError(name, fmt::format("cannot be written ({})", std::strerror(errno)),
                         "Use a file and a folder that are yours.");

    // Locks are mandatory on SMB shares, so this is a byte that no one reads: it follows SQLite's own locks,
    // in the page that SQLite keeps empty for them. The lock belongs to this descriptor, not the process, so
    // SQLite closing its own does not release it.
    constexpr off_t kLockedByte = 0x40000000 + 512;
    struct flock region {};
    region.l_type = F_WRLCK;
    region.l_whence = SEEK_SET;
    region.l_len = 1;
    struct flock header = region; // Which the versions that wrote formats 1 to 3 lock.
    const bool olderWriter = fcntl(m_descriptor, F_OFD_GETLK, &header) == 0 && header.l_type != F_UNLCK;
    region.l_start = kLockedByte;
    if (olderWriter || fcntl(m_descriptor, F_OFD_SETLK, &region) != 0) {
        const int reason = olderWriter ? EAGAIN : errno;
        close(m_descriptor);
        if (reason == EAGAIN || reason == EACCES)
            throw InputError(name, "is being written by another program",
                             "Stop that one first, or use another file.");
        throw InputError(name, fmt::format("cannot be locked ({})", std::strerror(reason)),
                         "Use another disk.");
    }
}

WriteLock::~WriteLock()
{
    close(m_descriptor);
}

} // namespace zoo
