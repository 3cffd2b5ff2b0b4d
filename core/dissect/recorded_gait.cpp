#include "core/dissect/recorded_gait.h"

namespace zoo {
namespace {

/// m, in straight pieces long enough to leave out the sway of each stride, and short enough to follow a turn.
double groundCovered(const Recording& recording, int first, int last)
{
    constexpr double kPiece = 2; // s
    const int frames = static_cast<int>(std::lround(kPiece / recording.step()));
    double distance = 0;
    for (int from = first; from < last; from += frames)
        distance += (recording.centreOfMass(std::min(from + frames, last)) - recording.centreOfMass(from))
                        .head<2>()
                        .norm();
    return distance;
}

} // namespace

Gait measureGait(const Recording& recording)
{
    const Body& body = recording.body();
    const std::vector<int> feet = recording.groundedParts();
    const int last = recording.frameCount() - 1;
    const int first = std::min(last / 5, static_cast<int>(2 / recording.step()));
    const int count = last - first + 1;
    GaitSamples samples{.step = recording.step(),
                        .weight = body.mass() * recording.experiment().settings.gravity,
                        .contacts = Eigen::ArrayXXf(count, feet.size()),
                        .angles =
                            recording.angles().middleRows(first, count)(Eigen::indexing::all, body.motors),
                        .torques = recording.torques().middleRows(first, count),
                        .distance = groundCovered(recording, first, last)};
    for (int foot = 0; foot < std::ssize(feet); ++foot)
        for (int row = 0; row < count; ++row)
            samples.contacts(row, foot) = recording.touching(first + row, feet[foot]) ? 1 : 0;

    Gait gait = measureGait(samples);
    gait.strideStart += first * recording.step();
    for (FootMeasures& foot : gait.feet)
        foot.part = feet[foot.part];
    return gait;
}

} // namespace zoo
