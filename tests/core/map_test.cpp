// The map of gaits, the names of gaits, and recovery.

#include "core/analysis/footfalls.h"
#include "core/analysis/gaussian_process.h"
#include "core/body/body_file.h"
#include "core/dissect/recovery.h"
#include "core/evolve/judge.h"
#include "core/search/map_elites.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/store/tables.h"
#include "core/trial/damage.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <Eigen/Cholesky>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class MapTest : public QObject {
    Q_OBJECT

    static Experiment mapping(std::vector<Assignment> more = {}, const char* body = "agent-3")
    {
        more.insert(more.begin(), {{"search", "map-elites"},
                                   {"population", "16"},
                                   {"generations", "6"},
                                   {"rough_generations", "4"},
                                   {"seconds", "2"}});
        Experiment experiment = ExperimentRequest{loadBody(body), more}.resolve();
        experiment.validate("test");
        return experiment;
    }

    static QString digestWithMap(const Run& run)
    {
        std::ostringstream table;
        writeMapTable(table, *run.map);
        return digest(run) + table.str().c_str();
    }

    /// Of feet in pairs, from the front, left before right. Each is down for half of a stride of 40 moments.
    static QString nameOfPattern(const std::vector<double>& phases)
    {
        Footfalls footfalls;
        for (int moment = 0; moment < 500; ++moment) {
            Footfalls::Contacts contacts = 0;
            for (size_t foot = 0; foot < phases.size(); ++foot)
                contacts |= (std::fmod(moment / 40.0 + 1 - phases[foot], 1) < 0.55 ? 1 : 0) << foot;
            footfalls.add(moment % 40 == 10 ? 0 : contacts); // Each stride has a bounce.
        }
        std::vector<Eigen::Vector2d> places;
        for (int pair = 0; 2 * pair < std::ssize(phases); ++pair)
            places.insert(places.end(), {{-pair, 1}, {-pair, -1}});
        return std::string(nameGait(footfalls.timings(places))).c_str();
    }

private slots:
    void gaitsAreNamedByTheirPhases()
    {
        QCOMPARE(nameOfPattern({0, 0.5, 0.5, 0}), "trot");
        QCOMPARE(nameOfPattern({0, 0.5, 0.05, 0.55}), "pace");
        QCOMPARE(nameOfPattern({0, 0, 0.4, 0.4}), "bound");
        QCOMPARE(nameOfPattern({0, 0.95, 0, 0.05}), "pronk");
        QCOMPARE(nameOfPattern({0, 0.5, 0.75, 0.25}), "walk");
        QCOMPARE(nameOfPattern({0, 0.5, 0.5, 0, 0, 0.5}), "tripod");
        QCOMPARE(nameOfPattern({0, 0}), "hop");
        QCOMPARE(nameOfPattern({0, 0, 0, 0.5}), "");
    }

    /// Each trial's score is all luck, so a map of lucky trials would be far above 0.
    void retestsTakeTheLuckOutOfAMap()
    {
        const GenomeShape shape{{0.3F, 0.3F}};
        MapElites search({{{shape}, 32, 1, 1, 30, 1}, {{"x", "x", -1, 1, 6}, {"y", "y", -1, 1, 6}}, 50}, {});
        Random random(1);
        for (int round = 0; round < 100; ++round) {
            const Round& asked = search.ask(round);
            std::vector<Result> results;
            for (const std::vector<Genome>* genomes : {&asked.genomes, &asked.retests})
                for (const Genome& genome : *genomes)
                    results.push_back({-std::abs(genome[0]), genome, std::normal_distribution()(random)});
            search.tell(results);
        }
        const std::shared_ptr<const EliteMap> map = search.save().map;
        QCOMPARE(map->elites.size(), 36);
        double sum = 0;
        for (const Elite& elite : map->elites) {
            QCOMPARE(map->cellOf(elite.genome), elite.cell);
            QCOMPARE(map->cellAt(map->binsOf(elite.cell)), elite.cell);
            sum += elite.fitness;
        }
        QVERIFY2(sum / 36 < 1, qPrintable(QString::number(sum / 36))); // The best of 200 such trials is 2.7.
    }

    void theFrontHoldsThoseThatNoneBeatsOnBoth()
    {
        const EliteMap map{
            {{"energy", "", 0, 4, 4}},
            {{0, 1, 1, 0, {0.5}}, {1, 3, 1, 0, {1.5}}, {2, 2, 1, 0, {2.5}}, {3, 4, 1, 0, {3.5}}}};
        QCOMPARE(map.front(0), (std::vector{map.find(0), map.find(1), map.find(3)}));
    }

    void aMapIsTheSameOnAnyThreadsAndAfterAStop()
    {
        Run whole = Run::begin(mapping());
        evolve(whole, 1);
        QVERIFY(whole.map->elites.size() > 10);

        const Scratch scratch;
        Run part = Run::begin(mapping({{"generations", "3"}}));
        RunWriter writer(scratch.file("map.zoorun"), part, Overwrite::No);
        writer.evolve(part, 3, {}, {});
        Run resumed = loadRun(scratch.file("map.zoorun"));
        resumed.experiment.settings.budget = 6;
        writer.evolve(resumed, 2, {}, {});
        QCOMPARE(digestWithMap(loadRun(scratch.file("map.zoorun"))), digestWithMap(whole));
    }

    void descriptorsAreWhatATrialMeasures()
    {
        const Experiment experiment = mapping({{"descriptors", "Energy:0:500, height, duty"}, {"bins", "2"}});
        const std::vector<Descriptor> axes = experiment.task().descriptors(experiment);
        QCOMPARE(axes.size(), 6);
        QVERIFY(axes[0].high == 500 && axes[2].name == "duty_front_left_foot");
        const auto trial = recordTrial(experiment, spiderGait());
        const std::vector<float> values = trial->outcome()->descriptors;
        const Measures measures = experiment.task().measure(*trial);
        VERIFY_NEAR(values[0], measures.at("energy"), 1e-3);
        VERIFY_NEAR(values[1], measures.at("height"), 1e-6);
        double down = 0;
        for (int frame = 10; frame <= 100; ++frame)
            down += trial->touching(frame, experiment.body->sensors[0].source) ? 1 : 0;
        QVERIFY(down > 0 && down < 91 && values[0] > 0);
        VERIFY_NEAR(values[2], down / 91, 1e-6);
        QCOMPARE(experiment.task().descriptors(mapping({}, "agent-6")).size(), 6);
    }

    void whatCannotBeMappedIsRefused()
    {
        VERIFY_CONTAINS(inputErrorOf([] { mapping({{"descriptors", "enrgy"}}); }), "energy");
        VERIFY_CONTAINS(inputErrorOf([] { mapping({{"descriptors", "energy:5:1"}}); }), "LOW:HIGH");
        VERIFY_CONTAINS(inputErrorOf([] { mapping({{"descriptors", "turn,turn"}}); }), "twice");
        VERIFY_CONTAINS(inputErrorOf([] { mapping({{"bins", "1000"}}); }), "over the limit");
        VERIFY_CONTAINS(
            inputErrorOf([] {
                ExperimentRequest{loadBody("quadruped"), {{"search", "map-elites"}}}.resolve().validate("x");
            }),
            "no descriptors");
        VERIFY_CONTAINS(inputErrorOf([] { eliteAsChampion(loadRun("example:agent-3"), 0, "x"); }), "no map");
        VERIFY_CONTAINS(inputErrorOf([] { eliteAsChampion(loadRun("example:spider-map"), 625, "x"); }),
                        "0 to 624");
    }

    void aGaussianProcessMatchesTheTextbook()
    {
        Eigen::Matrix4d prior;
        for (int row = 0; row < 4; ++row)
            for (int column = 0; column < 4; ++column)
                prior(row, column) = maternCorrelation(0.4 * std::abs(row - column));
        GaussianProcess belief(Eigen::Vector4d::Ones(), prior.diagonal());
        belief.observe(0, 3, prior.col(0), 0.1);
        belief.observe(1, -1, prior.col(1), 0.1);
        const Eigen::Matrix<double, 2, 4> gain =
            (prior.topLeftCorner<2, 2>() + 0.1 * Eigen::Matrix2d::Identity()).llt().solve(prior.topRows<2>());
        QVERIFY(belief.mean().isApprox(Eigen::Vector4d::Ones() + gain.transpose() * Eigen::Vector2d(2, -2)));
        QVERIFY(belief.deviation().cwiseAbs2().isApprox((prior - prior.leftCols<2>() * gain).diagonal()));
    }

    void aLameSpiderFindsABetterGaitThanItsChampions()
    {
        const Run run = loadRun("example:spider-map");
        const Interventions injuries = parseDamage("lose:front left thigh", run.experiment, "test");
        const Recovery recovery = recover(run, injuries, 12, 2, "test");
        QCOMPARE(recovery.attempts.size(), 12);
        VERIFY_NEAR(recovery.intact.median, run.champion({}, "test").fitness, isReferenceSystem() ? 0 : 1);
        QVERIFY(recovery.recovered.median > recovery.damaged.median + 1);
        QCOMPARE(std::ranges::count(recovery.attempts, recovery.cell, &Recovery::Attempt::cell), 1);

        const Recovery::Attempt& last = recovery.attempts.back();
        const Elite* elite = run.map->find(last.cell);
        QCOMPARE(scoreTrial(recovery.experiment, elite->genome, recovery.scenario).fitness, last.fitness);
        VERIFY_NEAR(last.predicted.at(elite - run.map->elites.data()), last.fitness, 0.2 * elite->fitness);
    }

    void aGaitThatStillWorksIsNotGivenUpForAWorseOne()
    {
        const Run run = loadRun("example:spider-map");
        const Interventions slight = parseCuts("T1", run.experiment, "test");
        const Recovery recovery = recover(run, slight, 1, 2, "test");
        QVERIFY(recovery.damaged.median > recovery.attempts.front().fitness);
        QVERIFY(recovery.keepsOwnGait);
        QCOMPARE(recovery.recovered.median, recovery.damaged.median);
    }
};

ZOO_TEST(MapTest)
#include "map_test.moc"
