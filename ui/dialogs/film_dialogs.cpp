#include "ui/dialogs/film_dialogs.h"

#include "ui/support/qt_text.h"

#include "core/support/text.h"
#include "ui/support/theme.h"
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <fmt/ranges.h>

namespace zoo {
namespace {

/// The first is the default, so it must be one that can be written here.
QStringList videoFormats()
{
    QStringList formats = {"Animated GIF (*.gif)", "Numbered PNG frames (*.png)"};
    formats.insert(findFfmpeg().isEmpty() ? formats.size() : 0, "MP4 video (*.mp4)");
    return formats;
}

QComboBox* comboOf(const QStringList& items)
{
    auto* box = new QComboBox;
    box->addItems(items);
    return box;
}

/// With `automatic`, its lowest value reads "auto" and means that none is given.
QSpinBox* countBox(int low, int high, int value, bool automatic = false)
{
    auto* box = new QSpinBox;
    box->setRange(low, high);
    box->setValue(value);
    box->setSpecialValueText(automatic ? "auto" : "");
    return box;
}

std::optional<int> givenCount(const QSpinBox& box)
{
    return box.isEnabled() && box.value() > 0 ? std::optional(box.value()) : std::nullopt;
}

} // namespace

FilmDialog::FilmDialog(const QString& title, const QString& suggestedName, const QStringList& filters,
                       Footage footage, const Viewpoint& current, QWidget* parent)
    : ExportDialog(title, suggestedName, filters, parent),
      m_footage(std::move(footage)),
      m_current(current),
      m_from(new QDoubleSpinBox),
      m_to(new QDoubleSpinBox),
      m_view(comboOf({"as in the window"})),
      m_camera(comboOf({"tracking", "fixed"})),
      m_stamps(new QCheckBox("Time stamps")),
      m_dark(new QCheckBox("Dark stage"))
{
}

void FilmDialog::addRangeRows()
{
    for (QDoubleSpinBox* box : {m_from, m_to}) {
        box->setDecimals(2);
        box->setRange(0, std::floor(100 * m_footage.duration() + 1e-6) / 100);
        box->setSingleStep(0.1);
        box->setSuffix(" s");
    }
    m_to->setValue(m_to->maximum());
    addRow("From", m_from, "The time of the first frame");
    addRow("To", m_to, "The time of the last frame");
}

void FilmDialog::setRangeEnabled(bool enabled)
{
    m_from->setEnabled(enabled);
    m_to->setEnabled(enabled);
}

void FilmDialog::addCameraRows(bool ghostAtFirst)
{
    for (const auto& [name, viewpoint] : namedViewpoints())
        m_view->addItem(toQt(name));
    m_stamps->setChecked(true);
    addRow("View", m_view, "Where the camera stands");
    m_camera->setEnabled(!m_footage.programme);
    addRow("Camera", m_camera,
           "A tracking camera moves with the creature; a fixed one takes in its whole path");
    addRow({}, m_stamps, "Write the time on each frame");
    m_dark->setChecked(isDark(palette()));
    addRow({}, m_dark, "Film on the dark stage");
    if (m_footage.isOfOne() && m_footage.cast.size() > 1) {
        m_ghost = new QCheckBox("Intact ghost");
        m_ghost->setChecked(ghostAtFirst);
        addRow({}, m_ghost, "Show the same creature with no cuts, injuries or shoves beside it");
    }
}

Filming FilmDialog::filming() const
{
    Filming chosen{.viewpoint = m_view->currentIndex() == 0
                                    ? m_current
                                    : namedViewpoints()[m_view->currentIndex() - 1].second,
                   .tracking = m_camera->currentIndex() == 0,
                   .timeStamps = m_stamps->isChecked(),
                   .dark = m_dark->isChecked()};
    if (m_from->isEnabled()) {
        chosen.from = m_from->value();
        chosen.to = m_to->value();
    }
    return chosen;
}

Footage FilmDialog::footage() const
{
    Footage chosen = m_footage;
    if (m_ghost && !m_ghost->isChecked())
        chosen.cast.pop_back();
    return chosen;
}

StripDialog::StripDialog(const Footage& footage, const Viewpoint& current, const QString& suggestedName,
                         QWidget* parent, const Run* story)
    : FilmDialog(story ? "Export the story as a plate" : "Export a frame strip",
                 suggestedName + (story ? "-story" : "-strip"), {"PNG picture (*.png)", "PDF page (*.pdf)"},
                 footage, current, parent),
      m_style(comboOf(
          {"plain colour", "Muybridge plate", "disc to spin", "multiple exposure"})), // As in StripStyle.
      m_frames(countBox(0, StripOptions::kMostFrames, 0, true)),
      m_rows(countBox(0, StripOptions::kMostFrames, 0, true)),
      m_columns(countBox(0, StripOptions::kMostFrames, 0, true)),
      m_span(comboOf({"auto", "one stride", "time range"})),
      m_width(countBox(100, kWidestFigure, StripOptions::kUsualWidth))
{
    m_width->setSingleStep(500);
    m_width->setSuffix(" pixels");
    addRow("Style", m_style, "How the frames are drawn and laid out");
    addRow("Frames", m_frames, "How many moments to show");
    if (story) {
        m_run = std::make_shared<const Run>(*story);
        m_generations = new QLineEdit(toQt(fmt::to_string(fmt::join(milestones(*story, kStoryRows), ", "))));
        addRow("Generations", m_generations, "Each gets a row of frames");
        while (m_style->count() > 2)
            m_style->removeItem(2);
    }
    addRow("Rows", m_rows, "Rows of frames");
    addRow("Columns", m_columns, "Frames in each row");
    addRow("Span", m_span, "Auto is one stride if the gait has one, and otherwise the whole trial");
    addRangeRows();
    addCameraRows(false);
    addRow("Width", m_width, "Of the PNG, or of the pictures in the PDF. 3000 prints sharply across A4.");
    offerCopy();

    const auto enableWhatApplies = [this] {
        const bool grid = !m_run && static_cast<StripStyle>(m_style->currentIndex()) <= StripStyle::Plate;
        m_rows->setEnabled(grid);
        m_columns->setEnabled(grid);
        setRangeEnabled(m_span->currentIndex() == 2);
    };
    connect(m_style, &QComboBox::currentIndexChanged, this, enableWhatApplies);
    connect(m_span, &QComboBox::currentIndexChanged, this, enableWhatApplies);
    enableWhatApplies();
}

StripOptions StripDialog::options() const
{
    return {static_cast<StripStyle>(m_style->currentIndex()),
            givenCount(*m_frames),
            givenCount(*m_rows),
            givenCount(*m_columns),
            m_span->currentIndex() == 1,
            filming()};
}

StripDialog::MakeFigure StripDialog::figureMaker() const
{
    if (m_generations)
        return [run = m_run, text = m_generations->text().toStdString(),
                options = options()](const Progress& progress) {
            return comparisonFigure(Footage::ofChampions(*run, parseGenerations(text, *run, "Generations")),
                                    options, progress);
        };
    return [footage = footage(), options = options()](const Progress& progress) {
        return stripFigure(footage, options, progress);
    };
}

void StripDialog::drawPreview(Job& job, const QSize& pixels)
{
    previewFigure(job, figureMaker(), pixels);
}

void StripDialog::save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done)
{
    writeFigure(job, figureMaker(), m_width->value(), path, done);
}

void StripDialog::copy(Job& job)
{
    job.start([make = figureMaker(), width = m_width->value()](
                  const Progress& progress) { return rasterise(make(progress), width); },
              [this](const QImage& picture) { putOnClipboard(picture); });
}

VideoDialog::VideoDialog(const Footage& footage, const Viewpoint& current, const QString& suggestedName,
                         QWidget* parent)
    : FilmDialog("Export a video", suggestedName, videoFormats(), footage, current, parent),
      m_size(new QComboBox),
      m_rate(countBox(1, 240, VideoOptions().framesPerSecond)),
      m_speed(new QComboBox),
      m_previewAt(countBox(0, 100, 50))
{
    for (const QSize size : {QSize(640, 360), QSize(1280, 720), QSize(1920, 1080), QSize(3840, 2160)})
        m_size->addItem(QString("%1 × %2").arg(size.width()).arg(size.height()), size);
    m_size->setCurrentIndex(m_size->findData(VideoOptions().size));
    for (const double speed : kPlaybackSpeeds)
        m_speed->addItem(QString("%1×").arg(speed), speed);
    m_speed->setCurrentIndex(m_speed->findData(1.0));
    m_rate->setSuffix(" a second");
    m_previewAt->setSuffix("% through");
    m_previewAt->setSingleStep(5);
    addRow("Size", m_size, "In pixels. The smallest suits a GIF.");
    addRow("Frames", m_rate, "The frame rate");
    addRow("Speed", m_speed, "Below 1× is slow motion");
    addRangeRows();
    addCameraRows(true);
    addRow("Preview", m_previewAt, "Which frame is shown here");
}

VideoOptions VideoDialog::options() const
{
    return {m_size->currentData().toSize(), m_rate->value(), m_speed->currentData().toDouble(), filming()};
}

void VideoDialog::drawPreview(Job& job, const QSize& pixels)
{
    VideoOptions small = options();
    small.size.scale(pixels.boundedTo(small.size), Qt::KeepAspectRatio);
    job.start(
        [footage = footage(), small, share = m_previewAt->value() / 100.0](const Progress&) {
            VideoFrames frames(footage, small);
            return frames.frame(qRound(share * (frames.count() - 1)));
        },
        [this](const QImage& picture) { showPreview(picture); });
}

void VideoDialog::save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done)
{
    // The file dialog has confirmed only the name that was typed, not the numbered ones.
    const Overwrite overwrite =
        requireExtension(path, {".mp4", ".gif", ".png"}) == ".png" ? Overwrite::No : Overwrite::Yes;
    job.start(
        [footage = footage(), options = options(), path, overwrite](const Progress& progress) {
            return saveVideo(footage, options, path, overwrite, progress) > 0;
        },
        done);
}

} // namespace zoo
