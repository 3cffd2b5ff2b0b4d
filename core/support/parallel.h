#pragma once

#include "core/support/progress.h"

#include <tbb/parallel_for.h>

#include <mutex>

namespace zoo {

/// Calls `work` with each index below `count`, on every core, and reports each one as it is done.
inline void forEachInParallel(size_t count, const Progress& progress, const std::function<void(size_t)>& work)
{
    std::mutex reporting;
    size_t done = 0;
    progress.reached(0);
    tbb::parallel_for(size_t{0}, count, [&](size_t index) {
        work(index);
        const std::scoped_lock lock(reporting);
        progress.reached(1.0 * ++done / count);
    });
}

} // namespace zoo
