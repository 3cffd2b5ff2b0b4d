#include "core/dissect/body_checks.h"

#include <fmt/format.h>

namespace zoo {

BodyCheck::BodyCheck(Experiment usual, Kind kind) : experiment(std::move(usual))
{
    constexpr double kDropSeconds = 3;
    const Body& body = *experiment.body;
    Settings& settings = experiment.settings;
    const double seconds =
        kind == Kind::Sweep ? kSweepSeconds * std::max<size_t>(1, body.motors.size()) : kDropSeconds;
    settings.steps = settings.validationSteps = static_cast<int>(seconds / settings.step);
    const Settings plain = Settings::coarse(settings.task); // It is the body that is checked, not the task.
    for (const std::string& key : experiment.task().traits.trialKeys)
        settings.set(key, findSetting(key, {}).textIn(plain));
    scenario = {.start = experiment.standardStart(),
                .drive = kind == Kind::Sweep ? Drive::Sweep : Drive::Hold};
    if (kind == Kind::Drop)
        scenario.start.height = 0.1 * body.bounds().sizes().z();
    else
        settings.gravity = 0;
    if (kind == Kind::Sweep)
        scenario.start.height = 0.15 * body.bounds().diagonal().norm();
}

std::string describeDrop(const Recording& drop)
{
    constexpr double kUpright = 0.85; // The cosine of about 30°.
    constexpr double kHeightKept = 0.75;
    const int last = drop.frameCount() - 1;
    if (drop.outcome().value_or(Outcome()).diverged)
        return "The simulation blows up. Try a shorter time step, or heavier limbs.";
    if (drop.linkPose(last, 0)(2, 2) < kUpright)
        return "It falls over. Spread its feet, or lower its weight.";
    const double kept =
        drop.centreOfMass(last).z() / (drop.centreOfMass(0).z() - drop.scenario().start.height);
    if (kept < kHeightKept)
        return fmt::format("It sinks to {:.0f}% of its height. It needs more legs, or stronger motors.",
                           100 * kept);
    int touching = 0;
    for (int part = 0; part < std::ssize(drop.body().parts); ++part)
        touching += drop.touching(last, part) ? 1 : 0;
    return fmt::format("It stands, on {} part{}.", touching, touching == 1 ? "" : "s");
}

} // namespace zoo
