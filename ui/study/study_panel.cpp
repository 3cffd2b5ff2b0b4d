#include "ui/study/study_panel.h"

#include "core/study/result_tables.h"
#include "core/support/text.h"
#include "ui/export/report.h"
#include "ui/plots/finding_plot.h"
#include "ui/study/comparison_dialog.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QDesktopServices>
#include <QTextBrowser>

namespace zoo {

StudyPanel::StudyPanel(Lab& lab, QWidget* parent)
    : QWidget(parent),
      m_lab(lab),
      m_studies(new QComboBox),
      m_analyses(new QComboBox),
      m_status(plainLabel()),
      m_key(noteLabel()),
      m_bar(new QProgressBar),
      m_plot(new FindingPlot),
      m_tables(new QTextBrowser)
{
    const auto dress = [](QComboBox* box, const char* name, const QString& tip) {
        box->setObjectName(name);
        box->setToolTip(tip);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    };
    dress(m_studies, "studies", "The papers' stored studies, and those that you have opened");
    dress(m_analyses, "analyses", "Which of the study's figures to show. The report has any others");
    for (const std::string& name : storedStudyNames())
        m_studies->addItem(toQt("Stored: " + name), toQt(name));
    m_status->setObjectName("studyProgress");
    m_status->setWordWrap(true);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(6);
    m_tables->setAccessibleName("Means and tests");
    m_tables->setFrameShape(QFrame::NoFrame);
    m_tables->document()->setDefaultStyleSheet(
        "td, th { padding-right: 6px; font-size: small } p { margin: 0; font-size: small }");

    auto* figure = new QWidget;
    auto* figureLayout = new QVBoxLayout(figure);
    figureLayout->setContentsMargins({});
    figureLayout->addWidget(scrolling(m_plot), 1);
    figureLayout->addWidget(m_key);
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(figure);
    halves->addWidget(backstage(m_tables));
    halves->setSizes({3000, 1000});
    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(makeButtons());
    layout->addWidget(m_status);
    layout->addWidget(m_bar);
    layout->addWidget(m_analyses);
    layout->addWidget(halves, 1);

    connect(m_studies, &QComboBox::activated, this,
            [this] { m_session.open(m_studies->currentData().toString()); });
    connect(m_analyses, &QComboBox::activated, this, &StudyPanel::showFinding);
    connect(m_plot, &FindingPlot::runChosen, this, &StudyPanel::replay);
    connect(&m_session, &StudySession::opened, this, &StudyPanel::showStudy);
    connect(&m_session, &StudySession::resultsChanged, this, &StudyPanel::showFinding);
    connect(&m_session, &StudySession::progressChanged, this, &StudyPanel::showProgress);
    connect(&m_session, &StudySession::failed, &lab.messages, &Messages::failed);
    connect(&m_session, &StudySession::reportWritten, this, [this](const QString& page) {
        emit m_lab.messages.notice("Wrote " + page + ", with its tables and figures beside it.");
        QDesktopServices::openUrl(QUrl::fromLocalFile(page));
    });
    showProgress();
}

void StudyPanel::open(const QString& name, const QString& figure)
{
    m_asked = true;
    m_wantedFigure = figure;
    m_session.open(name);
}

QString StudyPanel::figure() const
{
    return m_analyses->currentText();
}

QLayout* StudyPanel::makeButtons()
{
    m_run = makeAction(
        this, "Run",
        "Do the runs that are missing, or stop and save them. A stored study is run afresh, in a "
        "folder of your own",
        {}, [this] { m_session.isRunning() ? m_session.stop() : m_session.run(m_lab.draft.threads()); });
    m_report = makeAction(this, "Report", "Write the HTML report, the tables and the figures, and open it",
                          {}, [this] { m_session.writeReport(); });
    QAction* browse =
        makeAction(this, "Open study…", "A study file, or the plan.toml in a study's folder", {}, [this] {
            askWhatToOpen(window(), "Open a study", "Studies (*.toml)", false,
                          [this](const QStringList& paths) { m_lab.opener.open(paths.front()); });
        });
    auto* row = new QHBoxLayout;
    row->addWidget(backstage(m_studies), 1);
    for (QAction* action :
         {makeAction(this, "New A/B…", "Compare two bodies, or two values of a setting, over many seeds", {},
                     [this] { askForComparison(); }),
          browse, m_run, m_report})
        row->addWidget(backstage(buttonFor(action)));
    return row;
}

void StudyPanel::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_asked, true) && m_studies->count() > 0)
        m_session.open(m_studies->currentData().toString());
}

void StudyPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange && m_session.results())
        showFinding(); // Its names need other room.
}

void StudyPanel::askForComparison()
{
    auto* dialog = new ComparisonDialog(m_lab.draft.experiment(), m_lab.draft.bodies(), window());
    connect(dialog, &ComparisonDialog::planned, this,
            [this](const Study& study) { m_session.begin(study, m_lab.draft.threads()); });
    dialog->open();
}

void StudyPanel::showStudy()
{
    const Study& study = m_session.results()->study;
    if (m_studies->findData(m_session.name()) < 0)
        m_studies->addItem(toQt(study.title), m_session.name());
    m_studies->setCurrentIndex(m_studies->findData(m_session.name()));
    m_analyses->clear();
    for (int index = 0; index < std::ssize(study.analyses); ++index)
        if (study.analyses[index].kind <= Analysis::Kind::Correlate)
            m_analyses->addItem(toQt(study.analyses[index].title), index);
    m_analyses->setCurrentIndex(std::max(0, m_analyses->findText(std::exchange(m_wantedFigure, {}))));
    m_plot->setMarkedRun(std::nullopt);
    showFinding();
}

void StudyPanel::showFinding()
{
    const auto work = [results = m_session.results(), index = m_analyses->currentData().toInt()](
                          const Progress&) { return analyse(*results, results->study.analyses[index]); };
    m_analysing.start(work, [this](const Finding& found) {
        constexpr size_t kMostTests = 200; // More would be slow to lay out. The report has them all.
        m_plot->setFinding(found, m_session.results()->study);
        const Finding finding = m_plot->namedFinding();
        m_key->setText(m_plot->key() + " Click one to replay it.");
        TextTable tests = describeComparisons(finding);
        tests.resize(std::min(tests.size(), kMostTests));
        const int scrolled = m_tables->verticalScrollBar()->value();
        m_tables->setHtml(describeTests(finding) + htmlTable(tests) + (tests.empty() ? "" : "<br>") +
                          htmlTable(describeSeries(finding)));
        m_tables->verticalScrollBar()->setValue(scrolled);
    });
}

void StudyPanel::showProgress()
{
    const StudyResults* results = m_session.results().get();
    const bool running = m_session.isRunning();
    const bool stored = results && results->folder.empty();
    const std::vector<std::string> problems = results ? results->problems() : std::vector<std::string>();
    m_run->setText(running ? "Stop" : stored ? "Run afresh" : "Run");
    m_run->setEnabled(running || stored || !problems.empty());
    m_report->setEnabled(results && results->finishedCount() > 0 && !m_session.isWritingReport());
    m_bar->setVisible(running);
    m_bar->setValue(qRound(100 * m_session.tally().share));
    m_plot->setVisible(results);
    if (!results)
        return m_status->setText("Open a study, or set up a comparison with New A/B.");

    QString state = stored             ? "Stored results, not computed now"
                    : running          ? "Running"
                    : problems.empty() ? "Finished"
                                       : "Not running";
    if (running && m_session.tally().secondsLeft > 0)
        state += ", " + toQt(describeDuration(m_session.tally().secondsLeft)) + " left";
    state +=
        QString(" · %1 of %2 runs finished").arg(results->finishedCount()).arg(results->study.runCount());
    const auto faulty = [](const RunResult& run) { return run.status >= FoundRun::Status::Damaged; };
    if (const auto count = std::ranges::count_if(results->runs, faulty); count > 0)
        state += QString(" · %1 damaged, unreadable or of other settings").arg(count);
    m_status->setText(toQt(results->study.title) + "\n" + state +
                      (m_session.isWritingReport() ? " · writing the report" : ""));
    m_status->setToolTip(
        literalTip(toQt(results->study.description + "\n" + results->folder.string()).trimmed()));
}

void StudyPanel::replay(int run)
{
    const StudyResults& results = *m_session.results();
    const Champion& champion = results.runs[run].champion;
    if (champion.genome.empty())
        return;
    m_plot->setMarkedRun(run);
    emit m_lab.messages.notice(
        QString("Replaying %1, seed %2.")
            .arg(toQt(results.study.conditionOf(run).label), QString::number(results.study.seedOf(run))));
    if (!results.folder.empty())
        return m_lab.opener.open(toQt((results.folder / results.study.fileOf(run)).string()));
    const Experiment experiment = results.experimentOf(run);
    m_lab.opener.showAlone({experiment, champion.genome,
                            QString("stored champion of %1, seed %2")
                                .arg(toQt(results.study.conditionOf(run).label))
                                .arg(results.study.seedOf(run)),
                            champion.trialFitness, std::nullopt, champion.fitness});
}

} // namespace zoo
