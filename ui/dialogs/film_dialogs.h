#pragma once

#include "ui/dialogs/export_dialog.h"
#include "ui/export/strip.h"
#include "ui/export/video.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSpinBox;

namespace zoo {

/// What the strip's and the video's dialogs share: the camera, the time range and the ghost.
class FilmDialog : public ExportDialog {
    Q_OBJECT
protected:
    FilmDialog(const QString& title, const QString& suggestedName, const QStringList& filters,
               Footage footage, const Viewpoint& current, QWidget* parent);

    void addRangeRows();
    void setRangeEnabled(bool enabled);
    void addCameraRows(bool ghostAtFirst);
    Filming filming() const;
    Footage footage() const;

private:
    Footage m_footage;
    Viewpoint m_current;
    QDoubleSpinBox* m_from;
    QDoubleSpinBox* m_to;
    QComboBox* m_view;
    QComboBox* m_camera;
    QCheckBox* m_stamps;
    QCheckBox* m_dark;
    QCheckBox* m_ghost = nullptr;
};

class StripDialog : public FilmDialog {
    Q_OBJECT
public:
    /// With a `story`, it has a row for each of some of that run's generations.
    StripDialog(const Footage& footage, const Viewpoint& current, const QString& suggestedName,
                QWidget* parent, const Run* story = nullptr);

protected:
    void drawPreview(Job& job, const QSize& pixels) override;
    void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) override;
    void copy(Job& job) override;

private:
    StripOptions options() const;
    /// It owns all that it needs, and so can be called on any thread.
    MakeFigure figureMaker() const;

    std::shared_ptr<const Run> m_run;
    QLineEdit* m_generations = nullptr;
    QComboBox* m_style;
    QSpinBox* m_frames;
    QSpinBox* m_rows;
    QSpinBox* m_columns;
    QComboBox* m_span;
    QSpinBox* m_width;
};

class VideoDialog : public FilmDialog {
    Q_OBJECT
public:
    VideoDialog(const Footage& footage, const Viewpoint& current, const QString& suggestedName,
                QWidget* parent);

protected:
    void drawPreview(Job& job, const QSize& pixels) override;
    void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) override;

private:
    VideoOptions options() const;

    QComboBox* m_size;
    QSpinBox* m_rate;
    QComboBox* m_speed;
    QSpinBox* m_previewAt;
};

} // namespace zoo
