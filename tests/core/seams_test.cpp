// A new task and a new optimiser need no change to anything else, and any search runs on any task.

#include "core/body/body_file.h"
#include "core/brain/recurrent_network.h"
#include "core/evolve/evolution.h"
#include "core/search/generational_ga.h"
#include "core/search/tournament_ga.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/trial/catalogue.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

namespace {

/// Scores how high the body rises. Its descriptor is how far it has strayed.
class Rearing final : public Environment {
public:
    explicit Rearing(const Experiment& experiment)
        : m_body(experiment.body), m_goal(experiment.settings.number("goal_height"))
    {
    }

    void begin(const Physics&, int, const Start&, std::span<const float>) override {}
    void sense(const Physics& physics, const LaneArray&, LaneArray& inputs) override
    {
        senseBody(*m_body, physics, inputs);
    }
    double score(const Physics& physics, int lane) const override
    {
        return -std::abs(physics.linkState(0, lane).position.z() - m_goal);
    }
    std::vector<float> descriptors(const Physics& physics, int lane) const override
    {
        return {static_cast<float>(physics.linkState(0, lane).position.head<2>().norm())};
    }

private:
    std::shared_ptr<const Body> m_body;
    double m_goal;
};

std::unique_ptr<Optimiser> makeGenerationalGa(const Experiment& experiment, Population start, bool blind)
{
    const Settings& settings = experiment.settings;
    return std::make_unique<GenerationalGa>(
        GenerationalGa::Options{experiment.geneCount(), settings.population, 3, 3, settings.seed, blind,
                                experiment.task().hasRandomTrials(settings)},
        std::move(start));
}

class RearingTask final : public Task {
public:
    RearingTask()
        : Task({.name = "rear", .settings = {{"goal_height", "2", "Goal", kOwnNumber, {0, 9, "m"}}}})
    {
    }

    std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const override
    {
        return std::make_unique<Rearing>(experiment);
    }
    std::unique_ptr<Brain> makeBrain(const Experiment&, int lanes) const override
    {
        return std::make_unique<RecurrentNetwork>(RecurrentNetwork::Size{8, 1, 8}, lanes);
    }
    std::unique_ptr<Optimiser> makeGa(const Experiment& experiment, Population start,
                                      bool blind) const override
    {
        return makeGenerationalGa(experiment, std::move(start), blind);
    }
    Start randomStart(const Experiment&, Random& random) const override { return nudged({}, random); }
    std::vector<Start> validationStarts(const Experiment& experiment) const override
    {
        return experiment.fixedStarts(2);
    }
};

/// Mutates its best genome. The mutations' size follows the descriptors, and is kept in no population.
class HillClimber final : public Optimiser {
public:
    HillClimber(const Experiment& experiment, SearchState state)
        : m_experiment(experiment), m_state(std::move(state))
    {
        m_state.memory.resize(1, 1.0);
    }

    const Round& ask(int round) override
    {
        Random random = randomStream(Stream::Breeding, m_experiment.settings.seed, round);
        const Genome parent = round == 0 ? Genome(m_experiment.geneCount()) : elites().genomes.front();
        m_round.rivals = m_experiment.settings.population;
        m_round.genomes.assign(m_round.rivals, parent);
        for (Genome& child : m_round.genomes)
            for (float& gene : child)
                gene += std::normal_distribution<float>(0, m_state.memory[0])(random);
        return m_round;
    }
    void tell(std::span<const Result> results) override
    {
        m_state.population = {m_round.genomes};
        std::ranges::transform(results, std::back_inserter(m_state.population.fitness), &Result::fitness);
        m_state.population.sortByFitness();
        m_state.memory[0] *= 0.9 + results.front().descriptors.at(0) / 10;
    }
    const Population& elites() const override { return m_state.population; }
    SearchState save() const override { return m_state; }

private:
    Experiment m_experiment;
    SearchState m_state;
    Round m_round;
};

} // namespace

class SeamsTest : public QObject {
    Q_OBJECT

    /// Evolves it whole, and again with a stop in the middle that goes through a file.
    static void verifyItResumesAndReplays(const Experiment& experiment, Run& whole)
    {
        whole = Run::begin(experiment);
        Run half = whole;
        evolve(whole, 2);
        half.experiment.settings.setLastGeneration(experiment.settings.lastGeneration() / 2);
        evolve(half, 1);
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), half, Overwrite::No);
        Run resumed = loadRun(scratch.file("a.zoorun"));
        resumed.experiment.settings.budget = experiment.settings.budget;
        evolve(resumed, 1);
        QCOMPARE(digest(resumed), digest(whole));
        QCOMPARE(resumed.searchMemory, whole.searchMemory);

        const Champion& champion = resumed.champion({}, "");
        const Experiment judged = resumed.experimentOf(champion);
        QVERIFY(recordTrial(judged, champion.genome, {.start = judged.standardStart()})->outcome()->fitness ==
                champion.trialFitness);
    }

private slots:
    void initTestCase()
    {
        catalogue().add(std::make_unique<RearingTask>());
        catalogue().add("climb", [](const Experiment& experiment, SearchState state) {
            return std::make_unique<HillClimber>(experiment, std::move(state));
        });
        catalogue().add("generational", [](const Experiment& experiment, SearchState state) {
            return makeGenerationalGa(experiment, std::move(state.population), false);
        });
        catalogue().add("tournaments", [](const Experiment& experiment, SearchState state) {
            return std::make_unique<TournamentGa>(
                TournamentGa::Options{
                    experiment.settings.population, 1, {std::vector<float>(experiment.geneCount(), 1)}},
                std::move(state.population));
        });
    }

    void aNewTaskAndANewOptimiserEvolveSaveResumeAndReplay()
    {
        const Settings settings = resolveSettings({{"task", "rear"},
                                                   {"search", "climb"},
                                                   {"goal_height", "3"},
                                                   {"population", "16"},
                                                   {"steps", "50"},
                                                   {"generations", "8"}});
        Run run;
        verifyItResumesAndReplays({loadBody("agent-3"), settings}, run);
        QVERIFY(run.history.back().champion->fitness > run.history.front().champion->fitness + 0.02);
        QVERIFY(run.searchMemory.at(0) < 0.9);
        VERIFY_CONTAINS(run.command().c_str(), "--task rear --set generations=8");
        VERIFY_CONTAINS(inputErrorOf([] { Settings().set("goal_height", "3"); }),
                        "does not apply to the walk");
    }

    void everySearchRunsOnEveryTask_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QString>("search");
        for (const std::string& task : findSetting("task", {}).choices)
            for (const std::string& search : findSetting("search", {}).choices)
                if (search != "climb" && (search != kMapSearch || task == "walk")) // They need descriptors.
                    QTest::addRow("%s on %s", search.c_str(), task.c_str()) << task.c_str() << search.c_str();
    }

    void everySearchRunsOnEveryTask()
    {
        QFETCH(QString, task);
        QFETCH(QString, search);
        Experiment experiment{nullptr, resolveSettings({{"search", search.toStdString()},
                                                        {"population", "96"},
                                                        {"steps", "10"},
                                                        {"generations", "2"}},
                                                       task.toStdString())};
        experiment.body = loadBody(experiment.task().traits.body.empty() ? "agent-3" : "quadruped");
        experiment.settings.validationSteps = std::min(experiment.settings.validationSteps, 10);
        Run run;
        verifyItResumesAndReplays(experiment, run);
        QVERIFY(run.history[2].effort.steps > 0 && run.history[2].mean != run.history[0].mean);
    }

    void aShoveActsInSearchAsInAReplay()
    {
        const Experiment experiment = smallExperiment();
        const Genome genome = seededGenome(experiment, 1);
        const Interventions shove = {parseShove("0.2,60,0,0", experiment, "")};
        const std::vector<Trial> trials = {{genome}, {genome, {}, shove}};
        const std::vector<double> scores = Evaluator(experiment, "batch", 1).score(trials, 60);
        QVERIFY(scores[1] > scores[0] + 0.05);
        VERIFY_NEAR(scores[1], scoreTrial(experiment, genome, {.interventions = shove}).fitness, 1e-3);
    }
};

ZOO_TEST(SeamsTest)
#include "seams_test.moc"
