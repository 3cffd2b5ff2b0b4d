#pragma once

#include "ui/state/bench.h"

#include <QLabel>

namespace zoo {

class TimePlot;

/// Shows the cursor and the selected sensor in a plot, and lets the mouse change them there.
void follow(TimePlot& plot, Bench& bench);

/// A panel about the subject's trial. It is redrawn only while it can be seen, and is disabled
/// while others are on show.
class TrialPanel : public QWidget {
    Q_OBJECT
public:
    explicit TrialPanel(Bench& bench, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {325, 280}; }

protected:
    /// The trial, its cuts or the selected sensor have changed. There is a trial.
    virtual void showTrial() = 0;
    virtual void showTime() {}

    Bench& bench() const { return m_bench; }
    /// The one last passed to `showTrial`. Null before the first.
    const std::shared_ptr<const Recording>& trial() const { return m_trial; }
    int frame() const { return m_trial->frameAt(m_bench.playback().time()); }

    // A dock behind another's tab counts as visible, but is moved out of sight, and painted when it comes
    // back.
    bool event(QEvent* event) override;

private:
    void catchUp();

    Bench& m_bench;
    QLabel* m_raceNote; ///< Covers the panel.
    std::shared_ptr<const Recording> m_trial;
    bool m_outdated = false;
};

} // namespace zoo
