#include "core/body/blueprint.h"

#include "core/body/body_file.h"
#include "core/body/body_text.h"
#include "core/support/text.h"
#include "core/support/toml_library.h"
#include "core/support/units.h"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

#include <set>

namespace zoo {
namespace {

std::vector<std::string> textsOf(const std::vector<TomlValue>& values)
{
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(), &TomlValue::text);
    return texts;
}

std::string inTenthsOfADegree(double angle)
{
    return tomlNumber(std::round(toDegrees(angle) * 10) / 10);
}

std::string spellDirection(const Eigen::Vector3d& direction)
{
    constexpr std::array kWords = {"forward", "back", "left", "right", "up", "down"};
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(direction[axis]) > 1 - 1e-6)
            return quotedToml(kWords[2 * axis + (direction[axis] < 0 ? 1 : 0)]);
    return fmt::format("{{ heading = {}, elevation = {} }}",
                       inTenthsOfADegree(std::atan2(direction.y(), direction.x())),
                       inTenthsOfADegree(std::asin(direction.z())));
}

std::string spellNames(const std::vector<std::string>& names)
{
    return names.size() == 1 ? quotedToml(names[0]) : tomlList(names);
}

std::string spellSettings(const std::vector<BodySetting>& settings)
{
    std::vector<std::string> entries;
    entries.reserve(settings.size());
    for (const BodySetting& each : settings)
        entries.push_back(each.key + " = " + (parseNumber(each.text) ? each.text : quotedToml(each.text)));
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

Eigen::Vector3d lengthwise(const PartPlan& plan)
{
    return plan.orientation.col(plan.solid.shape == Shape::Box ? 0 : 2);
}

double rollOf(const PartPlan& plan)
{
    const Eigen::Vector3d level = leftOf(lengthwise(plan));
    const Eigen::Vector3d left = plan.orientation.col(1);
    return std::atan2(level.cross(left).dot(lengthwise(plan)), level.dot(left));
}

/// Lines of TOML, less those that are not wanted.
struct TomlLines {
    std::string text;

    void add(std::string_view key, const std::string& value, bool wanted = true)
    {
        if (wanted)
            fmt::format_to(std::back_inserter(text), "{} = {}\n", key, value);
    }
};

void writePiece(TomlLines& lines, const Blueprint::Piece& piece)
{
    lines.text += "\n[[part]]\n";
    lines.add("name", quotedToml(piece.name));
    lines.add("parent", spellNames(piece.parentNames), !piece.parentNames.empty());
    for (const auto& [key, value] : tomlSolid(piece.solid))
        lines.add(key, value);
    lines.add("mass", tomlNumber(piece.mass));
    lines.add("centre_of_mass", tomlVector(piece.massOffset), !piece.massOffset.isZero());
    if (piece.inertia)
        lines.add("inertia", tomlInertia(*piece.inertia));

    lines.add("attach", piece.attach < 0 ? R"("start")" : R"("centre")", piece.attach < 1);
    lines.add("offset", tomlVector(piece.offset), !piece.offset.isZero());
    const std::string direction = spellDirection(piece.direction);
    const std::string along = spellDirection(lengthwise(piece));
    const std::string roll = inTenthsOfADegree(rollOf(piece));
    lines.add("direction", direction, direction != R"("forward")");
    lines.add("gap", tomlNumber(piece.gap), piece.gap != 0);
    lines.add("along", along, along != direction);
    lines.add("roll", roll, roll != "0");

    if (std::vector<JointAxis> axes = piece.axes; !axes.empty()) {
        const double places = axes.size() == 1 ? 1e2 : 1e4; // Two must stay at right angles.
        for (JointAxis& axis : axes)
            axis.direction = (axis.direction * places).array().round() / places;
        lines.add("joint", tomlJoint(axes));
    }
    std::vector<std::string> mirrors;
    if (piece.mirrorFrontBack)
        mirrors.emplace_back("front-back");
    if (piece.mirrorLeftRight)
        mirrors.emplace_back("left-right");
    lines.add("mirror", spellNames(mirrors), !mirrors.empty());
    lines.add("repeat", std::to_string(piece.repeat), piece.repeat > 1);

    std::vector<std::string> leeway;
    for (const auto& [key, factor] :
         {std::pair("length", piece.vary.length), std::pair("thickness", piece.vary.thickness),
          std::pair("range", piece.vary.range)})
        if (factor)
            leeway.push_back(fmt::format("{} = {}", key, *factor));
    lines.add("vary", fmt::format("{{ {} }}", fmt::join(leeway, ", ")), !leeway.empty());
}

} // namespace

Blueprint::Blueprint(const Body& body)
    : name(body.name),
      title(body.title),
      description(body.description),
      tracked(body.trackedPart == 0 ? "" : body.parts[body.trackedPart].name),
      legs(body.legs),
      settings(body.settings),
      pd(body.pd),
      clockPeriod(body.clockPeriod)
{
    const TomlValue document = TomlValue::parse(body.source, body.name);
    for (const PartPlan& plan : readPartPlans(document))
        pieces.push_back({plan, textsOf(plan.parents)});
    const double scale = body.parts[0].mass / pieces[0].mass; // By `total_mass`.
    for (Piece& piece : pieces) {
        piece.mass *= scale;
        if (piece.inertia)
            *piece.inertia *= scale;
    }
    if (const std::optional<TomlValue> table = document.find("sensors"))
        for (const char* kind : {"touch", "angle", "tilt"})
            if (const std::optional<TomlValue> names = table->find(kind))
                sensors[kind] = textsOf(names->items());
    survey(body);
}

void Blueprint::survey(const Body& body)
{
    for (Piece& piece : pieces) {
        piece.copies = 0;
        piece.onMidline = true;
    }
    for (const Part& part : body.parts) {
        Piece& piece = pieces[part.plan];
        if (piece.copies++ == 0 && part.parent >= 0)
            piece.parent = body.parts[part.parent].plan;
        if (std::abs(part.pose.translation().y() - body.parts[0].pose.translation().y()) > 1e-6)
            piece.onMidline = false;
    }
}

void Blueprint::remove(int piece, const Body& body)
{
    std::set<int> gone = {piece};
    for (size_t before = 0; before != gone.size();) {
        before = gone.size();
        for (const Part& part : body.parts)
            if (part.parent >= 0 && gone.contains(body.parts[part.parent].plan))
                gone.insert(part.plan);
    }
    std::set<std::string> names;
    for (const Part& part : body.parts)
        if (gone.contains(part.plan))
            names.insert({lowerCase(part.name), lowerCase(pieces[part.plan].name)});
    for (auto& [kind, parts] : sensors)
        std::erase_if(parts, [&](const std::string& part) { return names.contains(lowerCase(part)); });
    std::erase_if(pieces, [&](const Piece& each) { return names.contains(lowerCase(each.name)); });
}

std::string Blueprint::text() const
{
    TomlLines lines;
    lines.add("format", "1");
    lines.add("name", quotedToml(name));
    lines.add("title", quotedToml(title), !title.empty());
    lines.add("description", quotedToml(description), !description.empty());
    lines.add("legs", std::to_string(legs), legs > 0);
    lines.add("tracked", quotedToml(tracked), !tracked.empty());
    lines.add("settings", spellSettings(settings), !settings.empty());
    if (pd)
        lines.add("motors", fmt::format("{{ stiffness = {}, damping = {} }}", pd->stiffness, pd->damping));
    lines.text += "\n[sensors]\n";
    for (const auto& [kind, parts] : sensors)
        lines.add(kind, tomlList(parts), !parts.empty());
    lines.add("clock", tomlNumber(clockPeriod), clockPeriod > 0);
    for (const Piece& piece : pieces)
        writePiece(lines, piece);
    return lines.text;
}

void aim(PartPlan& plan, const Eigen::Vector3d& direction)
{
    const Eigen::Vector3d left = leftOf(direction);
    plan.direction = direction;
    if (plan.solid.shape == Shape::Box)
        plan.orientation << direction, left, direction.cross(left);
    else
        plan.orientation << left.cross(direction), left, direction;
}

bool liesAlongItsGrowth(const PartPlan& plan)
{
    return lengthwise(plan).isApprox(plan.direction, 1e-6) && std::abs(rollOf(plan)) < 1e-6;
}

std::shared_ptr<const Body> withSettings(const Body& body, const std::vector<BodySetting>& settings)
{
    const std::string source = BodyText(body.source).text();
    std::vector<std::string> lines;
    boost::split(lines, source, boost::is_any_of("\n"));
    std::set<size_t, std::greater<>> old; // Lines, counting from 1.
    const toml::table document = toml::parse(source);
    for (const auto& [key, table] : document) {
        if (!sameName(key.str(), "settings"))
            continue;
        old.insert(key.source().begin.line);
        for (const auto& [inner, value] : *table.as_table())
            old.insert(value.source().begin.line);
    }
    for (const size_t line : old)
        lines.erase(lines.begin() + static_cast<int>(line) - 1);
    BodyText text(boost::join(lines, "\n"));
    if (!settings.empty())
        text.set(BodyText::kTop, "settings", spellSettings(settings));
    return parseBody(text.text(), body.name);
}

} // namespace zoo
