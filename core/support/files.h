#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace zoo {

enum class Overwrite { No, Yes };

/// Throws an InputError unless `path` is a file that can be read.
void requireReadable(const std::filesystem::path& path);

/// Throws an InputError if a file cannot be made at `path`, or would replace one without leave.
void requireWritable(const std::filesystem::path& path, Overwrite overwrite);

/// Throws an InputError if moving a file to `path` gave an error.
void requireMoved(const std::error_code& error, const std::filesystem::path& path);

/// The path's extension, in lower case. Throws an InputError unless it is one of these.
std::string requireExtension(const std::filesystem::path& path, const std::vector<std::string>& extensions);

/// Whether it begins as an SQLite file does, and so is most likely a run.
bool isDatabase(const std::filesystem::path& path);

/// The whole of a file that a user typed. Refuses more than `largest` bytes.
std::string readTextFile(const std::filesystem::path& path, uintmax_t largest = 10'000'000);

/// A file that appears whole or not at all. Write to `draft()`, then `commit()`.
class PendingFile {
public:
    PendingFile(std::filesystem::path destination, Overwrite overwrite);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Beside the destination, with the same extension.
    const std::filesystem::path& draft() const { return m_draft; }
    void commit();

private:
    std::filesystem::path m_destination;
    std::filesystem::path m_draft;
};

/// Writes through a PendingFile, and throws if the disk did not take it all.
void writeFile(const std::filesystem::path& path, Overwrite overwrite,
               const std::function<void(std::ostream&)>& write);

} // namespace zoo
