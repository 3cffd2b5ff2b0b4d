#include "core/dissect/recovery.h"

#include "core/analysis/gaussian_process.h"
#include "core/evolve/judge.h"
#include "core/support/input_error.h"
#include "core/trial/damage.h"

#include <fmt/format.h>

namespace zoo {
namespace {

/// How each elite (a row) fares with one joint jammed or one limb lost (a column), in a short, rough trial,
/// scaled to a whole one. It is not told the real injury, which may or may not be among them.
Eigen::MatrixXd rehearse(Experiment experiment, const EliteMap& map, int threads, const Progress& progress)
{
    constexpr size_t kMostRehearsed = 16;
    constexpr double kSeconds = 4;
    Interventions mishaps = possibleInjuries(experiment);
    std::erase_if(mishaps, [](const Intervention& each) { return !each.jam() && !each.lose(); });
    const size_t count = std::min(mishaps.size(), kMostRehearsed);
    const Start start = experiment.standardStart();
    std::vector<Trial> trials;
    for (size_t mishap = 0; mishap < count; ++mishap)
        for (const Elite& elite : map.elites)
            trials.push_back({elite.genome, start, {&mishaps[mishap * mishaps.size() / count], 1}});

    Settings& settings = experiment.settings;
    settings.substeps = settings.roughSubsteps();
    const int steps = std::min<int>(settings.steps, std::lround(kSeconds / settings.step));
    const std::vector<double> scores = batchEvaluator(experiment, threads).score(trials, steps, progress);
    return Eigen::MatrixXd::Map(scores.data(), std::ssize(map.elites), count).cwiseMax(0) * settings.steps /
           steps;
}

/// What each elite is believed to score with the injuries.
class InjuredMap {
public:
    InjuredMap(const EliteMap& map, const Eigen::MatrixXd& rehearsed)
        : m_places(map.descriptors.size(), map.elites.size()),
          m_genomes(map.elites[0].genome.size(), map.elites.size()),
          m_stored(storedScores(map)),
          m_scale(scalesOf(m_stored)),
          m_patterns(kRehearsedSpread * rehearsed / std::sqrt(rehearsed.cols())),
          m_belief(kShareKept * rehearsed.rowwise().mean(),
                   (kShareSpread * m_scale).cwiseAbs2() + m_patterns.rowwise().squaredNorm())
    {
        for (int index = 0; const Elite& elite : map.elites) {
            for (int axis = 0; const Descriptor& descriptor : map.descriptors) {
                m_places(axis, index) = std::clamp<double>(
                    (elite.descriptors[axis] - descriptor.low) / (descriptor.high - descriptor.low), 0, 1);
                ++axis;
            }
            m_genomes.col(index++) =
                Eigen::VectorXf::Map(elite.genome.data(), m_genomes.rows()).cast<double>();
        }
        m_genomes.colwise() -= m_genomes.rowwise().mean().eval();
        const Eigen::ArrayXd spreads = m_genomes.array().square().rowwise().mean() * m_genomes.rows();
        m_genomes.array().colwise() /= spreads.sqrt() + 1e-9;
    }

    /// The untried elite with the highest upper bound.
    int mostPromising() const
    {
        Eigen::VectorXd bounds = m_belief.mean() + kOptimism * m_belief.deviation();
        bounds(m_tried).setConstant(-std::numeric_limits<double>::infinity());
        return static_cast<int>(std::ranges::max_element(bounds) - bounds.begin());
    }

    int bestTried() const
    {
        return std::ranges::max(m_tried, {}, [this](int elite) { return m_belief.mean()[elite]; });
    }

    void observe(int tried, double score)
    {
        Eigen::VectorXd covariance = kShareSpread * kShareSpread * m_scale[tried] * m_scale;
        for (int elite = 0; elite < covariance.size(); ++elite)
            covariance[elite] *= correlation(elite, tried);
        covariance += m_patterns * m_patterns.row(tried).transpose();
        m_belief.observe(tried, std::max(score, -m_scale[tried]), covariance,
                         std::pow(kTrialNoise * m_scale[tried], 2));
        m_tried.push_back(tried);
    }

    std::vector<double> predicted() const { return {m_belief.mean().begin(), m_belief.mean().end()}; }

private:
    static constexpr double kShareKept =
        0.5; // Of an elite's mean in rehearsal, where many injuries are slight.
    static constexpr double kRehearsedSpread = 0.7; // Of those scores.
    static constexpr double kShareSpread = 0.15;    // Of its scale: what the rehearsal does not explain,
    static constexpr double kTrialNoise = 0.05;     // and one trial's error.
    static constexpr double kOptimism = 0.8;        // Standard deviations.

    /// Between each elite's score and the best, since a poor gait may even gain.
    static Eigen::VectorXd scalesOf(const Eigen::VectorXd& stored)
    {
        const double best = stored.cwiseAbs().maxCoeff() + 1e-9;
        return best * (stored.array().abs() / best).max(0.1).pow(0.6);
    }

    static Eigen::VectorXd storedScores(const EliteMap& map)
    {
        Eigen::VectorXd scores(map.elites.size());
        std::ranges::transform(map.elites, scores.begin(), &Elite::fitness);
        return scores;
    }

    /// Gaits fare alike if they are near in the map, and also if they are kin.
    double correlation(int a, int b) const
    {
        constexpr double kMapLength = 0.7;
        constexpr double kGenomeLength = 0.7;
        return (maternCorrelation((m_places.col(a) - m_places.col(b)).norm() / kMapLength) +
                maternCorrelation((m_genomes.col(a) - m_genomes.col(b)).norm() / kGenomeLength)) /
               2;
    }

    Eigen::MatrixXd m_places;  ///< A column for each elite: its descriptors, from 0 to 1,
    Eigen::MatrixXd m_genomes; ///< and its genes, each in units of its spread among the elites.
    Eigen::VectorXd m_stored;
    Eigen::VectorXd m_scale;
    Eigen::MatrixXd m_patterns; ///< Times its transpose, a covariance: gaits that fared alike will again.
    GaussianProcess m_belief;
    std::vector<int> m_tried;
};

} // namespace

Recovery recover(const Run& run, Interventions injuries, int trials, int threads, const std::string& where,
                 const Progress& progress)
{
    const EliteMap& map = requireMap(run, where);
    if (trials < 1 || trials > Recovery::kMostTrials)
        throw InputError(where, fmt::format("cannot recover in {} trials", trials),
                         fmt::format("Give from 1 to {}.", Recovery::kMostTrials));
    std::erase_if(injuries, [](const Intervention& each) { return each.shove(); });
    for (Intervention& injury : injuries)
        injury.fromStep = 0;
    const Champion& champion = run.champion({}, where);
    const Experiment experiment = run.experimentOf(champion);
    Recovery recovery{experiment, {injuries, experiment.standardStart()}};

    InjuredMap injured(map, rehearse(experiment, map, threads, {progress.stop}));
    for (int trial = 0; trial < trials && trial < std::ssize(map.elites); ++trial) {
        progress.reached(trial / (trials + 1.0));
        const int next = injured.mostPromising();
        const double score = scoreTrial(experiment, map.elites[next].genome, recovery.scenario).fitness;
        injured.observe(next, score);
        recovery.attempts.push_back({map.elites[next].cell, score, injured.predicted()});
    }
    const Elite& best = map.elites[injured.bestTried()];
    recovery.cell = best.cell;
    recovery.keepsOwnGait = scoreTrial(experiment, champion.genome, recovery.scenario).fitness >=
                            injured.predicted()[injured.bestTried()];

    Evaluator evaluator = batchEvaluator(experiment, threads);
    const auto spreadOf = [&](const Genome& genome, std::span<const Intervention> interventions) {
        std::vector<Trial> tests;
        for (const Start& start : matchedStarts(experiment, recovery.scenario))
            tests.push_back({genome, start, interventions});
        return Spread::of(evaluator.score(tests, experiment.settings.replaySteps(), {progress.stop}));
    };
    recovery.intact = spreadOf(champion.genome, {});
    recovery.damaged = spreadOf(champion.genome, injuries);
    recovery.recovered = recovery.keepsOwnGait ? recovery.damaged : spreadOf(best.genome, injuries);
    return recovery;
}

} // namespace zoo
