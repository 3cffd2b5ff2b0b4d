#pragma once

#include "core/study/study.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace zoo {

/// Sets up a study of two conditions, which differ from an experiment in one thing.
class ComparisonDialog : public QDialog {
    Q_OBJECT
public:
    /// `bodies` are those to choose among.
    ComparisonDialog(Experiment base, std::vector<std::shared_ptr<const Body>> bodies, QWidget* parent);

signals:
    void planned(const zoo::Study& study);

private:
    void offerValues();
    /// Throws an InputError if the form is wrong.
    Study study() const;
    void showVerdict();

    Experiment m_base;
    int m_firstSeed;
    std::map<std::string, std::shared_ptr<const Body>> m_bodies; ///< By the names that the form offers.
    QStringList m_bodyNames;
    QComboBox* m_key;
    std::array<QComboBox*, 2> m_values;
    QSpinBox* m_runs;
    QCheckBox* m_randomSearch;
    QCheckBox* m_equalMass;
    QLabel* m_verdict;
    QPushButton* m_start;
};

} // namespace zoo
