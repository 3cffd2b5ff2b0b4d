#include "core/tasks/field/field_task.h"

#include "core/brain/hybrid_network.h"
#include "core/search/tournament_ga.h"
#include "core/support/input_error.h"
#include "core/tasks/field/leg_symmetry.h"

#include <fmt/format.h>

namespace zoo {
namespace {

TaskTraits withFieldTraits(TaskTraits traits)
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    const std::string motifHelp =
        "Of the oscillator that each pattern generator begins as. `zoopraxis motif` evolves these.";
    // clang-format off
    traits.settings.insert(traits.settings.begin(), {
        {"tournaments", "5120", "Tournaments", &Settings::budget, {0, 256'000'000}, {},
         "Contests of three genomes. It is rounded up to a multiple of 256."},
        {"population", "150"},
        {"genome", "tied", "Genome", kOwnText, {}, {"tied", "free"},
         "The paper's genome is free. Tied, all four legs share their weights, which evolves several times sooner."},
        {"engine"},
        {"training", "shaped", "Training", kOwnText, {}, {"shaped", "steady", "plain"},
         "Shaped training also rewards travelling, steps towards the goal, and not leaping; steady, staying level too. The paper's is plain.", kAdvanced},
        {"steps"},
        {"validation_trials", "2", "Validation trials", kOwnWhole, {1, 1000}, {},
         "The fixed starts that each leader is judged on.", kAdvanced},
        {"step", "0.01"},
        {"substeps", "1"},
        {"friction", "10"},
        {"gravity"},
        {"motif_time_constant", "0.144", "Motif's time constant", kOwnNumber, {0.1, 10, "s"}, {}, motifHelp, kAdvanced},
        {"motif_self", "0.462", "Motif's self weight", kOwnNumber, {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_next", "-2.817", "Motif's next weight", kOwnNumber, {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_previous", "-0.67", "Motif's previous weight", kOwnNumber, {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_bias", "-2.706", "Motif's bias", kOwnNumber, {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_gain", "2.698", "Motif's gain", kOwnNumber, {-100, 100}, {}, motifHelp, kAdvanced},
    });
    // clang-format on
    traits.trialKeys.insert(traits.trialKeys.end(), {"motif_time_constant", "motif_self", "motif_next",
                                                     "motif_previous", "motif_bias", "motif_gain"});
    traits.presets["quick"] = {};
    std::vector<Assignment>& paper = traits.presets["paper"];
    paper.insert(
        paper.end(),
        {{"search", "evolution"}, {"genome", "free"}, {"training", "plain"}, {"validation_trials", "10"}});
    traits.body = "quadruped";
    traits.searchUnit = "tournament";
    traits.unitsPerGeneration = TournamentGa::kPerGeneration;
    return traits;
}

HybridNetwork::Design designOf(const Experiment& experiment)
{
    return {static_cast<int>(experiment.body->sensors.size()),
            static_cast<int>(experiment.body->motors.size()), motifOf(experiment.settings),
            experiment.settings.step};
}

/// Genes beyond the hybrid network's are a decision network's. They are free, and begin small, so that one
/// mutation can change a decision.
GenomeShape genomeShape(const Experiment& experiment)
{
    const HybridNetwork hybrid(designOf(experiment), 1);
    GenomeShape shape{hybrid.firstDeviations()};
    shape.deviations.resize(experiment.geneCount(), 0.5F);
    if (experiment.settings.own.at("genome") == "tied")
        shape.ties = tieLegs(*experiment.body, hybrid.wiring()).value_or(std::vector<GeneTie>());
    return shape;
}

} // namespace

FieldTask::FieldTask(TaskTraits own, int tournamentsPerRound)
    : Task(withFieldTraits(std::move(own))), m_tournamentsPerRound(tournamentsPerRound)
{
}

void FieldTask::validate(const Experiment& experiment, const std::string& where) const
{
    const Body& body = *experiment.body;
    const Settings& settings = experiment.settings;
    if (!suits(body))
        throw InputError(where,
                         fmt::format("the body \"{}\" has no field sensors, which the {} task needs",
                                     body.name, settings.task),
                         "Use the body quadruped, or give this one field sensors.");
    if (const int fewest = TournamentGa::kRivals * m_tournamentsPerRound;
        settings.search != "cma-es" && settings.population < fewest)
        throw InputError(
            where,
            fmt::format("a population of {} is too small for a round of tournaments", settings.population),
            fmt::format("Give at least {}.", fewest));
    if (settings.own.at("genome") == "tied" && !tieLegs(body, makeBrain(experiment, 1)->wiring()))
        throw InputError(
            where, "a tied genome needs four legs and field sensors that look the same after a quarter turn",
            "Set genome to free.");
}

std::unique_ptr<Brain> FieldTask::makeBrain(const Experiment& experiment, int lanes) const
{
    return std::make_unique<HybridNetwork>(designOf(experiment), lanes);
}

std::string FieldTask::describeBrain(const Settings& settings) const
{
    return settings.own.at("genome") + " genome";
}

std::vector<GenomeShape> FieldTask::firstGuesses(const Experiment& experiment) const
{
    GenomeShape shape = genomeShape(experiment);
    for (float& deviation : shape.deviations)
        deviation = std::max(deviation, 0.3F); // The links that begin at 0 must be able to move.
    return {shape};
}

std::unique_ptr<Optimiser> FieldTask::makeGa(const Experiment& experiment, Population start, bool blind) const
{
    const Settings& settings = experiment.settings;
    return std::make_unique<TournamentGa>(TournamentGa::Options{settings.population, settings.seed,
                                                                genomeShape(experiment),
                                                                m_tournamentsPerRound, blind},
                                          std::move(start));
}

/// As many trials as a generation of tournaments has.
int FieldTask::roundsPerGeneration(const Settings& settings) const
{
    return std::max(1, TournamentGa::kRivals * TournamentGa::kPerGeneration / settings.population);
}

double FieldTask::generationCost(const Settings& settings) const
{
    return 1.0 * TournamentGa::kRivals * TournamentGa::kPerGeneration * settings.steps;
}

Motif motifOf(const Settings& settings)
{
    return {settings.number("motif_time_constant"), settings.number("motif_self"),
            settings.number("motif_next"),          settings.number("motif_previous"),
            settings.number("motif_bias"),          settings.number("motif_gain")};
}

Training trainingOf(const Settings& settings)
{
    const std::string& name = settings.own.at("training");
    return name == "plain" ? Training::Plain : name == "shaped" ? Training::Shaped : Training::Steady;
}

} // namespace zoo
