#include "tests/ui/driver.h"
#include "ui/view/path_map.h"

#include <QListWidget>

using namespace zoo;
using namespace zoo::testing;

class PushingTest : public QObject {
    Q_OBJECT

private slots:
    void theQuadrupedIsInTheGalleryWithItsOwnSettings()
    {
        const Driver user;
        auto& gallery = user.find<QListWidget>("gallery");
        gallery.scrollToBottom();
        Driver::click(*gallery.viewport(), gallery.visualItemRect(gallery.item(10)).center());
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), "example:block-pusher");
        QVERIFY(user.settle());
        QVERIFY(matchesShipped(user.score(), *user.bench().subject()->storedFitness) && user.score() > 10);
        QVERIFY(!user.find<QWidget>("tournaments").isHidden() &&
                user.find<QWidget>("generations").isHidden());
        user.pauseAt(20);
        const QColor ground =
            user.seen(user.view()).pixelColor(user.view().width() / 2, user.view().height() - 40);
        QVERIFY(ground.red() >
                ground.blue() + 15); // The heat map is warm near the block; bare ground is cool.
    }

    void aDraggedBlockIsGoneAfter()
    {
        const Driver user("example:block-pusher");
        user.press(Qt::Key_F8);
        for (int i = 0; i < 4; ++i)
            user.press(Qt::Key_Minus);
        user.pauseAt(0);
        const auto onScreen = [&](const Eigen::Vector3d& point) {
            const Eigen::Vector3d seen =
                user.view().shot().camera.project(point, {user.view().width(), user.view().height()});
            return QPointF(seen.x(), seen.y());
        };
        Driver::drag(user.view(), onScreen({20, 20, 1}), onScreen({14, 25, 1}));
        QVERIFY(user.settle());
        VERIFY_NEAR((user.bench().scenario().start.block - Eigen::Vector2d(14, 25)).norm(), 0, 0.2);
        QVERIFY(user.bench().trial()->blockReached());
    }

    void theMapMovesTheStartAndSetsUpThePapersTrials()
    {
        const Driver user("example:block-pusher");
        user.clickTab("Paths");
        user.pauseAt(0);
        auto& map = user.find<PathMap>("block map");
        const auto onMap = [&](double x, double y) {
            return QPointF(map.xAxis->coordToPixel(x), map.yAxis->coordToPixel(y));
        };
        const Start shown = user.bench().scenario().start;
        Driver::drag(map, onMap(shown.x, shown.y), onMap(30, 10));
        QVERIFY(user.settle());
        VERIFY_NEAR(user.bench().trial()->trackedPosition(0).x(), 30, 0.5);

        user.clickButton("Approach");
        QVERIFY(user.settle());
        const QJsonValue replay =
            runProgram({"replay", "example:block-pusher", "--start", "5,5", "--seconds", "120", "--json"})
                .json();
        QVERIFY(replay["block_reached"].toBool() && replay["block_range"].toDouble() > 1);
        QCOMPARE(user.score(), replay["fitness"].toDouble());

        user.clickButton("As scored");
        QVERIFY(user.settle());
        QVERIFY(matchesShipped(user.score(), replay["stored_fitness"].toDouble()));

        user.clickButton("Control");
        user.lab().opener.open("example:agent-1");
        WAIT_UNTIL_EQUAL(user.lab().playback.duration(),
                         10.0); // The trial's length is not carried to another run.
    }
};

ZOO_TEST_IN(Application, PushingTest)
#include "pushing_test.moc"
