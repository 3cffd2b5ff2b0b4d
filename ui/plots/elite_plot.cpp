#include "ui/plots/elite_plot.h"

namespace zoo {

ElitePlot::ElitePlot(QWidget* parent) : Plot(parent)
{
    setMouseTracking(true);
    needLines(10);
}

void ElitePlot::setMap(std::shared_ptr<const EliteMap> map, const Settings& settings)
{
    m_map = std::move(map);
    m_settings = settings;
    if (m_map)
        arrange();
    refresh();
}

void ElitePlot::setChosen(std::optional<int> cell)
{
    m_chosen = cell;
    cursorMoved();
}

QColor ElitePlot::colourOfGait(const std::string& name) const
{
    // The gaits of two, four and more legs: those that share a colour never share a body.
    static const std::map<std::string, QRgb> kColours = {
        {"walk", 0x009e73},   {"trot", 0xe69f00},     {"pace", 0x56b4e9}, {"bound", 0xd55e00},
        {"gallop", 0x0072b2}, {"pronk", 0xcc79a7},    {"run", 0xe69f00},  {"hop", 0xcc79a7},
        {"tripod", 0xe69f00}, {"tetrapod", 0x0072b2}, {"wave", 0x8e5bd0}};
    const auto found = kColours.find(name);
    return found != kColours.end() ? QColor(found->second) : mixed(palette().base().color(), ink(), 0.2);
}

void ElitePlot::paintCursor(QCPPainter& painter)
{
    painter.setClipping(false);
    painter.setBrush(Qt::NoBrush);
    for (const std::optional<int> cell : {m_pointed, m_chosen}) {
        const Elite* elite = m_map && cell ? m_map->find(*cell) : nullptr;
        if (!elite)
            continue;
        const double radius = 7.5 * std::sqrt(weight());
        painter.setPen(QPen(Qt::white, 4.5));
        painter.drawEllipse(placeOf(*elite), radius, radius);
        painter.setPen(QPen(QColor(cell == m_chosen ? kCutColour : 0x1d232b), 2));
        painter.drawEllipse(placeOf(*elite), radius, radius);
    }
}

void ElitePlot::point(const Elite* elite)
{
    const std::optional<int> cell = elite ? std::optional(elite->cell) : std::nullopt;
    if (std::exchange(m_pointed, cell) == cell)
        return;
    setCursor(cell ? Qt::PointingHandCursor : Qt::ArrowCursor);
    cursorMoved();
    emit pointed(cell);
}

void ElitePlot::mousePressEvent(QMouseEvent* event)
{
    if (const Elite* elite = m_map ? eliteAt(event->position()) : nullptr;
        elite && event->button() == Qt::LeftButton)
        emit clicked(elite->cell);
}

void ElitePlot::mouseMoveEvent(QMouseEvent* event)
{
    point(m_map ? eliteAt(event->position()) : nullptr);
}

void ElitePlot::leaveEvent(QEvent* /*event*/)
{
    point(nullptr);
}

} // namespace zoo
