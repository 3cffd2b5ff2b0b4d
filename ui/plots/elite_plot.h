#pragma once

#include "core/search/elite_map.h"
#include "core/trial/settings.h"
#include "ui/plots/plot.h"

namespace zoo {

/// A plot of a map's elites, any of which can be pointed at and clicked.
class ElitePlot : public Plot {
    Q_OBJECT
public:
    explicit ElitePlot(QWidget* parent = nullptr);

    /// Null for none.
    void setMap(std::shared_ptr<const EliteMap> map, const Settings& settings);
    /// Rings the one that is on show.
    void setChosen(std::optional<int> cell);
    /// The pixel at which an elite is drawn.
    virtual QPointF placeOf(const Elite& elite) const = 0;

signals:
    void pointed(std::optional<int> cell);
    void clicked(int cell);

protected:
    /// Sets the axes for a new map, which is not null.
    virtual void arrange() = 0;
    /// Null if there is none at that pixel.
    virtual const Elite* eliteAt(const QPointF& pixel) const = 0;
    /// The same for a name in every map. Grey for a gait that has none.
    QColor colourOfGait(const std::string& name) const;
    /// Rings the chosen elite and the one under the pointer.
    void paintCursor(QCPPainter& painter) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    std::shared_ptr<const EliteMap> m_map;
    Settings m_settings;

private:
    void point(const Elite* elite);

    std::optional<int> m_chosen;
    std::optional<int> m_pointed;
};

} // namespace zoo
