#pragma once

#include "core/support/files.h"
#include "ui/export/figure.h"
#include "ui/support/job.h"

#include <QDialog>
#include <QImage>
#include <QTimer>

class QFormLayout;
class QLabel;
class QPushButton;

namespace zoo {

/// Options on the left, a live preview on the right, and saving with progress and cancelling.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    /// `filters` are a file dialog's, each with one extension.
    ExportDialog(const QString& title, QString suggestedName, QStringList filters, QWidget* parent);

    /// What Save does once a file is chosen. The caller has confirmed any replacing.
    void saveTo(const QString& path);
    const QImage& preview() const { return m_picture; }
    bool isSaving() const { return m_saving.isBusy(); }

signals:
    void saved(const QString& path);

protected:
    /// Adds an option, whose every change redraws the preview.
    void addRow(const QString& label, QWidget* field, const QString& tip);
    /// Offers a Copy button, which calls `copy`.
    void offerCopy();

    /// Each starts its work on `job`, or does it at once. They may throw.
    virtual void drawPreview(Job& job, const QSize& pixels) = 0;
    virtual void save(Job& job, const std::filesystem::path& path, const std::function<void(bool)>& done) = 0;
    virtual void copy(Job& /*job*/) {}

    using MakeFigure = std::function<Figure(const Progress&)>;
    void previewFigure(Job& job, MakeFigure make, const QSize& pixels);
    /// `width` is in pixels.
    static void writeFigure(Job& job, MakeFigure make, int width, const std::filesystem::path& path,
                            const std::function<void(bool)>& done);

    void showPreview(const QImage& picture);
    void putOnClipboard(const QImage& picture);

    void resizeEvent(QResizeEvent* event) override;

private:
    void chooseFile();
    void showProblem(const QString& message);
    /// Runs `action`, and shows what it throws.
    void attempt(const std::function<void()>& action);

    QString m_suggestedName;
    QStringList m_filters;
    QFormLayout* m_form;
    QLabel* m_preview;
    QLabel* m_status;
    QPushButton* m_copyButton;
    QImage m_picture;
    QTimer m_settling; ///< Waits for typing or resizing to pause.
    Job m_previewing;
    Job m_saving;
};

} // namespace zoo
