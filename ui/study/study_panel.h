#pragma once

#include "ui/state/lab.h"
#include "ui/study/study_session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QTextBrowser;

namespace zoo {

class FindingPlot;

/// A study's figures and tests, as it runs or as it is stored. Clicking a figure replays a champion.
class StudyPanel : public QWidget {
    Q_OBJECT
public:
    explicit StudyPanel(Lab& lab, QWidget* parent = nullptr);

    StudySession& session() { return m_session; }
    /// With the figure of that title, or else its first.
    void open(const QString& name, const QString& figure);
    QString figure() const;
    QSize sizeHint() const override { return {620, 600}; }

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QLayout* makeButtons();
    void askForComparison();
    void showStudy();
    void showFinding();
    void showProgress();
    void replay(int run);

    Lab& m_lab;
    StudySession m_session;
    Job m_analysing;
    bool m_asked = false; ///< Whether any study has been asked for.
    QString m_wantedFigure;
    QComboBox* m_studies;
    QComboBox* m_analyses;
    QLabel* m_status;
    QLabel* m_key;
    QProgressBar* m_bar;
    FindingPlot* m_plot;
    QTextBrowser* m_tables;
    QAction* m_run = nullptr;
    QAction* m_report = nullptr;
};

} // namespace zoo
