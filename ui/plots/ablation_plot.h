#pragma once

#include "core/dissect/ablation.h"
#include "ui/plots/plot.h"

namespace zoo {

/// An ablation table as bars, a row for each set of cuts. It can be worked by mouse or by the arrow keys.
class AblationPlot : public Plot {
    Q_OBJECT
public:
    explicit AblationPlot(QWidget* parent = nullptr);

    void setRows(std::vector<Ablation> rows, const Experiment& experiment);
    const std::vector<Ablation>& rows() const { return m_rows; }
    /// Marks the row with these cuts, and the rows that involve this sensor.
    void mark(const Interventions& cuts, std::optional<int> sensor);

signals:
    void rowChosen(int row);

protected:
    void paintData(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(int row);

    std::vector<Ablation> m_rows;
    int m_markedRow = -1;
    std::optional<int> m_markedSensor;
};

} // namespace zoo
