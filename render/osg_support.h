#pragma once

#include "render/palette.h"

#include <Eigen/Geometry>
#include <osg/Matrixd>
#include <osg/Program>

namespace zoo {

inline osg::Vec3d toOsg(const Eigen::Vector3d& vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

/// OSG stores rows and multiplies from the left, which is the same memory as Eigen's columns.
inline osg::Matrixd toOsg(const Eigen::Isometry3d& pose)
{
    return osg::Matrixd(pose.data());
}

inline osg::Vec4f toOsg(Colour colour, float opacity = 1)
{
    return {(colour >> 16 & 0xff) / 255.F, (colour >> 8 & 0xff) / 255.F, (colour & 0xff) / 255.F, opacity};
}

/// The program of `resources/shaders/NAME.frag`, which can call the functions in `common.glsl`.
osg::ref_ptr<osg::Program> loadProgram(const std::string& name);

} // namespace zoo
