#include "ui/plots/front_plot.h"

#include "core/dissect/contrasting_gaits.h"
#include "ui/support/qt_text.h"

namespace zoo {

std::optional<int> energyDescriptor(const EliteMap& map)
{
    const auto found = std::ranges::find(map.descriptors, "energy", &Descriptor::name);
    return found == map.descriptors.end() ? std::nullopt
                                          : std::optional<int>(found - map.descriptors.begin());
}

FrontPlot::FrontPlot(QWidget* parent) : ElitePlot(parent)
{
    setAccessibleName("Speed against cost");
}

void FrontPlot::arrange()
{
    m_energy = energyDescriptor(*m_map).value();
    const bool distance = m_settings.fitness == "forward" || m_settings.fitness == "distance";
    m_perScore = distance ? 1 / (m_settings.replaySteps() * m_settings.step) : 1;
    xAxis->setLabel(toQt(m_map->descriptors[m_energy].label));
    yAxis->setLabel(distance ? "speed (m/s)" : toQt(m_settings.scoreLabel()));
    QCPRange energies(0, 1e-6);
    QCPRange scores(0, 1e-6);
    for (const Elite& elite : m_map->elites) {
        energies.expand(1.04 * elite.descriptors[m_energy]);
        scores.expand(1.06 * m_perScore * elite.fitness);
    }
    xAxis->setRange(energies);
    yAxis->setRange(scores);
}

QPointF FrontPlot::placeOf(const Elite& elite) const
{
    return at(elite.descriptors[m_energy], m_perScore * elite.fitness);
}

const Elite* FrontPlot::eliteAt(const QPointF& pixel) const
{
    const auto distance = [&](const Elite& elite) { return QLineF(placeOf(elite), pixel).length(); };
    const auto nearest = std::ranges::min_element(m_map->elites, {}, distance);
    return nearest != m_map->elites.end() && distance(*nearest) < 12 ? &*nearest : nullptr;
}

void FrontPlot::paintData(QCPPainter& painter)
{
    if (!m_map)
        return;
    const auto dot = [&](const Elite& elite, double radius) {
        painter.setBrush(colourOfGait(elite.behaviour));
        painter.drawEllipse(placeOf(elite), radius, radius);
    };
    painter.setPen(Qt::NoPen);
    for (const Elite& elite : m_map->elites)
        dot(elite, 2.2 * std::sqrt(weight()));

    const std::vector<const Elite*> front = m_map->front(m_energy);
    QPolygonF steps;
    for (const Elite* elite : front) {
        if (!steps.isEmpty())
            steps << QPointF(placeOf(*elite).x(), steps.back().y());
        steps << placeOf(*elite);
    }
    painter.setPen(dataPen(ink()));
    painter.drawPolyline(steps);
    for (const Elite* elite : front)
        dot(*elite, 3.2 * std::sqrt(weight()));

    std::vector<std::pair<QPen, QString>> key = {{dataPen(ink()), "best for its cost"}};
    for (const Elite* best : bestOfEachGait(*m_map))
        key.emplace_back(QPen(colourOfGait(best->behaviour), 5), toQt(best->behaviour));
    paintLegend(painter, key);
}

} // namespace zoo
