#include "core/evolve/fingerprint.h"

#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "core/trial/evaluator.h"

#include <boost/crc.hpp>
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

/// A library's variants for different processors disagree in about one result in a thousand, which a short
/// trial can miss.
template <class Real>
void probeMaths(boost::crc_32_type& crc)
{
    constexpr int kArguments = 20'000;
    volatile Real spacing = Real(1) / kArguments; // Or the compiler might do the sums itself.
    for (int index = 1; index < kArguments; ++index) {
        const Real x = index * spacing;
        const std::array results = {std::sin(7 * x),      std::cos(9 * x),     std::tan(x),
                                    std::asin(x),         std::acos(x),        std::atan2(x, 1 - x),
                                    std::exp(5 - 10 * x), std::log(3 * x),     std::pow(x, 1 + x),
                                    std::tanh(4 * x),     std::hypot(x, 1 - x)};
        crc.process_bytes(results.data(), sizeof results);
    }
}

/// Where the probe's body and the block end up, when one is dropped on the other's edge.
uint32_t probeBlock(const Settings& like)
{
    constexpr int kSteps = 100;
    const std::shared_ptr<const Body> body = parseBody(kProbeBody, "probe");
    const WorldSettings world{.step = 0.01,
                              .gravity = 9.81,
                              .friction = 1,
                              .motorTorque = 40,
                              .motorGain = 4,
                              .block = true,
                              .substeps = like.substeps,
                              .contactMargin = like.contactMargin};
    const Start start{.heading = 0.3, .height = 1.05, .block = {0.55, 0.1}};
    boost::crc_32_type crc;
    for (const std::string_view engine : {kReferenceEngine, std::string_view(like.engine)}) {
        const std::unique_ptr<Physics> physics = makePhysics(engine, body, world);
        physics->reset(std::vector<Start>(physics->lanes(), start));
        for (int step = 0; step < kSteps; ++step)
            physics->step(LaneArray::Zero(std::ssize(body->motors), physics->lanes()));
        for (const int link : {0, static_cast<int>(body->links.size())}) {
            const Eigen::Vector3d position = physics->linkState(link, 0).position;
            crc.process_bytes(position.data(), sizeof position);
        }
    }
    return crc.checksum();
}

} // namespace

std::string arithmeticFingerprint(const Experiment& experiment)
{
    static const uint32_t maths = [] {
        boost::crc_32_type crc;
        probeMaths<double>(crc);
        probeMaths<float>(crc);
        return crc.checksum();
    }();
    const Settings& settings = experiment.settings;
    const std::string common = fmt::format("{:08x}-{:08x}-{:08x}", probe(kReferenceEngine, settings),
                                           probe(settings.engine, settings), maths);
    return experiment.world().block ? fmt::format("{}-{:08x}", common, probeBlock(settings)) : common;
}

} // namespace zoo
