#pragma once

// toml++ 3.3 asserts some things that a damaged file makes false, just before it reports the damage. Under
// NDEBUG it has Clang assume them instead. This includes it with neither.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
