#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace zoo {

/// How a brain is wired, for diagrams, traces and tied genes.
struct Wiring {
    enum class Role { Sensor, Bias, Neuron, Motor };

    struct Node {
        std::string name;
        Role role;
        int index; ///< Among the nodes of its role.
        int layer; ///< 0 for the sensors, and less for a decision network; signals flow towards higher
                   ///< layers.
    };

    struct Synapse {
        int from; ///< Nodes.
        int to;
        int gene = -1; ///< None if the weight is fixed.
        float perGene = 1;
        float base = 0;

        float weightIn(std::span<const float> genome) const
        {
            return gene < 0 ? base : base + perGene * genome[gene];
        }
    };

    /// A layer of leaky integrators: a continuous-time recurrent neural network (CTRNN).
    struct LeakyLayer {
        int layer;
        double rate; ///< The step over the time constant.
        double bias;
    };

    double slope = 1; ///< Other neurons output tanh(slope × sum).
    std::optional<LeakyLayer> leaky;
    std::vector<Node> nodes;
    std::vector<Synapse> synapses; ///< Those with genes first, in the genome's order.

    int geneCount() const;
    /// Named `prefix` and a number from 1. Returns their places in `nodes`.
    std::vector<int> addNodes(Role role, int count, int layer, std::string_view prefix = {});
    /// With the next gene.
    void addSynapse(int from, int to, float perGene = 1, double base = 0);
    /// Each target in turn, from every source.
    void connect(const std::vector<int>& targets, std::initializer_list<std::vector<int>> sources);
};

} // namespace zoo
