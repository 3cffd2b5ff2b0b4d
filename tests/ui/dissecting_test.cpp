#include "core/store/run_reader.h"
#include "tests/ui/driver.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/panels/brain_panel.h"
#include "ui/plots/ablation_plot.h"
#include "ui/plots/footprint_plot.h"
#include "ui/plots/trace_plot.h"

#include <QScrollArea>
#include <QSignalSpy>
#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class DissectingTest : public QObject {
    Q_OBJECT

    static double replayed(const QString& cuts)
    {
        return runProgram({"replay", "example:agent-3", "--cut", cuts, "--json"})
            .json()["fitness"]
            .toDouble();
    }

    static QString cutsOf(const Driver& user)
    {
        return QString::fromStdString(
            describeCuts(user.bench().scenario().interventions, user.bench().subject()->experiment));
    }

private slots:
    void clickingAMovingBeadCutsItAndClickingAgainRestoresTheStoredScore()
    {
        const Driver user;
        const double stored = user.score();
        QVERIFY(matchesShipped(stored, *user.bench().subject()->storedFitness));
        for (int i = 0; i < 7; ++i)
            user.press(Qt::Key_Minus); // The creature is now a few beads wide.
        QTest::qWait(200);
        QVERIFY(countPixels(user.seen(user.view()), kCutColour) == 0);

        Driver::click(user.view(), user.view().beads()[1].centre);
        QVERIFY(user.lab().playback.isPlaying() && user.settle());
        QCOMPARE(cutsOf(user), "T2");
        QVERIFY(user.score() != stored && user.score() == replayed("T2"));
        QVERIFY(countPixels(user.seen(user.view()), kCutColour) > 40);
        VERIFY_CONTAINS(user.view().caption().last(), "T2 cut: ");
        QTRY_VERIFY_WITH_TIMEOUT(user.bench().effect(), kPatience);
        VERIFY_CONTAINS(runProgram({"replay", "example:agent-3", "--cut", "T2"}).out,
                        user.view().caption().last().section(" (here", 0, 0));
        QCOMPARE(user.view().shot().cast.size(), 2);
        QVERIFY(user.view().shot().cast[1].recording->outcome()->fitness == stored);

        Driver::click(user.view(), user.view().beads()[1].centre);
        QVERIFY(user.settle());
        QVERIFY(user.score() == stored);
        QCOMPARE(user.view().shot().cast.size(), 1);
    }

    void theChecklistTheKeysAndTheDiagramCutToo()
    {
        const Driver user;
        auto& list = user.find<QListWidget>("sensors");
        WAIT_UNTIL_EQUAL(list.count(), 8);
        Driver::click(*list.viewport(), QPoint(10, list.visualItemRect(list.item(2)).center().y()));
        user.press(Qt::Key_5);
        QCOMPARE(list.item(4)->checkState(), Qt::Unchecked);
        user.clickTab("Brain");
        auto& brain = user.find<BrainPanel>();
        Driver::click(brain, brain.nodePosition(7));
        QVERIFY(user.settle());
        QCOMPARE(cutsOf(user), "T3,A1,A4");
        QVERIFY(user.score() == replayed("T3,A1,A4"));
        QVERIFY(countPixels(user.seen(brain), kCutColour) > 120);

        user.press(Qt::Key_R);
        QVERIFY(user.settle());
        QVERIFY(matchesShipped(user.score(), *user.bench().subject()->storedFitness));
    }

    void aCutCanBeginAtTheCursor()
    {
        const Driver user;
        user.pauseAt(4);
        Driver::click(user.find<QCheckBox>("fromCursor"), {8, 10});
        user.press(Qt::Key_1);
        QVERIFY(user.settle());
        QCOMPARE(cutsOf(user), "T1@4");
        QCOMPARE(user.lab().playback.time(), 4.0);
        QVERIFY(user.score() == replayed("T1@4"));
    }

    void aSensorSelectedAnywhereIsHighlightedEverywhere()
    {
        const Driver user;
        user.pauseAt(1);
        user.clickTab("Traces");
        const QColor highlight(255, 243, 184);
        auto& traces = user.find<TracePlot>();
        QVERIFY(countPixels(user.seen(traces), highlight, 4) < 100);
        Driver::hover(user.view(), user.view().beads()[3].centre);
        QCOMPARE(user.bench().selectedSensor().value_or(-1), 3);
        QVERIFY(countPixels(user.seen(traces), highlight, 4) > 2000);
        QVERIFY(countPixels(user.seen(user.find<FootprintPlot>()), highlight, 4) > 1000);

        Driver::click(traces, {25, traces.yAxis->coordToPixel(-6)});
        QCOMPARE(user.bench().selectedSensor().value_or(-1), 6);
        const QRect bead = QRect(-18, -18, 36, 36).translated(user.view().beads()[6].centre.toPoint());
        QVERIFY(countPixels(user.seen(user.view()).copy(bead), kSelectionColour) > 20);
    }

    void clickingAnAblationRowReplaysIt()
    {
        const Driver user;
        user.clickTab("Ablation");
        auto& chart = user.find<AblationPlot>();
        QTRY_COMPARE_WITH_TIMEOUT(chart.rows().size(), 38, kPatience);
        QVERIFY(countPixels(user.seen(chart), chart.palette().placeholderText().color(), 2) > 100);
        for (const auto& [row, cuts] : {std::pair{2, "T2"}, {9, "T1,T2"}}) { // A bar, and a cell.
            qobject_cast<QScrollArea*>(chart.parent()->parent())
                ->ensureVisible(0, qRound(chart.placeOf(row).center().y()));
            Driver::click(chart, chart.placeOf(row).center());
            QTRY_VERIFY_WITH_TIMEOUT(user.bench().effect(), kPatience);
            QCOMPARE(cutsOf(user), cuts);
            QVERIFY(user.bench().effect()->changed.median == chart.rows()[row].spread.median);
        }
    }

    void aShoveIsMarkedAsADisturbanceAndStoresNothing()
    {
        const Scratch files;
        QCOMPARE(runProgram({"evolve", "--body", "agent-3", "--generations", "0", "--set", "population=4",
                             "--out", files.path("a.zoorun")})
                     .status,
                 0);
        const QByteArray before = readAll(files.path("a.zoorun"));
        const Driver user(files.path("a.zoorun"));
        user.press(Qt::Key_S);
        user.pauseAt(1);
        const Shot shot = user.view().shot();
        const Eigen::Vector3d hub = shot.camera.project(shot.cast[0].partPose(0).translation(),
                                                        {user.view().width(), user.view().height()});
        Driver::drag(user.view(), {hub.x(), hub.y()}, {hub.x() + 200, hub.y()});
        QVERIFY(user.settle());

        const Eigen::Vector3d pushed =
            user.bench().trial()->centreOfMass(62) - user.bench().intactTrial()->centreOfMass(62);
        QVERIFY(pushed.dot(shot.camera.axes().col(0)) > 0.05); // To the right, as it was dragged.
        VERIFY_CONTAINS(user.view().caption().last(), "disturbed");
        QVERIFY(user.lab().playback.isPlaying());
        QCOMPARE(readAll(files.path("a.zoorun")), before);
    }

    void aLongTrialPlaysBeforeItHasEnded()
    {
        const Driver user;
        bool playedEarly = false;
        connect(&user.bench(), &Bench::castChanged, [&] {
            playedEarly |= user.lab().playback.duration() == 600 && !user.bench().trial()->outcome();
        });
        user.find<QComboBox>("length").setCurrentText("10 min");
        QVERIFY(user.settle() && playedEarly);
        QCOMPARE(user.bench().trial()->frameCount(), 30'001);
    }

    void aRaceHasALaneAndAColourForEach()
    {
        const Driver user;
        user.press(Qt::Key_G);
        QVERIFY(user.settle());
        user.pauseAt(0.3); // Later, the camera leaves stragglers behind.
        const Cast& cast = user.view().shot().cast;
        const QImage picture = user.seen(user.view());
        QCOMPARE(cast.size(), 5);
        QVERIFY(std::ranges::any_of(user.window().findChildren<QLabel*>("raceNote"), &QLabel::isVisible));
        for (int lane = 0; lane < 5; ++lane)
            QVERIFY(countPixels(picture, seriesColour(lane), 30) > 100);
        QVERIFY(matchesShipped(cast.back().recording->outcome()->fitness,
                               user.lab().openRun.run()->history.back().champion->trialFitness));

        user.press(Qt::Key_G, Qt::ShiftModifier);
        WAIT_UNTIL_EQUAL(user.bench().cast().size(), 10);
        user.press(Qt::Key_Escape);
        QVERIFY(user.settle() && user.bench().trial());
    }

    void theAuditButtonGivesAVerdictWhichGoesWithItsChampion()
    {
        const Driver user;
        user.clickButton("Audit");
        const QString verdict =
            runProgram({"audit", "example:agent-3", "--json"}).json()["verdict"].toString();
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("verdict").text().toLower().startsWith(verdict + " ("),
                                 kPatience);
        QVERIFY(!user.find<QLabel>("verdict").visibleRegion().isEmpty());
        user.clickButton("Try a random brain");
        WAIT_UNTIL(!user.find<QLabel>("verdict").text().toLower().startsWith(verdict));
    }

    void anExportIsPreviewedAndEqualsTheCommands_data()
    {
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("command");
        QTest::newRow("strip") << Qt::Key_1 << "a.png" << QStringList{"strip"};
        QTest::newRow("plot") << Qt::Key_3 << "b.png" << QStringList{"plot", "--kind", "fitness"};
        QTest::newRow("table") << Qt::Key_4 << "a.csv" << QStringList{"export", "--table", "trace"};
    }

    void anExportIsPreviewedAndEqualsTheCommands()
    {
        QFETCH(Qt::Key, key);
        QFETCH(QString, name);
        QFETCH(QStringList, command);
        const Driver user;
        user.press(key, Qt::ControlModifier);
        auto& dialog = user.find<ExportDialog>();
        QTRY_VERIFY_WITH_TIMEOUT(!dialog.preview().isNull(), kPatience);
        QVERIFY(countPixels(dialog.preview(), Qt::white, 0) <
                dialog.preview().width() * dialog.preview().height() * 0.97);

        const QSignalSpy saved(&dialog, &ExportDialog::saved);
        dialog.saveTo(user.scratch().path(name));
        QTRY_COMPARE_WITH_TIMEOUT(saved.count(), 1, kPatience);
        QCOMPARE(runProgram(command << "example:agent-3"
                                    << "--out" << user.scratch().path("command-" + name))
                     .status,
                 0);
        if (name.endsWith("csv"))
            QCOMPARE(readAll(user.scratch().path(name)), readAll(user.scratch().path("command-" + name)));
        else // Less the captions, whose font is the platform's.
            QCOMPARE(QImage(user.scratch().path(name)).copy(100, 100, 300, 200),
                     QImage(user.scratch().path("command-" + name)).copy(100, 100, 300, 200));
    }

    void aPlotCanBeCopiedAndAVideoCancelled()
    {
        const Driver user;
        user.press(Qt::Key_3, Qt::ControlModifier);
        user.find<ExportDialog>().findChild<QPushButton*>("copy")->click();
        QCOMPARE(QGuiApplication::clipboard()->image().width(), 2125);
        delete &user.find<ExportDialog>();

        user.find<QAction>("Video").trigger();
        auto& dialog = user.find<ExportDialog>();
        QTRY_VERIFY_WITH_TIMEOUT(!dialog.preview().isNull(), kPatience);
        const Scratch frames;
        dialog.saveTo(frames.path("walk.png"));
        QTRY_VERIFY_WITH_TIMEOUT(dialog.findChildren<QProgressBar*>().last()->value() > 0, kPatience);
        Driver::click(*dialog.findChild<QPushButton*>("close"));
        WAIT_UNTIL_EQUAL(frames.contents(), QStringList());
        QVERIFY(dialog.isVisible() && !dialog.isSaving());
    }

    void withoutFfmpegAVideoIsOfferedAsGif()
    {
        const Driver user;
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", user.scratch().path("").toUtf8());
        user.find<QAction>("Video").trigger();
        user.find<QPushButton>("saveExport").click();
        QCOMPARE(user.find<QFileDialog>().defaultSuffix(), "gif");
    }
};

ZOO_TEST_IN(Application, DissectingTest)
#include "dissecting_test.moc"
