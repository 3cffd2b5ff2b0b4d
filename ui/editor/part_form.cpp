#include "ui/editor/part_form.h"

#include "core/support/input_error.h"
#include "core/support/units.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace zoo {
namespace {

using Eigen::Vector3d;

constexpr NumberRange kPartSize{0.001, 100, "m"};

bool hasParent(const PartPlan& plan)
{
    return !plan.parents.empty();
}

double headingOf(const Vector3d& direction)
{
    return toDegrees(std::atan2(direction.y(), direction.x()));
}

double elevationOf(const Vector3d& direction)
{
    return toDegrees(std::atan2(direction.z(), direction.head<2>().norm()));
}

/// Of about the same size.
Solid reshaped(const Solid& solid, Shape shape)
{
    const double radius = solid.shape == Shape::Box ? solid.size.tail<2>().mean() / 2 : solid.radius;
    const double length = solid.shape == Shape::Box      ? solid.size.x()
                          : solid.shape == Shape::Sphere ? 2 * radius
                                                         : solid.length;
    return {shape, radius, length, {length, 2 * radius, 2 * radius}};
}

/// The axes that the form offers, in its order, after "none".
std::array<Vector3d, 4> usualAxes(const PartPlan& plan)
{
    return {Vector3d::UnitY(), Vector3d::UnitZ(), Vector3d::UnitX(), leftOf(plan.direction)};
}

} // namespace

PartForm::PartForm(BodyDocument& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(4, 0, 4, 0);
    m_form->setVerticalSpacing(2);
    auto* name = new QLineEdit;
    name->setObjectName("part name");
    connect(name, &QLineEdit::editingFinished, this, [this, name] {
        if (const std::string typed = name->text().trimmed().toStdString(); m_shown && typed != m_shown->name)
            apply("renaming", [&](PartEdit& edit) { edit.rename(typed); });
    });
    m_updates.emplace_back([name](const PartPlan& plan) { name->setText(toQt(plan.name)); });
    addRow("Name", "Mirrored copies get \"left\", \"front\" and so on before it", {name});
    addShapeRows();
    addPlacementRows();
    addAxisRows(0);
    addAxisRows(1);
    addSensorRows();
}

void PartForm::showPlan(int plan)
{
    m_plan = plan;
    m_shown = readPartPlans(TomlValue::parse(m_document.body()->source, {}))[plan];
    for (const auto& update : m_updates)
        update(*m_shown);
}

bool PartForm::apply(const QString& label, const std::function<void(PartEdit&)>& change, bool merge)
{
    const std::shared_ptr<const Body> body = m_document.body();
    try {
        PartEdit edit(*body, m_plan);
        change(edit);
        m_document.editValidly(label, edit.text(), merge);
        return true;
    } catch (const InputError& error) {
        showPlan(m_plan);
        emit refused(QString(error.what()).section(": ", 1));
        return false;
    }
}

void PartForm::write(const QString& name, const Write& change, double value, bool merge)
{
    if (const std::optional<PartPlan> plan = m_shown)
        apply(
            QString("%1 of %2").arg(name, toQt(plan->name)),
            [&](PartEdit& edit) { change(edit, *plan, value); }, merge);
}

QWidget* PartForm::number(const QString& name, const NumberRange& range, const Read& read,
                          const Write& change)
{
    auto* box = new NumberBox;
    box->setObjectName(name);
    box->setDecimals(range.unit == "°" ? 1 : 4);
    box->setRange(range.low, range.high);
    box->setSuffix((range.unit == "°" ? "" : " ") + toQt(range.unit));
    box->setSingleStep(range.unit == "°" ? 5 : range.unit == "kg" ? 0.1 : 0.02);
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [=, this](double value) { write(name, change, value, true); });
    m_updates.emplace_back([box, read](const PartPlan& plan) {
        const QSignalBlocker notAnEdit(box);
        box->setValue(read(plan));
    });
    return box;
}

QWidget* PartForm::choice(const QString& name, const QStringList& items, const Read& read,
                          const Write& change)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setPlaceholderText("another: see Text");
    box->addItems(items);
    connect(box, &QComboBox::activated, this, [=, this](int index) { write(name, change, index, false); });
    m_updates.emplace_back([box, read](const PartPlan& plan) { box->setCurrentIndex(qRound(read(plan))); });
    return box;
}

QWidget* PartForm::tick(const QString& name, const Read& read, const Write& change)
{
    auto* box = new QCheckBox(name);
    box->setFocusPolicy(Qt::TabFocus); // So that after a click, Space still plays and pauses.
    box->setObjectName(name);
    connect(box, &QCheckBox::clicked, this, [=, this](bool ticked) {
        finishTyping();
        write(name, change, ticked ? 1 : 0, false);
    });
    m_updates.emplace_back([box, read](const PartPlan& plan) { box->setChecked(read(plan) != 0); });
    return box;
}

void PartForm::addRow(const QString& label, const QString& tip, const QList<QWidget*>& fields,
                      const Condition& applies)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (QWidget* field : fields) {
        field->setToolTip(tip);
        field->setAccessibleName(field->objectName());
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addWidget(field, 1);
    }
    m_form->addRow(label, row);
    if (applies)
        m_updates.emplace_back(
            [this, row, applies](const PartPlan& plan) { m_form->setRowVisible(row, applies(plan)); });
}

void PartForm::addShapeRows()
{
    const auto size = [this](const QString& name, const std::function<double&(Solid&)>& field) {
        return number(
            name, kPartSize, [field](PartPlan plan) { return field(plan.solid); },
            [field](PartEdit& edit, PartPlan plan, double value) {
                field(plan.solid) = value;
                edit.setSolid(plan.solid);
            });
    };
    QStringList shapes;
    for (const char* shape : kShapeNames)
        shapes << shape;
    addRow("Shape, mass", "Its shape, and the mass of each copy",
           {choice(
                "shape", shapes, [](const PartPlan& plan) { return static_cast<int>(plan.solid.shape); },
                [](PartEdit& edit, const PartPlan& plan, double shape) {
                    edit.setSolid(reshaped(plan.solid, static_cast<Shape>(qRound(shape))));
                }),
            number("mass", {0.0001, 1e6, "kg"}, &PartPlan::mass,
                   [](PartEdit& edit, const PartPlan&, double mass) { edit.setMass(mass); })});
    addRow("Radius", "Of its round side",
           {size("radius", [](Solid& solid) -> double& { return solid.radius; })},
           [](const PartPlan& plan) { return plan.solid.shape != Shape::Box; });
    addRow("Length", "A capsule's leaves out its caps",
           {size("length", [](Solid& solid) -> double& { return solid.length; })}, [](const PartPlan& plan) {
               return plan.solid.shape == Shape::Cylinder || plan.solid.shape == Shape::Capsule;
           });
    QList<QWidget*> edges;
    for (int edge = 0; edge < 3; ++edge)
        edges << size(std::array{"box length", "box width", "box height"}[edge],
                      [edge](Solid& solid) -> double& { return solid.size[edge]; });
    addRow("Size", "Its length, width and height", edges,
           [](const PartPlan& plan) { return plan.solid.shape == Shape::Box; });
}

void PartForm::addPlacementRows()
{
    addRow("Direction",
           "Which way it grows: its heading, where 90° is left, and its elevation, where −90° is down",
           {number(
                "heading", {-180, 180, "°"}, [](const PartPlan& plan) { return headingOf(plan.direction); },
                [](PartEdit& edit, const PartPlan& plan, double value) {
                    edit.setDirection(value, elevationOf(plan.direction));
                }),
            number(
                "elevation", {-90, 90, "°"}, [](const PartPlan& plan) { return elevationOf(plan.direction); },
                [](PartEdit& edit, const PartPlan& plan, double value) {
                    edit.setDirection(headingOf(plan.direction), value);
                })});
    addRow("Grows from", "Where on its parent it begins",
           {choice(
               "attachment", {"its parent's start", "its parent's centre", "its parent's end"},
               [](const PartPlan& plan) { return plan.attach + 1; },
               [](PartEdit& edit, const PartPlan&, double index) { edit.setAttachment(qRound(index) - 1); })},
           hasParent);
    QList<QWidget*> offsets;
    for (int axis = 0; axis < 3; ++axis)
        offsets << number(
            std::array{"offset forward", "offset left", "offset up"}[axis], {-100, 100, "m"},
            [axis](const PartPlan& plan) { return plan.offset[axis]; },
            [axis](PartEdit& edit, PartPlan plan, double value) {
                plan.offset[axis] = value;
                edit.setOffset(plan.offset);
            });
    addRow("Offset", "From there to its joint: forward, left and up", offsets, hasParent);
    addRow("Mirror", "Copies it and all that hangs from it, reflected through its parent's centre",
           {tick("left-right", &PartPlan::mirrorLeftRight,
                 [](PartEdit& edit, const PartPlan& plan, double on) {
                     edit.setMirrors(plan.mirrorFrontBack, on != 0);
                 }),
            tick("front-back", &PartPlan::mirrorFrontBack,
                 [](PartEdit& edit, const PartPlan& plan, double on) {
                     edit.setMirrors(on != 0, plan.mirrorLeftRight);
                 })},
           hasParent);
}

void PartForm::addAxisRows(size_t axis)
{
    const QString which = axis == 0 ? "" : "second ";
    const auto chosen = [axis](const PartPlan& plan) -> double {
        if (axis >= plan.axes.size())
            return 0;
        const auto usual = usualAxes(plan);
        const auto found = std::ranges::find_if(usual, [&](const Vector3d& direction) {
            return direction.dot(plan.axes[axis].direction) > 1 - 1e-9;
        });
        return found == usual.end() ? -1 : found - usual.begin() + 1;
    };
    const auto choose = [axis](PartEdit& edit, PartPlan plan, double index) {
        plan.axes.resize(index == 0 ? axis : std::max(axis + 1, plan.axes.size()),
                         {.low = toRadians(-45), .high = toRadians(45)});
        if (index > 0)
            plan.axes[axis].direction = usualAxes(plan)[qRound(index) - 1];
        edit.setJoint(plan.axes);
    };
    addRow(axis == 0 ? "Joint" : "Second axis", "What it turns about. Any other axis can be typed under Text",
           {choice(which + "axis",
                   {axis == 0 ? "none: welded" : "none", "sagittal: about left", "frontal: about up",
                    "transverse: about forward", "in the limb's upright plane"},
                   chosen, choose)},
           [axis](const PartPlan& plan) { return hasParent(plan) && plan.axes.size() >= axis; });

    const auto read = [axis](auto field, double scale) {
        return [=](const PartPlan& plan) {
            return axis < plan.axes.size() ? scale * (plan.axes[axis].*field) : 0;
        };
    };
    const auto change = [axis]<class Value>(Value JointAxis::*field, double scale) {
        return [=](PartEdit& edit, PartPlan plan, double value) {
            plan.axes[axis].*field = static_cast<Value>(value / scale);
            edit.setJoint(plan.axes);
        };
    };
    addRow("Range", "Its two stops, and whether a motor drives it or it swings freely",
           {number(which + "low stop", {-150, 0, "°"}, read(&JointAxis::low, toDegrees(1)),
                   change(&JointAxis::low, toDegrees(1))),
            number(which + "high stop", {0, 150, "°"}, read(&JointAxis::high, toDegrees(1)),
                   change(&JointAxis::high, toDegrees(1))),
            tick("motor", read(&JointAxis::motor, 1), change(&JointAxis::motor, 1))},
           [axis](const PartPlan& plan) { return axis < plan.axes.size(); });
}

void PartForm::addSensorRows()
{
    const auto sensor = [this](const char* name, SensorKind kind) {
        const auto has = [this, kind](const PartPlan&) {
            const Body& body = *m_document.body();
            return std::ranges::any_of(body.sensors, [&](const Sensor& own) {
                return own.kind == kind && body.parts[own.part].plan == m_plan;
            });
        };
        return tick(name, has,
                    [name](PartEdit& edit, const PartPlan&, double on) { edit.setSensor(name, on != 0); });
    };
    addRow("Sensors", "Whether it feels the ground, its joint's angle, or its own pitch and roll",
           {sensor("touch", SensorKind::Touch), sensor("angle", SensorKind::Angle),
            sensor("tilt", SensorKind::Pitch)});
    addRow("Score", "The part whose travel is scored. Tick another to move it",
           {tick(
               "tracked",
               [this](const PartPlan&) {
                   return m_document.body()->parts[m_document.body()->trackedPart].plan == m_plan;
               },
               [](PartEdit& edit, const PartPlan&, double) { edit.track(); })});
}

} // namespace zoo
