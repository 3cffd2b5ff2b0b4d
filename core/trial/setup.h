#pragma once

#include "core/brain/brain.h"
#include "core/search/optimiser.h"
#include "core/support/random.h"
#include "core/trial/environment.h"

#include <memory>

namespace zoo {

/// All that differs from task to task: its score, brain, search and starts. It refers to its experiment.
class Setup {
public:
    virtual ~Setup() = default;

    /// Throws an InputError that begins with `where` if the task cannot be evolved with this body and
    /// settings.
    virtual void validate(const std::string& where) const = 0;

    virtual std::unique_ptr<Task> makeTask() const = 0;
    virtual std::unique_ptr<Brain> makeBrain(int lanes) const = 0;
    virtual std::unique_ptr<Optimiser> makeOptimiser(Population start) const = 0;
    /// Of every neuron and gene.
    virtual Wiring wiring() const { return makeBrain(1)->wiring(); }

    /// One of the kind that the search meets, or for walking a nudged one.
    virtual Start randomStart(Random& random) const = 0;
    /// The fixed starts that leaders are judged on. A champion stores its trial from the first.
    virtual std::vector<Start> validationStarts() const = 0;
};

} // namespace zoo
