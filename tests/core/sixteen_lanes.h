#pragma once

#include "core/physics/batch/batch_world.h"

namespace zoo::testing {

/// The stepper's own source over sixteen lanes of plain IEEE arithmetic with fused multiply-adds, in place of
/// Highway. It computes what AVX-512 must, slowly, on any processor.
std::unique_ptr<BatchWorld> makeSixteenLaneWorld(const Body& body, const WorldSettings& settings);

} // namespace zoo::testing
