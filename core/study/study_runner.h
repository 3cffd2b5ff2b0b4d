#pragma once

#include "core/study/study.h"

#include <functional>
#include <stop_token>

namespace zoo {

/// Which of a study's runs one call is to see to. A run is always in the same shard as its origin.
struct StudyShare {
    int shard = 0; ///< From 0.
    int shards = 1;
    std::optional<std::string> stage;
};

struct StudyTally {
    int runs = 0;     ///< In the share.
    int finished = 0; ///< With their measurements, now or before.
    int worked = 0;   ///< Of those, the ones that this call had work to do on.
    double share = 0; ///< Of the work that there was to do.
    double secondsLeft = 0;
    std::vector<std::string> notes;    ///< Such as of a damaged run that was made again.
    std::vector<std::string> failures; ///< The other runs carry on after one.
};

/// Does whatever the folder lacks, a run to a thread, until it is done or stopped. Threads with no run left
/// help the others. `report` is called often, from any of them, one at a time.
StudyTally runStudy(const Study& study, const std::filesystem::path& folder, const StudyShare& share,
                    int threads, const std::stop_token& stop = {},
                    const std::function<void(const StudyTally&)>& report = {});

} // namespace zoo
