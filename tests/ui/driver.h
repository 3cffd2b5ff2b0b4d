#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/testing.h"
#include "ui/main_window.h"
#include "ui/support/application.h"
#include "ui/support/user_files.h"
#include "ui/view/scene_view.h"

#define WAIT_UNTIL(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, zoo::testing::kMoment)
#define WAIT_UNTIL_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, zoo::testing::kMoment)

namespace zoo::testing {

/// How long to wait for long work, in ms: a minute. A slow build raises Qt Test's limit, and this with it.
inline const int kPatience = std::max(60'000, qEnvironmentVariableIntValue("QTEST_FUNCTION_TIMEOUT") / 5);
inline const int kMoment = kPatience / 12; ///< For anything else.

/// The real window, with settings and a data folder of its own, worked through its window system's events.
class Driver {
public:
    explicit Driver(const QString& file = {});
    ~Driver();

    /// Closes the window and opens another, as a user's next launch would.
    void relaunch(const QString& file = {});

    MainWindow& window() const { return *m_window; }
    Lab& lab() const { return m_window->lab(); }
    Bench& bench() const { return lab().bench; }
    SceneView& view() const { return find<SceneView>(); }
    const Scratch& scratch() const { return m_scratch; }

    template <class Widget>
    Widget& find(const QString& name = {}) const
    {
        auto* found = m_window->findChild<Widget*>(name);
        if (!found)
            throw std::runtime_error("the window has no widget called " + name.toStdString());
        return *found;
    }

    /// Whichever widget is on top at that point gets the click.
    static void click(const QWidget& widget, const QPointF& point);
    static void click(const QWidget& widget);
    static void drag(const QWidget& widget, const QPointF& from, const QPointF& to);
    static void hover(const QWidget& widget, const QPointF& point);
    /// The visible button of the action with this name.
    void clickButton(const QString& name) const;
    void clickTab(const QString& title) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& field, const QString& text) const;

    /// Waits until the trials have ended, and the view shows them at the cursor.
    [[nodiscard]] bool settle() const;
    void pauseAt(double seconds) const;
    /// A widget's pixels, read back from the screen.
    QImage seen(const QWidget& widget) const;
    double score() const { return bench().trial()->outcome()->fitness; }

private:
    Scratch m_scratch;
    std::unique_ptr<MainWindow> m_window;
};

/// The pixels within a little of a colour.
int countPixels(const QImage& picture, const QColor& colour, int tolerance = 24);

} // namespace zoo::testing
