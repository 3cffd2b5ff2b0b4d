#include "core/tasks/walk/body_search.h"

#include "core/analysis/statistics.h"
#include "core/tasks/walk/brain_inheritance.h"

namespace zoo {
namespace {

constexpr int kBrainsInABatch = 16;  // The stepper's lanes.
constexpr int kRoundsOfBodies = 3;   // In a generation.
constexpr int kHeatsOfNewcomers = 3; // After these first ones, new families begin afresh, not as mutants.
constexpr int kIdsInARound = 128;    // Twice the most families.

/// What a body can do: the mean of its better half of brains.
double meritOf(std::vector<double> scores)
{
    std::ranges::sort(scores, std::greater());
    return mean(std::span(scores).first(scores.size() / 2));
}

Genome genomeOfPoint(const Eigen::VectorXd& point)
{
    return {point.begin(), point.end()};
}

} // namespace

BodySearch::BodySearch(const Experiment& experiment, SearchState state)
    : m_experiment(experiment),
      m_breeder(experiment),
      m_familyCount(std::clamp(experiment.settings.population / kBrainsInABatch, 1,
                               experiment.settings.whole("families"))),
      m_batch(experiment.settings.population / m_familyCount),
      m_given(std::move(state.population.genomes)),
      m_creatures(std::move(state.creatures))
{
    std::span<const double> memory = state.memory;
    for (const std::shared_ptr<const Creature>& creature : m_creatures) {
        const Eigen::VectorXd ones = Eigen::VectorXd::Ones(std::ssize(creature->genome));
        Family& family = m_families.emplace_back(Family{*creature, {ones, ones, CmaEs::Form::Diagonal}});
        family.brains.restore(memory);
        family.born = memory.empty() ? 0 : static_cast<int>(memory.front());
        memory = memory.subspan(memory.empty() ? 0 : 1);
    }
}

int BodySearch::roundsPerGeneration() const
{
    return kRoundsOfBodies;
}

BodySearch::Family BodySearch::familyOf(BodyBreeder::Offspring offspring, const Creature* from,
                                        int guess) const
{
    constexpr double kStepOfInherited = 0.25; // Weights that have evolved already need finer steps.
    const Experiment own{offspring.body, m_experiment.settings};
    const std::vector<GenomeShape> guesses = own.task().firstGuesses(own);
    const GenomeShape& shape = guesses[guess % guesses.size()];
    const std::vector<std::optional<float>> inherited =
        from ? inheritWeights({from->body, own.settings}, from->genome, own)
             : std::vector<std::optional<float>>(shape.centre.size());
    Eigen::VectorXd centre(shape.centre.size());
    Eigen::VectorXd deviations(shape.centre.size());
    for (int gene = 0; gene < centre.size(); ++gene) {
        centre[gene] = inherited[gene].value_or(shape.centre[gene]);
        deviations[gene] = shape.deviations[gene] * own.settings.number("step_size") *
                           (inherited[gene] ? kStepOfInherited : 1);
    }
    return {{.change = std::move(offspring.change), .body = std::move(offspring.body)},
            {centre, deviations, CmaEs::Form::Diagonal}};
}

const Round& BodySearch::ask(int round)
{
    m_roundIndex = round;
    Random random = randomStream(Stream::Breeding, m_experiment.settings.seed, round);
    if (m_families.empty()) {
        const auto first = std::make_shared<const Creature>(
            Creature{.fitness = kDivergedScore,
                     .genome = m_given.empty() ? Genome(m_experiment.geneCount()) : m_given.front(),
                     .body = m_experiment.body});
        for (int index = 0; index < m_familyCount; ++index)
            m_families
                .emplace_back(familyOf(m_breeder.found(random, "evolve_body"),
                                       m_given.empty() ? nullptr : first.get(), index))
                .present.parent = first;
    }
    m_round = {.rivals = 2 * m_families.size() * m_batch};
    for (Family& family : m_families) {
        const Eigen::MatrixXd samples = family.brains.ask(m_batch, random);
        for (const auto& body : {family.present.body, m_breeder.nudge(family.present.body, random)}) {
            m_round.bodies.push_back(body);
            for (const auto& sample : samples.colwise())
                m_round.genomes.push_back(genomeOfPoint(sample));
        }
    }
    return m_round;
}

void BodySearch::tell(std::span<const Result> results)
{
    constexpr double kFading = 0.8;
    const auto scoresOf = [&](size_t body) {
        std::vector<double> scores(m_batch);
        std::ranges::transform(results.subspan(body * m_batch, m_batch), scores.begin(), &Result::fitness);
        return scores;
    };
    for (size_t index = 0; index < m_families.size(); ++index) {
        Family& family = m_families[index];
        if (endsAHeat(m_roundIndex - 1) && family.born < m_roundIndex) {
            family.present.parent = m_creatures[index];
            family.present.change = m_breeder.describeNudges();
        }
        const size_t kept =
            2 * index + (meritOf(scoresOf(2 * index + 1)) > meritOf(scoresOf(2 * index)) ? 1 : 0);
        family.present.body = m_round.bodies[kept];
        std::vector<double> both = scoresOf(2 * index);
        std::ranges::transform(both, scoresOf(2 * index + 1), both.begin(), std::plus());
        family.brains.tell(both);
        family.present.fitness = std::lerp(meritOf(scoresOf(kept)), family.present.fitness,
                                           family.born == m_roundIndex ? 0 : kFading);
    }
    takeStock(1 + m_roundIndex * kIdsInARound);
    if (endsAHeat(m_roundIndex))
        endHeat();
}

bool BodySearch::endsAHeat(int round) const
{
    return round > 0 && round % m_experiment.settings.whole("heat_rounds") == 0;
}

void BodySearch::takeStock(int firstId)
{
    std::ranges::stable_sort(m_families, std::greater(),
                             [](const Family& each) { return each.present.fitness; });
    m_creatures.clear();
    m_means = {};
    for (Family& family : m_families) {
        Creature& present = family.present;
        present.id = firstId++;
        present.generation = (m_roundIndex + kRoundsOfBodies - 1) / kRoundsOfBodies;
        present.genome = genomeOfPoint(family.brains.mean());
        m_creatures.push_back(std::make_shared<const Creature>(present));
        m_means.genomes.push_back(present.genome);
        m_means.fitness.push_back(present.fitness);
    }
}

/// Those stay that the fewest others beat while being no older.
void BodySearch::endHeat()
{
    std::vector<std::pair<int64_t, size_t>> order; // How many beat it, and its rank.
    for (size_t rank = 0; rank < m_families.size(); ++rank) {
        const Family& family = m_families[rank];
        order.emplace_back(
            std::ranges::count_if(std::span(m_families).first(rank),
                                  [&](const Family& better) { return better.born >= family.born; }),
            rank);
    }
    std::ranges::sort(order);
    std::vector<Family> next;
    next.reserve(m_families.size());
    for (size_t index = 0; index < (m_families.size() + 1) / 2; ++index)
        next.push_back(m_families[order[index].second]);

    Random random = randomStream(Stream::Variation, m_experiment.settings.seed, m_roundIndex);
    const size_t survivors = next.size();
    const int heat = m_roundIndex / m_experiment.settings.whole("heat_rounds");
    while (next.size() < m_families.size()) {
        const std::shared_ptr<const Creature> parent =
            m_creatures[order[randomIndex(random, survivors)].second];
        const int guess = heat * m_familyCount + static_cast<int>(next.size());
        const bool fresh = heat <= kHeatsOfNewcomers;
        Family child = fresh ? familyOf(m_breeder.found(random, "evolve_body"), nullptr, guess)
                             : familyOf(m_breeder.mutate(parent->body, random), parent.get(), 0);
        child.present.parent = fresh ? lineageOf(parent).front() : parent;
        child.present.fitness = kDivergedScore;
        child.born = m_roundIndex + 1;
        next.push_back(std::move(child));
    }
    m_families = std::move(next);
    takeStock(1 + m_roundIndex * kIdsInARound + kIdsInARound / 2);
}

SearchState BodySearch::save() const
{
    SearchState state{.creatures = m_creatures};
    for (size_t index = 0; index < m_creatures.size(); ++index) {
        m_families[index].brains.save(state.memory);
        state.memory.push_back(m_families[index].born);
    }
    return state;
}

} // namespace zoo
