#pragma once

#include "core/body/blueprint.h"
#include "core/trial/experiment.h"

#include <set>

namespace zoo {

/// `evolve_body` and the budgets.
std::vector<Setting> bodySettings();
bool evolvesBody(const Settings& settings);

/// m. The diagonal of the box round it at rest.
double sizeOf(const Body& body);
/// N·m. The sum of its motors' ceilings. A PD motor has none, and counts as the setting's.
double torqueOf(const Body& body, const Settings& settings);

/// What an evolved body may not exceed, so that evolution cannot win by growing, and the rules that keep it a
/// creature that could be built.
class BodyBudget {
public:
    explicit BodyBudget(const Experiment& experiment);

    double mass() const { return m_mass; }     ///< kg
    double torque() const { return m_torque; } ///< N·m
    double size() const { return m_size; }     ///< m

    /// Whether the body's file lets a piece change at all.
    static bool isFree(const PartPlan& piece);
    /// Multiplies a piece's length and thickness, as far as it may vary. It keeps its density, and what is
    /// attached to it moves with its surface.
    void resize(Blueprint& blueprint, int piece, double length, double thickness) const;
    /// Multiplies one of a joint's stops in the same way.
    void moveStop(Blueprint::Piece& piece, int axis, double JointAxis::* stop, double factor) const;

    /// Shares out the mass and the torque, shrinks it if it is too large, and builds it. Null if it does not
    /// load, cannot be brought within the budget, or has parts that are loose or in each other's way.
    std::shared_ptr<const Body> build(Blueprint blueprint) const;

private:
    const Blueprint::Piece* original(const Blueprint::Piece& piece) const;
    /// Keeps a value within a factor of its first, or else between the bounds that any new piece has.
    double bounded(double value, std::optional<double> first, std::optional<double> factor, double least,
                   double most) const;
    void shareMass(Blueprint& blueprint) const;
    void shareTorque(Blueprint& blueprint) const;
    bool isSound(const std::shared_ptr<const Body>& body, const Blueprint& blueprint) const;

    Experiment m_experiment;
    Blueprint m_first;
    bool m_shapes;
    double m_mass;
    double m_torque;
    double m_size;
    double m_strongest; ///< N·m. No motor's ceiling is raised beyond it.
    double m_widestGap; ///< m
    std::set<std::pair<std::string, std::string>>
        m_firstClashes; ///< By the pieces' names. They stay allowed.
};

} // namespace zoo
