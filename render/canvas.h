#pragma once

#include "render/heat_map.h"
#include "render/mesh.h"
#include "render/shot.h"

namespace zoo {

/// The layers of a picture, in the order in which they are drawn. All but the last two lie on the ground.
class Canvas {
public:
    Mesh floor; ///< It is chequered, and fades into the distance.
    Mesh sky;
    Mesh relief; ///< Uneven ground, which can hide a foot. A mid grey leaves the floor's colour as it is.
    Mesh backdrop;
    HeatMap heatMap;
    Mesh water; ///< A vertex's opacity is how wet it is there. The shore is where that is a half.
    Mesh marks;
    Mesh shadows; ///< A vertex's opacity is the share of the light that reaches it.
    Mesh solids;
    Mesh ghosts;

    /// Clears it, for a picture that is so many pixels high.
    void begin(const Shot& shot, int height);
    const Shot& shot() const { return *m_shot; }
    const Eigen::Vector3d& toSun() const { return m_toSun; }
    /// m. The radius round the camera's target in which small things on the ground are worth drawing.
    double reach() const;
    /// As it is, or grey on a plate.
    Colour hue(Colour colour) const { return m_shot->scenery.plate ? greyed(colour) : colour; }

    /// From now on, shadows fall on this actor's ground.
    void useGroundOf(const Actor& actor) { m_onGroundOf = &actor; }
    /// m. Of that ground.
    double heightAt(const Eigen::Vector3d& place) const;

    /// Adds a solid, with as many facets as its size in the picture needs, and its shadows.
    void stand(const Solid& solid, const Eigen::Isometry3d& pose, const Paint& paint);
    /// The same for what is too small to cast any.
    void adorn(const Solid& solid, const Eigen::Affine3d& pose, const Paint& paint);
    void rod(const Eigen::Vector3d& from, const Eigen::Vector3d& to, double radius, const Paint& paint);
    /// The sun's shadow, which blurs with height, and a darker one where it is near the ground.
    void castShadows(const Solid& solid, const Eigen::Isometry3d& pose, double opacity);

private:
    struct Shade {
        Eigen::Vector3d toLight;
        double darkness;
        double blur;          ///< m, either side of its edge,
        double blurPerHeight; ///< and more for each metre above the ground.
    };

    int sidesFor(double radius, const Eigen::Vector3d& place) const;
    void castShadow(const Solid& solid, const Eigen::Isometry3d& pose, const Shade& shade);

    const Shot* m_shot = nullptr;
    const Actor* m_onGroundOf = nullptr;
    Eigen::Vector3d m_eye;
    Eigen::Vector3d m_toSun;
    double m_focalLength = 0; ///< Pixels.
};

} // namespace zoo
