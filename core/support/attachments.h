#pragma once

#include "core/support/toml_value.h"

#include <filesystem>

namespace zoo {

// Files that travel inside a TOML document, as [[file]] tables of a name and Base64.

constexpr uintmax_t kLargestWithAttachments = 500'000'000; ///< Bytes.

/// Without reading all of it.
bool hasAttachments(const std::filesystem::path& document);

/// A new folder, which is removed when the program ends.
std::filesystem::path makeScratchFolder();

/// Writes a document's files into a scratch folder, and returns that. It is empty if there are none.
std::filesystem::path unpackAttachments(const TomlValue& document);

/// The tables for those files and folders in `folder` whose names occur in `text`.
std::string spellAttachments(const std::filesystem::path& folder, std::string_view text);

} // namespace zoo
