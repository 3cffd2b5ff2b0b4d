// Newton's method, for one body or for a robot and its block together.

#if defined(ZOO_BATCH_SOLVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_SOLVER_INL_H
#undef ZOO_BATCH_SOLVER_INL_H
#else
#define ZOO_BATCH_SOLVER_INL_H
#endif

#include "core/physics/batch/batch_world.h"
#include "core/physics/batch/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// The lanes that need another round.
struct Unconverged {
    Mask wrong; ///< Some row did not follow its line.
    Mask rough; ///< The change was large, and rounding errs in proportion to it.

    HWY_INLINE Mask either() const { return wrong | rough; }
};

/// Brings a system, which is Constraints or a Pushing, to the one set of velocities that satisfies its rows.
class Solver {
public:
    explicit Solver(bool accelerated) : m_accelerated(accelerated) {}

    template <class System>
    void solve(System& system, Mask lanes)
    {
        converge(system, Frictionless, lanes);
        system.addFriction();
        converge(system, WithFriction, lanes);
    }

    SolverWork work() const { return m_work; }

private:
    // Rounds before the line search begins. Most solves end within them, and sooner without it.
    static constexpr int kBoldRounds = 8;
    static constexpr int kBoldAcceleratedRounds = 12;
    static constexpr int kMostRounds = 100;
    static constexpr int kHalvings = 12; ///< In a line search.

    /// (rad/s)². A secant takes several rounds to creep to a row's elastic range. An accelerated solver bets
    /// on its getting there, warily at first with friction, and stops betting before it could go round in
    /// circles.
    float bet(Pass pass, int round) const
    {
        constexpr int kBettingRounds = 6;
        if (!m_accelerated || round >= kBettingRounds)
            return 0;
        return pass == Frictionless ? 10 : 0.2F * static_cast<float>(1 << round);
    }

    template <class System>
    void converge(System& system, Pass pass, Mask lanes)
    {
        system.warmStart(pass);
        for (int round = 0; round < kMostRounds && any(lanes); ++round) {
            const Unconverged unconverged = system.improve(lanes, bet(pass, round));
            if (round >= (m_accelerated ? kBoldAcceleratedRounds : kBoldRounds) && any(unconverged.wrong))
                undoOvershoot(system, unconverged.wrong);
            lanes = unconverged.either();
            ++m_work.rounds;
        }
        system.saveWarmStart(pass);
        ++m_work.solves;
        m_work.unconverged += any(lanes) ? 1 : 0;
    }

    /// Goes back along the last change to where the energy is least, which is where the impulses do no work.
    /// That keeps the search from going round in circles.
    template <class System>
    static void undoOvershoot(System& system, Mask lanes)
    {
        const auto ofLinks = system.surplusWork();
        const Mask overshot = lanes & (ofLinks.atEnd + system.workShortBy(0) < 0);
        if (!any(overshot))
            return;
        Real share = 0;
        float stride = 1;
        for (int halving = 0; halving < kHalvings; ++halving) {
            stride /= 2;
            const Real further = share + stride;
            const Real work =
                plusProduct(ofLinks.atEnd, further, ofLinks.perShare) + system.workShortBy(further);
            share = choose(overshot & (work < 0), further, share);
        }
        system.retreat(share);
    }

    bool m_accelerated;
    SolverWork m_work;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
