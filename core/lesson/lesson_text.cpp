#include "core/lesson/lesson_text.h"

#include "core/support/attachments.h"
#include "core/support/input_error.h"

#include <boost/algorithm/string.hpp>

#include <ostream>

namespace zoo {

LessonText LessonText::read(const std::filesystem::path& path)
{
    const std::string text = readTextFile(path, kLargestWithAttachments);
    const TomlValue document = TomlValue::parse(text, path.string());
    const std::optional<TomlValue> files = document.find("file");
    if (!files || files->items().empty())
        return {text, makeScratchFolder()};
    const int first = files->items().front().line();
    if (first < 2 || document.require("step", "").items().back().line() > first)
        throw InputError(path.string(), "has steps after its [[file]] tables",
                         "Move them up in a text editor.");
    const auto end = boost::find_nth(text, "\n", first - 2).begin();
    return {boost::trim_right_copy(std::string(text.begin(), end)) + "\n", unpackAttachments(document)};
}

std::string LessonText::whole() const
{
    return typed + spellAttachments(attachments, typed);
}

void LessonText::write(const std::filesystem::path& path, Overwrite overwrite) const
{
    const std::string text = whole();
    if (text.size() > kLargestWithAttachments)
        throw InputError(path.string(), "would be larger than 500 MB", "Use a smaller study, or fewer runs.");
    parseLesson(text, path.string());
    writeFile(path, overwrite, [&](std::ostream& stream) { stream << text; });
}

} // namespace zoo
