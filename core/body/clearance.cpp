#include "core/body/clearance.h"

namespace zoo {
namespace {

/// A ball that lies within a part.
struct InnerBall {
    Eigen::Vector3d centre;
    double radius;
};

/// Enough to stand for a part: rows along its length, and a point at each end or corner that they miss.
std::vector<InnerBall> innerBalls(const Part& part)
{
    constexpr int kMostInARow = 12;
    const Solid& solid = part.solid;
    Eigen::Vector3d half;
    for (int axis = 0; axis < 3; ++axis)
        half[axis] = solid.reach(Eigen::Vector3d::Unit(axis));
    const double radius = half.minCoeff();
    const Eigen::Array3d room = half.array() - radius;
    const Eigen::Array3i steps = (2 * room / radius).ceil().min(kMostInARow).cast<int>();

    std::vector<InnerBall> balls;
    for (int x = 0; x <= steps.x(); ++x)
        for (int y = 0; y <= steps.y(); ++y)
            for (int z = 0; z <= steps.z(); ++z) {
                const Eigen::Vector3d place =
                    room * (2 * Eigen::Array3d(x, y, z) / steps.max(1).cast<double>() - 1);
                if (solid.distanceTo(place) == 0)
                    balls.push_back({part.pose * place, radius});
            }
    for (int end = 0; end < 2 && solid.shape == Shape::Cylinder; ++end)
        balls.push_back({part.pose * Eigen::Vector3d(0, 0, (2 * end - 1) * half.z()), 0});
    for (int corner = 0; corner < 8 && solid.shape == Shape::Box; ++corner) {
        const Eigen::Vector3d signs(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        balls.push_back({part.pose * signs.cwiseProduct(half).eval(), 0});
    }
    return balls;
}

} // namespace

Clearance::Clearance(const Body& body)
{
    constexpr double kNear = 0.25; // Of the thinner part's radius.
    const int count = static_cast<int>(body.parts.size());
    std::vector<std::vector<InnerBall>> balls(count);
    std::ranges::transform(body.parts, balls.begin(), innerBalls);

    Eigen::MatrixXd gaps = Eigen::MatrixXd::Constant(count, count, std::numeric_limits<double>::infinity());
    Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic> holds(count, count);
    for (int one = 0; one < count; ++one) {
        const Solid& solid = body.parts[one].solid;
        const Eigen::Isometry3d toOwn = body.parts[one].pose.inverse();
        for (int other = 0; other < count; ++other) {
            holds(one, other) = solid.distanceTo(toOwn * body.parts[other].pose.translation()) == 0;
            for (const InnerBall& ball : balls[other])
                gaps(one, other) = gaps(other, one) =
                    std::min(gaps(one, other), solid.distanceTo(toOwn * ball.centre) - ball.radius);
        }
    }

    for (int second = 1; second < count; ++second) {
        for (int first = 0; first < second; ++first) {
            const int a = body.parts[first].link;
            const int b = body.parts[second].link;
            const bool joined = a == b || body.links[a].parent == b || body.links[b].parent == a;
            const double near = kNear * std::min(balls[first].front().radius, balls[second].front().radius);
            if (holds(first, second) || holds(second, first) || (!joined && gaps(first, second) < near))
                clashes.emplace_back(first, second);
        }
    }

    // Prim's algorithm: the longest edge of the shortest tree that joins them all.
    Eigen::ArrayXd fromJoined = gaps.col(0);
    std::vector<int> apart(count - 1);
    std::ranges::generate(apart, [part = 0]() mutable { return ++part; });
    while (!apart.empty()) {
        const int nearest = std::ranges::min(apart, {}, [&](int part) { return fromJoined[part]; });
        widestGap = std::max(widestGap, fromJoined[nearest]);
        fromJoined = fromJoined.min(gaps.col(nearest).array());
        std::erase(apart, nearest);
    }
}

} // namespace zoo
