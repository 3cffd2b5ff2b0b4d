#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace zoo {

// The run file's format, which docs/files.md explains. A change needs a new number and a migration.

constexpr int kRunFormat = 5;
constexpr int kRunApplicationId = 0x5a6f6f50; // "ZooP"

/// The statements that bring a file of each format, from 0 (an empty file), to the next.
constexpr std::array<const char*, kRunFormat> kRunMigrations = {R"(
CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE champions (
    generation INTEGER PRIMARY KEY, fitness REAL NOT NULL, search_fitness REAL NOT NULL, weights BLOB NOT NULL);
CREATE TABLE champion_trials (generation INTEGER PRIMARY KEY REFERENCES champions, fitness REAL NOT NULL);
CREATE TABLE generations (
    generation INTEGER PRIMARY KEY, best REAL NOT NULL, mean REAL NOT NULL, deviation REAL NOT NULL,
    lower_quartile REAL NOT NULL, upper_quartile REAL NOT NULL,
    evaluations INTEGER NOT NULL, steps INTEGER NOT NULL, diverged INTEGER NOT NULL,
    champion INTEGER NOT NULL REFERENCES champions);
CREATE TABLE population (rank INTEGER PRIMARY KEY, fitness REAL, weights BLOB NOT NULL);
)",
                                                                R"(
CREATE TABLE stages (generation INTEGER PRIMARY KEY REFERENCES generations, stage TEXT NOT NULL, solved REAL NOT NULL);
)",
                                                                R"(
CREATE TABLE search_memory (numbers BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS champion_trials (generation INTEGER PRIMARY KEY REFERENCES champions, fitness REAL NOT NULL);
ALTER TABLE champion_trials ADD start INTEGER NOT NULL DEFAULT 0;
)",
                                                                R"(
CREATE TABLE checksum (crc INTEGER NOT NULL);
)",
                                                                R"(
CREATE TABLE cells (
    cell INTEGER PRIMARY KEY, fitness REAL NOT NULL, retests INTEGER NOT NULL, generation INTEGER NOT NULL,
    gait TEXT NOT NULL, descriptors BLOB NOT NULL, weights BLOB NOT NULL);
CREATE TABLE bodies (
    body INTEGER PRIMARY KEY, parent INTEGER REFERENCES bodies, generation INTEGER NOT NULL, change TEXT NOT NULL,
    fitness REAL NOT NULL, weights BLOB NOT NULL, source TEXT NOT NULL, rank INTEGER);
CREATE TABLE champion_bodies (generation INTEGER PRIMARY KEY REFERENCES champions, body INTEGER NOT NULL REFERENCES bodies);
)"};

/// What the checksum covers: every other table, and the format.
constexpr std::array kRunContents = {"PRAGMA user_version",
                                     "SELECT * FROM about ORDER BY key",
                                     "SELECT * FROM settings ORDER BY key",
                                     "SELECT * FROM champions ORDER BY generation",
                                     "SELECT * FROM champion_trials ORDER BY generation",
                                     "SELECT * FROM generations ORDER BY generation",
                                     "SELECT * FROM stages ORDER BY generation",
                                     "SELECT * FROM population ORDER BY rank",
                                     "SELECT * FROM search_memory",
                                     "SELECT * FROM cells ORDER BY cell",
                                     "SELECT * FROM bodies ORDER BY body",
                                     "SELECT * FROM champion_bodies ORDER BY generation"};

/// Those of them that a format with a checksum has.
constexpr std::span<const char* const> runContents(int64_t format)
{
    return std::span(kRunContents).first(kRunContents.size() - (format < 5 ? 3 : 0));
}

} // namespace zoo
