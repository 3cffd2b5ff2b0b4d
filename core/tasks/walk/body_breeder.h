#pragma once

#include "core/tasks/walk/body_budget.h"

namespace zoo {

/// Makes random variations on bodies, within an experiment's budget. Each result loads, saves and simulates.
class BodyBreeder {
public:
    struct Offspring {
        std::shared_ptr<const Body> body;
        std::string change; ///< "grew thigh and shin"
    };

    explicit BodyBreeder(const Experiment& experiment);

    /// The experiment's own body, within the budget. One with no motors is given random limbs. Throws an
    /// InputError that begins with `where` if that cannot be done.
    Offspring found(Random& random, const std::string& where) const;
    /// A small change, which the same brain fits. Failing that, the same body.
    std::shared_ptr<const Body> nudge(const std::shared_ptr<const Body>& body, Random& random) const;
    /// A large one: under `shape`, of its parts or joints. Failing that, the same body.
    Offspring mutate(const std::shared_ptr<const Body>& body, Random& random) const;
    /// What `nudge` does, in a word.
    std::string describeNudges() const { return m_shapes ? "reshaped" : "resized"; }

private:
    /// Changes about `count` of its sizes, and under `shape` of its directions.
    void perturb(Blueprint& blueprint, double count, double strength, Random& random) const;
    /// Each says what it did, or nothing if it could not.
    std::string restructure(Blueprint& blueprint, const Body& body, Random& random) const;
    std::string grow(Blueprint& blueprint, Random& random) const;
    std::string growLimbs(Blueprint& blueprint, int parent, Random& random) const;
    Blueprint::Piece& addSegment(Blueprint& blueprint, int parent, const std::string& stem,
                                 const Eigen::Vector3d& direction, double radius, Random& random) const;
    /// Null unless the experiment can be run with it.
    std::shared_ptr<const Body> buildRestructured(const Blueprint& blueprint) const;

    Experiment m_experiment;
    BodyBudget m_budget;
    bool m_shapes;
};

/// Throws an InputError that begins with `where` if the body is to evolve, but cannot.
void requireEvolvableBody(const Experiment& experiment, const std::string& where);

} // namespace zoo
