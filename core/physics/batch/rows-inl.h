// Motors, stops and contacts are all rows: bounded impulses that each ask for one speed.

#if defined(ZOO_BATCH_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_ROWS_INL_H
#undef ZOO_BATCH_ROWS_INL_H
#else
#define ZOO_BATCH_ROWS_INL_H
#endif

#include "core/physics/simd/algebra-inl.h"

#include <limits>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// ODE solves each step twice: the loads that it finds without friction set the bounds on friction.
enum Pass { Frictionless, WithFriction };

constexpr float kUnbounded = std::numeric_limits<float>::infinity();

/// Gives an impulse in proportion to the speed that it lacks, as far as its bounds allow. Within them it is
/// elastic; beyond them it is held. In a lane that has no use for it, both bounds are zero.
struct Row {
    Real demand; ///< The impulse that it would give if it had no bounds.
    Real low;
    Real high;

    // Newton's method takes it for a straight line: after a change of speed, it gives impulse − mass ×
    // change.
    Real impulse;
    Real mass;
    Real estimate; ///< Of its final impulse.
    Real change;   ///< Of its speed, in the last round.

    std::array<Real, 2> lastDemand; ///< At the end of each pass of the step `lastStep`.
    int64_t lastStep;
    float stiffness; ///< The impulse with which it answers each unit of speed that it lacks.

    HWY_INLINE Real bounded(Real value) const { return min(max(value, low), high); }
    HWY_INLINE Mask isElasticAt(Real value) const { return (low < high) & (low <= value) & (value <= high); }

    HWY_INLINE Real actual() const { return bounded(demand); }

    /// Takes the secant from the present demand to the estimate. A held row that is expected to come off its
    /// bound so keeps some mass; with none, it would be thrown right across its narrow elastic range. A boost
    /// above 1 steepens the line about the estimate, at most to the elastic one.
    HWY_INLINE void aim(Real boost)
    {
        constexpr float kTiny = 1e-30F;
        const Real excess = actual() - estimate;
        const Real share = abs(excess) / max(abs(demand - estimate), kTiny) * boost;
        const Mask elastic = ((low < demand) & (demand < high)) | (1 < share);
        impulse = choose(elastic, demand, plusProduct(actual(), excess, boost - 1));
        mass = choose(elastic, stiffness, share * stiffness);
    }

    /// Follows a change of its speed. Returns the error of the line in the impulse that it then gives.
    HWY_INLINE Real follow(Real speedChange, Real boost)
    {
        const Real expected = minusProduct(impulse, mass, speedChange);
        change = speedChange;
        demand = minusProduct(demand, stiffness, speedChange);
        estimate = bounded(expected);
        const Real error = abs(actual() - expected);
        aim(boost);
        return error;
    }
};

/// The rows that some lane needs in this step, and their warm start from the last.
class Rows {
public:
    Rows(int most, bool accelerated) : m_accelerated(accelerated) { m_rows.reserve(most); }

    /// For one lane. Rows that the last step lacked have no warm start anyway.
    void clearWarmStart(int lane)
    {
        const Mask fresh = oneLane(lane);
        for (const Pass pass : {Frictionless, WithFriction}) {
            m_steady[pass] = m_steady[pass] | fresh;
            for (Row* row : m_rows)
                row->lastDemand[pass] = choose(fresh, 0, row->lastDemand[pass]);
        }
    }

    void beginStep()
    {
        m_rows.clear();
        ++m_step;
    }

    /// Sums depend on order, so two rows must always be added in the same one.
    HWY_INLINE void add(Row& row, float stiffness, Real lackingSpeed, Real low, Real high)
    {
        if (row.lastStep != m_step - 1)
            row.lastDemand = {0, 0};
        row.lastStep = m_step;
        row.stiffness = stiffness;
        row.demand = lackingSpeed * stiffness;
        row.change = 0;
        row.low = low;
        row.high = high;
        m_rows.push_back(&row);
    }

    /// Expects the impulses of the last step. With friction, an accelerated solver expects those that it has
    /// just found without, where there are any.
    void warmStart(Pass pass, bool alwaysSteady)
    {
        constexpr float kBoost = 3; // The frictionless pass starts furthest from its answer.
        const size_t solved = m_accelerated && pass == WithFriction ? m_solved : 0;
        const Real boost = m_accelerated && pass == Frictionless ? kBoost : 1;
        for (size_t index = 0; index < m_rows.size(); ++index) {
            Row& row = *m_rows[index];
            row.estimate = row.bounded(index < solved ? row.demand : row.lastDemand[pass]);
            row.aim(boost);
        }
        m_solved = m_rows.size();
        if (!m_accelerated)
            keepElastic(pass, alwaysSteady);
    }

    void saveWarmStart(Pass pass)
    {
        Mask steady = everyLane();
        for (Row* row : m_rows) {
            if (!m_accelerated)
                steady =
                    except(steady, row->isElasticAt(row->demand) ^ row->isElasticAt(row->lastDemand[pass]));
            row->lastDemand[pass] = only(row->low < row->high, row->demand);
        }
        m_steady[pass] = steady;
    }

    /// The work of the impulses over the last change, had it stopped short by this share of it.
    Real workShortBy(Real share) const
    {
        Real work = 0;
        for (const Row* row : m_rows)
            work = plusProduct(work, row->change,
                               row->bounded(plusProduct(row->demand, share * row->stiffness, row->change)));
        return work;
    }

    /// Takes back a share of the last change.
    void retreat(Real share)
    {
        for (Row* row : m_rows) {
            row->demand = plusProduct(row->demand, share * row->stiffness, row->change);
            row->aim(1);
        }
    }

private:
    /// In a steady gait, the plain solver goes further and expects the same rows to be elastic. That ends the
    /// search in one round if it is right, but prolongs it if it is far wrong.
    void keepElastic(Pass pass, bool alwaysSteady)
    {
        const Mask steady = alwaysSteady ? everyLane() : m_steady[pass];
        for (Row* row : m_rows) {
            const Mask elastic = row->isElasticAt(row->lastDemand[pass]);
            row->mass = choose(steady, only(elastic, row->stiffness), row->mass);
            row->impulse = choose(steady, choose(elastic, row->demand, row->estimate), row->impulse);
        }
    }

    bool m_accelerated;
    size_t m_solved = 0; ///< How many rows the last pass had.
    int64_t m_step = 1;
    std::vector<Row*> m_rows;
    /// For each pass, the lanes in which no row changed state in the last step.
    std::array<Mask, 2> m_steady{noLane(), noLane()};
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
