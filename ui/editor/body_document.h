#pragma once

#include "core/body/body.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace zoo {

/// The body that is being edited. Its text is all that it holds; every change of that can be undone.
class BodyDocument : public QObject {
    Q_OBJECT
public:
    explicit BodyDocument(QObject* parent = nullptr);
    ~BodyDocument() override;

    const QString& text() const { return m_text; }
    /// Of the last text that was valid. Null before the first.
    const std::shared_ptr<const Body>& body() const { return m_body; }
    /// What is wrong with the text, if anything, and on which line from 1.
    const QString& error() const { return m_error; }
    int errorLine() const;
    /// Empty until it has a file of its own.
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_history.isClean(); }
    QUndoStack& history() { return m_history; }

    /// Forgets the last body. If there is a file, changes that others make to it arrive as edits.
    void begin(const QString& text, const QString& path = {});
    /// Edits with the same label, one after another, are undone together if `merge` is set.
    void edit(const QString& label, const QString& text, bool merge = false);
    /// The same for an edit that must leave a valid body. Otherwise it throws an InputError, and nothing
    /// changes.
    void editValidly(const QString& label, const std::string& text, bool merge = false);
    /// The text as it is, valid or not. Throws if it cannot.
    void save(const QString& path);

signals:
    void changed();
    /// A change to the file has taken the place of unsaved edits, which are one Undo away.
    void editsDisplaced();

private:
    class Change;

    void setText(const QString& text);
    void watch(const QString& path);
    void reload();

    QString m_text;
    QString m_error;
    QString m_path;
    QString m_onDisk; ///< As it was last read or written.
    std::shared_ptr<const Body> m_body;
    QUndoStack m_history;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace zoo
