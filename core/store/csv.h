#pragma once

#include <fmt/format.h>

#include <optional>
#include <ostream>
#include <string_view>

namespace zoo {

/// Writes CSV with the same bytes in every locale, and numbers that read back exactly.
class CsvWriter {
public:
    explicit CsvWriter(std::ostream& stream) : m_stream(stream) {}

    /// Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& operator<<(std::string_view text);

    template <class Number>
        requires std::is_arithmetic_v<Number>
    CsvWriter& operator<<(Number value)
    {
        startCell();
        fmt::format_to(std::back_inserter(m_row), "{}", value);
        return *this;
    }

    /// An empty cell if there is none.
    template <class Number>
    CsvWriter& operator<<(const std::optional<Number>& value)
    {
        return value ? *this << *value : *this << "";
    }

    void endRow();

private:
    void startCell();

    std::ostream& m_stream;
    std::string m_row;
    bool m_rowStarted = false;
};

} // namespace zoo
