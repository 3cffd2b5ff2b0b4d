#include "render/shot.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

constexpr Colour kGhostColour = 0x7d93ad;

constexpr double kNearBlock = 3; // m. A block within this of the creature is kept in the picture.

double laneWidth(const Actor& actor)
{
    const Vector3d size = actor.recording->body().bounds().sizes();
    return size.y() + 0.2 * size.norm();
}

/// Balls that hold a body in its rest pose whichever way it faces, standing at `centre`.
void addTurningRoom(const Body& body, const Vector3d& centre, std::vector<Ball>& balls)
{
    constexpr int kPoints = 12;
    const Vector3d size = body.bounds().sizes();
    const double radius = 0.45 * size.head<2>().norm() + 0.2 * size.z();
    for (int point = 0; point < kPoints; ++point) {
        const double turn = toRadians(360.0 * point / kPoints);
        for (const double height : {0.0, size.z()})
            balls.push_back({centre + Vector3d(radius * std::cos(turn), radius * std::sin(turn), height),
                             0.05 * size.norm()});
    }
}

} // namespace

Eigen::Isometry3d Actor::partPose(int part) const
{
    return Eigen::Translation3d(offset) * recording->partPoseAt(time, part);
}

Eigen::Isometry3d Actor::blockPose() const
{
    return Eigen::Translation3d(offset) * recording->linkPoseAt(time, recording->blockLink());
}

Vector3d Actor::sensorPosition(const Sensor& sensor) const
{
    const Body& body = recording->body();
    return offset + recording->linkPoseAt(time, body.parts[sensor.part].link) * body.positionInLink(sensor);
}

Vector3d Actor::steadyCentre() const
{
    constexpr double kReach = 0.8; // s either way: longer than a stride.
    const double now = std::min(time, recording->recordedTime());
    Vector3d sum = Vector3d::Zero();
    double weights = 0;
    const auto first = static_cast<int>(std::ceil((now - kReach) / recording->step()));
    for (int frame = first; frame * recording->step() < now + kReach; ++frame) {
        const double weight = 1 - std::abs(frame * recording->step() - now) / kReach;
        sum += weight * recording->centreOfMass(std::clamp(frame, 0, recording->frameCount() - 1));
        weights += weight;
    }
    return Vector3d(sum.x(), sum.y(), 0) / weights + offset;
}

std::vector<Ball> Actor::extent() const
{
    std::vector<Ball> balls;
    balls.reserve(recording->body().parts.size() + 1);
    for (int part = 0; part < std::ssize(recording->body().parts); ++part)
        balls.push_back({partPose(part).translation(), recording->body().parts[part].solid.boundingRadius()});
    if (recording->hasBlock() && (blockPose().translation() - balls[0].centre).norm() < 2 * kNearBlock)
        balls.push_back({blockPose().translation(), Block::solid().boundingRadius()});
    return balls;
}

Cast castWithGhost(std::shared_ptr<const Recording> subject, std::shared_ptr<const Recording> intact)
{
    Cast cast = {{.recording = std::move(subject), .trail = true}};
    if (intact) {
        // With a field, both stay in the one world whose landscape is drawn.
        const Vector3d left =
            intact->scenario().start.placement().linear().col(1) * (intact->hasField() ? 0 : 1);
        cast.push_back({.recording = std::move(intact),
                        .offset = left * laneWidth(cast[0]),
                        .tint = kGhostColour,
                        .opacity = 0.4F,
                        .trail = true,
                        .name = "intact"});
    }
    return cast;
}

Cast castInLanes(Cast runners)
{
    double edge = 0;
    for (int lane = 0; lane < std::ssize(runners); ++lane) {
        Actor& runner = runners[lane];
        const Start& start = runner.recording->scenario().start;
        runner.offset = Vector3d(-start.x, edge + laneWidth(runner) / 2 - start.y, 0);
        runner.tint = seriesColour(lane);
        runner.trail = true;
        edge += laneWidth(runner);
    }
    return runners;
}

Cast castAt(Cast cast, double time)
{
    for (Actor& actor : cast)
        actor.time = time;
    return cast;
}

Camera followingCamera(const Cast& cast, const Viewpoint& viewpoint, double aspect, Ghost ghost)
{
    const Vector3d subject = cast.front().steadyCentre();
    std::vector<Ball> balls;
    for (const Actor& actor : cast) {
        const Body& body = actor.recording->body();
        Vector3d away = actor.steadyCentre() - subject;
        if (const double furthest = 1.5 * body.bounds().diagonal().norm();
            ghost == Ghost::MayLeave && actor.opacity < 1 && away.norm() > furthest)
            away *= furthest / away.norm();
        addTurningRoom(body, subject + away, balls);
    }
    if (const Actor& first = cast.front(); first.recording->hasBlock()) {
        const Vector3d toBlock = first.blockPose().translation() - subject;
        balls.push_back({subject + toBlock * std::min(1.0, kNearBlock / toBlock.norm()), Block::kSide});
        balls.push_back({subject, 0.6 * kNearBlock}); // Some of the landscape too.
    }
    if (cast.front().recording->hasOwnWorld() && cast.front().name.empty())
        balls.push_back({subject, 3.8}); // Enough to see what it is steering by.
    // From a low camera, lanes hide each other and the block hides the creature, so it rises for them.
    const double rise =
        cast.front().recording->hasField() ? 18 : std::min<size_t>(4 * (cast.size() - 1), 18); // Degrees.
    Viewpoint raised = viewpoint;
    raised.elevation = std::min(toRadians(90), raised.elevation + toRadians(rise));
    return Camera::framing(balls, raised, aspect);
}

double gridCell(const Body& body)
{
    return std::pow(10, std::floor(std::log10(body.bounds().diagonal().norm() / 0.8)));
}

std::optional<Hit> castRay(const Actor& actor, const Vector3d& origin, const Vector3d& direction)
{
    std::optional<Hit> nearest;
    const auto tryShape = [&](const Solid& solid, const Eigen::Isometry3d& pose, std::optional<int> part) {
        const Eigen::Isometry3d toPart = pose.inverse();
        // Each stride along the ray is the distance to the solid, so it never passes through.
        Vector3d point = origin;
        for (int stride = 0; stride < 40; ++stride)
            point += direction * solid.distanceTo(toPart * point);
        const bool touches = solid.distanceTo(toPart * point) < 0.02 * solid.boundingRadius();
        if (touches && (!nearest || (point - nearest->point).dot(direction) < 0))
            nearest = Hit{part, point};
    };
    for (int part = 0; part < std::ssize(actor.recording->body().parts); ++part)
        tryShape(actor.recording->body().parts[part].solid, actor.partPose(part), part);
    if (actor.recording->hasBlock())
        tryShape(Block::solid(), actor.blockPose(), std::nullopt);
    return nearest;
}

} // namespace zoo
