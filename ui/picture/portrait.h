#pragma once

#include "render/shot.h"

#include <QSize>

namespace zoo {

/// A body at rest, framed for a small picture of this size.
Shot portrait(const std::shared_ptr<const Body>& body, const Scenery& scenery, const QSize& size);

} // namespace zoo
