#pragma once

#include "core/dissect/recovery.h"
#include "ui/state/evolver.h"

namespace zoo {

/// Puts the gaits of the open run's map on the bench: one that is asked for, or one after another as an
/// injured creature tries them.
class MapTour : public QObject {
    Q_OBJECT
public:
    enum class Stage { Browsing, Thinking, Trying, Recovered };

    MapTour(OpenRun& open, Bench& bench, Draft& draft, Evolver& evolver, Messages& messages);

    /// Null unless the open run has one with an elite in it.
    std::shared_ptr<const EliteMap> map() const;
    /// The cell whose gait is on the bench, if any's is.
    std::optional<int> shownCell() const { return m_shown; }
    /// The bench's cuts and injuries stay.
    void play(int cell);

    Stage stage() const { return m_stage; }
    /// Whether the creature on the bench has an injury or a cut, or has just recovered from one.
    bool isInjured() const;
    /// Null before the stage of trying.
    const Recovery* recovery() const { return m_recovery ? &*m_recovery : nullptr; }
    /// How many of its attempts have been seen.
    int attemptsSeen() const { return m_seen; }
    void recover();
    /// Goes straight to the race of the intact, the injured and the recovered creature.
    void finish();

    bool canReEvolve() const;
    /// Starts a run of the usual search, from nothing, with the injuries.
    void reEvolve();

signals:
    void changed();

private:
    Interventions harm() const;
    void show(Subject subject, std::optional<int> cell);
    void tryNext();
    void followBench();
    void forget();

    OpenRun& m_open;
    Bench& m_bench;
    Draft& m_draft;
    Evolver& m_evolver;
    Messages& m_messages;
    Job m_working;
    std::optional<int> m_shown;
    Stage m_stage = Stage::Browsing;
    std::shared_ptr<const EliteMap> m_consulted; ///< As it was when the recovery began.
    std::optional<Recovery> m_recovery;
    Genome m_champion;
    int m_seen = 0;
    bool m_acting = false; ///< Whether the bench is changing at this tour's word.
};

} // namespace zoo
