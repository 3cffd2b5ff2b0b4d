#pragma once

#include "core/trial/recording.h"

#include <iosfwd>

namespace zoo {

enum class Staging {
    Travelling, ///< Over its ground.
    InPlace,    ///< As on a treadmill, with no ground, which suits a slide or a web page.
};

/// A recorded trial as binary glTF 2.0, in metres with Y up: a node for each link, moved by one animation,
/// and a mesh for each part.
void writeAnimation(std::ostream& stream, const Recording& trial, Staging staging = Staging::Travelling);

} // namespace zoo
