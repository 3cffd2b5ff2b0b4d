#include "core/support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace zoo {
namespace {

std::string_view trimmed(std::string_view text)
{
    const size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j)
            diagonal = std::exchange(row[j],
                                     std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    return lower;
}

bool sameName(std::string_view a, std::string_view b)
{
    return a.size() == b.size() && lowerCase(a) == lowerCase(b);
}

std::vector<std::string> splitText(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string withPlainSigns(std::string_view text)
{
    std::string plain(text);
    for (const char* minus : {"−", "–"})
        boost::replace_all(plain, minus, "-");
    for (const char* unbreakable : {"\u00a0", "\u202f"})
        boost::replace_all(plain, unbreakable, " ");
    return plain;
}

std::optional<double> parseNumber(std::string_view text)
{
    const std::string plain = withPlainSigns(text);
    text = trimmed(plain);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::vector<double> parseNumbers(std::string_view text, char separator)
{
    std::vector<double> numbers;
    for (const std::string& piece : splitText(text, separator)) {
        const std::optional<double> number = parseNumber(piece);
        if (!number)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::string safeFileName(std::string_view text, size_t mostBytes)
{
    while (mostBytes < text.size() && (text[mostBytes] & 0xc0) == 0x80 &&
           mostBytes > 0) // Within a UTF-8 character.
        --mostBytes;
    const std::string lower = lowerCase(text.substr(0, mostBytes));
    std::string name;
    for (size_t place = 0; place < lower.size(); ++place) {
        const char letter = lower[place];
        const auto isDigit = [&](size_t at) {
            return at < lower.size() && lower[at] >= '0' && lower[at] <= '9';
        };
        const bool decimalPoint = letter == '.' && place > 0 && isDigit(place + 1);
        if (isDigit(place) || (letter & 0x80) != 0 || (letter >= 'a' && letter <= 'z') || decimalPoint ||
            letter == '-' || letter == '=' || letter == '+')
            name += letter;
        else if (!name.ends_with('_'))
            name += '_';
    }
    return name.empty() ? "_" : name;
}

std::string describeDuration(double seconds)
{
    const long minutes = std::lround(seconds / 60);
    if (seconds < 100)
        return fmt::format("{:.0f} s", std::ceil(seconds));
    return minutes < 60 ? fmt::format("{} min", minutes)
                        : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string suggestName(std::string_view unknown, const std::vector<std::string>& known)
{
    constexpr size_t kLongestCompared = 100;
    constexpr size_t kMostListed = 24;
    if (known.empty())
        return "There are none to choose from.";

    const std::string typed = lowerCase(unknown.substr(0, kLongestCompared));
    const auto distance = [&](const std::string& name) { return editDistance(typed, lowerCase(name)); };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    const bool tied = std::ranges::count(known, distance(nearest), distance) > 1;
    if (!tied && distance(nearest) <= (typed.size() + 1) / 2)
        return fmt::format("Did you mean \"{}\"?", nearest);

    const size_t listed = std::min(known.size(), kMostListed);
    return fmt::format("Use one of: {}{}", fmt::join(known.begin(), known.begin() + listed, ", "),
                       listed < known.size() ? ", …" : ".");
}

} // namespace zoo
