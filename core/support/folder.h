#pragma once

#include "core/support/input_error.h"

#include <filesystem>

namespace zoo {

/// With any folders above it that are missing. Throws an InputError that names it.
inline void makeFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error)
        throw InputError(folder.string(), "cannot be made a folder (" + error.message() + ")",
                         "Choose a place that is yours.");
}

} // namespace zoo
