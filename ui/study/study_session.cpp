#include "ui/study/study_session.h"

#include "core/study/result_tables.h"
#include "core/support/text.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

namespace zoo {
namespace {

/// A study file's runs go beside it, in a folder of the same name. Nothing is made until it is run.
StudyResults openResults(const std::string& name)
{
    std::filesystem::path folder(name);
    if (!folder.is_absolute() && std::ranges::count(storedStudyNames(), lowerCase(name)) > 0)
        return loadStoredResults(lowerCase(name));

    if (!std::filesystem::exists(folder))
        folder = dataFolder("studies").toStdString() + "/" + name;
    else if (!std::filesystem::is_directory(folder))
        folder =
            folder.filename() == "plan.toml" ? folder.parent_path() : folder.replace_extension() += "-runs";
    return refreshResults({loadStudy(name, {}, {}, folder), folder});
}

} // namespace

StudySession::StudySession(QObject* parent) : QObject(parent)
{
    m_refreshTimer.setInterval(1000);
    connect(&m_refreshTimer, &QTimer::timeout, this, [this] {
        if (!m_refreshing.isBusy())
            refresh();
    });
    connect(&m_opening, &Job::failed, this, &StudySession::failed);
    connect(&m_reporter, &QProcess::stateChanged, this, &StudySession::progressChanged);
    connect(&m_reporter, &QProcess::finished, this, [this](int status) {
        if (status == 0)
            emit reportWritten(m_reporter.arguments().last() + "/report.html");
        else
            emit failed("The report could not be written. " + m_reporter.readAllStandardError());
    });
}

StudySession::~StudySession()
{
    m_reporter.disconnect(this);
}

void StudySession::open(const QString& name)
{
    adopt([file = name.toStdString()] { return openResults(file); }, name, std::nullopt);
}

void StudySession::begin(const Study& study, int threads)
{
    const std::filesystem::path folder =
        unusedPath("studies", toQt(safeFileName(study.title, 60)), {}).toStdString();
    adopt([study, folder] { return refreshResults({study, folder}); }, toQt(folder.string()), threads);
}

void StudySession::adopt(const std::function<StudyResults()>& read, const QString& name,
                         std::optional<int> threads)
{
    m_opening.start([read](const Progress&) { return std::make_shared<const StudyResults>(read()); },
                    [this, name, threads](const std::shared_ptr<const StudyResults>& results) {
                        stop();
                        m_refreshing.cancel();
                        m_results = results;
                        m_name = name;
                        emit opened();
                        emit progressChanged();
                        if (threads)
                            run(*threads);
                    });
}

void StudySession::run(int threads)
{
    if (m_results->folder.empty())
        return begin(m_results->study, threads);
    if (isRunning()) {
        m_queuedThreads = threads;
        return;
    }
    m_tally = {};
    m_thread = std::jthread([this, results = m_results, threads](const std::stop_token& stop) {
        QDeadlineTimer due(0);
        const auto report = [&](const StudyTally& tally) {
            if (!due.hasExpired())
                return;
            due.setRemainingTime(250);
            QMetaObject::invokeMethod(this, [this, tally] {
                m_tally = tally;
                emit progressChanged();
            });
        };
        StudyTally tally;
        try {
            tally = runStudy(results->study, results->folder, {}, threads, stop, report);
        } catch (const std::exception& error) {
            tally.failures = {error.what()};
        }
        QMetaObject::invokeMethod(this, [this, tally] { onEnded(tally); });
    });
    m_refreshTimer.start();
    emit progressChanged();
}

void StudySession::onEnded(const StudyTally& tally)
{
    m_thread.join(); // That was its last act.
    m_refreshTimer.stop();
    refresh();
    emit progressChanged();
    if (!tally.failures.empty())
        emit failed(toQt(tally.failures.front()));
    if (const std::optional<int> threads = std::exchange(m_queuedThreads, std::nullopt))
        run(*threads);
}

void StudySession::refresh()
{
    if (m_results->folder.empty())
        return;
    m_refreshing.start(
        [earlier = m_results](const Progress&) {
            return std::make_shared<const StudyResults>(refreshResults(*earlier));
        },
        [this](const std::shared_ptr<const StudyResults>& results) {
            m_results = results;
            emit resultsChanged();
            emit progressChanged();
        });
}

/// Figures are widgets, which would hold up this window's thread. So the `report` command draws them.
void StudySession::writeReport()
{
    const bool stored = m_results->folder.empty();
    const QString folder =
        stored ? dataFolder("studies") + "/" + m_name + "-stored" : toQt(m_results->folder.string());
    m_reporter.start(QCoreApplication::applicationDirPath() + "/zoopraxis",
                     {"report", stored ? m_name : folder, "--out", folder});
}

} // namespace zoo
