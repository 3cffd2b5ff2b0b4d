// Where the camera stands, for one creature, a race and a crowd. It depends on the moment alone, so the
// window and a film agree.

#include "render/task_art.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

constexpr size_t kSmallRace = 3; // So few racers are all kept in the picture.

/// Balls that hold a body in its rest pose whichever way it faces, standing at `centre`.
void addTurningRoom(const Body& body, const Vector3d& centre, std::vector<Ball>& balls)
{
    constexpr int kPoints = 12;
    const Vector3d size = body.bounds().sizes();
    const double radius = 0.5 * size.head<2>().norm() + 0.3 * size.z();
    for (int point = 0; point < kPoints; ++point) {
        const double turn = toRadians(360.0 * point / kPoints);
        for (const double height : {0.0, 1.25 * size.z()})
            balls.push_back({centre + Vector3d(radius * std::cos(turn), radius * std::sin(turn), height),
                             0.05 * size.norm()});
    }
}

std::vector<Ball> roomOfSubject(const Cast& cast, Ghost ghost)
{
    const Vector3d subject = cast.front().steadyCentre();
    std::vector<Ball> balls;
    for (const Actor& actor : cast) {
        const Body& body = actor.recording->body();
        Vector3d away = actor.steadyCentre() - subject;
        if (const double furthest = 1.5 * body.bounds().diagonal().norm();
            ghost == Ghost::MayLeave && actor.role == Actor::Role::Subject && away.norm() > furthest)
            away *= furthest / away.norm();
        addTurningRoom(body, subject + away, balls);
    }
    return balls;
}

/// Each racer is drawn in towards the leaders by how far it has dropped behind, so that it leaves the picture
/// smoothly. The first ball is at the leaders' middle.
std::vector<Ball> roomOfLeaders(const Cast& cast)
{
    std::vector<Vector3d> places;
    std::ranges::transform(cast, std::back_inserter(places), &Actor::steadyCentre);
    const double front = std::ranges::max(places, {}, [](const Vector3d& place) { return place.x(); }).x();
    const double pack =
        (cast.size() > kSmallRace ? 0.9 : 6) * cast.front().recording->body().bounds().diagonal().norm();
    const auto standing = [&](const Vector3d& place) {
        return std::exp(-std::pow((front - place.x()) / pack, 2));
    };
    Vector3d sum = Vector3d::Zero();
    double weights = 0;
    for (const Vector3d& place : places) {
        sum += standing(place) * place;
        weights += standing(place);
    }
    const Vector3d middle = sum / weights;
    std::vector<Ball> balls = {{middle, 0.85 * cast.front().recording->body().bounds().diagonal().norm()}};
    for (size_t lane = 0; lane < cast.size(); ++lane)
        addTurningRoom(cast[lane].recording->body(),
                       middle + std::min(1.0, 1.5 * standing(places[lane])) * (places[lane] - middle), balls);
    return balls;
}

/// It keeps still for the lap, with the start, the flag and all that happens between them in sight.
std::vector<Ball> roomOfLap(const Cast& cast, const std::optional<Eigen::Vector2d>& flag)
{
    std::vector<Ball> balls;
    for (const Actor& actor : cast)
        for (const double time : {0.0, actor.recording->recordedTime()})
            balls.push_back(
                {actor.at(time).steadyCentre(), 0.52 * actor.recording->body().bounds().diagonal().norm()});
    if (flag)
        balls.push_back({{flag->x(), flag->y(), flagHeight(cast) / 2}, 0.7 * flagHeight(cast)});
    return balls;
}

/// The direction from the field to its leaders, in which a camera has them all in line.
double azimuthOfLead(const Cast& cast, const Vector3d& leaders)
{
    // As if they led by a few lengths more, so that it stays down the track when all are level.
    Vector3d lead = cast.front().recording->body().bounds().diagonal().norm() * Vector3d(2, -0.7, 0);
    for (const Actor& racer : cast)
        lead += (leaders - racer.steadyCentre()) / cast.size();
    return std::atan2(lead.y(), lead.x());
}

/// Only the usual viewpoint is turned, since any other direction is the user's choice.
Viewpoint suitedTo(const Cast& cast, const Vector3d& subject, Viewpoint viewpoint)
{
    const Actor& first = cast.front();
    const bool usual = viewpoint == Viewpoint();
    // From a low camera, lanes hide each other and the block hides the creature, so it rises for them.
    double rise = first.recording->hasField() && !first.lane
                      ? 22
                      : std::min<size_t>(4 * (cast.size() - 1), 15); // Degrees.
    if (first.lane && first.role == Actor::Role::Crowd) {
        if (usual)
            viewpoint.azimuth += toRadians(18); // From further ahead, the lanes spread across the picture.
    } else if (first.lane && cast.size() > kSmallRace && viewpoint.fieldOfView > kSideView.fieldOfView) {
        // From down the track, through a wide lens, the field stays in sight behind the leaders.
        if (usual)
            viewpoint.azimuth = azimuthOfLead(cast, subject);
        viewpoint.fieldOfView += toRadians(10);
        rise = 7;
    }
    viewpoint.elevation = std::min(toRadians(90), viewpoint.elevation + toRadians(rise));
    return viewpoint;
}

} // namespace

Viewpoint levelled(Viewpoint viewpoint, const Cast& cast)
{
    viewpoint.slope = cast.front().recording->experiment().world().slope;
    // It must not end up inside the hill.
    viewpoint.elevation = std::min(
        toRadians(90), viewpoint.elevation + std::max(0.0, viewpoint.slope * std::cos(viewpoint.azimuth)));
    return viewpoint;
}

Camera followingCamera(const Cast& cast, const Viewpoint& viewpoint, double aspect, Ghost ghost,
                       const std::optional<Eigen::Vector2d>& flag)
{
    const Actor& first = cast.front();
    std::vector<Ball> balls = first.role == Actor::Role::Crowd ? roomOfLap(cast, flag)
                              : first.lane                     ? roomOfLeaders(cast)
                                                               : roomOfSubject(cast, ghost);
    std::ranges::copy(taskArt(cast).surroundings(first.role == Actor::Role::Crowd ? first.at(0) : first),
                      std::back_inserter(balls));
    return Camera::framing(balls, levelled(suitedTo(cast, balls.front().centre, viewpoint), cast), aspect);
}

} // namespace zoo
