#pragma once

#include <QWidget>

#include <functional>

namespace zoo {

/// Where the window keeps the "runs", "studies" or "lessons" that it makes.
QString dataFolder(const QString& kind);
/// A path in that folder, which begins with today's date, and which nothing has yet.
QString unusedPath(const QString& kind, const QString& stem, const QString& extension);

/// Files that have been opened or made, the latest first.
QStringList recentFiles();
void rememberFile(const QString& path);

// None of these blocks, and each begins in the folder that was last used.

/// Adds the chosen filter's extension to a name without one, and confirms before replacing a file.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QStringList& filters, const std::function<void(const QString&)>& chosen);

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several,
                   const std::function<void(const QStringList&)>& chosen);

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);

} // namespace zoo
