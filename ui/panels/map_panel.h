#pragma once

#include "ui/panels/gait_card.h"
#include "ui/plots/front_plot.h"
#include "ui/plots/map_plot.h"
#include "ui/state/lab.h"
#include "ui/state/map_tour.h"

class QComboBox;

namespace zoo {

/// The open run's map of gaits, and recovery from an injury by its means.
class MapPanel : public QWidget {
    Q_OBJECT
public:
    explicit MapPanel(Lab& lab, QWidget* parent = nullptr);

    MapTour& tour() { return m_tour; }
    /// For the menus. They are hidden while there is no map.
    QList<QAction*> recoveryActions() const { return {m_recover, m_reEvolve}; }
    QAction* plateAction() const { return m_plate; }

    QSize sizeHint() const override { return {390, 280}; }

signals:
    /// The open run has come to have a map, or has none any more.
    void wanted(bool wanted);

private:
    void showMap();
    void showRecovery();
    QString describeProgress() const;
    void showCard(std::optional<int> cell);
    void exportPlate();

    Lab& m_lab;
    MapTour m_tour;
    std::shared_ptr<const EliteMap> m_map;
    QAction* m_recover;
    QAction* m_skip;
    QAction* m_reEvolve;
    QAction* m_plate;
    QComboBox* m_view;
    QLabel* m_note;
    MapPlot* m_cells = new MapPlot;
    FrontPlot* m_front = new FrontPlot;
    GaitCard* m_card = new GaitCard(this);
};

} // namespace zoo
