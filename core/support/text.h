#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zoo {

/// Lowers ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// Names that users type match in any letter case.
bool sameName(std::string_view a, std::string_view b);

/// The pieces between separators, without surrounding blanks. Empty pieces are kept.
std::vector<std::string> splitText(std::string_view text, char separator);

/// With the minus signs and blanks of typeset text, as pasted from a page, replaced by a keyboard's.
std::string withPlainSigns(std::string_view text);

/// The finite number that all of `text` spells, with a decimal point in every locale.
std::optional<double> parseNumber(std::string_view text);

/// The numbers between separators, or none if anything else is among them.
std::vector<double> parseNumbers(std::string_view text, char separator);

/// In lower case, with _ for any run of characters that some file system or shell might mind.
std::string safeFileName(std::string_view text, size_t mostBytes = 200);

/// Roughly: "40 s", "3 min", "2 h 10 min".
std::string describeDuration(double seconds);

/// The keys of a map, or the firsts of a list of pairs.
template <class Pairs>
std::vector<std::string> keysOf(const Pairs& pairs)
{
    std::vector<std::string> keys;
    keys.reserve(pairs.size());
    for (const auto& pair : pairs)
        keys.push_back(pair.first);
    return keys;
}

/// The fix for an unknown name: `Did you mean "mass"?`, or the known names if none is near.
std::string suggestName(std::string_view unknown, const std::vector<std::string>& known);

} // namespace zoo
