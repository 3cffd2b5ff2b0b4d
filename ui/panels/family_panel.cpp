#include "ui/panels/family_panel.h"

#include "core/evolve/judge.h"
#include "ui/dialogs/plate_dialog.h"
#include "ui/export/family_plate.h"
#include "ui/picture/portrait.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

#include <QListWidget>

namespace zoo {

FamilyPanel::FamilyPanel(Lab& lab, RenderThread& renderer, QWidget* parent)
    : QWidget(parent), m_lab(lab), m_renderer(renderer), m_list(new QListWidget)
{
    m_plate =
        makeAction(this, "Plate of the family…",
                   "A row of frames for each of several of the champion's ancestors", {}, [this] {
                       const Run run = *m_lab.openRun.run();
                       m_lab.playback.setPlaying(false); // The export gets the cores.
                       (new PlateDialog(
                            "Export a plate of the family", toQt(run.experiment.fileStem()) + "-family",
                            [run](const Progress& progress) { return filmFamily(run, progress); }, window()))
                           ->open();
                   });
    m_plate->setVisible(false);
    m_list->setObjectName("ancestors");
    m_list->setAccessibleName("Ancestors");
    m_list->setToolTip("The champion's ancestors. Click one to see it go");
    m_list->setViewMode(QListView::IconMode);
    m_list->setWordWrap(true);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    fitPictures();
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(m_list, 1);
    layout->addWidget(noteLabel("Each is the parent of the next. Click one to play it."));

    connect(m_list, &QListWidget::currentRowChanged, this, &FamilyPanel::play);
    connect(&m_testing, &Job::failed, &lab.messages, &Messages::failed);
    connect(&lab.openRun, &OpenRun::replaced, this, &FamilyPanel::showFamily);
    connect(&lab.openRun, &OpenRun::updated, this, &FamilyPanel::showFamily);
    connect(&lab.bench, &Bench::subjectChanged, this, [this] {
        m_testing.cancel();
        markSubject();
    });
    connect(&lab.openRun, &OpenRun::replaced, &m_testing, &Job::cancel);
}

void FamilyPanel::showFamily()
{
    const Run* run = m_lab.openRun.run();
    const Creatures before = std::exchange(m_family, run ? familyOf(*run) : Creatures());
    const size_t kept = std::ranges::mismatch(before, m_family).in1 - before.begin();
    m_drawn = std::min(m_drawn, kept);
    const QSignalBlocker notAChoice(m_list);
    while (m_list->count() > static_cast<int>(kept))
        delete m_list->takeItem(m_list->count() - 1);
    QPixmap blank(m_list->iconSize());
    blank.fill(Qt::transparent);
    for (const auto& ancestor : std::span(m_family).subspan(kept)) {
        const QString words = describeAncestor(*ancestor);
        auto* item = new QListWidgetItem(blank, QString(words).replace(": ", "\n"), m_list);
        item->setToolTip(literalTip(words));
        item->setSizeHint(m_list->gridSize() - QSize(2, 2));
    }
    markSubject();
    drawNextPicture();
    m_plate->setVisible(!m_family.empty());
    if (before.empty() != m_family.empty())
        emit wanted(!m_family.empty());
}

/// One at a time, so that the 3D view's frames come in between.
void FamilyPanel::drawNextPicture()
{
    if (m_drawing || m_drawn == m_family.size())
        return;
    m_drawing = true;
    const QSize size = m_list->iconSize();
    const bool dark = isDark(palette());
    m_renderer.request(portrait(m_family[m_drawn]->body, sceneryFor(palette()), size),
                       size * devicePixelRatioF(), this,
                       [this, ancestor = m_family[m_drawn], dark, size](const QImage& picture) {
                           m_drawing = false;
                           if (m_drawn < m_family.size() && m_family[m_drawn] == ancestor &&
                               dark == isDark(palette()) && size == m_list->iconSize()) {
                               QPixmap small = QPixmap::fromImage(picture);
                               small.setDevicePixelRatio(devicePixelRatioF());
                               QIcon icon(small);
                               icon.addPixmap(small, QIcon::Selected); // Not tinted.
                               m_list->item(static_cast<int>(m_drawn++))->setIcon(icon);
                           }
                           drawNextPicture();
                       });
}

void FamilyPanel::markSubject()
{
    const Subject* subject = m_lab.bench.subject();
    const auto shown = std::ranges::find_if(m_family, [&](const auto& ancestor) {
        return subject && ancestor->body == subject->experiment.body && ancestor->genome == subject->genome;
    });
    const QSignalBlocker notAChoice(m_list);
    const bool scrolls = m_list->hasAutoScroll();
    m_list->setAutoScroll(false); // The list stays where the user has put it.
    if (!m_testing.isBusy())
        m_list->setCurrentRow(shown == m_family.end() ? -1 : static_cast<int>(shown - m_family.begin()));
    m_list->setAutoScroll(scrolls);
}

void FamilyPanel::play(int row)
{
    if (row < 0)
        return;
    m_testing.start(
        [run = *m_lab.openRun.run(), ancestor = m_family[row], row](const Progress&) {
            if (!ancestor->parent)
                return Subject{run.experiment, ancestor->genome, "the first body, before it had a brain",
                               std::nullopt,
                               Scenario{.start = run.experiment.standardStart(), .drive = Drive::Hold}};
            const Champion tested = creatureAsChampion(run, ancestor);
            return Subject{run.experimentOf(tested),
                           tested.genome,
                           QString("ancestor %1, at generation %2").arg(row).arg(ancestor->generation),
                           tested.trialFitness,
                           std::nullopt,
                           tested.fitness};
        },
        [this](const Subject& subject) {
            m_lab.openRun.showOther(subject);
            m_lab.playback.setPlaying(true);
        });
}

void FamilyPanel::fitPictures()
{
    const int line = fontMetrics().height();
    m_list->setIconSize(QSize(15 * line / 2, 5 * line));
    m_list->setGridSize(m_list->iconSize() + QSize(8, 3 * line + 6));
    for (int row = 0; row < m_list->count(); ++row)
        m_list->item(row)->setSizeHint(m_list->gridSize() - QSize(2, 2));
}

void FamilyPanel::changeEvent(QEvent* event)
{
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange)
        return;
    fitPictures();
    m_drawn = 0;
    drawNextPicture();
}

} // namespace zoo
