// Makes maps of gaits and recovers from injuries with them, for the tables in docs/map.md.
// Usage: map_bench FOLDER SEED BODY... The maps are left in the folder, and one that is there is used again.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/body/limbs.h"
#include "core/dissect/recovery.h"
#include "core/evolve/evolution.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/trial/damage.h"

#include <fmt/format.h>

#include <numeric>

namespace {

using namespace zoo;

constexpr int kUnseenSeeds = 1000;

template <class Work>
double cpuSecondsOf(Work work)
{
    const std::clock_t began = std::clock();
    work();
    return 1.0 * (std::clock() - began) / CLOCKS_PER_SEC;
}

/// For each elite, from starts that nothing else has used.
std::vector<std::vector<double>> scoresOf(const Run& run, const std::vector<const Elite*>& elites,
                                          const Interventions& injuries, int firstSeed, int starts)
{
    std::vector<Trial> trials;
    for (const Elite* elite : elites)
        for (int start = 0; start < starts; ++start)
            trials.push_back({elite->genome, run.experiment.freshStart(firstSeed + start), injuries});
    const std::vector<double> all =
        batchEvaluator(run.experiment, 1).score(trials, run.experiment.settings.steps);
    std::vector<std::vector<double>> scores;
    for (auto first = all.begin(); first != all.end(); first += starts)
        scores.emplace_back(first, first + starts);
    return scores;
}

/// The median from 16 new starts.
double typicalScore(const Run& run, const Elite& elite, const Interventions& injuries)
{
    return quantile(scoresOf(run, {&elite}, injuries, 2 * kUnseenSeeds, 16).front(), 0.5);
}

Run makeMap(const std::shared_ptr<const Body>& body, const std::string& seed)
{
    Run usual = Run::begin(ExperimentRequest{body, {{"seed", seed}}}.resolve());
    Run run = Run::begin(ExperimentRequest{body, {{"seed", seed}, {"search", "map-elites"}}}.resolve());
    const double usualSeconds = cpuSecondsOf([&] { evolve(usual, 1); });
    const double seconds = cpuSecondsOf([&] { evolve(run, 1); });

    const std::vector<const Elite*> elites = run.map->ranked();
    double stored = 0;
    double retested = 0;
    for (size_t rank = 0; const std::vector<double>& scores : scoresOf(run, elites, {}, kUnseenSeeds, 4)) {
        stored += elites[rank++]->fitness;
        retested += mean(scores);
    }
    fmt::print(
        "{}: {:.1f} CPU s, {:.2f} times a default run; {} of {} cells; elites keep {:.0f}%; the best goes "
        "{:.1f} m, and the default search's {:.1f} m\n",
        body->name, seconds, seconds / usualSeconds, elites.size(), run.map->cellCount(),
        100 * retested / stored, typicalScore(run, *elites.front(), {}),
        usual.champion({}, body->name).fitness);
    return run;
}

/// For each leg, the injuries that jam all of its joints, take it off, and make it limp. Recovery never
/// rehearses the last.
std::vector<Interventions> injuriesOfLegs(const Experiment& experiment)
{
    std::vector<Interventions> injuries;
    for (const Leg& leg : legsOf(*experiment.body)) {
        Interventions& jams = injuries.emplace_back();
        for (const int axis : leg.axes)
            jams.push_back({Jam{axis}});
        injuries.push_back({{Lose{leg.link}}});
        Interventions& limp = injuries.emplace_back();
        for (const int axis : leg.axes)
            if (experiment.body->axes[axis].motor)
                limp.push_back({Slacken{axis}});
    }
    return injuries;
}

struct Shares {
    std::vector<double> guided; ///< Of the best that the map holds, for each injury.
    std::vector<double> random;
    std::vector<double> seconds;
};

/// Every elite is tried twice, and the best that the map holds is the best typical score of the first eight.
/// Chance takes the best in one trial of twelve random cells, and is the median of nine such draws.
void recoverFromEach(const Run& run, Shares& shares)
{
    const std::vector<const Elite*> elites = run.map->ranked();
    Random random = randomStream(Stream::Evaluation, 1);
    for (const Interventions& injuries : injuriesOfLegs(run.experiment)) {
        Recovery recovery;
        shares.seconds.push_back(
            cpuSecondsOf([&] { recovery = recover(run, injuries, Recovery::kUsualTrials, 1, "map"); }));
        const double found = typicalScore(run, *run.map->find(recovery.cell), injuries);

        const std::vector<std::vector<double>> scores = scoresOf(run, elites, injuries, kUnseenSeeds, 2);
        std::vector<size_t> order(elites.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, std::greater(), [&](size_t elite) { return mean(scores[elite]); });
        double best = found;
        for (const size_t elite : std::span(order).first(8))
            best = std::max(best, typicalScore(run, *elites[elite], injuries));

        std::vector<double> draws(9);
        for (double& draw : draws) {
            std::ranges::shuffle(order, random);
            const size_t luckiest = std::ranges::max(std::span(order).first(Recovery::kUsualTrials), {},
                                                     [&](size_t elite) { return scores[elite].front(); });
            draw = typicalScore(run, *elites[luckiest], injuries);
        }
        shares.guided.push_back(found / best);
        shares.random.push_back(quantile(draws, 0.5) / best);
        fmt::print("  {}: injured {:.1f} m, recovered {:.1f}, by chance {:.1f}, best in the map {:.1f}\n",
                   describeDamage(injuries, run.experiment), recovery.damaged.median, found,
                   quantile(draws, 0.5), best);
        std::fflush(stdout);
    }
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    if (argc < 4)
        return 2;
    Shares shares;
    for (const std::string& name : std::vector<std::string>(argv + 3, argv + argc)) {
        const std::string file = fmt::format("{}/{}-map-seed-{}.zoorun", argv[1], name, argv[2]);
        if (!std::filesystem::exists(file)) {
            const RunWriter writer(file, makeMap(loadBody(name), argv[2]), Overwrite::No);
        }
        recoverFromEach(loadRun(file), shares);
    }
    int wins = 0;
    for (size_t injury = 0; injury < shares.guided.size(); ++injury)
        wins += shares.guided[injury] > shares.random[injury] ? 1 : 0;
    fmt::print(
        "Median shares of the best in the map: {:.0f}% guided, {:.0f}% by chance. Guided wins {} of {}, and "
        "takes at most {:.2f} CPU s.\n",
        100 * quantile(shares.guided, 0.5), 100 * quantile(shares.random, 0.5), wins, shares.guided.size(),
        quantile(shares.seconds, 1));
}
