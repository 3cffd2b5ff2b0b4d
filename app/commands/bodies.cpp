#include "app/commands/commands.h"
#include "core/body/body_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct BodiesOptions {
    std::vector<std::string> files;
    bool json = false;
};

Json describeBody(const Body& body)
{
    Json sensors = Json::object();
    for (const Sensor& sensor : body.sensors)
        sensors[sensor.name] = sensor.description;
    Json joints = Json::array();
    for (const int axis : body.motors)
        joints.push_back(body.axes[axis].name);
    return {{"name", body.name},
            {"title", body.title},
            {"description", body.description},
            {"mass", body.mass()},
            {"legs", body.legs},
            {"points_of_contact", body.pointsOfContact},
            {"parts", body.parts.size()},
            {"links", body.links.size()},
            {"motors", body.motors.size()},
            {"touch_sensors", body.sensorCount(SensorKind::Touch)},
            {"angle_sensors", body.sensorCount(SensorKind::Angle)},
            {"field_sensors", body.sensorCount(SensorKind::Field)},
            {"tilt_sensors", body.sensorCount(SensorKind::Pitch)},
            {"notes", body.notes},
            {"sensors", sensors},
            {"motor_joints", joints}};
}

void listBodies(const BodiesOptions& options)
{
    constexpr std::string_view kRow = "{:<12} {:<14} {:>9} {:>5} {:>7} {:>6} {:>6} {:>6}";
    Json list = Json::array();
    std::string table =
        fmt::format(kRow, "Name", "Title", "Mass (kg)", "Legs", "Motors", "Touch", "Angle", "Field");
    for (const std::string& name : options.files.empty() ? shippedBodyNames() : options.files) {
        const std::shared_ptr<const Body> body = loadBody(name);
        list.push_back(describeBody(*body));
        table +=
            "\n" + fmt::format(kRow, body->name, body->title, fmt::format("{:.4g}", body->mass()), body->legs,
                               body->motors.size(), body->sensorCount(SensorKind::Touch),
                               body->sensorCount(SensorKind::Angle), body->sensorCount(SensorKind::Field));
    }
    printResult(options.json, list, table);
}

} // namespace

void addBodiesCommand(Command& program)
{
    auto options = std::make_shared<BodiesOptions>();
    Command command = program.subcommand("bodies", "Describe the shipped bodies, or the given ones",
                                         "--json agent-3 mine.toml");
    command.option("FILE", options->files, "...", "Body files, or names of shipped bodies");
    command.json(options->json);
    command.action([options] { listBodies(*options); });
}

} // namespace zoo
