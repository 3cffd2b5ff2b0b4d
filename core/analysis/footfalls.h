#pragma once

#include <Eigen/Core>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace zoo {

/// A foot in a steady gait.
struct FootTiming {
    Eigen::Vector2d place; ///< m, forward and to the left, at rest.
    double dutyFactor = 0;
    std::optional<double> phase; ///< In strides, after any moment that all the feet share.
};

/// "walk", "trot", "pace", "bound", "gallop" or "pronk"; on two legs "walk", "run" or "hop"; and on more than
/// four also "tripod", "tetrapod" or "wave". Empty unless the feet are in pairs, and all keep such a pattern.
std::string_view nameGait(std::span<const FootTiming> feet);

/// Which feet were down at each moment of a trial. Its measures take time in proportion to its length, so a
/// search can afford them for every trial, as it cannot those of `measureGait`.
class Footfalls {
public:
    using Contacts = uint8_t; ///< A bit for each foot.
    static constexpr size_t kMostFeet = 8;

    void clear() { m_moments.clear(); }
    void add(Contacts contacts) { m_moments.push_back(contacts); }
    size_t size() const { return m_moments.size(); }

    // These leave out the first tenth, in which the gait is still starting.
    double dutyFactor(int foot) const;
    /// In moments: the median over the feet that step. Nothing if none does.
    std::optional<double> stridePeriod(int feet) const;
    /// With the phases of the middles of the feet's stances.
    std::vector<FootTiming> timings(std::span<const Eigen::Vector2d> places) const;

private:
    std::span<const Contacts> steady() const { return std::span(m_moments).subspan(m_moments.size() / 10); }
    /// The middle of each whole stance, in moments. A hop much shorter than the foot's swings is a bounce.
    std::vector<double> stances(int foot) const;

    std::vector<Contacts> m_moments;
};

} // namespace zoo
