#include "ui/dialogs/export_dialog.h"

#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace zoo {

ExportDialog::ExportDialog(const QString& title, QString suggestedName, QStringList filters, QWidget* parent)
    : QDialog(parent),
      m_suggestedName(std::move(suggestedName)),
      m_filters(std::move(filters)),
      m_form(new QFormLayout),
      m_preview(plainLabel("Drawing…")),
      m_status(plainLabel()),
      m_copyButton(new QPushButton("&Copy"))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_preview->setObjectName("preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setWordWrap(true);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setMinimumSize(360, 240);
    m_preview->setAutoFillBackground(true);
    m_preview->setBackgroundRole(QPalette::Mid);
    m_preview->setForegroundRole(QPalette::Text);
    m_status->setObjectName("status");
    m_status->setWordWrap(true);
    m_copyButton->setToolTip("Put it on the clipboard as a picture");
    m_copyButton->setObjectName("copy");
    m_copyButton->hide();

    auto* saveButton = new QPushButton("&Save…");
    auto* closeButton = new QPushButton("Close");
    saveButton->setObjectName("saveExport");
    saveButton->setToolTip("Choose a file. Its extension gives the format");
    closeButton->setToolTip("Close this, or call off the saving");
    closeButton->setObjectName("close");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_status, 1);
    buttons->addWidget(progressOf(m_previewing), 1);
    buttons->addWidget(progressOf(m_saving), 1);
    for (QPushButton* button : {m_copyButton, saveButton, closeButton}) {
        button->setAutoDefault(false); // Enter in a field only applies the field.
        buttons->addWidget(button);
    }
    auto* grid = new QGridLayout(this);
    grid->addLayout(m_form, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addLayout(buttons, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    resize(1000, 540);

    m_settling.setSingleShot(true);
    m_settling.setInterval(60);
    connect(&m_settling, &QTimer::timeout, this, [this] {
        m_previewing.cancel();
        attempt([this] { drawPreview(m_previewing, m_preview->size() * devicePixelRatioF()); });
    });
    connect(saveButton, &QPushButton::clicked, this, &ExportDialog::chooseFile);
    connect(m_copyButton, &QPushButton::clicked, this, [this] { attempt([this] { copy(m_saving); }); });
    connect(closeButton, &QPushButton::clicked, this, [this] {
        if (!isSaving())
            return reject();
        m_saving.cancel();
        m_status->setText("Cancelled. Nothing was written.");
    });
    connect(&m_saving, &Job::busyChanged, this, [this, saveButton, closeButton](bool busy) {
        saveButton->setEnabled(!busy);
        m_copyButton->setEnabled(!busy);
        closeButton->setText(busy ? "Cancel" : "Close");
    });
    connect(&m_previewing, &Job::failed, this, &ExportDialog::showProblem);
    connect(&m_saving, &Job::failed, this, [this](const QString& message) {
        m_status->clear();
        showError(this, message);
    });
}

void ExportDialog::addRow(const QString& label, QWidget* field, const QString& tip)
{
    field->setToolTip(tip);
    field->setObjectName(label.isEmpty() ? field->property("text").toString() : label);
    m_form->addRow(label, field);
    const auto redraw = [this] { m_settling.start(); };
    if (auto* combo = qobject_cast<QComboBox*>(field))
        connect(combo, &QComboBox::currentIndexChanged, this, redraw);
    else if (auto* check = qobject_cast<QCheckBox*>(field))
        connect(check, &QCheckBox::toggled, this, redraw);
    else if (auto* whole = qobject_cast<QSpinBox*>(field))
        connect(whole, &QSpinBox::valueChanged, this, redraw);
    else if (auto* number = qobject_cast<QDoubleSpinBox*>(field))
        connect(number, &QDoubleSpinBox::valueChanged, this, redraw);
    else if (auto* text = qobject_cast<QLineEdit*>(field))
        connect(text, &QLineEdit::textChanged, this, redraw);
}

void ExportDialog::offerCopy()
{
    m_copyButton->show();
}

void ExportDialog::chooseFile()
{
    askWhereToSave(this, windowTitle(), m_suggestedName, m_filters,
                   [this](const QString& path) { saveTo(path); });
}

void ExportDialog::saveTo(const QString& path)
{
    m_status->setText("Saving…");
    try {
        save(m_saving, path.toStdString(), [this, path](bool) {
            m_status->setText("Saved " + path);
            emit saved(path);
        });
    } catch (const std::exception& error) {
        emit m_saving.failed(error.what());
    }
}

void ExportDialog::previewFigure(Job& job, MakeFigure make, const QSize& pixels)
{
    job.start(
        [make = std::move(make), pixels](const Progress& progress) {
            const Figure figure = make(progress);
            return rasterise(figure, std::max(100, figure.size.scaled(pixels, Qt::KeepAspectRatio).width()));
        },
        [this](const QImage& picture) { showPreview(picture); });
}

void ExportDialog::writeFigure(Job& job, MakeFigure make, int width, const std::filesystem::path& path,
                               const std::function<void(bool)>& done)
{
    job.start(
        [make = std::move(make), width, path](const Progress& progress) {
            saveFigure(make(progress), width, path, Overwrite::Yes, progress);
            return true;
        },
        done);
}

void ExportDialog::showPreview(const QImage& picture)
{
    m_picture = picture;
    const QSize room = m_preview->size() * devicePixelRatioF();
    const bool fits = picture.width() <= room.width() && picture.height() <= room.height();
    QPixmap shown = QPixmap::fromImage(
        fits ? picture : picture.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation));
    shown.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(shown);
}

void ExportDialog::putOnClipboard(const QImage& picture)
{
    QGuiApplication::clipboard()->setImage(picture);
    m_status->setText("Copied.");
}

void ExportDialog::showProblem(const QString& message)
{
    m_picture = {};
    m_preview->setText(message);
}

void ExportDialog::attempt(const std::function<void()>& action)
{
    try {
        action();
    } catch (const std::exception& error) {
        showProblem(error.what());
    }
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/)
{
    m_settling.start();
}

} // namespace zoo
