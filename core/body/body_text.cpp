#include "core/body/body_text.h"

#include "core/support/text.h"
#include "core/support/toml_library.h"
#include "core/support/toml_value.h"
#include "core/support/units.h"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

namespace zoo {
namespace {

const toml::node* entryOf(const toml::table& table, std::string_view key)
{
    for (const auto& [name, value] : table)
        if (sameName(name.str(), key))
            return &value;
    return nullptr;
}

const toml::table* tableOf(const toml::table& document, int table)
{
    if (table == BodyText::kTop)
        return &document;
    const toml::node* found = entryOf(document, table == BodyText::kSensors ? "sensors" : "part");
    if (found && found->is_array())
        found = found->as_array()->get(table);
    return found ? found->as_table() : nullptr;
}

/// The number of the last line that any of a table's values is on, counting from 1.
size_t lastLineOf(const toml::table& table)
{
    size_t last = table.source().begin.line;
    for (const auto& [key, value] : table)
        last = std::max<size_t>(last, value.source().end.line);
    return last;
}

bool isInline(const toml::node& value)
{
    if (const toml::array* list = value.as_array())
        return std::all_of(list->begin(), list->end(), isInline);
    return !value.is_table() || value.as_table()->is_inline();
}

std::string inlineText(const toml::node& value);

/// "key = value", in the file's order.
std::vector<std::string> entriesOf(const toml::table& table,
                                   const std::function<bool(const toml::node&)>& wanted = {})
{
    std::map<toml::source_position, std::string> entries;
    for (const auto& [key, value] : table) {
        const bool bare = !key.empty() && boost::all(key.str(), boost::is_alnum(std::locale::classic()) ||
                                                                    boost::is_any_of("_-"));
        if (!wanted || wanted(value))
            entries[key.source().begin] = fmt::format(
                "{} = {}", bare ? std::string(key.str()) : quotedToml(key.str()), inlineText(value));
    }
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const auto& [place, line] : entries)
        lines.push_back(line);
    return lines;
}

std::string inlineText(const toml::node& value)
{
    if (value.is_table())
        return fmt::format("{{ {} }}", fmt::join(entriesOf(*value.as_table()), ", "));
    if (const toml::array* list = value.as_array()) {
        std::vector<std::string> items;
        std::transform(list->begin(), list->end(), std::back_inserter(items), inlineText);
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    return value.is_string()    ? quotedToml(value.as_string()->get())
           : value.is_boolean() ? fmt::to_string(value.as_boolean()->get())
                                : fmt::to_string(value.value_or(0.0));
}

std::string laidOut(const toml::table& document)
{
    const auto plain = [](const toml::node& value) { return !value.is_table() && !value.is_array(); };
    std::string text = fmt::format("{}\n", fmt::join(entriesOf(document, plain), "\n"));
    for (const auto& [key, value] : document)
        if (value.is_table() && !sameName(key.str(), "part"))
            text += fmt::format("\n[{}]\n{}\n", key.str(), fmt::join(entriesOf(*value.as_table()), "\n"));
    for (int part = 0; tableOf(document, part) && (part == 0 || entryOf(document, "part")->is_array());
         ++part)
        text += fmt::format("\n[[part]]\n{}\n", fmt::join(entriesOf(*tableOf(document, part)), "\n"));
    return text;
}

} // namespace

std::string tomlNumber(double value)
{
    return fmt::format("{:.11g}", std::round(value * 1e8) / 1e8 + 0.0);
}

Eigen::Vector3d roundedForToml(const Eigen::Vector3d& vector)
{
    return (vector * 1e8).array().round() / 1e8;
}

std::string tomlVector(const Eigen::Vector3d& vector)
{
    return fmt::format("[{}, {}, {}]", tomlNumber(vector.x()), tomlNumber(vector.y()),
                       tomlNumber(vector.z()));
}

std::string tomlInertia(const Eigen::Matrix3d& inertia)
{
    return fmt::format("[{:.9g}]", fmt::join(std::array{inertia(0, 0), inertia(1, 1), inertia(2, 2),
                                                        inertia(0, 1), inertia(0, 2), inertia(1, 2)},
                                             ", "));
}

std::string tomlList(const std::vector<std::string>& names)
{
    std::vector<std::string> quoted(names.size());
    std::ranges::transform(names, quoted.begin(), quotedToml);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string tomlAttachment(int along)
{
    return quotedToml(std::array{"start", "centre", "end"}[along + 1]);
}

std::string tomlDirection(double heading, double elevation)
{
    return fmt::format("{{ heading = {}, elevation = {} }}", tomlNumber(heading), tomlNumber(elevation));
}

std::string tomlJoint(const std::vector<JointAxis>& axes)
{
    std::vector<std::string> tables;
    for (const JointAxis& axis : axes) {
        std::string direction = "axis = " + tomlVector(axis.direction);
        for (int along = 0; along < 3; ++along)
            if (roundedForToml(axis.direction) == Eigen::Vector3d::Unit(along))
                direction =
                    fmt::format("plane = \"{}\"", std::array{"transverse", "sagittal", "frontal"}[along]);
        const auto ends = [](double low, double high) {
            return fmt::format("[{}, {}]", tomlNumber(toDegrees(low)), tomlNumber(toDegrees(high)));
        };
        std::vector<std::string> keys = {direction, "range = " + ends(axis.low, axis.high)};
        if (axis.sweep) // An edit may have moved the stops inside it.
            keys.push_back("sweep = " +
                           ends(std::max(axis.sweepLow(), axis.low), std::min(axis.sweepHigh(), axis.high)));
        if (!axis.motor)
            keys.emplace_back("motor = false");
        if (axis.torque)
            keys.push_back("torque = " + tomlNumber(*axis.torque));
        if (axis.speed && axis.motor)
            keys.push_back("speed = " + tomlNumber(toDegrees(*axis.speed)));
        if (axis.stiffness > 0)
            keys.push_back("stiffness = " + tomlNumber(axis.stiffness));
        if (axis.damping > 0)
            keys.push_back("damping = " + tomlNumber(axis.damping));
        if (!axis.sourceJoint.empty())
            keys.push_back(fmt::format("source = {{ joint = {}, offset = {} }}", quotedToml(axis.sourceJoint),
                                       tomlNumber(toDegrees(axis.sourceOffset))));
        tables.push_back(fmt::format("{{ {} }}", fmt::join(keys, ", ")));
    }
    return tables.size() == 1 ? tables[0] : fmt::format("[{}]", fmt::join(tables, ", "));
}

std::vector<std::pair<std::string, std::string>> tomlSolid(const Solid& solid)
{
    std::vector<std::pair<std::string, std::string>> entries = {
        {"shape", quotedToml(kShapeNames[static_cast<int>(solid.shape)])}};
    if (solid.shape == Shape::Box)
        entries.emplace_back("size", tomlVector(solid.size));
    else
        entries.emplace_back("radius", tomlNumber(solid.radius));
    if (solid.shape == Shape::Cylinder || solid.shape == Shape::Capsule)
        entries.emplace_back("length", tomlNumber(solid.length));
    return entries;
}

BodyText::BodyText(std::string_view text)
{
    const auto take = [this](std::string whole) {
        std::erase(whole, '\r');
        boost::erase_all(whole, "\ufeff");
        boost::split(m_lines, boost::trim_right_copy(whole, std::locale::classic()), boost::is_any_of("\n"));
    };
    take(std::string(text));
    const toml::table document = toml::parse(this->text());
    const auto isPlain = [&](const toml::table* table) {
        return !table || (boost::trim_left_copy(m_lines[table->source().begin.line - 1]).starts_with('[') &&
                          !table->is_inline() &&
                          std::all_of(table->begin(), table->end(),
                                      [](const auto& entry) { return isInline(entry.second); }));
    };
    const toml::array* parts = entryOf(document, "part")->as_array();
    if (!parts || !isPlain(tableOf(document, kSensors)) ||
        !std::all_of(parts->begin(), parts->end(),
                     [&](const toml::node& part) { return isPlain(part.as_table()); }))
        take(laidOut(document));
}

std::string BodyText::text() const
{
    return fmt::format("{}\n", fmt::join(m_lines, "\n"));
}

std::vector<std::string> BodyText::names(int table, std::string_view key) const
{
    const toml::table document = toml::parse(text());
    const toml::node* value = tableOf(document, table) ? entryOf(*tableOf(document, table), key) : nullptr;
    std::vector<std::string> found;
    if (value && value->is_string())
        found.push_back(value->as_string()->get());
    if (value && value->is_array())
        for (const toml::node& item : *value->as_array())
            found.push_back(item.value_or(std::string()));
    return found;
}

void BodyText::set(int table, std::string_view key, const std::optional<std::string>& value)
{
    const toml::table document = toml::parse(text());
    const toml::table* home = tableOf(document, table);
    std::vector<std::string> lines;
    if (value)
        lines = {fmt::format("{} = {}", key, *value)};
    auto place = m_lines.end();
    if (const toml::node* old = home ? entryOf(*home, key) : nullptr) {
        const std::string& last = m_lines[old->source().end.line - 1];
        if (const size_t comment = last.find(" #", old->source().end.column - 1);
            value && comment != std::string::npos)
            lines[0] += last.substr(comment);
        place = m_lines.erase(m_lines.begin() + old->source().begin.line - 1,
                              m_lines.begin() + old->source().end.line);
    } else if (home) {
        place = m_lines.begin() + (table == kTop ? entryOf(document, "name")->source().end.line
                                                 : static_cast<int64_t>(lastLineOf(*home)));
    } else if (value) {
        lines.insert(lines.begin(), {"", "[sensors]"});
    }
    m_lines.insert(place, lines.begin(), lines.end());
}

void BodyText::appendPart(const std::string& lines)
{
    m_lines.insert(m_lines.end(), {"", "[[part]]"});
    std::ranges::copy(splitText(lines, '\n'), std::back_inserter(m_lines));
}

/// With the comments just above it.
void BodyText::removePart(int part)
{
    const toml::table document = toml::parse(text());
    const toml::table& table = *tableOf(document, part);
    auto first = m_lines.begin() + table.source().begin.line - 1;
    while (first[-1].starts_with('#'))
        --first;
    m_lines.erase(first[-1].empty() ? first - 1 : first,
                  m_lines.begin() + static_cast<int64_t>(lastLineOf(table)));
}

} // namespace zoo
