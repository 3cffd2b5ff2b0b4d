#include "ui/view/caption.h"

#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"

namespace zoo {
namespace {

/// A champion has one score, whichever trial is on show. A brain that has none gets its trial's.
QString describeScore(const Bench& bench, bool endIsKnown)
{
    const Subject& subject = *bench.subject();
    const Recording& intact = bench.intactTrial() ? *bench.intactTrial() : *bench.trial();
    const std::optional<Outcome> outcome = intact.outcome();
    QString score = subject.fitness ? toQt(subject.experiment.settings.describeTypical(*subject.fitness))
                    : outcome && endIsKnown ? toQt(intact.describeScore(outcome->fitness))
                                            : "";
    if (outcome && subject.storedFitness && bench.isAsScored() && intact.genome() == subject.genome &&
        intact.describeScore(outcome->fitness) != intact.describeScore(*subject.storedFitness))
        score += "; this replay gives " + toQt(intact.describeScore(outcome->fitness));
    if (const std::string failure = endIsKnown && !intact.hasOwnWorld() ? intact.describeFailure() : "";
        !failure.empty())
        score += " (it " + toQt(failure) + ")";
    return score.isEmpty() ? "" : ": " + score;
}

QString describeEffect(const Bench& bench, bool endIsKnown)
{
    const Experiment& experiment = bench.subject()->experiment;
    std::string change = describeInterventions(bench.scenario().interventions, experiment);
    if (change.empty())
        return {};
    change += ": " + (bench.effect() ? bench.effect()->describe(experiment.settings)
                                     : "trying it from many starts…");
    if (endIsKnown && bench.isCurrent() && !bench.trial()->outcome().value_or(Outcome()).mishap.empty())
        change += " (here it " + bench.trial()->describeFailure() + ")";
    return toQt(change);
}

} // namespace

QStringList captionOf(const Shot& shot, const Bench& bench, const OpenRun& open, bool endIsKnown)
{
    if (shot.cast.empty() || bench.cast().empty())
        return {};
    const Actor& first = shot.cast.front();
    const QString title = bodyTitle(bench.cast().front().recording->experiment());
    if (bench.act())
        return {title, describeAct(*bench.act(), bench.programme()->isStory), describeWorld(first)};
    if (!bench.trial())
        return {"Race", first.lane ? "Each runs alone, and is held in its lane." : "Each runs alone."};
    const Subject& subject = *bench.subject();
    if (bench.trial()->scenario().drive != Drive::Brain)
        return {title, subject.caption, describeSweep(first)};
    const QString origin = open.isStored() && open.shownGeneration() ? "stored " : "";
    return {title, origin + subject.caption + describeScore(bench, endIsKnown), describeWorld(first),
            describeEffect(bench, endIsKnown)};
}

} // namespace zoo
