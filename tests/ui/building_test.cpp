#include "core/body/body_file.h"
#include "core/store/run_writer.h"
#include "core/support/units.h"
#include "tests/ui/driver.h"
#include "ui/editor/editor_panel.h"
#include "ui/editor/modeller.h"
#include "ui/picture/annotations.h"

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

    /// Waits until the 3D view shows the body as it is now, and is still.
    static const ModelView& settled(const Driver& user)
    {
        const Modeller& modeller = user.find<Modeller>();
        const auto ready = [&] {
            return modeller.model() && user.view().isStill() &&
                   modeller.model()->shot().cast[0].recording == user.view().shot().cast[0].recording &&
                   user.view().shot().cast[0].recording == user.bench().trial() && user.bench().isSettled();
        };
        if (!QTest::qWaitFor(ready, kPatience))
            throw std::runtime_error("the modeller never showed the body");
        return *modeller.model();
    }

    /// `place` is in half lengths, widths and heights from the torso's centre.
    static QPointF onTorso(const Driver& user, const Eigen::Vector3d& place)
    {
        const ModelView& model = settled(user);
        const Part& torso = model.body().parts[0];
        return model.seen(torso.pose * halfExtents(torso.solid).cwiseProduct(place));
    }

    static QPointF handleOf(const Driver& user, const std::string& part, Handle::Kind kind)
    {
        const ModelView& model = settled(user);
        for (const Handle& handle : user.find<Modeller>().handles())
            if (handle.kind == kind && model.body().parts[handle.part].name == part)
                return model.seen(handle.place.point);
        throw std::runtime_error(part + " shows no such handle");
    }

private slots:
    void aStandingQuadrupedWithATailTakesAFewMouseActionsAndNoTyping()
    {
        const Driver user;
        user.clickButton("Edit body");
        user.clickButton("Blank");
        Driver::click(user.view(), onTorso(user, {0.75, -1, 0.3}));
        Driver::click(user.view(), onTorso(user, {-0.7, -1, -0.2}));
        const QPointF sky(30, 100);
        Driver::drag(user.view(), sky, sky + QPointF(220, 0)); // Round to its back.
        Driver::click(user.view(), onTorso(user, {-1, 0.1, 0.3}));
        const QPointF tip = handleOf(user, "tail", Handle::Kind::Tip);
        Driver::drag(user.view(), tip, tip + QPointF(-25, -45)); // The seventh action.

        const Body& body = settled(user).body();
        WAIT_UNTIL_EQUAL(user.find<QLabel>("body verdict").text(), "It stands, on 4 parts.");
        QVERIFY(body.parts.size() == 10 && body.motors.size() == 9 &&
                body.sensorCount(SensorKind::Touch) == 4);
        const Part& tail = body.parts.back();
        QVERIFY(tail.name == "tail" && isOnMidline(body, 9) && tail.solid.length > 0.55);
        QVERIFY(tail.pose.translation().z() > body.parts[0].pose.translation().z() + 0.1);
    }

    void anEditedBodyIsNotCaptionedAsTheShippedOneAndTakesTheNameTyped()
    {
        const Driver user;
        user.clickButton("Edit body");
        const auto caption = [&] { return bodyTitle({user.find<EditorPanel>().document().body()}); };
        QCOMPARE(caption(), "My spider");
        auto& name = user.find<QLineEdit>("body name");
        name.selectAll();
        QTest::keyClicks(&name, "Boris\r");
        QCOMPARE(caption(), "Boris");
        user.clickButton("Undo");
        QCOMPARE(caption(), "My spider");
    }

    void eachHandleFollowsThePointerAndADragIsOneUndo()
    {
        const Driver user;
        user.clickButton("Edit body");
        user.clickButton("Blank");
        Driver::click(user.view(), onTorso(user, {0.75, -1, 0}));
        BodyDocument& document = user.find<EditorPanel>().document();
        const Modeller& modeller = user.find<Modeller>();
        const QString before = document.text();

        QWindow* window = user.window().windowHandle();
        const QPointF from = handleOf(user, "right shin", Handle::Kind::Tip);
        const auto inWindow = [&](const QPointF& point) {
            return user.view().mapTo(&user.window(), point).toPoint();
        };
        QTest::mousePress(window, Qt::LeftButton, {}, inWindow(from));
        for (int step = 1; step <= 5; ++step) {
            const QPointF to = from + step * QPointF(9, -4);
            QTest::mouseMove(window, inWindow(to));
            const ModelView& model = *modeller.model();
            QVERIFY(QLineF(model.seen(placementOf(model.body(), model.plans(), 2).tip), to).length() < 3);
        }
        QTest::mouseRelease(window, Qt::LeftButton, {}, inWindow(from + QPointF(45, -20)));
        QVERIFY(document.text() != before);
        user.clickButton("Undo");
        QCOMPARE(document.text(), before);

        const auto shin = [&] { return plansOf(*document.body())[2]; };
        const PartPlan first = shin();
        const auto onShin = [&] {
            return settled(user).seen(settled(user).body().parts[2].pose * Eigen::Vector3d(0, 0, 0.08));
        };
        Driver::drag(user.view(), onShin(), onShin() + QPointF(14, 0));
        QVERIFY(shin().solid.radius > 1.3 * first.solid.radius && shin().mass > first.mass);

        const auto onThigh = [&](Handle::Kind kind) { return handleOf(user, "right thigh", kind); };
        const auto hip = [&] { return plansOf(*document.body())[1]; };
        Driver::click(user.view(), onThigh(Handle::Kind::Tip));
        const QPointF high = onThigh(Handle::Kind::HighStop);
        Driver::drag(user.view(), high, (high + onThigh(Handle::Kind::LowStop)) / 2);
        QVERIFY(hip().axes[0].high < toRadians(20) && qFuzzyCompare(hip().axes[0].low, toRadians(-45)));
        Driver::drag(user.view(), onThigh(Handle::Kind::Axle), onThigh(Handle::Kind::Axle) + QPointF(30, 15));
        QVERIFY(hip().axes[0].direction.z() < 0.9);
        const double forward = document.body()->links[1].anchor.x();
        Driver::drag(user.view(), onThigh(Handle::Kind::Base), onTorso(user, {-0.5, -1, 0}));
        QVERIFY(forward > 0.4 && std::abs(document.body()->links[1].anchor.x() + 0.3) < 0.02); // m
        QCOMPARE(document.history().count(), 5);
    }

    void fourClicksOnAddALegMakeACreatureThatStands()
    {
        const Driver user;
        user.clickButton("Edit body");
        user.clickButton("Blank");
        for (int click = 0; click < 4; ++click)
            user.clickButton("Add a leg");
        WAIT_UNTIL_EQUAL(user.find<QLabel>("body verdict").text(), "It stands, on 4 parts.");

        user.find<QDoubleSpinBox>("stiffness").setValue(12);
        user.find<QDoubleSpinBox>("damping").setValue(0.5);
        const std::vector<JointAxis> axes = user.find<EditorPanel>().document().body()->axes;
        QVERIFY(std::ranges::count(axes, 12.0, &JointAxis::stiffness) == 2 &&
                std::ranges::count(axes, 0.5, &JointAxis::damping) == 2);
        user.find<QDoubleSpinBox>("length").setValue(0.05);
        user.find<QDoubleSpinBox>("offset left").setValue(0.05);
        WAIT_UNTIL(user.find<QLabel>("body verdict").text().contains("thigh-2\" is hidden inside \"torso\""));
    }

    void aNewLeggedBodyIsBuiltEvolvedAndReopened()
    {
        Driver user;
        user.type("population", "16");
        user.type("generations", "2");
        user.clickButton("Edit body");
        BodyDocument& document = user.find<EditorPanel>().document();
        user.clickButton("Blank");
        WAIT_UNTIL_EQUAL(user.find<QLabel>("body verdict").text(), "It stands, on 1 part.");
        user.clickButton("Add a leg");
        for (const char* mirror : {"left-right", "front-back"})
            user.find<QCheckBox>(mirror).click();
        WAIT_UNTIL_EQUAL(user.find<QLabel>("body verdict").text(), "It stands, on 4 parts.");
        user.find<QDoubleSpinBox>("mass").setValue(2);
        QCOMPARE(document.body()->mass(), 18.0);
        user.clickButton("Undo");
        QCOMPARE(document.body()->mass(), 14.0);
        user.clickButton("Redo");

        const QString file = user.scratch().path("mine.toml");
        document.save(file);
        user.clickButton("Evolve");
        WAIT_UNTIL(user.lab().openRun.run() && user.lab().openRun.run()->finished() &&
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
        user.clickButton("Edit body");
        settled(user);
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
        WAIT_UNTIL_EQUAL(document.errorLine(), 9);
        QCOMPARE(user.find<QPlainTextEdit>("body text").extraSelections().front().cursor.blockNumber(), 8);
        files.write("mine.toml", QByteArray(spider).replace("legs = 4", "legs = 5"));
        WAIT_UNTIL_EQUAL(document.body()->legs, 5);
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
        WAIT_UNTIL(user.lab().openRun.run());
        QCOMPARE(user.lab().openRun.run()->experiment.body->axes[0].high, toRadians(150));
    }

    void editingAnotherBodyAsksAboutTheLastOnesEdits()
    {
        const Driver user;
        user.clickButton("Edit body");
        user.find<QDoubleSpinBox>("mass").setValue(5);
        user.clickButton("Edit body");
        user.lab().opener.open("example:agent-10");
        WAIT_UNTIL_EQUAL(user.lab().draft.body()->name, "agent-10");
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
        QVERIFY(user.lab().draft.settings().step == 0.01);
        QCOMPARE(user.lab().draft.settings().population, resolveSettings({{"preset", "quick"}}).population);

        Experiment other{loadBody("agent-1")};
        other.settings.population = 8;
        const RunWriter written(files.file("other.zoorun"), Run::begin(other), Overwrite::No);
        for (const auto& [file, body] :
             {std::pair{files.path("other.zoorun"), "agent-1"}, {"agent-2", "agent-2"}}) {
            user.lab().opener.open(file);
            WAIT_UNTIL_EQUAL(user.lab().draft.body()->name, body);
        }
        QVERIFY(user.lab().draft.settings().step == 0.02);
        QCOMPARE(user.lab().draft.settings().population, resolveSettings({{"preset", "quick"}}).population);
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
        WAIT_UNTIL(user.view().caption().contains("scored as forward - energy"));
    }
};

ZOO_TEST_IN(Application, BuildingTest)
#include "building_test.moc"
