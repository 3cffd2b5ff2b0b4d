#pragma once

#include "core/body/import/robot.h"

#include <filesystem>

namespace zoo {

/// The primitive whose outline is nearest to that of some points' convex hull, which is all that flat ground
/// can feel of them.
Robot::Geom fitPrimitive(const Eigen::Matrix3Xd& points);
Robot::Geom fitEllipsoid(const Eigen::Vector3d& radii);

/// Finds the STL, OBJ and DAE files that a robot's file names, and fits a primitive to each once.
class MeshFitter {
public:
    explicit MeshFitter(const std::filesystem::path& robotFile);

    /// In the mesh's frame. Nothing if the file is missing. Throws an InputError that begins with `where` if
    /// it is huge or broken.
    std::optional<Robot::Geom> fit(const std::string& uri, const Eigen::Vector3d& scale,
                                   const std::string& where);

private:
    std::optional<std::filesystem::path> locate(std::string_view uri) const;

    std::filesystem::path m_folder;
    std::map<std::filesystem::path, Eigen::Matrix3Xd> m_outlines; ///< Each file's outermost vertices.
};

/// Gives a link a mesh's primitive, or records that the mesh is missing, with a note either way.
void addFittedMesh(Robot& robot, Robot::Link& link, const std::optional<Robot::Geom>& placed);

} // namespace zoo
