#include "ui/panels/sensor_panel.h"

#include "ui/picture/beads.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QCheckBox>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace zoo {

/// Draws each row's live bead where its icon would go, and its signal at the right.
class SensorPanel::BeadDelegate : public QStyledItemDelegate {
public:
    explicit BeadDelegate(SensorPanel& panel) : QStyledItemDelegate(&panel), m_panel(panel) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        const QRectF slot =
            option.widget->style()->subElementRect(QStyle::SE_ItemViewItemDecoration, &item, option.widget);
        const BeadLook look = beadLook(*m_panel.trial(), m_panel.frame(), index.row(), std::nullopt);
        paintBead(*painter, slot.center(), 0.4 * slot.height(), look);
        painter->setPen(option.palette.color(
            option.state & QStyle::State_Selected ? QPalette::HighlightedText : QPalette::PlaceholderText));
        painter->drawText(option.rect.adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter,
                          QString::number(look.signal, 'f', 2));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = QSize(1, 1) * (option->fontMetrics.height() * 1.7);
    }

private:
    SensorPanel& m_panel;
};

SensorPanel::SensorPanel(Bench& bench, QAction* cutFromCursor, QAction* restore, QWidget* parent)
    : TrialPanel(bench, parent),
      m_empty(noteLabel("This body has no sensors to cut. Give it some with Edit body."))
{
    m_empty->hide();
    m_list->setObjectName("sensors");
    m_list->setAccessibleName("Sensors");
    m_list->setToolTip(
        "Untick a sensor to cut it: the brain then gets 0 from it. Enter, and the keys 1 to 9, do the same.");
    m_list->setItemDelegate(new BeadDelegate(*this));
    m_list->setFrameShape(QFrame::NoFrame);

    auto* fromCursor = new QCheckBox("Cut or injure from the cursor");
    fromCursor->setObjectName("fromCursor");
    fromCursor->setToolTip(cutFromCursor->toolTip());
    fromCursor->setFocusPolicy(Qt::TabFocus);
    connect(fromCursor, &QCheckBox::clicked, cutFromCursor, &QAction::trigger);
    connect(cutFromCursor, &QAction::toggled, fromCursor, &QCheckBox::setChecked);

    auto* row = new QHBoxLayout;
    row->addWidget(backstage(fromCursor), 1);
    row->addWidget(backstage(buttonFor(restore)));
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_list);
    layout->addLayout(row);

    const auto toggle = [this, &bench](QListWidgetItem* item) { bench.toggleCut(m_list->row(item)); };
    connect(m_list, &QListWidget::itemChanged, this, toggle);
    connect(m_list, &QListWidget::currentRowChanged, this,
            [&bench](int sensor) { bench.selectSensor(sensor < 0 ? std::nullopt : std::optional(sensor)); });
    QAction* enter = makeAction(m_list, "Cut or restore", {}, Qt::Key_Return, [this, toggle] {
        if (m_list->currentItem())
            toggle(m_list->currentItem());
    });
    enter->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(enter);
}

void SensorPanel::showTrial()
{
    const std::vector<Sensor>& sensors = trial()->body().sensors;
    m_empty->setVisible(sensors.empty());
    const QSignalBlocker notAnEdit(m_list);
    while (m_list->count() > std::ssize(sensors))
        delete m_list->takeItem(0);
    for (int sensor = 0; sensor < std::ssize(sensors); ++sensor) {
        QListWidgetItem* item = sensor < m_list->count() ? m_list->item(sensor) : new QListWidgetItem(m_list);
        const std::optional<int> cut = bench().cutOf(sensor);
        const QString state = !cut        ? ""
                              : *cut == 0 ? " (cut)"
                                          : QString(" (cut at %1 s)").arg(*cut * trial()->step());
        item->setText(toQt(sensors[sensor].description) + state);
        item->setData(Qt::AccessibleTextRole, describeSensor(sensors[sensor]) + state);
        item->setCheckState(cut ? Qt::Unchecked : Qt::Checked);
    }
    m_list->setCurrentRow(bench().selectedSensor().value_or(-1));
}

} // namespace zoo
