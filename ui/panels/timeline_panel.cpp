#include "ui/panels/timeline_panel.h"

#include "ui/panels/trial_panel.h"
#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

constexpr int kSliderTicks = 1000;

QComboBox* makeSpeedBox(Playback& playback)
{
    auto* box = new QComboBox;
    box->setObjectName("speed");
    box->setToolTip("Playback speed ([ and ])");
    for (const double speed : kPlaybackSpeeds)
        box->addItem(QString("%1×").arg(speed), speed);
    const auto showSpeed = [box](double speed) { box->setCurrentIndex(box->findData(speed)); };
    showSpeed(playback.speed());
    QObject::connect(&playback, &Playback::speedChanged, box, showSpeed);
    QObject::connect(box, &QComboBox::activated, box,
                     [box, &playback] { playback.setSpeed(box->currentData().toDouble()); });
    return box;
}

QComboBox* makeLengthBox(Bench& bench)
{
    auto* box = new QComboBox;
    box->setObjectName("length");
    box->setToolTip("How long the replay runs. The stored score is for the length that evolution used.");
    box->addItem("as scored");
    for (const double seconds : {30, 60, 120, 600})
        box->addItem(seconds < 60 ? QString("%1 s").arg(seconds) : QString("%1 min").arg(seconds / 60),
                     seconds);
    QObject::connect(box, &QComboBox::currentIndexChanged, box, [box, &bench](int index) {
        bench.setTrialSeconds(index == 0 ? std::nullopt : std::optional(box->currentData().toDouble()));
    });
    QObject::connect(&bench, &Bench::scenarioChanged, box, [box, &bench] {
        const QSignalBlocker notAChoice(box);
        const std::optional<double> seconds = bench.trialSeconds();
        box->setPlaceholderText(QString("%1 s").arg(seconds.value_or(0))); // A lesson's may be none of these.
        box->setCurrentIndex(seconds ? box->findData(*seconds) : 0);
    });
    return box;
}

QSlider* makeSlider(Playback& playback)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("time");
    slider->setToolTip("The moment that is shown");
    slider->setRange(0, kSliderTicks);
    QObject::connect(&playback, &Playback::timeChanged, slider, [slider, &playback](double time) {
        const QSignalBlocker notADrag(slider);
        slider->setValue(playback.duration() > 0 ? qRound(kSliderTicks * time / playback.duration()) : 0);
    });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&playback](int ticks) {
        playback.setPlaying(false);
        playback.seek(playback.duration() * ticks / kSliderTicks);
    });
    return slider;
}

} // namespace

TimelinePanel::TimelinePanel(Bench& bench, const QList<QAction*>& transport, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_footprintArea(scrolling(m_footprints))
{
    follow(*m_footprints, bench);
    follow(*m_race, bench);
    m_measures->setObjectName("gait");
    m_measures->setTextFormat(Qt::RichText);
    m_measures->setToolTip(
        "<qt>Measured once the gait has settled. <b>Rhythmicity</b> is 1 if each stride repeats the last "
        "exactly. <b>Cost of transport</b> is the motors' work for each newton and metre. <b>Duty</b> is "
        "the share of the time that a foot is down, and <b>phase</b> is when it lands, in strides after "
        "the first foot.</qt>");

    auto* walk = new QWidget;
    auto* walkLayout = new QHBoxLayout(walk);
    walkLayout->setContentsMargins({});
    walkLayout->addWidget(m_footprintArea, 1);
    walkLayout->addWidget(m_measures);
    m_pages->addWidget(walk);
    m_pages->addWidget(m_race);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 2, 0);
    layout->setSpacing(2);
    layout->addLayout(makeTransport(transport));
    layout->addWidget(m_pages, 1);

    connect(&bench, &Bench::castChanged, this, &TimelinePanel::showCast);
    showGait(std::nullopt);
    fitLabels();
}

/// Their sizes are fixed, so that the plots beside them keep still as the numbers change.
void TimelinePanel::fitLabels()
{
    m_measures->setMinimumWidth(fontMetrics().horizontalAdvance("cost of transport   00.00 m/s"));
    m_clock->setFixedSize(fontMetrics().horizontalAdvance("000.00 s · 00.0 points so far"),
                          fontMetrics().height());
}

void TimelinePanel::fitFootprints()
{
    constexpr int kMostLines = 9; // Enough for eight feet. More than that scroll, and spare the 3D view.
    m_footprintArea->setMinimumHeight(
        std::min(m_footprints->minimumHeight(), kMostLines * fontMetrics().height()));
}

void TimelinePanel::changeEvent(QEvent* event)
{
    if (event->type() != QEvent::FontChange)
        return;
    fitLabels();
    fitFootprints();
}

QLayout* TimelinePanel::makeTransport(const QList<QAction*>& transport)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QAction* action : transport) {
        QToolButton* button = buttonFor(action);
        button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        row->addWidget(backstage(button));
    }
    m_clock->setObjectName("clock");
    m_clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(&m_bench, &Bench::momentChanged, m_clock, [this](double time) {
        m_clock->setText(m_bench.trial() ? timeAndScore(m_bench.cast().front().at(time))
                                         : QString("%1 s").arg(time, 0, 'f', 2));
    });
    row->addWidget(makeSpeedBox(m_bench.playback()));
    row->addWidget(makeSlider(m_bench.playback()), 1);
    row->addWidget(m_clock);
    row->addSpacing(8);
    row->addWidget(backstage(plainLabel("Length")));
    row->addWidget(backstage(makeLengthBox(m_bench)));
    return row;
}

void TimelinePanel::showCast()
{
    const std::shared_ptr<const Recording> trial = m_bench.trial();
    m_pages->setCurrentIndex(trial ? 0 : 1);
    m_race->setCast(trial ? Cast() : m_bench.cast());
    m_measuring.cancel();
    if (!trial)
        return;
    m_footprints->setTrials(trial, m_bench.intactTrial());
    fitFootprints();
    showGait(std::nullopt);
    if (trial->outcome())
        m_measuring.start([trial](const Progress&) { return measureGait(*trial); },
                          [this](const Gait& gait) { showGait(gait); });
}

void TimelinePanel::showGait(const std::optional<Gait>& gait)
{
    m_footprints->setGait(gait);
    QString rows;
    for (const auto& [name, value] : describeGait(gait.value_or(Gait())))
        rows += QString("<tr><td>%1&nbsp;&nbsp;</td><td align=right><b>%2</b></td></tr>")
                    .arg(toQt(name), gait ? toQt(value) : "…");
    m_measures->setText("<table width=100% cellspacing=0>" + rows + "</table>");
}

} // namespace zoo
