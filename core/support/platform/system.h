#pragma once

#include <filesystem>
#include <system_error>

/// What the standard library cannot do alike on every system. posix.cpp and windows.cpp each define all of
/// it.
namespace zoo::platform {

/// Call it first in `main`. The standard streams then carry UTF-8 with plain line feeds, and a write to a
/// full disk or a closed pipe fails instead of killing the program.
void prepareProcess();

/// Call it before computing on a thread that Qt started, which may otherwise round unlike all others.
void prepareThread();

int processId();
std::filesystem::path programPath();
bool stderrIsTerminal();
/// False if it is plain that no window could be opened.
bool mayHaveDisplay();

/// Closes a console that was opened only for this program, as Windows does on a double click.
void closeOwnConsole();

/// Has the first Ctrl+C, or request to end, call `handler`, which may do no more than set an atomic. A second
/// one ends the program at once.
void onInterrupt(void (*handler)());

/// Why the file cannot be read, if it cannot.
std::error_code checkReadable(const std::filesystem::path& file);
/// Why no file can be made in the folder, if none can.
std::error_code checkWritable(const std::filesystem::path& folder);

/// Renames a file, over any that has the name, in one step. Windows replaces no file that is open, so this
/// waits a moment for the likes of a virus scanner, and then gives `device_or_resource_busy`.
[[nodiscard]] std::error_code moveFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// An open file, in which bytes can be locked against all other LockableFiles, even of the same process.
/// Locks end with this object or its process. The file can be renamed meanwhile.
class LockableFile {
public:
    enum class IfMissing { Fail, Create };

    /// Throws a std::system_error if it cannot be opened for writing.
    LockableFile(const std::filesystem::path& path, IfMissing ifMissing);
    ~LockableFile();
    LockableFile(const LockableFile&) = delete;
    LockableFile& operator=(const LockableFile&) = delete;

    /// Gives `device_or_resource_busy` if another has locked the byte. Locks may stop others reading it.
    [[nodiscard]] std::error_code lock(int64_t byte);
    /// Whether a program for Linux has locked the byte, as far as this system can tell.
    bool hasAdvisoryLock(int64_t byte) const;
    /// Does `moveFile` over this one, so that no one can lock it in between. It is of no use afterwards.
    [[nodiscard]] std::error_code replaceWith(const std::filesystem::path& other);

private:
    std::filesystem::path m_path;
    intptr_t m_handle;
};

} // namespace zoo::platform
