// How fast search runs, in steps of real trials. docs/stepper.md gives the method.

#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/physics/batch/batch_world.h"
#include "core/physics/engines.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/tasks/block/block_environment.h"
#include "core/tasks/river/river_task.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/bench/bare_ode.h"
#include "tests/bench/mujoco_world.h"

#include <benchmark/benchmark.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <map>

namespace {

using namespace zoo;

constexpr int kAgents = 10;
constexpr int kSeed = 1001; // The solver's constants were chosen on other seeds.
constexpr int kSample = 24; // Genomes of each kind.
constexpr std::array kSubsteps = {1, 4};

/// The widest, and AVX2 as well if that is another.
std::vector<std::string> timedInstructionSets()
{
    std::vector<std::string> sets = instructionSets();
    sets.resize(sets.front() == "AVX-512" ? 2 : 1);
    return sets;
}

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

/// As many genomes from the end of a search as from its start, if the example has kept so many.
std::vector<Genome> sampleGenomes(const Experiment& experiment)
{
    std::vector<Genome> genomes = exampleOf(experiment).population.genomes;
    genomes.resize(std::min<size_t>(genomes.size(), kSample));
    std::ranges::copy(experiment.randomGenomes(kSample, kSeed), std::back_inserter(genomes));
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

/// With no more than bare ODE does.
Experiment plainExperiment()
{
    Experiment experiment = experimentOn(3, "ode");
    experiment.settings.substeps = 1;
    experiment.settings.contactMargin = experiment.settings.touchSkin = 0;
    return experiment;
}

int64_t sampleInOurOde()
{
    const Experiment experiment = plainExperiment();
    return trySample(experiment, {experiment, "ode", 1});
}

int64_t sampleInBareOde()
{
    const Experiment experiment = plainExperiment();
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

/// The same trials in each engine, with the default contacts and as many substeps in all. Brains and sensors
/// are paid for, and so are lanes that stand idle at the end. The slow engines take every seventh trial.
void addEngines(const std::string& name, const Experiment& experiment, const std::vector<Genome>& genomes,
                int substeps)
{
    constexpr int kTrials = 256;
    WorldSettings world = experiment.world();
    world.substeps = substeps;
    world.contactMargin = 2.5;
    world.touchSkin = 0.002;
    world.watchesTangles = !world.block;

    const auto addEngine = [&](const std::string& engine, int stride,
                               const Evaluator::MakePhysics& makePhysics) {
        const auto kept = std::make_shared<const std::vector<Genome>>(genomes);
        std::vector<Trial> trials;
        for (int trial = 0; trial < kTrials; trial += stride)
            trials.push_back({(*kept)[trial * kept->size() / kTrials], experiment.freshStart(kSeed + trial)});
        const auto evaluator = std::make_shared<Evaluator>(experiment, makePhysics, 1);
        add(fmt::format("{}/{}/{}", engine, name, substeps),
            [kept, trials, experiment, evaluator] { return stepsOf(trials, experiment, *evaluator); });
    };
    for (const std::string& set : timedInstructionSets())
        addEngine(set, 1, [=] { return makeBatchWorld(*experiment.body, world, set); });
    addEngine("ode", 7, [=] { return makePhysics("ode", experiment.body, world); });
#ifdef HAVE_MUJOCO
    addEngine("mujoco", 7, [=] { return makeMujocoWorld(*experiment.body, world, MujocoSteps::Equal); });
#endif
}

void addPushing()
{
    const Run run = loadRun("example:block-pusher");
    // A process computes each landscape once, which would otherwise be charged to the first engine.
    for (int cell = 0; cell < kBlockGridCells * kBlockGridCells; ++cell)
        blockLandscape({cell / kBlockGridCells, cell % kBlockGridCells});
    addEngines("pushing", run.experiment, run.population.genomes, 1);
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
        const Experiment experiment = experimentOn(agent, "batch");
        for (const int substeps : kSubsteps)
            addEngines(experiment.body->name, experiment, sampleGenomes(experiment), substeps);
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
        for (const std::string& set : timedInstructionSets()) {
            for (const std::string rival : {"ode", "mujoco"}) {
                for (const int substeps : kSubsteps)
                    printOverAgents(set, rival, substeps);
                if (const std::optional<double> times = ratio(set + "/pushing/1", rival + "/pushing/1"))
                    fmt::print("{} / {}, pushing the block: {:.1f}\n", set, rival, *times);
            }
        }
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

    void printOverAgents(const std::string& set, const std::string& rival, int substeps) const
    {
        std::vector<double> ratios;
        for (int agent = 1; agent <= kAgents; ++agent)
            if (const auto times = ratio(fmt::format("{}/agent-{}/{}", set, agent, substeps),
                                         fmt::format("{}/agent-{}/{}", rival, agent, substeps)))
                ratios.push_back(*times);
        if (!ratios.empty())
            fmt::print("{} / {}, substeps {}: {:.1f}; geometric mean {:.1f}\n", set, rival, substeps,
                       fmt::join(ratios, " "),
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
