#pragma once

#include "ui/state/bench.h"
#include "ui/state/messages.h"

namespace zoo {

/// The run that is open, and which of its champions is on the bench.
class OpenRun : public QObject {
    Q_OBJECT
public:
    OpenRun(Bench& bench, Messages& messages);

    /// Without its population. Null when a body has been opened that has no run yet.
    const Run* run() const { return m_run ? &*m_run : nullptr; }
    bool hasChampions() const { return m_run && !m_run->history.empty(); }
    /// Its path, or an example's name.
    const QString& name() const { return m_name; }
    bool isForeign() const { return m_foreign; }
    /// Whether it is an example or a lesson's, which the window never changes.
    bool isStored() const { return m_stored; }

    /// Shows the new run's newest champion, if it has any.
    void replace(std::optional<Run> run, const QString& name, bool foreign, bool stored);
    /// Takes the run in a file that evolution is about to add to, be it the open one's or another.
    void beginGrowing(const Run& run, const QString& path);
    void grow(const std::vector<Generation>& generations, std::shared_ptr<const EliteMap> map);
    void setGrowing(bool growing) { m_growing = growing; }
    /// Copies it as of its last checkpoint. The caller has confirmed any replacing.
    void saveAs(const QString& path);

    /// The generation whose champion is on the bench, if one is.
    std::optional<int> shownGeneration() const { return m_shown; }
    bool followsNewest() const { return m_following; }
    void showGeneration(int generation) { showChampion(generation, false); }
    void followNewest() { showChampion(std::numeric_limits<int>::max(), true); }
    /// Shows what belongs to no run. The run stays open.
    void showOther(Subject subject);
    /// What is on the bench, with its run if it has one. There must be a subject.
    Entrant enterSubject() const;

signals:
    /// Another run is open, or none.
    void replaced();
    /// The run has more generations, or another name.
    void updated();
    void shownGenerationChanged();

private:
    void showChampion(int generation, bool following);
    void catchUp();

    Bench& m_bench;
    Messages& m_messages;
    Job m_saving;
    std::optional<Run> m_run;
    QString m_name;
    bool m_foreign = false;
    bool m_stored = false;
    bool m_growing = false;
    std::optional<int> m_shown;
    bool m_following = true;
};

} // namespace zoo
