#include "core/tasks/field/field_task.h"

#include "core/support/input_error.h"
#include "core/tasks/block/block_task.h"
#include "core/tasks/field/leg_symmetry.h"
#include "core/tasks/river/river_task.h"
#include "core/tasks/river/stages.h"

#include <fmt/format.h>

namespace zoo {

void FieldSetup::validate(const std::string& where) const
{
    const Body& body = *m_experiment.body;
    const Settings& settings = m_experiment.settings;
    if (body.sensorCount(SensorKind::Field) == 0)
        throw InputError(where,
                         fmt::format("the body \"{}\" has no field sensors, which the {} task needs",
                                     body.name, settings.task),
                         "Use the body quadruped, or give this one field sensors.");
    if (const int fewest = TournamentGa::kRivals * settings.tournamentsPerRound();
        settings.population < fewest)
        throw InputError(
            where,
            fmt::format("a population of {} is too small for a round of tournaments", settings.population),
            fmt::format("Give at least {}.", fewest));
    if (settings.genome == "tied" && !tieLegs(body, makeBrain(1)->wiring()))
        throw InputError(
            where, "a tied genome needs four legs and field sensors that look the same after a quarter turn",
            "Set genome to free.");
}

HybridNetwork::Design FieldSetup::design() const
{
    return {static_cast<int>(m_experiment.body->sensors.size()),
            static_cast<int>(m_experiment.body->motors.size()), m_experiment.motif(),
            m_experiment.settings.step};
}

std::unique_ptr<Brain> FieldSetup::makeBrain(int lanes) const
{
    return std::make_unique<HybridNetwork>(design(), lanes);
}

/// Genes beyond the hybrid network's are a decision network's. They are free, and begin small, so that one
/// mutation can change a decision.
std::unique_ptr<Optimiser> FieldSetup::makeOptimiser(Population start) const
{
    const Settings& settings = m_experiment.settings;
    const HybridNetwork hybrid(design(), 1);
    TournamentGa::Options options{.size = settings.population,
                                  .seed = settings.seed,
                                  .firstDeviations = hybrid.firstDeviations(),
                                  .tournamentsPerRound = settings.tournamentsPerRound(),
                                  .blind = settings.search == "random"};
    options.firstDeviations.resize(wiring().geneCount(), 0.5F);
    if (settings.genome == "tied")
        options.ties = tieLegs(*m_experiment.body, hybrid.wiring()).value_or(std::vector<Tie>());
    return std::make_unique<TournamentGa>(std::move(options), std::move(start));
}

Training FieldSetup::training() const
{
    const std::string& name = m_experiment.settings.training;
    return name == "plain" ? Training::Plain : name == "shaped" ? Training::Shaped : Training::Steady;
}

std::unique_ptr<Task> BlockSetup::makeTask() const
{
    const Settings& settings = experiment().settings;
    return std::make_unique<BlockTask>(experiment().body,
                                       settings.count == "moves" ? Odometer::Rule::WholeMoves
                                                                 : Odometer::Rule::CellChanges,
                                       training(), settings.step);
}

Start BlockSetup::randomStart(Random& random) const
{
    return randomBlockStart(random, kBlockStartRadius, kBlockStartRadius);
}

std::vector<Start> BlockSetup::validationStarts() const
{
    constexpr double kFurthest = 21; // m: the paper's approach trial.
    const int trials = experiment().settings.validationTrials;
    std::vector<Start> starts = {standardBlockStart()};
    Random random = randomStream(Stream::Validation, 0);
    for (int trial = 1; trial < trials; ++trial) {
        const double distance = std::lerp(kBlockStartRadius, kFurthest, 1.0 * trial / (trials - 1));
        starts.push_back(randomBlockStart(random, distance, distance));
    }
    return starts;
}

void RiverSetup::validate(const std::string& where) const
{
    FieldSetup::validate(where);
    const Settings& settings = experiment().settings;
    if (stageNamed(settings.firstStage, where) > stageNamed(settings.lastStage, where))
        throw InputError(
            where,
            fmt::format("first_stage {} comes after last_stage {}", settings.firstStage, settings.lastStage),
            fmt::format("The stages' order is: {}.", fmt::join(stageNames(), ", ")));
}

std::unique_ptr<Task> RiverSetup::makeTask() const
{
    const Settings& settings = experiment().settings;
    return std::make_unique<RiverTask>(experiment().body, training(), settings.step,
                                       settings.steps * settings.step);
}

Wiring RiverSetup::wiring() const
{
    Wiring all = FieldSetup::wiring();
    DecisionNetwork::addTo(all);
    return all;
}

Start RiverSetup::randomStart(Random& random) const
{
    return randomRiverStart(experiment().stage, random);
}

std::vector<Start> RiverSetup::validationStarts() const
{
    std::vector<Start> starts(experiment().settings.validationTrials);
    Random random = randomStream(Stream::Validation, 0);
    std::ranges::generate(starts, [&] { return randomStart(random); });
    return starts;
}

} // namespace zoo
