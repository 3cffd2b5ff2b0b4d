#pragma once

#include "core/support/lanes.h"

#include <span>
#include <string>
#include <vector>

namespace zoo {

/// How a brain is wired, for diagrams and traces.
struct Wiring {
    enum class Role { Sensor, Bias, Neuron, Motor };
    struct Node {
        std::string name;
        Role role;
        int index; ///< Among the sensors, neurons or motors.
        int layer; ///< 0 for the sensors; inputs flow towards higher layers.
    };
    struct Synapse {
        int from; ///< Nodes.
        int to;
        int gene; ///< Whose value is the weight.
    };
    std::vector<Node> nodes;
    std::vector<Synapse> synapses;
};

/// The controllers of a batch of robots. Each lane has its own genome and memory.
class Brain {
public:
    virtual ~Brain() = default;

    virtual int geneCount() const = 0;
    virtual Wiring wiring() const = 0;

    /// Gives a lane a genome, and wipes its memory.
    virtual void load(int lane, std::span<const float> genome) = 0;
    /// One step: from sensor signals to a command for each motor, all from -1 to 1.
    virtual void think(const LaneArray& inputs, LaneArray& commands) = 0;
    /// The activity of the inner neurons.
    virtual const LaneArray& neurons() const = 0;
};

} // namespace zoo
