#include "core/store/run_writer.h"
#include "tests/ui/driver.h"
#include "ui/plots/finding_plot.h"
#include "ui/study/comparison_dialog.h"
#include "ui/study/study_panel.h"

using namespace zoo;
using namespace zoo::testing;

class ComparingTest : public QObject {
    Q_OBJECT

private slots:
    void aStoredStudyIsShownAtOnceAndAnyRunOfItReplays()
    {
        const Driver user;
        user.clickButton("Studies");
        WAIT_UNTIL(user.find<QLabel>("studyProgress").text().contains("Stored results"));
        QTest::keyClick(&user.find<QComboBox>("analyses"), Qt::Key_Down);
        const StudyResults& results = *user.find<StudyPanel>().session().results();
        int best = 0;
        for (int run = 0; run < results.study.runCount(); run += 2) // Those with three hidden neurons.
            best = results.runs[run].champion.fitness > results.runs[best].champion.fitness ? run : best;

        auto& plot = user.find<FindingPlot>();
        WAIT_UNTIL(plot.placeOf(best) && plot.placeOf(0) && plot.placeOf(20));
        Driver::click(plot, *plot.placeOf(best));
        QVERIFY(user.settle());
        QVERIFY(matchesShipped(user.score(), results.runs[best].champion.trialFitness));
        VERIFY_CONTAINS(user.view().caption()[1], "stored champion");

        user.clickButton("Studies");
        QVERIFY(user.find<QWidget>("gallery").isVisible() && !plot.isVisible());
    }

    void aComparisonFromTheFormRunsAndItsCurvesOpenItsRuns()
    {
        const Driver user;
        user.type("population", "12");
        user.type("generations", "3");
        user.press(Qt::Key_T, Qt::ControlModifier);
        user.clickButton("New A/B");
        auto& form = user.find<ComparisonDialog>();
        user.find<QComboBox>("varied").setCurrentText("Hidden neurons");
        user.find<QSpinBox>("runs").setValue(2);
        QPushButton* start = form.findChild<QDialogButtonBox*>()->findChildren<QPushButton*>().last();
        user.find<QComboBox>("b").setCurrentText("2,5");
        QVERIFY(!start->isEnabled());
        user.find<QComboBox>("b").setCurrentText("5");
        start->click();

        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("studyProgress").text().contains("Finished · 4 of 4"),
                                 kPatience);
        auto& plot = user.find<FindingPlot>();
        WAIT_UNTIL(plot.placeOf(1) || plot.placeOf(3));
        plot.replot(); // Or its places might be those from before the last run ended.
        Driver::click(plot, plot.placeOf(plot.placeOf(1) ? 1 : 3).value());
        WAIT_UNTIL(user.lab().openRun.name().contains("hidden="));
        if (user.lab().openRun.name().contains("hidden=3")) // The seeds are new, so the curves may meet.
            QTest::keyClick(&plot, Qt::Key_Down);
        WAIT_UNTIL(user.lab().openRun.name().contains("hidden=5"));
        QVERIFY(user.lab().openRun.run()->experiment.settings.population == 12 &&
                user.lab().openRun.run()->history.size() == 4);
        QVERIFY(user.lab().openRun.run()->experiment.settings.seed > 1000); // Not those that everyone has.

        const QString original = user.lab().openRun.name(); // Going on with it must leave the study as it is.
        const QByteArray before = readAll(original);
        user.lab().evolver.continueRun(5);
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().openRun.run()->history.size() == 6, kPatience);
        QVERIFY(user.lab().openRun.name() != original && readAll(original) == before);
        QCOMPARE(runProgram({"resume", original, "--generations", "5"}).status, 2);
    }

    void continuingAStudysRunWhoseFileHasGoneIsReported()
    {
        const Scratch study;
        study.write("plan.toml", "");
        std::filesystem::create_directories(study.file("runs/a/b"));
        const std::filesystem::path file = study.file("runs/a/b/gone.zoorun");
        {
            const RunWriter writer(file, Run::begin(smallExperiment()), Overwrite::No);
        }
        QVERIFY(belongsToStudy(file));
        const Driver user(QString::fromStdString(file.string()));
        std::filesystem::remove(file);
        user.clickButton("Continue");
        WAIT_UNTIL(user.window().findChild<QMessageBox*>());
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "gone.zoorun");
        QVERIFY(user.lab().evolver.isIdle() && QDir(dataFolder("runs")).isEmpty());
    }
};

ZOO_TEST_IN(Application, ComparingTest)
#include "comparing_test.moc"
