#pragma once

#include "ui/plots/elite_plot.h"

namespace zoo {

/// The number of a map's descriptor that is the motors' work, if it has one.
std::optional<int> energyDescriptor(const EliteMap& map);

/// Every elite's speed, or other score, against its energy, with a line through those that none beats in
/// both. The map must have that descriptor.
class FrontPlot : public ElitePlot {
    Q_OBJECT
public:
    explicit FrontPlot(QWidget* parent = nullptr);

    QPointF placeOf(const Elite& elite) const override;

protected:
    void arrange() override;
    const Elite* eliteAt(const QPointF& pixel) const override;
    void paintData(QCPPainter& painter) override;

private:
    int m_energy = 0;
    double m_perScore = 1; ///< Makes a distance a speed.
};

} // namespace zoo
