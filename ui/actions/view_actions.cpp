#include "ui/actions/actions.h"
#include "ui/export/filming.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"
#include "ui/view/scene_view.h"

#include <QActionGroup>
#include <QSettings>

namespace zoo {
namespace {

void addThemeChoice(QMenu& menu)
{
    const int remembered = QSettings().value("theme").toInt();
    auto* group = new QActionGroup(&menu);
    const QStringList names = {"As the &system", "&Light", "&Dark"}; // As in Theme.
    for (int index = 0; index < names.size(); ++index) {
        QAction* action = makeAction(group, names[index], "The window's colours", {}, [index] {
            QSettings().setValue("theme", index);
            applyTheme(static_cast<Theme>(index));
        });
        action->setCheckable(true);
        action->setChecked(index == remembered);
    }
    menu.addActions(group->actions());
}

void addSwitch(QMenu& menu, QAction* action, SceneView& view, bool (SceneView::*get)() const,
               void (SceneView::*set)(bool))
{
    action->setCheckable(true);
    action->setChecked((view.*get)());
    QObject::connect(action, &QAction::triggered, &view, set);
    QObject::connect(&view, &SceneView::switched, action,
                     [action, &view, get] { action->setChecked((view.*get)()); });
    menu.addAction(action);
}

void addOrbiting(QMenu& menu, SceneView& view)
{
    constexpr double kNotch = toRadians(15);
    for (const auto& [name, key, round, up] : {std::tuple{"Orbit left", Qt::Key_Left, -1, 0},
                                               {"Orbit right", Qt::Key_Right, 1, 0},
                                               {"Orbit up", Qt::Key_Up, 0, 1},
                                               {"Orbit down", Qt::Key_Down, 0, -1}})
        menu.addAction(makeAction(
            &menu, name, "Move the camera round the creature", Qt::SHIFT | key,
            [&view, azimuth = round * kNotch, elevation = up * kNotch] { view.orbit(azimuth, elevation); }));
}

} // namespace

void addViewActions(QMenu& menu, SceneView& view)
{
    int key = Qt::Key_F5;
    for (const auto& named : namedViewpoints()) {
        const QString name = toQt(named.first);
        menu.addAction(makeAction(&menu, name.left(1).toUpper() + name.mid(1) + " view",
                                  "Move the camera there", key++,
                                  [&view, viewpoint = named.second] { view.setViewpoint(viewpoint); }));
    }
    menu.addAction(
        makeAction(&menu, "Zoom &in", "Move the camera closer", Qt::Key_Plus, [&view] { view.zoom(1.25); }));
    menu.addAction(
        makeAction(&menu, "Zoom &out", "Move the camera away", Qt::Key_Minus, [&view] { view.zoom(0.8); }));
    addOrbiting(menu, view);
    menu.addSeparator();
    addSwitch(menu, makeAction(&menu, "Camera &follows", "Keep the creature in the middle", Qt::Key_F), view,
              &SceneView::isFollowing, &SceneView::setFollowing);
    addSwitch(menu, makeAction(&menu, "&Sensor beads", "Show the sensors on the creature", Qt::Key_S), view,
              &SceneView::showsBeads, &SceneView::setBeadsShown);
    addThemeChoice(*menu.addMenu("&Theme"));
}

} // namespace zoo
