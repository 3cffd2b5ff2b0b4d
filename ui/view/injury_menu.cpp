#include "ui/view/injury_menu.h"

#include "core/body/limbs.h"
#include "core/trial/damage.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QMenu>

namespace zoo {
namespace {

struct Offer {
    std::optional<int> link; ///< Nothing for a neuron.
    QString text;
    QString tip;
};

Offer offerOf(const Intervention& injury, const Experiment& experiment)
{
    const Body& body = *experiment.body;
    if (injury.lose())
        return {injury.lose()->link,
                "Lose the " + toQt(body.parts[firstPartOf(body, injury.lose()->link)].name),
                "It comes off, with all that grows from it"};
    if (injury.lesion())
        return {std::nullopt, "Silence " + toQt(describeDamage({injury}, experiment)).section(':', 1),
                "The neuron is held at 0"};
    const JointAxis& axis = body.axes[injury.jam() ? injury.jam()->axis : injury.slacken()->axis];
    if (injury.jam())
        return {axis.link, "Jam the " + toQt(axis.name), "Its joint sticks at the angle that it has"};
    return {axis.link, "Make the " + toQt(axis.name) + " limp", "Its motor gives no torque"};
}

} // namespace

void addInjuryActions(QMenu& menu, Bench& bench, std::optional<int> link)
{
    const Experiment& experiment = bench.subject()->experiment;
    menu.setToolTipsVisible(true);
    for (const Intervention& injury : possibleInjuries(experiment)) {
        const Offer offer = offerOf(injury, experiment);
        if (link && offer.link != link)
            continue;
        QAction* action = makeAction(&menu, literalLabel(offer.text), offer.tip, {},
                                     [&bench, what = injury.what, body = experiment.body] {
                                         if (bench.subject()->experiment.body == body)
                                             bench.toggle(what);
                                     });
        action->setCheckable(true);
        action->setChecked(stepOf(bench.scenario().interventions, injury.what).has_value());
        menu.addAction(action);
    }
}

} // namespace zoo
