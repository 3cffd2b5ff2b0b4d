#pragma once

#include "core/brain/motif.h"
#include "core/tasks/field/field_senses.h"
#include "core/trial/experiment.h"

namespace zoo {

/// What the tasks of Stanton & Channon (2016) share: a hybrid network, bred by tournaments, climbs a
/// landscape.
class FieldTask : public Task {
public:
    /// It adds the settings and traits that they share.
    FieldTask(TaskTraits own, int tournamentsPerRound);

    bool suits(const Body& body) const override { return body.sensorCount(SensorKind::Field) > 0; }
    void validate(const Experiment& experiment, const std::string& where) const override;
    std::unique_ptr<Brain> makeBrain(const Experiment& experiment, int lanes) const override;
    std::string describeBrain(const Settings& settings) const override;
    std::unique_ptr<Optimiser> makeGa(const Experiment& experiment, Population start,
                                      bool blind) const override;
    std::vector<GenomeShape> firstGuesses(const Experiment& experiment) const override;
    int roundsPerGeneration(const Settings& settings) const override;
    /// One short trial says little, so there are many finalists.
    Judging judging(const Settings& /*settings*/) const override
    {
        return {.finalists = 8, .tiesGoToNewer = true};
    }
    double generationCost(const Settings& settings) const override;

private:
    int m_tournamentsPerRound;
};

Motif motifOf(const Settings& settings);
Training trainingOf(const Settings& settings);

} // namespace zoo
