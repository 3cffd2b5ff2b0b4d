#include "ui/dialogs/data_dialogs.h"

#include "core/store/run_reader.h"
#include "core/store/tables.h"
#include "core/support/text.h"
#include "ui/export/map_figures.h"
#include "ui/export/plot_figures.h"
#include "ui/support/qt_text.h"

#include <QComboBox>
#include <QPainter>

#include <sstream>

namespace zoo {
namespace {

void writeTable(std::ostream& stream, const ExportSource& source, const QString& kind,
                const Progress& progress)
{
    const Recording& trial = *source.footage.cast.front().recording;
    if (kind == "trace")
        writeTraceTable(stream, trial, progress);
    else if (kind == "ablation" || kind == "injuries")
        writeAblationTable(stream,
                           ablate(trial.experiment(), trial.genome(), trial.scenario().intact(),
                                  source.threads, progress,
                                  kind == "injuries" ? Ablated::Injuries : Ablated::Sensors),
                           trial.experiment());
    else if (kind == "generations")
        writeGenerationsTable(stream, *source.run);
    else if (kind == "map")
        writeMapTable(stream, *source.run->map);
    else
        writePopulationTable(stream, loadRun(source.runName.toStdString()));
    progress.reached(1);
}

/// Takes the start of a table, and then fails, which stops the writer.
class OpeningOnly : public std::streambuf {
public:
    OpeningOnly() { setp(m_text.data(), m_text.data() + m_text.size()); }
    std::string text() const { return {pbase(), pptr()}; }

private:
    std::string m_text = std::string(200'000, ' ');
};

QImage pictureOfTable(const std::string& csv, const QSize& pixels, const QFont& font)
{
    QImage picture(pixels, QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    painter.setFont(font);
    const QSize cell(9 * painter.fontMetrics().height(), 1.3 * painter.fontMetrics().height());
    const std::vector<std::string> lines = splitText(csv, '\n');
    for (int row = 0; row < std::min<int>(lines.size(), pixels.height() / cell.height()); ++row) {
        const std::vector<std::string> fields = splitText(lines[row], ',');
        painter.fillRect(0, row * cell.height(), pixels.width(), cell.height(),
                         QColor(row == 0  ? 0xd5dbe1
                                : row % 2 ? 0xffffff
                                          : 0xf1f3f5));
        for (int column = 0; column < std::min<int>(fields.size(), pixels.width() / cell.width() + 1);
             ++column)
            painter.drawText(
                QRect({column * cell.width() + 6, row * cell.height()}, cell), Qt::AlignVCenter,
                painter.fontMetrics().elidedText(toQt(fields[column]), Qt::ElideRight, cell.width() - 12));
    }
    return picture;
}

} // namespace

std::vector<Ablation> ExportSource::ablation(bool injuries, const Progress& progress) const
{
    const Recording& trial = *footage.cast.front().recording;
    return (injuries ? measureInjuries : measureCuts)(trial.experiment(), trial.genome(),
                                                      trial.scenario().intact(), threads, progress);
}

PlotDialog::PlotDialog(ExportSource source, const QString& kind, QWidget* parent)
    : ExportDialog("Export a plot", source.suggestedName + "-plot",
                   {"PDF page (*.pdf)", "SVG drawing (*.svg)", "PNG picture (*.png)"}, parent),
      m_source(std::move(source)),
      m_kind(new QComboBox)
{
    if (m_source.run && !m_source.run->history.empty())
        m_kind->addItems(toQtList(mapPlotKinds(*m_source.run)) << "fitness");
    m_kind->addItems(!m_source.footage.isOfOne()
                         ? QStringList{"paths"}
                         : QStringList{"footprints", "paths", "ablation", "injuries", "path-grid"});
    m_kind->setCurrentText(kind);
    addRow("Plot", m_kind, "Which plot to export");
    offerCopy();
}

void PlotDialog::withFigure(Job& job, const std::function<void(const Figure&)>& use)
{
    const QString kind = m_kind->currentText();
    if (std::ranges::count(kMapPlotKinds, kind.toStdString()) > 0)
        return use(mapFigure(*m_source.run, kind.toStdString()));
    if (kind == "path-grid")
        return job.start(
            [trial = m_source.footage.cast.front().recording, known = m_grids](const Progress& progress) {
                return known.empty() ? tracePathGrids(*trial, progress) : known;
            },
            [this, use](const std::vector<PathGrid>& grids) {
                m_grids = grids;
                use(pathGridFigure(m_source.footage.title, grids));
            });
    if (kind != "ablation" && kind != "injuries")
        return use(kind == "fitness" ? fitnessFigure(*m_source.run)
                   : kind == "paths" ? pathFigure(m_source.footage)
                                     : footprintFigure(m_source.footage));
    job.start(
        [source = m_source, kind, known = m_ablations[kind]](const Progress& progress) {
            return known.empty() ? source.ablation(kind == "injuries", progress) : known;
        },
        [this, kind, use](const std::vector<Ablation>& rows) {
            m_ablations[kind] = rows;
            use(ablationFigure(m_source.footage, rows));
        });
}

void PlotDialog::drawPreview(Job& job, const QSize& pixels)
{
    withFigure(job, [this, pixels](const Figure& figure) {
        showPreview(
            rasterise(figure, std::max(100, figure.size.scaled(pixels, Qt::KeepAspectRatio).width())));
    });
}

void PlotDialog::save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done)
{
    withFigure(job, [path, done](const Figure& figure) {
        saveFigure(figure, kPlotPixels, path, Overwrite::Yes);
        done(true);
    });
}

void PlotDialog::copy(Job& job)
{
    withFigure(job, [this](const Figure& figure) { putOnClipboard(rasterise(figure, kPlotPixels)); });
}

TableDialog::TableDialog(ExportSource source, QWidget* parent)
    : ExportDialog("Export a table", source.suggestedName, {"CSV table (*.csv)"}, parent),
      m_source(std::move(source)),
      m_kind(new QComboBox)
{
    if (m_source.footage.isOfOne())
        m_kind->addItems({"trace", "ablation", "injuries"});
    if (m_source.run)
        m_kind->addItems({"generations", "population"});
    if (m_source.run && m_source.run->map)
        m_kind->addItem("map");
    addRow("Table", m_kind, "The trace has every signal at every step of the trial that is playing");
}

void TableDialog::drawPreview(Job& job, const QSize& pixels)
{
    QFont type = font();
    type.setPixelSize(qRound(fontInfo().pixelSize() * devicePixelRatioF()));
    job.start(
        [source = m_source, kind = m_kind->currentText(), pixels, type](const Progress& progress) {
            OpeningOnly opening;
            std::ostream stream(&opening);
            writeTable(stream, source, kind, progress);
            return pictureOfTable(opening.text(), pixels, type);
        },
        [this](const QImage& picture) { showPreview(picture); });
}

void TableDialog::save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done)
{
    requireExtension(path, {".csv"});
    job.start(
        [source = m_source, kind = m_kind->currentText(), path](const Progress& progress) {
            writeFile(path, Overwrite::Yes,
                      [&](std::ostream& stream) { writeTable(stream, source, kind, progress); });
            return true;
        },
        done);
}

} // namespace zoo
