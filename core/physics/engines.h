#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// The engine that defines the physics: every replay and every champion's score comes from it.
constexpr std::string_view kReferenceEngine = "ode";

/// The engines that search can use. The first is the default.
std::vector<std::string> engineNames();

/// Why the batch engine hands this body to ODE, and what would help. Null if it does not.
const char* whyNotBatch(const Body& body, const WorldSettings& world);

std::unique_ptr<Physics> makePhysics(std::string_view engine, const std::shared_ptr<const Body>& body,
                                     const WorldSettings& world);

} // namespace zoo
