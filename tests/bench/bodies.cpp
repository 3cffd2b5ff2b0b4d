// Times both engines on random genomes, for the table in docs/performance.md: in the given bodies, or else in
// bodies with more and more three-jointed legs. Usage: body_bench [BODY...]

#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

/// A stiff spine with legs on alternate sides, so that every leg bears weight.
std::shared_ptr<const Body> manyLegged(int legs)
{
    std::string text = fmt::format("format = 1\nname = '{} legs'\ntemplate.rod = {{ shape = 'capsule', "
                                   "radius = 0.08, length = 0.4, mass = 1 }}\n"
                                   "sensors.clock = 1.5\n[[part]]\nname = 's0'\nlike = 'rod'\n",
                                   legs);
    for (int leg = 1; leg <= legs; ++leg)
        text += fmt::format("[[part]]\nname = 's{0}'\nlike = 'rod'\nparent = 's{1}'\n"
                            "[[part]]\nname = 'a{0}'\nlike = 'rod'\nparent = 's{0}'\ndirection = "
                            "'{2}'\njoint.plane = 'frontal'\n"
                            "[[part]]\nname = 'b{0}'\nlike = 'rod'\nparent = 'a{0}'\ndirection = "
                            "'{2}'\njoint.plane = 'limb'\n"
                            "[[part]]\nname = 'c{0}'\nlike = 'rod'\nparent = 'b{0}'\ndirection = "
                            "'down'\njoint.plane = 'transverse'\n",
                            leg, leg - 1, leg % 2 == 0 ? "left" : "right");
    return parseBody(text, "legs");
}

/// In CPU time.
double microsecondsPerStep(const Experiment& experiment, const char* engine, size_t genomeCount)
{
    const std::vector<Genome> genomes =
        experiment.randomGenomes(experiment.settings.population, experiment.settings.seed);
    const std::vector<Trial> trials = trialsOf(std::span(genomes).first(genomeCount), std::array{Start()});
    const std::clock_t began = std::clock();
    double steps = 0;
    for (const std::vector<Outcome> outcomes =
             Evaluator(experiment, engine, 1).evaluate(trials, experiment.settings.steps);
         const Outcome& outcome : outcomes)
        steps += outcome.steps;
    return 1e6 * (std::clock() - began) / CLOCKS_PER_SEC / steps;
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    std::vector<std::shared_ptr<const Body>> bodies;
    for (int argument = 1; argument < argc; ++argument)
        bodies.push_back(loadBody(argv[argument]));
    for (const int legs : argc > 1 ? std::vector<int>() : std::vector{4, 6, 8, 12, 15})
        bodies.push_back(manyLegged(legs));
    for (const std::shared_ptr<const Body>& body : bodies) {
        const Experiment experiment = ExperimentRequest{body}.resolve();
        const double batch = microsecondsPerStep(experiment, "batch", 160);
        const double ode = microsecondsPerStep(experiment, "ode", 3);
        fmt::print(
            "{}: {} links; batch {:.2f} µs a step, {:.3f} a link; ODE {:.0f} µs, or {:.0f} times as long\n",
            body->name, body->links.size(), batch, batch / body->links.size(), ode, ode / batch);
    }
}
