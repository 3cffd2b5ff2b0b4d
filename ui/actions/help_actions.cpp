#include "ui/actions/actions.h"
#include "ui/support/widgets.h"

#include <QDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace zoo {
namespace {

QString shortcutRows(const QMenu& menu)
{
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            rows += shortcutRows(*action->menu());
        else if (!action->shortcut().isEmpty() && action->isVisible())
            rows += QString("<tr><td width=120><b>%1</b></td><td>%2</td></tr>")
                        .arg(action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped(),
                             action->iconText().toHtmlEscaped());
    }
    return rows;
}

/// Made from the menus themselves, so that it cannot fall out of date.
void showShortcuts(QWidget& window)
{
    QString rows;
    for (const QAction* heading : window.findChild<QMenuBar*>()->actions())
        rows += QString("<tr><td colspan=2><h3>%1</h3></td></tr>").arg(heading->iconText()) +
                shortcutRows(*heading->menu());
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keyboard shortcuts");
    auto* text = new QTextBrowser;
    text->setHtml("<table cellspacing=3>" + rows + "</table>");
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->resize(440, 600);
    dialog->show();
}

void showAbout(QWidget& window)
{
    QMessageBox::about(
        &window, "About Zoopraxis",
        "<h3>Zoopraxis " ZOOPRAXIS_VERSION "</h3>"
        "<p>A lab for watching, evolving and dissecting the gaits of simulated creatures.</p>"
        "<p>It implements J. Bongard and R. Pfeifer (2002), <i>A Method for Isolating Morphological Effects "
        "on Evolved Behaviour</i>, and A. Stanton and A. Channon (2016), <i>Neuroevolution of Feedback "
        "Control for Object Manipulation by 3D Agents</i>. The bodies are reconstructed from the papers' "
        "text.</p>"
        "<p>Free software under the GNU General Public License, version 3 or later, with no warranty.</p>");
}

} // namespace

void addHelpActions(QMenu& menu, QWidget& window)
{
    menu.addAction(makeAction(&menu, "&Keyboard shortcuts", "List every key", Qt::Key_F1,
                              [&window] { showShortcuts(window); }));
    menu.addAction(makeAction(&menu, "&About Zoopraxis", "The version, the papers and the licence", {},
                              [&window] { showAbout(window); }));
}

} // namespace zoo
