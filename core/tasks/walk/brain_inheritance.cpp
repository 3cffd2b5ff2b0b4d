#include "core/tasks/walk/brain_inheritance.h"

#include "core/body/blueprint.h"
#include "core/body/limbs.h"

#include <fmt/format.h>

namespace zoo {
namespace {

/// What a node of a brain is for, and where on the body.
struct NodeIdentity {
    std::string kind;
    Eigen::Vector3d place = Eigen::Vector3d::Zero(); ///< From the root.
};

std::vector<NodeIdentity> identifyNodes(const Body& body, const Wiring& wiring)
{
    const Blueprint blueprint(body);
    const auto onPart = [&](int part, const std::string& what) {
        return NodeIdentity{what + " of " + blueprint.pieces[body.parts[part].plan].name,
                            body.parts[part].pose.translation() - body.parts[0].pose.translation()};
    };
    const auto onAxis = [&](int axis, const char* what) {
        const int link = body.axes[axis].link;
        return onPart(firstPartOf(body, link), fmt::format("{} {}", what, axis - body.links[link].firstAxis));
    };
    std::vector<NodeIdentity> identities;
    for (const Wiring::Node& node : wiring.nodes) {
        const Sensor* sensor = node.role == Wiring::Role::Sensor ? &body.sensors[node.index] : nullptr;
        if (node.role == Wiring::Role::Motor)
            identities.push_back(onAxis(body.motors[node.index], "motor"));
        else if (!sensor)
            identities.push_back({fmt::format("{} in layer {}", node.name, node.layer)});
        else if (sensor->kind == SensorKind::Angle)
            identities.push_back(onAxis(sensor->source, "angle"));
        else if (sensor->kind == SensorKind::Clock)
            identities.push_back({sensor->name});
        else
            identities.push_back(onPart(sensor->part, sensor->name.substr(0, 1)));
    }
    return identities;
}

std::optional<int> nearestOfKind(const std::vector<NodeIdentity>& nodes, const NodeIdentity& wanted)
{
    std::optional<int> nearest;
    const auto distance = [&](int node) { return (nodes[node].place - wanted.place).norm(); };
    for (int node = 0; node < std::ssize(nodes); ++node)
        if (nodes[node].kind == wanted.kind && (!nearest || distance(node) < distance(*nearest)))
            nearest = node;
    return nearest;
}

} // namespace

std::vector<std::optional<float>> inheritWeights(const Experiment& parent, const Genome& genome,
                                                 const Experiment& child)
{
    const Wiring before = parent.wiring();
    const Wiring after = child.wiring();
    const std::vector<NodeIdentity> olds = identifyNodes(*parent.body, before);
    const std::vector<NodeIdentity> news = identifyNodes(*child.body, after);
    std::vector<std::optional<int>> matches(news.size());
    for (int node = 0; node < std::ssize(news); ++node) {
        matches[node] = nearestOfKind(olds, news[node]);
        // Two motors can share one's weights, but two sensors would double its signal.
        if (matches[node] && after.nodes[node].role == Wiring::Role::Sensor &&
            nearestOfKind(news, olds[*matches[node]]) != node)
            matches[node].reset();
    }

    std::map<std::pair<int, int>, float> weights;
    for (const Wiring::Synapse& synapse : before.synapses)
        weights[{synapse.from, synapse.to}] = genome[synapse.gene];
    std::vector<std::optional<float>> inherited(after.geneCount());
    for (const Wiring::Synapse& synapse : after.synapses)
        if (matches[synapse.from] && matches[synapse.to])
            inherited[synapse.gene] = weights.at({*matches[synapse.from], *matches[synapse.to]});
    return inherited;
}

} // namespace zoo
