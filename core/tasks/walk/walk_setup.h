#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// Bongard & Pfeifer (2002): a recurrent network, bred by generations, walks forward.
class WalkSetup final : public Setup {
public:
    explicit WalkSetup(const Experiment& experiment) : m_experiment(experiment) {}

    void validate(const std::string& where) const override;
    std::unique_ptr<Task> makeTask() const override;
    std::unique_ptr<Brain> makeBrain(int lanes) const override;
    std::unique_ptr<Optimiser> makeOptimiser(Population start) const override;
    Start randomStart(Random& random) const override;
    std::vector<Start> validationStarts() const override;

private:
    const Experiment& m_experiment;
};

} // namespace zoo
