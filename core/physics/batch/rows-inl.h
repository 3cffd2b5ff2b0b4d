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

    /// Takes the line from the present demand to the estimate. A held row that is expected to come off its
    /// bound so keeps some mass; with none, it would be thrown right across its narrow elastic range.
    HWY_INLINE void aim()
    {
        constexpr float kTiny = 1e-30F;
        impulse = bounded(demand);
        const Real secant = abs(impulse - estimate) / max(abs(demand - estimate), kTiny);
        mass = choose((low < demand) & (demand < high), stiffness, secant * stiffness);
    }

    /// Follows a change of its speed. Returns the error of the line in the impulse that it then gives.
    HWY_INLINE Real follow(Real speedChange)
    {
        const Real expected = minusProduct(impulse, mass, speedChange);
        change = speedChange;
        demand = minusProduct(demand, stiffness, speedChange);
        estimate = bounded(expected);
        aim();
        return abs(impulse - expected);
    }
};

/// The rows that some lane needs in this step, and their warm start from the last.
class Rows {
public:
    explicit Rows(int most) { m_rows.reserve(most); }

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

    /// Expects the impulses of the last step. In a steady gait it goes further and expects the same rows to
    /// be elastic, which ends the search in one round if it is right, but prolongs it if it is far wrong.
    void warmStart(Pass pass, bool alwaysSteady)
    {
        const Mask steady = alwaysSteady ? everyLane() : m_steady[pass];
        for (Row* row : m_rows) {
            const Mask elastic = row->isElasticAt(row->lastDemand[pass]);
            row->estimate = row->bounded(row->lastDemand[pass]);
            row->aim();
            row->mass = choose(steady, only(elastic, row->stiffness), row->mass);
            row->impulse = choose(steady, choose(elastic, row->demand, row->estimate), row->impulse);
        }
    }

    void saveWarmStart(Pass pass)
    {
        Mask steady = everyLane();
        for (Row* row : m_rows) {
            steady = except(steady, row->isElasticAt(row->demand) ^ row->isElasticAt(row->lastDemand[pass]));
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
            row->aim();
        }
    }

private:
    int64_t m_step = 1;
    std::vector<Row*> m_rows;
    /// For each pass, the lanes in which no row changed state in the last step.
    std::array<Mask, 2> m_steady{noLane(), noLane()};
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
