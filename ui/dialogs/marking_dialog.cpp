#include "ui/dialogs/marking_dialog.h"

#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QDir>
#include <QHeaderView>
#include <QTableWidget>

namespace zoo {

MarkingDialog::MarkingDialog(Lab& lab, QString folder, QWidget* parent)
    : QDialog(parent),
      m_lab(lab),
      m_folder(std::move(folder)),
      m_summary(plainLabel()),
      m_table(new QTableWidget(0, 6))
{
    setWindowTitle("Marking " + QDir(m_folder).dirName());
    setAttribute(Qt::WA_DeleteOnClose);
    m_summary->setObjectName("marking");
    m_summary->setWordWrap(true);
    m_table->setAccessibleName("Runs that were handed in");
    m_table->setHorizontalHeaderLabels({"File", "Status", "Body", "Seed", "Score", "Changes and remarks"});
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->verticalHeader()->hide();
    m_table->setTextElideMode(Qt::ElideMiddle); // A path begins with the student, and ends with the run.
    m_table->setWordWrap(false);
    m_table->setEditTriggers({});
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(progressOf(m_job));
    layout->addWidget(m_table, 1);
    layout->addLayout(makeButtons());
    resize(1000, 480);

    connect(&m_job, &Job::failed, m_summary, &QLabel::setText);
    connect(m_table, &QTableWidget::cellActivated, this,
            [this](int row) { m_lab.opener.open(toQt(m_rows[row].file)); });
    mark();
}

QLayout* MarkingDialog::makeButtons()
{
    const auto chooseTemplate = [this] {
        askWhatToOpen(this, "The lab's template", "Experiments and runs (*.toml *.zoorun)", false,
                      [this](const QStringList& paths) { mark(paths.front()); });
    };
    auto* row = new QHBoxLayout;
    row->addWidget(
        buttonFor(makeAction(this, "Against a &template…", "List each run's changes from what was handed out",
                             {}, chooseTemplate)));
    for (QAction* action :
         {makeAction(this, "&Race the class", QString("Race the best %1 champions").arg(kMostEntrants), {},
                     [this] { race(); }),
          makeAction(this, "&Save the table…", "As CSV, with every column", {}, [this] { saveTable(); })}) {
        action->setEnabled(false);
        connect(this, &MarkingDialog::marked, action, [action] { action->setEnabled(true); });
        row->addWidget(buttonFor(action));
    }
    row->addStretch();
    row->addWidget(buttonFor(makeAction(this, "Close", "Close this table", {}, [this] { close(); })));
    return row;
}

void MarkingDialog::mark(const QString& model)
{
    m_summary->setText("Scoring each champion again…");
    m_job.start(
        [folder = m_folder.toStdString(), name = model.toStdString()](const Progress& progress) {
            return markRuns(gatherRuns({folder}),
                            name.empty() ? std::nullopt : std::optional(loadTemplate(name)), progress);
        },
        [this, model](const std::vector<Marking>& rows) {
            m_rows = rows;
            showRows(model);
            emit marked();
        });
}

void MarkingDialog::showRows(const QString& model)
{
    m_table->setRowCount(static_cast<int>(m_rows.size()));
    for (int index = 0; const Marking& row : m_rows) {
        const std::optional<Experiment>& experiment = row.experiment;
        const QStringList cells = {
            QDir(m_folder).relativeFilePath(toQt(row.file)),
            toQt(row.statusName()),
            experiment ? bodyTitle(*experiment) : "",
            experiment ? QString::number(experiment->settings.seed) : "",
            row.bestFitness ? toQt(experiment->settings.describeScore(*row.bestFitness)) : "",
            toQt(remarksOn(row)).remove(m_folder + "/")};
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            item->setToolTip(literalTip(cells[column]));
            if (row.isFaulty())
                item->setForeground(QColor(kCutColour));
            m_table->setItem(index, column, item);
        }
        ++index;
    }
    for (int column = 0; column + 1 < m_table->columnCount(); ++column)
        m_table->resizeColumnToContents(column);
    m_table->setColumnWidth(0, std::min(m_table->columnWidth(0), width() * 3 / 10));
    m_summary->setText(
        QString(
            "%1 handed in; %2 unreadable or not reproduced; %3 the same run as another. Double-click one to "
            "watch it. Changes are from ")
            .arg(m_rows.size())
            .arg(std::ranges::count_if(m_rows, &Marking::isFaulty))
            .arg(std::ranges::count_if(m_rows, [](const Marking& row) { return !row.twins.empty(); })) +
        (model.isEmpty() ? "the defaults" : QFileInfo(model).fileName()) + ".");
}

void MarkingDialog::race()
{
    m_job.start([rows = m_rows,
                 folder = m_folder.toStdString()](const Progress&) { return enterClass(rows, folder); },
                [this](const std::vector<Entrant>& entrants) {
                    if (entrants.empty())
                        return m_summary->setText("None of these runs has a champion that can race.");
                    m_lab.bench.race(entrants);
                    close();
                });
}

void MarkingDialog::saveTable()
{
    askWhereToSave(this, "Save the table as", "marks", {"CSV table (*.csv)"}, [this](const QString& path) {
        const auto write = [this](std::ostream& stream) { writeMarkingTable(stream, m_rows); };
        m_lab.messages.write(path, [&] { writeFile(path.toStdString(), Overwrite::Yes, write); });
    });
}

} // namespace zoo
