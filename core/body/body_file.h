#pragma once

#include "core/body/body.h"

#include <filesystem>
#include <memory>

namespace zoo {

/// Reads the TOML of docs/bodies.md. `fileName` appears in errors.
std::shared_ptr<const Body> parseBody(std::string_view text, const std::string& fileName);

/// A shipped body by its name, or else a file, which is looked for from `folder`.
std::shared_ptr<const Body> loadBody(const std::string& nameOrFile, const std::filesystem::path& folder = {});

/// The same body, with every part's density scaled so that it has this mass in kg.
std::shared_ptr<const Body> withMass(const Body& body, double mass);

std::vector<std::string> shippedBodyNames();
/// Those, and then the further examples.
std::vector<std::string> namedBodies();
/// Whether a path is that of a shipped body in a source tree.
bool isShippedBodyFile(const std::filesystem::path& path);
/// Throws an InputError if it is.
void refuseShippedBodyFile(const std::filesystem::path& path);

/// Whether it is the shipped body of that name, unchanged.
bool isShipped(const Body& body);

} // namespace zoo
