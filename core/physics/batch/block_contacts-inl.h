// Where the block touches the robot and the walls.

#if defined(ZOO_BATCH_BLOCK_CONTACTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_BLOCK_CONTACTS_INL_H
#undef ZOO_BATCH_BLOCK_CONTACTS_INL_H
#else
#define ZOO_BATCH_BLOCK_CONTACTS_INL_H
#endif

#include "core/physics/batch/block_collider.h"
#include "core/physics/batch/skeleton-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

constexpr int kWall = -1; ///< In place of a link or a part.

/// A point at which the block touches a link or a wall in some lane.
struct BlockContact {
    Vec3 point;  ///< From the link's anchor; at a wall, from the block's centre.
    Vec3 normal; ///< Out of the block.
    Real depth;  ///< m
    Mask touching;
    int link;
    int part;
    int slot; ///< Which of `BlockContacts::most()` it is. It stays the same from step to step.
};

/// Culls the robot's parts in lanes, and leaves the few that remain to a BlockCollider.
class BlockContacts {
public:
    BlockContacts(const Body& body, const Model& model, const Skeleton& robot, const Skeleton& block)
        : m_model(model), m_robot(robot), m_block(block)
    {
        for (int part = 0; part < std::ssize(body.parts); ++part)
            m_colliders.emplace_back(body, part);
        m_contacts.reserve(most());
    }

    int most() const { return m_model.geoms.contactCount + 2 * kCorners; }
    std::span<const BlockContact> all() const { return m_contacts; }

    /// What the points of a link's contacts are measured from, itself from the block's centre.
    HWY_INLINE Vec3 anchor(int link) const
    {
        return link == kWall ? Vec3{} : m_robot.bone(link).anchor - toBlock(link);
    }

    void collide()
    {
        m_contacts.clear();
        for (int part = 0; part < std::ssize(m_model.geoms.parts); ++part)
            if (const Mask near = mayTouch(m_model.geoms.parts[part]); any(near))
                collidePart(part, near);
        collideWall(kX);
        collideWall(kY);
    }

private:
    static constexpr int kCorners = 8;
    static constexpr float kHalfSide = Block::kSide / 2;

    using Each = std::array<float, kLanes>;

    /// A contact that is filled in lane by lane.
    struct Draft {
        std::array<Each, 3> place;
        Each depth;
    };

    /// From a link's centre to the block's.
    HWY_INLINE Vec3 toBlock(int link) const
    {
        return (m_block.origin() - m_robot.origin()) +
               (m_block.bone(0).position - m_robot.bone(link).position);
    }

    /// The lanes in which no face of the block or of the part has the other wholly beyond it.
    HWY_INLINE Mask mayTouch(const Geom& part) const
    {
        constexpr float kMargin = 1e-4F; // m. Far more than rounding.
        const Mat3& rotation = m_robot.bone(part.link).rotation;
        const Vec3 apart = toBlock(part.link) - rotation * inEveryLane(part.centre);
        const float reach = part.halfEdges.norm() + kHalfSide * std::numbers::sqrt3_v<float> + kMargin;
        Mask near = except(dot(apart, apart) < reach * reach, m_robot.bone(part.link).lost);
        if (!any(near))
            return near;

        // From here on, all is in the block's axes.
        const Mat3 intoBlock = transposed(m_block.bone(0).rotation);
        const Vec3 offset = intoBlock * apart;
        Vec3 extent = {kHalfSide + kMargin, kHalfSide + kMargin, kHalfSide + kMargin};
        ZOO_UNROLL
        for (int index = 0; index < 3; ++index) {
            const Vec3 edge = intoBlock * (rotation * inEveryLane(part.halfEdges.col(index)));
            const Vec3 span = {abs(edge[kX]), abs(edge[kY]), abs(edge[kZ])};
            extent = extent + span;
            near = near & (abs(dot(offset, edge)) <
                           plusProduct(dot(edge, edge), span[kX] + span[kY] + span[kZ], kHalfSide + kMargin));
        }
        return near & (abs(offset[kX]) < extent[kX]) & (abs(offset[kY]) < extent[kY]) &
               (abs(offset[kZ]) < extent[kZ]);
    }

    void collidePart(int index, Mask near)
    {
        const Geom& part = m_model.geoms.parts[index];
        const Bone& bone = m_robot.bone(part.link);
        const Vec3 apart = toBlock(part.link);
        const Real asked = only(near, 1);
        Each counts{};
        std::array<Each, 3> normal{};
        std::array<Draft, BlockCollider::kMostPoints> drafts{};
        for (int lane = 0; lane < kLanes; ++lane) {
            if (laneOf(asked, lane) == 0)
                continue;
            const BlockCollider::Points found = m_colliders[index].collide(
                laneOf(bone.attitude, lane), laneOf(m_block.bone(0).attitude, lane), laneOf(apart, lane));
            counts[lane] = found.count;
            for (int number = 0; number < found.count; ++number) {
                write(normal, lane, found.normal);
                write(drafts[number].place, lane, found.places[number]);
                drafts[number].depth[lane] = found.depths[number];
            }
        }
        for (int number = 0; number < BlockCollider::kMostPoints; ++number)
            add({read(drafts[number].place) - bone.anchor, read(normal), load(drafts[number].depth.data()),
                 Real(number) < load(counts.data()), part.link, index, part.firstContact + number});
    }

    /// The corners that are in the nearer of the two walls across an axis.
    HWY_INLINE void collideWall(int axis)
    {
        constexpr float kMiddle = (Block::kLowWall + Block::kHighWall) / 2;
        constexpr float kHalfWidth = (Block::kHighWall - Block::kLowWall) / 2;
        const Bone& block = m_block.bone(0);
        const Real origin = m_block.origin()[axis] - kMiddle;
        Vec3 normal{};
        normal[axis] = choose(origin < 0, -1, 1);
        const Real clearance = minusProduct(kHalfWidth - abs(origin), normal[axis], block.position[axis]);
        if (!any(clearance < 2 * kHalfSide))
            return;
        for (int corner = 0; corner < kCorners; ++corner) {
            const auto side = [corner](int bit) { return (corner & bit) != 0 ? kHalfSide : -kHalfSide; };
            const Vec3 point = block.rotation * Vec3{side(1), side(2), side(4)};
            const Real depth = point[axis] * normal[axis] - clearance;
            add({point, normal, depth, 0 <= depth, kWall, kWall,
                 m_model.geoms.contactCount + axis * kCorners + corner});
        }
    }

    HWY_INLINE void add(const BlockContact& contact)
    {
        if (any(contact.touching))
            m_contacts.push_back(contact);
    }

    HWY_INLINE static void write(std::array<Each, 3>& values, int lane, const Eigen::Vector3f& value)
    {
        for (int axis = 0; axis < 3; ++axis)
            values[axis][lane] = value[axis];
    }

    HWY_INLINE static Vec3 read(const std::array<Each, 3>& values)
    {
        return {load(values[kX].data()), load(values[kY].data()), load(values[kZ].data())};
    }

    const Model& m_model;
    const Skeleton& m_robot;
    const Skeleton& m_block;
    std::vector<BlockCollider> m_colliders; ///< By part.
    std::vector<BlockContact> m_contacts;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
