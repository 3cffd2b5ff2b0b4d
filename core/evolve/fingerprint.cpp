#include "core/evolve/fingerprint.h"

#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>

#include <bit>

namespace zoo {
namespace {

// It tumbles on every kind of shape and joint. Changing it would make every existing run look foreign.
constexpr std::string_view kProbeBody = R"(
format = 1
name = "probe"
sensors = { touch = ["arm"], angle = ["arm", "tail"] }
part = [
  { name = "trunk", shape = "box", size = [0.5, 0.3, 0.1], mass = 2, roll = 20 },
  { name = "arm", parent = "trunk", shape = "capsule", radius = 0.05, length = 0.3, mass = 1, direction = [2, 1, -1], joint = [{ plane = "frontal" }, { plane = "limb" }] },
  { name = "tail", parent = "trunk", attach = "start", shape = "cylinder", radius = 0.1, length = 0.3, mass = 1, direction = "back", joint = { plane = "sagittal", range = [-5, 5] } },
  { name = "knob", parent = "tail", shape = "sphere", radius = 0.12, mass = 1 },
])";

/// The bits of a short trial's score, in which any difference of rounding shows.
uint32_t probe(std::string_view engine, const Settings& like)
{
    constexpr int kSteps = 60;
    Experiment experiment{parseBody(kProbeBody, "probe"), Settings::coarse(Settings().task)};
    experiment.settings.substeps = like.substeps;
    experiment.settings.contactMargin = like.contactMargin;
    experiment.settings.touchSkin = like.touchSkin;
    const Genome genome = experiment.randomGenome(1);
    const Trial trial{genome};
    const double score = Evaluator(experiment, engine, 1).score({&trial, 1}, kSteps).front();
    const auto bits = std::bit_cast<uint64_t>(score);
    return static_cast<uint32_t>(bits ^ (bits >> 32));
}

} // namespace

std::string arithmeticFingerprint(const Settings& settings)
{
    return fmt::format("{:08x}-{:08x}", probe(kReferenceEngine, settings), probe(settings.engine, settings));
}

} // namespace zoo
