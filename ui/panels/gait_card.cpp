#include "ui/panels/gait_card.h"

#include "core/dissect/contrasting_gaits.h"
#include "core/dissect/recorded_gait.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {

GaitCard::GaitCard(QWidget* parent) : QFrame(parent), m_title(boldLabel()), m_values(noteLabel())
{
    setFrameStyle(QFrame::Box | QFrame::Plain);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setObjectName("gait name");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 4, 2);
    layout->setSpacing(0);
    layout->addWidget(m_title);
    layout->addWidget(m_values);
    layout->addWidget(m_footprints, 1);
    hide();
}

void GaitCard::showElite(const Elite& elite, const EliteMap& map, const Experiment& experiment,
                         QWidget& beside)
{
    const QString title =
        toQt(describeElite(elite) + ": " + experiment.settings.describeScore(elite.fitness) + " on average");
    QStringList values;
    for (size_t axis = 0; axis < map.descriptors.size(); ++axis)
        if (!map.descriptors[axis].name.starts_with("duty_")) // The footprints give those.
            values << QString("%1 %2")
                          .arg(toQt(map.descriptors[axis].label))
                          .arg(elite.descriptors[axis], 0, 'g', 4);

    m_recording.start(
        [experiment, genome = elite.genome](const Progress& progress) {
            constexpr double kShown = 5; // s. More would be too fine to read.
            const Settings& settings = experiment.settings;
            const auto trial = std::make_shared<Recording>(
                experiment, genome,
                Scenario{.start = experiment.standardStart(),
                         .steps = std::clamp<int>(kShown / settings.step, 1, settings.replaySteps())});
            trial->record(progress.stop);
            progress.reached(1);
            return std::pair(trial, measureGait(*trial));
        },
        [this, title, values, &beside](const auto& found) {
            m_title->setText(title.left(1).toUpper() + title.mid(1));
            m_values->setText(values.join(" · "));
            m_values->setVisible(!values.isEmpty());
            m_footprints->setTrials(found.first, nullptr);
            m_footprints->setGait(found.second);
            if (parentWidget() != beside.window())
                setParent(beside.window());
            moveBeside(beside);
            show();
            raise();
        });
}

void GaitCard::moveBeside(const QWidget& widget)
{
    const QRect room = parentWidget()->rect();
    const QRect other(widget.mapTo(parentWidget(), QPoint()), widget.size());
    const int line = fontMetrics().height();
    const QSize size(std::min(room.width(), 30 * line),
                     std::min(room.height(), m_footprints->minimumHeight() + 4 * line));
    const int left =
        other.center().x() > room.center().x() ? other.left() - size.width() - 8 : other.right() + 8;
    setGeometry(std::clamp(left, 0, room.width() - size.width()),
                std::clamp(other.top(), 0, room.height() - size.height()), size.width(), size.height());
}

void GaitCard::dismiss()
{
    m_recording.cancel();
    hide();
}

} // namespace zoo
