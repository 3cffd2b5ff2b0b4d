#include "ui/picture/portrait.h"

#include "core/trial/catalogue.h"
#include "ui/picture/task_ui.h"

namespace zoo {

Shot portrait(const std::shared_ptr<const Body>& body, const Scenery& scenery, const QSize& size)
{
    const Experiment still{body, Settings(taskFor(*body))};
    const Scenario standing{.start = taskUi(still.settings.task).portraitStart(*body), .steps = 0};
    Shot shot{.cast = {{recordTrial(still, Genome(still.geneCount()), standing)}}, .scenery = scenery};
    shot.camera = Camera::framing(shot.cast[0].extent(), {toRadians(-52), toRadians(26), toRadians(24)},
                                  1.0 * size.width() / size.height());
    return shot;
}

} // namespace zoo
