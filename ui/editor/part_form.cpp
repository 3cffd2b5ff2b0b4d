#include "ui/editor/part_form.h"

#include "core/body/sculpting.h"
#include "core/support/input_error.h"
#include "core/support/units.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace zoo {
namespace {

using Eigen::Vector3d;

constexpr NumberRange kPartSize{0.001, 100, "m"};

bool hasParent(const PartPlan& plan)
{
    return !plan.parents.empty();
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

} // namespace

PartForm::PartForm(BodyDocument& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_rows(new QVBoxLayout(this))
{
    m_rows->setContentsMargins(4, 0, 4, 0);
    m_rows->setSpacing(3);
    auto* name = new QLineEdit;
    name->setObjectName("part name");
    connect(name, &QLineEdit::editingFinished, this, [this, name] {
        if (const std::string typed = name->text().trimmed().toStdString(); m_shown && typed != m_shown->name)
            apply("renaming", [&](PartEdit& edit) { edit.rename(typed); });
    });
    m_updates.emplace_back([name](const PartPlan& plan) { name->setText(toQt(plan.name)); });
    addShapeRows(name);
    addPlacementRows();
    addAxisRows(0);
    addAxisRows(1);
    addSensorRows();
    m_rows->addStretch();
}

void PartForm::showPlan(int plan)
{
    m_plan = plan;
    m_shown = plansOf(*m_document.body())[plan];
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
    box->setSingleStep(range.unit == "°" ? 5 : range.unit == "m" ? 0.02 : range.unit == "N·m/rad" ? 1 : 0.1);
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [=, this](double value) { write(name, change, value, true); });
    m_updates.emplace_back([box, read](const PartPlan& plan) {
        const QSignalBlocker notAnEdit(box);
        box->setValue(read(plan));
    });
    return box;
}

QComboBox* PartForm::choice(const QString& name, const QStringList& items, const Read& read,
                            const Write& change)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->addItems(items);
    connect(box, &QComboBox::activated, this, [=, this](int index) { write(name, change, index, false); });
    m_updates.emplace_back([box, read](const PartPlan& plan) { box->setCurrentIndex(qRound(read(plan))); });
    return box;
}

QWidget* PartForm::tick(const QString& name, const QString& text, const Read& read, const Write& change)
{
    auto* box = new QCheckBox(text);
    box->setFocusPolicy(Qt::TabFocus); // So that after a click, Space still plays and pauses.
    box->setObjectName(name);
    connect(box, &QCheckBox::clicked, this, [=, this](bool ticked) {
        finishTyping();
        write(name, change, ticked ? 1 : 0, false);
    });
    m_updates.emplace_back([box, read](const PartPlan& plan) { box->setChecked(read(plan) != 0); });
    return box;
}

void PartForm::addRow(const std::vector<Field>& fields, const Condition& applies)
{
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(0);
    for (int column = 0; const Field& field : fields) {
        field.box->setToolTip(field.tip);
        field.box->setAccessibleName(field.label.isEmpty() ? field.box->objectName() : field.label);
        field.box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (!field.label.isEmpty()) {
            QLabel* label = noteLabel(field.label);
            label->setWordWrap(false);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            label->setBuddy(field.box);
            grid->addWidget(label, 0, column);
            showOnlyIf(label, field.applies);
        }
        grid->addWidget(field.box, 1, column);
        showOnlyIf(field.box, field.applies);
        grid->setColumnStretch(column++, field.width);
    }
    m_rows->addWidget(row);
    showOnlyIf(row, applies);
}

void PartForm::showOnlyIf(QWidget* widget, const Condition& applies)
{
    if (applies)
        m_updates.emplace_back(
            [widget, applies](const PartPlan& plan) { widget->setVisible(applies(plan)); });
}

void PartForm::addShapeRows(QWidget* name)
{
    const auto size = [this](const QString& called, const std::function<double&(Solid&)>& field) {
        return number(
            called, kPartSize, [field](PartPlan plan) { return field(plan.solid); },
            [field](PartEdit& edit, PartPlan plan, double value) {
                field(plan.solid) = value;
                edit.setSolid(plan.solid);
            });
    };
    QStringList shapes;
    for (const char* shape : kShapeNames)
        shapes << shape;
    addRow({{"Name", "Mirrored copies get \"left\", \"front\" and so on before it", name},
            {"Shape", "A capsule is a cylinder with round ends",
             choice(
                 "shape", shapes, [](const PartPlan& plan) { return static_cast<int>(plan.solid.shape); },
                 [](PartEdit& edit, const PartPlan& plan, double shape) {
                     edit.setSolid(reshaped(plan.solid, static_cast<Shape>(qRound(shape))));
                 })},
            {"Mass", "Of each copy",
             number("mass", {0.0001, 1e6, "kg"}, &PartPlan::mass,
                    [](PartEdit& edit, const PartPlan&, double mass) { edit.setMass(mass); })}});

    addRow({{"Radius", "Of its round side",
             size("radius", [](Solid& solid) -> double& { return solid.radius; })},
            {"Length", "A capsule's leaves out its round ends",
             size("length", [](Solid& solid) -> double& { return solid.length; }), 1,
             [](const PartPlan& plan) { return plan.solid.shape != Shape::Sphere; }}},
           [](const PartPlan& plan) { return plan.solid.shape != Shape::Box; });
    const auto edge = [&](const QString& label, int along) {
        return Field{label, "Of the box", size("box " + label.toLower(), [along](Solid& solid) -> double& {
                         return solid.size[along];
                     })};
    };
    addRow({edge("Length", 0), edge("Width", 1), edge("Height", 2)},
           [](const PartPlan& plan) { return plan.solid.shape == Shape::Box; });
}

void PartForm::addPlacementRows()
{
    addRow(
        {{"Points left by", "Its heading: 0° is forward, 90° left and 180° back",
          number(
              "heading", {-180, 180, "°"}, [](const PartPlan& plan) { return headingOf(plan.direction); },
              [](PartEdit& edit, const PartPlan& plan, double value) {
                  edit.setDirection(value, elevationOf(plan.direction));
              })},
         {"Points up by", "Its elevation: 0° is level, and −90° straight down",
          number(
              "elevation", {-90, 90, "°"}, [](const PartPlan& plan) { return elevationOf(plan.direction); },
              [](PartEdit& edit, const PartPlan& plan, double value) {
                  edit.setDirection(headingOf(plan.direction), value);
              })}});
    const auto offset = [this](const QString& way, int axis) {
        return Field{"Shifted " + way, "From that place on its parent to its joint",
                     number(
                         "offset " + way, {-100, 100, "m"},
                         [axis](const PartPlan& plan) { return plan.offset[axis]; },
                         [axis](PartEdit& edit, PartPlan plan, double value) {
                             plan.offset[axis] = value;
                             edit.setOffset(plan.offset);
                         })};
    };
    addRow(
        {{"Grows from", "Where on its parent it begins",
          choice(
              "attachment", {"the start", "the centre", "the end"},
              [](const PartPlan& plan) { return plan.attach + 1; },
              [](PartEdit& edit, const PartPlan&, double index) { edit.setAttachment(qRound(index) - 1); })},
         offset("ahead", 0),
         offset("left", 1),
         offset("up", 2)},
        hasParent);
    const QString mirrorTip = "Copies it and all that hangs from it, reflected through its parent's centre";
    addRow({{"", mirrorTip,
             tick("left-right", "Mirror left-right", &PartPlan::mirrorLeftRight,
                  [](PartEdit& edit, const PartPlan& plan, double on) {
                      edit.setMirrors(plan.mirrorFrontBack, on != 0);
                  })},
            {"", mirrorTip,
             tick("front-back", "Mirror front-back", &PartPlan::mirrorFrontBack,
                  [](PartEdit& edit, const PartPlan& plan, double on) {
                      edit.setMirrors(on != 0, plan.mirrorLeftRight);
                  })}},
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
            return std::abs(direction.dot(plan.axes[axis].direction)) > 1 - 1e-9;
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
    const auto read = [axis](auto field, double scale) {
        return [=](const PartPlan& plan) {
            return axis < plan.axes.size() ? scale * (plan.axes[axis].*field) : 0;
        };
    };
    const auto change = [axis]<class Value>(Value JointAxis::* field, double scale) {
        return [=](PartEdit& edit, PartPlan plan, double value) {
            plan.axes[axis].*field = static_cast<Value>(value / scale);
            edit.setJoint(plan.axes);
        };
    };
    const auto box = [&](const char* name, const NumberRange& range, double JointAxis::* field) {
        const double scale = range.unit == "°" ? toDegrees(1) : 1;
        return number(which + name, range, read(field, scale), change(field, scale));
    };
    const auto exists = [axis](const PartPlan& plan) { return axis < plan.axes.size(); };

    QComboBox* kind = choice(which + "axis",
                             {axis == 0 ? "none: it is fixed to its parent" : "none",
                              "turns forward and back, like a wheel", "swings from side to side, like a door",
                              "rolls to the side, like a wing", "lifts and lowers its tip, like a knee"},
                             chosen, choose);
    kind->setPlaceholderText("turns on a slanted axle");
    addRow({{axis == 0 ? "Joint" : "Second joint, at the same place",
             "How it turns. For any other axle, drag the diamond in the 3D view", kind, 3},
            {"", "Whether a motor drives it, or it swings freely",
             tick(which + "motor", "Motor", read(&JointAxis::motor, 1), change(&JointAxis::motor, 1)), 1,
             exists}},
           [axis](const PartPlan& plan) { return hasParent(plan) && plan.axes.size() >= axis; });
    addRow({{"Turns from", "One of its two stops", box("low stop", {-150, 0, "°"}, &JointAxis::low), 2},
            {"to", "The other of its two stops", box("high stop", {0, 150, "°"}, &JointAxis::high), 2},
            {"Spring", "A passive spring that pulls it back to the rest pose",
             box("stiffness", {0, 1e6, "N·m/rad"}, &JointAxis::stiffness), 3},
            {"Damper", "A passive damper that slows it",
             box("damping", {0, 1e6, "N·m·s/rad"}, &JointAxis::damping), 3}},
           exists);
}

void PartForm::addSensorRows()
{
    const auto sensor = [this](const char* name, const QString& text, SensorKind kind) {
        const auto has = [this, kind](const PartPlan&) {
            const Body& body = *m_document.body();
            return std::ranges::any_of(body.sensors, [&](const Sensor& own) {
                return own.kind == kind && body.parts[own.part].plan == m_plan;
            });
        };
        return tick(name, text, has,
                    [name](PartEdit& edit, const PartPlan&, double on) { edit.setSensor(name, on != 0); });
    };
    addRow({{"It feels", "A touch sensor", sensor("touch", "the ground", SensorKind::Touch)},
            {"", "An angle sensor on its joint", sensor("angle", "its joint's angle", SensorKind::Angle)},
            {"", "Sensors of its pitch and its roll", sensor("tilt", "its tilt", SensorKind::Pitch)}});
    addRow({{"", "Only one part's can be. Tick another to move it",
             tick(
                 "tracked", "Its travel is the score",
                 [this](const PartPlan&) {
                     return m_document.body()->parts[m_document.body()->trackedPart].plan == m_plan;
                 },
                 [](PartEdit& edit, const PartPlan&, double) { edit.track(); })}});
}

} // namespace zoo
