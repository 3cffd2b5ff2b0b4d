#include "core/body/part_plan.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {
namespace {

using Eigen::Vector3d;

constexpr NumberRange kSize{0.0001, 100, "m"};
constexpr NumberRange kDistance{-100, 100, "m"};
constexpr NumberRange kTurn{-360, 360, "degrees"};
constexpr NumberRange kComponent{-1e6, 1e6};
constexpr double kSquareTolerance = 1e-3; // Of a cosine: lets directions be typed to three places.

const std::vector<std::string> kPartKeys = {
    "name", "parent",  "like",   "shape",  "radius",         "length",  "size",
    "mass", "density", "attach", "offset", "direction",      "gap",     "along",
    "roll", "joint",   "mirror", "repeat", "centre_of_mass", "inertia", "vary"};

/// A part's own table, backed by its template.
struct PartFields {
    TomlValue own;
    std::optional<TomlValue> inherited;

    std::optional<TomlValue> find(std::string_view key) const
    {
        const std::optional<TomlValue> value = own.find(key);
        return value || !inherited ? value : inherited->find(key);
    }

    TomlValue require(std::string_view key, std::string_view example) const
    {
        const std::optional<TomlValue> value = find(key);
        return value ? *value : own.require(key, example);
    }
};

Vector3d directionFromWords(const TomlValue& value)
{
    static const std::vector<std::string> kWords = {"forward", "back", "left", "right", "up", "down"};
    Vector3d sum = Vector3d::Zero();
    for (const std::string& word : splitText(lowerCase(value.text()), ' ')) {
        const auto index = std::ranges::find(kWords, word) - kWords.begin();
        if (index < std::ssize(kWords))
            sum[index / 2] += index % 2 == 0 ? 1 : -1;
        else if (!word.empty())
            value.fail(fmt::format("has the unknown word \"{}\"", word), suggestName(word, kWords));
    }
    return sum;
}

Vector3d directionFromAngles(const TomlValue& value)
{
    value.allowOnly({"heading", "elevation"});
    const auto angle = [&](std::string_view key) {
        const std::optional<TomlValue> degrees = value.find(key);
        return degrees ? toRadians(degrees->number(kTurn)) : 0.0;
    };
    const double heading = angle("heading");
    const double elevation = angle("elevation");
    return {std::cos(elevation) * std::cos(heading), std::cos(elevation) * std::sin(heading),
            std::sin(elevation)};
}

Vector3d readDirection(const TomlValue& value)
{
    const Vector3d direction = value.isText()    ? directionFromWords(value)
                               : value.isTable() ? directionFromAngles(value)
                                                 : readVector(value, kComponent);
    if (direction.norm() < 1e-9)
        value.fail("points nowhere", "Give a direction, such as \"forward left\" or [1, 1, 0].");
    return direction.normalized();
}

Solid readSolid(const PartFields& fields)
{
    const TomlValue shape = fields.require("shape", "\"sphere\"");
    Solid solid{.shape = static_cast<Shape>(shape.choice({kShapeNames.begin(), kShapeNames.end()}))};
    const auto takes = [&](std::string_view key, bool wanted) {
        if (const std::optional<TomlValue> value = fields.own.find(key); value && !wanted)
            value->fail("does not apply to a " + shape.text(), "Remove it, or change the shape.");
        return wanted;
    };
    if (takes("radius", solid.shape != Shape::Box))
        solid.radius = fields.require("radius", "0.1").number(kSize);
    if (takes("length", solid.shape == Shape::Cylinder || solid.shape == Shape::Capsule))
        solid.length = fields.require("length", "0.5").number(kSize);
    if (takes("size", solid.shape == Shape::Box))
        solid.size = readVector(fields.require("size", "[0.5, 0.2, 0.2]"), kSize);
    return solid;
}

double readMass(const PartFields& fields, const Solid& solid)
{
    constexpr NumberRange kMass{1e-6, 1e6, "kg"};
    // A part's own mass or density overrides either in its template.
    const bool own = fields.own.find("mass") || fields.own.find("density") || !fields.inherited;
    const TomlValue& table = own ? fields.own : *fields.inherited;
    const std::optional<TomlValue> density = table.find("density");
    if (!density)
        return fields.require("mass", "1").number(kMass);
    if (table.find("mass"))
        density->fail("is given as well as mass", "Keep one of them.");
    const double mass = density->number({1e-3, 1e5, "kg/m³"}) * solid.volume();
    if (!kMass.contains(mass))
        density->fail(fmt::format("makes a mass of {:.3g} kg", mass),
                      "Keep the mass " + kMass.describe() + ".");
    return mass;
}

Eigen::Matrix3d readInertia(const TomlValue& value)
{
    std::vector<double> terms;
    for (const TomlValue& term : value.items())
        terms.push_back(term.number({-1e9, 1e9, "kg·m²"}));
    if (terms.size() != 6)
        value.fail("is " + value.spelling(), "Give six numbers: [xx, yy, zz, xy, xz, yz].");
    Eigen::Matrix3d inertia{
        {terms[0], terms[3], terms[4]}, {terms[3], terms[1], terms[5]}, {terms[4], terms[5], terms[2]}};
    if (terms[0] <= 0 || inertia.topLeftCorner<2, 2>().determinant() <= 0 || inertia.determinant() <= 0)
        value.fail("is not one that any solid has", "Correct it, or leave it out to have the shape's own.");
    return inertia;
}

/// Points a box's length (X), or a cylinder's or capsule's axis (Z), along `along`.
Eigen::Matrix3d orient(Shape shape, const Vector3d& along, double roll)
{
    const Vector3d left = Eigen::AngleAxisd(roll, along) * leftOf(along);
    Eigen::Matrix3d axes;
    if (shape == Shape::Box)
        axes << along, left, along.cross(left);
    else
        axes << left.cross(along), left, along;
    return axes;
}

/// In rad. They hold the rest pose, and keep clear of ±180°, where angles wrap round.
std::array<double, 2> readEnds(const TomlValue& value)
{
    const std::vector<TomlValue> items = value.items();
    if (items.size() != 2)
        value.fail("is " + value.spelling(), "Give the two stops in degrees, such as [-45, 45].");
    const std::array ends = {toRadians(items[0].number({-150, 0, "degrees"})),
                             toRadians(items[1].number({0, 150, "degrees"}))};
    if ((ends[1] - ends[0]) / 2 < toRadians(0.5))
        value.fail("spans less than a degree", "Widen it, or remove the joint to weld the part.");
    return ends;
}

void readTravel(const TomlValue& value, JointAxis& axis)
{
    if (const std::optional<TomlValue> range = value.find("range")) {
        const std::array<double, 2> stops = readEnds(*range);
        axis.low = stops[0];
        axis.high = stops[1];
    }
    if (const std::optional<TomlValue> sweep = value.find("sweep")) {
        axis.sweep = readEnds(*sweep);
        if (axis.sweepLow() < axis.low || axis.sweepHigh() > axis.high)
            sweep->fail("goes past the joint's stops", "Narrow it, or widen the range.");
    }
}

void readDrive(const TomlValue& value, JointAxis& axis)
{
    if (const std::optional<TomlValue> motor = value.find("motor"))
        axis.motor = motor->flag();
    if (const std::optional<TomlValue> torque = value.find("torque"))
        axis.torque = torque->number({0, 1e6, "N·m"});
    if (const std::optional<TomlValue> stiffness = value.find("stiffness"))
        axis.stiffness = stiffness->number({0, 1e6, "N·m/rad"});
    if (const std::optional<TomlValue> damping = value.find("damping"))
        axis.damping = damping->number({0, 1e6, "N·m·s/rad"});
    if (const std::optional<TomlValue> speed = value.find("speed")) {
        axis.speed = toRadians(speed->number({0.01, 1e6, "degrees/s"}));
        if (!axis.motor)
            speed->fail("is a motor's limit, and this joint has no motor", "Remove it, or use damping.");
    }
}

JointAxis readAxis(const TomlValue& value, const Vector3d& partDirection)
{
    JointAxis axis{.low = toRadians(-45), .high = toRadians(45)};
    value.allowOnly(
        {"plane", "axis", "range", "sweep", "motor", "torque", "speed", "stiffness", "damping", "source"});
    if (const std::optional<TomlValue> vector = value.find("axis")) {
        if (value.find("plane"))
            vector->fail("is given as well as plane", "Keep one of them.");
        axis.direction = readDirection(*vector);
    } else {
        const int plane =
            value.require("plane", "\"sagittal\"").choice({"transverse", "sagittal", "frontal", "limb"});
        axis.direction = plane < 3 ? Vector3d::Unit(plane) : leftOf(partDirection);
    }
    readTravel(value, axis);
    readDrive(value, axis);
    if (const std::optional<TomlValue> source = value.find("source")) {
        source->allowOnly({"joint", "offset"});
        axis.sourceJoint = source->require("joint", "\"knee\"").text();
        if (const std::optional<TomlValue> offset = source->find("offset"))
            axis.sourceOffset = toRadians(offset->number({-1e6, 1e6, "degrees"}));
    }
    return axis;
}

std::vector<JointAxis> readJoint(const TomlValue& joint, const Vector3d& partDirection)
{
    std::vector<JointAxis> axes;
    for (const TomlValue& item : joint.items()) {
        if (!item.isTable() || axes.size() == 2)
            joint.fail("is " + joint.spelling(),
                       "Give one axis, as in { plane = \"sagittal\" }, or a list of two.");
        axes.push_back(readAxis(item, partDirection));
    }
    if (axes.size() == 2) {
        const double overlap = axes[0].direction.dot(axes[1].direction);
        if (std::abs(overlap) > kSquareTolerance)
            joint.fail("has two axes that are not at right angles",
                       "Use two planes, such as frontal and limb.");
        axes[1].direction = (axes[1].direction - overlap * axes[0].direction).normalized();
    }
    return axes;
}

void readPlacement(const PartFields& fields, PartPlan& plan)
{
    if (const auto attach = fields.find("attach")) {
        constexpr std::array kPositions = {-1, 0, 0, 1};
        plan.attach = kPositions[attach->choice({"start", "centre", "center", "end"})];
    }
    if (const auto offset = fields.find("offset"))
        plan.offset = readVector(*offset, kDistance);
    if (const auto direction = fields.find("direction"))
        plan.direction = readDirection(*direction);
    if (const auto gap = fields.find("gap"))
        plan.gap = gap->number(kDistance);
    const auto along = fields.find("along");
    const auto roll = fields.find("roll");
    plan.orientation = orient(plan.solid.shape, along ? readDirection(*along) : plan.direction,
                              roll ? toRadians(roll->number(kTurn)) : 0);
}

void readCopies(const PartFields& fields, PartPlan& plan)
{
    if (const auto mirror = fields.find("mirror"))
        for (const TomlValue& item : mirror->items())
            (item.choice({"front-back", "left-right"}) == 0 ? plan.mirrorFrontBack : plan.mirrorLeftRight) =
                true;
    if (const auto repeat = fields.find("repeat"))
        plan.repeat = repeat->wholeNumber({1, kMostParts});
}

Leeway readLeeway(const TomlValue& value)
{
    constexpr NumberRange kFactor{1, 10};
    if (!value.isTable())
        return {value.number(kFactor), value.number(kFactor), value.number(kFactor)};
    value.allowOnly({"length", "thickness", "range"});
    const auto factor = [&](std::string_view key) {
        const std::optional<TomlValue> given = value.find(key);
        return given ? std::optional(given->number(kFactor)) : std::nullopt;
    };
    return {factor("length"), factor("thickness"), factor("range")};
}

/// Templates by name.
struct Templates {
    std::vector<std::string> names;
    std::vector<TomlValue> tables;
};

Templates readTemplates(const TomlValue& document)
{
    const std::optional<TomlValue> all = document.find("template");
    if (!all)
        return {};
    Templates templates{.names = all->keys()};
    if (std::ssize(templates.names) > kMostParts)
        all->fail(fmt::format("has more entries than the limit of {}", kMostParts), "Remove some.");
    for (const std::string& name : templates.names) {
        templates.tables.push_back(all->find(name)->labelled(fmt::format("template \"{}\"", name)));
        templates.tables.back().allowOnly(
            {kPartKeys.begin() + 3, kPartKeys.end()}); // No name, parent or like.
    }
    return templates;
}

PartPlan readPartPlan(const TomlValue& table, const Templates& templates)
{
    constexpr size_t kLongestName = 60;
    table.allowOnly(kPartKeys);
    const TomlValue name = table.require("name", "\"thigh\"");
    if (name.text().empty() || name.text().size() > kLongestName)
        name.fail("is empty or too long", fmt::format("Give a name of 1 to {} characters.", kLongestName));

    PartFields fields{table.labelled(fmt::format("part \"{}\"", name.text()))};
    if (const auto like = fields.own.find("like"))
        fields.inherited = templates.tables[like->choice(templates.names)];

    PartPlan plan{.source = fields.own, .name = name.text(), .solid = readSolid(fields)};
    plan.mass = readMass(fields, plan.solid);
    if (const auto centre = fields.find("centre_of_mass"))
        plan.massOffset = readVector(*centre, kDistance);
    if (const auto inertia = fields.find("inertia"))
        plan.inertia = readInertia(*inertia);
    if (const auto parent = fields.own.find("parent"))
        plan.parents = parent->items();
    readPlacement(fields, plan);
    readCopies(fields, plan);
    if (const auto vary = fields.find("vary"))
        plan.vary = readLeeway(*vary);
    if (const auto joint = fields.find("joint"))
        plan.axes = readJoint(*joint, plan.direction);
    return plan;
}

} // namespace

Vector3d leftOf(const Vector3d& direction)
{
    const Vector3d left = Vector3d::UnitZ().cross(direction);
    return left.norm() < 1e-9 ? Vector3d::UnitY() : left.normalized();
}

double halfSpan(const Solid& solid, const Eigen::Matrix3d& orientation, const Vector3d& direction)
{
    const bool round = solid.shape == Shape::Sphere || solid.shape == Shape::Capsule;
    return solid.reach(orientation.transpose() * direction) - (round ? solid.radius : 0);
}

Vector3d readVector(const TomlValue& value, const NumberRange& range)
{
    const std::vector<TomlValue> items = value.items();
    if (items.size() != 3)
        value.fail("is " + value.spelling(),
                   "Give three numbers with decimal points, such as [0.5, 0.2, 0.2].");
    return {items[0].number(range), items[1].number(range), items[2].number(range)};
}

std::vector<PartPlan> readPartPlans(const TomlValue& document)
{
    const Templates templates = readTemplates(document);
    const std::optional<TomlValue> parts = document.find("part");
    const std::vector<TomlValue> tables = parts ? parts->items() : std::vector<TomlValue>();
    if (tables.empty())
        throw InputError(document.where(), "the body has no parts",
                         "Add a [[part]] with a name, shape and mass.");
    if (std::ssize(tables) > kMostParts)
        tables[kMostParts].fail(fmt::format("is over the limit of {} parts", kMostParts), "Use fewer.");

    std::vector<PartPlan> plans;
    plans.reserve(tables.size());
    for (const TomlValue& table : tables)
        plans.push_back(readPartPlan(table, templates));
    return plans;
}

} // namespace zoo
