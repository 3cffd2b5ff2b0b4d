#pragma once

#include "ui/plots/footprint_plot.h"
#include "ui/plots/race_plot.h"
#include "ui/state/bench.h"

namespace zoo {

/// The transport controls, and under them the footprints with the gait's measures, or a race's distances.
class TimelinePanel : public QWidget {
    Q_OBJECT
public:
    TimelinePanel(Bench& bench, const QList<QAction*>& transport, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {800, 125}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void fitLabels();
    void fitFootprints();
    QLayout* makeTransport(const QList<QAction*>& transport);
    void showCast();
    void showGait(const std::optional<Gait>& gait);

    Bench& m_bench;
    FootprintPlot* m_footprints = new FootprintPlot;
    QScrollArea* m_footprintArea;
    RacePlot* m_race = new RacePlot;
    QStackedWidget* m_pages = new QStackedWidget;
    QLabel* m_measures = new QLabel;
    QLabel* m_clock = new QLabel;
    Job m_measuring;
};

} // namespace zoo
