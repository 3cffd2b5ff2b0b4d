// Motors, springs, stops and contacts: the rows that they make, and how those act on the tree.

#if defined(ZOO_BATCH_CONSTRAINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_CONSTRAINTS_INL_H
#undef ZOO_BATCH_CONSTRAINTS_INL_H
#else
#define ZOO_BATCH_CONSTRAINTS_INL_H
#endif

#include "core/physics/batch/solver-inl.h"
#include "core/physics/batch/tree-inl.h"
#include "core/physics/collider/uneven_ground-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// One body's rows, as a system for the Solver. Each step: `beginStep`, add what acts, and solve.
class Constraints {
public:
    Constraints(const Model& model, Tree& tree)
        : m_model(model),
          m_tree(tree),
          m_level(model.geoms.relief.isLevel()),
          m_rows(kRowsOnAnAxis * static_cast<int>(model.axes.size()) + 3 * model.geoms.contactCount,
                 model.accelerated),
          m_jointRows(model.axes.size()),
          m_contactRows(model.geoms.contactCount),
          m_onLinks(model.links.size())
    {
        for (auto& contacts : m_onLinks)
            contacts.reserve(model.geoms.contactCount);
        m_contacts.reserve(model.geoms.contactCount);
    }

    void clearWarmStart(int lane) { m_rows.clearWarmStart(lane); }

    void beginStep()
    {
        m_rows.beginStep();
        for (JointRows& joint : m_jointRows)
            joint.count = 0;
        for (auto& contacts : m_onLinks)
            contacts.clear();
        m_contacts.clear();
    }

    /// A velocity servo with a ceiling on its torque.
    HWY_INLINE void addMotor(int axis, Real speed, Mask slack)
    {
        const Real most = choose(slack, 0, m_model.axes[axis].motorImpulse);
        addOnAxis(m_jointRows[axis].motor, m_model.stiffness, axis, speed, -most, most);
    }

    /// N·m·s, once the step is solved.
    HWY_INLINE Real motorImpulse(int axis) const { return m_jointRows[axis].motor.actual(); }

    /// An axis's spring, jam and stops, in the lanes that still have its link.
    HWY_INLINE void addPassiveRows(int axis, const Freedom& freedom, Mask lost)
    {
        const Model::Axis& joint = m_model.axes[axis];
        const Real angle = freedom.angle;
        JointRows& rows = m_jointRows[axis];
        if (joint.springStiffness > 0)
            addOnAxis(rows.spring, joint.springStiffness, axis, angle * -joint.springRecovery,
                      choose(lost, 0, -kUnbounded), choose(lost, 0, kUnbounded));
        if (const Mask jammed = except(freedom.jammed, lost); any(jammed))
            addOnAxis(rows.jam, m_model.stiffness, axis, (freedom.jammedAt - angle) * m_model.correction,
                      only(jammed, -kUnbounded), only(jammed, kUnbounded));
        if (const Mask past = except(angle <= joint.low, lost); any(past))
            addOnAxis(rows.lowStop, m_model.normalStiffness, axis, (joint.low - angle) * m_model.correction,
                      0, only(past, kUnbounded));
        if (const Mask past = except(joint.high <= angle, lost); any(past))
            addOnAxis(rows.highStop, m_model.normalStiffness, axis, (joint.high - angle) * m_model.correction,
                      only(past, -kUnbounded), 0);
    }

    HWY_INLINE void addContact(const GroundContact& found, const Vec3& anchor)
    {
        ContactRows& contact = m_contactRows[found.slot];
        contact.point = found.point - anchor;
        contact.node = &m_tree.node(found.link);
        contact.grips = false;
        const Real speed = found.depth * choose(found.depth < 0, 1 / m_model.step, m_model.correction);
        addAtContact(contact, kZ, speed, 0, only(found.lanes, kUnbounded));
        m_contacts.push_back(&contact);
        m_onLinks[found.link].push_back(&contact);
    }

    HWY_INLINE void addContact(const TiltedContact& found, const Vec3& anchor)
    {
        const Mat3 axes = contactAxes(found.normal);
        for (const int axis : {kX, kY, kZ})
            m_contactRows[found.slot].jacobians[axis] = {cross(found.point - anchor, axes[axis]), axes[axis]};
        addContact(static_cast<const GroundContact&>(found), anchor);
    }

    /// Bounds each contact's friction by the load that it bears now.
    void addFriction()
    {
        for (ContactRows* contact : m_contacts) {
            const Real grip = max(contact->rows[kZ].actual(), 0) * m_model.friction;
            contact->grips = any(0 < grip);
            if (contact->grips) {
                addAtContact(*contact, kX, 0, -grip, grip);
                addAtContact(*contact, kY, 0, -grip, grip);
            }
        }
    }

    /// It is servos at their ceilings that make a wrong warm start costly, and PD motors have no rows.
    void warmStart(Pass pass) { m_rows.warmStart(pass, m_model.pd.has_value()); }
    void saveWarmStart(Pass pass) { m_rows.saveWarmStart(pass); }

    Unconverged improve(Mask lanes, float bet)
    {
        gather();
        return respond(lanes, bet);
    }

    /// The first half of a round. Others may add loads to the tree before it, and to its root after it.
    void gather()
    {
        if (m_level)
            m_tree.gather(Loads<true>{*this});
        else
            m_tree.gather(Loads<false>{*this});
    }

    /// The less the spins changed, the surer the rows' estimates are, and the more of the solver's bet they
    /// get. With no servos at their ceilings, a wrong bet costs little.
    Unconverged respond(Mask lanes, float bet)
    {
        constexpr float kSmallChange = 0.1F; // (rad/s)²
        const Real change = m_tree.respond(lanes);
        m_boost = 1 + bet / plusProduct(kSmallChange, change, m_model.pd ? 0 : change);
        const Real error = m_level ? followTree<true>() : followTree<false>();
        return {lanes & (m_model.tolerance < error), lanes & (m_model.largeChange < change)};
    }

    Real boost() const { return m_boost; } ///< In the last round.

    Tree::Work surplusWork() const { return m_tree.surplusWork(); }
    Real workShortBy(Real share) const { return m_rows.workShortBy(share); }

    void retreat(Real share)
    {
        m_tree.retreat(share);
        m_rows.retreat(share);
    }

private:
    static constexpr int kRowsOnAnAxis = 5;

    struct JointRows {
        Row motor;
        Row lowStop;
        Row highStop;
        Row spring;
        Row jam;
        std::array<Row*, kRowsOnAnAxis> present; ///< In this step.
        size_t count;

        HWY_INLINE std::span<Row* const> rows() const { return {present.data(), count}; }
    };

    struct ContactRows {
        Vec3 point;
        Tree::Node* node;
        bool grips;              ///< Whether it has friction in any lane.
        std::array<Row, 3> rows; ///< Two of friction and then the normal: on level ground, along X, Y and Z.
        std::array<Wrench, 3> jacobians; ///< On uneven ground: what a unit impulse of each row does.
    };

    /// The rows, as the tree asks for them.
    template <bool Level>
    struct Loads {
        const Constraints& of;

        HWY_INLINE bool actOn(int link) const { return !of.m_onLinks[link].empty(); }

        /// A row resists a change of its speed just as a mass does.
        HWY_INLINE void addLoad(int link, Tree::Load& load) const
        {
            for (const ContactRows* contact : of.m_onLinks[link]) {
                applyAlong<Level>(kZ, *contact, load);
                if (contact->grips) {
                    applyAlong<Level>(kX, *contact, load);
                    applyAlong<Level>(kY, *contact, load);
                }
            }
        }

        HWY_INLINE Tree::AxisLoad axisLoad(int axis) const
        {
            Tree::AxisLoad load = {0, 0};
            for (const Row* row : of.m_jointRows[axis].rows())
                load = {load.inertia + row->mass, load.impulse + row->impulse};
            return load;
        }
    };

    HWY_INLINE void addOnAxis(Row& row, float stiffness, int index, Real speed, Real low, Real high)
    {
        m_rows.add(row, stiffness, speed - m_tree.axis(index).startRate, low, high);
        JointRows& joint = m_jointRows[index];
        joint.present[joint.count++] = &row;
    }

    HWY_INLINE void addAtContact(ContactRows& contact, int axis, Real speed, Real low, Real high)
    {
        const Twist& twist = contact.node->twist;
        m_rows.add(contact.rows[axis], axis == kZ ? m_model.normalStiffness : m_model.stiffness,
                   speed - (m_level ? speedAlong<true>(axis, contact, twist)
                                    : speedAlong<false>(axis, contact, twist)),
                   low, high);
    }

    template <bool Level>
    HWY_INLINE static Real speedAlong(int axis, const ContactRows& contact, const Twist& twist)
    {
        return Level ? speedAt(twist, contact.point, axis) : dot(contact.jacobians[axis], twist);
    }

    template <bool Level>
    HWY_INLINE static void applyAlong(int axis, const ContactRows& HWY_RESTRICT contact,
                                      Tree::Load& HWY_RESTRICT load)
    {
        const Row& row = contact.rows[axis];
        if constexpr (Level) {
            addMassAt(load.inertia, contact.point, axis, row.mass);
            addImpulseAt(load.impulse, contact.point, axis, row.impulse);
        } else {
            addOuter(load.inertia, contact.jacobians[axis], contact.jacobians[axis] * row.mass);
            load.impulse = plusProduct(load.impulse, contact.jacobians[axis], row.impulse);
        }
    }

    /// Tells each row how its speed changed, and returns the largest error in an impulse.
    template <bool Level>
    Real followTree()
    {
        const Real boost = m_boost;
        Real error = 0;
        for (int axis = 0; axis < std::ssize(m_jointRows); ++axis)
            for (Row* row : m_jointRows[axis].rows())
                error = max(error, row->follow(m_tree.axis(axis).change, boost));
        for (ContactRows* contact : m_contacts) {
            const Twist& change = contact->node->change;
            auto& [alongX, alongY, normal] = contact->rows;
            error = max(error, normal.follow(speedAlong<Level>(kZ, *contact, change), boost));
            if (contact->grips) {
                error = max(error, alongX.follow(speedAlong<Level>(kX, *contact, change), boost));
                error = max(error, alongY.follow(speedAlong<Level>(kY, *contact, change), boost));
            }
        }
        return error;
    }

    const Model& m_model;
    Tree& m_tree;
    bool m_level; ///< Whether the ground is. Contacts' rows then lie along the world's axes, and cost less.
    Rows m_rows;
    Real m_boost = 1;

    // Every row that the body can have, each in a place of its own.
    std::vector<JointRows> m_jointRows;
    std::vector<ContactRows> m_contactRows;
    // Those that this step has.
    std::vector<ContactRows*> m_contacts;
    std::vector<std::vector<ContactRows*>> m_onLinks;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
