// Chooses the motors' torque ceiling and gain by the 2002 paper's criterion: enough to walk, too little to
// jump. It evolves nothing and ranks no bodies. docs/model.md explains the table that it prints.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/lab/experiment.h"
#include "core/physics/ode_world.h"
#include "core/support/random.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

constexpr int kDrives = 24;
constexpr int kSteps = 200;

struct Figures {
    double clearance = 0; ///< m. The highest that the whole body left the ground.
    double travel = 0;    ///< m. The furthest that it ended from its start.
};

/// Slams every motor from stop to stop, which is the most that any brain can do, with a random period and
/// random phases in quarters of it.
Figures drive(const Experiment& experiment, int seed)
{
    Random random = randomStream(Stream::RandomBrain, seed);
    const double period = std::uniform_real_distribution(0.4, 2.0)(random); // s
    LaneArray targets(std::ssize(experiment.body->motors), 1);
    std::vector<double> phases(targets.size());
    std::ranges::generate(phases, [&] { return std::uniform_int_distribution(0, 3)(random) / 4.0; });

    OdeWorld world(experiment.body, experiment.world());
    world.reset(std::array{Start{}});
    const Eigen::Vector3d origin = world.linkState(0).position;
    Figures figures;
    for (int step = 0; step < kSteps; ++step) {
        for (int motor = 0; motor < targets.rows(); ++motor) {
            const JointAxis& axis = experiment.body->axes[experiment.body->motors[motor]];
            const double cycle = std::fmod(step * experiment.settings.step / period + phases[motor], 1);
            targets(motor) = static_cast<float>(cycle < 0.5 ? axis.high : axis.low);
        }
        world.step(targets);
        figures.clearance = std::max(figures.clearance, -world.penetration());
    }
    figures.travel = (world.linkState(0).position - origin).head<2>().norm();
    return figures;
}

} // namespace

int main()
{
    fmt::print("Torque (N·m) | Gain (/s) | Highest jump (cm) | Furthest travel, median body (m) | Weakest "
               "body (m)\n");
    for (const double torque : {15, 20, 30, 45, 60}) {
        for (const double gain : {2, 4, 8}) {
            double clearance = 0;
            std::vector<double> travels;
            for (const std::string& name : shippedBodyNames()) {
                Experiment experiment{loadBody(name)};
                experiment.settings.motorTorque = torque;
                experiment.settings.motorGain = gain;
                double& travel = travels.emplace_back();
                for (int seed = 0; seed < kDrives; ++seed) {
                    const Figures figures = drive(experiment, seed);
                    clearance = std::max(clearance, figures.clearance);
                    travel = std::max(travel, figures.travel);
                }
            }
            fmt::print("{} | {} | {:.1f} | {:.2f} | {:.2f}\n", torque, gain, 100 * clearance,
                       quantile(travels, 0.5), quantile(travels, 0));
        }
    }
}
