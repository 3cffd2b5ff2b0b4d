#pragma once

#include "ui/state/lab.h"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace zoo {

/// The next run's settings, and the open run's progress and fitness plot.
class EvolutionPanel : public QWidget {
    Q_OBJECT
public:
    /// Of the actions that choose what to watch, it shows those that apply.
    EvolutionPanel(Lab& lab, const QList<QAction*>& watching, QWidget* parent = nullptr);

private:
    QLabel* makeAdvice();
    void showProgress();

    Lab& m_lab;
    QLabel* m_status;
    QProgressBar* m_bar;
};

} // namespace zoo
