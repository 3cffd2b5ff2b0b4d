#include "core/support/toml_value.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/toml_library.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace zoo {

namespace {

/// The place after the string that begins at `place`.
size_t pastString(std::string_view text, size_t place)
{
    const char quote = text[place];
    const std::string triple(3, quote);
    const std::string_view mark = text.substr(place, text.substr(place, 3) == triple ? 3 : 1);
    for (place += mark.size(); place < text.size() && text.substr(place, mark.size()) != mark;)
        place += quote == '"' && text[place] == '\\' ? 2 : 1;
    return mark.size() == 3 ? text.find_first_not_of(quote, place) : place + 1;
}

/// toml++ limits the nesting of brackets, but recurses without limit over the parts of a dotted key.
void refuseDeepKeys(std::string_view text, const std::string& fileName)
{
    constexpr int kMostKeyParts = 32;
    int dots = 0;
    for (size_t place = 0; place < text.size();) {
        const char letter = text[place];
        dots = letter == '=' || letter == ',' || letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (dots == kMostKeyParts)
            throw InputError(
                fmt::format("{}:{}", fileName, 1 + std::ranges::count(text.substr(0, place), '\n')),
                fmt::format("a key has over {} dotted parts", kMostKeyParts), "Shorten it.");
        place = letter == '#'                     ? text.find('\n', place)
                : letter == '"' || letter == '\'' ? pastString(text, place)
                                                  : place + 1;
    }
}

} // namespace

struct TomlValue::Place {
    std::shared_ptr<const toml::table> document;
    const toml::node* node;
    std::string fileName;
    std::string label;
    std::string key;

    Place child(const toml::node& value, std::string_view name) const
    {
        return {document, &value, fileName, label, std::string(name)};
    }
};

std::string NumberRange::describe() const
{
    return fmt::format("from {} to {}{}{}", low, high, unit.empty() ? "" : " ", unit);
}

std::string quotedToml(std::string_view text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

TomlValue::TomlValue(Place place) : m_place(std::make_shared<const Place>(std::move(place))) {}

TomlValue TomlValue::parse(std::string_view text, const std::string& fileName)
{
    refuseDeepKeys(text, fileName);
    try {
        auto document = std::make_shared<const toml::table>(toml::parse(text));
        return TomlValue({document, document.get(), fileName, {}, {}});
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}:{}", fileName, error.source().begin.line),
                         fmt::format("this is not valid TOML ({})", error.description()),
                         "Write key = value, with straight quotes round text and a point in numbers (0.25), "
                         "and save the file as UTF-8.");
    }
}

void TomlValue::requireFormat(int newest) const
{
    const TomlValue format = require("format", std::to_string(newest));
    if (!format.m_place->node->is_number())
        format.fail("is not a number", fmt::format("Write it with no quotes: format = {}", newest));
    if (const int found = format.wholeNumber({1, 1e9}); found > newest)
        format.fail(fmt::format("is {}, but this version of Zoopraxis reads up to {}", found, newest),
                    "Install a newer version.");
}

bool TomlValue::isText() const
{
    return m_place->node->is_string();
}

bool TomlValue::isTable() const
{
    return m_place->node->is_table();
}

std::string TomlValue::text() const
{
    if (!isText())
        fail("is " + spelling(), "Give text in quotes.");
    return m_place->node->as_string()->get();
}

bool TomlValue::flag() const
{
    if (!m_place->node->is_boolean())
        fail("is " + spelling(), "Give true or false, without quotes.");
    return m_place->node->as_boolean()->get();
}

double TomlValue::number(const NumberRange& range) const
{
    if (isText())
        fail(fmt::format("is the text \"{}\"", text()),
             fmt::format("Give a number {}, without quotes or unit.", range.describe()));
    const std::optional<double> value = m_place->node->value<double>();
    if (!value || !range.contains(*value))
        fail("is " + spelling(), fmt::format("Give a number {}.", range.describe()));
    return *value;
}

int TomlValue::wholeNumber(const NumberRange& range) const
{
    const double value = number(range);
    if (value != std::floor(value))
        fail("is " + spelling(), fmt::format("Give a whole number {}.", range.describe()));
    return static_cast<int>(value);
}

int TomlValue::choice(const std::vector<std::string>& names) const
{
    const std::string given = text();
    const auto found =
        std::ranges::find_if(names, [&](const std::string& name) { return sameName(name, given); });
    if (found == names.end())
        fail(fmt::format("is \"{}\", which is unknown", given), suggestName(given, names));
    return static_cast<int>(found - names.begin());
}

std::string TomlValue::spelling() const
{
    if (isText())
        return m_place->node->as_string()->get();
    if (isTable())
        return "a table";
    if (m_place->node->is_array())
        return fmt::format("a list of {}", m_place->node->as_array()->size());
    if (const auto* number = m_place->node->as_floating_point())
        return fmt::to_string(number->get());
    return canonical();
}

std::string TomlValue::canonical() const
{
    std::ostringstream stream;
    stream << toml::node_view(m_place->node);
    return stream.str();
}

std::vector<TomlValue> TomlValue::items() const
{
    const toml::array* array = m_place->node->as_array();
    if (!array)
        return {*this};
    std::vector<TomlValue> values;
    for (const toml::node& element : *array)
        values.push_back(TomlValue(m_place->child(element, m_place->key)));
    return values;
}

bool TomlValue::seemsToHaveDecimalCommas() const
{
    const toml::array* array = m_place->node->as_array();
    bool joined = false;
    bool spaced = false;
    for (size_t index = 1; array && index < array->size(); ++index) {
        const toml::node& before = (*array)[index - 1];
        const toml::node& after = (*array)[index];
        if (after.source().begin.line != before.source().end.line ||
            after.source().begin.column > before.source().end.column + 1)
            spaced = true;
        else if (before.is_integer() && after.is_integer())
            joined = true;
    }
    return joined && spaced;
}

std::vector<std::string> TomlValue::keys() const
{
    if (!isTable())
        fail("is " + spelling(), "Give a table: { key = value, … }.");
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const auto& [key, value] : *m_place->node->as_table()) {
        if (!seen.insert(lowerCase(key.str())).second)
            TomlValue(m_place->child(value, key.str())).fail("is given twice", "Keep one.");
        names.emplace_back(key.str());
    }
    return names;
}

void TomlValue::allowOnly(const std::vector<std::string>& known) const
{
    for (const std::string& key : keys())
        if (std::ranges::find(known, lowerCase(key)) == known.end())
            find(key)->fail("is not a known key here", suggestName(key, known));
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const
{
    for (const std::string& name : keys())
        if (sameName(name, key))
            return TomlValue(m_place->child(*m_place->node->as_table()->get(name), name));
    return std::nullopt;
}

TomlValue TomlValue::require(std::string_view key, std::string_view example) const
{
    if (std::optional<TomlValue> value = find(key))
        return *value;
    throw InputError(where(), fmt::format("{} is missing", key),
                     fmt::format("Add it, as in: {} = {}", key, example));
}

TomlValue TomlValue::labelled(std::string label) const
{
    Place place = *m_place;
    place.label = std::move(label);
    return TomlValue(std::move(place));
}

int TomlValue::line() const
{
    return std::max(1, static_cast<int>(m_place->node->source().begin.line));
}

std::string TomlValue::where() const
{
    return fmt::format("{}:{}{}{}", m_place->fileName, line(), m_place->label.empty() ? "" : ": ",
                       m_place->label);
}

void TomlValue::fail(const std::string& problem, const std::string& fix) const
{
    throw InputError(where(), m_place->key + " " + problem, fix);
}

} // namespace zoo
