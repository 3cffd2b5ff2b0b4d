#include "ui/dialogs/plate_dialog.h"

#include "ui/support/qt_text.h"

#include <QComboBox>
#include <QSpinBox>

namespace zoo {

PlateDialog::PlateDialog(const QString& title, const QString& suggestedName, FilmRows filmRows,
                         QWidget* parent)
    : ExportDialog(title, suggestedName, {"PNG picture (*.png)", "PDF page (*.pdf)"}, parent),
      m_filmRows(std::move(filmRows)),
      m_style(new QComboBox),
      m_view(new QComboBox),
      m_frames(new QSpinBox)
{
    m_style->addItems({"plain colour", "Muybridge plate"}); // As in StripStyle.
    for (const auto& [name, viewpoint] : namedViewpoints())
        m_view->addItem(toQt(name));
    m_frames->setRange(0, 24);
    m_frames->setSpecialValueText("auto");
    addRow("Style", m_style, "How the frames are drawn");
    addRow("View", m_view, "Where the camera stands");
    addRow("Frames", m_frames, "In each row, of one stride if the gait has one");
}

PlateDialog::MakeFigure PlateDialog::figureMaker() const
{
    StripOptions options{.style = static_cast<StripStyle>(m_style->currentIndex()),
                         .filming = {.viewpoint = namedViewpoints()[m_view->currentIndex()].second}};
    if (m_frames->value() > 0)
        options.frames = m_frames->value();
    return [filmRows = m_filmRows, options](const Progress& progress) {
        return comparisonFigure(filmRows({progress.stop}), options, progress);
    };
}

void PlateDialog::drawPreview(Job& job, const QSize& pixels)
{
    previewFigure(job, figureMaker(), pixels);
}

void PlateDialog::save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done)
{
    writeFigure(job, figureMaker(), StripOptions::kUsualWidth, path, done);
}

} // namespace zoo
