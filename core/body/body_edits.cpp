#include "core/body/body_edits.h"

#include "core/body/assembly.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <map>

namespace zoo {
namespace {

bool isAmong(const std::string& name, const std::vector<std::string>& names)
{
    return std::ranges::any_of(names, [&](const std::string& other) { return sameName(name, other); });
}

} // namespace

double roundedToFigures(double value, int figures)
{
    return parseNumber(fmt::format("{:.{}g}", value, figures)).value_or(value);
}

Eigen::Vector3d PartEdit::roundedOn(const Solid& solid, const Eigen::Vector3d& offset)
{
    const double step = std::pow(10, std::floor(std::log10(solid.boundingRadius())) - 2);
    return (offset / step).array().round() * step;
}

std::string blankBodyText()
{
    return "# Metres, kilograms and degrees; forward is +X, left +Y, up +Z.\nformat = 1\nname = "
           "\"my-creature\"\n\n[sensors]\nclock = 1.5\n\n"
           "[[part]]\nname = \"torso\"\nshape = \"box\"\nsize = [1.2, 0.5, 0.25]\nmass = 6\n";
}

PartEdit::PartEdit(const Body& body, int plan)
    : m_body(body), m_plan(plan), m_plans(plansOf(body)), m_text(body.source)
{
}

std::vector<std::string> PartEdit::namesOf(int plan) const
{
    std::vector<std::string> names = {m_plans[plan].name};
    for (const Part& part : m_body.parts)
        if (part.plan == plan)
            names.push_back(part.name);
    return names;
}

std::string PartEdit::unusedName(const std::string& stem) const
{
    std::string name = stem;
    const auto taken = [&](const auto& named) { return sameName(named.name, name); };
    for (int copy = 2; std::ranges::any_of(m_plans, taken) || std::ranges::any_of(m_body.parts, taken);
         ++copy)
        name = fmt::format("{}-{}", stem, copy);
    return name;
}

void PartEdit::changeMentions(const std::function<std::optional<std::string>(const std::string&)>& change)
{
    const auto changeIn = [&](int table, const char* key, const std::vector<std::string>& before) {
        std::vector<std::string> after;
        for (const std::string& name : before)
            if (const std::optional<std::string> kept = change(name))
                after.push_back(*kept);
        if (after != before)
            m_text.set(table, key,
                       after.empty() ? std::nullopt
                                     : std::optional(after.size() == 1 && table != BodyText::kSensors
                                                         ? quotedToml(after[0])
                                                         : tomlList(after)));
    };
    for (const char* kind : {"touch", "angle", "tilt"})
        changeIn(BodyText::kSensors, kind, m_text.names(BodyText::kSensors, kind));
    changeIn(BodyText::kTop, "tracked", m_text.names(BodyText::kTop, "tracked"));
    for (int plan = 0; plan < std::ssize(m_plans); ++plan) {
        std::vector<std::string> parents(m_plans[plan].parents.size());
        std::ranges::transform(m_plans[plan].parents, parents.begin(), &TomlValue::text);
        changeIn(plan, "parent", parents);
    }
}

void PartEdit::rename(const std::string& name)
{
    for (int other = 0; other < std::ssize(m_plans); ++other)
        if (other != m_plan && isAmong(name, namesOf(other)))
            throw InputError(m_plans[m_plan].name, fmt::format("another part is called \"{}\"", name),
                             "Give each its own name.");
    const std::vector<std::string> old = namesOf(m_plan);
    changeMentions([&](const std::string& mention) {
        return isAmong(mention, old) ? boost::ireplace_last_copy(mention, old[0], name) : mention;
    });
    m_text.set(m_plan, "name", quotedToml(name));
}

void PartEdit::setSolid(const Solid& solid)
{
    const auto entries = tomlSolid(solid);
    for (const char* key : {"radius", "length", "size", "inertia", "centre_of_mass"})
        if (std::ranges::count(entries, key, [](const auto& entry) { return entry.first; }) == 0)
            m_text.set(m_plan, key, std::nullopt);
    for (const auto& [key, value] : entries)
        m_text.set(m_plan, key, value);
}

void PartEdit::reshape(const Solid& solid, const Eigen::Vector3d& direction)
{
    const PartPlan& before = m_plans[m_plan];
    if (tomlSolid(solid) != tomlSolid(before.solid)) {
        setMass(roundedToFigures(before.mass * solid.volume() / before.solid.volume(), 3));
        setSolid(solid);
    }
    if (direction != before.direction)
        setDirection(std::round(headingOf(direction)), std::round(elevationOf(direction)));
    const PartPlan after = readPartPlans(TomlValue::parse(text(), m_body.name))[m_plan];

    // An axis that was typed as a vector, square to the limb's upright plane, stays so.
    if (std::vector<JointAxis> axes = after.axes;
        axes.size() == 1 && axes[0].direction.cwiseAbs().maxCoeff() < 1 &&
        axes[0].direction.isApprox(leftOf(before.direction), 1e-6) && direction != before.direction &&
        !axes[0].direction.isApprox(leftOf(after.direction), 1e-6)) {
        axes[0].direction = leftOf(after.direction);
        setJoint(axes);
    }

    for (int child = 0; child < std::ssize(m_plans); ++child) {
        const auto hangs = [&](const Part& part) {
            return part.plan == child && child != m_plan && hangsFromHere(part);
        };
        if (std::ranges::none_of(m_body.parts, hangs))
            continue;
        const Eigen::Vector3d own = before.orientation.transpose() * m_plans[child].offset;
        Eigen::Vector3d scale = halfExtents(solid).cwiseQuotient(halfExtents(before.solid));
        if (solid.shape == Shape::Capsule) // Beyond an end, it is on the cap.
            scale.z() = own.z() * m_plans[child].attach > 0 ? scale.x() : solid.length / before.solid.length;
        const Eigen::Vector3d offset = after.orientation * scale.cwiseProduct(own);
        if (!offset.isApprox(m_plans[child].offset, 1e-9))
            m_text.set(child, "offset", tomlVector(roundedOn(solid, offset)));
    }
}

void PartEdit::setMass(double mass)
{
    m_text.set(m_plan, "density", std::nullopt);
    m_text.set(m_plan, "mass", tomlNumber(mass));
    if (const PartPlan& plan = m_plans[m_plan]; plan.inertia)
        m_text.set(m_plan, "inertia", tomlInertia(*plan.inertia * mass / plan.mass));
}

void PartEdit::setDirection(double heading, double elevation)
{
    m_text.set(m_plan, "direction", tomlDirection(heading, elevation));
}

void PartEdit::setAttachment(int along)
{
    m_text.set(m_plan, "attach", tomlAttachment(along));
}

void PartEdit::setOffset(const Eigen::Vector3d& offset)
{
    m_text.set(m_plan, "offset", tomlVector(offset));
}

void PartEdit::setJoint(const std::vector<JointAxis>& axes)
{
    m_text.set(m_plan, "joint", tomlJoint(axes));
    if (axes.empty())
        setSensor("angle", false);
}

void PartEdit::setMirrors(bool frontBack, bool leftRight)
{
    std::vector<std::string> mirrors;
    if (frontBack)
        mirrors.emplace_back("front-back");
    if (leftRight)
        mirrors.emplace_back("left-right");
    m_text.set(m_plan, "mirror", tomlList(mirrors));
    keepTracking();
}

void PartEdit::keepTracking()
{
    const Assembly after(readPartPlans(TomlValue::parse(text(), m_body.name)));
    const Part& tracked = m_body.parts[m_body.trackedPart];
    const Part& heir = *std::ranges::min_element(after.body().parts, {}, [&](const Part& part) {
        return std::pair(part.plan != tracked.plan,
                         (part.pose.translation() - tracked.pose.translation()).norm());
    });
    if (heir.name != tracked.name)
        m_text.set(BodyText::kTop, "tracked", quotedToml(heir.name));
}

void PartEdit::addSensor(const std::string& kind, const std::string& part)
{
    std::vector<std::string> parts = m_text.names(BodyText::kSensors, kind);
    parts.push_back(part);
    m_text.set(BodyText::kSensors, kind, tomlList(parts));
}

void PartEdit::setSensor(const std::string& kind, bool wanted)
{
    std::vector<std::string> parts = m_text.names(BodyText::kSensors, kind);
    if (std::erase_if(parts, [&](const std::string& part) { return isAmong(part, namesOf(m_plan)); }) > 0)
        m_text.set(BodyText::kSensors, kind, tomlList(parts));
    if (wanted)
        addSensor(kind, m_plans[m_plan].name);
}

void PartEdit::track()
{
    m_text.set(BodyText::kTop, "tracked", quotedToml(namesOf(m_plan)[1]));
}

bool PartEdit::hangsFromHere(const Part& part) const
{
    return part.parent >= 0 && m_body.parts[part.parent].plan == m_plan;
}

void PartEdit::remove()
{
    std::vector<bool> goes(m_body.parts.size());
    std::map<int, std::vector<std::string>> staying; // The names of each plan's copies.
    std::vector<std::string> gone;
    for (size_t index = 0; index < goes.size(); ++index) {
        const Part& part = m_body.parts[index];
        goes[index] = part.plan == m_plan || (part.parent >= 0 && goes[part.parent]);
        if (goes[index])
            gone.push_back(part.name);
        else
            staying[part.plan].push_back(part.name);
    }
    for (int plan = 0; plan < std::ssize(m_plans); ++plan)
        if (!staying.contains(plan))
            gone.push_back(m_plans[plan].name);
    changeMentions([&](const std::string& mention) -> std::optional<std::string> {
        if (isAmong(mention, gone))
            return std::nullopt;
        // A copy that is left alone loses the words that told it from the others.
        for (const auto& [plan, copies] : staying)
            if (copies.size() == 1 && isAmong(mention, copies) && namesOf(plan).size() > 2)
                return m_plans[plan].name;
        return mention;
    });
    for (int plan = static_cast<int>(m_plans.size()) - 1; plan > 0; --plan)
        if (!staying.contains(plan))
            m_text.removePart(plan);
}

} // namespace zoo
