#include "ui/plots/series_key.h"

#include "core/support/text.h"
#include "render/palette.h"
#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

#include <numeric>
#include <set>

namespace zoo {
namespace {

constexpr std::array kSeriesDashes = {Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                                      Qt::DashDotDotLine};
constexpr std::array kSeriesShapes = {QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                      QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                      QCPScatterStyle::ssTriangleInverted};

/// "agent-3, hidden neurons 5" for "agent-3 hidden=5".
QString plainName(const Series& series, const Condition& condition)
{
    QString name = " " + toQt(series.label);
    for (const Setting& setting : settingsOf(condition.experiment.settings.task))
        if (const auto factor = condition.factors.find(setting.key); factor != condition.factors.end())
            name.replace(toQt(" " + setting.key + "="),
                         setting.isFormula() ? ", " : toQt(", " + lowerCase(setting.label) + " "));
    if (const std::string control = condition.valueOf("control"); !control.empty())
        name.replace(toQt(" " + control), toQt(", " + control).replace('-', ' '));
    return name.mid(name.startsWith(',') ? 2 : 1);
}

} // namespace

SeriesKey::SeriesKey(const Finding& finding, const Study& study, bool onPaper) : m_onPaper(onPaper)
{
    std::vector<std::string> bodies;
    for (const Condition& condition : study.conditions)
        if (std::ranges::count(bodies, condition.valueOf("body")) == 0)
            bodies.push_back(condition.valueOf("body"));
    for (const Series& series : finding.series) {
        const Condition& condition = study.conditions[series.condition];
        QString name = plainName(series, condition);
        // A report's tables and the papers' claims name bodies as commands do.
        if (const QString body = toQt(condition.experiment.body->name);
            !onPaper && name.section(',', 0, 0) == body)
            name.replace(0, body.size(), bodyTitle(condition.experiment));
        m_names << name;
    }
    for (const Series& series : finding.series)
        m_colours.push_back(static_cast<int>(
            std::ranges::find(bodies, study.conditions[series.condition].valueOf("body")) - bodies.begin()));
    const bool repeated = std::set(m_colours.begin(), m_colours.end()).size() < m_colours.size();
    if (bodies.size() == 1 || (repeated && finding.analysis.by.empty()))
        std::iota(m_colours.begin(), m_colours.end(), 0);
}

QColor SeriesKey::colour(int series, const QColor& ink) const
{
    return mixed(seriesColour(m_colours[series]), ink, m_onPaper ? 0.2 : 0); // Darker, for grey.
}

Qt::PenStyle SeriesKey::dashes(int series) const
{
    return m_onPaper ? kSeriesDashes[series % kSeriesDashes.size()] : Qt::SolidLine;
}

/// Filled for one series, and hollow for the next. The second ten have that the other way round.
void SeriesKey::paintShape(QCPPainter& painter, const QPointF& place, double radius, int series,
                           const QColor& ink) const
{
    const QColor own = colour(series, ink);
    const QCPScatterStyle style(kSeriesShapes[series % kSeriesShapes.size()], own,
                                (series + series / 10) % 2 == 0 ? own : QColor(Qt::white), 1.7 * radius);
    style.applyTo(&painter, QPen(own));
    style.drawShape(&painter, place);
}

void SeriesKey::paintTags(QCPPainter& painter, std::vector<Tag> tags, const TagLayout& layout,
                          const QColor& ink) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    const double line = 0.85 * metrics.height();
    std::ranges::sort(tags, {}, [](const Tag& tag) { return tag.place.y(); });
    const auto linesOf = [&](const Tag& tag) {
        return folded(m_names[tag.series], metrics, layout.room).split('\n');
    };
    double stillToCome = 0; // Pixels.
    for (const Tag& tag : tags)
        stillToCome += line * linesOf(tag).size();
    std::vector<QRectF> taken;
    for (const Tag& tag : tags) {
        const auto& [place, series] = tag;
        const QStringList lines = linesOf(tag);
        QRectF room(place.x() + (layout.withShapes ? 14 : 6), place.y() - line / 2,
                    metrics.size(0, lines.join('\n')).width() + 2, line * lines.size());
        if (layout.columnBottom)
            room.moveTop(std::max(0.0, std::min(room.top(), *layout.columnBottom - stillToCome)));
        stillToCome -= room.height();
        for (const QRectF& other : taken)
            if (other.adjusted(0, -1e4, 0, 0).intersects(room))
                room.moveTop(other.bottom());
        taken.push_back(room);
        painter.setPen(QPen(colour(series, ink), 0.8));
        const double firstLine = room.top() + line / 2;
        if (layout.withShapes)
            paintShape(painter, {room.left() - 7, firstLine}, 4, series, ink);
        else
            painter.drawLine(QLineF(place, {room.left() - 1, firstLine}));
        painter.setPen(mixed(colour(series, ink), ink, m_onPaper ? 0.6 : 0.35));
        for (int row = 0; row < lines.size(); ++row)
            painter.drawText(QPointF(room.left(), firstLine + row * line + metrics.capHeight() / 2.0),
                             lines[row]);
    }
}

QString SeriesKey::folded(const QString& name, const QFontMetrics& metrics, int room)
{
    QStringList lines;
    for (const QString& piece : name.split(", ")) {
        if (!lines.isEmpty() && metrics.horizontalAdvance(lines.back() + ", " + piece) <= room)
            lines.back() += ", " + piece;
        else
            lines << metrics.elidedText(piece, Qt::ElideMiddle, room);
    }
    return lines.join('\n');
}

} // namespace zoo
