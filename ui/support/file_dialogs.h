#pragma once

#include <QWidget>

#include <functional>

namespace zoo {

// Neither blocks, and both begin in the folder that was last used.

/// Adds the chosen filter's extension to a name without one, and confirms before replacing a file.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                    const QStringList& filters, const std::function<void(const QString&)>& chosen);

void askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several,
                   const std::function<void(const QStringList&)>& chosen);

} // namespace zoo
