#include "ui/support/user_files.h"

#include "ui/support/widgets.h"

#include <QDate>
#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

namespace zoo {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title)
{
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder", QDir::homePath()).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setSidebarUrls({QUrl::fromLocalFile(QDir::homePath()), QUrl::fromLocalFile(dataFolder("runs"))});
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [](const QStringList& paths) {
        QSettings().setValue("folder", QFileInfo(paths.front()).absolutePath());
    });
    return dialog;
}

} // namespace

QString dataFolder(const QString& kind)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/zoopraxis/" + kind;
}

QString unusedPath(const QString& kind, const QString& stem, const QString& extension)
{
    const QString dated = dataFolder(kind) + "/" + QDate::currentDate().toString(Qt::ISODate) + "-" + stem;
    QString path = dated + extension;
    for (int copy = 2; QFileInfo::exists(path); ++copy)
        path = dated + QString("-%1").arg(copy) + extension;
    return path;
}

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path)
{
    constexpr int kMostRecent = 12;
    QStringList recent = recentFiles();
    recent.removeAll(path);
    QSettings().setValue("recent", (QStringList{path} + recent).mid(0, kMostRecent));
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QStringList& filters, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title);
    // GNOME's dialog adds no extension, so it has asked about replacing another file than the one that is
    // meant.
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [=](const QStringList& paths) {
        if (!QFileInfo(paths.front()).suffix().isEmpty())
            return chosen(paths.front());
        const QString path = paths.front() + "." + dialog->defaultSuffix();
        if (!QFileInfo::exists(path))
            return chosen(path);
        askToConfirm(parent, QFileInfo(path).fileName() + " already exists. Replace it?", "Replace",
                     [=] { chosen(path); });
    });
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
    QFileDialog* dialog = makeFileDialog(parent, title);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    dialog->setNameFilters({filter, "All files (*)"});
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

} // namespace zoo
