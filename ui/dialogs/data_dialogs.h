#pragma once

#include "core/dissect/ablation.h"
#include "core/evolve/run.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/export/figure.h"
#include "ui/export/filming.h"
#include "ui/export/path_grid.h"

class QComboBox;

namespace zoo {

/// What was in the window when an export was asked for.
struct ExportSource {
    Footage footage;
    std::optional<Run> run;
    QString runName;
    QString suggestedName;
    int threads = 1;

    /// The ablation table of the footage's subject.
    std::vector<Ablation> ablation(bool injuries, const Progress& progress) const;
};

class PlotDialog : public ExportDialog {
    Q_OBJECT
public:
    /// It begins on the plot of that kind, if one is named.
    PlotDialog(ExportSource source, const QString& kind, QWidget* parent);

protected:
    void drawPreview(Job& job, const QSize& pixels) override;
    void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) override;
    void copy(Job& job) override;

private:
    /// Calls `use` with the chosen figure: at once, or when `job` has computed what it needs.
    void withFigure(Job& job, const std::function<void(const Figure&)>& use);

    ExportSource m_source;
    QComboBox* m_kind;
    std::map<QString, std::vector<Ablation>> m_ablations;
    std::vector<PathGrid> m_grids;
};

class TableDialog : public ExportDialog {
    Q_OBJECT
public:
    TableDialog(ExportSource source, QWidget* parent);

protected:
    void drawPreview(Job& job, const QSize& pixels) override;
    void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) override;

private:
    ExportSource m_source;
    QComboBox* m_kind;
};

} // namespace zoo
