#include "render/relief.h"

namespace zoo {

using Eigen::Vector2d;
using Eigen::Vector3d;

namespace {

/// A piece of an actor's ground, in the coordinates of its lattice.
struct Patch {
    const Actor& actor;
    Eigen::AlignedBox2d cells;

    const Terrain& terrain() const { return actor.recording->terrain(); }
    double heightAt(const Vector2d& point) const
    {
        const Vector2d place = terrain().fromLattice(point);
        return terrain().heightAt(place.x(), place.y());
    }
    Vector3d placeOf(const Vector2d& point, double height) const
    {
        const Vector2d place = terrain().fromLattice(point);
        return Vector3d(place.x(), place.y(), height) + actor.offset;
    }
};

/// Slopes that face the sun, and high ground, are lighter. Both are overdone, or bumps would not show.
Paint shadeOf(const Canvas& canvas, const Vector3d& normal, double shareOfHeight)
{
    const double light = 1 + 0.9 * (normal.dot(canvas.toSun()) - canvas.toSun().z()) + 0.16 * shareOfHeight;
    return {blend(0, 0xffffff, std::clamp(light, 0.55, 1.12) / 2)};
}

void drawRough(Canvas& canvas, const Patch& patch, double mostQuads)
{
    const Terrain& terrain = patch.terrain();
    const double step = 1 / std::clamp(std::floor(std::sqrt(mostQuads / patch.cells.volume())), 1.0, 6.0);
    const Vector2d first = (patch.cells.min() / step).array().floor() * step; // So that it does not swim.
    const Eigen::Vector2i count = (patch.cells.sizes() / step).array().ceil().cast<int>() + 2;
    unsigned last = 0;
    for (int row = 0; row < count.y(); ++row) {
        for (int column = 0; column < count.x(); ++column) {
            const Vector2d point = first + step * Vector2d(column, row);
            // It sinks into the level floor at its edges.
            const Vector2d out =
                2 * (point - patch.cells.center()).cwiseAbs().cwiseQuotient(patch.cells.sizes());
            const double strength = std::clamp(3 * (1 - (patch.actor.lane ? out.x() : out.norm())), 0.0, 1.0);
            const double height = strength * patch.heightAt(point);
            const Vector2d place = terrain.fromLattice(point);
            const Vector3d normal =
                strength * terrain.normalAt(place.x(), place.y()) + (1 - strength) * Vector3d::UnitZ();
            last = canvas.relief.vertex(patch.placeOf(point, height),
                                        shadeOf(canvas, normal, height / terrain.relief().height));
        }
    }
    canvas.relief.stitch(last + 1 - count.prod(), count.y(), count.x());
}

void drawSteps(Canvas& canvas, const Patch& patch)
{
    const auto heightOf = [&](int tread) { return patch.heightAt({tread + 0.5, patch.cells.center().y()}); };
    const auto band = [&](int from, double low, int to, double high, const Paint& paint) {
        const double right = patch.cells.min().y();
        const double left = patch.cells.max().y();
        canvas.relief.polygon(std::array{patch.placeOf({from, right}, low), patch.placeOf({to, right}, high),
                                         patch.placeOf({to, left}, high), patch.placeOf({from, left}, low)},
                              paint);
    };
    for (auto tread = static_cast<int>(std::floor(patch.cells.min().x())); tread < patch.cells.max().x();
         ++tread) {
        const double height = heightOf(tread);
        band(tread, height, tread + 1, height,
             shadeOf(canvas, Vector3d::UnitZ(), height / patch.terrain().relief().height));
        band(tread + 1, height, tread + 1, heightOf(tread + 1), shadeOf(canvas, Vector3d::Zero(), 0));
    }
}

} // namespace

void drawRelief(Canvas& canvas)
{
    constexpr double kMostQuads = 16'000;
    constexpr double kMostCells = 70; // Either way from the middle.
    const Shot& shot = canvas.shot();
    for (const Actor& actor : shot.cast) {
        const Terrain& terrain = actor.recording->terrain();
        if (terrain.relief().isLevel() || (!actor.lane && &actor != &shot.cast.front()))
            continue;
        const bool rough = terrain.relief().kind == Relief::Kind::Rough;
        Vector3d middle = shot.camera.target;
        Vector2d reach = Vector2d::Constant(
            std::min(kMostCells, (rough ? 0.45 : 1.5) * canvas.reach() / terrain.relief().width));
        if (actor.lane) {
            middle.y() = actor.lane->centre;
            reach.y() = std::min(kMostCells, actor.lane->width / 2 / terrain.relief().width);
        }
        const Vector2d centre = terrain.toLattice((middle - actor.offset).head<2>());
        const Patch patch{actor, {centre - reach, centre + reach}};
        if (rough)
            drawRough(canvas, patch, kMostQuads / (actor.lane ? shot.cast.size() : 1));
        else
            drawSteps(canvas, patch);
    }
}

} // namespace zoo
