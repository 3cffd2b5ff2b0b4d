#pragma once

#include "ui/support/theme.h"

#include <qcustomplot.h>

namespace zoo {

/// A plot in the colours and font of its widget, so that one class serves both themes and paper.
class Plot : public QCustomPlot {
    Q_OBJECT
public:
    explicit Plot(QWidget* parent = nullptr);

    /// For export: a palette, a font and heavier lines that suit print, and no cursor. The title, which may
    /// be empty, is wrapped to the width. Returns the height that it takes.
    int dressForPaper(const QString& title, int typeSize, int width);
    /// Draws it at any size, on a picture or a page.
    void paintFigure(QCPPainter& painter, const QSize& size)
    {
        toPixmap(size.width(), size.height(), 0.01); // A rehearsal, in which its key takes its room.
        toPainter(&painter, size.width(), size.height());
    }

    QPointF at(double x, double y) const { return {xAxis->coordToPixel(x), yAxis->coordToPixel(y)}; }
    QSize sizeHint() const override { return {310, 180}; }

protected:
    /// Draws the data inside the axes, in pixels.
    virtual void paintData(QCPPainter& painter) = 0;
    /// Draws whatever follows the time cursor. It has a layer of its own, so that moving it costs little.
    virtual void paintCursor(QCPPainter& /*painter*/) {}
    void cursorMoved();
    /// Redraws soon, or when it is next shown.
    void refresh();

    QColor ink() const { return palette().text().color(); }
    QColor faintInk() const { return palette().placeholderText().color(); }
    QColor accent() const { return palette().highlight().color(); }
    bool onPaper() const { return m_onPaper; }
    /// The pixels that a name may take: `usual`, or less on narrow paper.
    int roomForName(int usual) const { return m_onPaper ? std::min(usual, m_paperWidth * 43 / 100) : usual; }
    /// Thin lines are many times faster to draw, so the window's data is no heavier than it must be.
    QPen dataPen(const QColor& colour, Qt::PenStyle style = Qt::SolidLine) const
    {
        return {colour, m_onPaper ? 1.5 : weight(), style};
    }
    /// 1, or more in a lecture hall.
    double weight() const { return lineWeight(font()); }

    /// A line through `count` values, evenly spaced in X from 0. Where they outnumber the pixels, it keeps
    /// each pixel's extremes.
    QPolygonF curve(int count, double spacing, const std::function<double(int)>& value) const;
    /// Names the rows at 0, -1, -2 and so on of an axis. Names over `widest` pixels are shortened.
    void labelRows(QCPAxis* axis, const QStringList& names, int widest = 190);
    /// On narrow paper, where the usual number of labels would collide.
    void thinOutTicks();
    /// Keeps it at least this many lines of text high, in any font.
    void needLines(double lines);
    /// Ticks an axis at whole numbers only.
    static void countAlong(QCPAxis* axis);
    /// The mark of the selected sensor, behind a row.
    void highlightRow(QCPPainter& painter, int row) const;
    /// A key to the lines, above the axes, which make room for it.
    void paintLegend(QCPPainter& painter, const std::vector<std::pair<QPen, QString>>& entries);

    void changeEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override { event->ignore(); } ///< It scrolls the rows.
    void showEvent(QShowEvent* event) override;

private:
    void restyle();

    bool m_onPaper = false;
    int m_paperWidth = 0;
    double m_lines = 0;
    int m_legendHeight = 0; ///< Pixels.
};

} // namespace zoo
