#pragma once

#include "core/lab/experiment.h"

#include <filesystem>

namespace zoo {

enum class DocumentKind { Body, Experiment, Run };

/// Tells the files that the program reads apart by their contents. Shipped bodies and examples count too.
DocumentKind documentKind(const std::string& name);

/// Reads an experiment file: a body and any settings. The body is null if the file names none.
Experiment loadExperiment(const std::filesystem::path& path, const Settings& defaults = {});

} // namespace zoo
