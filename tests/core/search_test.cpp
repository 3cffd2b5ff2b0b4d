#include "core/search/generational_ga.h"
#include "tests/support/testing.h"

#include <numeric>

using namespace zoo;

class SearchTest : public QObject {
    Q_OBJECT

    static constexpr GenerationalGa::Options kPaper{
        .genes = 68, .size = 300, .tournamentSize = 3, .mutations = 3, .seed = 1};

    /// Every gene of the genome in place n is 2 + n, so that each gene of a child names its parent.
    static Population marked()
    {
        Population population;
        for (int place = 0; place < 300; ++place) {
            population.genomes.emplace_back(68, 2 + place);
            population.fitness.push_back(-place);
        }
        return population;
    }

private slots:
    void theFirstPopulationIsUniformFromMinusOneToOne()
    {
        GenerationalGa search(kPaper, {});
        const std::vector<Genome>& genomes = search.ask(0).genomes;
        QCOMPARE(genomes.size(), 300);
        std::array<int, 4> quarters{};
        for (const Genome& genome : genomes)
            for (const float gene : genome)
                ++quarters.at(static_cast<size_t>(std::floor(2 * (gene + 1))));
        for (const int count : quarters)
            VERIFY_NEAR(count, 300 * 68 / 4.0, 250); // Four standard deviations.
    }

    void aGenerationIs38CrossingsAnd74MutantsOfTheFitterHalf()
    {
        GenerationalGa search(kPaper, marked());
        double replaced = 0;
        double parentPlaces = 0;
        constexpr int kGenerations = 50;
        for (int generation = 1; generation <= kGenerations; ++generation) {
            const std::vector<Genome>& children = search.ask(generation).genomes;
            QCOMPARE(children.size(), 150);
            for (int child = 0; child < 76; child += 2) {
                const Genome& first = children[child];
                const auto point = std::ranges::count(first, first.front());
                for (int gene = 0; gene < 68; ++gene) {
                    QCOMPARE(first[gene], gene < point ? first.front() : first.back());
                    QCOMPARE(children[child + 1][gene], gene < point ? first.back() : first.front());
                }
                QVERIFY(std::max(first.front(), first.back()) < 2 + 150);
            }
            for (const Genome& mutant : std::span(children).subspan(76)) {
                const float parent = std::ranges::max(mutant);
                QVERIFY(parent >= 2 && parent < 2 + 150);
                QVERIFY(std::ranges::all_of(
                    mutant, [&](float gene) { return gene == parent || std::abs(gene) <= 1; }));
                replaced += 68 - std::ranges::count(mutant, parent);
                parentPlaces += parent - 2;
            }
        }
        VERIFY_NEAR(replaced / (74 * kGenerations), 3, 0.1);
        VERIFY_NEAR(parentPlaces / (74 * kGenerations), 37, 2); // The least of three draws from 150.
    }

    void theKeptSurviveWithTheirScores()
    {
        GenerationalGa search(kPaper, marked());
        const Genome best = search.ask(1).genomes[7];
        std::vector<Result> scores(150, {-1000});
        scores[7] = {5};
        search.tell(scores);
        const Population& next = search.elites();
        QCOMPARE(next.genomes.size(), 300);
        QCOMPARE(next.genomes[0], best);
        const Population before = marked();
        QVERIFY(std::equal(&before.genomes[0], &before.genomes[150], &next.genomes[1]));
        QVERIFY(std::equal(&before.fitness[0], &before.fitness[150], &next.fitness[1]));
    }

    void everySizeIsFilledAndImproves()
    {
        for (const int size : {4, 5, 7, 33, 300}) {
            GenerationalGa search(
                {.genes = 10, .size = size, .tournamentSize = 3, .mutations = 3, .seed = size}, {});
            std::vector<double> bests;
            for (int generation = 0; generation < 40; ++generation) {
                std::vector<Result> scores;
                for (const Genome& genome : search.ask(generation).genomes)
                    scores.push_back({std::accumulate(genome.begin(), genome.end(), 0.0)});
                search.tell(scores);
                QCOMPARE(std::ssize(search.elites().genomes), size);
                bests.push_back(search.elites().fitness.front());
            }
            QVERIFY(std::ranges::is_sorted(bests) && bests.back() > bests.front() + 1);
        }
    }
};

ZOO_TEST(SearchTest)
#include "search_test.moc"
