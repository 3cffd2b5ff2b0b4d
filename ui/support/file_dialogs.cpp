#include "ui/support/file_dialogs.h"

#include "ui/state/lab.h"

#include <QFileDialog>
#include <QSettings>

namespace zoo {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title,
                            const std::function<void(const QStringList&)>& chosen)
{
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder", QDir::homePath()).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setSidebarUrls({QUrl::fromLocalFile(QDir::homePath()), QUrl::fromLocalFile(Lab::runsFolder())});
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [chosen](const QStringList& paths) {
        QSettings().setValue("folder", QFileInfo(paths.front()).absolutePath());
        chosen(paths);
    });
    return dialog;
}

} // namespace

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QStringList& filters, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog =
        makeFileDialog(parent, title, [chosen](const QStringList& paths) { chosen(paths.front()); });
    const auto useFilter = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    useFilter(filters.front());
    dialog->selectFile(suggestedName + "." + dialog->defaultSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useFilter);
    dialog->open();
}

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several,
                   const std::function<void(const QStringList&)>& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    dialog->setNameFilters({filter, "All files (*)"});
    dialog->open();
}

} // namespace zoo
