#include "ui/panels/gallery_panel.h"

#include "core/trial/catalogue.h"
#include "ui/picture/portrait.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

#include <QComboBox>
#include <QEvent>
#include <QScrollBar>
#include <QVBoxLayout>

namespace zoo {
namespace {

QComboBox* makeTaskBox(const Draft& draft, Opener& opener)
{
    auto* box = new QComboBox;
    box->setObjectName("task");
    box->setAccessibleName("Task");
    box->setToolTip(literalTip(toQt(findSetting("task", {}).help)));
    for (const auto& task : catalogue().tasks()) {
        box->addItem(toQt("Task: " + task->traits.name), toQt(task->traits.name));
        box->setItemData(box->count() - 1, toQt("Learn to " + task->traits.activity), Qt::ToolTipRole);
    }
    QObject::connect(box, &QComboBox::activated, box,
                     [box, &opener] { opener.pickTask(box->currentData().toString().toStdString()); });
    QObject::connect(&draft, &Draft::changed, box,
                     [box, &draft] { box->setCurrentIndex(box->findData(toQt(draft.settings().task))); });
    return box;
}

} // namespace

GalleryPanel::GalleryPanel(const Draft& draft, Opener& opener, RenderThread& renderer, QAction* randomBrain,
                           QWidget* parent)
    : QWidget(parent), m_draft(draft), m_renderer(renderer)
{
    m_list->setObjectName("gallery");
    m_list->setAccessibleName("Bodies");
    m_list->setToolTip("Pick a body to watch it, or to evolve it");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_list->verticalScrollBar()->setFixedWidth(10);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    for (const std::shared_ptr<const Body>& body : draft.bodies())
        add(body);

    QToolButton* random = buttonFor(randomBrain);
    randomBrain->setIconText("Random brain");
    random->setToolButtonStyle(Qt::ToolButtonTextOnly);
    random->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3, 0, 0, 2);
    layout->setSpacing(4);
    layout->addWidget(backstage(makeTaskBox(draft, opener)));
    layout->addWidget(m_list);
    layout->addWidget(backstage(random));

    connect(m_list, &QListWidget::itemSelectionChanged, this, [this, &opener] {
        if (m_list->selectedItems().size() == 1)
            opener.pickBody(m_draft.bodies()[m_list->row(m_list->selectedItems().front())]);
    });
    // Double-clicking the chosen body comes back to its example from a run of the user's own.
    connect(m_list, &QListWidget::itemActivated, this,
            [this, &opener](QListWidgetItem* item) { opener.pickBody(m_draft.bodies()[m_list->row(item)]); });
    connect(m_list, &QListWidget::itemClicked, this, &GalleryPanel::picked);
    connect(&draft, &Draft::changed, this, &GalleryPanel::showDraftBody);
    connect(&renderer, &RenderThread::started, this, [this] { drawPictures(0); });
}

void GalleryPanel::add(const std::shared_ptr<const Body>& body)
{
    const QString legs = body->legs > 0 ? QString("%1 legs · ").arg(body->legs) : "";
    const QString facts = legs + QString("%1 kg").arg(body->mass(), 0, 'g', 3);
    auto* item = new QListWidgetItem(toQt(body->title.empty() ? body->name : body->title), m_list);
    item->setToolTip(literalTip(toQt(body->description + (body->description.empty() ? "" : "\n")) + facts +
                                "\nCommands call it " + toQt(body->name)));
    item->setSizeHint(m_list->gridSize());
}

void GalleryPanel::fitPictures()
{
    constexpr int kWidestSingle = 240; // Pixels.
    const int room = m_list->width() - m_list->verticalScrollBar()->width() - 2;
    m_isWall = room > 3 * kWidestSingle;
    const int width = m_isWall ? room / 5 - 4 : room / (1 + room / kWidestSingle);
    const int label = fontMetrics().height() + 6;
    const QSize cell(width, m_isWall ? m_list->height() / 2 : width * 5 / 9 + label);
    if (cell == m_list->gridSize())
        return;
    m_list->setGridSize(cell);
    m_list->setIconSize(cell - QSize(6, m_isWall ? 3 * label / 2 : label));
    for (int row = 0; row < m_list->count(); ++row)
        m_list->item(row)->setSizeHint(cell);
    showDraftBody();
    if (m_picturesWanted > 0)
        drawPictures(0);
}

void GalleryPanel::resizeEvent(QResizeEvent* /*event*/)
{
    fitPictures();
}

void GalleryPanel::showDraftBody()
{
    const std::shared_ptr<const Body>& body = m_draft.body();
    if (!body)
        return;
    const int row = static_cast<int>(std::ranges::find(m_draft.bodies(), body->source, &Body::source) -
                                     m_draft.bodies().begin());
    if (row == m_list->count()) {
        add(body);
        drawPictures(0);
    }
    const QSignalBlocker notAPick(m_list);
    m_list->setCurrentRow(m_isWall ? -1 : row); // Side by side, none is favoured.
    m_list->scrollToItem(m_list->item(m_isWall ? 0 : row));
}

/// One at a time, so that the 3D view's frames come in between.
void GalleryPanel::drawPictures(int firstRow)
{
    if (firstRow == 0)
        ++m_picturesWanted;
    if (firstRow == m_list->count())
        return;
    const double ratio = devicePixelRatioF();
    const QSize size = m_list->iconSize().expandedTo({16, 16});
    m_renderer.request(portrait(m_draft.bodies()[firstRow], sceneryFor(palette()), size), size * ratio, this,
                       [this, firstRow, ratio, series = m_picturesWanted](const QImage& picture) {
                           if (series != m_picturesWanted)
                               return;
                           QPixmap small = QPixmap::fromImage(picture);
                           small.setDevicePixelRatio(ratio);
                           QIcon icon(small);
                           icon.addPixmap(small, QIcon::Selected); // Not tinted.
                           m_list->item(firstRow)->setIcon(icon);
                           drawPictures(firstRow + 1);
                       });
}

void GalleryPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_picturesWanted > 0)
        drawPictures(0);
}

} // namespace zoo
