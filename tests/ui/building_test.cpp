#include "core/body/body_file.h"
#include "tests/ui/driver.h"
#include "ui/editor/editor_panel.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class BuildingTest : public QObject {
    Q_OBJECT

    static void answer(const Driver& user, QMessageBox::StandardButton button)
    {
        user.find<QMessageBox>().button(button)->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private slots:
    void aNewLeggedBodyIsBuiltEvolvedAndReopened()
    {
        Driver user;
        user.type("population", "16");
        user.type("generations", "2");
        user.clickButton("Edit body");
        BodyDocument& document = user.find<EditorPanel>().document();
        user.clickButton("Blank");
        QTRY_COMPARE(user.find<QLabel>("body verdict").text(), "It stands, on 1 part.");
        user.clickButton("Add a leg");
        for (const char* mirror : {"left-right", "front-back"})
            user.find<QCheckBox>(mirror).click();
        QTRY_COMPARE(user.find<QLabel>("body verdict").text(), "It stands, on 4 parts.");
        user.find<QDoubleSpinBox>("mass").setValue(2);
        QCOMPARE(document.body()->mass(), 18.0);
        user.clickButton("Undo");
        QCOMPARE(document.body()->mass(), 14.0);
        user.clickButton("Redo");

        const QString file = user.scratch().path("mine.toml");
        document.save(file);
        user.clickButton("Evolve");
        QTRY_VERIFY(user.lab().run() && user.lab().run()->finished() &&
                    user.lab().activity() == Lab::Activity::Idle);
        QCOMPARE(user.window().size(), QSize(1280, 720)); // The usual panels are back, in the same room.
        const QString run = user.lab().runName();
        const double best = user.lab().run()->history.back().champion->fitness;

        user.relaunch(run);
        QVERIFY(user.score() == best && user.bench().trial()->body().motors.size() == 8);
        QCOMPARE(user.bench().trial()->body().source, loadBody(file.toStdString())->source);
    }

    void aClickInTheViewChoosesAPartAndABadEditChangesNothing()
    {
        const Driver user;
        user.press(Qt::Key_S);
        user.clickButton("Edit body");
        user.clickButton("Rest pose");
        QTRY_COMPARE(user.view().caption()[1], "rest pose");
        QVERIFY(user.settle());
        const Shot& shot = user.view().shot();
        const Eigen::Vector3d foot = shot.camera.project(shot.cast[0].partPose(8).translation(),
                                                         {user.view().width(), user.view().height()});
        Driver::click(user.view(), {foot.x(), foot.y()});
        QCOMPARE(user.find<QLineEdit>("part name").text(), "foot");

        BodyDocument& document = user.find<EditorPanel>().document();
        user.find<QCheckBox>("angle").click(); // A foot has no joint.
        VERIFY_CONTAINS(user.find<QLabel>("body verdict").text(), "has no joint");
        QVERIFY(!document.isModified() && !user.find<QCheckBox>("angle").isChecked() &&
                document.body()->name == "my-agent-3");
        VERIFY_CONTAINS(inputErrorOf([&] { document.save(SOURCE_DIR "/morphologies/agent-3.toml"); }),
                        "is a shipped body");
    }

    void aFileReloadsLiveWithItsErrorInPlaceAndNoEditIsLost()
    {
        const Scratch files;
        const QByteArray spider = QByteArray::fromStdString(loadBody("agent-3")->source);
        const Driver user(files.write("mine.toml", spider));
        user.clickButton("Edit body");
        BodyDocument& document = user.find<EditorPanel>().document();
        user.find<QDoubleSpinBox>("mass").setValue(5);

        files.write("mine.toml", QByteArray(spider).replace("legs = 4", "legs = four"));
        QTRY_COMPARE(document.errorLine(), 9);
        QCOMPARE(user.find<QPlainTextEdit>("body text").extraSelections().front().cursor.blockNumber(), 8);
        files.write("mine.toml", QByteArray(spider).replace("legs = 4", "legs = 5"));
        QTRY_COMPARE(document.body()->legs, 5);
        user.clickButton("Undo");
        user.clickButton("Undo");
        QCOMPARE(document.body()->mass(), 21.0);

        user.window().close();
        answer(user, QMessageBox::Cancel);
        QVERIFY(user.window().isVisible() && document.body()->mass() == 21.0);
        user.window().close();
        answer(user, QMessageBox::Save);
        QVERIFY(!user.window().isVisible() && loadBody(files.file("mine.toml"))->mass() == 21.0);
    }

    void aFormulaIsCheckedAsItIsTyped()
    {
        const Driver user;
        auto& field = user.find<QWidget>("fitness");
        QTest::keyClicks(field.findChild<QLineEdit*>(), " - enrgy");
        VERIFY_CONTAINS(field.findChild<QLabel*>()->text(), "Did you mean \"energy\"");
        QCOMPARE(user.lab().draft().settings.fitness, "forward");
    }
};

ZOO_TEST_IN(Application, BuildingTest)
#include "building_test.moc"
