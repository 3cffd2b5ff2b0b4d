#pragma once

#include "core/evolve/run.h"

#include <QByteArray>
#include <QJsonValue>
#include <QMap>
#include <QStringList>
#include <QTemporaryDir>

namespace zoo::testing {

/// The paper's search on the coarse physics, with one exact start. It takes a fraction of a second.
Experiment smallExperiment(const std::string& body = "agent-3", int generations = 3);

Run evolved(const Experiment& experiment, int threads = 2);

/// A spider that was evolved under the coarse settings, and that no new release will change.
Run releasedSpider();

/// A steady gait for agent-3 under the default settings.
Genome spiderGait();

Genome seededGenome(const Experiment& experiment, int seed);

/// The TOML of a seeded random tree, with every kind of shape and joint.
std::string randomBodyText(int seed, int parts = 8);

/// A file's text with a line dropped, repeated or moved, a value replaced by an odd one, or its end cut off.
std::string damagedText(const std::string& text, int seed);

/// Everything that a run computed, as text, so that two can be compared exactly.
QString digest(const Run& run);

/// A temporary folder, with a space and an accent in its name, as users' folders have.
class Scratch {
public:
    QString path(const QString& name) const { return m_folder.filePath(name); }
    std::string file(const QString& name) const { return path(name).toStdString(); }
    QString write(const QString& name, const QByteArray& bytes) const;
    QStringList contents() const;

private:
    QTemporaryDir m_folder{QDir::temp().filePath("zoo tëst-XXXXXX")};
};

QByteArray readAll(const QString& path);

struct ProgramResult {
    int status;
    QString out;
    QString err;

    QJsonValue json() const;
};

struct Surroundings {
    QString folder;                     ///< To work in.
    QMap<QString, QString> environment; ///< Changes to it.
    std::optional<qint64> largestFile;  ///< Bytes. Not on Windows.
};

/// Runs the real program, with no display.
ProgramResult runProgram(const QStringList& arguments, const Surroundings& surroundings = {});

} // namespace zoo::testing
