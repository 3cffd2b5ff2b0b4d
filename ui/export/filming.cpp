#include "ui/export/filming.h"

#include "core/support/input_error.h"
#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"

#include <fmt/format.h>

namespace zoo {

Footage Footage::of(const std::shared_ptr<const Recording>& trial,
                    const std::shared_ptr<const Recording>& intact, const QString& caption,
                    std::optional<double> fitness)
{
    const QString change = describeChange(*trial, intact.get());
    const Settings& settings = trial->experiment().settings;
    const QString typical =
        fitness && settings.testTrials > 0 ? toQt(settings.describeTypical(*fitness)) + "; here " : "";
    const QString score = ": " + typical +
                          QString("%1 in %2 s")
                              .arg(toQt(trial->describeScore(trial->outcome()->fitness)))
                              .arg(trial->duration());
    const QString ending = describeWorld({trial, trial->duration()});
    return {castWithGhost(trial, intact), bodyTitle(trial->experiment()),
            caption + (change.isEmpty() ? score : "; " + change) + (ending.isEmpty() ? "" : " · " + ending)};
}

double Footage::duration() const
{
    double longest = 0;
    for (const Actor& actor : cast)
        longest = std::max(longest, actor.recording->recordedTime());
    return longest;
}

std::pair<double, double> Filming::timeRange(const Footage& footage) const
{
    const std::pair range{from.value_or(0), to.value_or(footage.duration())};
    if (range.first < 0 || range.second <= range.first || range.second > footage.duration() + 1e-9)
        throw InputError(
            "time range", fmt::format("is from {:g} to {:g} s", range.first, range.second),
            fmt::format("Give a start before the end, both from 0 to {:g} s, or lengthen the trial.",
                        footage.duration()));
    return range;
}

std::vector<Ball> sweptExtent(const Cast& cast, std::span<const double> times, bool relativeToSubject)
{
    std::vector<Ball> balls;
    for (const double time : times) {
        const Cast posed = castAt(cast, time);
        const Eigen::Vector3d origin =
            relativeToSubject ? posed.front().steadyCentre() : Eigen::Vector3d::Zero();
        for (const Actor& actor : posed)
            for (const Ball& ball : actor.extent())
                balls.push_back({ball.centre - origin, ball.radius});
    }
    return balls;
}

} // namespace zoo
