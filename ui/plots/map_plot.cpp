#include "ui/plots/map_plot.h"

#include "core/dissect/contrasting_gaits.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

/// Viridis, which reads the same in grey and to colour-blind eyes. `share` is from 0 to 1.
QColor scoreColour(double share)
{
    constexpr std::array<QRgb, 9> kStops = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                            0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    const double along = (share > 0 ? std::min(share, 1.0) : 0) * (kStops.size() - 1);
    const size_t below = std::min<size_t>(along, kStops.size() - 2);
    return mixed(kStops[below], kStops[below + 1], along - below);
}

bool isDutyFactor(const Descriptor& descriptor)
{
    return descriptor.name.starts_with("duty_");
}

} // namespace

MapPlot::MapPlot(QWidget* parent) : ElitePlot(parent)
{
    setAccessibleName("Map of gaits");
    for (QCPAxis* axis : {xAxis, yAxis})
        axis->grid()->setVisible(false);
}

void MapPlot::setColouring(Colouring colouring)
{
    m_colouring = colouring;
    setMap(m_map, m_settings);
}

void MapPlot::setBelief(std::vector<double> scores, std::vector<int> tried)
{
    m_belief = std::move(scores);
    m_tried = std::move(tried);
    refresh();
}

double MapPlot::span(int descriptor) const
{
    return descriptor < std::ssize(m_map->descriptors)
               ? m_map->descriptors[descriptor].bins * binSpan(descriptor)
               : 1;
}

double MapPlot::binSpan(int descriptor) const
{
    constexpr double kGap = 0.07; // Of a block, between it and the next.
    return span(descriptor + 2) * (descriptor + 2 < std::ssize(m_map->descriptors) ? 1 + kGap : 1);
}

QRectF MapPlot::cellRect(int cell) const
{
    std::array<double, 2> corner = {0, 0};
    const std::vector<int> bins = m_map->binsOf(cell);
    for (int descriptor = 0; descriptor < std::ssize(bins); ++descriptor)
        corner[descriptor % 2] +=
            bins[descriptor] * binSpan(descriptor) + (binSpan(descriptor) - span(descriptor + 2)) / 2;
    return {at(corner[0], corner[1] + 1), at(corner[0] + 1, corner[1])};
}

void MapPlot::labelAxis(QCPAxis* axis, int descriptor)
{
    axis->setRange(0, span(descriptor));
    axis->setVisible(descriptor < std::ssize(m_map->descriptors));
    if (!axis->visible())
        return;
    const Descriptor& along = m_map->descriptors[descriptor];
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int edge = 0; edge <= along.bins; edge += (along.bins + 4) / 5) {
        const double value = along.edge(edge);
        ticker->addTick(edge * binSpan(descriptor),
                        isDutyFactor(along) ? QString("%1%").arg(qRound(100 * value))
                        : along.high - along.low >= 50
                            ? QString::number(qRound64(value))
                            : QString::number(std::round(value * 1e6) / 1e6, 'g', 3));
    }
    axis->setTicker(ticker);
    axis->setLabel(toQt(along.label) + (isDutyFactor(along) ? ", time down" : ""));
}

void MapPlot::arrange()
{
    labelAxis(xAxis, 0);
    labelAxis(yAxis, 1);
    const QFontMetrics metrics(scaledFont(font(), 0.9));
    m_keyWidth =
        metrics.horizontalAdvance(m_colouring == Colouring::Gait ? "■■ tetrapod 100" : "distance (m)");
    for (size_t inner = 2; inner < m_map->descriptors.size(); ++inner)
        m_keyWidth =
            std::max(m_keyWidth, metrics.horizontalAdvance("→ " + toQt(m_map->descriptors[inner].label)));
    // In a tall panel the key goes below, where it does not make the cells narrow.
    const int keyLines = std::max(5, 3 * (static_cast<int>(m_map->descriptors.size()) - 1) / 2 - 1);
    const int line = metrics.height();
    m_keyHeight = !onPaper() && height() - keyLines * line > width() - m_keyWidth ? keyLines * line : 0;
    m_keyWidth = std::min(m_keyWidth + 2, onPaper()         ? roomForName(170)
                                          : m_keyHeight > 0 ? width() / 2 - line
                                                            : width() / 3);
    axisRect()->setMinimumMargins(m_keyHeight > 0
                                      ? QMargins(8, line / 2, 3 * line / 2, m_keyHeight + 3 * line)
                                      : QMargins(8, line / 2 + 1, m_keyWidth + 18, 8));
}

void MapPlot::resizeEvent(QResizeEvent* event)
{
    if (m_map)
        arrange();
    ElitePlot::resizeEvent(event);
}

const Elite* MapPlot::eliteAt(const QPointF& pixel) const
{
    for (const auto& [row, cell] : m_keyRows)
        if (row.contains(pixel))
            return m_map->find(cell);
    const auto found = std::ranges::find_if(
        m_map->elites, [&](const Elite& elite) { return cellRect(elite.cell).contains(pixel); });
    return found == m_map->elites.end() ? nullptr : &*found;
}

QCPRange MapPlot::scoreRange() const
{
    std::vector<double> scores = shownScores();
    if (scores.empty())
        return {0, 1};
    std::ranges::sort(scores);
    const double least = scores.back() > 0 ? 0 : scores[scores.size() / 10];
    return {least, scores.back() > least ? scores.back() : least + 1};
}

std::vector<double> MapPlot::shownScores() const
{
    if (m_belief.size() == m_map->elites.size())
        return m_belief;
    std::vector<double> own(m_map->elites.size());
    std::ranges::transform(m_map->elites, own.begin(), &Elite::fitness);
    return own;
}

void MapPlot::paintData(QCPPainter& painter)
{
    m_keyRows.clear();
    if (!m_map)
        return;
    painter.setClipping(false);
    painter.setAntialiasing(false);
    const QCPRange range = scoreRange();
    const std::vector<double> scores = shownScores();
    std::vector<QColor> colours(m_map->cellCount(), mixed(palette().base().color(), ink(), 0.06));
    for (size_t index = 0; const Elite& elite : m_map->elites) {
        const double score = scores[index++];
        colours[elite.cell] = m_colouring == Colouring::Gait
                                  ? colourOfGait(elite.behaviour)
                                  : scoreColour((score - range.lower) / range.size());
    }
    for (int cell = 0; cell < std::ssize(colours); ++cell) {
        const QRectF place = cellRect(cell);
        // On paper they overlap by a hair, or viewers show seams between them.
        painter.fillRect(onPaper() ? place.adjusted(-0.1, -0.1, 0.1, 0.1)
                                   : QRectF(place.topLeft().toPoint(), place.bottomRight().toPoint()),
                         colours[cell]);
    }
    painter.setAntialiasing(true);
    paintTried(painter);

    painter.setFont(scaledFont(font(), 0.9));
    QRectF room(axisRect()->right() + 14, axisRect()->top() - 2, m_keyWidth,
                viewport().bottom() - axisRect()->top());
    const QRectF below(12, height() - m_keyHeight - 4, m_keyWidth, m_keyHeight);
    if (m_keyHeight > 0)
        room = below;
    paintNesting(painter, room);
    if (m_keyHeight > 0)
        room = below.translated(width() / 2.0, 0);
    if (m_colouring == Colouring::Gait)
        paintGaitNames(painter, room);
    else
        paintScale(painter, room);
}

void MapPlot::paintTried(QCPPainter& painter) const
{
    painter.setFont(scaledFont(font(), 0.72, QFont::Bold));
    const double radius = 0.55 * painter.fontMetrics().height();
    std::vector<QPointF> taken;
    for (const int cell : m_tried) {
        // Cells are smaller than their numbers, so a number spirals out from its cell until it has room.
        const QPointF own = cellRect(cell).center();
        QPointF centre = own;
        const auto covers = [&](const QPointF& other) { return QLineF(centre, other).length() < 2 * radius; };
        for (int turn = 1; std::ranges::any_of(taken, covers); ++turn)
            centre = own + QLineF::fromPolar(radius * (1.5 + turn / 8.0), 45 * turn).p2();
        taken.push_back(centre);
        painter.setPen(QPen(Qt::white));
        painter.drawLine(own, centre);
    }
    for (int number = 1; const QPointF& centre : taken) {
        painter.setPen(QPen(QColor(0x1d232b)));
        painter.setBrush(Qt::white);
        painter.drawEllipse(centre, radius, radius);
        painter.drawText(QRectF(centre - QPointF(20, 20), QSizeF(40, 40)), Qt::AlignCenter,
                         QString::number(number++));
    }
}

void MapPlot::paintNesting(QCPPainter& painter, QRectF& room) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    const auto write = [&](const QString& line, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(room, Qt::AlignTop | Qt::TextSingleLine,
                         metrics.elidedText(line, Qt::ElideRight, m_keyWidth));
        room.setTop(room.top() + metrics.height());
    };
    for (size_t inner = 2; inner < m_map->descriptors.size(); ++inner) {
        if (inner % 2 == 0)
            write(inner == 2 ? "In each block:" : "and within those:", faintInk());
        write((inner % 2 == 0 ? "→ " : "↑ ") + toQt(m_map->descriptors[inner].label), ink());
    }
    if (m_map->descriptors.size() > 2)
        room.setTop(room.top() + metrics.height() / 2.0);
}

void MapPlot::paintScale(QCPPainter& painter, const QRectF& room) const
{
    constexpr int kBands = 32;
    const QFontMetrics metrics = painter.fontMetrics();
    const QString title = (m_belief.empty() ? "" : "expected ") + toQt(m_settings.scoreLabel());
    QRectF heading;
    painter.setPen(faintInk());
    painter.drawText(room, Qt::AlignTop | Qt::TextWordWrap, title, &heading);
    const QRectF bar(
        QPointF(room.left(), heading.bottom() + 0.6 * metrics.height()),
        QPointF(room.left() + metrics.height(),
                std::min(room.bottom() - 0.6 * metrics.height(), heading.bottom() + 9 * metrics.height())));
    for (int band = 0; band < kBands; ++band) // Each covers the last, so that no seam shows.
        painter.fillRect(bar.adjusted(0, 0, 0, -bar.height() * band / kBands),
                         scoreColour((band + 0.5) / kBands));
    const QCPRange range = scoreRange();
    painter.setPen(ink());
    for (const double share : {0.0, 0.5, 1.0})
        if (share != 0.5 || bar.height() > 2.5 * metrics.height())
            painter.drawText(
                QPointF(bar.right() + 5, bar.bottom() - share * bar.height() + metrics.capHeight() / 2.0),
                QString::number(range.lower + share * range.size(), 'g', 3));
}

void MapPlot::paintGaitNames(QCPPainter& painter, QRectF room)
{
    const double line = painter.fontMetrics().height();
    const auto write = [&](const std::string& name) {
        const QRectF row(room.topLeft(), QSizeF(room.width(), line));
        painter.fillRect(QRectF(row.left(), row.top() + 0.15 * line, 0.7 * line, 0.7 * line),
                         colourOfGait(name));
        painter.setPen(ink());
        painter.drawText(row.adjusted(line, 0, 0, 0), Qt::AlignVCenter, name.empty() ? "other" : toQt(name));
        painter.setPen(faintInk());
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(std::ranges::count(m_map->elites, name, &Elite::behaviour)));
        room.setTop(row.bottom());
        return row;
    };
    for (const Elite* best : bestOfEachGait(*m_map))
        m_keyRows.emplace_back(write(best->behaviour), best->cell);
    write({});
}

} // namespace zoo
