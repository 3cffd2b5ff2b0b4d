#include "core/lesson/lesson.h"
#include "core/support/input_error.h"
#include "core/support/toml_value.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

/// A lesson's file in pieces: what comes before the steps, and each step with the comments just above it.
struct LessonText {
    std::string head;
    std::vector<std::string> steps;
};

LessonText splitAtSteps(const std::string& text, const std::string& file)
{
    std::vector<std::string> lines;
    boost::split(lines, boost::trim_right_copy(text), boost::is_any_of("\n"));
    const auto begins = [&](int line, const char* prefix) {
        return boost::trim_left_copy(lines[line]).starts_with(prefix);
    };
    const auto takeFrom = [&](int line) {
        const std::string piece = fmt::format("{}", fmt::join(lines.begin() + line, lines.end(), "\n"));
        lines.resize(line);
        return boost::trim_right_copy(piece) + "\n";
    };
    const std::vector<TomlValue> steps = TomlValue::parse(text, file).require("step", "").items();
    LessonText pieces{.steps = std::vector<std::string>(steps.size())};
    for (size_t step = steps.size(); step-- > 0;) {
        int first = steps[step].line() - 1;
        if (first >= std::ssize(lines) || !begins(first, "[["))
            throw InputError(
                file, "does not begin each step with [[step]]",
                "Change the order in a text editor, or save the lesson under another name first.");
        while (first > 0 && begins(first - 1, "#"))
            --first;
        pieces.steps[step] = takeFrom(first);
    }
    pieces.head = takeFrom(0);
    return pieces;
}

template <class Step>
std::vector<Step> rearranged(std::vector<Step> steps, int step, std::optional<int> place)
{
    const Step taken = steps.at(step);
    steps.erase(steps.begin() + step);
    if (place)
        steps.insert(steps.begin() + *place, taken);
    return steps;
}

bool sameWords(const LessonStep& a, const LessonStep& b)
{
    return a.title == b.title && a.text == b.text;
}

bool sameStar(const LessonStep& a, const LessonStep& b)
{
    return sameWords(a, b) && a.scene.has_value() == b.scene.has_value() &&
           (!a.scene || (a.scene->star.genome == b.scene->star.genome &&
                         a.scene->star.experiment.body->source == b.scene->star.experiment.body->source));
}

} // namespace

void moveStep(const Lesson& lesson, const std::filesystem::path& path, int step, std::optional<int> place)
{
    const std::string file = path.string();
    const std::string before = readTextFile(path);
    const Lesson stored = parseLesson(before, file);
    if (!std::ranges::equal(lesson.steps, stored.steps, sameWords))
        throw InputError(file, "has changed since it was opened", "Open it again.");

    const LessonText pieces = splitAtSteps(before, file);
    const std::string text =
        fmt::format("{}\n{}", pieces.head, fmt::join(rearranged(pieces.steps, step, place), "\n"));
    const std::vector<LessonStep> wanted = rearranged(stored.steps, step, place);
    const auto changed = std::ranges::mismatch(wanted, parseLesson(text, file).steps, sameStar).in1;
    if (changed != wanted.end())
        throw InputError(
            file,
            fmt::format("the step \"{}\" takes its creature from the one before, and would lose it",
                        changed->title.empty() ? changed->text : changed->title),
            "Give it a run or a body of its own in a text editor.");
    writeFile(path, Overwrite::Yes, [&](std::ostream& stream) { stream << text; });
}

} // namespace zoo
