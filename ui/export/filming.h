#pragma once

#include "core/dissect/race.h"
#include "render/programme.h"

#include <QPolygonF>
#include <QString>

namespace zoo {

/// What a strip or a video is made of.
struct Footage {
    Cast cast; ///< With finished recordings.
    QString title;
    QString subtitle;
    QString caption;                    ///< For a film: the subtitle, less whatever would give its end away.
    std::optional<Programme> programme; ///< Then the cast is its first act's.
    QPolygonF scores;                   ///< A story's champions', by generation.

    /// Of a champion's trial, with the intact one as a ghost if that is given. `fitness` is its score as a
    /// champion.
    static Footage of(const std::shared_ptr<const Recording>& trial,
                      const std::shared_ptr<const Recording>& intact, const QString& caption,
                      std::optional<double> fitness = {});
    static Footage ofRace(Cast runners) { return {std::move(runners), "Race", {}}; }

    /// `run`, if there is one, is whose story it is.
    static Footage ofProgramme(Programme programme, const Run* run);
    /// `name` begins the subtitle.
    static Footage ofTested(const TestedTrial& trial, const std::string& name);
    /// One for each of a run's champions, in ODE, for a plate.
    static std::vector<Footage> ofChampions(const Run& run, std::span<const int> generations);

    bool isOfOne() const { return cast.front().role == Actor::Role::Subject; }
    /// With no camera yet.
    Shot shotAt(double time) const { return programme ? programme->shotAt(time) : Shot{castAt(cast, time)}; }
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
    bool dark = false;

    const Scenery& scenery() const { return dark ? kDarkScenery : kLightScenery; }
    /// Throws an InputError if the range is not inside the footage.
    std::pair<double, double> timeRange(const Footage& footage) const;
};

/// Balls that hold the whole cast at each of these times.
std::vector<Ball> sweptExtent(const Cast& cast, std::span<const double> times, bool relativeToSubject);

} // namespace zoo
