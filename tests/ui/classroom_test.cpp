#include "core/study/class_lab.h"
#include "tests/ui/driver.h"
#include "ui/dialogs/marking_dialog.h"
#include "ui/lesson/lesson_dialog.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class ClassroomTest : public QObject {
    Q_OBJECT

private slots:
    void aShippedLessonIsRewordedAndReorderedAsACopy()
    {
        const Driver user("lesson:footprints");
        const LessonPlayer& player = user.find<LessonPlayer>();
        WAIT_UNTIL(player.lesson());
        const Lesson before = *player.lesson();
        user.press(Qt::Key_F2);
        auto& dialog = user.find<LessonDialog>();
        dialog.findChild<QLineEdit*>("Lesson")->setText("Week 3");
        dialog.findChild<QListWidget*>("Steps")->setCurrentRow(2);
        dialog.findChild<QPlainTextEdit*>("Text")->setPlainText("<b>New</b>\nwords");
        dialog.findChild<QAction*>("Earlier")->trigger();
        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save)->click();
        WAIT_UNTIL_EQUAL(player.lesson()->title, "Week 3");
        const Lesson saved = loadLesson(player.name().toStdString());
        QVERIFY(saved.steps[1].title == before.steps[2].title && saved.steps[1].text == "<b>New</b> words");
        QVERIFY(saved.steps[2].text == before.steps[1].text && player.step() == 1);
    }

    void aTemplateFromTheFormIsWhatTheClassIsMarkedAgainstAndThenTheyRace()
    {
        const Driver user;
        Experiment lab = user.lab().draft.experiment();
        applyAssignments(
            lab.settings,
            {{"population", "8"}, {"generations", "2"}, {"seconds", "1"}, {"fitness", "thriftiest"}});
        const QString model = user.scratch().path("lab.toml");
        saveTemplate(lab, model.toStdString(), Overwrite::No);
        for (const auto& [student, change] : {std::pair{"ann", "seed=4"}, {"bo", "hidden=5"}}) {
            const QString folder = user.scratch().path("in/") + student;
            QDir().mkpath(folder);
            QCOMPARE(
                runProgram({"evolve", model, "--set", change, "--out", folder + "/" + change + ".zoorun"})
                    .status,
                0);
        }
        user.scratch().write("in/cy.zoorun", "torn");

        auto* dialog = new MarkingDialog(user.lab(), user.scratch().path("in"), &user.window());
        dialog->show();
        dialog->mark(model);
        const auto* table = dialog->findChild<QTableWidget*>();
        QTRY_COMPARE_WITH_TIMEOUT(table->rowCount(), 3, kPatience);
        QVERIFY(table->item(0, 1)->text() == "reproduced" && table->item(0, 5)->text().isEmpty());
        QCOMPARE(table->item(1, 5)->text(), "hidden=5");
        QCOMPARE(table->item(2, 1)->text(), "unreadable");
        dialog->findChild<QAction*>("Race the class")->trigger();
        WAIT_UNTIL_EQUAL(std::ssize(user.bench().entrants()), 2);
        QCOMPARE(std::ranges::count(user.bench().entrants(), "ann", &Entrant::name), 1);
    }
};

ZOO_TEST_IN(Application, ClassroomTest)
#include "classroom_test.moc"
