#include "core/tasks/field/leg_symmetry.h"

#include "core/brain/hybrid_network.h"

#include <map>

namespace zoo {
namespace {

constexpr int kLegs = 4;

Eigen::Vector3d quarterTurned(const Eigen::Vector3d& vector)
{
    return {-vector.y(), vector.x(), vector.z()};
}

/// Where a quarter turn takes each sensor or motor, and whether it then points the other way.
struct BodyTurn {
    std::vector<GeneTie> sensors;
    std::vector<GeneTie> motors;
};

std::optional<BodyTurn> turnBody(const Body& body)
{
    const auto matches = [&](const Eigen::Vector3d& before, const Eigen::Vector3d& after) {
        const Eigen::Vector3d centre = body.links[0].centre;
        return (quarterTurned(before - centre) - (after - centre)).norm() < 1e-6;
    };
    BodyTurn turn;
    for (const Sensor& sensor : body.sensors)
        for (int other = 0; other < std::ssize(body.sensors); ++other)
            if (sensor.kind == SensorKind::Field && body.sensors[other].kind == SensorKind::Field &&
                matches(body.restPosition(sensor), body.restPosition(body.sensors[other])))
                turn.sensors.push_back({other});
    for (const int index : body.motors) {
        const JointAxis& axis = body.axes[index];
        for (int other = 0; other < std::ssize(body.motors); ++other) {
            const JointAxis& image = body.axes[body.motors[other]];
            const double alignment = quarterTurned(axis.direction).dot(image.direction);
            if (matches(body.links[axis.link].centre, body.links[image.link].centre) &&
                std::abs(alignment) > 0.999)
                turn.motors.push_back({other, alignment > 0 ? 1.F : -1.F});
        }
    }
    const bool whole = turn.sensors.size() == body.sensors.size() && turn.motors.size() == body.motors.size();
    return whole && body.motors.size() % kLegs == 0 ? std::optional(turn) : std::nullopt;
}

/// The first four hidden neurons, drives and generators belong to the legs, and go round with them.
int turnNeuron(int neuron, const BodyTurn& turn)
{
    constexpr int kFirstDrive = HybridNetwork::kHidden;
    constexpr int kFirstRing = kFirstDrive + HybridNetwork::kGenerators;
    const int perLeg = static_cast<int>(turn.motors.size()) / kLegs;
    const int first = neuron >= kFirstRing ? kFirstRing : neuron >= kFirstDrive ? kFirstDrive : 0;
    const int stride = neuron >= kFirstRing ? Motif::kNeurons : 1;
    const int leg = (neuron - first) / stride;
    return leg < kLegs ? neuron + (turn.motors[leg * perLeg].master / perLeg - leg) * stride : neuron;
}

} // namespace

std::optional<std::vector<GeneTie>> tieLegs(const Body& body, const Wiring& wiring)
{
    using Role = Wiring::Role;
    const std::optional<BodyTurn> turn = turnBody(body);
    if (!turn)
        return std::nullopt;
    const auto turnNode = [&](int place) -> GeneTie {
        const Wiring::Node& node = wiring.nodes[place];
        const GeneTie image = node.role == Role::Sensor   ? turn->sensors[node.index]
                              : node.role == Role::Motor  ? turn->motors[node.index]
                              : node.role == Role::Neuron ? GeneTie{turnNeuron(node.index, *turn)}
                                                          : GeneTie{node.index};
        const auto found = std::ranges::find_if(wiring.nodes, [&](const Wiring::Node& other) {
            return other.role == node.role && other.index == image.master;
        });
        return {static_cast<int>(found - wiring.nodes.begin()), image.sign};
    };

    std::map<std::pair<int, int>, int> geneBetween;
    for (const Wiring::Synapse& synapse : wiring.synapses)
        geneBetween[{synapse.from, synapse.to}] = synapse.gene;
    std::vector<GeneTie> ties(wiring.geneCount(), GeneTie{-1});
    for (int gene = 0; gene < std::ssize(ties); ++gene) {
        // Follow the synapse round the legs until it comes back to itself.
        GeneTie to{wiring.synapses[gene].to};
        for (int from = wiring.synapses[gene].from, image = gene; ties[image].master < 0;) {
            ties[image] = {gene, to.sign};
            from = turnNode(from).master;
            to = {turnNode(to.master).master, to.sign * turnNode(to.master).sign};
            const auto found = geneBetween.find({from, to.master});
            if (found == geneBetween.end())
                return std::nullopt;
            image = found->second;
        }
    }
    return ties;
}

} // namespace zoo
