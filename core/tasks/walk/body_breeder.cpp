#include "core/tasks/walk/body_breeder.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr int kMostBreedingTries = 30;

/// From whole degrees.
Eigen::Vector3d pointing(double heading, double elevation)
{
    const double level = toRadians(std::round(heading));
    const double rise = toRadians(std::round(elevation));
    return {std::cos(rise) * std::cos(level), std::cos(rise) * std::sin(level), std::sin(rise)};
}

/// A piece on the midline stays on it, so that a symmetric body stays so.
Eigen::Vector3d turned(const Eigen::Vector3d& direction, double spread, bool onMidline, Random& random)
{
    Gaussian normal(spread);
    Eigen::Vector3d moved = direction;
    for (int axis = 0; axis < 3; ++axis)
        moved[axis] += axis == 1 && onMidline ? 0 : normal(random);
    return pointing(toDegrees(std::atan2(moved.y(), moved.x())),
                    toDegrees(std::asin(moved.normalized().z())));
}

/// One axis that swings the piece, or for a hip perhaps two.
std::vector<JointAxis> randomJoint(const Blueprint::Piece& piece, bool isHip, Random& random)
{
    const auto about = [](const Eigen::Vector3d& direction) {
        return JointAxis{.direction = direction, .low = toRadians(-45), .high = toRadians(45)};
    };
    std::vector<Eigen::Vector3d> axes = {Eigen::Vector3d::UnitY(), Eigen::Vector3d::UnitZ(),
                                         leftOf(piece.direction)};
    if (!piece.onMidline)
        axes.emplace_back(Eigen::Vector3d::UnitX());
    std::erase_if(axes,
                  [&](const Eigen::Vector3d& axis) { return std::abs(axis.dot(piece.direction)) > 0.8; });
    const Eigen::Vector3d first = axes[randomIndex(random, axes.size())];
    if (isHip && randomChance(random, 0.3))
        return {about(first), about(first.cross(piece.direction).normalized())};
    return {about(first)};
}

std::string unusedPieceName(const Blueprint& blueprint, const std::string& stem)
{
    std::string name = stem;
    for (int copy = 2; std::ranges::any_of(blueprint.pieces,
                                           [&](const PartPlan& each) { return sameName(each.name, name); });
         ++copy)
        name = fmt::format("{} {}", stem, copy);
    return name;
}

/// A new motor is as strong as the first of the others.
void setJoint(Blueprint& blueprint, Blueprint::Piece& piece, std::vector<JointAxis> axes)
{
    const auto other = std::ranges::find_if(
        blueprint.pieces, [](const PartPlan& each) { return !each.axes.empty() && each.axes[0].motor; });
    for (JointAxis& axis : axes)
        axis.torque = other == blueprint.pieces.end() ? std::nullopt : other->axes[0].torque;
    piece.axes = std::move(axes);
}

/// The ends of limbs: links with nothing jointed to them.
int countLimbs(const Body& body)
{
    int limbs = 0;
    for (int link = 1; link < std::ssize(body.links); ++link)
        limbs += std::ranges::count(body.links, link, &Link::parent) == 0 ? 1 : 0;
    return limbs;
}

/// With a name that tells it from the body that it came from, whose settings for evolving it drops.
Blueprint descendantOf(const Body& body)
{
    constexpr std::string_view kSuffix = "-evolved";
    Blueprint blueprint(body);
    if (!body.name.ends_with(kSuffix)) {
        blueprint.name += kSuffix;
        blueprint.title = body.title.empty() ? "" : "Evolved " + lowerCase(body.title);
        blueprint.description = fmt::format("Evolved from {}.", body.name);
    }
    std::erase_if(blueprint.settings, [](const BodySetting& each) {
        return each.key == "evolve_body" || each.key.ends_with("_budget");
    });
    return blueprint;
}

} // namespace

BodyBreeder::BodyBreeder(const Experiment& experiment)
    : m_experiment(experiment),
      m_budget(experiment),
      m_shapes(experiment.settings.own.at("evolve_body") == "shape")
{
    m_experiment.settings.set("evolve_body", "no"); // It is for checking the offspring.
}

BodyBreeder::Offspring BodyBreeder::found(Random& random, const std::string& where) const
{
    constexpr int kMostTries = 300;
    constexpr size_t kFewestMotors = 4; // Or it can do little but rock.
    const Body& first = *m_experiment.body;
    const Blueprint own = descendantOf(first);
    if (!first.motors.empty()) {
        if (std::shared_ptr<const Body> body = m_budget.build(own))
            return {std::move(body), describeNudges()};
    }
    for (int tries = 0; first.motors.empty() && tries < kMostTries; ++tries) {
        Blueprint blueprint = own;
        const double stretch = randomReal<double>(random, 1, 8);
        m_budget.resize(blueprint, 0, stretch, randomReal<double>(random, 0.5, 1));
        for (int growths = randomWhole(random, 1, 3); growths > 0; --growths)
            grow(blueprint, random);
        if (std::shared_ptr<const Body> body = buildRestructured(blueprint);
            body && (body->motors.size() >= kFewestMotors || tries > kMostTries / 2))
            return {std::move(body), "grew its first limbs"};
    }
    throw InputError(where,
                     fmt::format("the body \"{}\" cannot evolve within {:.3g} kg, {:.3g} N·m and {:.3g} m",
                                 first.name, m_budget.mass(), m_budget.torque(), m_budget.size()),
                     "Raise mass_budget, torque_budget or size_budget, or let more of its parts vary.");
}

std::shared_ptr<const Body> BodyBreeder::nudge(const std::shared_ptr<const Body>& body, Random& random) const
{
    const Blueprint own(*body);
    for (int tries = 0; tries < kMostBreedingTries; ++tries) {
        Blueprint blueprint = own;
        perturb(blueprint, 3, 0.12, random);
        if (std::shared_ptr<const Body> changed = m_budget.build(blueprint);
            changed && changed->source != body->source)
            return changed;
    }
    return body;
}

BodyBreeder::Offspring BodyBreeder::mutate(const std::shared_ptr<const Body>& body, Random& random) const
{
    const Blueprint own(*body);
    for (int tries = 0; tries < kMostBreedingTries; ++tries) {
        Blueprint blueprint = own;
        std::string change = describeNudges();
        if (m_shapes)
            change = restructure(blueprint, *body, random);
        else
            perturb(blueprint, 6, 0.25, random);
        if (change.empty())
            continue;
        if (std::shared_ptr<const Body> changed =
                m_shapes ? buildRestructured(blueprint) : m_budget.build(blueprint))
            return {std::move(changed), change};
    }
    return {body, describeNudges()};
}

void BodyBreeder::perturb(Blueprint& blueprint, double count, double strength, Random& random) const
{
    const double each = count / ((m_shapes ? 5.0 : 3.0) * blueprint.pieces.size());
    Gaussian normal(strength);
    const auto factor = [&] { return randomChance(random, each) ? std::exp(normal(random)) : 1.0; };
    for (int index = 0; index < std::ssize(blueprint.pieces); ++index) {
        const double length = factor();
        if (const double thickness = factor(); length != 1 || thickness != 1)
            m_budget.resize(blueprint, index, length, thickness);
        Blueprint::Piece& piece = blueprint.pieces[index];
        for (int axis = 0; axis < std::ssize(piece.axes); ++axis)
            for (double JointAxis::* stop : {&JointAxis::low, &JointAxis::high})
                if (const double wider = factor(); wider != 1)
                    m_budget.moveStop(piece, axis, stop, wider * wider);
        if (!m_shapes || index == 0 || !BodyBudget::isFree(piece))
            continue;
        if (randomChance(random, each) && liesAlongItsGrowth(piece) && !piece.inertia)
            aim(piece, turned(piece.direction, strength, piece.onMidline, random));
        if (randomChance(random, each) && piece.axes.size() == 1 && !piece.onMidline)
            piece.axes[0].direction = turned(piece.axes[0].direction, strength, false, random);
    }
}

std::string BodyBreeder::restructure(Blueprint& blueprint, const Body& body, Random& random) const
{
    enum Kind { Grow, Remove, Mirror, Rejoint, Reshape };
    const size_t kind = randomWeighted(random, std::array<double, 5>{4, 2, 1, 2, 1});
    if (kind == Grow)
        return grow(blueprint, random);
    if (kind == Reshape) {
        perturb(blueprint, 6, 0.3, random);
        return describeNudges();
    }
    const int index = static_cast<int>(randomIndex(random, blueprint.pieces.size()));
    Blueprint::Piece& piece = blueprint.pieces[index];
    const std::string name = piece.name;
    if (index == 0 || !BodyBudget::isFree(piece))
        return {};
    if (kind == Remove) {
        const auto countFixed = [&] {
            return std::ranges::count(blueprint.pieces, false, &BodyBudget::isFree);
        };
        const auto fixed = countFixed();
        const std::string stump = piece.parent > 0 ? blueprint.pieces[piece.parent].name : "";
        std::vector<std::string>& touch = blueprint.sensors["touch"];
        const size_t felt = touch.size();
        blueprint.remove(index, body);
        if (!stump.empty() && touch.size() < felt && std::ranges::count(touch, stump) == 0)
            touch.push_back(stump); // What it now walks on feels the ground.
        return countFixed() == fixed ? "lost " + name : "";
    }
    if (!blueprint.pieces[piece.parent].onMidline && kind == Mirror)
        return {};
    if (kind == Mirror) {
        bool& mirror =
            piece.onMidline || piece.mirrorLeftRight ? piece.mirrorFrontBack : piece.mirrorLeftRight;
        mirror = !mirror;
        return (mirror ? "mirrored " : "lost the mirror of ") + name;
    }
    if (piece.vary.range)
        return {};
    setJoint(blueprint, piece, randomJoint(piece, blueprint.pieces[piece.parent].onMidline, random));
    return "changed the joint of " + name;
}

/// A pair of limbs, a segment of the trunk, or one more at the end of a limb.
std::string BodyBreeder::grow(Blueprint& blueprint, Random& random) const
{
    const int index = static_cast<int>(randomIndex(random, blueprint.pieces.size()));
    const Blueprint::Piece parent = blueprint.pieces[index];
    if (parent.onMidline && randomChance(random, 0.7))
        return growLimbs(blueprint, index, random);
    const double girth = parent.solid.reach(Eigen::Vector3d::UnitY());
    if (parent.onMidline) {
        const bool behind = index == 0 && randomChance(random, 0.5);
        const Eigen::Vector3d direction = turned(parent.direction * (behind ? -1 : 1), 0.3, true, random);
        Blueprint::Piece& segment = addSegment(blueprint, index, direction.x() < 0 ? "tail" : "neck",
                                               direction, girth * randomReal<double>(random, 0.5, 1), random);
        segment.attach = behind ? -1 : 1;
        segment.offset =
            (parent.direction * segment.attach * parent.solid.radius * 500).array().round() / 1000;
        setJoint(blueprint, segment, randomJoint(segment, false, random));
        blueprint.sensors["angle"].push_back(segment.name);
        return "grew " + segment.name;
    }
    const Eigen::Vector3d direction = turned(parent.direction - Eigen::Vector3d::UnitZ(), 0.7, false, random);
    Blueprint::Piece& segment =
        addSegment(blueprint, index, "foot", direction, girth * randomReal<double>(random, 0.7, 1), random);
    setJoint(blueprint, segment, randomJoint(segment, false, random));
    std::erase(blueprint.sensors["touch"], parent.name);
    blueprint.sensors["touch"].push_back(segment.name);
    return "grew " + segment.name;
}

std::string BodyBreeder::growLimbs(Blueprint& blueprint, int parent, Random& random) const
{
    const Solid trunk = blueprint.pieces[parent].solid;
    const double flank = trunk.reach(blueprint.pieces[parent].orientation.row(1));
    const bool round = trunk.shape == Shape::Capsule || trunk.shape == Shape::Sphere;
    const bool jointed = randomChance(random, 0.6);
    const double radius = m_budget.size() * randomReal<double>(random, 0.025, 0.045);
    const double heading = randomReal<double>(random, 35, 145);
    const double elevation =
        jointed ? randomReal<double>(random, -60, 20) : randomReal<double>(random, -70, -15);

    Blueprint::Piece& upper = addSegment(blueprint, parent, jointed ? "thigh" : "leg",
                                         pointing(heading, elevation), radius, random);
    upper.onMidline = false;
    upper.mirrorLeftRight = true;
    upper.attach = randomWhole(random, -1, 1);
    upper.mirrorFrontBack = parent == 0 && upper.attach != 0 && randomChance(random, 0.5);
    upper.offset = (pointing(round ? heading : 90, 0) * flank * 1000).array().round() / 1000;
    setJoint(blueprint, upper, randomJoint(upper, true, random));
    blueprint.sensors["angle"].push_back(upper.name);
    std::string change = "grew " + upper.name;
    if (jointed) {
        const Eigen::Vector3d direction = turned(-Eigen::Vector3d::UnitZ(), 0.4, false, random);
        Blueprint::Piece& lower = addSegment(blueprint, static_cast<int>(blueprint.pieces.size()) - 1, "shin",
                                             direction, radius, random);
        setJoint(blueprint, lower, randomJoint(lower, false, random));
        change += " and " + lower.name;
    }
    blueprint.sensors["touch"].push_back(blueprint.pieces.back().name);
    return change;
}

/// A capsule at its parent's end, as dense as that, and so far welded to it.
Blueprint::Piece& BodyBreeder::addSegment(Blueprint& blueprint, int parent, const std::string& stem,
                                          const Eigen::Vector3d& direction, double radius,
                                          Random& random) const
{
    const Blueprint::Piece& base = blueprint.pieces[parent];
    Blueprint::Piece piece{{.source = base.source, .name = unusedPieceName(blueprint, stem)},
                           {base.name},
                           parent,
                           base.copies,
                           base.onMidline};
    piece.solid = {Shape::Capsule, radius, m_budget.size() * randomReal<double>(random, 0.1, 0.25)};
    piece.mass = base.mass * piece.solid.volume() / base.solid.volume();
    aim(piece, direction);
    blueprint.pieces.push_back(std::move(piece));
    m_budget.resize(blueprint, static_cast<int>(blueprint.pieces.size()) - 1, 1, 1); // Rounds and bounds it.
    return blueprint.pieces.back();
}

std::shared_ptr<const Body> BodyBreeder::buildRestructured(const Blueprint& blueprint) const
{
    const Body& first = *m_experiment.body;
    Experiment tried = m_experiment;
    tried.body = m_budget.build(blueprint);
    if (tried.body && (first.legs > 0 || first.motors.empty())) { // Only what began as a worm may roll.
        Blueprint counted(*tried.body);
        counted.legs = countLimbs(*tried.body);
        tried.body = m_budget.build(counted);
    }
    try {
        if (tried.body)
            tried.validate({}); // A setting may name a part that it has lost.
        return tried.body;
    } catch (const InputError&) {
        return nullptr;
    }
}

void requireEvolvableBody(const Experiment& experiment, const std::string& where)
{
    constexpr size_t kMostEvolvingParts = 200;
    const Settings& settings = experiment.settings;
    if (experiment.body->motors.empty() && findSetting("evolve_body", where).textIn(settings) != "shape")
        throw InputError(
            where, fmt::format("the body \"{}\" has no motors until it grows limbs", experiment.body->name),
            "Set evolve_body=shape.");
    if (!evolvesBody(settings))
        return;
    if (settings.search != "cma-es")
        throw InputError(where, fmt::format("a body cannot evolve under the search {}", settings.search),
                         "Use cma-es, or set evolve_body=no.");
    if (experiment.body->parts.size() > kMostEvolvingParts)
        throw InputError(where,
                         fmt::format("the body has over {} parts, too many to evolve", kMostEvolvingParts),
                         "Set evolve_body=no.");
    Random random = randomStream(Stream::Breeding, settings.seed);
    BodyBreeder(experiment).found(random, where);
}

} // namespace zoo
