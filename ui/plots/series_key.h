#pragma once

#include "core/study/findings.h"

#include <qcustomplot.h>

namespace zoo {

/// Tells a finding's series apart: by name and colour, and on paper, which may be grey, by dashes and shapes.
class SeriesKey {
public:
    /// A name to draw, to the right of its place.
    struct Tag {
        QPointF place;
        int series;
    };
    struct TagLayout {
        int room; ///< Pixels that a name may take across.
        std::optional<double>
            columnBottom;        ///< If they stand in one column, which must not run off the figure.
        bool withShapes = false; ///< Each has its series' shape, in place of a line to its place.
    };

    SeriesKey() = default;
    SeriesKey(const Finding& finding, const Study& study, bool onPaper);

    /// For each series, in plain words.
    const QStringList& names() const { return m_names; }
    /// A body keeps its colour from figure to figure.
    QColor colour(int series, const QColor& ink) const;
    Qt::PenStyle dashes(int series) const;
    void paintShape(QCPPainter& painter, const QPointF& place, double radius, int series,
                    const QColor& ink) const;
    /// They are moved apart where they would overlap.
    void paintTags(QCPPainter& painter, std::vector<Tag> tags, const TagLayout& layout,
                   const QColor& ink) const;

    /// A name broken at its commas into lines that fit, since any word may be what tells it from another.
    static QString folded(const QString& name, const QFontMetrics& metrics, int room);

private:
    QStringList m_names;
    std::vector<int> m_colours; ///< Places in the palette.
    bool m_onPaper = false;
};

} // namespace zoo
