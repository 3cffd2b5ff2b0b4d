#include "core/physics/engines.h"

#include "core/physics/ode_world.h"
#include "core/support/registry.h"

namespace zoo {
namespace {

using EngineRegistry = Registry<Physics, const std::shared_ptr<const Body>&, const WorldSettings&>;

const EngineRegistry& engines()
{
    static const EngineRegistry registry{
        EngineRegistry::entry<OdeWorld>(kReferenceEngine),
    };
    return registry;
}

} // namespace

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
