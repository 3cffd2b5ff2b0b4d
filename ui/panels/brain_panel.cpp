#include "ui/panels/brain_panel.h"

#include "ui/picture/beads.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

#include "core/trial/damage.h"
#include <QMouseEvent>
#include <QPainterPath>

namespace zoo {
namespace {

using Role = Wiring::Role;

constexpr size_t kMostSynapsesDrawn = 150; // More are a blur, and slow.

QColor signColour(double value)
{
    return value >= 0 ? 0x2a8fd0 : 0xd55e00;
}

} // namespace

BrainPanel::BrainPanel(Bench& bench, QWidget* parent) : TrialPanel(bench, parent)
{
    setAccessibleName("Diagram of the brain");
    setMouseTracking(true);
    setMinimumSize(240, 160);
}

void BrainPanel::showTrial()
{
    m_wiring = trial()->experiment().wiring();
    m_injuries = possibleInjuries(trial()->experiment());
    m_allSynapses = m_wiring.synapses.size();
    const auto strength = [this](const Wiring::Synapse& synapse) {
        const bool deciding = m_wiring.nodes[synapse.to].layer < 0; // All of those are drawn.
        return std::pair(deciding, std::abs(synapse.weightIn(trial()->genome())));
    };
    const size_t drawn = std::min(m_allSynapses, kMostSynapsesDrawn);
    std::ranges::partial_sort(m_wiring.synapses, m_wiring.synapses.begin() + drawn, std::greater(), strength);
    m_wiring.synapses.resize(drawn);

    m_layers = std::ranges::max(m_wiring.nodes, {}, &Wiring::Node::layer).layer + 1;
    m_firstLayer = std::ranges::min(m_wiring.nodes, {}, &Wiring::Node::layer).layer;
    std::map<int, int> filled;
    m_slots.clear();
    for (const Wiring::Node& node : m_wiring.nodes)
        m_slots.push_back({filled[node.layer]++, 0});
    for (size_t node = 0; node < m_slots.size(); ++node)
        m_slots[node].rows = filled[m_wiring.nodes[node].layer];

    m_labelWidth = 0;
    for (const int axis : trial()->body().motors)
        m_labelWidth =
            std::max(m_labelWidth, fontMetrics().horizontalAdvance(toQt(trial()->body().axes[axis].name)));
}

QPointF BrainPanel::nodePosition(int node) const
{
    const double line = fontMetrics().height();
    const int layer = m_wiring.nodes[node].layer;
    const bool decides = m_firstLayer < 0;
    const double top = decides ? 1.2 * line : 3;
    const double y = top + (height() - top - 1.4 * line) * (m_slots[node].row + 0.5) / m_slots[node].rows;
    // A decision network has the left half, with names on either side. The motors then go without theirs.
    const double split = decides ? 0.52 * width() : 0;
    if (layer < 0)
        return {std::lerp(split - 3.8 * line, 3.2 * line, (layer + 1.0) / (m_firstLayer + 1)), y};
    const double right = width() - (decides ? 0.8 * line : 1.4 * line + std::min(m_labelWidth, width() / 3));
    return {std::lerp(split + (decides ? 1 : 1.6) * line, right, 1.0 * layer / std::max(1, m_layers - 1)), y};
}

double BrainPanel::nodeRadius(int node) const
{
    const double line = fontMetrics().height();
    return std::clamp(0.42 * (height() - 1.4 * line) / m_slots[node].rows, 1.0,
                      (m_firstLayer < 0 ? 0.5 : 0.9) * line);
}

double BrainPanel::activity(int node) const
{
    const Wiring::Node& shown = m_wiring.nodes[node];
    if (shown.role == Role::Motor) {
        const JointAxis& axis = trial()->body().axes[trial()->body().motors[shown.index]];
        return (trial()->targets()(frame(), shown.index) - axis.middle()) / axis.halfRange();
    }
    return shown.role == Role::Bias
               ? 1
               : (shown.role == Role::Sensor ? trial()->inputs() : trial()->neurons())(frame(), shown.index);
}

void BrainPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!trial())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaledFont(font(), 0.9));
    for (const Wiring::Synapse& synapse : m_wiring.synapses)
        paintSynapse(painter, synapse);
    for (int node = 0; node < std::ssize(m_wiring.nodes); ++node)
        paintNode(painter, node);
    paintKey(painter);
}

void BrainPanel::paintSynapse(QPainter& painter, const Wiring::Synapse& synapse) const
{
    const Wiring::Node& source = m_wiring.nodes[synapse.from];
    const double weight = synapse.weightIn(trial()->genome());
    // Between small nodes, lines of the full width would merge.
    const double fineness = std::clamp(nodeRadius(synapse.to) / (0.8 * fontMetrics().height()), 0.5, 1.0);
    const double thickness =
        fineness * (0.4 + 2.2 * std::min(1.0, std::abs(weight))) * std::sqrt(lineWeight(font()));
    const QPointF from = nodePosition(synapse.from);
    const QPointF to = nodePosition(synapse.to);
    QPainterPath path(from);
    if (synapse.from == synapse.to) {
        const double radius = nodeRadius(synapse.from);
        path.addEllipse(from - QPointF(0, radius), 0.6 * radius, 0.7 * radius);
    } else if (source.layer == m_wiring.nodes[synapse.to].layer) {
        // Downward links bow to the right and upward ones to the left.
        path.quadTo((from + to) / 2 + QPointF(0.4 * (to.y() - from.y()), 0), to);
    } else {
        path.lineTo(to);
    }
    if (source.role == Role::Sensor && bench().selectedSensor() == source.index)
        painter.strokePath(path, QPen(withAlpha(kSelectionColour, 0.7), thickness + 4));
    const double carried = std::min(1.0, std::abs(activity(synapse.from)));
    painter.strokePath(path, QPen(withAlpha(signColour(weight), 0.1 + 0.65 * carried), thickness));
}

void BrainPanel::paintNode(QPainter& painter, int node) const
{
    const Wiring::Node& shown = m_wiring.nodes[node];
    const QPointF centre = nodePosition(node);
    const double radius = nodeRadius(node);
    if (shown.role == Role::Sensor)
        return paintBead(painter, centre, radius,
                         beadLook(*trial(), frame(), shown.index, bench().selectedSensor()));

    const double level = shown.role == Role::Bias ? 0 : activity(node);
    painter.setPen(QPen(palette().placeholderText(), 1));
    painter.setBrush(
        mixed(palette().base().color(), signColour(level), 0.8 * std::min(1.0, std::abs(level))));
    painter.drawEllipse(centre, radius, radius);
    if (isSilenced(node))
        return paintBead(painter, centre, radius, {.name = toQt(shown.name), .cut = true});
    if (shown.layer == m_firstLayer && shown.layer < 0)
        return paintName(painter, QRectF(0, centre.y() - 20, centre.x() - radius - 3, 40), Qt::AlignRight,
                         shown.name);
    if (shown.layer == -1)
        return paintName(painter, QRectF(centre.x() + radius + 3, centre.y() - 20, 200, 40), Qt::AlignLeft,
                         shown.name);
    constexpr double kSmallestLabelled = 6; // Pixels.
    if (radius < kSmallestLabelled)
        return;
    const QFont usual = painter.font();
    QFont fitted = usual;
    fitted.setPixelSize(
        std::min(painter.fontInfo().pixelSize(), qRound(radius * (shown.name.size() > 2 ? 0.95 : 1.25))));
    painter.setFont(fitted);
    painter.setPen(palette().text().color());
    painter.drawText(QRectF(centre - QPointF(2 * radius, radius), QSizeF(4 * radius, 2 * radius)),
                     Qt::AlignCenter, shown.role == Role::Bias ? "+1" : toQt(shown.name));
    if (shown.role == Role::Motor && m_firstLayer == 0) {
        fitted.setPixelSize(std::min(QFontInfo(usual).pixelSize(), qRound(2 * radius))); // To fit its row.
        painter.setFont(fitted);
        const QRectF label(QPointF(centre.x() + radius + 4, centre.y() - radius),
                           QPointF(width(), centre.y() + radius));
        QString joint = toQt(trial()->body().axes[trial()->body().motors[shown.index]].name);
        if (painter.fontMetrics().horizontalAdvance(joint) > label.width())
            joint.remove("(axis ").remove(')');
        painter.drawText(
            label, Qt::AlignVCenter | Qt::TextDontClip,
            painter.fontMetrics().elidedText(joint, Qt::ElideMiddle, static_cast<int>(label.width())));
    }
    painter.setFont(usual);
}

void BrainPanel::paintName(QPainter& painter, const QRectF& room, Qt::Alignment side,
                           const std::string& name) const
{
    painter.setPen(palette().text().color());
    painter.drawText(room, side | Qt::AlignVCenter, toQt(name));
}

void BrainPanel::paintKey(QPainter& painter) const
{
    const QString rest =
        m_allSynapses > m_wiring.synapses.size()
            ? QString("strongest %1 of %2 weights").arg(m_wiring.synapses.size()).arg(m_allSynapses)
            : "width: weight · strength: activity";
    if (m_firstLayer < 0) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(8, 2, -8, 0), Qt::AlignLeft, "decisions → landscape");
        painter.drawText(rect().adjusted(8, 2, -8, 0), Qt::AlignRight, "→ sensors → motors");
    }
    QPointF pen(8, height() - 5);
    for (const auto& [colour, text] : {std::pair{signColour(1), QString("positive")},
                                       {signColour(-1), "negative"},
                                       {palette().placeholderText().color(), rest}}) {
        painter.setPen(colour);
        if (pen.x() + painter.fontMetrics().horizontalAdvance(text) <= width())
            painter.drawText(pen, text);
        pen.rx() += painter.fontMetrics().horizontalAdvance(text + "   ");
    }
}

bool BrainPanel::canSilence(int node) const
{
    const Wiring::Node& shown = m_wiring.nodes[node];
    return shown.role == Role::Neuron && stepOf(m_injuries, Lesion{shown.index});
}

bool BrainPanel::isSilenced(int node) const
{
    return canSilence(node) &&
           stepOf(trial()->interventions(), Lesion{m_wiring.nodes[node].index}).value_or(INT_MAX) <= frame();
}

std::optional<int> BrainPanel::nodeAt(const QPointF& point) const
{
    for (int node = 0; node < std::ssize(m_wiring.nodes); ++node)
        if (QLineF(point, nodePosition(node)).length() <= 1.2 * nodeRadius(node))
            return node;
    return std::nullopt;
}

QString BrainPanel::describeNode(int node) const
{
    const Wiring::Node& shown = m_wiring.nodes[node];
    QString text =
        shown.role == Role::Sensor
            ? describeSensor(trial()->body().sensors[shown.index]) + ". Click to cut or restore it."
            : toQt(shown.name) + (canSilence(node) ? ". Click to silence or restore it." : "");
    int listed = 0;
    for (const Wiring::Synapse& synapse : m_wiring.synapses)
        if (synapse.from == node && ++listed <= 12)
            text += QString("\nweight to %1: %2")
                        .arg(toQt(m_wiring.nodes[synapse.to].name))
                        .arg(synapse.weightIn(trial()->genome()), 0, 'f', 2);
    return text;
}

void BrainPanel::mousePressEvent(QMouseEvent* event)
{
    const std::optional<int> node = nodeAt(event->position());
    if (node && m_wiring.nodes[*node].role == Role::Sensor)
        bench().toggleCut(m_wiring.nodes[*node].index);
    else if (node && canSilence(*node) && bench().isCurrent())
        bench().toggle(Lesion{m_wiring.nodes[*node].index});
}

void BrainPanel::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<int> node = nodeAt(event->position());
    const bool sensor = node && m_wiring.nodes[*node].role == Role::Sensor;
    setToolTip(node ? literalTip(describeNode(*node)) : "");
    setCursor(sensor || (node && canSilence(*node)) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (sensor)
        bench().selectSensor(m_wiring.nodes[*node].index);
}

} // namespace zoo
