#pragma once

#include "core/body/part_plan.h"

#include <map>

namespace zoo {

/// All that a walker's file says, as values that can be changed and written out again. Unlike BodyText it
/// keeps no comments or templates, and is quick enough to make thousands of bodies.
struct Blueprint {
    struct Piece : PartPlan {
        std::vector<std::string> parentNames; ///< In place of `parents`.
        int parent = -1;                      ///< The piece that its first copy grows from.
        int copies = 1;
        bool onMidline = true; ///< Whether each of its copies is midway between left and right.
    };

    explicit Blueprint(const Body& body);

    /// Brings the pieces' `parent`, `copies` and `onMidline` up to date with the body that `text` gave.
    void survey(const Body& body);
    /// With all that hangs from it, and their sensors. `body` is the one that was last surveyed.
    void remove(int piece, const Body& body);
    /// As a person would type it: directions to a tenth of a degree, and defaults left out.
    std::string text() const;

    std::string name;
    std::string title;
    std::string description;
    std::string tracked; ///< Empty for the root.
    int legs = 0;
    std::vector<BodySetting> settings;
    std::optional<PdMotors> pd;
    std::map<std::string, std::vector<std::string>>
        sensors; ///< Parts' names under "touch", "angle" and "tilt".
    double clockPeriod = 0;
    std::vector<Piece> pieces;
};

/// Points a piece's shape and its growth along a unit vector.
void aim(PartPlan& plan, const Eigen::Vector3d& direction);
/// Whether its shape lies along its growth, with no roll, as `aim` leaves it.
bool liesAlongItsGrowth(const PartPlan& plan);

/// The same body with these in place of its own settings. The rest of its text stays as it is.
std::shared_ptr<const Body> withSettings(const Body& body, const std::vector<BodySetting>& settings);

} // namespace zoo
