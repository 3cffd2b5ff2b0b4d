#include "render/tasks/river/river_art.h"

#include "core/tasks/river/river_task.h"
#include "render/canvas.h"
#include "render/tasks/river/cell_colour.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

Vector3d middleOfCell(int index)
{
    return {1.0 * RiverMap::placeOf(index).x(), 1.0 * RiverMap::placeOf(index).y(), 0};
}

/// A boulder of few, flat facets, with a pebble against it. Each lies its own way.
void drawStone(Canvas& canvas, const Eigen::Isometry3d& pose, const Vector3d& size, Cell kind)
{
    constexpr std::array kGirths = {1.0, 0.85, 1.05, 0.8, 1.0, 0.9, 0.95};
    constexpr int kCorners = kGirths.size();
    const Paint paint{canvas.hue(cellColour(kind))};
    const auto corner = [&](int side, double girth, double height) -> Vector3d {
        const Eigen::Vector2d out = girth * kGirths[side % kCorners] * compass(kCorners)[side % kCorners];
        return pose * size.cwiseProduct(Vector3d(out.x(), out.y(), height * kGirths[(side + 2) % kCorners]));
    };
    for (int side = 0; side < kCorners; ++side) {
        const std::array<Vector3d, 3> left = {corner(side, 0.85, 0), corner(side, 1, 0.45),
                                              corner(side, 0.6, 0.95)};
        const std::array<Vector3d, 3> right = {corner(side + 1, 0.85, 0), corner(side + 1, 1, 0.45),
                                               corner(side + 1, 0.6, 0.95)};
        for (int tier = 0; tier < 2; ++tier) {
            canvas.solids.polygon(std::array{left[tier], right[tier], right[tier + 1]}, paint);
            canvas.solids.polygon(std::array{left[tier], right[tier + 1], left[tier + 1]}, paint);
        }
        canvas.solids.polygon(std::array<Vector3d, 3>{left[2], right[2], pose * Vector3d(0, 0, size.z())},
                              paint);
    }
    canvas.castShadows({Shape::Cylinder, 0.85 * size.y(), 0.7 * size.z()},
                       pose * Eigen::Translation3d(0, 0, 0.35 * size.z()), 1);
}

void drawApple(Canvas& canvas, const Vector3d& place)
{
    canvas.stand({.radius = 0.3}, Eigen::Isometry3d(Eigen::Translation3d(place + Vector3d(0, 0, 0.28))),
                 {canvas.hue(cellColour(Cell::Food))});
    canvas.rod(place + Vector3d(0, 0, 0.5), place + Vector3d(0.03, 0, 0.7), 0.022, {canvas.hue(0x5a3d22)});
    canvas.adorn({.radius = 0.12},
                 Eigen::Translation3d(place + Vector3d(0.14, 0, 0.66)) * Eigen::Scaling(1.0, 0.6, 0.3),
                 {canvas.hue(0x2c7a2c)});
}

void drawTrap(Canvas& canvas, const Vector3d& place)
{
    canvas.marks.disc(place, 0.54, {canvas.hue(cellColour(Cell::Trap))});
    canvas.marks.disc(place, 0.44, {canvas.hue(0x2a1416)});
    const std::array<Eigen::Vector4d, 2> spike = {{{0.075, 0, 1, 0.25}, {0, 0.3, 1, 0.25}}};
    for (const Eigen::Vector2d& way : compass(5))
        canvas.solids.lathe(
            spike, Eigen::Affine3d(Eigen::Translation3d(place + 0.24 * Vector3d(way.x(), way.y(), 0))), 8,
            {0xb9bec4});
}

/// A river runs on past the edges of the map.
void drawWater(Canvas& canvas, const RiverMap& map)
{
    constexpr int kLast = RiverMap::kSide - 1;
    constexpr double kBeyond = 40; // m
    const auto wetness = [&](int x, int y) {
        const Cell cell = map.at({std::clamp(x, 0, kLast), std::clamp(y, 0, kLast)});
        return cell == Cell::Water || cell == Cell::Bridge ? 1.0 : 0.0;
    };
    const auto corner = [&](int x, int y) {
        const auto outward = [](int at) { return at < 0 ? -kBeyond : at > kLast ? kLast + kBeyond : at; };
        return canvas.water.vertex({outward(x), outward(y), 0}, {cellColour(Cell::Water), wetness(x, y)});
    };
    for (int x = -1; x <= kLast; ++x)
        for (int y = -1; y <= kLast; ++y)
            if (wetness(x, y) + wetness(x + 1, y) + wetness(x + 1, y + 1) + wetness(x, y + 1) > 0)
                canvas.water.quad(corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1));
}

} // namespace

void RiverArt::draw(Canvas& canvas, const Actor& subject) const
{
    const std::shared_ptr<const Crossing> crossing = crossingOf(*subject.recording, subject.frame());
    const RiverMap& map = crossing->map();
    const Vector3d stone(0.34, 0.28, 0.3);
    canvas.heatMap.lay(crossing->landscape(), {kMostActivity, 4, 0});
    drawWater(canvas, map);
    for (int index = 0; index < std::ssize(map.cells); ++index) {
        const Cell cell = map.cells[index];
        if (cell == Cell::Food)
            drawApple(canvas, middleOfCell(index));
        else if (cell == Cell::Trap)
            drawTrap(canvas, middleOfCell(index));
        else if (cell == Cell::Stone || cell == Cell::Bridge)
            drawStone(canvas,
                      Eigen::Translation3d(middleOfCell(index)) * Eigen::AngleAxisd(index, Vector3d::UnitZ()),
                      cell == Cell::Stone ? stone : Vector3d(0.58, 0.55, 0.05), cell);
    }
    if (crossing->carrying())
        drawStone(canvas, subject.partPose(0) * Eigen::Translation3d(0, 0, 0.05), 0.75 * stone, Cell::Stone);
}

std::vector<Ball> RiverArt::surroundings(const Actor& subject) const
{
    constexpr double kClosingIn = 4; // s, from when it begins and for how long.
    const double share = std::clamp(subject.time / kClosingIn - 1, 0.0, 1.0);
    const double wide = 1 - share * share * (3 - 2 * share);
    const Vector3d centre = subject.steadyCentre();
    std::vector<Ball> balls = {{centre, 2.4}};
    const RiverMap map = mapOf(subject.recording->scenario().start);
    const Vector3d start = subject.recording->scenario().start.placement().translation();
    std::optional<Vector3d> nearest;
    for (int index = 0; index < std::ssize(map.cells); ++index)
        if (const Vector3d away = middleOfCell(index) - start;
            map.cells[index] == Cell::Food && (!nearest || away.norm() < (*nearest - start).norm()))
            nearest = middleOfCell(index);
    if (nearest)
        balls.push_back(
            {centre + (subject.role == Actor::Role::Subject ? wide : 1) * (*nearest - centre), 1});
    return balls;
}

} // namespace zoo
