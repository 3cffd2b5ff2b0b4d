#include "ui/state/open_run.h"

#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"

#include <QFileInfo>

namespace zoo {

OpenRun::OpenRun(Bench& bench, Messages& messages) : m_bench(bench), m_messages(messages)
{
    connect(&m_saving, &Job::failed, &messages, &Messages::failed);
    connect(&bench.playback(), &Playback::looped, this, &OpenRun::catchUp);
}

void OpenRun::replace(std::optional<Run> run, const QString& name, bool foreign, bool stored)
{
    m_run = std::move(run);
    m_name = name;
    m_foreign = foreign;
    m_stored = stored;
    m_growing = false;
    m_shown.reset();
    m_following = true;
    emit replaced();
    emit shownGenerationChanged();
    followNewest();
}

void OpenRun::beginGrowing(const Run& run, const QString& path)
{
    if (path == m_name && run.history.size() >= m_run->history.size()) {
        m_run = run;
        emit updated();
    } else {
        replace(run, path, m_foreign && !run.history.empty(), false);
    }
    m_growing = true;
    rememberFile(path);
}

void OpenRun::grow(const std::vector<Generation>& generations, std::shared_ptr<const EliteMap> map)
{
    m_run->map = std::move(map);
    m_run->history.insert(m_run->history.end(), generations.begin(), generations.end());
    emit updated();
    if (m_following && !m_shown) {
        followNewest();
        m_bench.playback().setPlaying(true);
    }
}

void OpenRun::saveAs(const QString& path)
{
    if (!m_run || (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(m_name)))
        return;
    const auto copy = [from = m_name.toStdString(), to = path.toStdString()](const Progress&) {
        const RunWriter writer(to, loadRun(from), Overwrite::Yes);
        return true;
    };
    m_saving.start(copy, [this, path, source = m_name](bool) {
        const bool growing = m_growing && m_name == source;
        if (!growing && m_name == source) {
            m_name = path;
            m_stored = false;
            emit updated();
        }
        rememberFile(path);
        emit m_messages.notice((growing ? "Saved a copy of the run so far as " : "Saved as ") + path);
    });
}

void OpenRun::showChampion(int generation, bool following)
{
    if (!hasChampions())
        return;
    const int shown = std::clamp(generation, 0, m_run->history.back().index);
    const bool sameRun = std::exchange(m_shown, shown).has_value();
    m_following = following;
    const Champion& champion = *m_run->history[shown].champion;
    m_bench.show({m_run->experimentOf(champion), champion.genome,
                  toQt("champion at " + m_run->experiment.settings.describeGeneration(shown)),
                  champion.trialFitness, std::nullopt, champion.fitness},
                 sameRun);
    emit shownGenerationChanged();
}

void OpenRun::showOther(Subject subject)
{
    m_following = false;
    m_shown.reset();
    m_bench.show(std::move(subject), false);
    emit shownGenerationChanged();
}

/// Between replays, moves on to the newest champion, unless the user is busy with this one.
void OpenRun::catchUp()
{
    const bool tampered = m_bench.scenario() != m_bench.scenario().intact() || !m_bench.showsSubject();
    if (m_following && m_shown && *m_shown < m_run->history.back().index && !tampered)
        followNewest();
}

Entrant OpenRun::enterSubject() const
{
    if (m_shown)
        return enterChampion(*m_run, m_name.toStdString(), m_shown);
    const Subject& subject = *m_bench.subject();
    return {subject.caption.toStdString(), subject.experiment, subject.genome, {}, {}, subject.fitness};
}

} // namespace zoo
