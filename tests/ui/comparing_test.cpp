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
        QTRY_VERIFY(user.find<QLabel>("studyProgress").text().contains("Stored results"));
        QTest::keyClick(&user.find<QComboBox>("analyses"), Qt::Key_Down);
        const StudyResults& results = *user.find<StudyPanel>().session().results();
        int best = 0;
        for (int run = 0; run < results.study.runCount(); run += 2) // Those with three hidden neurons.
            best = results.runs[run].champion.fitness > results.runs[best].champion.fitness ? run : best;

        auto& plot = user.find<FindingPlot>();
        QTRY_VERIFY(plot.placeOf(best) && plot.placeOf(0) && plot.placeOf(20));
        Driver::click(plot, *plot.placeOf(best));
        QVERIFY(user.settle());
        QCOMPARE(user.score(), results.runs[best].champion.fitness);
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
                                 30'000);
        auto& plot = user.find<FindingPlot>();
        QTRY_VERIFY(plot.placeOf(1) || plot.placeOf(3));
        Driver::click(plot, plot.placeOf(plot.placeOf(1) ? 1 : 3).value());
        QTRY_VERIFY(user.lab().runName().contains("hidden=5"));
        QVERIFY(user.lab().run()->experiment.settings.population == 12 &&
                user.lab().run()->history.size() == 4);

        const QString original = user.lab().runName(); // Going on with it must leave the study as it is.
        const QByteArray before = readAll(original);
        user.lab().continueRun(5);
        QTRY_VERIFY(user.lab().run()->history.size() == 6);
        QVERIFY(user.lab().runName() != original && readAll(original) == before);
        QCOMPARE(runProgram({"resume", original, "--generations", "5"}).status, 2);
    }
};

ZOO_TEST_IN(Application, ComparingTest)
#include "comparing_test.moc"
