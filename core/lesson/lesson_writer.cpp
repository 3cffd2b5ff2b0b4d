#include "core/body/body_file.h"
#include "core/lesson/lesson_text.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/study/study.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include "core/study/class_lab.h"
#include "core/support/attachments.h"
#include "core/trial/damage.h"
#include <ostream>

namespace zoo {
namespace {

namespace fs = std::filesystem;

/// The files that go inside a lesson, while it is being written.
class AssetsFolder {
public:
    explicit AssetsFolder(fs::path folder) : m_folder(std::move(folder)) {}

    // Each returns the name that the lesson gives the file, in quotes.

    std::string packRun(const std::string& name) const
    {
        if (isExample(name))
            return quotedToml(name);
        const Run run = loadRun(name);
        const auto same = [&](const fs::path& copy) {
            const Run other = loadRun(copy.string());
            return other.experiment.body->source == run.experiment.body->source &&
                   other.experiment.settings == run.experiment.settings &&
                   other.history.size() == run.history.size() &&
                   other.population.genomes == run.population.genomes;
        };
        return pack(fs::path(name).stem().string(), ".zoorun", same,
                    [&](const fs::path& copy) { const RunWriter writer(copy, run, Overwrite::No); });
    }

    std::string packBody(const Body& body) const
    {
        if (isShipped(body))
            return quotedToml(body.name);
        return pack(
            body.name, ".toml", [&](const fs::path& copy) { return readTextFile(copy) == body.source; },
            [&](const fs::path& copy) {
                writeFile(copy, Overwrite::No, [&](std::ostream& stream) { stream << body.source; });
            });
    }

    std::string packStudy(const fs::path& study) const
    {
        if (!study.is_absolute())
            return quotedToml(study.string());
        if (!fs::is_directory(study))
            throw InputError(study.string(), "is not the folder of a study's runs",
                             "Run the study, and name the folder that it makes.");
        const auto same = [&](const fs::path& copy) {
            return std::ranges::all_of(fs::recursive_directory_iterator(study), [&](const fs::path& file) {
                const fs::path twin = copy / file.lexically_relative(study);
                return fs::is_directory(file) ||
                       (fs::exists(twin) && fs::file_size(twin) == fs::file_size(file));
            });
        };
        return pack(study.stem().string(), ".study", same,
                    [&](const fs::path& copy) { fs::copy(study, copy, fs::copy_options::recursive); });
    }

private:
    template <class Same, class Write>
    std::string pack(const std::string& stem, const char* extension, Same same, Write write) const
    {
        const std::string safe = safeFileName(stem, 80);
        fs::path copy = m_folder / (safe + extension);
        for (int number = 2; fs::exists(copy) && !same(copy); ++number)
            copy = m_folder / fmt::format("{}-{}{}", safe, number, extension);
        if (!fs::exists(copy))
            write(copy);
        return quotedToml(copy.filename().string());
    }

    fs::path m_folder;
};

/// "key = value" entries.
using Entries = std::vector<std::string>;

std::string inlineTable(const Entries& entries)
{
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

template <class Numbers>
std::string listOf(const Numbers& numbers)
{
    return fmt::format("[{}]", fmt::join(numbers.begin(), numbers.end(), ", "));
}

/// For an older file, all that the two sets of defaults read differently is spelled out.
std::vector<Assignment> settingsToSpell(const Experiment& experiment, Defaults defaults)
{
    std::vector<Assignment> changes = experiment.changes();
    for (const Setting& setting : settingsOf(experiment.settings.task))
        if (defaults == Defaults::Coarse && (!setting.coarse.empty() || setting.key.ends_with("steps")) &&
            std::ranges::count(changes, setting.key, &Assignment::key) == 0)
            changes.push_back({setting.key, setting.textIn(experiment.settings)});
    return changes;
}

Entries creatureEntries(const Entrant& creature, const AssetsFolder& assets, Defaults defaults)
{
    if (!creature.run.empty()) {
        Entries entries = {"run = " + assets.packRun(creature.run)};
        if (creature.generation)
            entries.push_back(fmt::format("generation = {}", *creature.generation));
        return entries;
    }
    const Experiment& experiment = creature.experiment;
    Entries settings = {"task = " + quotedToml(experiment.settings.task)};
    for (const Assignment& change : settingsToSpell(experiment, defaults))
        settings.push_back(spellSetting(change));
    Entries entries = {"body = " + assets.packBody(*experiment.body), "settings = " + inlineTable(settings)};
    if (experiment.shownStart != 0)
        entries.push_back(fmt::format("shown_start = {}", experiment.shownStart));
    const std::optional<double> seed = parseNumber(splitText(creature.name, ' ').back());
    const bool random = seed && *seed >= 0 && *seed <= 1e9 &&
                        creature.genome == experiment.randomGenome(static_cast<int>(*seed));
    entries.push_back(random ? fmt::format("brain = {}", static_cast<int>(*seed))
                             : "weights = " + listOf(creature.genome));
    return entries;
}

void addStart(const Start& start, const Experiment& experiment, Entries& entries)
{
    if (start == experiment.standardStart())
        return;
    entries.push_back("start = " + listOf(std::array{start.x, start.y, toDegrees(start.heading)}));
    std::ranges::move(experiment.task().spellOptions(start), std::back_inserter(entries));
}

void addInterventions(const Interventions& done, const Experiment& experiment, Entries& entries)
{
    if (std::ranges::any_of(done, &Intervention::cut))
        entries.push_back("cut = " + quotedToml(describeCuts(done, experiment)));
    if (std::ranges::any_of(done, &Intervention::isInjury))
        entries.push_back("damage = " + quotedToml(describeDamage(done, experiment)));
    std::string shoves;
    for (const Intervention& each : done)
        if (const Shove* shove = each.shove())
            shoves += fmt::format("  {{ time = {:.10g}, impulse = {}, link = {}, point = {} }},\n",
                                  each.fromStep * experiment.settings.step, listOf(shove->impulse),
                                  shove->link, listOf(shove->point));
    if (!shoves.empty())
        entries.push_back("shove = [\n" + shoves + "]");
}

void addTrial(const LessonScene& scene, Entries& entries)
{
    addStart(scene.scenario.start, scene.star.experiment, entries);
    if (scene.seconds)
        entries.push_back(fmt::format("seconds = {}", *scene.seconds));
    addInterventions(scene.scenario.interventions, scene.star.experiment, entries);
}

std::string spellCamera(const Viewpoint& viewpoint)
{
    for (const auto& [name, named] : namedViewpoints())
        if (named == viewpoint)
            return quotedToml(name);
    return fmt::format("{{ azimuth = {:.1f}, elevation = {:.1f}, lens = {:.1f} }}",
                       std::remainder(toDegrees(viewpoint.azimuth), 360), toDegrees(viewpoint.elevation),
                       toDegrees(viewpoint.fieldOfView));
}

void addLook(const LessonScene& scene, Entries& entries)
{
    entries.push_back("camera = " + spellCamera(scene.viewpoint));
    if (scene.zoom != 1)
        entries.push_back(fmt::format("zoom = {:.3g}", scene.zoom));
    if (!scene.beads)
        entries.emplace_back("beads = false");
    Entries panels;
    std::ranges::transform(scene.panels, std::back_inserter(panels), quotedToml);
    entries.push_back("panels = " + listOf(panels));
    if (scene.sensor)
        entries.push_back("sensor = " + quotedToml(scene.star.experiment.body->sensors[*scene.sensor].name));
    if (scene.time > 0)
        entries.push_back(fmt::format("time = {:.6g}", scene.time));
    if (scene.speed != 1)
        entries.push_back(fmt::format("speed = {}", scene.speed));
    entries.push_back("do = " + quotedToml(cueNames()[static_cast<int>(scene.cue)]));
}

void addScene(const LessonScene& scene, const AssetsFolder& assets, Defaults defaults, Entries& entries)
{
    std::ranges::move(creatureEntries(scene.star, assets, defaults), std::back_inserter(entries));
    if (scene.star.run.empty())
        entries.push_back("name = " + quotedToml(scene.star.name));
    addTrial(scene, entries);
    std::string race;
    for (const Entrant& entrant : scene.race) {
        Entries own = creatureEntries(entrant, assets, defaults);
        own.insert(own.begin(), "name = " + quotedToml(entrant.name));
        addInterventions(entrant.interventions, entrant.experiment, own);
        race += "  " + inlineTable(own) + ",\n";
    }
    if (!race.empty())
        entries.push_back("race = [\n" + race + "]");
    if (!scene.study.empty())
        entries.push_back("study = " + assets.packStudy(scene.study));
    if (!scene.figure.empty())
        entries.push_back("figure = " + quotedToml(scene.figure));
    addLook(scene, entries);
}

std::string spellStep(const LessonStep& step, const AssetsFolder& assets, Defaults defaults)
{
    Entries entries = {"title = " + quotedToml(step.title), "text = " + quotedToml(step.text)};
    if (step.scene)
        addScene(*step.scene, assets, defaults, entries);
    return fmt::format("\n[[step]]\n{}\n", fmt::join(entries, "\n"));
}

} // namespace

void saveLesson(const Lesson& lesson, const fs::path& path, Overwrite overwrite)
{
    requireExtension(path, {".toml"});
    requireWritable(path, overwrite);
    LessonText text{fmt::format("format = {}\ntitle = {}\n", kLessonFormat, quotedToml(lesson.title)),
                    makeScratchFolder()};
    for (const LessonStep& step : lesson.steps)
        text.typed += spellStep(step, AssetsFolder(text.attachments), Defaults::Present);
    text.write(path, overwrite);
}

void appendStep(const LessonStep& step, const fs::path& path)
{
    LessonText text = LessonText::read(path);
    text.typed += spellStep(step, AssetsFolder(text.attachments),
                            defaultsOfLesson(TomlValue::parse(text.typed, path.string())));
    text.write(path, Overwrite::Yes);
}

} // namespace zoo
