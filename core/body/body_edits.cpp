#include "core/body/body_edits.h"

#include "core/body/assembly.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <map>

namespace zoo {
namespace {

bool isAmong(const std::string& name, const std::vector<std::string>& names)
{
    return std::ranges::any_of(names, [&](const std::string& other) { return sameName(name, other); });
}

std::string rough(double value, int figures = 2)
{
    return fmt::to_string(roundedToFigures(value, figures));
}

std::string tomlParents(const std::vector<std::string>& names)
{
    return names.size() == 1 ? quotedToml(names[0]) : tomlList(names);
}

std::string tomlAttachment(int along)
{
    return quotedToml(std::array{"start", "centre", "end"}[along + 1]);
}

std::string tomlDirection(double heading, double elevation)
{
    return fmt::format("{{ heading = {}, elevation = {} }}", tomlNumber(heading), tomlNumber(elevation));
}

std::string tomlSocket(const Socket& socket)
{
    return fmt::format("parent = {}\nattach = {}\noffset = {}{}", tomlParents(socket.parents),
                       tomlAttachment(socket.attach), tomlVector(socket.offset),
                       socket.mirrored ? "\nmirror = [\"left-right\"]" : "");
}

/// To a thousandth or so of a part's size.
Eigen::Vector3d roundedOn(const Solid& solid, const Eigen::Vector3d& offset)
{
    const double step = std::pow(10, std::floor(std::log10(solid.boundingRadius())) - 2);
    return (offset / step).array().round() * step;
}

} // namespace

double roundedToFigures(double value, int figures)
{
    return parseNumber(fmt::format("{:.{}g}", value, figures)).value_or(value);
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

double PartEdit::limbLength() const
{
    const PartPlan& plan = m_plans[m_plan];
    return plan.solid.shape == Shape::Sphere ? 2.5 * plan.solid.radius
                                             : 0.75 * plan.solid.boundingRadius() * (m_plan == 0 ? 1 : 2);
}

/// The keys of a capsule whose size and mass suit this part's. `slenderness` is its length ÷ its radius.
std::string PartEdit::growthFromHere(double slenderness, double stretch) const
{
    return fmt::format("shape = \"capsule\"\nradius = {}\nlength = {}\nmass = {}",
                       rough(limbLength() / slenderness), rough(stretch * limbLength(), 3),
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

const Part& PartEdit::firstCopy() const
{
    return *std::ranges::find(m_body.parts, m_plan, &Part::plan);
}

Socket PartEdit::freeFlank() const
{
    const Part& trunk = firstCopy();
    const int index = static_cast<int>(&trunk - m_body.parts.data());
    const Eigen::Vector3d left = placementOf(m_body, m_plans, index).flip.y() * Eigen::Vector3d::UnitY();
    const double clearance = limbLength() / 4;
    SurfacePoint best;
    double mostRoom = -1;
    for (const double along : {0.8, -0.8, 0.0, 0.4, -0.4}) { // Of the way from its centre to its front.
        Eigen::Vector3d point =
            trunk.pose.translation() + 2 * trunk.solid.boundingRadius() * left +
            along * trunk.solid.reach(trunk.pose.linear().row(0)) * Eigen::Vector3d::UnitX();
        for (int stride = 0; stride < 12; ++stride)
            point -= 0.5 * distanceFrom(trunk, point) * left;
        const SurfacePoint place = surfaceNear(trunk, point);
        double room = clearance;
        for (const Part& other : m_body.parts)
            if (&other != &trunk)
                room = std::min(room, distanceFrom(other, place.point + clearance * place.normal));
        if (room > mostRoom) {
            mostRoom = room;
            best = place;
        }
    }
    return socketAt(index, best);
}

Socket PartEdit::socketAt(int part, const SurfacePoint& place) const
{
    const Part& parent = m_body.parts[part];
    const Placement placement = placementOf(m_body, m_plans, part);
    const Eigen::Vector3d fromCentre = place.point - parent.pose.translation();
    const double along = fromCentre.dot(placement.toEnd) / std::max(1e-12, placement.toEnd.squaredNorm());
    const int attach = std::abs(along) < 0.5 ? 0 : along > 0 ? 1 : -1;
    const bool onCap =
        parent.solid.shape == Shape::Capsule && std::abs(along) > 1 && !isOnMidline(m_body, part);
    const Eigen::Vector3d offset = placement.flip.cwiseProduct(fromCentre - attach * placement.toEnd);
    return {.parents = {m_plans[parent.plan].name},
            .attach = attach,
            .offset = onCap ? Eigen::Vector3d::Zero() : roundedOn(parent.solid, offset),
            .outward = placement.flip.cwiseProduct(place.normal),
            .height = (onCap ? parent.pose.translation() + attach * placement.toEnd : place.point).z()};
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

void PartEdit::addLimbAt(const Socket& socket)
{
    const Eigen::Vector3d& outward = socket.outward;
    const bool upright = outward.head<2>().norm() < 0.01;
    m_text.appendPart(fmt::format(
        "name = {}\n{}\n{}\ndirection = {}\njoint = {{ plane = \"limb\" }}",
        quotedToml(unusedName(m_plan == 0 && !socket.mirrored && outward.x() < -0.7 ? "tail" : "limb")),
        tomlSocket(socket), growthFromHere(7),
        tomlDirection(upright ? 0 : std::round(headingOf(outward)), std::round(elevationOf(outward)))));
}

void PartEdit::addLeg()
{
    addLegAt(freeFlank());
}

void PartEdit::addLegAt(const Socket& socket)
{
    constexpr double kThighSlope = -15; // Degrees.
    constexpr double kShinSlope = -75;
    constexpr double kShinSlenderness = 7;
    const Part& trunk = firstCopy();
    const double belly = trunk.pose.translation().z() - trunk.solid.reach(trunk.pose.linear().row(2));
    const double usualDrop =
        -limbLength() * (std::sin(toRadians(kThighSlope)) + std::sin(toRadians(kShinSlope)));
    const double drop = socket.height - roundedToFigures(limbLength() / kShinSlenderness, 2);
    const double stretch = belly > 0.25 * limbLength() ? std::clamp(drop / usualDrop, 0.3, 3.0) : 1;

    // It points to its own side, and a little towards the nearer end, for a wider stance.
    const double side =
        (std::abs(socket.outward.y()) > 0.1 ? socket.outward.y() : socket.offset.y()) < 0 ? -1 : 1;
    const double ahead = socket.outward.x() + 0.5 * socket.attach * m_plans[m_plan].direction.x();
    const double heading = 5 * std::round(headingOf({ahead, side + socket.outward.y(), 0}) / 5);
    const std::string thigh = unusedName("thigh");
    const std::string shin = unusedName("shin");
    m_text.appendPart(fmt::format("name = {}\n{}\n{}\ndirection = {}\njoint = {{ plane = \"frontal\" }}",
                                  quotedToml(thigh), tomlSocket(socket), growthFromHere(6, stretch),
                                  tomlDirection(heading, kThighSlope)));
    m_text.appendPart(fmt::format(
        "name = {}\nparent = {}\n{}\ndirection = {}\njoint = {{ plane = \"limb\" }}", quotedToml(shin),
        quotedToml(thigh), growthFromHere(kShinSlenderness, stretch), tomlDirection(heading, kShinSlope)));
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
