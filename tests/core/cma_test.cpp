#include "core/analysis/statistics.h"
#include "core/search/cma_race.h"
#include "tests/support/testing.h"

using namespace zoo;

class CmaTest : public QObject {
    Q_OBJECT

    static double cost(const QString& function, const Eigen::VectorXd& point)
    {
        const Eigen::ArrayXd x = point;
        const Eigen::Index n = x.size();
        if (function == "ellipsoid")
            return (Eigen::pow(1e6, Eigen::ArrayXd::LinSpaced(n, 0, 1)) * x.square()).sum();
        if (function == "rosenbrock")
            return (100 * (x.head(n - 1).square() - x.tail(n - 1)).square() + (1 - x.head(n - 1)).square())
                .sum();
        double total = 0;
        for (int count = 1; count <= n; ++count)
            total += std::pow(function == "schwefel" ? x.head(count).sum() : x[count - 1], 2);
        return total;
    }

    static CmaRace::Options raceOptions(int genes)
    {
        return {.shapes = {{std::vector<float>(genes, 1)}},
                .size = 64,
                .seed = 1,
                .families = 8,
                .heatRounds = 5,
                .stepSize = 1};
    }

    static void play(CmaRace& race, int round, const std::function<double(const Genome&)>& score)
    {
        std::vector<Result> results;
        for (const Genome& genome : race.ask(round).genomes)
            results.push_back({score(genome)});
        race.tell(results);
    }

    static double nearOnes(const Genome& genome)
    {
        return -(Eigen::ArrayXf::Map(genome.data(), std::ssize(genome)) - 1).square().sum();
    }

private slots:
    /// The figures are the median evaluations to reach 1e-8 in pycma 4.0.0, over seeds 1 to 7, with popsize
    /// 16, sigma 0.5 and CMA_active off, from 1 (or for Rosenbrock's function, from 0).
    void itNeedsAsFewEvaluationsAsPycma_data()
    {
        QTest::addColumn<QString>("function");
        QTest::addColumn<int>("variables");
        QTest::addColumn<bool>("diagonal");
        QTest::addColumn<int>("pycma");
        const auto add = [](const char* function, int variables, bool diagonal, int pycma) {
            QTest::addRow("%s %d", function, variables) << function << variables << diagonal << pycma;
        };
        add("sphere", 10, false, 1664);
        add("ellipsoid", 10, false, 5952);
        add("rosenbrock", 10, false, 6864);
        add("schwefel", 10, false, 2448);
        add("ellipsoid", 40, true, 13088);
        add("sphere", 100, true, 10208);
    }

    void itNeedsAsFewEvaluationsAsPycma()
    {
        QFETCH(QString, function);
        QFETCH(int, variables);
        QFETCH(bool, diagonal);
        QFETCH(int, pycma);
        std::vector<double> counts;
        for (int seed = 1; seed <= 7; ++seed) {
            CmaEs search(Eigen::VectorXd::Constant(variables, function == "rosenbrock" ? 0 : 1),
                         Eigen::VectorXd::Constant(variables, 0.5),
                         diagonal ? CmaEs::Form::Diagonal : CmaEs::Form::Full);
            Random random(seed);
            std::vector<double> scores = {-1};
            int count = 0;
            for (; std::ranges::max(scores) < -1e-8 && count < 3 * pycma; count += 16) {
                scores.clear();
                for (const Eigen::MatrixXd samples = search.ask(16, random);
                     const auto& sample : samples.colwise())
                    scores.push_back(-cost(function, sample));
                search.tell(scores);
            }
            counts.push_back(count);
        }
        VERIFY_NEAR(quantile(counts, 0.5) / pycma, 1,
                    0.2); // pycma's constants differ a little from the tutorial's.
    }

    void aRaceThatIsSavedAfterEveryRoundEndsTheSame()
    {
        for (const int genes : {12, 400}) { // The second is diagonal.
            CmaRace whole(raceOptions(genes), {});
            SearchState state;
            for (int round = 0; round < 100; ++round) {
                play(whole, round, nearOnes);
                CmaRace resumed(raceOptions(genes), state);
                play(resumed, round, nearOnes);
                state = resumed.save();
            }
            QCOMPARE(state.memory, whole.save().memory);
            QVERIFY(std::ssize(state.memory) < 20 * genes); // One family is left.
            QVERIFY(nearOnes(whole.finalists(2).front()) > -0.6 * genes);
        }
    }

    void theFamilyOnTheHighestHillWins()
    {
        CmaRace::Options options = raceOptions(4);
        options.shapes.clear();
        for (const float hill : {0, 100, 200, 300, 400, 500, 600, 700})
            options.shapes.push_back({.deviations = std::vector<float>(4, 1), .centre = Genome(4, hill)});
        CmaRace race(options, {});
        for (int round = 0; round < 30; ++round)
            play(race, round, [](const Genome& genome) {
                const double hill = 100 * std::round(genome[0] / 100);
                return -std::abs(hill - 500) - std::abs(genome[0] - hill);
            });
        for (const Genome& genome : race.elites().genomes)
            VERIFY_NEAR(genome[0], 500, 1);
    }

    void tiesHoldAndScoresThatSayNothingLeaveGenesFinite()
    {
        CmaRace::Options options = raceOptions(6);
        options.shapes[0].ties = {{0}, {0, -1}};
        CmaRace race(options, {});
        Random random(1);
        for (int round = 0; round < 3000; ++round)
            play(race, round,
                 [&](const Genome& genome) { return round < 1500 ? 1.0 * random() : genome[2]; });
        for (const Genome& genome : race.elites().genomes)
            QVERIFY(genome[1] == -genome[0] &&
                    std::ranges::all_of(genome, [](float gene) { return std::isfinite(gene); }));
    }
};

ZOO_TEST(CmaTest)
#include "cma_test.moc"
