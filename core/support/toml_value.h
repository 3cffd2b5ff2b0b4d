#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zoo {

/// The numbers that a field accepts.
struct NumberRange {
    double low = 0;
    double high = 0;
    std::string_view unit;

    bool contains(double value) const { return value >= low && value <= high; }
    /// "from 0.001 to 100 kg"
    std::string describe() const;
};

/// Any text, as a TOML string.
std::string quotedToml(std::string_view text);

/// A value in a TOML file that knows where it stands, so that every error names the file, line and field.
/// Keys match in any letter case. Asking for the wrong type throws an InputError.
class TomlValue {
public:
    /// The top table of a document.
    static TomlValue parse(std::string_view text, const std::string& fileName);

    /// Checks the document's `format` key.
    void requireFormat(int newest) const;

    bool isText() const;
    bool isTable() const;

    std::string text() const;
    bool flag() const;
    double number(const NumberRange& range) const;
    int wholeNumber(const NumberRange& range) const;
    /// The index of this text among `names`.
    int choice(const std::vector<std::string>& names) const;
    /// Text without its quotes, or any other value as the file would spell it.
    std::string spelling() const;
    /// As TOML, in one layout and with no comments, so that two documents can be compared.
    std::string canonical() const;
    /// An array's elements. Any other value counts as an array of one.
    std::vector<TomlValue> items() const;
    /// Whether it is a list typed like [0,5, 1,2]: spaced, but for some commas between whole numbers.
    bool seemsToHaveDecimalCommas() const;

    std::vector<std::string> keys() const;
    void allowOnly(const std::vector<std::string>& known) const;
    std::optional<TomlValue> find(std::string_view key) const;
    /// The value at `key`; if it is missing, the error offers `example` as its value.
    TomlValue require(std::string_view key, std::string_view example) const;

    /// The same table, called `label` in its own errors and its children's.
    TomlValue labelled(std::string label) const;
    /// Where it begins, counting from 1.
    int line() const;
    /// "spider.toml:41", and the label if there is one.
    std::string where() const;
    /// Throws an InputError that reads "WHERE: KEY PROBLEM. FIX".
    [[noreturn]] void fail(const std::string& problem, const std::string& fix) const;

private:
    struct Place; // Hides toml++, which is slow to compile.
    explicit TomlValue(Place place);

    std::shared_ptr<const Place> m_place;
};

} // namespace zoo
