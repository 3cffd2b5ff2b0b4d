#include "core/body/import/import.h"

#include "core/body/body_file.h"
#include "core/body/import/readers.h"
#include "core/body/import/repairs.h"
#include "core/body/import/robot_text.h"
#include "core/body/import/stance.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/toml_value.h"
#include "core/support/units.h"

#include <fmt/format.h>

#include <utility>

namespace zoo {
namespace {

Robot readRobot(std::string_view contents, const std::filesystem::path& file)
{
    const XmlElement top = XmlElement::parse(contents, file.string());
    if (top.tag() != "robot" && top.tag() != "mujoco")
        top.fail("is neither URDF's <robot> nor MJCF's <mujoco>", "Give one of those. SDF is not read.");
    Robot robot = top.tag() == "robot" ? readUrdf(top, file) : readMjcf(top, file);
    if (robot.name.empty())
        robot.name = file.stem().string();
    refuseAbsurdities(robot);
    freeRoot(robot);
    repairShapesAndInertias(robot);
    return robot;
}

std::shared_ptr<const Body> bodyOf(Robot robot, const std::filesystem::path& file)
{
    takeStance(robot);
    completeLinks(robot);
    const RobotText text = writeRobot(std::move(robot));
    auto body = std::make_shared<Body>(*parseBody(text.toml, file.string() + ", as a body"));
    body->notes = text.notes;
    return body;
}

/// A `*` stands for any letters.
bool matchesPattern(std::string_view pattern, std::string_view name)
{
    const std::vector<std::string> pieces = splitText(lowerCase(pattern), '*');
    const std::string lowered = lowerCase(name);
    if (pieces.size() < 2)
        return sameName(pattern, name);
    if (!lowered.starts_with(pieces.front()) || !lowered.ends_with(pieces.back()))
        return false;
    size_t place = 0;
    return std::ranges::all_of(pieces, [&](const std::string& piece) {
        place = lowered.find(piece, place);
        return std::exchange(place, place + piece.size()) != std::string::npos;
    });
}

/// A joint's own name overrules a pattern.
void setStance(Robot& robot, const TomlValue& table)
{
    std::vector<std::string> patterns = table.keys();
    std::stable_partition(patterns.begin(), patterns.end(),
                          [](const std::string& each) { return each.contains('*'); });
    for (const std::string& pattern : patterns) {
        const TomlValue value = table.require(pattern, "");
        std::vector<std::string> names;
        bool used = false;
        for (Robot::Link& link : robot.links) {
            for (Robot::Joint& joint : link.joints) {
                names.push_back(joint.axis.name);
                if (!matchesPattern(pattern, joint.axis.name))
                    continue;
                constexpr double kRounding = 0.05; // Degrees.
                joint.stance = toRadians(value.number(
                    {std::max(-360.0, std::round(toDegrees(joint.axis.low) * 10) / 10 - kRounding),
                     std::min(360.0, std::round(toDegrees(joint.axis.high) * 10) / 10 + kRounding),
                     "degrees"}));
                used = true;
            }
        }
        if (!used)
            value.fail("is not a joint of the robot", suggestName(pattern, names));
    }
}

void setUpright(Robot& robot, const TomlValue& recipe)
{
    const auto axis = [&](const char* key, int usual) -> Eigen::Vector3d {
        const std::optional<TomlValue> value = recipe.find(key);
        const int index = value ? value->choice({"x", "y", "z", "-x", "-y", "-z"}) : usual;
        return Eigen::Vector3d::Unit(index % 3) * (index < 3 ? 1 : -1);
    };
    const Eigen::Vector3d forward = axis("forward", 0);
    const Eigen::Vector3d up = axis("up", 2);
    if (forward.dot(up) != 0)
        recipe.require(recipe.find("up") ? "up" : "forward", "")
            .fail("puts forward and up along one axis", "Give both, as in up = \"y\" and forward = \"z\".");
    robot.move(
        0, Eigen::Isometry3d((Eigen::Matrix3d() << forward, up.cross(forward), up).finished().transpose()));
}

} // namespace

bool isRobotFile(const std::filesystem::path& file, std::string_view contents)
{
    const std::string extension = lowerCase(file.extension().string());
    const std::string text = asUtf8(contents);
    const size_t first = text.find_first_not_of(" \t\r\n");
    return extension == ".urdf" || extension == ".xml" || extension == ".mjcf" ||
           (first != std::string::npos && text[first] == '<');
}

std::shared_ptr<const Body> importRobot(std::string_view contents, const std::filesystem::path& file)
{
    return bodyOf(readRobot(contents, file), file);
}

std::shared_ptr<const Body> importRobot(const TomlValue& recipe, const std::filesystem::path& recipeFile)
{
    recipe.requireFormat(1);
    recipe.allowOnly({"format", "name", "import", "up", "forward", "stance"});
    const std::filesystem::path file =
        recipeFile.parent_path() / recipe.require("import", "\"robot.urdf\"").text();
    Robot robot = readRobot(readTextFile(file), file);
    if (const auto name = recipe.find("name"))
        robot.name = name->text();
    setUpright(robot, recipe);
    if (const auto stance = recipe.find("stance"))
        setStance(robot, *stance);
    return bodyOf(std::move(robot), file);
}

} // namespace zoo
