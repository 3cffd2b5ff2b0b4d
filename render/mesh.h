#pragma once

#include "core/body/solid.h"
#include "render/palette.h"

#include <osg/Geometry>

#include <span>

namespace zoo {

/// A colour, and how opaque it is.
struct Paint {
    Colour colour = 0;
    double opacity = 1;
};

/// Triangles in world axes, made afresh for each picture. One draw call for a whole crowd costs software
/// OpenGL far less than one for each part.
class Mesh {
public:
    Mesh();

    osg::Geometry* node() const { return m_geometry; }
    void clear();

    /// Returns its number.
    unsigned vertex(const Eigen::Vector3d& position, const Paint& paint,
                    const Eigen::Vector3d& normal = Eigen::Vector3d::UnitZ());
    /// Anticlockwise, seen from outside.
    void triangle(unsigned a, unsigned b, unsigned c);
    void quad(unsigned a, unsigned b, unsigned c, unsigned d);
    /// Joins so many rows of vertices, which follow each other from `first`.
    void stitch(unsigned first, int rows, int columns);

    void polygon(std::span<const Eigen::Vector3d> corners, const Paint& paint);
    /// Curved shapes get so many `sides`.
    void solid(const Solid& solid, const Eigen::Affine3d& pose, int sides, const Paint& paint);
    /// Turns an outline about Z, from the bottom up. Each point is a radius, a height, and its normal's two.
    void lathe(std::span<const Eigen::Vector4d> outline, const Eigen::Affine3d& pose, int sides,
               const Paint& paint);

    // Level shapes.
    void disc(const Eigen::Vector3d& centre, double radius, const Paint& paint);
    void stripe(const Eigen::Vector3d& from, const Eigen::Vector3d& to, double width, const Paint& paint);

private:
    void box(const Eigen::Vector3d& size, const Eigen::Affine3d& pose, const Paint& paint);

    osg::ref_ptr<osg::Geometry> m_geometry = new osg::Geometry;
    osg::ref_ptr<osg::Vec3Array> m_positions = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec3Array> m_normals = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec4ubArray> m_colours = new osg::Vec4ubArray;
    osg::ref_ptr<osg::DrawElementsUInt> m_corners = new osg::DrawElementsUInt(GL_TRIANGLES);
};

constexpr int kMostSides = 64;
/// Evenly spaced unit vectors, anticlockwise from +X.
std::span<const Eigen::Vector2d> compass(int sides);

} // namespace zoo
