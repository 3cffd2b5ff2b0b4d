#pragma once

#include "core/dissect/recorded_gait.h"
#include "core/trial/recording.h"
#include "ui/plots/time_plot.h"

namespace zoo {

/// The 2002 paper's footprint graph: a row for each part that touches the ground, and a bar while it does.
/// With an intact trial, each row has that one's bars too, thin and pale, underneath.
class FootprintPlot : public TimePlot {
    Q_OBJECT
public:
    explicit FootprintPlot(QWidget* parent = nullptr);

    void setTrials(std::shared_ptr<const Recording> trial, std::shared_ptr<const Recording> intact);
    /// Writes each foot's duty factor and phase beside its row.
    void setGait(const std::optional<Gait>& gait);

    /// The part of each row, from the top.
    const std::vector<int>& rows() const { return m_rows; }

protected:
    void paintData(QCPPainter& painter) override;

private:
    void paintBars(QCPPainter& painter, const Recording& trial, int row, double top, double bottom,
                   const QColor& colour) const;
    void paintEvents(QCPPainter& painter) const;

    std::shared_ptr<const Recording> m_trial;
    std::shared_ptr<const Recording> m_intact;
    std::vector<int> m_rows;
};

} // namespace zoo
