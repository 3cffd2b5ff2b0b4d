// Whether a robot's parts pass through each other. Both engines compile this.

#if defined(ZOO_BATCH_TANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_TANGLES_INL_H
#undef ZOO_BATCH_TANGLES_INL_H
#else
#define ZOO_BATCH_TANGLES_INL_H
#endif

#include "core/physics/collider/tangle_pairs.h"
#include "core/physics/physics.h"
#include "core/physics/simd/algebra-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

struct Segment {
    Vec3 centre;
    Vec3 axis;
    Real halfLength;
};

/// m². From the lines' nearest points, clamped to each segment in turn.
HWY_INLINE Real squaredDistance(const Segment& a, const Segment& b)
{
    constexpr float kParallel = 1e-6F; // Of the squared sine between them.
    const Vec3 apart = b.centre - a.centre;
    const Real cosine = dot(a.axis, b.axis);
    const Real aheadOfA = dot(a.axis, apart);
    const Real aheadOfB = dot(b.axis, apart);
    Real onA = minusProduct(aheadOfA, cosine, aheadOfB) / max(minusProduct(1, cosine, cosine), kParallel);
    onA = min(max(onA, -a.halfLength), a.halfLength);
    const Real onB = min(max(plusProduct(-aheadOfB, cosine, onA), -b.halfLength), b.halfLength);
    onA = min(max(plusProduct(aheadOfA, cosine, onB), -a.halfLength), a.halfLength);
    const Vec3 gap = minusProduct(plusProduct(apart, b.axis, onB), a.axis, onA);
    return dot(gap, gap);
}

class Tangles {
public:
    /// It finds none unless the world `watchesTangles`.
    Tangles(const Body& body, const WorldSettings& settings)
        : m_pairs(settings.watchesTangles ? findTanglePairs(body) : TanglePairs()),
          m_segments(m_pairs.capsules.size())
    {
    }

    /// Returns the lanes that are tangled, given a Frame for each link.
    template <class Frames>
    Mask find(const Frames& frames)
    {
        for (size_t index = 0; index < m_segments.size(); ++index) {
            const TanglePairs::Capsule& capsule = m_pairs.capsules[index];
            const Frame& frame = frames[capsule.link];
            m_segments[index] = {frame.position + frame.rotation * inEveryLane(capsule.centre),
                                 frame.rotation * inEveryLane(capsule.axis), capsule.halfLength};
        }
        Mask tangled = noLane();
        for (const TanglePairs::LinkPair& links : m_pairs.links) {
            const Frame& one = frames[links.first];
            const Frame& other = frames[links.second];
            const Vec3 apart = one.position - other.position;
            const Mask near = except(dot(apart, apart) < links.reach * links.reach, one.lost | other.lost);
            if (!any(near))
                continue;
            for (const auto [first, second, limit] : links.pairs)
                tangled = tangled |
                          (near & (squaredDistance(m_segments[first], m_segments[second]) < limit * limit));
        }
        return tangled;
    }

private:
    TanglePairs m_pairs;
    std::vector<Segment> m_segments; ///< The capsules' axes, in the world.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
