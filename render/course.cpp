#include "render/course.h"
#include "render/relief.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

/// Each character's strokes, as the X and Y of points on a grid 4 wide and 8 high. A space lifts the pen.
std::string_view strokesOf(char character)
{
    constexpr std::array<std::string_view, 10> kDigits = {
        "103041473818070110",          "162820",   "0718384745010040",
        "0718384745344341301001 2434", "30380242", "480805354441301001",
        "38180701103041443505",        "084810",   "14050718384745341403011030414334",
        "10304147381807041343"};
    return character == 'm' ? "0005 041524 20243544 4440" : character == ' ' ? "" : kDigits[character - '0'];
}

/// Painted on the ground from `corner`, so that it reads from the camera's side.
void drawLettering(Canvas& canvas, std::string_view text, const Vector3d& corner, double height)
{
    const Scenery& scenery = canvas.shot().scenery;
    const Paint paint{blend(scenery.lines, scenery.contact, 0.35)};
    const double unit = height / 8 * (std::sin(canvas.shot().camera.viewpoint.azimuth) <= 0 ? 1 : -1);
    for (int place = 0; place < std::ssize(text); ++place) {
        const std::string_view strokes = strokesOf(text[place]);
        const auto pointAt = [&](size_t at) -> Vector3d {
            Vector3d point = corner + unit * Vector3d(0.62 * (3 + 6.5 * place + strokes[at] - '0'),
                                                      strokes[at + 1] - '0', 0);
            point.z() = canvas.heightAt(point);
            return point;
        };
        for (size_t at = 0; at + 1 < strokes.size(); at += strokes[at] == ' ' ? 1 : 2) {
            if (strokes[at] == ' ')
                continue;
            canvas.marks.disc(pointAt(at), height / 18, paint);
            if (at + 3 < strokes.size() && strokes[at + 2] != ' ')
                canvas.marks.stripe(pointAt(at), pointAt(at + 2), height / 9, paint);
        }
    }
}

/// m. The sides of all the lanes, or of a broad strip round a lone creature.
Eigen::AlignedBox1d widthOfCourse(const Canvas& canvas)
{
    Eigen::AlignedBox1d sides;
    for (const Actor& actor : canvas.shot().cast)
        if (actor.lane)
            sides.extend(Eigen::AlignedBox1d(actor.lane->right(), actor.lane->left()));
    const double middle = canvas.shot().camera.target.y();
    return sides.isEmpty() ? Eigen::AlignedBox1d(middle - canvas.reach(), middle + canvas.reach()) : sides;
}

/// A lone creature may wander, so its numbers come in many rows, as on a playing field.
void drawNumbers(Canvas& canvas, const Eigen::AlignedBox1d& sides)
{
    const Shot& shot = canvas.shot();
    const Body& body = shot.cast.front().recording->body();
    const double size = body.bounds().diagonal().norm();
    const double spacing = std::max(1.0, gridCell(body));
    const double height = std::min(0.15 * size, 0.42 * spacing);
    const Vector3d& focus = shot.camera.target;
    std::vector<double> rows = {sides.min()[0] - 1.3 * height, sides.max()[0] + 1.3 * height};
    if (!shot.cast.front().lane) {
        const double apart = 2 * size;
        const double nearest =
            apart * std::round(focus.y() / apart) - 0.5 * body.bounds().sizes().y() - height;
        rows = {nearest - apart, nearest, nearest + apart};
    }
    const int either = std::min(30, static_cast<int>(0.6 * canvas.reach() / spacing) + 1);
    const int middle = static_cast<int>(std::lround(focus.x() / spacing));
    for (int line = std::max(0, middle - either); line <= middle + either; ++line) {
        const int metres = line * static_cast<int>(spacing);
        for (const double y : rows)
            drawLettering(canvas, std::to_string(metres) + (line % 5 == 0 ? "m" : ""), {1.0 * metres, y, 0},
                          height);
    }
}

void drawLanes(Canvas& canvas, double size)
{
    const Shot& shot = canvas.shot();
    const double from = std::max(-size, shot.camera.target.x() - canvas.reach());
    const double to = shot.camera.target.x() + canvas.reach();
    for (const Actor& actor : shot.cast) {
        const Lane& lane = *actor.lane;
        canvas.marks.stripe({from, lane.centre, 0}, {to, lane.centre, 0}, lane.width, {actor.colour(), 0.1});
        for (const double y : {lane.left(), lane.right()})
            canvas.marks.stripe({from, y, 0}, {to, y, 0}, 0.02 * size, {0xffffff, 0.7});
    }
}

void drawFinish(Canvas& canvas, double x, const Eigen::AlignedBox1d& sides, double size)
{
    const int squares = std::min(400, static_cast<int>(std::ceil(sides.volume() / (0.1 * size))));
    const double side = sides.volume() / squares;
    for (int square = 0; square < squares; ++square)
        for (int row = 0; row < 2; ++row) {
            const Vector3d centre(x + (row + 0.5) * side, sides.min()[0] + square * side, 0);
            canvas.marks.stripe(centre, centre + Vector3d(0, side, 0), side,
                                {(square + row) % 2 == 0 ? 0x1d232bU : 0xffffffU});
        }
}

void drawFlag(Canvas& canvas, const Vector3d& foot, double size)
{
    const Paint cloth{canvas.hue(kRecordColour)};
    const Vector3d top = foot + Vector3d(0, 0, flagHeight(canvas.shot().cast));
    canvas.rod(foot, top, 0.012 * size, {0xf2f2f2});
    std::array<Vector3d, 3> corners = {
        top, top - Vector3d(0, 0, 0.3 * top.z()),
        top + top.z() * (0.45 * canvas.shot().camera.axes().col(0) - 0.15 * Vector3d::UnitZ())};
    canvas.solids.polygon(corners, cloth);
}

} // namespace

void drawStage(Canvas& canvas)
{
    const Shot& shot = canvas.shot();
    const Camera& camera = shot.camera;
    const Eigen::Matrix3d level = Camera{{camera.viewpoint.azimuth, 0}}.axes();
    const Vector3d focus(camera.target.x(), camera.target.y(), 0);
    const double reach = 50 * camera.distance;
    const Vector3d right = 2 * reach * level.col(0);
    const auto band = [&](Mesh& mesh, const Vector3d& from, Colour first, const Vector3d& to, Colour second) {
        mesh.quad(mesh.vertex(from - right, {first}), mesh.vertex(from + right, {first}),
                  mesh.vertex(to + right, {second}), mesh.vertex(to - right, {second}));
    };
    const Vector3d horizon = focus - reach * level.col(2);
    const Vector3d up = reach * Vector3d::UnitZ();
    band(canvas.floor, focus + 4 * camera.distance * level.col(2), kUnshaded, horizon, kUnshaded);
    band(canvas.sky, horizon, shot.scenery.sky, horizon + 0.22 * up, shot.scenery.zenith);
    band(canvas.sky, horizon + 0.22 * up, shot.scenery.zenith, horizon + 2 * up, shot.scenery.zenith);
    drawRelief(canvas);
    if (!shot.scenery.plate || camera.viewpoint.elevation >= toRadians(60))
        return;

    // The wall faces the camera from just behind everything that is in the picture.
    double behind = 0.6 * shot.cast.front().recording->body().bounds().diagonal().norm();
    for (const Actor& actor : shot.cast)
        for (const Ball& ball : actor.extent())
            behind = std::max(behind, (focus - ball.centre).dot(level.col(2)) + ball.radius);
    band(canvas.backdrop, focus - behind * level.col(2), 0, focus - behind * level.col(2) + up, 0);
}

void drawCourse(Canvas& canvas)
{
    const Shot& shot = canvas.shot();
    const Actor& first = shot.cast.front();
    const double size = first.recording->body().bounds().diagonal().norm();
    if (shot.flag)
        drawFlag(canvas, {shot.flag->x(), shot.flag->y(), 0}, size);
    if (first.recording->hasField() && !first.lane)
        return;

    const Eigen::AlignedBox1d sides = widthOfCourse(canvas);
    const auto drawLine = [&](double x, const Paint& paint) {
        canvas.marks.stripe({x, sides.min()[0], 0}, {x, sides.max()[0], 0}, 0.025 * size, paint);
    };
    if (first.role == Actor::Role::Racer)
        drawLanes(canvas, size);
    if (!shot.scenery.plate)
        drawNumbers(canvas, sides);
    drawLine(0, {shot.scenery.contact, 0.4});
    if (const std::optional<double> finish = finishLine(shot.cast))
        drawFinish(canvas, *finish, sides, size);
    if (shot.flag)
        drawLine(shot.flag->x(), {canvas.hue(kRecordColour), 0.7});
}

} // namespace zoo
