// How fast search runs, in steps of real trials. docs/performance.md explains each benchmark.

#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/physics/batch/batch_world.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/tasks/block/block_environment.h"
#include "core/tasks/river/river_task.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/bench/bare_ode.h"
#include "tests/bench/mujoco_world.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <map>

namespace {

using namespace zoo;

constexpr int kAgents = 10;
constexpr int kSeed = 1001; // The solver's constants were chosen on other seeds.
constexpr int kSample = 24; // Genomes of each kind, for the slow engines.

Experiment experimentOn(int agent, const std::string& engine)
{
    Experiment experiment{loadBody(fmt::format("agent-{}", agent))};
    experiment.settings.engine = engine;
    experiment.settings.seed = kSeed;
    return experiment;
}

/// All that `zoopraxis evolve` does, down to the checkpoints on disk. Returns the steps that it took.
int64_t evolveAndSave(Run run, int threads)
{
    const auto path =
        std::filesystem::temp_directory_path() / fmt::format("search-bench-{}.zoorun", getpid());
    RunWriter writer(path, run, Overwrite::Yes);
    const Effort effort = evolve(run, threads, {[&](const Run& latest) { writer.save(latest); }});
    std::filesystem::remove(path);
    return effort.steps;
}

Run exampleOf(const Experiment& experiment)
{
    return loadRun("example:" + experiment.body->name);
}

/// As many genomes from the end of a search as from its start.
std::vector<Genome> sampleGenomes(const Experiment& experiment)
{
    std::vector<Genome> genomes =
        experiment.randomGenomes(experiment.settings.population, experiment.settings.seed);
    genomes.resize(kSample);
    std::ranges::copy_n(exampleOf(experiment).population.genomes.begin(), kSample,
                        std::back_inserter(genomes));
    return genomes;
}

int64_t stepsOf(std::span<const Trial> trials, const Experiment& experiment, Evaluator& evaluator)
{
    const std::vector<Outcome> outcomes = evaluator.evaluate(trials, experiment.settings.steps);
    int64_t steps = 0;
    for (const Outcome& outcome : outcomes)
        steps += outcome.steps;
    return steps;
}

int64_t trySample(const Experiment& experiment, Evaluator&& evaluator)
{
    const std::vector<Genome> genomes = sampleGenomes(experiment);
    std::vector<Trial> trials(genomes.size());
    std::ranges::transform(genomes, trials.begin(), [](const Genome& genome) { return Trial{genome}; });
    return stepsOf(trials, experiment, evaluator);
}

/// One search trial for each genome of an evolved population, each from a start of its own.
int64_t tryPushers(const Run& run, Evaluator&& evaluator)
{
    std::vector<Trial> trials;
    for (const Genome& genome : run.population.genomes)
        trials.push_back({genome, run.experiment.freshStart(kSeed + static_cast<int>(trials.size()))});
    return stepsOf(trials, run.experiment, evaluator);
}

#ifdef HAVE_MUJOCO
Evaluator inMujoco(const Experiment& experiment)
{
    return {experiment,
            [&] { return makeMujocoWorld(*experiment.body, experiment.world(), MujocoSteps::Equal); }, 1};
}
#endif

int64_t wholeRun(int agent)
{
    return evolveAndSave(Run::begin(experimentOn(agent, "batch")), 1);
}

/// A whole run would take ten minutes. These are two small ones: like its start, and like its end.
int64_t shortRunsInOde(int agent)
{
    Experiment experiment = experimentOn(agent, "ode");
    experiment.settings.population = kSample;
    experiment.settings.budget = 2;
    Run late = Run::begin(experiment);
    late.inherit(exampleOf(experiment), "example");
    return evolveAndSave(Run::begin(experiment), 1) + evolveAndSave(late, 1);
}

int64_t sampleInOurOde()
{
    const Experiment experiment = experimentOn(3, "ode");
    return trySample(experiment, {experiment, "ode", 1});
}

int64_t sampleInBareOde()
{
    const Experiment experiment = experimentOn(3, "ode");
    const std::vector<Genome> genomes = sampleGenomes(experiment);
    for (const Genome& genome : genomes)
        benchmark::DoNotOptimize(bareOdeTrial(experiment, genome));
    return std::ssize(genomes) * experiment.settings.steps;
}

int64_t runOnThreads(const std::string& engine, int threads)
{
    Experiment experiment = experimentOn(3, engine);
    experiment.settings.budget = engine == "ode" ? 1 : 100;
    return evolveAndSave(Run::begin(experiment), threads);
}

/// Registers work that returns the number of its steps. It is timed in CPU seconds of the whole process.
benchmark::internal::Benchmark* add(const std::string& name, const std::function<int64_t()>& work)
{
    const auto measure = [work](benchmark::State& state) {
        int64_t steps = 0;
        for ([[maybe_unused]] const auto iteration : state)
            steps += work();
        state.counters["steps"] = {static_cast<double>(steps), benchmark::Counter::kIsRate};
    };
    return benchmark::RegisterBenchmark(name.c_str(), measure)
        ->Iterations(1)
        ->Unit(benchmark::kSecond)
        ->MeasureProcessCPUTime();
}

void addPushing()
{
    const Run run = loadRun("example:block-pusher");
    // A process computes each landscape once, which would otherwise be charged to the first engine.
    for (int cell = 0; cell < kBlockGridCells * kBlockGridCells; ++cell)
        blockLandscape({cell / kBlockGridCells, cell % kBlockGridCells});
    for (const std::string engine : {"batch", "ode"})
        add(engine + "/pushing", [=] { return tryPushers(run, {run.experiment, engine, 1}); });
#ifdef HAVE_MUJOCO
    add("mujoco/pushing", [=] { return tryPushers(run, inMujoco(run.experiment)); });
#endif
}

/// One round of tournaments of the example's population, in worlds of the first five stages. Lanes that stand
/// idle at its end are paid for, and count for nothing.
int64_t tryCrossers(Run run, const std::string& engine)
{
    constexpr size_t kTournaments = 32;
    std::vector<Trial> trials(3 * kTournaments);
    for (int trial = 0; trial < std::ssize(trials); ++trial) {
        run.experiment.stage = trial / 3 % 5;
        trials[trial] = {run.population.genomes[trial], run.experiment.freshStart(kSeed + trial / 3)};
    }
    Evaluator evaluator(run.experiment, engine, 1);
    return stepsOf(trials, run.experiment, evaluator);
}

void addCrossing()
{
    const Run run = loadRun("example:river-crosser");
    for (const std::string engine : {"batch", "ode"})
        add(engine + "/crossing", [=] { return tryCrossers(run, engine); });

    // The landscapes of 20 of the champion's trials, made again alone, and counted as those trials' steps.
    const auto saliencies = std::make_shared<std::vector<Landscape>>();
    const auto steps = std::make_shared<int64_t>();
    const auto gather = [=] {
        Experiment experiment = run.experiment;
        for (int world = 0; world < 20; ++world) {
            experiment.stage = world % 5;
            const auto trial = recordTrial(experiment, run.champion({}, "").genome,
                                           {.start = experiment.freshStart(kSeed + world)});
            for (int frame = 0; frame < trial->frameCount(); ++frame)
                if (frame == 0 || (crossingOf(*trial, frame) != crossingOf(*trial, frame - 1) &&
                                   (crossingOf(*trial, frame)->saliency() != saliencies->back()).any()))
                    saliencies->push_back(crossingOf(*trial, frame)->saliency());
            *steps += trial->outcome()->steps;
        }
        return *steps;
    };
    add("recording/crossing", gather);
    add("shunting/crossing", [=] {
        for (const Landscape& saliency : *saliencies)
            benchmark::DoNotOptimize(shunt(saliency));
        return *steps;
    });
}

void addBenchmarks()
{
    for (int agent = 1; agent <= kAgents; ++agent) {
        add(fmt::format("batch/agent-{}", agent), [agent] { return wholeRun(agent); });
        add(fmt::format("ode/agent-{}", agent), [agent] { return shortRunsInOde(agent); });
#ifdef HAVE_MUJOCO
        add(fmt::format("mujoco/agent-{}", agent), [agent] {
            const Experiment experiment = experimentOn(agent, "ode");
            return trySample(experiment, inMujoco(experiment));
        });
#endif
    }
    addPushing();
    addCrossing();
    add("overhead/ours", sampleInOurOde);
    add("overhead/bare", sampleInBareOde);
    for (const char* engine : {"batch", "ode"})
        for (const int threads : {1, 2})
            add(fmt::format("threads/{}/{}", engine, threads), [=] {
                return runOnThreads(engine, threads);
            })->UseRealTime();
}

/// Follows the usual table with the ratios that matter, from each benchmark's fastest repetition.
class RatioReporter final : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_Tabular) {}

    void ReportRuns(const std::vector<BenchmarkReporter::Run>& reports) override
    {
        ConsoleReporter::ReportRuns(reports);
        for (const auto& report : reports) {
            double& rate = m_rates[report.run_name.function_name];
            if (report.aggregate_name.empty())
                rate = std::max<double>(rate, report.counters.at("steps"));
        }
    }

    void Finalize() override
    {
        printOverAgents("ode");
        printOverAgents("mujoco");
        for (const std::string rival : {"ode", "mujoco"})
            if (const std::optional<double> times = ratio("batch/pushing", rival + "/pushing"))
                fmt::print("batch / {}, pushing the block: {:.1f}\n", rival, *times);
        if (const std::optional<double> times = ratio("batch/crossing", "ode/crossing"))
            fmt::print("batch / ode, crossing the river: {:.1f}\n", *times);
        if (const std::optional<double> share = ratio("batch/crossing", "shunting/crossing"))
            fmt::print("The shunting model takes {:.1f}% of that time\n", 100 * *share);
        if (const std::optional<double> cost = ratio("overhead/bare", "overhead/ours"))
            fmt::print("A step in our ODE engine costs {:.2f} bare steps\n", *cost);
        for (const std::string engine : {"batch", "ode"})
            if (const std::optional<double> gain =
                    ratio("threads/" + engine + "/2", "threads/" + engine + "/1"))
                fmt::print("Two threads give {:.2f} times one with the {} engine\n", *gain, engine);
    }

private:
    std::optional<double> ratio(const std::string& over, const std::string& under) const
    {
        if (!m_rates.contains(over) || !m_rates.contains(under))
            return std::nullopt;
        return m_rates.at(over) / m_rates.at(under);
    }

    void printOverAgents(const std::string& rival) const
    {
        std::vector<double> ratios;
        for (int agent = 1; agent <= kAgents; ++agent)
            if (const auto times =
                    ratio(fmt::format("batch/agent-{}", agent), fmt::format("{}/agent-{}", rival, agent)))
                ratios.push_back(*times);
        if (!ratios.empty())
            fmt::print("batch / {}: {:.1f}; geometric mean {:.1f}\n", rival, fmt::join(ratios, " "),
                       std::exp(Eigen::Map<Eigen::ArrayXd>(ratios.data(), std::ssize(ratios)).log().mean()));
    }

    std::map<std::string, double> m_rates; ///< Steps a second.
};

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    benchmark::AddCustomContext("Instruction set", instructionSets().front());
    addBenchmarks();
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
