#include "core/tasks/river/puzzle.h"
#include "render/tasks/river/cell_colour.h"
#include "tests/ui/driver.h"
#include "ui/view/path_map.h"

#include <QComboBox>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class CrossingTest : public QObject {
    Q_OBJECT

private slots:
    void theRiverIsChosenBesideTheBodiesAndAnyStageCanBeReplayed()
    {
        const Driver user;
        QTest::keyClick(&user.find<QComboBox>("task"), Qt::Key_End);
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), "example:river-crosser");
        QVERIFY(user.settle() && user.lab().draft.settings().task == "river");
        QVERIFY(matchesShipped(user.score(), *user.bench().subject()->storedFitness));

        const Recording& trial = *user.bench().trial();
        int frame = 0;
        while (trial.trackedPosition(frame).x() < 13)
            ++frame;
        user.pauseAt(frame * trial.step());
        QVERIFY(countPixels(user.seen(user.view()), cellColour(Cell::Water), 40) > 2000);
        VERIFY_CONTAINS(user.view().caption()[2], "carrying a stone");

        user.clickTab("Paths");
        QTest::keyClick(&user.find<QComboBox>("stage"), Qt::Key_Up);
        QVERIFY(user.settle());
        const QJsonValue replay =
            runProgram({"replay", "example:river-crosser", "--stage", "Bridge", "--seed", "1", "--json"})
                .json();
        QVERIFY(replay["solved"].isBool() && user.score() == replay["fitness"].toDouble());
    }

    void aPaintedPuzzleIsTriedAndIsTheSameFromItsFile()
    {
        const Driver user("example:river-crosser");
        user.clickTab("Paths");
        user.pauseAt(0);
        auto& map = user.find<PathMap>("river map");
        const auto onMap = [&](double x, double y) {
            return QPointF(map.xAxis->coordToPixel(x), map.yAxis->coordToPixel(y));
        };
        Driver::drag(map, onMap(16, 0), onMap(16, 19)); // In one stroke, a wall of traps before the food.
        QVERIFY(user.settle());
        const Start puzzle = user.bench().scenario().start;
        for (int row = 0; row < RiverMap::kSide; ++row)
            QCOMPARE(mapOf(puzzle).at({16, row}), Cell::Trap);
        QVERIFY(user.bench().trial()->outcome()->ending != kSolved);
        const double score = user.score();

        std::ostringstream text;
        writePuzzle(text, puzzle);
        const QString file = user.scratch().write("wall.toml", QByteArray::fromStdString(text.str()));
        user.clickButton("As scored");
        user.lab().opener.open(file);
        WAIT_UNTIL(mapOf(user.bench().scenario().start).painted);
        QVERIFY(user.settle());
        QCOMPARE(user.score(), score);
        QCOMPARE(runProgram({"replay", "example:river-crosser", "--puzzle", file, "--json"})
                     .json()["fitness"]
                     .toDouble(),
                 score);
        QVERIFY(runProgram({"check", file, "--json"}).json()["food"].toInt() > 0);
    }
};

ZOO_TEST_IN(Application, CrossingTest)
#include "crossing_test.moc"
