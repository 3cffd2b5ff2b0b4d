#pragma once

#include "ui/state/evolver.h"

namespace zoo {

/// Puts crowds on the bench: laps of the newest generation while a run evolves, or a run's story.
class Parade : public QObject {
    Q_OBJECT
public:
    Parade(Evolver& evolver, OpenRun& open, Bench& bench, Messages& messages);

    /// Whether a run is evolving or paused, so that there is a present generation.
    bool hasCrowd() const { return !m_evolver.isIdle(); }
    /// Whether that is on show, or on its way.
    bool showsCrowd() const { return m_wanted && hasCrowd(); }
    /// In its place, shows the newest champion alone.
    void setCrowdShown(bool shown);

    /// Of the open run, which must have champions.
    void tellStory();
    bool tellsStory() const { return m_bench.programme() && m_bench.programme()->isStory; }
    /// The generation whose lap or champion is on show, if any's is.
    std::optional<int> shownGeneration() const;
    /// In a story, moves the cursor to the nearest lap. Otherwise shows that generation's champion.
    void showGeneration(int generation);

signals:
    void changed();

private:
    void followActivity();
    void followBench();
    void callOff();
    void takeUpNewest();

    Evolver& m_evolver;
    OpenRun& m_open;
    Bench& m_bench;
    Job m_recording;
    RecordKeeper m_keeper;
    std::vector<Entrant> m_newest;
    bool m_newestIsShown = false;
    bool m_wanted = false;
    bool m_wasIdle = true;
    bool m_isOn = false; ///< Whether the bench has one of the crowd's laps.
};

} // namespace zoo
