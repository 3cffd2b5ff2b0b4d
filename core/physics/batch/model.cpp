#include "core/physics/batch/model.h"

#include "core/physics/joint_laws.h"

#include <Eigen/Eigenvalues>

namespace zoo::batch {
namespace {

constexpr double kNegligibleSpeed = 1e-5; // m/s, of the lightest link.
// rad/s, for links of 1 kg or more. Rounding grows as they get lighter beside the rows' stiffness.
constexpr double kLargeChange = 0.2;

double lightestMass(const Body& body)
{
    return std::ranges::min(body.links, {}, &Link::mass).mass;
}

Model::Link modelLink(const Body& body, const Link& link)
{
    const bool root = link.parent < 0;
    const Eigen::Vector3d anchor = root ? link.centre : link.anchor;
    const Eigen::Vector3d parentCentre = root ? link.centre : body.links[link.parent].centre;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> principal;
    principal.computeDirect(link.inertia, Eigen::EigenvaluesOnly);
    return {.parent = link.parent,
            .firstAxis = link.firstAxis,
            .endAxis = link.firstAxis + link.axisCount,
            .mass = static_cast<float>(link.mass),
            .gyration = (link.inertia / link.mass).cast<float>(),
            .anchor = (anchor - link.centre).cast<float>(),
            .anchorInParent = (anchor - parentCentre).cast<float>(),
            .leastInertia = static_cast<float>(principal.eigenvalues()[0]),
            .restCentre = link.centre};
}

Model::Axis modelAxis(const Body& body, const JointAxis& axis, const WorldSettings& settings)
{
    const ImplicitSpring spring(axis, settings.substep());
    return {.link = axis.link,
            .direction = axis.direction.cast<float>(),
            .low = static_cast<float>(axis.low),
            .high = static_cast<float>(axis.high),
            .motorImpulse =
                static_cast<float>(axis.torque.value_or(settings.motorTorque) * settings.substep()),
            .mostDemand = static_cast<float>(mostDemand(body, axis)),
            .springStiffness = static_cast<float>(spring.resistance * settings.substep()),
            .springRecovery = static_cast<float>(spring.recovery)};
}

std::vector<int> linksByLevel(const Body& body)
{
    std::vector<int> levels(body.links.size());
    std::vector<int> order;
    for (int link = 1; link < std::ssize(body.links); ++link) {
        levels[link] = levels[body.links[link].parent] + 1;
        order.push_back(link);
    }
    std::ranges::stable_sort(order, {}, [&](int link) { return levels[link]; });
    return order;
}

} // namespace

bool fitsSinglePrecision(const Body& body, const WorldSettings& settings)
{
    constexpr double kWidestRatio = 1e6; // Of two masses that are summed. A float has seven digits.
    return settings.substep() / settings.cfm < kWidestRatio * lightestMass(body);
}

Model::Model(const Body& body, const WorldSettings& settings)
    : outwards(linksByLevel(body)),
      inwards(outwards.rbegin(), outwards.rend()),
      motors(body.motors),
      geoms(body, settings),
      pd(body.pd),
      substeps(settings.substeps),
      step(static_cast<float>(settings.substep())),
      fall(static_cast<float>(-settings.gravityVector().z() * settings.substep())),
      slide(static_cast<float>(-settings.gravityVector().x() * settings.substep())),
      correction(static_cast<float>(settings.substepSoftness().erp / settings.substep())),
      stiffness(static_cast<float>(settings.substep() / settings.cfm)),
      normalStiffness(static_cast<float>(settings.substep() / settings.substepSoftness().cfm)),
      friction(static_cast<float>(settings.friction)),
      motorGain(static_cast<float>(settings.motorGain)),
      accelerated(settings.contactMargin > 0),
      largeChange(static_cast<float>(kLargeChange * std::min(1.0, lightestMass(body)))),
      tolerance(static_cast<float>(kNegligibleSpeed * lightestMass(body)))
{
    for (const zoo::Link& link : body.links)
        links.push_back(modelLink(body, link));
    int branches = 0;
    for (const int index : inwards) {
        Link& link = links[index];
        link.branch = link.childBranches.empty() ? branches++ : link.childBranches.front();
        links[link.parent].childBranches.push_back(link.branch);
    }
    for (const JointAxis& axis : body.axes)
        axes.push_back(modelAxis(body, axis, settings));
    if (body.sensorCount(SensorKind::Field) > 0)
        for (const zoo::Sensor& sensor : body.sensors)
            sensors.push_back({body.parts[sensor.part].link, body.positionInLink(sensor).cast<float>()});
}

Model blockModel(WorldSettings settings)
{
    settings.friction = Block::kFriction;
    return {blockBody(), settings};
}

} // namespace zoo::batch
