#pragma once

#include "core/trial/experiment.h"
#include "core/trial/trial.h"

namespace zoo::testing {

/// For a test class's `initTestCase_data`: runs each test with no substeps, margin or skin, and again with
/// all three.
void addBothPhysics();
/// A walk in the physics of the present test, with no noise, that no fall ends.
Experiment plainWalk(std::shared_ptr<const Body> body);

/// Of every link, and last of any block.
std::vector<LinkState> statesOf(const Physics& physics, const Experiment& experiment, int lane = 0);

/// The largest difference in any link's velocity or spin.
double speedGap(std::span<const LinkState> some, std::span<const LinkState> others);

/// One step, taken by both engines from ODE's state.
struct ComparedStep {
    double error = 0; ///< The largest difference in any velocity or spin afterwards.
    bool touchedBlock = false;
    LinkState lastLink; ///< Before the step.
};

/// Runs a trial in ODE, and takes each of its steps in the batch stepper too.
std::vector<ComparedStep> runInLockstep(const Experiment& experiment, const Trial& trial, int steps,
                                        const std::string& instructionSet);

} // namespace zoo::testing
