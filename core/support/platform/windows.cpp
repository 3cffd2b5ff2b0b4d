// Narrow strings are UTF-8 on Windows too, in arguments and file names, since
// packaging/windows/program.manifest asks for that.
#ifdef _WIN32

#include "core/support/platform/system.h"

#include <atomic>
#include <cfloat>
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <utility>
#include <windows.h>

// Windows' shells leave it to each program to expand *.zoorun, which this asks MinGW's runtime to do.
extern "C" {
int _dowildcard = -1;
}

namespace zoo::platform {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// In the standard's terms where it has any, so that messages read as on other systems.
std::error_code lastError()
{
    const DWORD code = GetLastError();
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION)
        return std::make_error_code(std::errc::device_or_resource_busy);
    const std::error_condition known = std::system_category().default_error_condition(static_cast<int>(code));
    return {known.value(), known.category()};
}

HANDLE asHandle(intptr_t handle)
{
    return reinterpret_cast<HANDLE>(handle);
}

/// Opens a file or a folder, and closes it again.
std::error_code checkAccess(const std::filesystem::path& path, DWORD access)
{
    const HANDLE handle = CreateFileW(path.c_str(), access, kShareAll, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return lastError();
    CloseHandle(handle);
    return {};
}

} // namespace

void prepareProcess()
{
    for (std::FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0) // As when Explorer starts the window.
            std::freopen("NUL", "w", stream);
        _setmode(_fileno(stream), _O_BINARY);
    }
    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // The code page belongs to the console, which outlives the program.
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        std::atexit([] {
            std::fflush(stdout);
            SetConsoleOutputCP(before);
        });
}

/// MinGW's maths runs on the x87, which Windows starts with 53 bits of precision. MinGW raises that to 64
/// only in the main thread and in std::threads.
void prepareThread()
{
    _fpreset();
}

int processId()
{
    return static_cast<int>(GetCurrentProcessId());
}

std::filesystem::path programPath()
{
    std::wstring path(32'768, L'\0'); // The longest that Windows allows.
    path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
    return path;
}

bool stderrIsTerminal()
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool mayHaveDisplay()
{
    return true;
}

void closeOwnConsole()
{
    if (DWORD sharer = 0; GetConsoleProcessList(&sharer, 1) == 1)
        FreeConsole();
}

void onInterrupt(void (*handler)())
{
    static std::atomic<void (*)()> waiting;
    if (waiting.exchange(handler))
        return;
    const PHANDLER_ROUTINE react = [](DWORD event) -> BOOL {
        const auto first = waiting.exchange(nullptr);
        if (first)
            first();
        // When the console is closed, the program ends as this returns, or after five seconds. It may save
        // till then.
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
            Sleep(INFINITE);
        return first != nullptr;
    };
    SetConsoleCtrlHandler(react, TRUE);
}

std::error_code checkReadable(const std::filesystem::path& file)
{
    return checkAccess(file, GENERIC_READ);
}

std::error_code checkWritable(const std::filesystem::path& folder)
{
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error))
        return error ? error : std::make_error_code(std::errc::not_a_directory);
    // A folder that is some program's current one may count as busy, and can still be written to.
    error = checkAccess(folder, FILE_ADD_FILE);
    return error == std::errc::device_or_resource_busy ? std::error_code() : error;
}

std::error_code moveFile(const std::filesystem::path& from, const std::filesystem::path& to)
{
    constexpr int kTries = 40;
    constexpr DWORD kPause = 50; // Milliseconds.
    for (int tries = 0; tries < kTries; ++tries, Sleep(kPause)) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return {};
        // Windows calls a file that is open forbidden, as it does one that is read-only.
        const std::error_code error = lastError();
        if (error != std::errc::device_or_resource_busy &&
            (error != std::errc::permission_denied || checkAccess(to, GENERIC_WRITE) == error))
            return error;
    }
    return std::make_error_code(std::errc::device_or_resource_busy);
}

LockableFile::LockableFile(const std::filesystem::path& path, IfMissing ifMissing)
    : m_path(path),
      m_handle(reinterpret_cast<intptr_t>(
          CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr,
                      ifMissing == IfMissing::Create ? OPEN_ALWAYS : OPEN_EXISTING, 0, nullptr)))
{
    if (asHandle(m_handle) == INVALID_HANDLE_VALUE)
        throw std::system_error(lastError());
}

LockableFile::~LockableFile()
{
    if (m_handle != 0)
        CloseHandle(asHandle(m_handle));
}

std::error_code LockableFile::lock(int64_t byte)
{
    return LockFile(asHandle(m_handle), static_cast<DWORD>(byte), static_cast<DWORD>(byte >> 32), 1, 0)
               ? std::error_code()
               : lastError();
}

/// To ask, Windows would have to lock the byte, and a reader would fail meanwhile.
bool LockableFile::hasAdvisoryLock(int64_t /*byte*/) const
{
    return false;
}

/// It must be closed first. Whoever opens it in between makes the move fail, which is as safe.
std::error_code LockableFile::replaceWith(const std::filesystem::path& other)
{
    CloseHandle(asHandle(std::exchange(m_handle, 0)));
    return moveFile(other, m_path);
}

} // namespace zoo::platform

#endif
