#include "ui/actions/actions.h"
#include "ui/dialogs/marking_dialog.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

void saveFormAsTemplate(Lab& lab, const QString& path)
{
    lab.messages.attempt([&] {
        const Experiment& experiment = lab.draft.experiment();
        experiment.validate("The form");
        const auto body = saveTemplate(experiment, path.toStdString(), Overwrite::Yes);
        rememberFile(path);
        emit lab.messages.notice("Saved as " + path +
                                 (body ? ". Hand it out with " + toQt(body->filename().string()) : ""));
    });
}

} // namespace

void addClassActions(QMenu& menu, Lab& lab, QWidget& window)
{
    QAction* save =
        makeAction(&menu, "Save the form as a lab &template…",
                   "This body and these settings, as a file that gives each student a seed of their own", {},
                   [&lab, &window] {
                       askWhereToSave(&window, "Save the template as", "lab", {"Experiment (*.toml)"},
                                      [&lab](const QString& path) { saveFormAsTemplate(lab, path); });
                   });
    QAction* mark = makeAction(&menu, "Mar&k or race a folder of runs…",
                               "Check the runs that a class has handed in", {}, [&lab, &window] {
                                   askForFolder(&window, "The folder that the runs were handed in to",
                                                [&lab, &window](const QString& folder) {
                                                    (new MarkingDialog(lab, folder, &window))->show();
                                                });
                               });
    save->setEnabled(false);
    QObject::connect(&lab.draft, &Draft::changed, save,
                     [save, &lab] { save->setEnabled(lab.draft.body() != nullptr); });
    menu.addActions({save, mark});
}

} // namespace zoo
