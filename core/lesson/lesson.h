#pragma once

#include "core/dissect/race.h"
#include "core/store/documents.h"
#include "core/support/files.h"
#include "core/support/viewing.h"
#include "core/trial/scenario.h"

namespace zoo {

constexpr int kLessonFormat = 2;
constexpr int kLongestStepTitle = 80; ///< Characters. More would crowd the scene off a projector.
constexpr int kLongestStepText = 500;

/// The panels that a scene can name, in lower case.
const std::vector<std::string>& panelNames();

/// What a scene starts.
enum class Cue { Play, Pause, Evolve, Audit, Story };
/// In the order of Cue.
const std::vector<std::string>& cueNames();

/// All that it takes to put the window in one state. It holds its runs, so it is staged at once.
struct LessonScene {
    Entrant star;                   ///< Its experiment is also what Evolve would start.
    std::shared_ptr<const Run> run; ///< The star's, if it has one, without its population.
    bool foreign = false;
    Scenario scenario;
    std::optional<double> seconds;
    std::vector<Entrant> race;

    std::string study;  ///< A stored study's name, or a folder. It takes the side panels' place.
    std::string figure; ///< The title of one of its analyses.

    Viewpoint viewpoint;
    double zoom = 1;
    bool beads = true;
    std::vector<std::string> panels;
    std::optional<int> sensor; ///< The one that is highlighted.
    double time = 0;           ///< s
    double speed = 1;
    Cue cue = Cue::Play;
};

struct LessonStep {
    std::string title;
    std::string text;
    std::optional<LessonScene> scene; ///< Without one, the last step's goes on undisturbed.
};

/// docs/lessons.md gives the format.
struct Lesson {
    std::string title;
    std::vector<LessonStep> steps; ///< At least one, and the first has a scene.
};

/// The shipped lessons' names and titles, in the order in which they are taught.
std::vector<std::pair<std::string, std::string>> shippedLessons();

/// Reads a lesson and every run that it uses, so that any fault shows now and not in the lecture.
Lesson loadLesson(const std::string& name);
/// `file` appears in errors, and other files are looked for beside it.
Lesson parseLesson(std::string_view text, const std::string& file);

/// Those that its bodies' settings are changes to. Throws an InputError if its format is unknown.
Defaults defaultsOfLesson(const TomlValue& document);

/// New words for a lesson, and a new order for its steps.
struct Revision {
    struct Step {
        int source; ///< Its place before.
        std::string title;
        std::string text;
    };

    std::string title;
    std::vector<Step> steps; ///< Any that is left out is removed.

    /// One that changes nothing.
    static Revision of(const Lesson& lesson);
    /// Moves a step to `place`, or with none removes it.
    void move(int step, std::optional<int> place);
};

// These put the runs, bodies and studies that the steps use inside the file. The last two keep its comments.

void saveLesson(const Lesson& lesson, const std::filesystem::path& path, Overwrite overwrite);
void appendStep(const LessonStep& step, const std::filesystem::path& path);
/// `lesson` is what was read from `path`.
void reviseLesson(const Lesson& lesson, const std::filesystem::path& path, const Revision& revision);

} // namespace zoo
