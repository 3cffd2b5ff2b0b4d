#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// What the solver has done since the last reset. One solve serves every lane.
struct SolverWork {
    int64_t solves = 0;
    int64_t rounds = 0;
    int64_t unconverged = 0; ///< Solves in which some lane ran out of rounds.
};

/// ODE's step for a SIMD register of robots at once. docs/stepper.md derives it.
///
/// A robot's motion depends neither on its lane, nor on its neighbours, nor on how many there are.
class BatchWorld : public Physics {
public:
    /// Puts one lane's links in the given states, one for each link, and then one for any block.
    virtual void setLinkStates(int lane, std::span<const LinkState> states) = 0;
    virtual SolverWork work() const = 0;
};

/// The instruction sets that this build holds and this processor runs, the widest first.
std::vector<std::string> instructionSets();

/// Uses the widest instruction set, unless another of `instructionSets()` is named.
std::unique_ptr<BatchWorld> makeBatchWorld(const Body& body, const WorldSettings& settings,
                                           std::string_view instructionSet = {});

} // namespace zoo
