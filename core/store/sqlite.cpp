#include "core/store/sqlite.h"

#include <boost/crc.hpp>
#include <sqlite3.h>

#include <bit>
#include <cstring>

namespace zoo {
namespace {

static_assert(std::endian::native == std::endian::little, "Run files hold little-endian floats");

SqliteError::Cause causeOf(int status)
{
    switch (status) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
        return SqliteError::Cause::Busy;
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
    case SQLITE_READONLY:
        return SqliteError::Cause::Access;
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
        return SqliteError::Cause::Disk;
    default:
        return SqliteError::Cause::Contents;
    }
}

void check(int status, sqlite3* connection)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        throw SqliteError(sqlite3_errmsg(connection), causeOf(status));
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

std::string Statement::rowBytes() const
{
    std::string bytes;
    const auto add = [&](auto number) {
        bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    };
    for (int column = 0; column < sqlite3_column_count(m_statement.get()); ++column) {
        const int type = sqlite3_column_type(m_statement.get(), column);
        bytes += static_cast<char>(type);
        if (type == SQLITE_INTEGER) {
            add(integer(column));
        } else if (type == SQLITE_FLOAT) {
            add(real(column));
        } else {
            const std::string value = text(column);
            add(static_cast<int64_t>(value.size()));
            bytes += value;
        }
    }
    return bytes;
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
    sqlite3* connection = nullptr;
    // Readers ask for writing too, to roll back what a killed writer left. A protected file still opens.
    const int status = sqlite3_open_v2(name.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
    m_connection.reset(connection);
    check(status, connection);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr); // Run files come from strangers.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
}

Database Database::open(const std::filesystem::path& path, Patience patience)
{
    Database database(std::filesystem::absolute(path).string()); // So that no name is taken for a URI.
    sqlite3_busy_timeout(database.m_connection.get(), static_cast<int>(patience.count()));
    return database;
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

int64_t Database::checksum(std::span<const char* const> queries)
{
    boost::crc_32_type crc;
    for (const char* query : queries) {
        for (Statement rows = prepare(query); rows.nextRow();) {
            const std::string bytes = rows.rowBytes();
            crc.process_bytes(bytes.data(), bytes.size());
        }
    }
    return crc.checksum();
}

} // namespace zoo
