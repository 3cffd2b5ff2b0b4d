#include "core/trial/environment.h"

namespace zoo {

void senseBody(const Body& body, const Physics& physics, LaneArray& inputs)
{
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(body.sensors); ++index) {
        const Sensor& sensor = body.sensors[index];
        if (sensor.kind == SensorKind::Touch) {
            inputs.row(index) = 2 * readings.touching.row(sensor.source) - 1;
        } else if (sensor.kind == SensorKind::Angle) {
            const JointAxis& axis = body.axes[sensor.source];
            const auto fromMiddle = readings.angles.row(sensor.source) - static_cast<float>(axis.middle());
            inputs.row(index) = (fromMiddle * static_cast<float>(1 / axis.halfRange())).max(-1).min(1);
        } else if (sensor.kind == SensorKind::Pitch) { // The roll sensor is the next.
            for (int lane = 0; lane < inputs.cols(); ++lane)
                inputs.block<2, 1>(index, lane) = physics.linkState(body.parts[sensor.part].link, lane)
                                                      .pose()
                                                      .linear()
                                                      .row(2)
                                                      .head<2>()
                                                      .cast<float>()
                                                      .transpose();
        }
    }
}

} // namespace zoo
