#include "core/trial/experiment.h"

#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"
#include "core/trial/catalogue.h"
#include "core/trial/damage.h"

#include <fmt/format.h>

namespace zoo {

std::unique_ptr<Optimiser> Experiment::makeOptimiser(SearchState state) const
{
    return catalogue().search(settings.search)(*this, std::move(state));
}

std::vector<Assignment> assignmentsOf(const Body& body)
{
    std::vector<Assignment> assignments;
    assignments.reserve(body.settings.size());
    for (const auto& [key, text, where] : body.settings)
        assignments.push_back({key, text, where});
    return assignments;
}

void exchangeBodySettings(Settings& settings, const Body* before, const Body& after)
{
    std::vector<Assignment> usual;
    for (const BodySetting& old : before ? before->settings : std::vector<BodySetting>())
        if (const Setting& setting = findSetting(old.key, old.where); setting.appliesTo(settings.task))
            usual.push_back({old.key, setting.textIn(Settings(settings.task))});
    applyAssignments(settings, usual);
    applyAssignments(settings, assignmentsOf(after));
}

std::vector<Assignment> Experiment::changes() const
{
    Settings usual(settings.task);
    exchangeBodySettings(usual, nullptr, *body);
    std::vector<Assignment> all = changesIn(settings, usual);
    std::erase_if(all, [&](const Assignment& change) { return whyIgnored(change.key) != nullptr; });
    return all;
}

const char* Experiment::whyIdle(const std::string& key) const
{
    const std::vector<Setting>& all = settingsOf(settings.task);
    const auto setting = std::ranges::find(all, lowerCase(key), &Setting::key);
    return body && setting != all.end() && setting->whyIdle ? setting->whyIdle(*this) : nullptr;
}

const char* Experiment::whyIgnored(const std::string& key) const
{
    const char* why = whyIdle(key);
    if (!why)
        return nullptr;
    const Setting& setting = findSetting(key, {});
    const std::string text = setting.textIn(settings);
    return text == setting.textIn(Settings(settings.task)) ||
                   text == setting.textIn(Settings::coarse(settings.task))
               ? nullptr
               : why;
}

void Experiment::requireEffect(const std::vector<Assignment>& assignments) const
{
    for (const Assignment& assignment : assignments)
        if (const char* why = whyIgnored(assignment.key))
            throw InputError(assignment.where,
                             fmt::format("{} would have no effect: {}", lowerCase(assignment.key), why),
                             "Leave it out.");
}

std::string Experiment::engineUsed() const
{
    return whyNotBatch(*body, world()) ? std::string(kReferenceEngine) : settings.engine;
}

std::string Experiment::engineNote() const
{
    if (settings.engine == kReferenceEngine)
        return {};
    WorldSettings tried = world();
    const char* part = "The search uses";
    if (!whyNotBatch(*body, tried) && settings.roughGenerations > 0 && !whyIdle("rough_generations")) {
        tried.substeps = settings.roughSubsteps();
        part = "The rough generations use";
    }
    const char* why = whyNotBatch(*body, tried);
    return why ? fmt::format("{} ODE, which is many times slower than the batch stepper, because {}.", part,
                             why)
               : "";
}

bool suits(const Body& body, const std::string& task)
{
    return catalogue().task(task).suits(body);
}

std::string taskFor(const Body& body)
{
    return (*std::ranges::find_if(catalogue().tasks(), [&](const auto& task) { return task->suits(body); }))
        ->traits.name;
}

void requireMotors(const Body& body, const std::string& where)
{
    const auto growsLimbs = [](const BodySetting& own) {
        return own.key == "evolve_body" && sameName(own.text, "shape");
    };
    if (body.motors.empty() && std::ranges::none_of(body.settings, growsLimbs))
        throw InputError(
            where, fmt::format("the body \"{}\" has no motors, so there is nothing to evolve", body.name),
            "Give a part a joint, such as: joint = { plane = \"sagittal\" }");
}

void Experiment::validate(const std::string& where) const
{
    constexpr double kMostWeights = 1e8; // 400 MB, which each checkpoint writes.
    if (const auto evolves = settings.own.find("evolve_body");
        evolves == settings.own.end() || evolves->second != "shape")
        requireMotors(*body, where);
    task().validate(*this, where);
    catalogue().validate(*this, where);
    if (const double seconds = std::max(settings.steps, settings.replaySteps()) * settings.step;
        seconds > kLongestTrial)
        throw InputError(
            where, fmt::format("a trial would last {:.0f} s, over the limit of one simulated hour", seconds),
            "Lower steps or step.");
    if (const int steps = std::max(settings.steps, settings.replaySteps()); steps > kMostSteps)
        throw InputError(where,
                         fmt::format("a trial would take {} steps, over the limit of {}", steps, kMostSteps),
                         "Lower seconds, or raise step.");
    if (DamagePlan(*this, where).lastStep() >= settings.steps)
        throw InputError(where,
                         fmt::format("damage has an injury after the trial's end at {:g} s",
                                     settings.steps * settings.step),
                         "Give an earlier time, or more seconds.");
    if (1.0 * geneCount() * settings.population > kMostWeights)
        throw InputError(
            where,
            fmt::format("{} genomes of {} weights are over the limit of 100 million weights in all",
                        settings.population, geneCount()),
            "Lower population or hidden.");
}

std::string Experiment::title() const
{
    return isShipped(*body) && !task().traits.title.empty() ? task().traits.title : body->title;
}

std::string Experiment::fileStem() const
{
    std::string name = lowerCase(body->name.substr(0, 40));
    std::ranges::replace_if(
        name, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '-');
    name.erase(0, name.find_first_not_of('-'));
    return fmt::format("{}-seed-{}", name.empty() ? "body" : name, settings.seed);
}

WorldSettings Experiment::world() const
{
    WorldSettings world{.step = settings.step,
                        .gravity = settings.gravity,
                        .friction = settings.friction,
                        .motorTorque = settings.motorTorque,
                        .motorGain = settings.motorGain,
                        .substeps = settings.substeps,
                        .contactMargin = settings.contactMargin,
                        .touchSkin = settings.touchSkin};
    task().furnish(world, *this);
    return world;
}

Start Experiment::standardStart() const
{
    Random random = randomStream(Stream::Show, shownStart);
    return shownStart == 0 ? task().plainStart(*this) : task().showStart(*this, random);
}

Start Experiment::freshStart(int seed) const
{
    Random random = randomStream(Stream::Start, seed);
    return task().testStart(*this, random);
}

std::vector<Start> Experiment::testStarts() const
{
    std::vector<Start> starts(settings.testTrials);
    Random random = randomStream(Stream::Test, 0);
    std::ranges::generate(starts, [&] { return task().testStart(*this, random); });
    return starts;
}

std::vector<Start> Experiment::fixedStarts(int count) const
{
    std::vector<Start> starts(count);
    Random random = randomStream(Stream::Validation, 0);
    std::ranges::generate(starts, [&] { return task().randomStart(*this, random); });
    return starts;
}

int Experiment::geneCount() const
{
    return task().wiring(*this).geneCount();
}

Wiring Experiment::wiring() const
{
    Wiring named = task().wiring(*this);
    for (Wiring::Node& node : named.nodes)
        if (node.role == Wiring::Role::Sensor)
            node.name = body->sensors[node.index].name;
    return named;
}

std::vector<Genome> Experiment::randomGenomes(int count, int seed) const
{
    Experiment sized = *this;
    sized.settings.seed = seed;
    sized.settings.population = count;
    return task().makeGa(sized, {}, false)->ask(0).genomes;
}

} // namespace zoo
