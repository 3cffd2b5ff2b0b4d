#pragma once

#include "core/body/import/robot.h"
#include "core/body/import/xml.h"

#include <filesystem>

namespace zoo {

// `file` is where meshes and included files are looked for from.
Robot readUrdf(const XmlElement& top, const std::filesystem::path& file);
Robot readMjcf(const XmlElement& top, const std::filesystem::path& file);

/// A joint's axis, of unit length.
inline Eigen::Vector3d unitAxis(const Eigen::Vector3d& axis, const XmlElement& element)
{
    if (axis.norm() < 1e-9)
        element.fail("has an axis that points nowhere", "Give one such as \"0 1 0\".");
    return axis.stableNormalized();
}

} // namespace zoo
