#include "ui/actions/actions.h"
#include "ui/lesson/presenter.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

void focusFirstControl(QWidget& panel)
{
    for (QWidget* widget : panel.findChildren<QWidget*>())
        if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus))
            return widget->setFocus(Qt::ShortcutFocusReason);
}

} // namespace

void addPanelActions(QMenu& menu, Docks& docks, const Presenter& presenter, QMainWindow& window)
{
    QMenu* goTo = menu.addMenu("&Go to");
    QMenu* shown = menu.addMenu("&Panels");
    goTo->setToolTipsVisible(true);
    shown->setToolTipsVisible(true);
    goTo->addAction(makeAction(goTo, "3D view", "Give it the keyboard", Qt::ALT | Qt::Key_0,
                               [&window] { window.centralWidget()->setFocus(); }));
    for (int key = Qt::Key_1; QDockWidget* dock : docks.panels()) {
        const auto visit = [dock, &docks, &presenter] {
            if (presenter.isPresenting() && docks.isInSight(dock->windowTitle())) {
                docks.hide(dock->windowTitle());
            } else {
                docks.reveal(dock->windowTitle());
                focusFirstControl(*dock->widget());
            }
        };
        QAction* go =
            makeAction(goTo, dock->windowTitle() + " panel",
                       "Bring it into sight. When presenting, the same key hides it again",
                       key <= Qt::Key_9 ? Qt::ALT | static_cast<Qt::Key>(key++) : QKeySequence(), visit);
        const auto followOffer = [go, dock] { go->setVisible(dock->toggleViewAction()->isVisible()); };
        QObject::connect(dock->toggleViewAction(), &QAction::visibleChanged, go, followOffer);
        followOffer();
        goTo->addAction(go);
        shown->addAction(dock->toggleViewAction());
    }
    menu.addAction(makeAction(&menu, "&Reset the layout", "Put the panels back where they began", {},
                              [&docks, &window, original = window.saveState()] {
                                  docks.leaveWorkspace();
                                  window.restoreState(original);
                              }));
}

} // namespace zoo
