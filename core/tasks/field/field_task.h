#pragma once

#include "core/brain/hybrid_network.h"
#include "core/trial/experiment.h"

namespace zoo {

/// Stanton & Channon (2016): a hybrid network, bred by tournaments, climbs a landscape.
class FieldSetup : public Setup {
public:
    explicit FieldSetup(const Experiment& experiment) : m_experiment(experiment) {}

    void validate(const std::string& where) const override;
    std::unique_ptr<Brain> makeBrain(int lanes) const override;
    std::unique_ptr<Optimiser> makeOptimiser(Population start) const override;

protected:
    const Experiment& experiment() const { return m_experiment; }
    Training training() const;

private:
    HybridNetwork::Design design() const;

    const Experiment& m_experiment;
};

class BlockSetup final : public FieldSetup {
public:
    using FieldSetup::FieldSetup;

    std::unique_ptr<Task> makeTask() const override;
    Start randomStart(Random& random) const override;
    /// The standard one, then others from near to far.
    std::vector<Start> validationStarts() const override;
};

/// Its starts are worlds of the experiment's stage.
class RiverSetup final : public FieldSetup {
public:
    using FieldSetup::FieldSetup;

    void validate(const std::string& where) const override;
    std::unique_ptr<Task> makeTask() const override;
    Wiring wiring() const override;
    Start randomStart(Random& random) const override;
    std::vector<Start> validationStarts() const override;
};

} // namespace zoo
