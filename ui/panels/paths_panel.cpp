#include "ui/panels/paths_panel.h"

#include "core/trial/catalogue.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"
#include "ui/view/path_map.h"

namespace zoo {

PathsPanel::PathsPanel(Lab& lab, const QList<QAction*>& actions, QWidget* parent) : QWidget(parent)
{
    auto* plain = new PathMap(lab.bench);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(plain);
    std::map<std::string, QWidget*> pages;
    for (const auto& task : catalogue().tasks()) {
        const std::string& name = task->traits.name;
        QList<QAction*> own = actions;
        own.removeIf(
            [&](const QAction* action) { return action->data().isValid() && action->data() != toQt(name); });
        if (QWidget* page = taskUi(name).makePathsPage(lab, own)) {
            page->layout()->setContentsMargins({});
            page->hide();
            layout->addWidget(pages[name] = page);
        }
    }
    connect(&lab.bench, &Bench::castChanged, this, [plain, pages, &bench = lab.bench] {
        const std::string task = bench.trial() ? bench.trial()->experiment().settings.task : "";
        plain->setVisible(!pages.contains(task));
        for (const auto& [name, page] : pages)
            page->setVisible(name == task);
    });
}

} // namespace zoo
