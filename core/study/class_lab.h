#pragma once

#include "core/dissect/race.h"
#include "core/study/marking.h"
#include "core/support/files.h"

namespace zoo {

// What a lecturer hands out, and what comes back.

/// Writes an experiment file with no seed, so that each student gets their own. A body that is not shipped is
/// written beside it, and that file's name is returned.
std::optional<std::filesystem::path> saveTemplate(const Experiment& experiment,
                                                  const std::filesystem::path& path, Overwrite overwrite);
/// "key = value", in TOML.
std::string spellSetting(const Assignment& change);
/// An experiment file, or a run.
ExperimentRequest loadTemplate(const std::string& name);

/// Any folder but a study's.
bool isPile(const std::string& name);
/// The files that are named, and whatever was handed in to the folders that are.
std::vector<std::string> gatherRuns(const std::vector<std::string>& names);

/// Its changes, and whatever else calls for a look.
std::string remarksOn(const Marking& row);

/// The best champions that fit in one race, by their scores as they are computed now. Each folder inside
/// `pile` is a student's, and enters its best under its own name. A loose run goes by its file's name.
std::vector<Entrant> enterClass(std::vector<Marking> rows, const std::filesystem::path& pile);

} // namespace zoo
