#include "core/store/run_writer.h"

#include "core/store/run_format.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

#include <set>

namespace zoo {

namespace fs = std::filesystem;

namespace {

void writeHeading(Database& database, const Run& run)
{
    Statement about = database.prepare("REPLACE INTO about VALUES (?, ?)");
    about.run("body", run.experiment.body->source);
    about.run("version", run.version);
    about.run("fingerprint", run.fingerprint);
    about.run("origin", run.origin);
    about.run("command", run.command());
    Statement settings = database.prepare("REPLACE INTO settings VALUES (?, ?)");
    for (const Setting& setting : settingsOf(run.experiment.settings.task))
        if (!setting.isDerived())
            settings.run(setting.key, setting.textIn(run.experiment.settings));
}

void appendHistory(Database& database, const Run& run)
{
    const std::span history(run.history);
    const std::vector<std::string> stages = run.experiment.curriculum().stages;
    const int64_t stored =
        database.firstRow("SELECT coalesce(max(generation) + 1, 0) FROM generations").integer(0);
    Statement champions = database.prepare("INSERT INTO champions VALUES (?, ?, ?, ?)");
    Statement generations = database.prepare("INSERT INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const Generation& row : history.subspan(std::min<size_t>(stored, history.size()))) {
        const Champion& champion = *row.champion;
        if (champion.generation == row.index) {
            champions.run(champion.generation, champion.fitness, champion.searchFitness, champion.genome);
            if (champion.trialFitness != champion.fitness ||
                champion.shownStart != 0) // Or it says nothing new.
                database.prepare("INSERT INTO champion_trials VALUES (?, ?, ?)")
                    .run(row.index, champion.trialFitness, champion.shownStart);
        }
        generations.run(row.index, row.best, row.mean, row.deviation, row.lowerQuartile, row.upperQuartile,
                        row.effort.evaluations, row.effort.steps, row.effort.diverged, champion.generation);
        if (!stages.empty())
            database.prepare("INSERT INTO stages VALUES (?, ?, ?)")
                .run(row.index, stages[row.stage], row.solved);
    }
}

void replaceSearchState(Database& database, const Run& run)
{
    const Population& population = run.population;
    database.execute("DELETE FROM population; DELETE FROM search_memory");
    if (!run.searchMemory.empty())
        database.prepare("INSERT INTO search_memory VALUES (?)").run(run.searchMemory);
    Statement insert = database.prepare("INSERT INTO population VALUES (?, ?, ?)");
    for (int rank = 0; rank < std::ssize(population.genomes); ++rank)
        insert.run(rank, population.fitness.empty() ? std::nan("") : population.fitness[rank],
                   population.genomes[rank]);
}

void replaceMap(Database& database, const EliteMap& map)
{
    database.execute("DELETE FROM cells");
    Statement insert = database.prepare("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (const Elite& elite : map.elites)
        insert.run(elite.cell, elite.fitness, elite.retests, elite.generation, elite.behaviour,
                   elite.descriptors, elite.genome);
}

/// Those that are alive or were champions, and their ancestors.
void replaceBodies(Database& database, const Run& run)
{
    database.execute("DELETE FROM champion_bodies; DELETE FROM bodies");
    Statement insert = database.prepare("INSERT INTO bodies VALUES (?, nullif(?, -1), ?, ?, ?, ?, ?, NULL)");
    std::set<int> written;
    const auto writeLine = [&](const Creature* each) {
        for (; each && written.insert(each->id).second; each = each->parent.get())
            insert.run(each->id, each->parent ? each->parent->id : -1, each->generation, each->change,
                       each->fitness, each->genome, each->body->source);
    };
    for (int rank = 0; const std::shared_ptr<const Creature>& creature : run.creatures) {
        writeLine(creature.get());
        database.prepare("UPDATE bodies SET rank = ? WHERE body = ?").run(rank++, creature->id);
    }
    for (const Generation& row : run.history) {
        if (row.champion->generation == row.index) {
            writeLine(row.champion->creature.get());
            database.prepare("INSERT INTO champion_bodies VALUES (?, ?)")
                .run(row.index, row.champion->creature->id);
        }
    }
}

void refuseExample(const fs::path& path)
{
    if (isExample(path.string()))
        throw InputError(path.string(), "shipped examples are read-only",
                         "Name a file. To build on an example, use: zoopraxis evolve --from " +
                             path.string());
}

} // namespace

RunWriter::RunWriter(const fs::path& path, const Run& run, Overwrite overwrite) : m_path(path)
{
    refuseExample(path);
    requireExtension(path, {".zoorun", ".sqlite", ".db", ""});
    requireWritable(path, overwrite);
    // The file is made under another name and renamed when whole. Rivals for the path meet at that name's
    // lock.
    const fs::path draft = fs::path(path).replace_filename(".unfinished-" + path.filename().string());
    m_lock = std::make_unique<WriteLock>(draft, WriteLock::IfMissing::Create, path.string());
    try {
        requireWritable(path, overwrite);
        std::optional<WriteLock> replaced;
        if (fs::exists(path))
            replaced.emplace(path, WriteLock::IfMissing::Fail, path.string());
        fs::resize_file(draft, 0);
        if (!saveTo(draft, run, kUsualPatience))
            throw InputError(draft.string(), "is locked by another program", "Close that one.");
        fs::remove(path.string() +
                   "-journal"); // A killed writer's, which SQLite would apply to the new file.
        requireMoved(replaced ? replaced->replaceWith(draft) : platform::moveFile(draft, path), path);
    } catch (...) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

RunWriter::RunWriter(const fs::path& path) : m_path(path)
{
    refuseExample(path);
    requireReadable(path);
    requireWritable(path, Overwrite::Yes); // The journal goes beside it.
    m_lock = std::make_unique<WriteLock>(path, WriteLock::IfMissing::Fail, path.string());
}

void RunWriter::save(const Run& run, const std::stop_token& stop, const Notify& waiting)
{
    constexpr Patience kEachTry{1000};
    for (bool first = true; !saveTo(m_path, run, kEachTry); first = false) {
        if (stop.stop_requested()) {
            fs::path spare = m_path;
            for (int copy = 2; fs::exists(spare); ++copy)
                spare.replace_filename(fmt::format("{}-{}.zoorun", m_path.stem().string(), copy));
            const RunWriter rescued(spare, run, Overwrite::No);
            throw std::runtime_error(
                fmt::format("{}: is held open by another program, so the run is saved as {} instead.",
                            m_path.string(), spare.string()));
        }
        if (first && waiting)
            waiting(m_path.string() +
                    " is held open by another program. The run will be saved once that lets go.");
    }
}

Effort RunWriter::evolve(Run& run, int threads, const decltype(EvolutionHooks::report)& report,
                         const std::stop_token& stop, const Notify& waiting)
{
    constexpr Patience kBriefly{100};
    if (!run.finished())
        run.adoptArithmetic();
    bool saved = false;
    const auto checkpoint = [&](const Run& latest) { saved = saveTo(m_path, latest, kBriefly); };
    const Effort effort = zoo::evolve(run, threads, {checkpoint, report}, stop);
    if (!saved)
        save(run, stop, waiting);
    return effort;
}

bool RunWriter::saveTo(const fs::path& file, const Run& run, Patience patience) const
{
    try {
        Database database =
            Database::open(file, patience); // Closing it without the COMMIT rolls everything back.
        database.execute("BEGIN EXCLUSIVE");
        for (int64_t format = database.firstRow("PRAGMA user_version").integer(0); format < kRunFormat;
             ++format)
            database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                         kRunApplicationId, format + 1, kRunMigrations.at(format)));
        writeHeading(database, run);
        appendHistory(database, run);
        replaceSearchState(database, run);
        if (run.map)
            replaceMap(database, *run.map);
        if (!run.creatures.empty())
            replaceBodies(database, run);
        database.execute("DELETE FROM checksum");
        database.prepare("INSERT INTO checksum VALUES (?)").run(database.checksum(kRunContents));
        database.execute("COMMIT");
        return true;
    } catch (const SqliteError& error) {
        using enum SqliteError::Cause;
        if (error.cause == Busy)
            return false;
        const char* advice =
            error.cause == Contents ? "Something else has altered it. Evolve it again from its seed."
            : error.cause == Access ? "Check that the file and its folder are still there, and are yours."
            : file == m_path        ? "Its last checkpoint is whole: free some disk space, then resume it."
                                    : "Free some disk space, or choose another folder.";
        throw std::runtime_error(
            fmt::format("{}: could not be saved ({}). {}", m_path.string(), error.what(), advice));
    }
}

} // namespace zoo
