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

/// To two figures, as a person would type it.
std::string rough(double value)
{
    return fmt::to_string(parseNumber(fmt::format("{:.2g}", value)).value_or(value));
}

} // namespace

std::string blankBodyText()
{
    return "# Metres, kilograms and degrees; forward is +X, left +Y, up +Z.\nformat = 1\nname = "
           "\"my-creature\"\n\n[sensors]\nclock = 1.5\n\n"
           "[[part]]\nname = \"torso\"\nshape = \"box\"\nsize = [1.2, 0.5, 0.25]\nmass = 6\n";
}

PartEdit::PartEdit(const Body& body, int plan)
    : m_body(body),
      m_plan(plan),
      m_plans(readPartPlans(TomlValue::parse(body.source, body.name))),
      m_text(body.source)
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

void PartEdit::setMass(double mass)
{
    m_text.set(m_plan, "density", std::nullopt);
    m_text.set(m_plan, "mass", tomlNumber(mass));
    if (const PartPlan& plan = m_plans[m_plan]; plan.inertia)
        m_text.set(m_plan, "inertia", tomlInertia(*plan.inertia * mass / plan.mass));
}

void PartEdit::setDirection(double heading, double elevation)
{
    m_text.set(m_plan, "direction",
               fmt::format("{{ heading = {}, elevation = {} }}", tomlNumber(heading), tomlNumber(elevation)));
}

void PartEdit::setAttachment(int along)
{
    m_text.set(m_plan, "attach", quotedToml(std::array{"start", "centre", "end"}[along + 1]));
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

double PartEdit::limbLength() const
{
    const PartPlan& plan = m_plans[m_plan];
    return plan.solid.shape == Shape::Sphere ? 2.5 * plan.solid.radius
                                             : 0.75 * plan.solid.boundingRadius() * (m_plan == 0 ? 1 : 2);
}

/// The keys of a capsule whose size and mass suit this part's. `slenderness` is its length ÷ its radius.
std::string PartEdit::growthFromHere(double slenderness) const
{
    return fmt::format("shape = \"capsule\"\nradius = {}\nlength = {}\nmass = {}",
                       rough(limbLength() / slenderness), rough(limbLength()),
                       rough(m_plans[m_plan].mass / (m_plan == 0 ? 6 : 1)));
}

std::string PartEdit::freeDirection() const
{
    constexpr double kSameWay = 0.9; // The cosine of 26°.
    using Way = std::pair<const char*, Eigen::Vector3d>;
    const std::array ways = {m_plan == 0 ? Way{"forward left", {1, 1, 0}} : Way{"down", {0, 0, -1}},
                             Way{"left", {0, 1, 0}}, Way{"forward", {1, 0, 0}}, Way{"up", {0, 0, 1}}};
    const auto free = std::ranges::find_if(ways, [&](const Way& way) {
        return std::ranges::none_of(m_body.parts, [&](const Part& part) {
            return hangsFromHere(part) &&
                   m_plans[part.plan].direction.dot(way.second.normalized()) > kSameWay;
        });
    });
    return (free == ways.end() ? ways.back() : *free).first;
}

std::string PartEdit::freeAttachment() const
{
    const auto taken = [&](double along) {
        return std::ranges::any_of(m_body.parts, [&](const Part& part) {
            const PartPlan& plan = m_plans[part.plan];
            return hangsFromHere(part) &&
                   (plan.attach == along || (plan.mirrorFrontBack && plan.attach == -along));
        });
    };
    return !taken(1) ? "end" : !taken(-1) ? "start" : "centre";
}

bool PartEdit::hangsFromHere(const Part& part) const
{
    return part.parent >= 0 && m_body.parts[part.parent].plan == m_plan;
}

void PartEdit::addLimb()
{
    m_text.appendPart(
        fmt::format("name = {}\nparent = {}\n{}\ndirection = \"{}\"\njoint = {{ plane = \"limb\" }}",
                    quotedToml(unusedName("limb")), quotedToml(m_plans[m_plan].name), growthFromHere(5.5),
                    freeDirection()));
}

void PartEdit::addLeg()
{
    const PartPlan& plan = m_plans[m_plan];
    const std::string thigh = unusedName("thigh");
    const std::string shin = unusedName("shin");
    const double side = plan.solid.reach(plan.orientation.transpose() * Eigen::Vector3d::UnitY());
    m_text.appendPart(fmt::format(
        "name = {}\nparent = {}\n{}\nattach = \"{}\"\noffset = [0, {}, 0]\n"
        "direction = {{ heading = 75, elevation = -15 }}\njoint = {{ plane = \"frontal\" }}",
        quotedToml(thigh), quotedToml(plan.name), growthFromHere(6), freeAttachment(), rough(side)));
    m_text.appendPart(fmt::format("name = {}\nparent = {}\n{}\ndirection = {{ heading = 75, elevation = -75 "
                                  "}}\njoint = {{ plane = \"limb\" }}",
                                  quotedToml(shin), quotedToml(thigh), growthFromHere(7)));
    addSensor("angle", thigh);
    addSensor("touch", shin);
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
