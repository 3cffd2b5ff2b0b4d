#include "core/body/body_file.h"
#include "core/evolve/judge.h"
#include "tests/ui/driver.h"
#include "ui/dialogs/plate_dialog.h"
#include "ui/editor/editor_panel.h"
#include "ui/export/family_plate.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class FamilyTest : public QObject {
    Q_OBJECT

private slots:
    void anEvolvedBodysAncestorsAreShownPlayedExportedAndEdited()
    {
        const Scratch files;
        const std::string spider = loadBody("agent-3")->source + "# Mine.\n";
        const Driver user(files.write("mine.toml", QByteArray::fromStdString(spider)));
        QVERIFY(!user.find<QDockWidget>("Family").isVisible());
        user.lab().draft.setSettings(resolveSettings({{"evolve_body", "shape"},
                                                      {"seconds", "2"},
                                                      {"generations", "6"},
                                                      {"heat_rounds", "2"},
                                                      {"seed", "1"}}));
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().openRun.run() && user.lab().openRun.run()->finished() &&
                                     user.lab().evolver.isIdle(),
                                 2 * kPatience);
        const Run run = *user.lab().openRun.run();
        const Creatures family = familyOf(run);
        auto& list = user.find<QListWidget>("ancestors");
        QVERIFY(family.size() >= 3 && list.count() == std::ssize(family) && !list.visibleRegion().isEmpty());
        const auto picture = [&](int row) {
            return list.item(row)->icon().pixmap(list.iconSize()).toImage();
        };
        QTRY_VERIFY_WITH_TIMEOUT(qAlpha(picture(list.count() - 1).pixel(1, 1)) > 0, kPatience);
        QVERIFY(picture(0) != picture(list.count() - 1));

        for (const int row : {0, 1}) {
            Driver::click(*list.viewport(), list.visualItemRect(list.item(row)).center());
            WAIT_UNTIL(user.bench().subject()->experiment.body == family[row]->body);
            QVERIFY(user.settle());
        }
        QCOMPARE(user.score(), creatureAsChampion(run, family[1]).trialFitness);

        user.find<QAction>("Plate of the family").trigger();
        auto& plate = user.find<PlateDialog>();
        QTRY_VERIFY_WITH_TIMEOUT(!plate.preview().isNull(), 2 * kPatience);
        plate.close();

        user.lab().openRun.followNewest();
        user.find<QAction>("Edit body").trigger();
        BodyDocument& document = user.find<EditorPanel>().document();
        QVERIFY(document.body()->source == family.back()->body->source && document.body()->source != spider);
        QVERIFY(document.path().isEmpty()); // Saving must not replace the body that it evolved from.
    }
};

ZOO_TEST_IN(Application, FamilyTest)
#include "family_test.moc"
