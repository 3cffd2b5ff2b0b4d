#include "core/search/cma_race.h"

#include <algorithm>

namespace zoo {
namespace {

constexpr size_t kLongestFullGenome = 300; // Beyond it, a whole covariance is too slow to learn and to save.
constexpr int kSmallestFamily = 8;

} // namespace

CmaRace::CmaRace(Options options, SearchState state)
    : m_options(std::move(options)),
      m_freeGenes(m_options.shapes[0].freeGenes()),
      m_population(std::move(state.population))
{
    const auto form = m_freeGenes.size() > kLongestFullGenome ? CmaEs::Form::Diagonal : CmaEs::Form::Full;
    std::span<const double> memory = state.memory;
    const bool resuming = !m_population.fitness.empty();
    const size_t families = std::clamp(m_options.size / kSmallestFamily, 1, m_options.families);
    do {
        const GenomeShape& shape = m_options.shapes[m_families.size() % m_options.shapes.size()];
        const std::vector<Genome>& given = m_population.genomes;
        const Genome& centre = given.empty() ? shape.centre : given[m_families.size() % given.size()];
        Eigen::VectorXd mean(m_freeGenes.size());
        Eigen::VectorXd deviations(m_freeGenes.size());
        for (int index = 0; index < mean.size(); ++index) {
            mean[index] = centre.empty() ? 0 : centre[m_freeGenes[index]];
            deviations[index] = shape.deviations[m_freeGenes[index]] * m_options.stepSize;
        }
        // Genomes that have evolved already need finer steps.
        Family& family = m_families.emplace_back(Family{{mean, deviations / (given.empty() ? 1 : 4), form}});
        if (resuming) {
            family.search.restore(memory);
            family.standing = memory.empty() ? 0 : memory.front();
            memory = memory.subspan(memory.empty() ? 0 : 1);
        }
    } while (resuming ? !memory.empty() : m_families.size() < families);
}

Genome CmaRace::genomeAt(const Eigen::VectorXd& point) const
{
    Genome genome(m_options.shapes[0].deviations.size());
    for (int index = 0; index < point.size(); ++index)
        genome[m_freeGenes[index]] = static_cast<float>(point[index]);
    m_options.shapes[0].applyTies(genome);
    return genome;
}

const Round& CmaRace::ask(int round)
{
    Random random = randomStream(Stream::Breeding, m_options.seed, round);
    m_roundIndex = round;
    m_round = {.rivals = static_cast<size_t>(m_options.size)};
    for (size_t family = 0; family < m_families.size(); ++family) {
        const Eigen::MatrixXd samples =
            m_families[family].search.ask(static_cast<int>(firstOf(family + 1) - firstOf(family)), random);
        for (const auto& sample : samples.colwise())
            m_round.genomes.push_back(genomeAt(sample));
    }
    return m_round;
}

void CmaRace::tell(std::span<const Result> results)
{
    constexpr double kFading = 0.7;
    m_population = {m_round.genomes};
    std::ranges::transform(results, std::back_inserter(m_population.fitness), &Result::fitness);
    for (size_t index = 0; index < m_families.size(); ++index) {
        Family& family = m_families[index];
        std::vector<double> scores(m_population.fitness.begin() + firstOf(index),
                                   m_population.fitness.begin() + firstOf(index + 1));
        family.search.tell(scores);
        std::ranges::sort(scores, std::greater());
        family.standing =
            std::lerp(scores[scores.size() / 8], family.standing, m_roundIndex == 0 ? 0 : kFading);
    }
    m_population.sortByFitness();
    std::ranges::stable_sort(m_families, std::greater(), &Family::standing);
    if (m_roundIndex > 0 && m_roundIndex % m_options.heatRounds == 0)
        m_families.erase(m_families.begin() + (std::ssize(m_families) + 1) / 2, m_families.end());
}

std::vector<Genome> CmaRace::finalists(size_t count) const
{
    std::vector<Genome> chosen = Optimiser::finalists(count);
    const size_t means = std::min(m_families.size(), (chosen.size() + 1) / 2);
    std::shift_right(chosen.begin(), chosen.end(), static_cast<int>(means));
    for (size_t family = 0; family < means; ++family)
        chosen[family] = genomeAt(m_families[family].search.mean());
    return chosen;
}

SearchState CmaRace::save() const
{
    SearchState state{m_population};
    for (const Family& family : m_families) {
        family.search.save(state.memory);
        state.memory.push_back(family.standing);
    }
    return state;
}

} // namespace zoo
