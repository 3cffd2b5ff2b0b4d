#include "core/study/slurm.h"
#include "tests/core/staged_study.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class StudyFileTest : public QObject {
    Q_OBJECT

private slots:
    void aDamagedStudyFileGivesAStudyOrAnError()
    {
        constexpr int kTries = 400;
        int opened = 0;
        for (int seed = 0; seed < kTries; ++seed) {
            const QByteArray whole = readAll(seed % 2 ? SOURCE_DIR "/resources/studies/block.toml"
                                                      : SOURCE_DIR "/resources/studies/morphology.toml");
            const std::string text = damagedText(whole.toStdString(), seed);
            opened += inputErrorOf([&] { parseStudy({text}, "s.toml"); }).startsWith("(no");
        }
        QVERIFY(opened > 0 && opened < kTries);
    }

    void aMistakeIsNamedWithItsLine_data()
    {
        QTest::addColumn<QString>("old");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* old, const char* replacement, const char* message) {
            QTest::newRow(name) << old << replacement << message;
        };
        row("setting",
            "friction =", "fricton =", "s.toml:13: fricton is not a setting. Did you mean \"friction\"");
        row("seed", "friction = 0.5", "seed = 4", "s.toml:13: seed is chosen by the study");
        row("twice", "\"agent-6\"]", "\"Agent-3\"]", "would count twice");
        row("commas", "settings = { friction = 0.5 }", "vary = { friction = [0,5, 1,2] }",
            "s.toml:13: friction seems to have decimal commas");
        row("origin", "from = \"first\"", "from = \"frist\"", "s.toml:12");
        row("genomes", "friction = 0.5", "hidden = 5", "do not fit");
        row("measure", "measure = \"again\"", "measure = \"agian\"", "Did you mean \"again\"");
        row("size", "runs = 2", "runs = 99999", "100000 runs in all");
        row("idle", "friction = 0.5", "mutations = 9", "s.toml:13: mutations would have no effect");
        row("idle varied", "settings = { friction = 0.5 }", "vary = { mutations = [3, 9] }",
            "mutations has no effect");
        row("rivals", "friction = 0.5", "steps = 9, seconds = 1", "the same length in two ways");
        row("filter", "paired = true", "where = { hidden = 9 }", "no condition has");
    }

    void aMistakeIsNamedWithItsLine()
    {
        QFETCH(QString, old);
        QFETCH(QString, replacement);
        QFETCH(QString, message);
        VERIFY_CONTAINS(inputErrorOf([&] { stagedStudy(old, replacement); }), message);
    }

    void listsThatCannotHideADecimalCommaAreReadAsTyped()
    {
        for (const QString list : {"friction = [0,1,2]", "friction = [0.5,1, 2]", "steps = [10,20, 30]"})
            QCOMPARE(stagedStudy("settings = { friction = 0.5 }", "vary = { " + list + " }").conditionCount(),
                     2 + 2 * 3);
    }

    void namesInAnyScriptGetFoldersOfTheirOwnInsideTheStudys()
    {
        const Study study = parseStudy({"format = 1\nruns = 1\nsettings.body = 'agent-1'\n"
                                        "condition = [{ name = '大脑', hidden = 9 }, { name = '小脑' }, { "
                                        "name = '../..', hidden = 1 }]"},
                                       "s.toml");
        QCOMPARE(study.fileOf(1).generic_string(), "runs/main/小脑/seed-1.zoorun");
        QCOMPARE(study.fileOf(2).generic_string(), "runs/main/_/seed-1.zoorun");
    }

    void onlyWhatNoConditionHeedsIsRefusedAndNoControlRepeatsARun()
    {
        const auto read = [](const std::string& text, Defaults defaults = Defaults::Present) {
            return parseStudy({.source = "format = 1\nruns = 1\n" + text, .defaults = defaults}, "s.toml");
        };
        QCOMPARE(read("settings = { body = 'agent-3', families = 2 }\nrandom_search = true").conditionCount(),
                 2);
        const std::string torques = "settings.task = 'block'\nvary.motor_torque = [1, 2]";
        VERIFY_CONTAINS(inputErrorOf([&] { read(torques); }), "PD motors");
        QCOMPARE(read(torques, Defaults::Coarse).conditionCount(), 2); // As an older folder has it.

        QCOMPARE(read("vary.body = ['agent-1', 'agent-3']\nequal_mass = 17").conditionCount(), 3);
        VERIFY_CONTAINS(inputErrorOf([&] { read("settings.body = 'agent-3'\nequal_mass = true"); }),
                        "only repeat");
        const Study formulas =
            read("settings.body = 'agent-3'\nvary.fitness = ['forward * time', 'forward / time']");
        QVERIFY(formulas.fileOf(0) != formulas.fileOf(1));

        std::ostringstream script;
        writeSlurmScript(script, read("settings = { body = 'agent-3', hidden = 200, population = 2000 }"),
                         "z", "f", {});
        QVERIFY(QString(script.str().c_str()).section("--mem=", 1).section('M', 0, 0).toInt() > 2000);
    }

    void varyingTheStepComparesTrialsOfOneLength()
    {
        const Study study = parseStudy({"format = 1\nruns = 1\nsettings.body = 'agent-1'\nvary = { step = "
                                        "[0.02, 0.005], seconds = [4] }"},
                                       "s.toml");
        QCOMPARE(study.conditions[0].experiment.settings.steps, 200);
        QCOMPARE(study.conditions[1].experiment.settings.steps, 800);
    }

    void shippedStudiesHaveThePapersSizes()
    {
        const Study morphology = loadStudy("morphology");
        QCOMPARE(morphology.runCount(), 600);
        QVERIFY(morphology.conditions[0].experiment.settings == resolveSettings({{"preset", "paper"}}));
        QVERIFY(loadStudy("morphology-default").conditions[0].experiment.settings == Settings());
        const Study block = loadStudy("block");
        QVERIFY(block.runCount() == 60 && block.conditions[0].experiment.settings.budget == 250'000);
        QVERIFY(block.conditions[1].origin == 0 && !block.conditions[2].origin);
    }
};

ZOO_TEST(StudyFileTest)
#include "study_file_test.moc"
