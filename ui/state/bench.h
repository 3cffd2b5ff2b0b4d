#pragma once

#include "core/dissect/ablation.h"
#include "core/dissect/race.h"
#include "render/programme.h"
#include "ui/state/playback.h"
#include "ui/state/recorder.h"
#include "ui/support/job.h"

namespace zoo {

/// A brain in a body, to be watched and tampered with.
struct Subject {
    Experiment experiment;
    Genome genome;
    QString caption;                     ///< "champion of generation 40"
    std::optional<double> storedFitness; ///< Of its own trial. Nothing for a brain that no run has scored.
    std::optional<Scenario> scenario;    ///< In place of the standard trial.
    std::optional<double> fitness;       ///< Its score as a champion.
};

/// What is on show: the subject with its interventions, a race, or crowds. It works on copies, and stores
/// nothing.
class Bench : public QObject {
    Q_OBJECT
public:
    explicit Bench(Playback& playback, QObject* parent = nullptr);

    Playback& playback() const { return m_playback; }
    /// Null until something has been shown.
    const Subject* subject() const { return m_subject ? &*m_subject : nullptr; }
    const Scenario& scenario() const { return m_scenario; }
    bool hasStandardStart() const { return m_scenario.start == m_standardStart; }
    bool isAsScored() const { return hasStandardStart() && !m_trialSeconds; }
    /// What the views draw. After a change it stays as it was until the new trials reach the cursor.
    const Cast& cast() const { return m_cast; }
    /// s, into the cast's trials. It is the cursor's time, but for crowds, whose laps share one cursor.
    double moment() const;
    void seekMoment(double seconds);
    /// The cast at that moment, with no camera yet. There must be a cast.
    Shot shot() const;
    /// The subject's trial. Null at first, in a race, and while crowds are on.
    std::shared_ptr<const Recording> trial() const;
    /// The same trial with no cuts or shoves. Null if there are none.
    std::shared_ptr<const Recording> intactTrial() const;

    /// What the cuts and shoves do over many starts, once that has been measured.
    const std::optional<Effect>& effect() const { return m_effect; }
    /// Whether the cast shows the last change.
    bool isCurrent() const { return !m_cast.empty() && m_nextCast.empty(); }
    /// Whether it does, and all its trials have ended.
    bool isSettled() const { return isCurrent() && m_castHasEnded; }

    /// Plays a subject from its start. Cuts, start and length stay if it is another generation of the same
    /// run.
    void show(Subject subject, bool sameRun);
    /// Sets all else at once, as a lesson does. The cursor goes to `time` as soon as the trials reach it.
    void pose(Scenario scenario, std::optional<double> seconds, std::vector<Entrant> entrants, double time);

    /// And injuries: all but the shoves.
    Interventions cuts() const;
    /// The step from which a sensor is cut, if it is.
    std::optional<int> cutOf(int sensor) const { return stepOfCut(m_scenario.interventions, sensor); }
    void toggleCut(int sensor);
    /// Does a cut or an injury, or undoes it.
    void toggle(const Intervention::What& what);
    void cutAll();
    /// In place of all interventions.
    void replaceCuts(Interventions cuts);
    bool cutsFromCursor() const { return m_cutsFromCursor; }
    void setCutsFromCursor(bool fromCursor);
    /// At the cursor. Shoves that came later are dropped, since that future no longer happens.
    void shove(int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse);
    /// The same for the keyboard: on the tracked part, and to the left of where the creature faces.
    void shoveSideways();
    /// Undoes all interventions.
    void restore() { replaceCuts({}); }
    /// Nothing for the length that evolution used.
    void setTrialSeconds(std::optional<double> seconds);
    std::optional<double> trialSeconds() const { return m_trialSeconds; }
    /// Each plays the trial again with its cuts, from another start.
    void setStart(const Start& start) { setTrial(start, m_trialSeconds); }
    void setTrial(const Start& start, std::optional<double> seconds);

    std::optional<int> selectedSensor() const { return m_selectedSensor; }
    void selectSensor(std::optional<int> sensor);

    /// While the body is being edited, the `[[part]]` that is chosen. Clicks in the 3D view then choose
    /// parts.
    std::optional<int> inspected() const { return m_inspected; }
    void inspect(std::optional<int> plan);

    bool isRacing() const { return !m_entrants.empty(); }
    const std::vector<Entrant>& entrants() const { return m_entrants; }
    /// With no entrants, goes back to the subject.
    void race(std::vector<Entrant> entrants);

    /// Plays crowds in place of all else, until anything else is asked for.
    void present(Programme programme);
    /// Null unless crowds are on.
    const Programme* programme() const { return m_programme ? &*m_programme : nullptr; }
    /// The lap that is on, if one is.
    const Act* act() const { return m_programme ? &m_programme->acts[m_act] : nullptr; }
    bool showsSubject() const { return !isRacing() && !m_programme; }

signals:
    void momentChanged(double seconds);
    void subjectChanged();
    void scenarioChanged();
    void selectionChanged();
    void inspectionChanged();
    void effectMeasured();
    void partClicked(int part);
    /// The cast is new, or its recordings have grown.
    void castChanged();
    /// The cast that `pose` asked for has come.
    void posed();

private:
    void add(const Intervention::What& what);
    void rehearse();
    void measure();
    void publish();
    void followCursor();

    Playback& m_playback;
    Recorder m_recorder;
    Job m_measuring;
    std::optional<Effect> m_effect;
    std::optional<Subject> m_subject;
    Start m_standardStart;
    Scenario m_scenario;
    std::optional<double> m_trialSeconds;
    bool m_cutsFromCursor = false;
    std::optional<int> m_selectedSensor;
    std::optional<int> m_inspected;
    std::vector<Entrant> m_entrants;

    std::shared_ptr<const Recording> m_intact; ///< Kept, so that restoring needs no new trial.
    Cast m_cast;
    std::optional<Programme> m_programme;
    int m_act = 0;
    bool m_castHasEnded = false; ///< As of the last castChanged(), so that all its listeners agree.
    Cast m_nextCast;
    bool m_posing = false;
    std::optional<double> m_cue; ///< s. Where the cursor goes when the next cast comes, if it does not stay.
};

} // namespace zoo
