#pragma once

#include "core/dissect/crowd.h"
#include "render/shot.h"

namespace zoo {

/// A crowd's lap, as it is shown.
struct Act {
    Cast cast;
    int generation = 0;
    double pace = 1;     ///< Seconds of its trials in each second of watching.
    double duration = 0; ///< s of watching, with a moment to see how it ended.
    std::optional<Eigen::Vector2d> flag;
};

/// Keeps the flag where the best lap so far ended. Another stage of a curriculum begins afresh.
class RecordKeeper {
public:
    /// The lap, with the flag as it stood before it.
    Act stage(const Lap& lap);

private:
    std::optional<Eigen::Vector2d> m_flag;
    double m_score = 0;
    Start m_start;
};

/// Acts that follow each other on one cursor.
struct Programme {
    std::vector<Act> acts;
    bool isStory = false; ///< Of a run's champions, and not a sample of one generation.

    static Programme ofStory(std::span<const Lap> laps);

    double duration() const { return beginning(std::ssize(acts)); } ///< s
    double beginning(ptrdiff_t act) const;
    /// The one that is on at a time, or else the last.
    int actAt(double time) const;
    /// s, into that act's trials.
    double momentAt(double time) const;
    /// With no camera yet.
    Shot shotAt(double time) const;
};

} // namespace zoo
