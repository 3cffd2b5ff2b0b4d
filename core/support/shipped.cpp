#include "core/support/shipped.h"

#include "core/support/text.h"

#include <filesystem>

namespace zoo {

std::optional<std::string_view> findShipped(std::string_view folder, std::string_view name)
{
    for (const ShippedFile& file : shippedFiles()) {
        const std::filesystem::path path(file.path);
        if (path.parent_path() == folder && sameName(path.stem().string(), name))
            return file.bytes;
    }
    return std::nullopt;
}

std::vector<std::string> shippedNames(std::string_view folder)
{
    std::vector<std::string> names;
    for (const ShippedFile& file : shippedFiles()) {
        const std::filesystem::path path(file.path);
        if (path.parent_path() == folder)
            names.push_back(path.stem().string());
    }
    return names;
}

} // namespace zoo
