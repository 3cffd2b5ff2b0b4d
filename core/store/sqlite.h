#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace zoo {

class SqliteError : public std::runtime_error {
public:
    enum class Cause { Contents, Busy, Access, Disk };

    explicit SqliteError(const char* message, Cause why = Cause::Contents)
        : std::runtime_error(message), cause(why)
    {
    }

    Cause cause;
};

/// How long to wait for another program to let go of a file.
using Patience = std::chrono::milliseconds;
constexpr Patience kUsualPatience{30'000};

/// A prepared statement. Values are always bound, never spliced into its text.
class Statement {
public:
    Statement(sqlite3* database, const std::string& sql);

    /// Runs it once with these values.
    template <class... Values>
    void run(const Values&... values)
    {
        int index = 0;
        (bind(++index, values), ...);
        nextRow();
    }

    /// Moves to the next row of results; false, and ready to run again, when there is none.
    bool nextRow();
    bool isNull(int column) const;
    int64_t integer(int column) const;
    double real(int column) const;
    std::string text(int column) const;
    /// Each of the row's values exactly, after its type and length.
    std::string rowBytes() const;
    template <class Number>
    std::vector<Number> numbers(int column) const
    {
        const std::string bytes = text(column);
        std::vector<Number> values(bytes.size() / sizeof(Number));
        bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Number));
        return values;
    }

private:
    void bind(int index, int value) { bind(index, static_cast<int64_t>(value)); }
    void bind(int index, int64_t value);
    void bind(int index, double value); ///< NaN becomes NULL.
    void bind(int index, const std::string& value);
    void bind(int index, const char* value) { bind(index, std::string(value)); }
    void bind(int index, std::span<const std::byte> bytes);
    template <class Number>
    void bind(int index, const std::vector<Number>& values)
    {
        bind(index, std::as_bytes(std::span(values)));
    }

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
};

/// A connection to a database that exists. Everything throws SqliteError.
class Database {
public:
    static Database open(const std::filesystem::path& path, Patience patience = kUsualPatience);
    /// Read-only, on bytes that outlive it.
    static Database view(std::string_view bytes);

    void execute(const std::string& sql);
    Statement prepare(const std::string& sql) { return {m_connection.get(), sql}; }
    /// A query's first row. Throws if there is none.
    Statement firstRow(const std::string& sql);
    /// The CRC-32 of all that these queries give.
    int64_t checksum(std::span<const char* const> queries);

private:
    explicit Database(const std::string& name);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
};

} // namespace zoo
