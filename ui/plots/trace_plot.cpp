#include "ui/plots/trace_plot.h"

#include "core/support/units.h"
#include "render/palette.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

void TracePlot::setTrial(std::shared_ptr<const Recording> trial, Kind kind)
{
    using Role = Wiring::Role;
    m_trial = std::move(trial);
    m_rows.clear();
    const Role wanted = kind == Kind::Sensors   ? Role::Sensor
                        : kind == Kind::Neurons ? Role::Neuron
                                                : Role::Motor;
    QStringList names;
    for (const Wiring::Node& node : m_trial->experiment().wiring().nodes) {
        if (node.role != wanted)
            continue;
        names << toQt(node.name);
        if (wanted == Role::Sensor)
            m_rows.push_back({.value = {&m_trial->inputs(), node.index}, .sensor = node.index});
        else if (wanted == Role::Neuron)
            m_rows.push_back({.value = {&m_trial->neurons(), node.index}});
        else
            m_rows.push_back(motorRow(node.index, kind));
    }
    m_rowSensors.clear();
    std::ranges::transform(m_rows, std::back_inserter(m_rowSensors), &Row::sensor);
    labelRows(yAxis, names);
    yAxis->setLabel(kind == Kind::Joints    ? "each row: stop to stop"
                    : kind == Kind::Torques ? QString("each row: ±%1 N·m").arg(torqueScale(), 0, 'g', 3)
                                            : "each row: −1 to 1");
    xAxis->setLabel(kind == Kind::Joints ? "time (s); targets are grey" : "time (s)");
    setDuration(m_trial->duration());
    needLines(m_rows.size() + 3.0);
    refresh();
}

/// N·m: a servo's ceiling, or what a PD motor exerts a quarter turn from its target.
double TracePlot::torqueScale() const
{
    const std::optional<PdMotors>& pd = m_trial->body().pd;
    return std::max(1e-9, pd ? pd->stiffness * toRadians(90) : m_trial->experiment().settings.motorTorque);
}

TracePlot::Row TracePlot::motorRow(int motor, Kind kind) const
{
    const Body& body = m_trial->body();
    const int axis = body.motors[motor];
    const JointAxis& joint = body.axes[axis];
    Row row{.value = {&m_trial->torques(), motor, 0, torqueScale()},
            .sensor = body.sensorOf(SensorKind::Angle, axis)};
    if (kind == Kind::Joints) {
        row.value = {&m_trial->angles(), axis, joint.middle(), joint.halfRange()};
        row.target = {&m_trial->targets(), motor, joint.middle(), joint.halfRange()};
    }
    return row;
}

void TracePlot::paintData(QCPPainter& painter)
{
    constexpr double kHalfHeight = 0.44; // Of a row.
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        const Row& row = m_rows[index];
        const auto draw = [&](const Channel& channel, const QColor& colour) {
            painter.setPen(dataPen(colour));
            painter.drawPolyline(curve(m_trial->frameCount(), m_trial->step(), [&](int frame) {
                return kHalfHeight * ((*channel.table)(frame, channel.column) - channel.middle) /
                           channel.reach -
                       index;
            }));
        };
        if (row.sensor && row.sensor == m_selectedSensor)
            highlightRow(painter, index);
        painter.setPen(palette().mid().color());
        painter.drawLine(QLineF(at(xAxis->range().lower, -index), at(xAxis->range().upper, -index)));
        if (row.target)
            draw(*row.target, mixed(ink(), palette().base().color(), 0.6));
        draw(row.value, row.sensor ? QColor(seriesColour(*row.sensor)) : ink());
    }
}

} // namespace zoo
