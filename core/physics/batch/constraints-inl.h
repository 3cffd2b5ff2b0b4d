// Motors, stops and contacts: the rows that they make, and how those act on the tree.

#if defined(ZOO_BATCH_CONSTRAINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_CONSTRAINTS_INL_H
#undef ZOO_BATCH_CONSTRAINTS_INL_H
#else
#define ZOO_BATCH_CONSTRAINTS_INL_H
#endif

#include "core/physics/batch/solver-inl.h"
#include "core/physics/batch/tree-inl.h"
#include "core/physics/collider/ground-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// One body's rows, as a system for the Solver. Each step: `beginStep`, add what acts, and solve.
class Constraints {
public:
    Constraints(const Model& model, Tree& tree)
        : m_model(model),
          m_tree(tree),
          m_rows(3 * (static_cast<int>(model.axes.size()) + model.geoms.contactCount)),
          m_jointRows(model.axes.size()),
          m_contactRows(model.geoms.contactCount)
    {
        m_onAxes.reserve(3 * model.axes.size());
        m_contacts.reserve(model.geoms.contactCount);
    }

    void clearWarmStart(int lane) { m_rows.clearWarmStart(lane); }

    void beginStep()
    {
        m_rows.beginStep();
        m_onAxes.clear();
        m_contacts.clear();
    }

    /// A velocity servo with a ceiling on its torque.
    HWY_INLINE void addMotor(int axis, Real speed)
    {
        const float most = m_model.axes[axis].motorImpulse;
        addOnAxis(m_jointRows[axis].motor, m_model.stiffness, axis, speed, -most, most);
    }

    /// N·m·s, once the step is solved.
    HWY_INLINE Real motorImpulse(int axis) const { return m_jointRows[axis].motor.impulse; }

    HWY_INLINE void addStops(int axis, Real angle)
    {
        const Model::Axis& stops = m_model.axes[axis];
        JointRows& rows = m_jointRows[axis];
        if (const Mask past = angle <= stops.low; any(past))
            addOnAxis(rows.lowStop, m_model.normalStiffness, axis, (stops.low - angle) * m_model.correction,
                      0, only(past, kUnbounded));
        if (const Mask past = stops.high <= angle; any(past))
            addOnAxis(rows.highStop, m_model.normalStiffness, axis, (stops.high - angle) * m_model.correction,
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
    }

    /// Bounds each contact's friction by the load that it bears now.
    void addFriction()
    {
        for (ContactRows* contact : m_contacts) {
            const Real grip = max(contact->rows[kZ].impulse, 0) * m_model.friction;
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

    Unconverged improve(Mask lanes)
    {
        gather();
        return respond(lanes);
    }

    /// The first half of a round. Others may add loads to the tree before it, and to its root after it.
    void gather()
    {
        applyRows();
        m_tree.gather();
    }

    Unconverged respond(Mask lanes)
    {
        const Real change = m_tree.respond(lanes);
        return {lanes & (m_model.tolerance < followTree()), lanes & (m_model.largeChange < change)};
    }

    Tree::Work surplusWork() const { return m_tree.surplusWork(); }
    Real workShortBy(Real share) const { return m_rows.workShortBy(share); }

    void retreat(Real share)
    {
        m_tree.retreat(share);
        m_rows.retreat(share);
    }

private:
    struct JointRows {
        Row motor;
        Row lowStop;
        Row highStop;
    };

    struct OnAxis {
        Row* row;
        Tree::Axis* axis;
    };

    struct ContactRows {
        Vec3 point;
        Tree::Node* node;
        bool grips;              ///< Whether it has friction in any lane.
        std::array<Row, 3> rows; ///< Along X, Y and Z.
    };

    HWY_INLINE void addOnAxis(Row& row, float stiffness, int index, Real speed, Real low, Real high)
    {
        Tree::Axis& axis = m_tree.axis(index);
        m_rows.add(row, stiffness, speed - axis.startRate, low, high);
        m_onAxes.push_back({&row, &axis});
    }

    HWY_INLINE void addAtContact(ContactRows& contact, int axis, Real speed, Real low, Real high)
    {
        m_rows.add(contact.rows[axis], axis == kZ ? m_model.normalStiffness : m_model.stiffness,
                   speed - speedAt(contact.node->twist, contact.point, axis), low, high);
    }

    /// A row resists a change of its speed just as a mass does.
    void applyRows()
    {
        for (const auto [row, axis] : m_onAxes) {
            axis->inertia = axis->inertia + row->mass;
            axis->impulse = axis->impulse + row->impulse;
        }
        for (const ContactRows* contact : m_contacts) {
            applyAlong(kZ, *contact, *contact->node);
            if (contact->grips) {
                applyAlong(kX, *contact, *contact->node);
                applyAlong(kY, *contact, *contact->node);
            }
        }
    }

    HWY_INLINE static void applyAlong(int axis, const ContactRows& HWY_RESTRICT contact,
                                      Tree::Node& HWY_RESTRICT node)
    {
        addMassAt(node.load.inertia, contact.point, axis, contact.rows[axis].mass);
        addImpulseAt(node.load.impulse, contact.point, axis, contact.rows[axis].impulse);
    }

    /// Tells each row how its speed changed, and returns the largest error in an impulse.
    Real followTree()
    {
        Real error = 0;
        for (const auto [row, axis] : m_onAxes)
            error = max(error, row->follow(axis->change));
        for (ContactRows* contact : m_contacts) {
            const Twist& change = contact->node->change;
            auto& [alongX, alongY, normal] = contact->rows;
            error = max(error, normal.follow(speedAt(change, contact->point, kZ)));
            if (contact->grips) {
                error = max(error, alongX.follow(speedAt(change, contact->point, kX)));
                error = max(error, alongY.follow(speedAt(change, contact->point, kY)));
            }
        }
        return error;
    }

    const Model& m_model;
    Tree& m_tree;
    Rows m_rows;

    // Every row that the body can have, each in a place of its own.
    std::vector<JointRows> m_jointRows;
    std::vector<ContactRows> m_contactRows;
    // Those that this step has.
    std::vector<OnAxis> m_onAxes;
    std::vector<ContactRows*> m_contacts;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
