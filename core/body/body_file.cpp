#include "core/body/body_file.h"

#include "core/body/assembly.h"
#include "core/body/import/import.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/support/shipped.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr int kBodyFormat = 1;
constexpr std::string_view kBodyFolder = "morphologies";
constexpr std::string_view kExampleBodyFolder = "resources/bodies";

std::optional<std::string_view> findShippedBody(std::string_view name)
{
    const std::optional<std::string_view> found = findShipped(kBodyFolder, name);
    return found ? found : findShipped(kExampleBodyFolder, name);
}

void addSensor(Body& body, SensorKind kind, int source, int part, const TomlValue& entry)
{
    Sensor sensor{.kind = kind, .source = source, .part = part};
    sensor.description =
        kind == SensorKind::Touch ? "touch, " + body.parts[source].name : "angle, " + body.axes[source].name;
    sensor.name = fmt::format("{}{}", kind == SensorKind::Touch ? 'T' : 'A', body.sensorCount(kind) + 1);
    if (std::ranges::count(body.sensors, sensor.description, &Sensor::description) > 0)
        entry.fail(fmt::format("lists a sensor twice ({})", sensor.description), "Name each part once.");
    body.sensors.push_back(sensor);
}

void addFieldSensors(Body& body, const TomlValue& entry, const Assembly& assembly)
{
    entry.allowOnly({"part", "offset"});
    const std::optional<TomlValue> offset = entry.find("offset");
    for (const int part : assembly.partsNamed(entry.require("part", "\"torso\""))) {
        if (body.sensorCount(SensorKind::Field) == kMostParts)
            entry.fail(fmt::format("is over the limit of {} sensors", kMostParts), "Use fewer.");
        Sensor sensor{.name = fmt::format("S{}", body.sensorCount(SensorKind::Field) + 1),
                      .kind = SensorKind::Field,
                      .source = part,
                      .part = part};
        if (offset)
            sensor.offset = readVector(*offset, {-100, 100, "m"});
        const auto side = [](double along, const char* ahead, const char* behind) {
            return along > 0 ? ahead : along < 0 ? behind : "";
        };
        sensor.description = fmt::format("field, {}{}{}", side(sensor.offset.x(), "front ", "back "),
                                         side(sensor.offset.y(), "left ", "right "), body.parts[part].name);
        body.sensors.push_back(sensor);
    }
}

PdMotors readPdMotors(const TomlValue& table, const Body& body)
{
    table.allowOnly({"stiffness", "damping"});
    const TomlValue damping = table.require("damping", "0.05");
    const PdMotors motors{table.require("stiffness", "1").number({0, 1e6, "N·m/rad"}),
                          damping.number({0, 1e6, "N·m·s/rad"})};
    if (motors.damping == 0 &&
        std::ranges::any_of(body.axes, [](const JointAxis& axis) { return axis.speed.has_value(); }))
        damping.fail("is 0, so nothing would hold the joints to their speed",
                     "Give some, or remove each speed.");
    return motors;
}

void addTiltSensors(Body& body, int part, const TomlValue& entry)
{
    if (body.sensorOf(SensorKind::Pitch, part))
        entry.fail(fmt::format("lists a sensor twice (tilt, {})", body.parts[part].name),
                   "Name each part once.");
    const int number = body.sensorCount(SensorKind::Pitch) + 1;
    body.sensors.push_back(
        {fmt::format("P{}", number), SensorKind::Pitch, part, "pitch, " + body.parts[part].name, part});
    body.sensors.push_back(
        {fmt::format("R{}", number), SensorKind::Roll, part, "roll, " + body.parts[part].name, part});
}

void addClock(Body& body, const TomlValue& period)
{
    body.clockPeriod = period.number({0.01, 100, "s"});
    body.sensors.push_back({"C1", SensorKind::Clock, 0, "clock, sine"});
    body.sensors.push_back({"C2", SensorKind::Clock, 1, "clock, cosine"});
}

std::vector<BodySetting> readBodySettings(const TomlValue& table)
{
    table.allowOnly({"step", "substeps", "seconds", "steps", "motor_torque", "motor_gain", "friction",
                     "evolve_body", "mass_budget", "torque_budget", "size_budget"});
    std::vector<BodySetting> settings;
    for (const std::string& key : table.keys())
        settings.push_back(
            {lowerCase(key), table.require(key, "").spelling(), table.require(key, "").where()});
    return settings;
}

void readSensors(const TomlValue& table, const Assembly& assembly, Body& body)
{
    table.allowOnly({"touch", "angle", "field", "tilt", "clock"});
    if (const auto field = table.find("field"))
        for (const TomlValue& entry : field->items())
            addFieldSensors(body, entry, assembly);
    if (const auto touch = table.find("touch"))
        for (const TomlValue& entry : touch->items())
            for (const int part : assembly.partsNamed(entry))
                addSensor(body, SensorKind::Touch, part, part, entry);

    const auto angle = table.find("angle");
    for (const TomlValue& entry : angle ? angle->items() : std::vector<TomlValue>()) {
        for (const int part : assembly.partsNamed(entry)) {
            const std::vector<int> axes = assembly.axesOf(part);
            if (axes.empty())
                entry.fail(fmt::format("names \"{}\", which has no joint", entry.text()),
                           "Name the part that the joint turns.");
            for (const int axis : axes)
                addSensor(body, SensorKind::Angle, axis, part, entry);
        }
    }

    if (const auto tilt = table.find("tilt"))
        for (const TomlValue& entry : tilt->items())
            for (const int part : assembly.partsNamed(entry))
                addTiltSensors(body, part, entry);
    if (const auto clock = table.find("clock"))
        addClock(body, *clock);
}

int readTrackedPart(const TomlValue& name, const Assembly& assembly)
{
    const std::vector<int> parts = assembly.partsNamed(name);
    if (parts.size() > 1)
        name.fail(fmt::format("names {} parts", parts.size()),
                  fmt::format("Name one, such as \"{}\".", assembly.body().parts[parts.front()].name));
    return parts.front();
}

void scaleMass(Body& body, double factor)
{
    for (Part& part : body.parts) {
        part.mass *= factor;
        if (part.inertia)
            *part.inertia *= factor;
    }
    for (Link& link : body.links) {
        link.mass *= factor;
        link.inertia *= factor;
    }
}

} // namespace

std::shared_ptr<const Body> parseBody(std::string_view text, const std::string& fileName)
{
    const TomlValue document = TomlValue::parse(text, fileName);
    document.requireFormat(kBodyFormat);
    document.allowOnly({"format", "name", "title", "description", "legs", "points_of_contact", "tracked",
                        "total_mass", "settings", "motors", "sensors", "template", "part"});

    const Assembly assembly(readPartPlans(document));
    auto body = std::make_shared<Body>(assembly.body());
    body->source = text;
    body->name = document.require("name", "\"my-creature\"").text();
    if (body->name.empty())
        document.find("name")->fail("is empty", "Give the body a name.");
    if (const auto title = document.find("title"))
        body->title = title->text();
    if (const auto description = document.find("description"))
        body->description = description->text();
    if (const auto legs = document.find("legs"))
        body->legs = legs->wholeNumber({0, kMostParts});
    if (const auto points = document.find("points_of_contact"))
        body->pointsOfContact = points->wholeNumber({0, kMostParts});
    if (const auto tracked = document.find("tracked"))
        body->trackedPart = readTrackedPart(*tracked, assembly);
    if (const auto mass = document.find("total_mass"))
        scaleMass(*body, mass->number({1e-3, 1e5, "kg"}) / body->mass());
    if (const auto settings = document.find("settings"))
        body->settings = readBodySettings(*settings);
    if (const auto motors = document.find("motors"))
        body->pd = readPdMotors(*motors, *body);
    if (const auto sensors = document.find("sensors"))
        readSensors(*sensors, assembly, *body);
    return body;
}

std::shared_ptr<const Body> loadBody(const std::string& nameOrFile, const std::filesystem::path& folder)
{
    if (const auto shipped = findShippedBody(nameOrFile))
        return parseBody(*shipped, nameOrFile);
    const std::filesystem::path path = folder / nameOrFile;
    if (!path.has_extension() && !std::filesystem::exists(path)) {
        for (const std::string& name : namedBodies())
            if (auto body = loadBody(name); sameName(body->title, nameOrFile))
                return body;
        throw InputError(nameOrFile, "is neither a shipped body nor a file",
                         suggestName(nameOrFile, namedBodies()));
    }
    const std::string text = readTextFile(path);
    if (isRobotFile(path, text))
        return importRobot(text, path);
    const TomlValue document = TomlValue::parse(text, path.string());
    return document.find("import") ? importRobot(document, path) : parseBody(text, path.string());
}

std::shared_ptr<const Body> withMass(const Body& body, double mass)
{
    std::string text = fmt::format("total_mass = {}\n", mass);
    for (const std::string& line :
         splitText(std::string_view(body.source).substr(body.source.starts_with("\ufeff") ? 3 : 0), '\n'))
        if (!lowerCase(line).starts_with("total_mass"))
            text += line + "\n";
    return parseBody(text, body.name);
}

std::vector<std::string> shippedBodyNames()
{
    return shippedNames(kBodyFolder);
}

std::vector<std::string> namedBodies()
{
    std::vector<std::string> names = shippedBodyNames();
    std::ranges::copy(shippedNames(kExampleBodyFolder), std::back_inserter(names));
    return names;
}

bool isShippedBodyFile(const std::filesystem::path& path)
{
    const std::string folder = std::filesystem::weakly_canonical(path).parent_path().generic_string();
    return path.extension() == ".toml" &&
           std::ranges::any_of(std::array{kBodyFolder, kExampleBodyFolder}, [&](std::string_view shipped) {
               return folder.ends_with(shipped) && findShipped(shipped, path.stem().string());
           });
}

void refuseShippedBodyFile(const std::filesystem::path& path)
{
    if (isShippedBodyFile(path))
        throw InputError(path.string(), "is a shipped body, which the examples and studies rely on",
                         "Save yours under another name.");
}

bool isShipped(const Body& body)
{
    return findShippedBody(body.name) == body.source;
}

} // namespace zoo
