#include "core/evolve/motif_evolution.h"

#include "core/brain/hybrid_network.h"
#include "core/search/generational_ga.h"

#include <complex>
#include <numbers>

namespace zoo {
namespace {

Motif motifFrom(const Genome& genes)
{
    const auto scaled = [&](int gene, double low, double high) {
        return std::round(1000 * std::lerp(low, high, (genes[gene] + 1.0) / 2)) / 1000;
    };
    return {scaled(0, 0.1, 0.5), scaled(1, -1, 1), scaled(2, -3, 3),
            scaled(3, -3, 3),    scaled(4, -3, 3), scaled(5, 0, 3)};
}

/// It favours a strong tone as well as a pure one: creatures with fainter motifs learn to push half as fast.
double motifFitness(const Motif& motif, double step)
{
    const MotifResponse driven = measureMotif(motif, 1, step);
    const MotifResponse resting = measureMotif(motif, -1, step);
    return driven.powerAtOneHertz - 2 * driven.otherPower - 10 * resting.variance();
}

} // namespace

MotifResponse measureMotif(const Motif& motif, double drive, double step)
{
    constexpr double kSettling = 2; // s
    constexpr double kWindow = 10;
    const int first = static_cast<int>(std::lround(kSettling / step));
    const int count = static_cast<int>(std::lround(kWindow / step));

    // With all genes at zero the drives are zero too, so the bias stands in for them.
    Motif steady = motif;
    steady.bias += motif.gain * drive;
    HybridNetwork network({.sensors = 0, .motors = 0, .motif = steady, .step = step}, 1);
    network.load(0, Genome(network.geneCount()));
    LaneArray none(0, 1);
    Eigen::ArrayXd output(first + count);
    for (double& sample : output) {
        network.think(none, none);
        sample = network.neurons()(HybridNetwork::kHidden + HybridNetwork::kGenerators, 0);
    }

    // One term of the Fourier transform; by Parseval's theorem the rest of the variance is at other
    // frequencies.
    const Eigen::ArrayXd wave = output.tail(count) - output.tail(count).mean();
    std::complex<double> term;
    for (int i = 0; i < count; ++i)
        term += std::polar(1.0, -2 * std::numbers::pi * i * step) * wave[i];
    const double tone = 2 * std::norm(term / static_cast<double>(count));
    return {tone, wave.square().mean() - tone};
}

Motif evolveMotif(int seed, double step)
{
    constexpr int kGenerations = 40;
    GenerationalGa search({.genes = 6, .size = 200, .tournamentSize = 3, .mutations = 1.5, .seed = seed}, {});
    for (int generation = 0; generation <= kGenerations; ++generation) {
        std::vector<Result> scores;
        for (const Genome& genes : search.ask(generation).genomes)
            scores.push_back({motifFitness(motifFrom(genes), step)});
        search.tell(scores);
    }
    return motifFrom(search.elites().genomes.front());
}

} // namespace zoo
