#pragma once

#include "ui/state/opener.h"
#include "ui/state/parade.h"

namespace zoo {

/// The window's documents. Panels observe them and act on them, and never call each other.
struct Lab {
    Messages messages;
    Playback playback;
    Bench bench{playback};
    Draft draft;
    OpenRun openRun{bench, messages};
    Evolver evolver{draft, openRun, messages};
    Parade parade{evolver, openRun, bench, messages};
    Opener opener{draft, openRun, evolver, bench, messages};
};

} // namespace zoo
