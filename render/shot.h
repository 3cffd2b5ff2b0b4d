#pragma once

#include "core/trial/recording.h"
#include "render/camera.h"
#include "render/palette.h"

namespace zoo {

/// A recorded creature, as it appears in a picture.
struct Actor {
    std::shared_ptr<const Recording> recording;       ///< With at least one frame.
    double time = 0;                                  ///< s
    Eigen::Vector3d offset = Eigen::Vector3d::Zero(); ///< m, to its lane.
    std::optional<Colour> tint; ///< One colour for all of it, in place of the usual ones.
    float opacity = 1;
    bool trail = false;
    std::string name;                ///< For a tag above it.
    std::optional<int> selectedPlan; ///< Its copies are lit, for the editor.

    int frame() const { return recording->frameAt(time); }
    Eigen::Isometry3d partPose(int part) const;
    /// The point on the ground under its centre of mass, steadied so that a camera can follow it.
    Eigen::Vector3d steadyCentre() const;
    Eigen::Isometry3d blockPose() const;
    Eigen::Vector3d sensorPosition(const Sensor& sensor) const;
    /// Balls that just hold its parts, and its block if that is near.
    std::vector<Ball> extent() const;
};

/// The actors of a picture. The first is the subject.
using Cast = std::vector<Actor>;

/// A creature, and beside it as a ghost, if there is one, the same creature undisturbed.
Cast castWithGhost(std::shared_ptr<const Recording> subject, std::shared_ptr<const Recording> intact = {});
/// Gives named actors a lane, a colour and a trail each.
Cast castInLanes(Cast runners);
Cast castAt(Cast cast, double time);

/// In the window, a ghost that gets far ahead may leave the picture, so that the subject stays large enough
/// to click.
enum class Ghost { MayLeave, StaysInView };

/// A camera that follows the cast without bobbing or zooming with each step.
Camera followingCamera(const Cast& cast, const Viewpoint& viewpoint, double aspect,
                       Ghost ghost = Ghost::MayLeave);

/// m, between the lines on the ground: a power of ten that suits the body.
double gridCell(const Body& body);

/// Where a ray first meets a creature or its block.
struct Hit {
    std::optional<int> part; ///< Nothing for the block.
    Eigen::Vector3d point;
};
std::optional<Hit> castRay(const Actor& actor, const Eigen::Vector3d& origin,
                           const Eigen::Vector3d& direction);

/// Everything that decides a picture.
struct Shot {
    Cast cast;
    Camera camera;
    Scenery scenery = kLightScenery;
};

} // namespace zoo
