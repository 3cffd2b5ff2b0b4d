#include "ui/plots/plot.h"

#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

constexpr QMargins kLeastMargins(8, 8, 18, 8);

/// Lets a function draw on one of a plot's layers, clipped to its axes.
class Painting : public QCPLayerable {
public:
    Painting(QCustomPlot* plot, const QString& layerName, std::function<void(QCPPainter&)> paint)
        : QCPLayerable(plot, layerName), m_paint(std::move(paint))
    {
    }

protected:
    QRect clipRect() const override { return mParentPlot->axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
    void draw(QCPPainter* painter) override { m_paint(*painter); }

private:
    std::function<void(QCPPainter&)> m_paint;
};

QString wrapped(const QString& text, const QFontMetrics& metrics, int width)
{
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        lines << "";
        for (const QString& word : paragraph.split(' ')) {
            if (!lines.back().isEmpty() && metrics.horizontalAdvance(lines.back() + ' ' + word) > width)
                lines << "";
            lines.back() +=
                (lines.back().isEmpty() ? "" : " ") + metrics.elidedText(word, Qt::ElideMiddle, width);
        }
    }
    return lines.join('\n');
}

} // namespace

Plot::Plot(QWidget* parent) : QCustomPlot(parent)
{
    new Painting(this, "main", [this](QCPPainter& painter) {
        painter.setFont(font());
        const int before = std::exchange(m_legendHeight, 0);
        paintData(painter);
        if (m_legendHeight != before) {
            axisRect()->setMinimumMargins(kLeastMargins + QMargins(0, m_legendHeight, 0, 0));
            refresh();
        }
    });
    new Painting(this, "overlay", [this](QCPPainter& painter) {
        if (!m_onPaper)
            paintCursor(painter);
    });
    setPlottingHint(QCP::phCacheLabels, false); // Cached labels are blurred on scaled screens.
    setFocusPolicy(Qt::NoFocus);
    axisRect()->setMinimumMargins(kLeastMargins);
    restyle();
}

int Plot::dressForPaper(const QString& title, int typeSize, int width)
{
    m_paperWidth = width;
    m_onPaper = true;
    QFont print = font();
    print.setPixelSize(typeSize); // Pixels, since PDF, SVG and PNG disagree about points.
    setFont(print);
    setPalette(paperPalette());
    restyle();
    thinOutTicks();
    if (title.isEmpty())
        return 0;
    const int margin = width < 150 ? 2 : 8;
    const QString lines = wrapped(title, fontMetrics(), width - 2 * margin);
    plotLayout()->insertRow(0);
    auto* heading = new QCPTextElement(this, lines, print);
    heading->setMargins({margin, margin, margin, 0});
    plotLayout()->addElement(0, 0, heading);
    plotLayout()->setRowSpacing(margin / 2);
    return fontMetrics().size(0, lines).height() + margin * 3 / 2;
}

void Plot::thinOutTicks()
{
    if (m_onPaper && m_paperWidth < 480)
        xAxis->ticker()->setTickCount(3);
}

void Plot::restyle()
{
    setBackground(palette().base());
    for (QCPAxis* axis : {xAxis, yAxis, yAxis2}) {
        axis->setBasePen(QPen(faintInk(), isEnlarged(font()) ? 2 : 1));
        axis->setTickPen(QPen(faintInk()));
        axis->setTickLength(0, 3);
        axis->setSubTicks(false);
        axis->setTickLabelColor(ink());
        axis->setLabelColor(ink());
        axis->setTickLabelFont(scaledFont(font(), 0.9));
        axis->setLabelFont(scaledFont(font(), m_onPaper ? 1 : 0.9));
        axis->setLabelPadding(axis == xAxis ? 2 : 5);
        axis->setTickLabelPadding(axis == xAxis ? 3 : 5);
        axis->setPadding(m_onPaper ? 8 : 3);
        axis->grid()->setPen(QPen(mixed(palette().base().color(), ink(), 0.08)));
        axis->grid()->setZeroLinePen(QPen(palette().mid().color()));
    }
    refresh();
}

void Plot::cursorMoved()
{
    if (!visibleRegion().isEmpty())
        layer("overlay")->replot();
}

void Plot::refresh()
{
    if (isVisible())
        replot(rpQueuedReplot);
}

QPolygonF Plot::curve(int count, double spacing, const std::function<double(int)>& value) const
{
    const int first = static_cast<int>(std::clamp<double>(xAxis->range().lower / spacing, 0, count));
    const int end = static_cast<int>(std::min<double>(xAxis->range().upper / spacing + 2, count));
    const int group = 1 + (end - first) / (axisRect()->width() * (m_onPaper ? 4 : 1) + 1);
    QPolygonF points;
    for (int start = first; start < end; start += group) {
        std::pair low{start, value(start)};
        std::pair high = low;
        for (int i = start + 1; i < std::min(start + group, end); ++i) {
            const std::pair next{i, value(i)};
            low = next.second < low.second ? next : low;
            high = next.second >= high.second ? next : high;
        }
        const auto [earlier, later] = std::minmax(low, high);
        points << at(earlier.first * spacing, earlier.second);
        if (later != earlier)
            points << at(later.first * spacing, later.second);
    }
    return points;
}

void Plot::labelRows(QCPAxis* axis, const QStringList& names, int widest)
{
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const int room = roomForName(qRound(widest * std::sqrt(weight())));
    for (int row = 0; row < names.size(); ++row) {
        QStringList lines = names[row].split('\n');
        for (QString& line : lines)
            line = QFontMetrics(axis->tickLabelFont()).elidedText(line, Qt::ElideMiddle, room);
        ticker->addTick(-row, lines.join('\n'));
    }
    axis->setTicker(ticker);
    axis->setRange(0.5 - std::max<qsizetype>(1, names.size()), 0.5);
    axis->setTickLength(0);
    axis->grid()->setVisible(false);
}

void Plot::needLines(double lines)
{
    constexpr int kTallest = 20'000; // Pixels. Widgets cannot be much taller.
    m_lines = lines;
    setMinimumHeight(std::min(kTallest, qRound(lines * fontMetrics().height())));
}

void Plot::countAlong(QCPAxis* axis)
{
    auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    axis->setTicker(wholeNumbers);
}

void Plot::highlightRow(QCPPainter& painter, int row) const
{
    painter.fillRect(QRectF(at(xAxis->range().lower, 0.5 - row), at(xAxis->range().upper, -0.5 - row)),
                     withAlpha(kSelectionColour, isDark(palette()) ? 0.2 : 0.4));
}

void Plot::paintLegend(QCPPainter& painter, const std::vector<std::pair<QPen, QString>>& entries)
{
    constexpr int kSwatch = 16; // Pixels.
    painter.save();
    painter.setClipping(false);
    painter.setFont(scaledFont(font(), 0.9));
    const QFontMetrics metrics = painter.fontMetrics();
    const QRect room = axisRect()->outerRect().adjusted(8, 3, -4, 0);
    QPointF at(room.left(), room.top() + metrics.height() / 2.0);
    for (auto [pen, name] : entries) {
        const int needed = kSwatch + 4 + metrics.horizontalAdvance(name);
        if (at.x() > room.left() && at.x() + needed > room.right())
            at = {1.0 * room.left(), at.y() + metrics.height()};
        pen.setCapStyle(Qt::FlatCap);
        painter.setPen(pen);
        painter.drawLine(QLineF(at, at + QPointF(kSwatch, 0)));
        painter.setPen(ink());
        painter.drawText(at + QPointF(kSwatch + 4, metrics.capHeight() / 2.0), name);
        at.rx() += needed + 0.7 * metrics.height();
        m_legendHeight = qRound(at.y() - room.top() + metrics.height() / 2.0);
    }
    painter.restore();
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        restyle();
    if (event->type() == QEvent::FontChange && m_lines > 0)
        needLines(m_lines);
}

void Plot::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

} // namespace zoo
