#include "core/tasks/walk/body_budget.h"

#include "core/body/body_file.h"
#include "core/body/clearance.h"
#include "core/support/input_error.h"
#include "core/support/units.h"

namespace zoo {
namespace {

constexpr int kMostEvolvedMotors = 16;
// For a body with no motors, which would have no budget to grow limbs with.
constexpr int kMotorsOfABlob = 8;
constexpr double kGrowthOfABlob = 3;

double budgetOr(const Settings& settings, const char* key, double usual)
{
    return settings.number(key) > 0 ? settings.number(key) : usual;
}

/// To three figures, as a person would type it, and never more than it was.
double threeFiguresDown(double value)
{
    const double unit = std::pow(10, std::floor(std::log10(value)) - 2);
    return value > 0 ? std::floor(value / unit + 1e-6) * unit : 0;
}

Eigen::Array3d halfExtents(const Solid& solid)
{
    return {solid.reach(Eigen::Vector3d::UnitX()), solid.reach(Eigen::Vector3d::UnitY()),
            solid.reach(Eigen::Vector3d::UnitZ())};
}

void setMass(PartPlan& piece, double mass)
{
    if (piece.inertia)
        *piece.inertia *= mass / piece.mass;
    piece.mass = mass;
}

double lightestLink(const Body& body)
{
    return std::ranges::min(body.links, {}, &Link::mass).mass;
}

std::pair<std::string, std::string> namesOfClash(const Body& body, const Blueprint& blueprint,
                                                 std::pair<int, int> parts)
{
    return std::minmax(blueprint.pieces[body.parts[parts.first].plan].name,
                       blueprint.pieces[body.parts[parts.second].plan].name);
}

} // namespace

std::vector<Setting> bodySettings()
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    // clang-format off
    std::vector<Setting> settings = {
        {"evolve_body", "no", "Evolve the body", kOwnText, {}, {"no", "size", "shape"},
         "Size evolves the parts' lengths and thicknesses, and the joints' ranges. Shape also adds, removes, turns and mirrors parts.", !kAdvanced, 5},
        {"mass_budget", "0", "Mass budget", kOwnNumber, {0, 1e5, "kg"}, {},
         "What an evolved body weighs. With 0, what the first one does.", kAdvanced, 5},
        {"torque_budget", "0", "Torque budget", kOwnNumber, {0, 1e6, "N·m"}, {},
         "The most that an evolved body's motors exert in all. With 0, what the first one's do.", kAdvanced, 5},
        {"size_budget", "0", "Size budget", kOwnNumber, {0, 100, "m"}, {},
         "The longest diagonal of the box round an evolved body. With 0, the first one's.", kAdvanced, 5},
    };
    // clang-format on
    declareIdle(settings, {"mass_budget", "torque_budget", "size_budget"}, [](const Experiment& each) {
        return evolvesBody(each.settings) ? nullptr : "the body does not evolve";
    });
    return settings;
}

bool evolvesBody(const Settings& settings)
{
    const auto found = settings.own.find("evolve_body");
    return found != settings.own.end() && found->second != "no";
}

double sizeOf(const Body& body)
{
    return body.bounds().diagonal().norm();
}

double torqueOf(const Body& body, const Settings& settings)
{
    double sum = 0;
    for (const int axis : body.motors)
        sum += body.axes[axis].torque.value_or(settings.motorTorque);
    return sum;
}

BodyBudget::BodyBudget(const Experiment& experiment)
    : m_experiment(experiment),
      m_first(*experiment.body),
      m_shapes(experiment.settings.own.at("evolve_body") == "shape"),
      m_mass(budgetOr(experiment.settings, "mass_budget", experiment.body->mass())),
      m_strongest(experiment.body->motors.empty() ? experiment.settings.motorTorque : 0)
{
    const Body& body = *experiment.body;
    const Settings& settings = experiment.settings;
    const bool blob = body.motors.empty();
    m_torque = budgetOr(settings, "torque_budget",
                        blob ? kMotorsOfABlob * settings.motorTorque : torqueOf(body, settings));
    m_size = budgetOr(settings, "size_budget", (blob ? kGrowthOfABlob : 1) * sizeOf(body));
    for (const int axis : body.motors)
        m_strongest = std::max(m_strongest, body.axes[axis].torque.value_or(settings.motorTorque));
    if (!blob && torqueOf(body, settings) > 0)
        m_strongest *= std::max(1.0, m_torque / torqueOf(body, settings));

    const Clearance clearance(body);
    m_widestGap = clearance.widestGap + 1e-3 * m_size;
    for (const std::pair<int, int>& clash : clearance.clashes)
        m_firstClashes.insert(namesOfClash(body, m_first, clash));
}

bool BodyBudget::isFree(const PartPlan& piece)
{
    return piece.vary.length != 1 || piece.vary.thickness != 1;
}

const Blueprint::Piece* BodyBudget::original(const Blueprint::Piece& piece) const
{
    const auto found = std::ranges::find(m_first.pieces, piece.name, &PartPlan::name);
    return found == m_first.pieces.end() ? nullptr : &*found;
}

double BodyBudget::bounded(double value, std::optional<double> first, std::optional<double> factor,
                           double least, double most) const
{
    constexpr double kUsualFactor = 2;
    if (first && (factor || !m_shapes))
        return std::clamp(value, *first / factor.value_or(kUsualFactor),
                          *first * factor.value_or(kUsualFactor));
    return std::clamp(value, std::min(least, first.value_or(least)), std::max(most, first.value_or(most)));
}

void BodyBudget::resize(Blueprint& blueprint, int piece, double length, double thickness) const
{
    Blueprint::Piece& resized = blueprint.pieces[piece];
    const Blueprint::Piece* first = original(resized);
    const Solid before = resized.solid;
    const double unit =
        std::pow(10, std::floor(std::log10(m_size)) - 3); // A millimetre, for a body of metres.
    const auto scale = [&](auto dimension, double factor, std::optional<double> leeway, double least,
                           double most) {
        double& value = dimension(resized.solid);
        if (value == 0 || leeway == 1)
            return;
        Solid firstSolid = first ? first->solid : Solid();
        value = bounded(std::round(value * factor / unit) * unit,
                        first ? std::optional(dimension(firstSolid)) : std::nullopt, leeway, least * m_size,
                        most * m_size);
    };
    const Leeway& vary = resized.vary;
    scale([](Solid& solid) -> double& { return solid.length; }, length, vary.length, 0.04, 0.6);
    scale([](Solid& solid) -> double& { return solid.size.x(); }, length, vary.length, 0.04, 0.6);
    scale([](Solid& solid) -> double& { return solid.radius; }, thickness, vary.thickness, 0.025, 0.15);
    scale([](Solid& solid) -> double& { return solid.size.y(); }, thickness, vary.thickness, 0.04, 0.4);
    scale([](Solid& solid) -> double& { return solid.size.z(); }, thickness, vary.thickness, 0.04, 0.4);

    const Eigen::Array3d growth = halfExtents(resized.solid) / halfExtents(before);
    if ((growth == 1).all())
        return;
    const Eigen::Matrix3d stretch =
        resized.orientation * growth.matrix().asDiagonal() * resized.orientation.transpose();
    const auto stretched = [&](const Eigen::Vector3d& offset, const Eigen::Matrix3d& by) -> Eigen::Vector3d {
        return (by * offset / unit).array().round() * unit;
    };
    resized.inertia.reset();
    resized.massOffset = stretched(resized.massOffset, stretch);
    resized.mass *= resized.solid.volume() / before.volume();
    for (Blueprint::Piece& child : blueprint.pieces) {
        const bool onCap = before.shape == Shape::Capsule && child.attach != 0;
        if (child.parent == piece)
            child.offset =
                stretched(child.offset, onCap ? growth.x() * Eigen::Matrix3d::Identity() : stretch);
    }
}

void BodyBudget::moveStop(Blueprint::Piece& piece, int axis, double JointAxis::* stop, double factor) const
{
    constexpr double kWidest = 90; // Degrees. Beyond it a limb folds into its parent, which nothing stops.
    double& angle = piece.axes[axis].*stop;
    if (angle == 0 || piece.vary.range == 1)
        return;
    std::optional<double> first;
    if (const Blueprint::Piece* was = original(piece); was && axis < std::ssize(was->axes))
        first = std::abs(toDegrees(was->axes[axis].*stop));
    const double degrees =
        bounded(std::round(std::abs(toDegrees(angle)) * factor), first, piece.vary.range, 10, 75);
    angle = std::copysign(toRadians(std::min(degrees, std::max(kWidest, first.value_or(0)))), angle);
}

void BodyBudget::shareMass(Blueprint& blueprint) const
{
    double fixed = 0;
    double free = 0;
    for (const Blueprint::Piece& piece : blueprint.pieces)
        (isFree(piece) ? free : fixed) += piece.copies * piece.mass;
    for (Blueprint::Piece& piece : blueprint.pieces)
        if (isFree(piece) && fixed < m_mass)
            setMass(piece, threeFiguresDown(piece.mass * (m_mass - fixed) / free));
}

/// In the proportions that the motors have.
void BodyBudget::shareTorque(Blueprint& blueprint) const
{
    const double usual = m_experiment.settings.motorTorque;
    double sum = 0;
    double strongest = 0;
    for (const Blueprint::Piece& piece : blueprint.pieces) {
        for (const JointAxis& axis : piece.axes) {
            const double torque = axis.motor ? axis.torque.value_or(usual) : 0;
            sum += piece.copies * torque;
            strongest = std::max(strongest, torque);
        }
    }
    if (blueprint.pd || sum == 0)
        return;
    const double factor = std::min(m_torque / sum, m_strongest / strongest);
    if (factor >= 1 && factor < 1.01) // Only rounding is left over.
        return;
    for (Blueprint::Piece& piece : blueprint.pieces)
        for (JointAxis& axis : piece.axes)
            if (axis.motor)
                axis.torque = threeFiguresDown(axis.torque.value_or(usual) * factor);
}

std::shared_ptr<const Body> BodyBudget::build(Blueprint blueprint) const
{
    constexpr int kMostFittings = 5;
    constexpr double kRounding = 1 + 1e-6;
    for (int fitting = 0; fitting < kMostFittings; ++fitting) {
        shareMass(blueprint);
        shareTorque(blueprint);
        std::shared_ptr<const Body> body;
        try {
            body = parseBody(blueprint.text(), blueprint.name);
        } catch (const InputError&) {
            return nullptr;
        }
        const std::vector<Blueprint::Piece> guessed = blueprint.pieces;
        blueprint.survey(*body);
        if (const double size = sizeOf(*body); size > m_size * kRounding) {
            const double factor = std::pow(0.995 * m_size / size, fitting + 1); // Not all of it can shrink.
            for (int piece = 0; piece < std::ssize(blueprint.pieces); ++piece)
                resize(blueprint, piece, factor, factor);
        } else if (std::ranges::equal(guessed, blueprint.pieces, {}, &Blueprint::Piece::copies,
                                      &Blueprint::Piece::copies)) {
            const bool affordable = body->mass() <= m_mass * kRounding &&
                                    torqueOf(*body, m_experiment.settings) <= m_torque * kRounding;
            return affordable && isSound(body, blueprint) ? body : nullptr;
        }
    }
    return nullptr;
}

bool BodyBudget::isSound(const std::shared_ptr<const Body>& body, const Blueprint& blueprint) const
{
    constexpr double kLightestShare =
        0.015; // A link that is far lighter than the rest is hard on any solver.
    const Body& first = *m_experiment.body;
    if (body->motors.empty() ||
        body->motors.size() > std::max<size_t>(kMostEvolvedMotors, first.motors.size()) ||
        lightestLink(*body) < m_mass * std::min(kLightestShare, lightestLink(first) / first.mass() / 4))
        return false;
    const Clearance clearance(*body);
    return clearance.widestGap <= m_widestGap &&
           std::ranges::all_of(clearance.clashes, [&](const std::pair<int, int>& clash) {
               return m_firstClashes.contains(namesOfClash(*body, blueprint, clash));
           });
}

} // namespace zoo
