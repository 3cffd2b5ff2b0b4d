#include "render/canvas.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

/// The point of a solid that lies furthest along a direction, both in its own frame.
Vector3d supportPoint(const Solid& solid, const Vector3d& direction)
{
    const Vector3d end(0, 0, std::copysign(solid.length / 2, direction.z()));
    switch (solid.shape) {
    case Shape::Sphere:
        return solid.radius * direction.normalized();
    case Shape::Capsule:
        return solid.radius * direction.normalized() + end;
    case Shape::Cylinder:
        return solid.radius * Vector3d(direction.x(), direction.y(), 0).normalized() + end;
    case Shape::Box:
        break;
    }
    return solid.size.cwiseProduct(direction.cwiseSign()) / 2;
}

double thickness(const Solid& solid)
{
    return solid.shape == Shape::Box ? solid.size.minCoeff() / 2 : solid.radius;
}

} // namespace

void Canvas::begin(const Shot& shot, int height)
{
    for (Mesh* mesh : {&floor, &sky, &relief, &backdrop, &water, &marks, &shadows, &solids, &ghosts})
        mesh->clear();
    heatMap.hide();
    m_shot = &shot;
    useGroundOf(shot.cast.front());
    m_eye = shot.camera.eye();
    m_focalLength = height / 2.0 / std::tan(shot.camera.viewpoint.fieldOfView / 2);
    // The sun stands behind the camera's left shoulder, so the side that is seen is always lit.
    m_toSun = Camera{{shot.camera.viewpoint.azimuth - toRadians(58), toRadians(56)}}.axes().col(2);
}

double Canvas::reach() const
{
    const Camera& camera = m_shot->camera;
    return 10 * camera.distance * std::tan(camera.viewpoint.fieldOfView / 2);
}

double Canvas::heightAt(const Vector3d& place) const
{
    const Terrain& terrain = m_onGroundOf->recording->terrain();
    const Vector3d own = place - m_onGroundOf->offset;
    return terrain.relief().isLevel() ? 0 : terrain.heightAt(own.x(), own.y());
}

/// Enough that no facet strays a third of a pixel from the curve.
int Canvas::sidesFor(double radius, const Vector3d& place) const
{
    const double pixels = radius * m_focalLength / (place - m_eye).norm();
    return 4 * static_cast<int>(std::clamp(std::sqrt(pixels) + 0.4, 2.0, kMostSides / 4.0));
}

void Canvas::stand(const Solid& solid, const Eigen::Isometry3d& pose, const Paint& paint)
{
    adorn(solid, pose, paint);
    castShadows(solid, pose, paint.opacity);
}

void Canvas::adorn(const Solid& solid, const Eigen::Affine3d& pose, const Paint& paint)
{
    (paint.opacity < 1 ? ghosts : solids)
        .solid(solid, pose, sidesFor(solid.radius, pose.translation()), paint);
}

void Canvas::rod(const Vector3d& from, const Vector3d& to, double radius, const Paint& paint)
{
    if (from != to)
        stand({Shape::Capsule, radius, (to - from).norm()},
              Eigen::Translation3d((from + to) / 2) *
                  Eigen::Quaterniond::FromTwoVectors(Vector3d::UnitZ(), to - from),
              paint);
}

void Canvas::castShadows(const Solid& solid, const Eigen::Isometry3d& pose, double opacity)
{
    const double size = std::min(thickness(solid), 0.25);
    castShadow(solid, pose, {m_toSun, 0.26 * opacity, 0.06 * size, 0.05});
    const double clearance =
        pose.translation().z() - heightAt(pose.translation()) - solid.reach(pose.linear().row(2).transpose());
    if (const double nearness = 1 - std::max(0.0, clearance) / size; nearness > 0 && opacity == 1)
        castShadow(solid, pose, {Vector3d::UnitZ(), 0.52 * nearness, 0.6 * size, 0});
}

/// The outline of a convex shadow is where the solid's furthest points fall. A skirt round it fades out.
void Canvas::castShadow(const Solid& solid, const Eigen::Isometry3d& pose, const Shade& shade)
{
    const Eigen::Vector2d slant = shade.toLight.head<2>() / shade.toLight.z();
    const int sides =
        std::min(24, sidesFor(thickness(solid) / 2, pose.translation())); // Its blur hides facets.
    const Paint dark{0, 1 - shade.darkness};
    const double ground =
        heightAt(pose.translation() - pose.translation().z() / shade.toLight.z() * shade.toLight);
    const auto fallOf = [&](const Vector3d& point) -> Vector3d {
        return point - (point.z() - ground) / shade.toLight.z() * shade.toLight;
    };
    const unsigned centre = shadows.vertex(fallOf(pose.translation()), dark);
    for (int side = 0; side < sides; ++side) {
        const Eigen::Vector2d way = compass(sides)[side];
        const Vector3d furthest = pose * supportPoint(solid, pose.linear().transpose() *
                                                                 Vector3d(way.x(), way.y(), -way.dot(slant)));
        const Vector3d blur = Vector3d(way.x(), way.y(), 0) *
                              std::min(shade.blur + shade.blurPerHeight * std::abs(furthest.z() - ground),
                                       0.9 * thickness(solid));
        const unsigned inner = shadows.vertex(fallOf(furthest) - blur, dark);
        const unsigned outer = shadows.vertex(fallOf(furthest) + blur, {});
        const unsigned next = side + 1 < sides ? outer + 1 : centre + 1;
        shadows.triangle(centre, inner, next);
        shadows.quad(inner, outer, next + 1, next);
    }
}

} // namespace zoo
