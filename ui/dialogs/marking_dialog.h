#pragma once

#include "core/study/class_lab.h"
#include "ui/state/lab.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace zoo {

/// Marks the runs that a class has handed in, as `check` does, and opens or races them.
class MarkingDialog : public QDialog {
    Q_OBJECT
public:
    MarkingDialog(Lab& lab, QString folder, QWidget* parent);

    /// Against an experiment or a run, or else against each run's defaults.
    void mark(const QString& model = {});

signals:
    void marked();

private:
    QLayout* makeButtons();
    void showRows(const QString& model);
    void race();
    void saveTable();

    Lab& m_lab;
    QString m_folder;
    Job m_job;
    std::vector<Marking> m_rows;
    QLabel* m_summary;
    QTableWidget* m_table;
};

} // namespace zoo
