// The rows that the block's contacts make, and how those act on the robot and the block.

#if defined(ZOO_BATCH_BLOCK_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_BLOCK_ROWS_INL_H
#undef ZOO_BATCH_BLOCK_ROWS_INL_H
#else
#define ZOO_BATCH_BLOCK_ROWS_INL_H
#endif

#include "core/physics/batch/block_contacts-inl.h"
#include "core/physics/batch/coupling-inl.h"
#include "core/physics/batch/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// As Constraints has for the ground, but along any normal, and between two things that move.
class BlockRows {
public:
    BlockRows(const Model& model, int most, Tree& robot, Tree& block)
        : m_model(model),
          m_robot(robot),
          m_block(block),
          m_rows(3 * most, model.accelerated),
          m_contactRows(most)
    {
        m_contacts.reserve(most);
        m_patches.reserve(most);
    }

    Rows& rows() { return m_rows; }
    const Rows& rows() const { return m_rows; }

    /// Returns the lanes in which the robot touches the block.
    Mask beginStep(const BlockContacts& contacts)
    {
        m_rows.beginStep();
        m_contacts.clear();
        m_patches.clear();
        Mask joined = noLane();
        for (const BlockContact& found : contacts.all()) {
            if (m_patches.empty() || m_patches.back().part != found.part)
                m_patches.push_back({contacts.anchor(found.link), noLane(), found.link, found.part});
            addContact(m_patches.back(), found);
            if (found.link != kWall)
                joined = joined | found.touching;
        }
        return joined;
    }

    /// Bounds each contact's friction by the load that it bears now. Walls have none.
    void addFriction()
    {
        for (const Patch& patch : m_patches) {
            if (patch.link == kWall)
                continue;
            const Twist twist = relative(patch, &Tree::Node::twist);
            for (ContactRows* contact : patch.contacts) {
                const Real grip = max(contact->rows[0].actual(), 0) * Block::kFriction;
                if (!any(0 < grip))
                    continue;
                const Vec3 velocity = velocityAt(twist, contact->point);
                addTangents(contact->directions);
                contact->used = 3;
                for (const int i : {1, 2})
                    m_rows.add(contact->rows[i], m_model.stiffness, -dot(velocity, contact->directions[i]),
                               -grip, grip);
            }
        }
    }

    /// Adds the masses and impulses that any of these lanes needs.
    void apply(Coupling& coupling, Mask lanes)
    {
        for (const Patch& patch : m_patches) {
            if (!any(lanes & patch.touching))
                continue;
            Tree::Load between{};
            for (const ContactRows* contact : patch.contacts)
                addLoad(between, *contact);
            if (patch.link == kWall)
                m_block.preload(0).add({between.inertia, between.impulse * -1});
            else
                coupling.join(patch.link, between, patch.anchor);
        }
    }

    /// Tells each row how its speed changed, and returns the largest error in an impulse.
    Real follow(Mask lanes, Real boost)
    {
        Real error = 0;
        for (const Patch& patch : m_patches) {
            if (!any(lanes & patch.touching))
                continue;
            const Twist change = relative(patch, &Tree::Node::change);
            for (ContactRows* contact : patch.contacts) {
                const Vec3 velocity = velocityAt(change, contact->point);
                for (int i = 0; i < contact->used; ++i)
                    error = max(error, contact->rows[i].follow(dot(velocity, contact->directions[i]), boost));
            }
        }
        return error;
    }

private:
    struct ContactRows {
        Vec3 point;
        Mat3 directions; ///< The normal, and two tangents.
        std::array<Row, 3> rows;
        int used; ///< Of its rows: 3 if it has friction in any lane, else 1.
    };

    /// Contacts with one part, or with the walls.
    struct Patch {
        Vec3 anchor; ///< The link's, from the block's centre.
        Mask touching;
        int link;
        int part;
        std::span<ContactRows* const> contacts;
    };

    HWY_INLINE void addContact(Patch& patch, const BlockContact& found)
    {
        ContactRows& contact = m_contactRows[found.slot];
        contact.point = found.point;
        contact.directions[0] = found.normal;
        contact.used = 1;
        const Real speed = dot(velocityAt(relative(patch, &Tree::Node::twist), found.point), found.normal);
        m_rows.add(contact.rows[0], m_model.normalStiffness, found.depth * m_model.correction - speed, 0,
                   only(found.touching, kUnbounded));
        m_contacts.push_back(&contact);
        patch.contacts = std::span(m_contacts).last(patch.contacts.size() + 1);
        patch.touching = patch.touching | found.touching;
    }

    /// A twist of the link or wall, less that of the block.
    HWY_INLINE Twist relative(const Patch& patch, Twist Tree::Node::* which) const
    {
        const Twist own = patch.link == kWall ? Twist{} : m_robot.node(patch.link).*which;
        const Twist& ofBlock = m_block.node(0).*which;
        return own - Twist{ofBlock.angular, velocityAt(ofBlock, patch.anchor)};
    }

    /// The sides of the friction pyramid, as ODE's dPlaneSpace lays them.
    HWY_INLINE static void addTangents(Mat3& directions)
    {
        constexpr float kTiny = 1e-30F; // The normal is zero in lanes that do not touch.
        const auto& [x, y, z] = directions[0];
        const Vec3 side = choose(0.5F < z * z, Vec3{0, -z, y}, Vec3{-y, x, 0});
        directions[1] = side * (1 / sqrt(max(dot(side, side), kTiny)));
        directions[2] = cross(directions[0], directions[1]);
    }

    HWY_INLINE static void addLoad(Tree::Load& HWY_RESTRICT load, const ContactRows& HWY_RESTRICT contact)
    {
        Symmetric<3> mass{};
        Vec3 impulse{};
        for (int i = 0; i < contact.used; ++i) {
            addOuter(mass, contact.directions[i], contact.directions[i] * contact.rows[i].mass);
            impulse = plusProduct(impulse, contact.directions[i], contact.rows[i].impulse);
        }
        addMassAt(load.inertia, contact.point, mass);
        load.impulse = actingAt({Vec3{}, impulse}, contact.point) + load.impulse;
    }

    const Model& m_model;
    Tree& m_robot;
    Tree& m_block;
    Rows m_rows;
    std::vector<ContactRows> m_contactRows; ///< Every contact that there can be, each in a place of its own.
    std::vector<ContactRows*> m_contacts;   ///< Those that this step has.
    std::vector<Patch> m_patches;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
