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

void addSwitch(QMenu& menu, const QString& text, const QString& tip, const QKeySequence& key,
               const std::function<void(bool)>& set)
{
    QAction* action = makeAction(&menu, text, tip, key);
    action->setCheckable(true);
    action->setChecked(true);
    QObject::connect(action, &QAction::toggled, &menu, set);
    menu.addAction(action);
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
    menu.addSeparator();
    addSwitch(menu, "Camera &follows", "Keep the creature in the middle", Qt::Key_F,
              [&view](bool on) { view.setFollowing(on); });
    addSwitch(menu, "&Sensor beads", "Show the sensors on the creature", Qt::Key_S,
              [&view](bool on) { view.setBeadsShown(on); });
    addThemeChoice(*menu.addMenu("&Theme"));
}

} // namespace zoo
