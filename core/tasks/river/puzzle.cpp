#include "core/tasks/river/puzzle.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/toml_value.h"
#include "core/support/units.h"

#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

constexpr std::string_view kCellMarks = ".fo~x="; // In the order of Cell.
constexpr std::string_view kMarksKey = ". grass, f food, o stone, ~ water, x trap, = bridge";

} // namespace

RiverMap readMap(const std::string& text, const std::string& where)
{
    std::vector<std::string> rows = splitText(lowerCase(text), '\n');
    for (std::string& row : rows)
        std::erase_if(row, [](char mark) { return mark == ' ' || mark == '\t' || mark == '\r'; });
    std::erase(rows, "");
    if (rows.size() != RiverMap::kSide)
        throw InputError(where, fmt::format("map has {} rows", rows.size()),
                         fmt::format("Give {}.", RiverMap::kSide));

    RiverMap map{.painted = true};
    for (int row = 0; row < RiverMap::kSide; ++row) {
        if (const size_t bad = rows[row].find_first_not_of(kCellMarks); bad != std::string::npos)
            throw InputError(where,
                             fmt::format("map has an unknown mark in row {}, column {}", row + 1, bad + 1),
                             fmt::format("Use: {}.", kMarksKey));
        if (rows[row].size() != RiverMap::kSide)
            throw InputError(where, fmt::format("map has {} cells in row {}", rows[row].size(), row + 1),
                             fmt::format("Give {}.", RiverMap::kSide));
        for (int column = 0; column < RiverMap::kSide; ++column)
            map.at({column, RiverMap::kSide - 1 - row}) =
                static_cast<Cell>(kCellMarks.find(rows[row][column]));
    }
    return map;
}

std::string spellMap(const RiverMap& map)
{
    std::string text = "'''\n";
    for (int row = RiverMap::kSide - 1; row >= 0; --row) {
        for (int column = 0; column < RiverMap::kSide; ++column) {
            text += kCellMarks[static_cast<int>(map.at({column, row}))];
            text += column + 1 < RiverMap::kSide ? ' ' : '\n';
        }
    }
    return text + "'''";
}

Start parsePuzzle(std::string_view text, const std::string& fileName)
{
    const TomlValue document = TomlValue::parse(text, fileName);
    document.requireFormat(1);
    document.allowOnly({"format", "x", "y", "heading", "map"});
    const NumberRange onGrid{0, RiverMap::kSide - 1, "m"};
    const TomlValue map = document.require("map", "'''…'''");
    const std::optional<TomlValue> heading = document.find("heading");
    return {.x = document.require("x", "3").number(onGrid),
            .y = document.require("y", "10").number(onGrid),
            .heading = heading ? toRadians(heading->number({-360, 360, "degrees"})) : 0,
            .layout = AnyValue(readMap(map.text(), map.where()))};
}

void writePuzzle(std::ostream& stream, const Start& start)
{
    stream << fmt::format(
        "format = 1\n\n# Where the creature begins, in metres from the bottom left cell, and degrees.\n"
        "x = {}\ny = {}\nheading = {:.0f}\n\n# {}\nmap = {}\n",
        start.x, start.y, toDegrees(start.heading), kMarksKey, spellMap(mapOf(start)));
}

} // namespace zoo
