#include "core/tasks/field/field_senses.h"

namespace zoo {

/// The landscape spans orders of magnitude, so the brain gets only its shape: each live sensor's contrast
/// with their mean, scaled to a fixed length. A cut sensor takes no part, so its reading cannot leak into the
/// others.
void senseField(const Body& body, const Readings& readings, const Landscape& landscape, const LaneArray& live,
                LaneArray& inputs, int lane)
{
    const auto eachLive = [&](auto action) {
        for (int sensor = 0; sensor < inputs.rows(); ++sensor)
            if (body.sensors[sensor].kind == SensorKind::Field && live(sensor, lane) > 0)
                action(inputs(sensor, lane));
    };
    for (int sensor = 0; sensor < inputs.rows(); ++sensor)
        if (body.sensors[sensor].kind == SensorKind::Field)
            inputs(sensor, lane) =
                sampleLandscape(landscape, readings.sensorX(sensor, lane), readings.sensorY(sensor, lane));

    float sum = 0;
    float count = 0;
    eachLive([&](float value) {
        sum += value;
        ++count;
    });
    const float perMean = sum > 1e-30F ? count / sum : 0;
    float squares = 1e-6F;
    eachLive([&](float& value) {
        value = perMean > 0 ? value * perMean - 1 : 0;
        squares += value * value;
    });
    const float scale = std::sqrt(2 / squares);
    eachLive([&](float& value) { value *= scale; });
}

void PosturePenalty::watch(const Physics& physics, int lane, Training training)
{
    constexpr double kLevelEnough = 0.94; // The cosine of 20°.
    m_stepsInTheAir += (physics.readings().touching.col(lane) > 0).any() ? 0 : 1;
    if (training == Training::Steady &&
        (physics.linkState(0, lane).attitude * Eigen::Vector3d::UnitZ()).z() < kLevelEnough)
        ++m_stepsTilted;
}

double PosturePenalty::penalised(double score, double step) const
{
    constexpr double kCostOfFlight = 1; // For each second.
    constexpr double kCostOfTilt = 20;
    return score - kCostOfFlight * m_stepsInTheAir * step - kCostOfTilt * m_stepsTilted * step;
}

} // namespace zoo
