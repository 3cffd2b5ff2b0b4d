#include "core/physics/engines.h"

#include "core/physics/batch/batch_world.h"
#include "core/physics/batch/block_collider.h"
#include "core/physics/batch/model.h"
#include "core/physics/ode/ode_world.h"
#include "core/support/registry.h"

namespace zoo {
namespace {

using EngineRegistry = Registry<Physics, const std::shared_ptr<const Body>&, const WorldSettings&>;

/// The batch stepper, or ODE for the few bodies on which it could not agree with ODE.
std::unique_ptr<Physics> makeFastest(const std::shared_ptr<const Body>& body, const WorldSettings& world)
{
    if (whyNotBatch(*body, world))
        return std::make_unique<OdeWorld>(body, world);
    return makeBatchWorld(*body, world);
}

const EngineRegistry& engines()
{
    static const EngineRegistry registry{
        {"batch", makeFastest},
        EngineRegistry::entry<OdeWorld>(kReferenceEngine),
    };
    return registry;
}

} // namespace

const char* whyNotBatch(const Body& body, const WorldSettings& world)
{
    if (world.block && !batch::canMeetBlock(body))
        return "the stepper can push the block only with a body whose parts are all boxes";
    if (!batch::fitsSinglePrecision(body, world))
        return "the lightest link is too light for single precision (more substeps, or more mass, would "
               "help)";
    return nullptr;
}

std::vector<std::string> engineNames()
{
    return engines().names();
}

std::unique_ptr<Physics> makePhysics(std::string_view engine, const std::shared_ptr<const Body>& body,
                                     const WorldSettings& world)
{
    return engines().make(engine, body, world);
}

} // namespace zoo
