#pragma once

#include "core/dissect/ablation.h"
#include "ui/plots/plot.h"

namespace zoo {

/// An ablation table: single cuts as bars with their spread, and pairs as a matrix under them. It can be
/// worked by mouse or by the arrow keys.
class AblationPlot : public Plot {
    Q_OBJECT
public:
    explicit AblationPlot(QWidget* parent = nullptr);

    void setRows(std::vector<Ablation> rows, const Experiment& experiment);
    const std::vector<Ablation>& rows() const { return m_rows; }
    /// A row's line among the bars, or its cell in the matrix, in pixels.
    QRectF placeOf(int row) const;
    /// Marks the row with these cuts, and the rows that involve this sensor.
    void mark(const Interventions& cuts, std::optional<int> sensor);

signals:
    void rowChosen(int row);

protected:
    void paintData(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void choose(int row);
    void makeRoom();
    double matrixLines() const;
    QRectF cell(int column, int line) const;
    void paintBar(QCPPainter& painter, int row) const;
    void paintCell(QCPPainter& painter, int row) const;
    void paintMatrixLabels(QCPPainter& painter) const;

    std::vector<Ablation> m_rows;
    std::vector<int> m_bars; ///< The rows that are not pairs.
    QStringList m_sensors;   ///< Their names. Empty if there is no matrix.
    int m_markedRow = -1;
    std::optional<int> m_markedSensor;
};

} // namespace zoo
