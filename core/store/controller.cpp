#include "core/store/controller.h"

#include "core/body/mjcf.h"
#include "core/brain/motif.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

using Document = nlohmann::ordered_json;

Document describeJoint(const JointAxis& axis)
{
    return {{"joint", axis.name},
            {"source_joint", axis.sourceJoint.empty() ? axis.name : axis.sourceJoint},
            {"offset", axis.sourceOffset},
            {"low", axis.sweepLow()},
            {"high", axis.sweepHigh()},
            {"stops", {axis.low, axis.high}}};
}

Document describeSensors(const Body& body)
{
    // In the order of SensorKind.
    constexpr std::array kSignals = {
        "+1 while the part touches the ground, else -1",
        "clamp((2 * angle - low - high) / (high - low), -1, 1)",
        "c * sqrt(2 / (1e-6 + sum of all field sensors' c^2)), where c = landscape here / their mean - 1",
        "the sine of the part's pitch, positive nose up",
        "the sine of the part's roll, positive left side up",
        "sin(2 * pi * time / period + phase)"};
    Document sensors = Document::array();
    for (const Sensor& sensor : body.sensors) {
        Document entry = {{"name", sensor.name},
                          {"description", sensor.description},
                          {"signal", kSignals[static_cast<int>(sensor.kind)]}};
        if (sensor.kind == SensorKind::Angle)
            entry.update(describeJoint(body.axes[sensor.source]));
        else if (sensor.kind == SensorKind::Clock)
            entry.update({{"period", body.clockPeriod}, {"phase", sensor.clockPhase()}});
        else
            entry["part"] = body.parts[sensor.part].name;
        sensors.push_back(entry);
    }
    return sensors;
}

Document describeMotors(const Experiment& experiment)
{
    const Body& body = *experiment.body;
    Document motors = Document::array();
    for (const int index : body.motors) {
        const JointAxis& axis = body.axes[index];
        Document entry = {{"name", "M" + std::to_string(motors.size() + 1)}};
        entry.update(describeJoint(axis));
        const double torque = axis.torque.value_or(experiment.settings.motorTorque);
        const double kv = servoDamping(body, axis, torque, kMjcfTimestep);
        if (body.pd)
            entry.update({{"stiffness", body.pd->stiffness}, {"damping", body.pd->damping}});
        else
            entry.update({{"gain", experiment.settings.motorGain},
                          {"torque", torque},
                          {"kp", kv * experiment.settings.motorGain},
                          {"kv", kv}});
        if (axis.speed)
            entry["speed"] = *axis.speed;
        motors.push_back(entry);
    }
    return motors;
}

Document describeLayer(const Wiring& wiring, const Genome& genome, int layer)
{
    const bool leaky = wiring.leaky && layer == wiring.leaky->layer;
    std::map<int, Document> neurons;
    for (const Wiring::Synapse& synapse : wiring.synapses) {
        if (wiring.nodes[synapse.to].layer != layer)
            continue;
        const auto [entry, first] =
            neurons.try_emplace(synapse.to, Document{{"name", wiring.nodes[synapse.to].name},
                                                     {"bias", leaky ? wiring.leaky->bias : 0}});
        if (first && leaky)
            entry->second["state"] = Motif::kFirstState[(neurons.size() - 1) % Motif::kNeurons];
        const Wiring::Node& source = wiring.nodes[synapse.from];
        (source.role == Wiring::Role::Bias ? entry->second["bias"] : entry->second["weights"][source.name]) =
            synapse.weightIn(genome);
    }
    Document described = {{"rule", leaky ? "leaky" : "tanh"}};
    if (leaky)
        described["rate"] = wiring.leaky->rate;
    else
        described["slope"] = wiring.slope;
    for (const auto& [node, neuron] : neurons)
        described["neurons"].push_back(neuron);
    return described;
}

} // namespace

void writeController(std::ostream& stream, const Experiment& experiment, const Genome& genome)
{
    Document document = {
        {"format", 1},
        {"body", experiment.body->name},
        {"task", experiment.settings.task},
        {"step", experiment.settings.step},
        {"equations",
         {"Units are SI, with angles in radians.",
          "In the file that a body was imported from, the angle of source_joint = ours + offset.",
          "Every value begins at 0, or for a leaky neuron at tanh(state).",
          "In each step, set the sensors' values, and then update the layers in order.",
          "A neuron's sum = bias + each weight * its source's value.",
          "All of a layer's sums are taken before any of its values change.",
          "Rule tanh: value = tanh(slope * sum).",
          "Rule leaky: state += rate * (sum - state); value = tanh(state).",
          "A motor's target = (low + high) / 2 + value * (high - low) / 2.",
          experiment.body->pd
              ? "Its torque = stiffness * (target - angle) - damping * speed."
              : "It turns at gain * (target - angle), as far as its torque and any speed allow. "
                "A position actuator with kp and kv does nearly that, in steps of 0.5 ms."}},
        {"sensors", describeSensors(*experiment.body)},
        {"motors", describeMotors(experiment)}};
    const Wiring wiring = experiment.wiring();
    const auto [first, last] = std::ranges::minmax(wiring.nodes, {}, &Wiring::Node::layer);
    for (int layer = first.layer + 1; layer <= last.layer; ++layer)
        if (layer != 0)
            document[layer < 0 ? "decision_layers" : "layers"].push_back(
                describeLayer(wiring, genome, layer));
    stream << document.dump(2, ' ', false, Document::error_handler_t::replace) << '\n';
}

} // namespace zoo
