#pragma once

#include "ui/plots/elite_plot.h"

namespace zoo {

/// A map as a grid of coloured cells. The first two descriptors divide it into blocks, the next two divide
/// each block, and so on.
class MapPlot : public ElitePlot {
    Q_OBJECT
public:
    enum class Colouring { Score, Gait };

    explicit MapPlot(QWidget* parent = nullptr);

    void setColouring(Colouring colouring);
    /// Scores for the elites, in order, in place of their own, and the cells to number as tried. Empty for
    /// none.
    void setBelief(std::vector<double> scores, std::vector<int> tried);

    QPointF placeOf(const Elite& elite) const override { return cellRect(elite.cell).center(); }

protected:
    void arrange() override;
    const Elite* eliteAt(const QPointF& pixel) const override;
    void paintData(QCPPainter& painter) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Along X (0) or Y (1), whose descriptors alternate: the extent in cells, with gaps, of a bin of that
    /// descriptor.
    double binSpan(int descriptor) const;
    double span(int descriptor) const;
    QRectF cellRect(int cell) const;
    void labelAxis(QCPAxis* axis, int descriptor);
    std::vector<double> shownScores() const;
    QCPRange scoreRange() const;
    void paintTried(QCPPainter& painter) const;
    /// Each paints from the top of what is left of the key's room, and takes what it used.
    void paintNesting(QCPPainter& painter, QRectF& room) const;
    void paintScale(QCPPainter& painter, const QRectF& room) const;
    void paintGaitNames(QCPPainter& painter, QRectF room);

    Colouring m_colouring = Colouring::Score;
    std::vector<double> m_belief;
    std::vector<int> m_tried;
    int m_keyWidth = 0;
    int m_keyHeight = 0; ///< Pixels, if the key is below the cells and not beside them.
    std::vector<std::pair<QRectF, int>> m_keyRows; ///< With the cell of each gait's best.
};

} // namespace zoo
