#include "render/mesh.h"

#include "render/osg_support.h"

#include <numbers>

namespace zoo {

using Eigen::Vector3d;

std::span<const Eigen::Vector2d> compass(int sides)
{
    static const auto all = [] {
        std::vector<std::vector<Eigen::Vector2d>> rings(kMostSides + 1);
        for (int count = 1; count <= kMostSides; ++count)
            for (int side = 0; side < count; ++side)
                rings[count].push_back(Eigen::Rotation2Dd(2 * std::numbers::pi * side / count) *
                                       Eigen::Vector2d::UnitX());
        return rings;
    }();
    return all[sides];
}

Mesh::Mesh()
{
    m_geometry->setUseDisplayList(false);
    m_geometry->setUseVertexBufferObjects(false);
    m_geometry->setCullingActive(false);
    m_geometry->setVertexArray(m_positions);
    m_geometry->setNormalArray(m_normals, osg::Array::BIND_PER_VERTEX);
    m_colours->setNormalize(true);
    m_geometry->setColorArray(m_colours, osg::Array::BIND_PER_VERTEX);
    m_geometry->addPrimitiveSet(m_corners);
}

void Mesh::clear()
{
    m_positions->clear();
    m_normals->clear();
    m_colours->clear();
    m_corners->clear();
}

unsigned Mesh::vertex(const Vector3d& position, const Paint& paint, const Vector3d& normal)
{
    m_positions->push_back(toOsg(position));
    m_normals->push_back(toOsg(normal));
    m_colours->push_back(osg::Vec4ub(paint.colour >> 16, paint.colour >> 8, paint.colour,
                                     static_cast<uint8_t>(255 * paint.opacity)));
    return m_positions->size() - 1;
}

void Mesh::triangle(unsigned a, unsigned b, unsigned c)
{
    for (const unsigned corner : {a, b, c})
        m_corners->push_back(corner);
}

void Mesh::quad(unsigned a, unsigned b, unsigned c, unsigned d)
{
    triangle(a, b, c);
    triangle(a, c, d);
}

void Mesh::stitch(unsigned first, int rows, int columns)
{
    for (int row = 0; row + 1 < rows; ++row)
        for (unsigned at = first + row * columns, end = at + columns - 1; at < end; ++at)
            quad(at, at + 1, at + 1 + columns, at + columns);
}

void Mesh::polygon(std::span<const Vector3d> corners, const Paint& paint)
{
    const Vector3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    const unsigned first = m_positions->size();
    for (const Vector3d& corner : corners)
        if (const unsigned added = vertex(corner, paint, normal); added >= first + 2)
            triangle(first, added - 1, added);
}

void Mesh::lathe(std::span<const Eigen::Vector4d> outline, const Eigen::Affine3d& pose, int sides,
                 const Paint& paint)
{
    const unsigned first = m_positions->size();
    const std::span<const Eigen::Vector2d> ring = compass(sides);
    const Vector3d up = pose.linear().col(2);
    for (const Eigen::Vector4d& point : outline) {
        for (int side = 0; side <= sides; ++side) {
            const Vector3d out = pose.linear().leftCols<2>() * ring[side % sides];
            vertex(pose.translation() + point[0] * out + point[1] * up, paint,
                   point[2] * out + point[3] * up);
        }
    }
    stitch(first, static_cast<int>(outline.size()), sides + 1);
}

void Mesh::solid(const Solid& solid, const Eigen::Affine3d& pose, int sides, const Paint& paint)
{
    if (solid.shape == Shape::Box)
        return box(solid.size, pose, paint);
    const double radius = solid.radius;
    const double half = solid.shape == Shape::Sphere ? 0 : solid.length / 2;
    std::vector<Eigen::Vector4d> outline;
    if (solid.shape == Shape::Cylinder) {
        outline = {{0, -half, 0, -1},    {radius, -half, 0, -1}, {radius, -half, 1, 0},
                   {radius, half, 1, 0}, {radius, half, 0, 1},   {0, half, 0, 1}};
    } else {
        const int quarter = (sides + 3) / 4;
        for (int step = -quarter; step <= quarter; ++step) {
            const Eigen::Vector2d out = compass(4 * quarter)[(step + 4 * quarter) % (4 * quarter)];
            if (step <= 0)
                outline.emplace_back(radius * out.x(), radius * out.y() - half, out.x(), out.y());
            if (step > 0 || (step == 0 && half > 0))
                outline.emplace_back(radius * out.x(), radius * out.y() + half, out.x(), out.y());
        }
    }
    lathe(outline, pose, sides, paint);
}

void Mesh::box(const Vector3d& size, const Eigen::Affine3d& pose, const Paint& paint)
{
    const Eigen::Matrix3d halves = pose.linear() * (size / 2).asDiagonal();
    for (int axis = 0; axis < 3; ++axis) {
        for (const double sign : {-1, 1}) {
            const Vector3d centre = pose.translation() + sign * halves.col(axis);
            const Vector3d along = sign * halves.col((axis + 1) % 3);
            const Vector3d across = halves.col((axis + 2) % 3);
            polygon(std::array<Vector3d, 4>{centre - along - across, centre + along - across,
                                            centre + along + across, centre - along + across},
                    paint);
        }
    }
}

void Mesh::disc(const Vector3d& centre, double radius, const Paint& paint)
{
    constexpr int kSides = 16;
    std::array<Vector3d, kSides> corners;
    for (int side = 0; side < kSides; ++side)
        corners[side] = centre + radius * Vector3d(compass(kSides)[side].x(), compass(kSides)[side].y(), 0);
    polygon(corners, paint);
}

void Mesh::stripe(const Vector3d& from, const Vector3d& to, double width, const Paint& paint)
{
    const Vector3d left = Vector3d::UnitZ().cross(to - from).normalized() * width / 2;
    polygon(std::array<Vector3d, 4>{from - left, to - left, to + left, from + left}, paint);
}

} // namespace zoo
