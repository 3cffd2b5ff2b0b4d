#pragma once

#include "core/evolve/run.h"
#include "ui/plots/plot.h"

namespace zoo {

/// A run's best and mean score by generation, with a band of one standard deviation.
class FitnessPlot : public Plot {
    Q_OBJECT
public:
    explicit FitnessPlot(QWidget* parent = nullptr);

    /// The run must outlive the plot, or be replaced first. Call it again when the run grows.
    void setRun(const Run* run);
    void setMarkedGeneration(std::optional<int> generation);

signals:
    void generationClicked(int generation);

protected:
    void paintData(QCPPainter& painter) override;
    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void paintStages(QCPPainter& painter) const;
    std::optional<int> generationAt(const QMouseEvent& event) const;

    const Run* m_run = nullptr;
    double m_spacing = 1; ///< Of generations along the axis.
    std::optional<int> m_marked;
};

} // namespace zoo
