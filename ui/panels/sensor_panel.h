#pragma once

#include "ui/panels/trial_panel.h"

#include <QListWidget>

namespace zoo {

/// The sensors as a checklist: a ticked one is connected.
class SensorPanel : public TrialPanel {
    Q_OBJECT
public:
    SensorPanel(Bench& bench, QAction* cutFromCursor, QAction* restore, QWidget* parent = nullptr);

protected:
    void showTrial() override;
    void showTime() override { m_list->viewport()->update(); }

private:
    class BeadDelegate;
    QListWidget* m_list = new QListWidget;
    QWidget* m_empty;
};

} // namespace zoo
