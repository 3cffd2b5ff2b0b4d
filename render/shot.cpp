#include "render/shot.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

constexpr Colour kGhostColour = 0x7d93ad;

double laneWidth(const Actor& actor)
{
    const Vector3d size = actor.recording->body().bounds().sizes();
    return size.y() + 0.2 * size.norm();
}

/// Side by side from the right, at `spacing` times the width that each needs. Those that steer through one
/// world stay in it.
void lineUp(Cast& cast, double spacing)
{
    const auto sharesWorld = [&](const Actor& actor) {
        const Start& own = actor.recording->scenario().start;
        const Start& first = cast.front().recording->scenario().start;
        return actor.recording->hasField() && own.layout == first.layout && own.block == first.block;
    };
    if (std::ranges::all_of(cast, sharesWorld))
        return;
    double edge = 0;
    for (Actor& actor : cast) {
        const double width = spacing * laneWidth(actor);
        actor.offset.x() = -actor.recording->scenario().start.x;
        actor.lane = {edge + width / 2, width};
        edge += width;
    }
}

} // namespace

Actor Actor::at(double seconds) const
{
    Actor then = *this;
    then.time = seconds;
    if (lane)
        then.offset.y() += lane->centre - then.steadyCentre().y();
    return then;
}

Interventions Actor::injuries() const
{
    Interventions begun = recording->interventions();
    std::erase_if(begun,
                  [this](const Intervention& done) { return !done.isInjury() || done.fromStep > frame(); });
    return begun;
}

Vector3d Actor::placeOf(const Intervention& injury) const
{
    const Body& body = recording->body();
    const int link = injury.jam()       ? body.axes[injury.jam()->axis].link
                     : injury.slacken() ? body.axes[injury.slacken()->axis].link
                     : injury.lose()    ? injury.lose()->link
                                        : 0;
    const Link& injured = body.links[link];
    const Vector3d joint = link == 0 ? injured.centre : injured.anchor;
    return offset + recording->linkPoseAt(time, link) * (joint - injured.centre);
}

bool Actor::isOut() const
{
    const std::optional<Outcome> outcome =
        time >= recording->recordedTime() ? recording->outcome() : std::nullopt;
    return outcome && (outcome->diverged || (!outcome->ending.empty() && outcome->ending != kSolved));
}

Colour Actor::colour() const
{
    const Colour own = tint.value_or(colourOfBody(recording->body().name));
    return role == Actor::Role::Crowd && isOut() ? blend(own, 0x8a8f96, 0.85) : own;
}

Eigen::Isometry3d Actor::partPose(int part) const
{
    return Eigen::Translation3d(offset) * recording->partPoseAt(time, part);
}

Eigen::Isometry3d Actor::blockPose() const
{
    return Eigen::Translation3d(offset + blockOffset) * recording->linkPoseAt(time, recording->blockLink());
}

Vector3d Actor::sensorPosition(const Sensor& sensor) const
{
    const Body& body = recording->body();
    return offset + recording->linkPoseAt(time, body.parts[sensor.part].link) * body.positionInLink(sensor);
}

Vector3d Actor::steadyCentre() const
{
    constexpr double kReach = 0.8;     // s either way: longer than a stride.
    constexpr double kInterval = 0.06; // s between samples.
    const double now = std::min(time, recording->recordedTime());
    Vector3d sum = Vector3d::Zero();
    double weights = 0;
    const int skip = std::max(1, static_cast<int>(kInterval / recording->step()));
    const int first = skip * static_cast<int>(std::ceil((now - kReach) / (skip * recording->step())));
    for (int frame = first; frame * recording->step() < now + kReach; frame += skip) {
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
        // With a field or on uneven ground, both stay in the one world that is drawn.
        const Vector3d left = intact->scenario().start.placement().linear().col(1) *
                              (intact->hasField() || !intact->terrain().relief().isLevel() ? 0 : 1);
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
    for (int lane = 0; lane < std::ssize(runners); ++lane) {
        runners[lane].role = Actor::Role::Racer;
        runners[lane].tint = seriesColour(lane);
        runners[lane].trail = true;
    }
    lineUp(runners, 1);
    return runners;
}

Cast castAsCrowd(std::span<const std::shared_ptr<const Recording>> trials)
{
    constexpr double kRoom = 12; // In lanes. More than that many stand closer, and may brush each other.
    Cast crowd = {{.recording = trials.front(), .trail = true, .role = Actor::Role::Crowd}};
    for (size_t rank = 1; rank < trials.size(); ++rank)
        crowd.push_back({.recording = trials[rank],
                         .tint = rankColour((rank - 1.0) / std::max<size_t>(1, trials.size() - 2)),
                         .role = Actor::Role::Crowd});
    lineUp(crowd, std::min(0.85, kRoom / crowd.size()));
    // Those in lanes stay opaque, which halves the cost of drawing them.
    for (Actor& member : std::span(crowd).subspan(1)) {
        member.opacity = member.lane ? 1 : 0.6F;
        member.trail = !member.lane;
    }
    return crowd;
}

Cast castAt(Cast cast, double time)
{
    for (Actor& actor : cast)
        actor = actor.at(time);
    return cast;
}

std::optional<double> finishLine(const Cast& cast)
{
    double furthest = 0;
    for (const Actor& actor : cast) {
        const Recording& trial = *actor.recording;
        if (actor.role != Actor::Role::Racer || !actor.lane || !trial.outcome())
            return std::nullopt;
        furthest = std::max(furthest, trial.trackedPosition(trial.frameCount() - 1).x() + actor.offset.x());
    }
    return furthest >= 1 ? std::optional(std::floor(furthest)) : std::nullopt;
}

double flagHeight(const Cast& cast)
{
    return 0.42 * cast.front().recording->body().bounds().diagonal().norm();
}

std::optional<Colour> colourOfFoot(const Body& body, int part)
{
    if (const std::optional<int> sensor = body.sensorOf(SensorKind::Touch, part))
        return seriesColour(*sensor);
    const auto isTip = [&](int each) {
        return each > 0 && std::ranges::count(body.parts, each, &Part::parent) == 0;
    };
    if (body.sensorCount(SensorKind::Touch) > 0 || !isTip(part))
        return std::nullopt;
    int earlier = 0;
    for (int other = 0; other < part; ++other)
        earlier += isTip(other) ? 1 : 0;
    return seriesColour(earlier);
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
        if (!actor.isLost(part))
            tryShape(actor.recording->body().parts[part].solid, actor.partPose(part), part);
    if (actor.recording->hasBlock())
        tryShape(Block::solid(), actor.blockPose(), std::nullopt);
    return nearest;
}

} // namespace zoo
