#include "ui/editor/body_document.h"

#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "ui/support/qt_text.h"

#include <QFileInfo>

namespace zoo {
namespace {

constexpr const char* kLinePrefix = "line"; // In place of a file's name, so that errors begin "line:12".

std::shared_ptr<const Body> checkedBody(const std::string& text)
{
    return ExperimentRequest{parseBody(text, kLinePrefix)}.resolve().body;
}

} // namespace

class BodyDocument::Change : public QUndoCommand {
public:
    Change(BodyDocument& document, const QString& label, QString after, bool merge)
        : QUndoCommand(label),
          m_document(document),
          m_before(document.text()),
          m_after(std::move(after)),
          m_merge(merge)
    {
    }

    void undo() override { m_document.setText(m_before); }
    void redo() override { m_document.setText(m_after); }
    int id() const override { return m_merge ? 1 : -1; }
    bool mergeWith(const QUndoCommand* next) override
    {
        if (next->text() == text())
            m_after = static_cast<const Change*>(next)->m_after;
        return next->text() == text();
    }

private:
    BodyDocument& m_document;
    QString m_before;
    QString m_after;
    bool m_merge;
};

BodyDocument::BodyDocument(QObject* parent) : QObject(parent)
{
    // Many editors save by replacing the file, which only its folder sees, and in several steps.
    m_settling.setSingleShot(true);
    m_settling.setInterval(100);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &BodyDocument::reload);
}

BodyDocument::~BodyDocument()
{
    m_history.disconnect(); // It signals as it goes.
}

int BodyDocument::errorLine() const
{
    return m_error.section(':', 0, 0).section(' ', 1).toInt();
}

void BodyDocument::begin(const QString& text, const QString& path)
{
    m_history.clear();
    m_onDisk = text;
    watch(path);
    setText(text);
}

void BodyDocument::edit(const QString& label, const QString& text, bool merge)
{
    if (text != m_text)
        m_history.push(new Change(*this, label, text, merge));
}

void BodyDocument::editValidly(const QString& label, const std::string& text, bool merge)
{
    checkedBody(text);
    edit(label, toQt(text), merge);
}

void BodyDocument::setText(const QString& text)
{
    m_text = text;
    try {
        m_body = checkedBody(text.toStdString());
        m_error.clear();
    } catch (const InputError& error) {
        m_error = QString(error.what()).replace(QString(kLinePrefix) + ":", "Line ");
    }
    emit changed();
}

void BodyDocument::save(const QString& path)
{
    requireExtension(path.toStdString(), {".toml"});
    refuseShippedBodyFile(path.toStdString());
    writeFile(path.toStdString(), Overwrite::Yes,
              [&](std::ostream& stream) { stream << m_text.toStdString(); });
    m_onDisk = m_text;
    watch(path);
    m_history.setClean();
    emit changed();
}

void BodyDocument::watch(const QString& path)
{
    m_path = path;
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (!path.isEmpty())
        m_watcher.addPaths({path, QFileInfo(path).absolutePath()});
}

void BodyDocument::reload()
{
    try {
        const QString found = toQt(readTextFile(m_path.toStdString()));
        watch(QString(m_path));
        if (std::exchange(m_onDisk, found) == found)
            return;
        const bool hadEdits = isModified();
        edit("the change to the file", found);
        if (hadEdits)
            emit editsDisplaced();
        else
            m_history.setClean();
    } catch (const InputError&) { // It is gone, at least for now. What we hold may be the only copy.
        if (!m_path.isEmpty())
            m_history.resetClean();
    }
}

} // namespace zoo
