#include "core/lesson/lesson_text.h"
#include "core/support/input_error.h"
#include "core/support/toml_value.h"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

namespace zoo {
namespace {

/// A lesson's file in pieces: what comes before the steps, and each step with the comments just above it.
struct LessonPieces {
    std::string head;
    std::vector<std::string> steps;
};

LessonPieces splitAtSteps(const std::string& text, const std::string& file)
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
    LessonPieces pieces{.steps = std::vector<std::string>(steps.size())};
    for (size_t step = steps.size(); step-- > 0;) {
        int first = steps[step].line() - 1;
        if (first >= std::ssize(lines) || !begins(first, "[["))
            throw InputError(file, "does not begin each step with [[step]]",
                             "Change it in a text editor, or save the lesson under another name first.");
        while (first > 0 && begins(first - 1, "#"))
            --first;
        pieces.steps[step] = takeFrom(first);
    }
    pieces.head = takeFrom(0);
    return pieces;
}

bool isToml(const std::string& text)
{
    try {
        TomlValue::parse(text, "");
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Gives a key of the head, or of a step, a new text. All other lines stay as they are.
void reword(std::string& piece, const std::string& key, const std::string& text)
{
    const TomlValue document = TomlValue::parse(piece, "");
    const std::optional<TomlValue> steps = document.find("step");
    const TomlValue table = steps ? steps->items().front() : document;
    const std::optional<TomlValue> old = table.find(key);
    std::vector<std::string> lines;
    boost::split(lines, piece, boost::is_any_of("\n"));
    const auto first = lines.begin() + (old     ? old->line() - 1
                                        : steps ? table.line()
                                                : table.require("format", "").line());
    auto end = first;
    while (old && end != lines.end() &&
           (end == first || !isToml(fmt::format("{}\n", fmt::join(first, end, "\n")))))
        ++end;
    lines.insert(lines.erase(first, end), key + " = " + quotedToml(text));
    piece = fmt::to_string(fmt::join(lines, "\n"));
}

bool sameWords(const LessonStep& a, const LessonStep& b)
{
    return a.title == b.title && a.text == b.text;
}

bool sameStar(const LessonStep& a, const LessonStep& b)
{
    return a.scene.has_value() == b.scene.has_value() &&
           (!a.scene || (a.scene->star.genome == b.scene->star.genome &&
                         a.scene->star.experiment.body->source == b.scene->star.experiment.body->source));
}

} // namespace

Revision Revision::of(const Lesson& lesson)
{
    Revision revision{lesson.title};
    for (const LessonStep& step : lesson.steps)
        revision.steps.push_back({static_cast<int>(revision.steps.size()), step.title, step.text});
    return revision;
}

void Revision::move(int step, std::optional<int> place)
{
    const Step taken = steps.at(step);
    steps.erase(steps.begin() + step);
    if (place)
        steps.insert(steps.begin() + *place, taken);
}

void reviseLesson(const Lesson& lesson, const std::filesystem::path& path, const Revision& revision)
{
    const std::string file = path.string();
    LessonText text = LessonText::read(path);
    const Lesson stored = parseLesson(text.whole(), file);
    if (!std::ranges::equal(lesson.steps, stored.steps, sameWords))
        throw InputError(file, "has changed since it was opened", "Open it again.");

    LessonPieces pieces = splitAtSteps(text.typed, file);
    if (revision.title != stored.title)
        reword(pieces.head, "title", revision.title);
    text.typed = pieces.head;
    std::vector<LessonStep> wanted;
    for (const Revision::Step& step : revision.steps) {
        const LessonStep& before = wanted.emplace_back(stored.steps.at(step.source));
        std::string piece = pieces.steps[step.source];
        if (step.text != before.text)
            reword(piece, "text", step.text);
        if (step.title != before.title)
            reword(piece, "title", step.title);
        text.typed += "\n" + piece;
    }
    const auto changed = std::ranges::mismatch(wanted, parseLesson(text.whole(), file).steps, sameStar).in1;
    if (changed != wanted.end())
        throw InputError(
            file,
            fmt::format("the step \"{}\" takes its creature from the one before, and would lose it",
                        changed->title.empty() ? changed->text : changed->title),
            "Give it a run or a body of its own in a text editor.");
    text.write(path, Overwrite::Yes);
}

} // namespace zoo
