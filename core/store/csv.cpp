#include "core/store/csv.h"

namespace zoo {

CsvWriter& CsvWriter::operator<<(std::string_view text)
{
    startCell();
    const std::string_view quote = text.find_first_of(",;\"\r\n\t") == std::string_view::npos ? "" : "\"";
    m_row += quote;
    if (text.find_first_of("=+-@\t\r") == 0)
        m_row += '\'';
    for (const char letter : text)
        m_row.append(letter == '"' ? 2 : 1, letter);
    m_row += quote;
    return *this;
}

void CsvWriter::startCell()
{
    if (m_rowStarted)
        m_row += ',';
    m_rowStarted = true;
}

void CsvWriter::endRow()
{
    m_stream << m_row << '\n';
    m_row.clear();
    m_rowStarted = false;
}

} // namespace zoo
