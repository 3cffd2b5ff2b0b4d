#pragma once

#include <Eigen/Core>

#include <optional>
#include <string>
#include <vector>

namespace zoo {

/// Evenly spaced samples of a steady gait, a row for each moment.
struct GaitSamples {
    double step = 0;          ///< s
    double weight = 0;        ///< N
    Eigen::ArrayXXf contacts; ///< For each foot: 1 on the ground, else 0.
    Eigen::ArrayXXf angles;   ///< rad, for each motor.
    Eigen::ArrayXXf torques;  ///< N·m, for each motor, in the step that led to the sample.
    double distance = 0;      ///< m, covered from the first sample to the last.
};

struct FootMeasures {
    int part = 0;
    double dutyFactor = 0;       ///< The share of the time that it is on the ground.
    std::optional<double> phase; ///< When it lands, in strides after the first foot that steps in rhythm.
};

/// docs/bench.md defines each of these.
struct Gait {
    double speed = 0;                      ///< m/s
    std::optional<double> stridePeriod;    ///< s. Nothing if the motion does not repeat.
    double strideStart = 0;                ///< s. A moment at which a stride begins.
    double rhythmicity = 0;                ///< From 0 to 1, which is exact repetition.
    double airShare = 0;                   ///< Of the time, with nothing on the ground.
    std::optional<double> costOfTransport; ///< Nothing if it goes nowhere.
    std::vector<FootMeasures> feet;
};

/// Feet are numbered by their columns, and times count from the first sample.
Gait measureGait(const GaitSamples& samples);

/// The measures of the whole gait, as names and values with their units.
std::vector<std::pair<std::string, std::string>> describeGait(const Gait& gait);

} // namespace zoo
