#pragma once

#include "render/shot.h"

#include <QString>

namespace zoo {

/// What a strip or a video is made of.
struct Footage {
    Cast cast; ///< With finished recordings.
    QString title;
    QString subtitle;

    /// Of a champion's trial, with the intact one as a ghost if that is given. `fitness` is its score as a
    /// champion.
    static Footage of(const std::shared_ptr<const Recording>& trial,
                      const std::shared_ptr<const Recording>& intact, const QString& caption,
                      std::optional<double> fitness = {});
    static Footage ofRace(Cast runners) { return {std::move(runners), "Race", {}}; }

    bool isRace() const { return !cast.front().name.empty(); }
    /// s. The whole trial, or as much as there is of one that diverged.
    double duration() const;
};

/// Where the camera is, and when it runs.
struct Filming {
    Viewpoint viewpoint;
    bool tracking = true;
    std::optional<double> from; ///< s
    std::optional<double> to;
    bool timeStamps = true;

    /// Throws an InputError if the range is not inside the footage.
    std::pair<double, double> timeRange(const Footage& footage) const;
};

/// Balls that hold the whole cast at each of these times.
std::vector<Ball> sweptExtent(const Cast& cast, std::span<const double> times, bool relativeToSubject);

} // namespace zoo
