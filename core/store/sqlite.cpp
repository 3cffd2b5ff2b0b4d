#include "core/store/sqlite.h"

#include <sqlite3.h>

#include <bit>
#include <cstring>

namespace zoo {
namespace {

static_assert(std::endian::native == std::endian::little, "Run files hold little-endian floats");

void check(int status, sqlite3* connection)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        throw SqliteError(sqlite3_errmsg(connection));
}

} // namespace

Statement::Statement(sqlite3* database, const std::string& sql) : m_statement(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(database, sql.c_str(), -1, &prepared, nullptr), database);
    m_statement.reset(prepared);
}

bool Statement::nextRow()
{
    if (sqlite3_step(m_statement.get()) == SQLITE_ROW)
        return true;
    check(sqlite3_reset(m_statement.get()), sqlite3_db_handle(m_statement.get()));
    return false;
}

bool Statement::isNull(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

double Statement::real(int column) const
{
    return sqlite3_column_double(m_statement.get(), column);
}

std::string Statement::text(int column) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), column));
    return {bytes, bytes + sqlite3_column_bytes(m_statement.get(), column)};
}

void Statement::bind(int index, int64_t value)
{
    sqlite3_bind_int64(m_statement.get(), index, value);
}

void Statement::bind(int index, double value)
{
    sqlite3_bind_double(m_statement.get(), index, value);
}

void Statement::bind(int index, const std::string& value)
{
    sqlite3_bind_text64(m_statement.get(), index, value.data(), value.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Statement::bind(int index, std::span<const std::byte> bytes)
{
    sqlite3_bind_blob64(m_statement.get(), index, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
}

Database::Database(const std::string& name) : m_connection(nullptr, sqlite3_close_v2)
{
    constexpr int kPatience = 30'000; // ms that a reader and the writer wait for each other.
    sqlite3* connection = nullptr;
    // Readers ask for writing too, to roll back what a killed writer left. A protected file still opens.
    const int status = sqlite3_open_v2(name.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
    m_connection.reset(connection);
    check(status, connection);
    sqlite3_busy_timeout(connection, kPatience);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr); // Run files come from strangers.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
}

Database Database::open(const std::filesystem::path& path)
{
    return Database(std::filesystem::absolute(path).string()); // So that no name is taken for a URI.
}

Database Database::view(std::string_view bytes)
{
    Database database(":memory:");
    auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    check(sqlite3_deserialize(database.m_connection.get(), "main", data, std::ssize(bytes), std::ssize(bytes),
                              SQLITE_DESERIALIZE_READONLY),
          database.m_connection.get());
    return database;
}

void Database::execute(const std::string& sql)
{
    check(sqlite3_exec(m_connection.get(), sql.c_str(), nullptr, nullptr, nullptr), m_connection.get());
}

Statement Database::firstRow(const std::string& sql)
{
    Statement query = prepare(sql);
    if (!query.nextRow())
        throw SqliteError("a row is missing");
    return query;
}

} // namespace zoo
