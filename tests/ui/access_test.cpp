#include "tests/ui/driver.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class AccessTest : public QObject {
    Q_OBJECT

    /// The parts of a larger control, and the buttons that every dialog has, speak for themselves.
    static bool isControl(const QWidget* widget)
    {
        for (const QWidget* outer = widget->parentWidget(); outer; outer = outer->parentWidget())
            if (outer->inherits("QComboBox") || outer->inherits("QAbstractSpinBox") ||
                outer->inherits("QTabBar") || outer->inherits("QDialogButtonBox") ||
                outer->inherits("QAbstractItemView"))
                return false;
        return !widget->objectName().startsWith("qt_") &&
               std::ranges::any_of(std::array{"QAbstractButton", "QComboBox", "QAbstractSpinBox", "QLineEdit",
                                              "QSlider", "QAbstractItemView", "QPlainTextEdit"},
                                   [widget](const char* kind) { return widget->inherits(kind); });
    }

    static QString describe(const QWidget& widget)
    {
        return QStringList{widget.window()->windowTitle(), widget.metaObject()->className(),
                           widget.objectName(), widget.property("text").toString()}
            .join(" / ");
    }

private slots:
    void everyControlHasATooltipAndAWayInByKeyboard()
    {
        const Driver user("lesson:block");
        QStringList faults;
        const auto inspect = [&] {
            for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
                if (isControl(widget) && widget->toolTip().isEmpty())
                    faults << "no tooltip: " + describe(*widget);
                // The toolbar repeats the menus.
                if (isControl(widget) && !(widget->focusPolicy() & Qt::TabFocus) &&
                    !widget->parent()->inherits("QToolBar"))
                    faults << "no focus: " + describe(*widget);
            }
        };
        for (const char* name : {"Frame strip", "Video", "Plot", "Table", "Add this scene to a lesson",
                                 "New A/B", "Edit body"}) {
            user.find<QAction>(name).trigger();
            inspect();
            if (QWidget* dialog = QApplication::activeModalWidget())
                dialog->close();
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("\n")));
    }

    void noTwoActionsShareAKeyAndEachExplainsItself()
    {
        const Driver user("lesson:sensors");
        user.press(Qt::Key_F11);
        QSet<QKeySequence> keys;
        for (const QMenu* menu : user.window().findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                if (action->isSeparator() || action->menu())
                    continue;
                QVERIFY2(action->toolTip() != action->iconText(), qPrintable(action->text()));
                for (const QKeySequence& key :
                     action->isEnabled() ? action->shortcuts() : QList<QKeySequence>()) {
                    QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                    keys << key;
                }
            }
        }
        QVERIFY(keys.size() > 50);
    }

    void aKeyBringsEachPanelIntoSight()
    {
        const Driver user;
        user.press(Qt::Key_7, Qt::AltModifier);
        WAIT_UNTIL(!user.find<QDockWidget>("Paths").visibleRegion().isEmpty());
        user.press(Qt::Key_4, Qt::AltModifier);
        WAIT_UNTIL(user.find<QWidget>("sensors").hasFocus());
    }
};

ZOO_TEST_IN(Application, AccessTest)
#include "access_test.moc"
