#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zoo {

/// A file of `morphologies/` or `resources/`, compiled into the program.
struct ShippedFile {
    std::string_view path; ///< From the top of the source tree.
    std::string_view bytes;
};

std::span<const ShippedFile> shippedFiles();

/// The file in `folder` with this name, less its extension, in any letter case.
std::optional<std::string_view> findShipped(std::string_view folder, std::string_view name);

/// The names that `findShipped` knows in `folder`, in natural order.
std::vector<std::string> shippedNames(std::string_view folder);

} // namespace zoo
