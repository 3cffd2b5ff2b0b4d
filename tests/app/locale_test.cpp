#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QDirIterator>
#include <QProcess>

using namespace zoo;
using namespace zoo::testing;

class LocaleTest : public QObject {
    Q_OBJECT

    /// Every kind of file that the program writes, by its name.
    static QMap<QString, QByteArray> filesMadeUnder(const QMap<QString, QString>& locale)
    {
        const Scratch scratch;
        scratch.write("étude.toml",
                      "format = 1\nruns = 2\n[settings]\nbody = 'agent-3'\npopulation = 8\nsteps = 50\n"
                      "generations = 1\n[vary]\nfriction = [0.5, 1.25]\n");
        const QString run = "mein Lauf ü.zoorun";
        for (const QStringList& line : std::vector<QStringList>{
                 {"evolve", "--body", "agent-3", "--population", "8", "--generations", "2", "--set",
                  "fitness=forward-0.5*abs(sideways)", "--set", "step=0.0125", "--out", run},
                 {"export", run, "--table", "trace", "--seconds", "0.5", "--out", "trace.csv"},
                 {"plot", run, "--kind", "fitness", "--out", "fitness.svg"},
                 {"strip", run, "--frames", "2", "--width", "400", "--out", "strip.png"},
                 {"controller", run, "--out", "brain.json"},
                 {"convert", "agent-10", "--out", "körper.urdf"},
                 {"convert", "körper.urdf", "--out", "körper.toml"},
                 {"convert", "körper.toml", "--out", "körper.xml"},
                 {"lesson", "lesson:footprints", "--out", "lesson.toml"},
                 {"check", run, "--out", "marks.csv"},
                 {"study", "étude.toml", "--out", "étude"},
                 {"report", "étude"}}) {
            const ProgramResult result = runProgram(line, {scratch.path(""), locale});
            if (result.status != 0)
                throw std::runtime_error(result.err.toStdString());
        }
        QMap<QString, QByteArray> files;
        for (QDirIterator walk(scratch.path(""), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
            if (const QString path = walk.next(); !path.endsWith(".pdf")) // It holds the time of day.
                files[path.mid(scratch.path("").size())] = readAll(path);
        return files;
    }

private slots:
    void namesWithAccentsAreKept()
    {
        const QMap<QString, QByteArray> files = filesMadeUnder({});
        for (const char* name : {"mein Lauf ü.zoorun", "körper.xml", "étude/report.html"})
            QVERIFY2(files.keys().filter(name).size() == 1, name);
        VERIFY_CONTAINS(files.value(files.keys().filter("marks.csv").value(0)), "mein Lauf ü.zoorun");
    }

    void aGermanLocaleGivesTheSameFiles()
    {
        SKIP_ON_WINDOWS("Its locale is not set by the environment");
        const Scratch locales;
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", locales.path("de_DE.UTF-8")}),
                 0);
        const QString german = "LOCPATH='" + locales.path("") + "' LC_ALL=de_DE.UTF-8";
        QCOMPARE(QProcess::execute("sh", {"-c", "test $(env " + german + " locale decimal_point) = ,"}), 0);

        const QMap<QString, QByteArray> plain = filesMadeUnder({{"LC_ALL", "C"}});
        const QMap<QString, QByteArray> other =
            filesMadeUnder({{"LOCPATH", locales.path("")}, {"LC_ALL", "de_DE.UTF-8"}});
        QVERIFY(plain.size() > 20);
        QCOMPARE(other.keys(), plain.keys());
        for (const QString& name : plain.keys())
            QVERIFY2(other[name] == plain[name], qPrintable(name));
    }
};

ZOO_TEST(LocaleTest)
#include "locale_test.moc"
