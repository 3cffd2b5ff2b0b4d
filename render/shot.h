#pragma once

#include "core/trial/recording.h"
#include "render/camera.h"
#include "render/palette.h"

namespace zoo {

/// A strip of ground along +X.
struct Lane {
    double centre = 0; ///< m
    double width = 0;

    double left() const { return centre + width / 2; }
    double right() const { return centre - width / 2; }
};

/// A recorded creature, as it appears in a picture.
struct Actor {
    /// Why an actor is in the picture. The first actor's role decides how it is framed.
    enum class Role { Subject, Racer, Crowd };

    std::shared_ptr<const Recording> recording;       ///< With at least one frame.
    double time = 0;                                  ///< s
    Eigen::Vector3d offset = Eigen::Vector3d::Zero(); ///< m, from where it really is.
    std::optional<Colour> tint; ///< One colour for all of it, in place of the usual ones.
    float opacity = 1;
    bool trail = false;
    std::string name;                ///< For a tag beside it.
    std::optional<int> selectedPlan; ///< Its copies are lit, for the editor.
    Role role = Role::Subject;
    std::optional<Lane> lane; ///< Its offset then keeps it there, however it veers.
    Eigen::Vector3d blockOffset = Eigen::Vector3d::Zero(); ///< m, while the block is being dragged.

    /// The same actor at another moment.
    Actor at(double seconds) const;
    int frame() const { return recording->frameAt(time); }
    double score() const { return recording->score(frame()); }
    bool isLost(int part) const { return recording->isLost(frame(), recording->body().parts[part].link); }
    /// Those that have begun.
    Interventions injuries() const;
    /// Where an injury shows: at its joint, or for a neuron on the first part.
    Eigen::Vector3d placeOf(const Intervention& injury) const;
    /// Whether its trial has been ended by now, as by a fall.
    bool isOut() const;
    /// Its tint, or else its body's own. One of a crowd turns grey once it is out.
    Colour colour() const;
    Eigen::Isometry3d partPose(int part) const;
    /// The point on the ground under its centre of mass, steadied so that a camera can follow it.
    Eigen::Vector3d steadyCentre() const;
    Eigen::Isometry3d blockPose() const;
    Eigen::Vector3d sensorPosition(const Sensor& sensor) const;
    /// Balls that just hold its parts, and its block if that is near.
    std::vector<Ball> extent() const;
};

constexpr double kNearBlock = 3; ///< m. A block within this of the creature is kept in the picture.

/// The actors of a picture. The first is the subject.
using Cast = std::vector<Actor>;

/// A creature, and beside it as a ghost, if there is one, the same creature undisturbed.
Cast castWithGhost(std::shared_ptr<const Recording> subject, std::shared_ptr<const Recording> intact = {});
/// Gives named actors a colour each, and a lane unless they all steer through one world.
Cast castInLanes(Cast runners);
/// The first is solid, and the rest are coloured by their places after it.
Cast castAsCrowd(std::span<const std::shared_ptr<const Recording>> trials);
Cast castAt(Cast cast, double time);

/// m. The last whole metre that a race's winner passes, once all its trials have ended.
std::optional<double> finishLine(const Cast& cast);
double flagHeight(const Cast& cast); ///< m

/// In the window, a ghost that gets far ahead may leave the picture, so that the subject stays large enough
/// to click.
enum class Ghost { MayLeave, StaysInView };

/// Its touch sensor's colour. In a body that has none, the end of each limb has one of its own.
std::optional<Colour> colourOfFoot(const Body& body, int part);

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
    std::optional<Eigen::Vector2d> flag; ///< Where a record stands.
};

/// The same viewpoint, level with gravity on the subject's slope.
Viewpoint levelled(Viewpoint viewpoint, const Cast& cast);

/// A camera that follows the cast without bobbing or zooming with each step.
Camera followingCamera(const Cast& cast, const Viewpoint& viewpoint, double aspect,
                       Ghost ghost = Ghost::MayLeave, const std::optional<Eigen::Vector2d>& flag = {});

} // namespace zoo
