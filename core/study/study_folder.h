#pragma once

#include "core/evolve/run.h"
#include "core/study/study.h"

namespace zoo {

/// What a study's folder holds in the place of one of its runs.
struct FoundRun {
    enum class Status { Finished, Unfinished, Missing, Damaged, OtherSettings, Unreadable };

    Status status = Status::Missing;
    std::string problem;
    std::optional<Run> run; ///< If it is finished or unfinished, with the study's planned length.
};

/// "finished", "unfinished", "missing", "damaged", "other settings" or "unreadable" (busy, forbidden or too
/// new).
std::string_view statusName(FoundRun::Status status);

FoundRun inspectRun(const Study& study, const std::filesystem::path& folder, int run);

/// A short hash of the body, settings and ancestry that decide a run, and of any further text.
std::string recipeOf(const Study& study, int run, std::string_view further = {});
/// What a run stores as its origin: that run's file and recipe. Empty for a random first population.
std::string originTag(const Study& study, int run);

/// Makes the folder this study's, keeping any further seeds that it has. Throws an InputError, and changes
/// nothing, if a run in it was made with other settings, or would be left out.
void claimFolder(const Study& study, const std::filesystem::path& folder);

} // namespace zoo
