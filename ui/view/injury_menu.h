#pragma once

#include "ui/state/bench.h"

class QMenu;

namespace zoo {

/// Fills a menu with the subject's injuries, each of which is ticked while it is done. With a `link`, only
/// those of its joint and its limb.
void addInjuryActions(QMenu& menu, Bench& bench, std::optional<int> link = {});

} // namespace zoo
