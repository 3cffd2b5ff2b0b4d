#pragma once

#include "core/analysis/footfalls.h"
#include "core/tasks/walk/formula.h"
#include "core/trial/experiment.h"

namespace zoo {

/// `descriptors` and `bins`.
std::vector<Setting> descriptorSettings();

/// What tells one gait from another in a map, as the setting `descriptors` asks. docs/map.md defines each.
/// There are none unless the search is map-elites.
class WalkDescriptors {
public:
    explicit WalkDescriptors(const Experiment& experiment);

    const std::vector<Descriptor>& axes() const { return m_axes; }
    bool uses(double WalkMeasures::* measure) const;

    void begin(const Physics& physics, int lane);
    /// Call it once for each step.
    void watch(const Readings& readings);
    std::vector<float> values(int lane, const WalkMeasures& measures) const;
    std::string_view gaitName(int lane) const;

private:
    /// With neither, it is the stride period.
    struct Source {
        double WalkMeasures::* measure = nullptr;
        std::optional<int> foot;
    };

    double m_step; ///< s
    size_t m_steps;
    std::vector<int> m_feet; ///< Parts.
    std::vector<Eigen::Vector2d> m_places;
    std::vector<Descriptor> m_axes;
    std::vector<Source> m_sources;
    std::vector<Footfalls> m_footfalls; ///< For each lane.
};

} // namespace zoo
