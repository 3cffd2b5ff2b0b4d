#pragma once

#include "core/trial/settings.h"

namespace zoo {

/// A digest of how this build on this machine draws random numbers and simulates, in ODE and in the
/// settings' engine, with their kind of contacts.
/// Where two agree, a seed gives the same run on both.
std::string arithmeticFingerprint(const Settings& settings);

} // namespace zoo
