#include "core/physics/collider/tangle_pairs.h"

#include "core/physics/collider/one_lane.h"

#include <set>

namespace zoo::batch {
namespace {

constexpr double kNearlyTouching = 0.1; // Of the thinner capsule's radius.
constexpr double kPastStop = 0.1;       // rad. A joint can pass its stop by a step's motion.
constexpr int kMostCapsulesInAPart = 8;

/// In the world's frame.
struct RestCapsule {
    Eigen::Vector3d centre;
    Eigen::Vector3d axis;
    double halfLength;
    double radius;
    double allowance; ///< m, of overlap: half of a round part's radius, or of a box's thickness.
    int part;
    int number = -1; ///< Among TanglePairs::capsules, once a pair needs it.

    double reachFrom(const Eigen::Vector3d& point) const
    {
        return std::max((centre + halfLength * axis - point).norm(),
                        (centre - halfLength * axis - point).norm());
    }
};

double axisDistance(const RestCapsule& a, const RestCapsule& b)
{
    const auto segment = [](const RestCapsule& of) {
        return scalar::Segment{{of.centre.x(), of.centre.y(), of.centre.z()},
                               {of.axis.x(), of.axis.y(), of.axis.z()},
                               of.halfLength};
    };
    return std::sqrt(scalar::squaredDistance(segment(a), segment(b)));
}

/// One capsule fills a long part. A flat one takes a row of them, each as thick as it is.
void addCapsules(const Body& body, int index, std::vector<RestCapsule>& capsules)
{
    const Part& part = body.parts[index];
    const Solid& solid = part.solid;
    const bool box = solid.shape == Shape::Box;
    Eigen::Vector3d half = solid.size / 2;
    if (!box)
        half = {solid.radius, solid.radius,
                solid.length / 2 + (solid.shape == Shape::Cylinder ? 0 : solid.radius)};
    std::array order = {0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int axis) { return half[axis]; });
    const auto [thin, wide, along] = order;

    const double radius = half[thin];
    const int count =
        static_cast<int>(std::min<double>(std::ceil(half[wide] / radius - 0.1), kMostCapsulesInAPart));
    for (int row = 0; row < count; ++row) {
        const double across = count == 1 ? 0 : 2.0 * row / (count - 1) - 1;
        const double chord = box ? 1 : std::sqrt(1 - across * across);
        capsules.push_back({part.pose * (Eigen::Vector3d::Unit(wide) * across * (half[wide] - radius)),
                            part.pose.linear().col(along), chord * (half[along] - radius), radius,
                            box ? radius : radius / 2, index});
    }
}

/// Rounding took the corners off a box or a cylinder, so here each capsule runs its part's whole length.
bool nearlyTouch(const Body& body, RestCapsule a, RestCapsule b)
{
    for (RestCapsule* capsule : {&a, &b})
        if (const Shape shape = body.parts[capsule->part].solid.shape;
            shape == Shape::Box || shape == Shape::Cylinder)
            capsule->halfLength += capsule->radius;
    return axisDistance(a, b) < a.radius + b.radius + kNearlyTouching * std::min(a.radius, b.radius);
}

/// The joints between two links, and whether they can bring something on one near to something on the other.
class JointPath {
public:
    JointPath(const Body& body, int still, int moving)
    {
        std::vector<Turn> towardsStill;
        while (still != moving) {
            const bool inwards = moving > still; // A parent comes before its children.
            int& link = inwards ? moving : still;
            const Link& held = body.links[link];
            for (int index = held.firstAxis + held.axisCount - 1; index >= held.firstAxis; --index) {
                const JointAxis& axis = body.axes[index];
                (inwards ? m_turns : towardsStill)
                    .push_back({held.anchor, axis.direction * (inwards ? 1 : -1), (axis.low + axis.high) / 2,
                                (axis.high - axis.low) / 2 + kPastStop});
            }
            link = held.parent;
        }
        m_turns.insert(m_turns.end(), towardsStill.rbegin(), towardsStill.rend());
    }

    /// False only if no angles bring the two axes within `limit`.
    bool mayBringWithin(const RestCapsule& still, const RestCapsule& moving, double limit)
    {
        constexpr int kMostTurns = 256; // To try. It bounds the time that a long body takes.
        int poses = kMostTurns / static_cast<int>(m_turns.size());
        return search(still, moving, limit, poses);
    }

private:
    struct Turn {
        Eigen::Vector3d anchor;
        Eigen::Vector3d direction;
        double middle; ///< rad
        double halfRange;
    };

    /// Branch and bound: measures the middle of the ranges, and halves the one that could move it furthest.
    bool search(const RestCapsule& still, const RestCapsule& moving, double limit, int& poses)
    {
        RestCapsule placed = moving;
        double travel = 0;
        double furthest = -1;
        Turn* widest = &m_turns.front();
        for (Turn& turn : m_turns) {
            const Eigen::Matrix3d rotation(Eigen::AngleAxisd(turn.middle, turn.direction));
            const Eigen::Vector3d arm = rotation * (placed.centre - turn.anchor);
            placed.centre = turn.anchor + arm;
            placed.axis = rotation * placed.axis;
            const double sweep =
                turn.halfRange * (arm.cross(turn.direction).norm() +
                                  placed.halfLength * placed.axis.cross(turn.direction).norm());
            travel += sweep;
            if (sweep > furthest) {
                furthest = sweep;
                widest = &turn;
            }
        }
        const double gap = axisDistance(still, placed) - limit;
        if (gap > travel)
            return false;
        if (gap < 0 || --poses <= 0)
            return true;
        const Turn whole = *widest;
        widest->halfRange /= 2;
        const bool found = std::ranges::any_of(std::array{-1, 1}, [&](int side) {
            widest->middle = whole.middle + side * widest->halfRange;
            return search(still, moving, limit, poses);
        });
        *widest = whole;
        return found;
    }

    std::vector<Turn> m_turns; ///< From the moving link to the still one.
};

class TanglePairFinder {
public:
    explicit TanglePairFinder(const Body& body) : m_body(body), m_capsules(body.links.size())
    {
        for (int part = 0; part < std::ssize(body.parts); ++part)
            addCapsules(body, part, m_capsules[body.parts[part].link]);
    }

    TanglePairs find()
    {
        for (int second = 1; second < std::ssize(m_body.links); ++second)
            for (int first = 0; first < second; ++first)
                if (first != m_body.links[second].parent)
                    addLinks(first, second);
        return std::move(m_found);
    }

private:
    void addLinks(int first, int second)
    {
        std::set<std::pair<int, int>> neighbours;
        for (const RestCapsule& a : m_capsules[first])
            for (const RestCapsule& b : m_capsules[second])
                if (nearlyTouch(m_body, a, b))
                    neighbours.emplace(a.part, b.part);

        JointPath path(m_body, first, second);
        TanglePairs::LinkPair links{first, second, 0};
        for (RestCapsule& a : m_capsules[first]) {
            for (RestCapsule& b : m_capsules[second]) {
                const double limit = a.radius + b.radius - std::min(a.allowance, b.allowance);
                if (neighbours.contains({a.part, b.part}) || !path.mayBringWithin(a, b, limit))
                    continue;
                links.pairs.push_back({numberOf(a, first), numberOf(b, second), static_cast<float>(limit)});
                const double reach = limit + a.reachFrom(m_body.links[first].centre) +
                                     b.reachFrom(m_body.links[second].centre);
                links.reach = std::max(links.reach, static_cast<float>(reach));
            }
        }
        if (!links.pairs.empty())
            m_found.links.push_back(std::move(links));
    }

    int numberOf(RestCapsule& capsule, int link)
    {
        if (capsule.number < 0) {
            capsule.number = static_cast<int>(m_found.capsules.size());
            m_found.capsules.push_back({link, (capsule.centre - m_body.links[link].centre).cast<float>(),
                                        capsule.axis.cast<float>(), static_cast<float>(capsule.halfLength)});
        }
        return capsule.number;
    }

    const Body& m_body;
    std::vector<std::vector<RestCapsule>> m_capsules; ///< By link.
    TanglePairs m_found;
};

} // namespace

TanglePairs findTanglePairs(const Body& body)
{
    return TanglePairFinder(body).find();
}

} // namespace zoo::batch
