#include "core/store/run_reader.h"

#include "core/body/body_file.h"
#include "core/store/run_format.h"
#include "core/support/files.h"
#include "core/support/shipped.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <map>

namespace zoo {
namespace {

constexpr std::string_view kExampleFolder = "resources/examples";

void expect(bool holds, const char* otherwise)
{
    if (!holds)
        throw SqliteError(otherwise);
}

Database openRun(const std::string& name, Patience patience)
{
    if (!isExample(name)) {
        if (findShipped(kExampleFolder, name) && !std::filesystem::exists(name))
            throw InputError(name, "is not a file", fmt::format("Did you mean {}{}?", kExamplePrefix, name));
        requireReadable(name);
        if (lowerCase(name).ends_with(".toml"))
            throw InputError(name, "is a body or an experiment, not a run",
                             "Make a run from it with: zoopraxis evolve");
        return Database::open(name, patience);
    }
    const auto bytes = findShipped(kExampleFolder, std::string_view(name).substr(kExamplePrefix.size()));
    if (!bytes)
        throw InputError(name, "is not a shipped example", suggestName(name, exampleNames()));
    return Database::view(*bytes);
}

int64_t formatOf(Database& database)
{
    return database.firstRow("PRAGMA user_version").integer(0);
}

void checkFormat(Database& database, const std::string& name)
{
    expect(database.firstRow("PRAGMA application_id").integer(0) == kRunApplicationId &&
               formatOf(database) > 0,
           "it has no run's header");
    if (const int64_t format = formatOf(database); format > kRunFormat)
        throw InputError(
            name,
            fmt::format("has format {}, but this version of Zoopraxis reads up to {}", format, kRunFormat),
            "Install a newer version.");
    // SQLite would fill the missing end of a page with zeros.
    expect(isExample(name) ||
               std::filesystem::file_size(name) % database.firstRow("PRAGMA page_size").integer(0) == 0,
           "it has been cut short");
    expect(database.firstRow("PRAGMA quick_check(1)").text(0) == "ok", "its pages are inconsistent");
}

/// False for a format that has none.
bool matchesItsChecksum(Database& database)
{
    return formatOf(database) >= 4 && database.firstRow("SELECT crc FROM checksum").integer(0) ==
                                          database.checksum(runContents(formatOf(database)));
}

[[noreturn]] void refuseRun(const std::string& name, const SqliteError& error)
{
    const std::string unreadable = fmt::format("cannot be read ({})", error.what());
    switch (error.cause) {
    case SqliteError::Cause::Busy:
        throw InputError(name, "is locked by another program",
                         "Close that one, or try again when it is done.");
    case SqliteError::Cause::Access:
        throw InputError(
            name, unreadable,
            "Check its permissions, or copy it and any -journal file beside it to a folder of yours.");
    case SqliteError::Cause::Disk:
        throw InputError(name, unreadable, "Check the disk that it is on, and try again.");
    case SqliteError::Cause::Contents:
        break;
    }
    throw DamagedRun(InputError(name, fmt::format("is damaged, or is not a Zoopraxis run ({})", error.what()),
                                "Use a whole copy of a .zoorun file, or evolve it again from its seed."));
}

Run readHeading(Database& database, const std::string& name)
try {
    std::map<std::string, std::string> about;
    for (Statement rows = database.prepare("SELECT key, value FROM about"); rows.nextRow();)
        about[rows.text(0)] = rows.text(1);
    Run run{.experiment = {parseBody(about["body"], name + " (its body)")},
            .version = about["version"],
            .fingerprint = about["fingerprint"],
            .origin = about["origin"]};
    std::vector<Assignment> stored;
    for (Statement rows = database.prepare("SELECT key, value FROM settings"); rows.nextRow();)
        stored.push_back({rows.text(0), rows.text(1), name});
    run.experiment.settings = resolveSettings(stored, {}, Defaults::Coarse);
    for (const Setting& setting : settingsOf(run.experiment.settings.task)) // A checksum would miss none.
        expect(formatOf(database) >= 4 || setting.isDerived() || setting.sinceFormat > formatOf(database) ||
                   std::ranges::count(stored, setting.key, &Assignment::key) == 1,
               "a setting is missing");
    run.experiment.validate(name);
    return run;
} catch (const InputError& error) {
    if (matchesItsChecksum(
            database)) // It is as it was written, by a version that takes what this one refuses.
        throw;
    throw DamagedRun(error);
}

double finiteAt(const Statement& row, int column)
{
    expect(std::isfinite(row.real(column)), "a score is not a number");
    return row.real(column);
}

Genome genomeAt(const Statement& row, int column, int genes)
{
    Genome genome = row.numbers<float>(column);
    expect(std::ssize(genome) == genes, "a genome does not fit its network");
    expect(std::ranges::all_of(genome, [](float gene) { return std::isfinite(gene); }),
           "a weight is not a number");
    return genome;
}

struct StageRow {
    int stage = 0;
    double solved = 0;
};

/// By generation. Only a task with a curriculum has any.
std::map<int64_t, StageRow> readStages(Database& database, const std::vector<std::string>& names)
{
    std::map<int64_t, StageRow> stages;
    if (names.empty())
        return stages;
    for (Statement rows = database.prepare("SELECT generations.generation, stage, solved FROM generations "
                                           "LEFT JOIN stages USING (generation)");
         rows.nextRow();) {
        const auto name = std::ranges::find(names, rows.text(1));
        expect(name != names.end(), "a stage is missing");
        stages[rows.integer(0)] = {static_cast<int>(name - names.begin()), finiteAt(rows, 2)};
    }
    return stages;
}

/// Of a run whose bodies evolve.
struct StoredCreatures {
    Creatures alive;
    std::map<int64_t, std::shared_ptr<const Creature>> champions; ///< By generation.
};

StoredCreatures readCreatures(Database& database, Experiment experiment, const std::string& name)
try {
    StoredCreatures stored;
    if (formatOf(database) < 5)
        return stored;
    std::map<int64_t, std::shared_ptr<const Creature>> all;
    const auto creatureAt = [&](const Statement& row, int column) {
        expect(all.contains(row.integer(column)), "a body is missing");
        return all[row.integer(column)];
    };
    for (Statement rows = database.prepare(
             "SELECT body, parent, generation, change, fitness, weights, source FROM bodies ORDER BY body");
         rows.nextRow();) {
        experiment.body = parseBody(rows.text(6), name + " (an evolved body)");
        const Creature creature{static_cast<int>(rows.integer(0)),
                                rows.isNull(1) ? nullptr : creatureAt(rows, 1),
                                static_cast<int>(rows.integer(2)),
                                rows.text(3),
                                finiteAt(rows, 4),
                                genomeAt(rows, 5, experiment.geneCount()),
                                experiment.body};
        all[creature.id] = std::make_shared<const Creature>(creature);
    }
    for (Statement rows = database.prepare("SELECT body FROM bodies WHERE rank NOT NULL ORDER BY rank");
         rows.nextRow();)
        stored.alive.push_back(creatureAt(rows, 0));
    for (Statement rows = database.prepare("SELECT generation, body FROM champion_bodies"); rows.nextRow();)
        stored.champions[rows.integer(0)] = creatureAt(rows, 1);
    return stored;
} catch (const InputError& error) {
    throw DamagedRun(error);
}

std::map<int64_t, std::shared_ptr<const Champion>>
readChampions(Database& database, int genes, StoredCreatures& creatures, std::map<int64_t, StageRow>& stages)
{
    std::map<int64_t, std::shared_ptr<const Champion>> champions;
    // The first walks have no champion_trials, and no run before format 3 has their starts.
    const bool hasTrials = database.prepare("PRAGMA table_info(champion_trials)").nextRow();
    Statement rows = database.prepare(
        fmt::format("SELECT generation, champions.fitness, search_fitness, weights, coalesce(trials.fitness, "
                    "champions.fitness), {} "
                    "FROM champions LEFT JOIN {} AS trials USING (generation)",
                    formatOf(database) >= 3 ? "start" : "0",
                    hasTrials ? "champion_trials" : "(SELECT generation, fitness FROM champions)"));
    while (rows.nextRow()) {
        const std::shared_ptr<const Creature> creature = creatures.champions[rows.integer(0)];
        expect(creatures.alive.empty() == !creature, "a champion's body is missing");
        champions[rows.integer(0)] = std::make_shared<const Champion>(Champion{
            static_cast<int>(rows.integer(0)), finiteAt(rows, 1), finiteAt(rows, 2),
            genomeAt(rows, 3, creature ? static_cast<int>(creature->genome.size()) : genes),
            finiteAt(rows, 4), stages[rows.integer(0)].stage, static_cast<int>(rows.integer(5)), creature});
    }
    return champions;
}

std::vector<Generation> readHistory(Database& database, const Experiment& experiment,
                                    StoredCreatures& creatures)
{
    auto stages = readStages(database, experiment.curriculum().stages);
    auto champions = readChampions(database, experiment.geneCount(), creatures, stages);
    std::vector<Generation> history;
    Statement rows =
        database.prepare("SELECT generation, best, mean, deviation, lower_quartile, upper_quartile, "
                         "evaluations, steps, diverged, champion FROM generations ORDER BY generation");
    while (rows.nextRow()) {
        expect(rows.integer(0) == std::ssize(history), "a generation is missing");
        expect(champions.contains(rows.integer(9)), "a champion is missing");
        history.push_back({static_cast<int>(history.size()),
                           finiteAt(rows, 1),
                           finiteAt(rows, 2),
                           finiteAt(rows, 3),
                           finiteAt(rows, 4),
                           finiteAt(rows, 5),
                           {rows.integer(6), rows.integer(7), rows.integer(8)},
                           champions[rows.integer(9)],
                           stages[rows.integer(0)].stage,
                           stages[rows.integer(0)].solved});
    }
    return history;
}

Population readPopulation(Database& database, int genes)
{
    Population population;
    for (Statement rows = database.prepare("SELECT fitness, weights FROM population ORDER BY rank");
         rows.nextRow();) {
        if (!rows.isNull(0))
            population.fitness.push_back(finiteAt(rows, 0));
        population.genomes.push_back(genomeAt(rows, 1, genes));
    }
    return population;
}

std::shared_ptr<const EliteMap> readMap(Database& database, const Experiment& experiment)
{
    EliteMap map{experiment.task().descriptors(experiment)};
    const int genes = experiment.geneCount();
    for (Statement rows = database.prepare("SELECT cell, fitness, retests, generation, descriptors, gait, "
                                           "weights FROM cells ORDER BY cell");
         rows.nextRow();) {
        const Elite& elite = map.elites.emplace_back(
            Elite{static_cast<int>(rows.integer(0)), finiteAt(rows, 1), static_cast<int>(rows.integer(2)),
                  static_cast<int>(rows.integer(3)), rows.numbers<float>(4), rows.text(5),
                  genomeAt(rows, 6, genes)});
        expect(elite.descriptors.size() == map.descriptors.size() &&
                   map.cellOf(elite.descriptors) == elite.cell,
               "an elite does not fit its cell");
    }
    return std::make_shared<const EliteMap>(std::move(map));
}

} // namespace

bool isExample(std::string_view name)
{
    return sameName(name.substr(0, kExamplePrefix.size()), kExamplePrefix);
}

std::vector<std::string> exampleNames()
{
    std::vector<std::string> names = shippedNames(kExampleFolder);
    for (std::string& name : names)
        name.insert(0, kExamplePrefix);
    return names;
}

std::optional<std::string> exampleOf(const Body& body, const std::string& task)
{
    const std::string& own = Settings(task).definition().traits.example;
    const std::string name = own.empty() ? body.name : own;
    return isShipped(body) && findShipped(kExampleFolder, name)
               ? std::optional(std::string(kExamplePrefix) + name)
               : std::nullopt;
}

Run loadRun(const std::string& name, Patience patience)
{
    try {
        Database database = openRun(name, patience);
        database.execute("BEGIN"); // One checkpoint throughout, even if a writer is at work.
        checkFormat(database, name);
        Run run = readHeading(database, name);
        StoredCreatures creatures = readCreatures(database, run.experiment, name);
        run.history = readHistory(database, run.experiment, creatures);
        run.creatures = creatures.alive;
        const Experiment latest =
            run.history.empty() ? run.experiment : run.experimentOf(*run.history.back().champion);
        run.population = readPopulation(database, latest.geneCount());

        if (formatOf(database) >= 3)
            for (Statement row = database.prepare("SELECT numbers FROM search_memory"); row.nextRow();)
                run.searchMemory = row.numbers<double>(0);
        if (run.experiment.settings.search == kMapSearch && !run.history.empty())
            run.map = readMap(database, run.experiment);

        const size_t size = run.creatures.empty() ? run.experiment.settings.population : 1;
        const Population& found = run.population;
        expect(run.history.empty() ? found.fitness.empty()
                                   : found.fitness.size() == size && found.genomes.size() == size,
               "its population is incomplete");
        expect(std::ranges::all_of(run.searchMemory, [](double number) { return std::isfinite(number); }),
               "the search's memory is not all numbers");
        expect(run.history.empty() ||
                   run.experiment.makeOptimiser(run.searchState())->save().memory == run.searchMemory,
               "the search's memory is incomplete");
        expect(formatOf(database) < 4 || matchesItsChecksum(database),
               "its checksum is wrong, so it was altered, or copied while it was being saved");
        return run;
    } catch (const SqliteError& error) {
        refuseRun(name, error);
    }
}

} // namespace zoo
