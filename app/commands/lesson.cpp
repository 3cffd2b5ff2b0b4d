#include "core/lesson/lesson.h"

#include "app/commands/commands.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct LessonOptions {
    std::string lesson;
    Output output;
    bool json = false;
};

} // namespace

void addLessonCommand(Command& program)
{
    auto options = std::make_shared<LessonOptions>();
    Command command =
        program.subcommand("lesson", "Save a lesson as one file, with its runs inside, to hand out or edit",
                           "lesson:footprints --out mine.toml");
    std::vector<std::string> names;
    for (const auto& [name, title] : shippedLessons())
        names.push_back(name);
    command.required("LESSON", options->lesson, fmt::format("A file, or one of: {}", fmt::join(names, ", ")));
    command.output(options->output, "The lesson to write (.toml)");
    command.json(options->json);
    command.action([options] {
        const std::string& path = options->output.path;
        saveLesson(loadLesson(options->lesson), path, options->output.overwrite());
        printResult(options->json, {{"file", path}}, "Wrote " + path);
    });
}

} // namespace zoo
