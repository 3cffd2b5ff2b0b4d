#include "render/programme.h"

namespace zoo {

Act RecordKeeper::stage(const Lap& lap)
{
    constexpr double kPause = 0.4; // s
    const Recording& first = *lap.trials.front();
    if (std::exchange(m_start, first.scenario().start) != first.scenario().start && first.hasField())
        m_flag.reset();
    Act act{castAsCrowd(lap.trials), lap.generation, lap.pace,
            first.plannedSteps() * first.step() / lap.pace + kPause, m_flag};
    if (const std::optional<Lane>& nearest = act.cast.front().lane; nearest && act.flag)
        act.flag->y() = nearest->right() - 0.2 * nearest->width;
    for (const Actor& actor : act.cast) {
        const Recording& trial = *actor.recording;
        const double score = trial.outcome().value_or(Outcome()).fitness;
        if (score <= (m_flag ? m_score : 0))
            continue;
        const int last = trial.frameCount() - 1;
        const Eigen::Vector3d end = trial.hasBlock() ? trial.linkPose(last, trial.blockLink()).translation()
                                                     : trial.trackedPosition(last);
        m_flag = (end + actor.offset).head<2>();
        m_score = score;
    }
    return act;
}

Programme Programme::ofStory(std::span<const Lap> laps)
{
    Programme story{.isStory = true};
    RecordKeeper keeper;
    for (const Lap& lap : laps)
        story.acts.push_back(keeper.stage(lap));
    return story;
}

double Programme::beginning(ptrdiff_t act) const
{
    double time = 0;
    for (ptrdiff_t before = 0; before < act; ++before)
        time += acts[before].duration;
    return time;
}

int Programme::actAt(double time) const
{
    int act = 0;
    while (act + 1 < std::ssize(acts) && beginning(act + 1) <= time)
        ++act;
    return act;
}

double Programme::momentAt(double time) const
{
    return (time - beginning(actAt(time))) * acts[actAt(time)].pace;
}

Shot Programme::shotAt(double time) const
{
    const Act& act = acts[actAt(time)];
    return {.cast = castAt(act.cast, momentAt(time)), .flag = act.flag};
}

} // namespace zoo
