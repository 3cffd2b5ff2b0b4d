#ifndef _WIN32

#include "core/support/platform/system.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

#ifdef __APPLE__
#include <climits>
#include <mach-o/dyld.h>
#endif

namespace zoo::platform {
namespace {

std::error_code errorUnless(bool worked)
{
    return {worked ? 0 : errno, std::generic_category()};
}

struct flock oneByte(int64_t byte)
{
    struct flock region{};
    region.l_type = F_WRLCK;
    region.l_whence = SEEK_SET;
    region.l_start = byte;
    region.l_len = 1;
    return region;
}

} // namespace

void prepareProcess()
{
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
}

void prepareThread() {}

int processId()
{
    return getpid();
}

std::filesystem::path programPath()
{
#ifdef __APPLE__ // Not tried.
    char path[PATH_MAX] = "";
    uint32_t size = sizeof path;
    _NSGetExecutablePath(path, &size);
    return std::filesystem::canonical(path);
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

bool stderrIsTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

bool mayHaveDisplay()
{
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* name) { return std::getenv(name) && *std::getenv(name) != '\0'; };
    return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
#endif
}

void closeOwnConsole() {}

void onInterrupt(void (*handler)())
{
    static void (*stored)();
    stored = handler;
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { stored(); };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

std::error_code checkReadable(const std::filesystem::path& file)
{
    return errorUnless(access(file.c_str(), R_OK) == 0);
}

std::error_code checkWritable(const std::filesystem::path& folder)
{
    return errorUnless(access((folder / "").c_str(), W_OK) == 0);
}

std::error_code moveFile(const std::filesystem::path& from, const std::filesystem::path& to)
{
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

LockableFile::LockableFile(const std::filesystem::path& path, IfMissing ifMissing)
    : m_path(path),
      m_handle(open(path.c_str(), O_RDWR | O_CLOEXEC | (ifMissing == IfMissing::Create ? O_CREAT : 0), 0666))
{
    if (m_handle < 0)
        throw std::system_error(errorUnless(false));
}

LockableFile::~LockableFile()
{
    close(static_cast<int>(m_handle));
}

/// This kind of lock belongs to the descriptor, not the process, so SQLite closing its own does not release
/// it.
std::error_code LockableFile::lock(int64_t byte) // NOLINT(readability-make-member-function-const)
{
    struct flock region = oneByte(byte);
    if (fcntl(static_cast<int>(m_handle), F_OFD_SETLK, &region) == 0)
        return {};
    return {errno == EAGAIN || errno == EACCES ? EBUSY : errno, std::generic_category()};
}

bool LockableFile::hasAdvisoryLock(int64_t byte) const
{
    struct flock region = oneByte(byte);
    return fcntl(static_cast<int>(m_handle), F_OFD_GETLK, &region) == 0 && region.l_type != F_UNLCK;
}

std::error_code LockableFile::replaceWith(const std::filesystem::path& other)
{
    return moveFile(other, m_path);
}

} // namespace zoo::platform

#endif
