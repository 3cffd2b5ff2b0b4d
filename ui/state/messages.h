#pragma once

#include <QObject>

namespace zoo {

/// What the user is to be told: a notice in passing, or a failure.
class Messages : public QObject {
    Q_OBJECT
public:
    /// Does something quick that may throw, and reports it if it does. Returns whether it worked.
    bool attempt(const std::function<void()>& work)
    {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            emit failed(error.what());
            return false;
        }
    }
    /// The same for what writes a small file, whose success is reported too.
    bool write(const QString& path, const std::function<void()>& writeFile)
    {
        return attempt([&] {
            writeFile();
            emit notice("Saved as " + path);
        });
    }

signals:
    void notice(const QString& message);
    void failed(const QString& message);
};

} // namespace zoo
