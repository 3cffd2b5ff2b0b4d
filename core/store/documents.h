#pragma once

#include "core/trial/experiment.h"

#include <filesystem>

namespace zoo {

enum class DocumentKind { Body, Experiment, Run, Puzzle, Study, Lesson };

constexpr std::string_view kStudyFolder = "resources/studies";
/// Shipped lessons are named by this and a word: "lesson:footprints".
constexpr std::string_view kLessonPrefix = "lesson:";
bool isShippedLesson(std::string_view name);

/// Tells the files that the program reads apart by their contents. Shipped bodies and examples count too.
DocumentKind documentKind(const std::string& name);
/// Throws an InputError that says what the file is, and what takes it, unless it is of this kind.
void requireKind(const std::string& name, DocumentKind wanted);

/// What an experiment file, or a command line, asks for.
struct ExperimentRequest {
    std::shared_ptr<const Body> body; ///< Null if none is named.
    std::vector<Assignment> assignments;
    Defaults defaults = Defaults::Present;

    /// The body may still be null. A task may have one that is used unless another is named.
    Experiment resolve() const;
    /// The same, with another experiment's body, task and settings wherever it names none. The seed and the
    /// length of the search are not taken.
    Experiment resolveFrom(const Experiment& origin) const;
};

ExperimentRequest loadExperiment(const std::filesystem::path& path);
Puzzle loadPuzzle(const std::string& file);

} // namespace zoo
