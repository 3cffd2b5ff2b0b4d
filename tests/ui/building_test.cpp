#include "core/body/body_file.h"
#include "core/store/run_writer.h"
#include "core/support/units.h"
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
        QTRY_VERIFY(user.lab().openRun.run() && user.lab().openRun.run()->finished() &&
                    user.lab().evolver.isIdle());
        QCOMPARE(user.window().size(), QSize(1280, 720)); // The usual panels are back, in the same room.
        const QString run = user.lab().openRun.name();
        const double best = user.lab().openRun.run()->history.back().champion->trialFitness;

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

    void whatIsTypedCountsWhateverIsDoneNext()
    {
        const Scratch files;
        const Driver user(files.write("mine.toml", QByteArray::fromStdString(loadBody("agent-3")->source)));
        user.clickButton("Edit body");
        const auto type = [&](const char* field, const char* text) {
            auto& box = user.find<QDoubleSpinBox>(field);
            box.setFocus();
            box.selectAll();
            QTest::keyClicks(&box, text);
        };
        type("mass", "4");
        user.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadBody(files.file("mine.toml"))->mass(), 20.0);
        type("mass", "5");
        user.find<QCheckBox>("tilt").click();
        QCOMPARE(user.find<EditorPanel>().document().body()->mass(), 21.0);
        user.find<PartsPage>().select(1);
        type("high stop", "170");
        user.clickButton("Evolve this body");
        QTRY_VERIFY(user.lab().openRun.run());
        QCOMPARE(user.lab().openRun.run()->experiment.body->axes[0].high, toRadians(150));
    }

    void editingAnotherBodyAsksAboutTheLastOnesEdits()
    {
        const Driver user;
        user.clickButton("Edit body");
        user.find<QDoubleSpinBox>("mass").setValue(5);
        user.clickButton("Edit body");
        user.lab().opener.open("example:agent-10");
        QTRY_COMPARE(user.lab().draft.body()->name, "agent-10");
        user.clickButton("Edit body");
        answer(user, QMessageBox::Discard);
        QCOMPARE(user.find<EditorPanel>().document().body()->name, "my-agent-10");
    }

    void aBodysSettingsComeAndGoWithItAlone()
    {
        const Scratch files;
        const QByteArray spider = QByteArray::fromStdString(loadBody("agent-3")->source);
        const Driver user(files.write("fine.toml", spider + "\n[settings]\nstep = 0.01\n"));
        user.find<QDialog>("settings").findChild<QDialogButtonBox*>()->buttons().back()->click(); // Quick.
        QVERIFY(user.lab().draft.settings().step == 0.01 &&
                user.lab().draft.settings().population == resolveSettings({{"preset", "quick"}}).population);

        Experiment other{loadBody("agent-1")};
        other.settings.population = 8;
        const RunWriter written(files.file("other.zoorun"), Run::begin(other), Overwrite::No);
        for (const auto& [file, body] :
             {std::pair{files.path("other.zoorun"), "agent-1"}, {"agent-2", "agent-2"}}) {
            user.lab().opener.open(file);
            QTRY_COMPARE(user.lab().draft.body()->name, body);
        }
        QVERIFY(user.lab().draft.settings().step == 0.02 &&
                user.lab().draft.settings().population == resolveSettings({{"preset", "quick"}}).population);
    }

    void aFormulaIsCheckedAsItIsTypedAndAppliesOnlyWhole()
    {
        const Driver user;
        auto& dialog = user.find<QDialog>("settings");
        const auto& field = user.find<QWidget>("fitness");
        auto* line = field.findChild<QLineEdit*>();
        dialog.open();
        line->deselect();
        QTest::keyClicks(line, " - 0.01 * enrgy");
        user.find<QDoubleSpinBox>("friction").setValue(2);
        QTest::keyClick(line, Qt::Key_Return);
        VERIFY_CONTAINS(field.findChild<QLabel*>()->text(), "Did you mean \"energy\"");
        QVERIFY(dialog.isVisible() && line->text().endsWith("enrgy"));
        QTest::keyClick(line, Qt::Key_Escape);
        QVERIFY(user.lab().draft.settings().fitness == "forward" && line->text() == "forward");

        dialog.open();
        line->selectAll();
        QTest::keyClicks(line, "Forward - energy");
        QTest::keyClick(line, Qt::Key_Escape);
        user.lab().opener.tryRandomBrain();
        QTRY_VERIFY(user.view().caption().contains("scored as forward - energy"));
    }
};

ZOO_TEST_IN(Application, BuildingTest)
#include "building_test.moc"
