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
    // A curriculum's champions have points for their stages too, so a trial's own would be a second score.
    const bool staged = fitness && !trial->experiment().curriculum().stages.empty();
    const QString score = staged ? ": " + toQt(settings.describeTypical(*fitness))
                                 : ": " + typical +
                                       QString("%1 in %2 s")
                                           .arg(toQt(trial->describeScore(trial->outcome()->fitness)))
                                           .arg(trial->duration());
    const std::string done = describeInterventions(trial->scenario().interventions, trial->experiment());
    const QString ending = describeWorld({trial, trial->duration()});
    return {castWithGhost(trial, intact), bodyTitle(trial->experiment()),
            caption + (change.isEmpty() ? score : "; " + change) + (ending.isEmpty() ? "" : " · " + ending),
            caption + (fitness ? ": " + toQt(settings.describeTypical(*fitness)) : "") +
                (done.empty() ? "" : "; " + toQt(done))};
}

Footage Footage::ofProgramme(Programme programme, const Run* run)
{
    Footage footage{programme.acts.front().cast};
    footage.title = bodyTitle(footage.cast.front().recording->experiment());
    if (run && programme.isStory)
        for (const Generation& generation : run->history)
            footage.scores << QPointF(generation.index, std::max(0.0, generation.champion->fitness));
    footage.programme = std::move(programme);
    return footage;
}

Footage Footage::ofTested(const TestedTrial& trial, const std::string& name)
{
    const Experiment& experiment = trial.recording->experiment();
    return {castWithGhost(trial.recording), bodyTitle(experiment),
            toQt(name + ": " + experiment.settings.describeTypical(trial.typicalScore))};
}

std::vector<Footage> Footage::ofChampions(const Run& run, std::span<const int> generations)
{
    std::vector<Heat> heats;
    for (const int generation : generations) {
        const Entrant champion = enterChampion(run, "the story", generation);
        heats.push_back({champion, {.start = champion.experiment.standardStart()}});
    }
    std::vector<Footage> rows;
    for (const std::shared_ptr<const Recording>& trial : recordRace(heats)) {
        const Settings& settings = run.experiment.settings;
        const int generation = generations[rows.size()];
        rows.push_back({castWithGhost(trial), bodyTitle(trial->experiment()),
                        toQt("champion at " + settings.describeGeneration(generation) + ": " +
                             settings.describeTypical(run.history[generation].champion->fitness))});
    }
    return rows;
}

double Footage::duration() const
{
    if (programme)
        return programme->duration();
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
