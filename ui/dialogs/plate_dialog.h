#pragma once

#include "ui/dialogs/export_dialog.h"
#include "ui/export/strip.h"

class QComboBox;
class QSpinBox;

namespace zoo {

/// Exports a plate with a row of frames for each of several creatures.
class PlateDialog : public ExportDialog {
    Q_OBJECT
public:
    /// It is called on a worker.
    using FilmRows = std::function<std::vector<Footage>(const Progress&)>;

    PlateDialog(const QString& title, const QString& suggestedName, FilmRows filmRows, QWidget* parent);

protected:
    void drawPreview(Job& job, const QSize& pixels) override;
    void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) override;

private:
    /// For a worker to call.
    MakeFigure figureMaker() const;

    FilmRows m_filmRows;
    QComboBox* m_style;
    QComboBox* m_view;
    QSpinBox* m_frames;
};

} // namespace zoo
