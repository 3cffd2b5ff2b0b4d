#pragma once

#include "ui/plots/plot.h"
#include "ui/plots/series_key.h"

namespace zoo {

/// A finding as curves, bars or points. Each mark stands for a run, which a click or the arrow keys choose.
class FindingPlot : public Plot {
    Q_OBJECT
public:
    explicit FindingPlot(QWidget* parent = nullptr);

    void setFinding(Finding finding, const Study& study);
    void setMarkedRun(std::optional<int> run);
    /// What the marks mean, for a caption.
    static QString keyTo(const Analysis& analysis);
    QString key() const { return keyTo(m_finding.analysis); }
    /// The finding, with its series named as they are here.
    Finding namedFinding() const;
    /// Where a run was last drawn, or the end of the curve that it is the best of.
    std::optional<QPointF> placeOf(int run) const;

signals:
    void runChosen(int run);

protected:
    void paintData(QCPPainter& painter) override;
    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Mark {
        QRectF area;
        int run;
        int series;
    };
    using Tag = SeriesKey::Tag;

    void makeRoomForNames();
    void fitCurves(const Study& study);
    void fitBars(const Study& study);
    void fitPoints();
    void paintCurves(QCPPainter& painter);
    void paintBars(QCPPainter& painter);
    void paintPoints(QCPPainter& painter);
    void paintDot(QCPPainter& painter, const QPointF& place, double radius, int run, int series);
    void paintTags(QCPPainter& painter, std::vector<Tag> tags) const;
    QColor colourOf(int series) const { return m_key.colour(series, ink()); }
    const Mark* markAt(const QPointF& point) const;

    Finding m_finding;
    SeriesKey m_key;
    double m_spacing = 1;                      ///< Of generations along the axis.
    std::vector<std::pair<int, int>> m_places; ///< The study's.
    std::vector<Mark> m_marks;                 ///< In pixels, as last drawn.
    std::optional<int> m_marked;
};

} // namespace zoo
