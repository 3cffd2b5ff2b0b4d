#include "core/dissect/body_checks.h"

#include "core/body/placement.h"

#include <Eigen/Eigenvalues>
#include <fmt/format.h>

namespace zoo {
namespace {

/// No principal moment exceeds the sum of the others, nor that of all the mass at twice the shape's reach.
bool hasImpossibleInertia(const Part& part)
{
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> principal;
    const Eigen::Vector3d moments =
        principal.computeDirect(part.centralInertia(), Eigen::EigenvaluesOnly).eigenvalues();
    const double reach = 2 * (part.solid.boundingRadius() + part.massOffset.norm());
    return moments[2] > 1.01 * (moments[0] + moments[1]) || moments[2] > part.mass * reach * reach;
}

/// The first part that no chain of parts, each within `gap` of the next, joins to the root.
const Part* findLoosePart(const Body& body, double gap)
{
    const auto nears = [&](const Part& one, const Part& other) {
        return distanceFrom(one, other.pose.translation()) - other.solid.boundingRadius() <= gap;
    };
    std::vector<const Part*> parts;
    parts.reserve(body.parts.size());
    for (const Part& part : body.parts)
        parts.push_back(&part);
    auto loose = parts.begin() + 1;
    for (auto held = parts.begin(); held != loose; ++held)
        loose = std::stable_partition(loose, parts.end(), [&](const Part* part) {
            return nears(**held, *part) && nears(*part, **held);
        });
    return loose == parts.end() ? nullptr : *loose;
}

/// Whether its corners, edges and faces, or what a round shape has in their place, are all within another.
bool isHiddenIn(const Part& part, const Part& other)
{
    const Eigen::Vector3d extents = halfExtents(part.solid);
    if (&part == &other || distanceFrom(other, part.pose.translation()) > 0)
        return false;
    for (int way = 0; way < 27; ++way) {
        const Eigen::Vector3d signs =
            Eigen::Vector3i(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1).cast<double>();
        if (!signs.isZero() &&
            distanceFrom(other, surfaceNear(part, part.pose * (1.01 * signs.cwiseProduct(extents))).point) >
                0.1 * extents.minCoeff())
            return false;
    }
    return true;
}

std::optional<std::string> describeHiddenPart(const Body& body)
{
    for (auto part = body.parts.rbegin(); part != body.parts.rend(); ++part)
        for (const Part& other : body.parts)
            if (isHiddenIn(*part, other))
                return fmt::format("Part \"{}\" is hidden inside \"{}\". Move it, lengthen it or remove it.",
                                   part->name, other.name);
    return std::nullopt;
}

} // namespace

std::vector<std::string> findBodyFaults(const Body& body)
{
    std::vector<std::string> faults;
    if (const auto part = std::ranges::find_if(body.parts, hasImpossibleInertia); part != body.parts.end())
        faults.push_back(
            fmt::format("Part \"{}\" has an inertia that no solid of its mass and size has. Correct "
                        "it, or leave it out to have the shape's own.",
                        part->name));
    const double gap = 0.1 * body.bounds().diagonal().norm();
    if (const Part* part = findLoosePart(body, gap))
        faults.push_back(
            fmt::format("Part \"{}\" hangs in empty air, over {:.2g} m from the rest of the body. "
                        "Lessen its offset or gap, or add a part between.",
                        part->name, gap));
    if (const std::optional<std::string> hidden = describeHiddenPart(body))
        faults.push_back(*hidden);
    return faults;
}

BodyCheck::BodyCheck(Experiment usual, Kind kind) : experiment(std::move(usual))
{
    constexpr double kDropSeconds = 3;
    const Body& body = *experiment.body;
    Settings& settings = experiment.settings;
    const double seconds =
        kind == Kind::Sweep ? kSweepSeconds * std::max<size_t>(1, body.motors.size()) : kDropSeconds;
    settings.steps = settings.validationSteps = static_cast<int>(seconds / settings.step);
    const Settings plain = Settings::coarse(settings.task); // It is the body that is checked, not the task.
    for (const std::string& key : experiment.task().traits.trialKeys)
        settings.set(key, findSetting(key, {}).textIn(plain));
    scenario = {.start = experiment.standardStart(),
                .drive = kind == Kind::Sweep ? Drive::Sweep : Drive::Hold};
    if (kind == Kind::Drop)
        scenario.start.height = 0.1 * body.bounds().sizes().z();
    else
        settings.gravity = 0;
    if (kind == Kind::Sweep)
        scenario.start.height = 0.15 * body.bounds().diagonal().norm();
}

std::string describeDrop(const Recording& drop)
{
    constexpr double kUpright = 0.85; // The cosine of about 30°.
    constexpr double kHeightKept = 0.75;
    const int last = drop.frameCount() - 1;
    if (drop.outcome().value_or(Outcome()).diverged)
        return "The simulation blows up. Try a shorter time step, or heavier limbs.";
    if (drop.linkPose(last, 0)(2, 2) < kUpright)
        return "It falls over. Spread its feet, or lower its centre of mass.";
    const double kept =
        drop.centreOfMass(last).z() / (drop.centreOfMass(0).z() - drop.scenario().start.height);
    if (kept < kHeightKept)
        return fmt::format("It sinks to {:.0f}% of its height. It needs more legs, or stronger motors.",
                           100 * kept);
    int touching = 0;
    for (int part = 0; part < std::ssize(drop.body().parts); ++part)
        touching += drop.touching(last, part) ? 1 : 0;
    return fmt::format("It stands, on {} part{}.", touching, touching == 1 ? "" : "s");
}

} // namespace zoo
