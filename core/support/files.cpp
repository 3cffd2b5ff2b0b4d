#include "core/support/files.h"

#include "core/support/input_error.h"
#include "core/support/platform/system.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

namespace zoo {

namespace fs = std::filesystem;

void requireReadable(const fs::path& path)
{
    if (const std::error_code error = platform::checkReadable(path))
        throw InputError(path.string(), fmt::format("cannot be read ({})", error.message()),
                         "Check the file's name and permissions.");
    if (!fs::is_regular_file(path))
        throw InputError(path.string(), "is not a file", "Name a file.");
}

void requireWritable(const fs::path& path, Overwrite overwrite)
{
    if (path.empty())
        throw InputError("output", "has no name", "Name a file.");
    if (const std::error_code error = platform::checkWritable(fs::absolute(path).parent_path()))
        throw InputError(path.string(), fmt::format("its folder cannot be written to ({})", error.message()),
                         "Choose a folder that exists and is yours.");
    if (!fs::exists(path))
        return;
    if (!fs::is_regular_file(path))
        throw InputError(path.string(), "is not a file", "Name a file.");
    if (overwrite == Overwrite::No)
        throw InputError(path.string(), "already exists", "Choose another name, or replace it with --force.");
}

void requireMoved(const std::error_code& error, const fs::path& path)
{
    if (error == std::errc::device_or_resource_busy)
        throw InputError(path.string(), "is open in another program",
                         "Close it there, or choose another name.");
    if (error)
        throw InputError(path.string(), fmt::format("cannot be written ({})", error.message()),
                         "Choose another name.");
}

std::string requireExtension(const fs::path& path, const std::vector<std::string>& extensions)
{
    std::string extension = lowerCase(path.extension().string());
    if (std::ranges::count(extensions, extension) == 0)
        throw InputError(path.string(), "its extension does not name a format that this can be saved in",
                         fmt::format("End the name in one of: {}", fmt::join(extensions, " ")));
    return extension;
}

bool isDatabase(const fs::path& path)
{
    constexpr std::string_view kSqliteMark = "SQLite format 3";
    std::string head(kSqliteMark.size(), ' ');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    return head == kSqliteMark;
}

std::string readTextFile(const fs::path& path, uintmax_t largest)
{
    requireReadable(path);
    if (fs::file_size(path) > largest)
        throw InputError(
            path.string(),
            fmt::format("is larger than the limit of {} MB for a text file", largest / 1'000'000),
            "Check that this is the file you meant.");
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

PendingFile::PendingFile(fs::path destination, Overwrite overwrite) : m_destination(std::move(destination))
{
    requireWritable(m_destination, overwrite);
    if (isDatabase(m_destination))
        throw InputError(m_destination.string(), "is a run, which only another run may replace",
                         "Choose another name.");
    m_draft = fs::absolute(m_destination)
                  .replace_filename(fmt::format(".unfinished-{}-{}", platform::processId(),
                                                m_destination.filename().string()));
}

PendingFile::~PendingFile()
{
    std::error_code alreadyGone;
    fs::remove(m_draft, alreadyGone);
}

void PendingFile::commit()
{
    requireMoved(platform::moveFile(m_draft, m_destination), m_destination);
}

void writeFile(const fs::path& path, Overwrite overwrite, const std::function<void(std::ostream&)>& write)
{
    PendingFile file(path, overwrite);
    std::ofstream stream(file.draft(), std::ios::binary);
    write(stream);
    stream.close();
    if (!stream)
        throw std::runtime_error(
            fmt::format("{}: could not be written ({}). Free some space or choose another folder.",
                        path.string(), std::strerror(errno)));
    file.commit();
}

} // namespace zoo
