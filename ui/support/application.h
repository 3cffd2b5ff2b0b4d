#pragma once

#include <QApplication>

namespace zoo {

/// Qt, set up as the window, the exports and the tests all need it.
class Application : public QApplication {
public:
    Application(int& argc, char** argv);
    ~Application() override;

    /// For commands that draw figures. It needs no display, and uses none.
    static std::unique_ptr<Application> headless();

    bool notify(QObject* receiver, QEvent* event) override;
};

} // namespace zoo
