#include "tests/core/lockstep.h"

#include "core/physics/batch/batch_world.h"
#include "core/physics/ode/ode_world.h"

#include <QTest>

namespace zoo::testing {

double speedGap(std::span<const LinkState> some, std::span<const LinkState> others)
{
    double gap = 0;
    for (size_t link = 0; link < some.size(); ++link)
        gap = std::max({gap, (some[link].velocity - others[link].velocity).norm(),
                        (some[link].spin - others[link].spin).norm()});
    return gap;
}

void addBothPhysics()
{
    QTest::addColumn<bool>("fine");
    QTest::newRow("coarse") << false;
    QTest::newRow("fine") << true;
}

Experiment plainWalk(std::shared_ptr<const Body> body)
{
    QFETCH_GLOBAL(bool, fine);
    Experiment experiment{std::move(body), Settings::coarse("walk")};
    if (fine) {
        experiment.settings.substeps = 4;
        experiment.settings.contactMargin = 2.5;
        experiment.settings.touchSkin = 0.002;
    }
    return experiment;
}

std::vector<LinkState> statesOf(const Physics& physics, const Experiment& experiment, int lane)
{
    std::vector<LinkState> states(experiment.body->links.size() + (experiment.world().block ? 1 : 0));
    for (int link = 0; link < std::ssize(states); ++link)
        states[link] = physics.linkState(link, lane);
    return states;
}

std::vector<ComparedStep> runInLockstep(const Experiment& experiment, const Trial& trial, int steps,
                                        const std::string& instructionSet)
{
    OdeWorld ode(experiment.body, experiment.world());
    const auto batch = makeBatchWorld(*experiment.body, experiment.world(), instructionSet);
    batch->reset(std::vector<Start>(batch->lanes(), trial.start));
    TrialRunner runner(experiment, ode);
    std::vector<ComparedStep> compared;
    runner.run({&trial, 1}, steps, [&](int step) {
        const std::vector<LinkState> states = statesOf(ode, experiment);
        std::vector<LinkState> stepped = statesOf(*batch, experiment);
        for (int link = 0; link < batch->readings().lost.rows(); ++link)
            if (batch->readings().lost(link, 0) > 0)
                stepped[link] = states[link];
        if (step > 0)
            compared.back().error = batch->readings().diverged[0] ? INFINITY : speedGap(stepped, states);
        compared.push_back({0, ode.touchesBlock(), states.back()});
        batch->setLinkStates(0, states);
        for (const Intervention& each : trial.interventions)
            if (const std::optional<BodyInjury> injury = each.ofBody(); injury && each.fromStep == step)
                batch->injure(0, *injury);
        batch->step(runner.targets().replicate(1, batch->lanes()));
        return true;
    });
    compared.pop_back(); // ODE did not take that one.
    return compared;
}

} // namespace zoo::testing
