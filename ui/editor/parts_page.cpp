#include "ui/editor/parts_page.h"

#include "core/body/sculpting.h"
#include "core/support/input_error.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace zoo {

PartsPage::PartsPage(BodyDocument& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new PartForm(document)), m_tree(new QTreeWidget)
{
    m_tree->setObjectName("parts");
    m_tree->setAccessibleName("Parts");
    m_tree->setToolTip("Choose a part here, or click it in the 3D view");
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(10);
    m_tree->setRootIsDecorated(false);
    m_tree->setItemsExpandable(false);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            select(item->data(0, Qt::UserRole).toInt());
    });

    const auto remove = [this] {
        if (m_plan == 0)
            emit refused("the first part holds all the others, so it cannot be removed.");
        else
            m_form->apply("removing", &PartEdit::remove);
    };
    auto* left = new QVBoxLayout;
    left->setSpacing(2);
    left->addWidget(noteLabel("Creature's name"));
    left->addWidget(makeNameField());
    left->addWidget(m_tree, 1);
    for (QAction* action :
         {makeAction(this, "Add a leg",
                     "A thigh and a shin, with sensors, on the trunk. Every second one is the last one's "
                     "mirror image",
                     {}, [this] { addLeg(); }),
          makeAction(this, "Add a limb", "One jointed segment on the chosen part", {}, [this] { addLimb(); }),
          makeAction(this, "Remove", "Remove the chosen part, and all that hangs from it", {}, remove)}) {
        QToolButton* button = buttonFor(action);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        left->addWidget(button);
    }
    left->addWidget(noteLabel("Built-in rhythm"));
    left->addWidget(makeClockField());
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 4, 0, 4);
    layout->addLayout(left, 1);
    layout->addWidget(scrolling(m_form), 3);
    connect(m_form, &PartForm::refused, this, &PartsPage::refused);
    connect(&document, &BodyDocument::changed, this, &PartsPage::showTree);
}

QWidget* PartsPage::makeNameField()
{
    auto* name = new QLineEdit;
    name->setObjectName("body name");
    name->setToolTip("The body's name");
    connect(name, &QLineEdit::editingFinished, this, [this, name] {
        const std::string typed = name->text().trimmed().toStdString();
        if (typed != m_document.body()->name)
            editText("name", [&](BodyText& text) {
                text.set(BodyText::kTop, "name", quotedToml(typed));
                text.set(BodyText::kTop, "title", std::nullopt); // Or captions would go on showing that.
            });
    });
    connect(&m_document, &BodyDocument::changed, this,
            [this, name] { name->setText(toQt(m_document.body()->name)); });
    return name;
}

QWidget* PartsPage::makeClockField()
{
    auto* clock = new NumberBox;
    clock->setObjectName("clock period");
    clock->setToolTip("The period of a sine and a cosine that the brain gets as inputs, so that it need not "
                      "find a rhythm of its own");
    clock->setRange(0, 100);
    clock->setSingleStep(0.25);
    clock->setPrefix("every ");
    clock->setSuffix(" s");
    clock->setSpecialValueText("none");
    clock->setKeyboardTracking(false);
    connect(clock, &QDoubleSpinBox::valueChanged, this, [this](double period) {
        editText("clock", [&](BodyText& text) {
            text.set(BodyText::kSensors, "clock",
                     period > 0 ? std::optional(tomlNumber(period)) : std::nullopt);
        });
    });
    connect(&m_document, &BodyDocument::changed, this, [this, clock] {
        const QSignalBlocker notAnEdit(clock);
        clock->setValue(m_document.body()->clockPeriod);
    });
    return clock;
}

void PartsPage::addLeg()
{
    const std::shared_ptr<const Body> body = m_document.body();
    const auto chosen = std::ranges::find(body->parts, m_plan, &Part::plan) - body->parts.begin();
    try {
        int thigh = 0;
        m_document.editValidly("adding a leg", Sculptor(*body, static_cast<int>(chosen)).addNextLeg(thigh));
        select(thigh);
    } catch (const InputError& error) {
        emit refused(QString(error.what()).section(": ", 1));
    }
}

void PartsPage::addLimb()
{
    if (m_form->apply("adding a limb", &PartEdit::addLimb))
        select(std::ranges::max(m_document.body()->parts, {}, &Part::plan).plan);
}

void PartsPage::editText(const char* what, const std::function<void(BodyText&)>& change)
{
    BodyText text(m_document.body()->source);
    const std::string before = text.text();
    change(text);
    try {
        if (text.text() != before)
            m_document.editValidly(what, text.text(), true);
    } catch (const InputError& error) {
        emit refused(QString(error.what()).section(": ", 1));
    }
}

void PartsPage::showTree()
{
    if (!m_document.error().isEmpty())
        return;
    const Body& body = *m_document.body();
    const std::vector<PartPlan> plans = plansOf(body);
    const QSignalBlocker notAChoice(m_tree);
    m_tree->clear();
    std::vector<QTreeWidgetItem*> items(plans.size());
    for (const Part& part : body.parts) {
        if (items[part.plan])
            continue;
        const auto copies = std::ranges::count(body.parts, part.plan, &Part::plan);
        items[part.plan] = new QTreeWidgetItem(
            part.parent < 0 ? m_tree->invisibleRootItem() : items[body.parts[part.parent].plan],
            {toQt(plans[part.plan].name) + (copies > 1 ? QString(" ×%1").arg(copies) : "")});
        items[part.plan]->setData(0, Qt::UserRole, part.plan);
    }
    m_tree->expandAll();
    select(m_plan < std::ssize(plans) ? m_plan : 0);
}

void PartsPage::select(int plan)
{
    m_plan = plan;
    const QSignalBlocker notAChoice(m_tree);
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item)
        if ((*item)->data(0, Qt::UserRole) == plan)
            m_tree->setCurrentItem(*item);
    m_form->showPlan(plan);
    emit selected(plan);
}

} // namespace zoo
