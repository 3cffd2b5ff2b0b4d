#include "tests/bench/bare_ode.h"

#include "core/physics/ode/ode_runtime.h"

#include <ode/ode.h>

namespace zoo {
namespace {

template <size_t Count>
using Layer = std::array<float, Count>;

template <size_t... Counts>
float fire(const float*& weight, const Layer<Counts>&... layers)
{
    float sum = *weight++;
    const auto add = [&](const auto& layer) {
        for (const float input : layer)
            sum += *weight++ * input;
    };
    (add(layers), ...);
    return std::tanh(sum / 2);
}

class BareRobot {
public:
    BareRobot(const Body& body, const WorldSettings& settings)
        : m_body(body), m_settings(settings), m_touching(body.parts.size())
    {
        dWorldSetGravity(m_world, 0, 0, -settings.gravity);
        dWorldSetCFM(m_world, 1e-10);
        for (const Link& link : body.links)
            addLink(link);
        for (int part = 0; part < std::ssize(body.parts); ++part)
            if (body.parts[part].solid.shape == Shape::Sphere)
                addSphere(part);
    }

    ~BareRobot()
    {
        for (const auto& [part, sphere] : m_spheres)
            dGeomDestroy(sphere);
        dGeomDestroy(m_ground);
        dJointGroupDestroy(m_contacts);
        dWorldDestroy(m_world);
    }

    void step(const Genome& genome)
    {
        collide();
        think(genome.data());
        dWorldStep(m_world, m_settings.step);
        dJointGroupEmpty(m_contacts);
    }

    double travel() const { return dBodyGetPosition(m_links[0])[0] - m_body.links[0].centre.x(); }

private:
    void addLink(const Link& link)
    {
        const Eigen::Matrix3d& i = link.inertia;
        dMass mass;
        dMassSetParameters(&mass, link.mass, 0, 0, 0, i(0, 0), i(1, 1), i(2, 2), i(0, 1), i(0, 2), i(1, 2));
        dBodyID created = m_links.emplace_back(dBodyCreate(m_world));
        dBodySetMass(created, &mass);
        dBodySetPosition(created, link.centre.x(), link.centre.y(), link.centre.z() + Start().height);
        if (link.parent < 0)
            return;
        const Eigen::Vector3d& axis = m_body.axes[link.firstAxis].direction;
        dJointID hinge = m_hinges.emplace_back(dJointCreateHinge(m_world, nullptr));
        dJointAttach(hinge, created, m_links[link.parent]);
        dJointSetHingeAnchor(hinge, link.anchor.x(), link.anchor.y(), link.anchor.z() + Start().height);
        dJointSetHingeAxis(hinge, axis.x(), axis.y(), axis.z());
        dJointSetHingeParam(hinge, dParamFMax, m_settings.motorTorque);
        dJointSetHingeParam(hinge, dParamCFM, m_settings.cfm);
    }

    void addSphere(int part)
    {
        const Eigen::Vector3d offset = m_body.partPose(part, Eigen::Isometry3d::Identity()).translation();
        dGeomID sphere = dCreateSphere(nullptr, m_body.parts[part].solid.radius);
        dGeomSetBody(sphere, m_links[m_body.parts[part].link]);
        dGeomSetOffsetPosition(sphere, offset.x(), offset.y(), offset.z());
        m_spheres.emplace_back(part, sphere);
    }

    void collide()
    {
        for (const auto& [part, sphere] : m_spheres) {
            dContact contact{};
            m_touching[part] = dCollide(sphere, m_ground, 1, &contact.geom, sizeof contact);
            if (m_touching[part] == 0)
                continue;
            contact.surface.mode = dContactApprox1 | dContactSoftCFM | dContactSlip1 | dContactSlip2;
            contact.surface.mu = m_settings.friction;
            contact.surface.soft_cfm = contact.surface.slip1 = contact.surface.slip2 = m_settings.cfm;
            dJointAttach(dJointCreateContact(m_world, m_contacts, &contact), dGeomGetBody(sphere), nullptr);
        }
    }

    void think(const float* weight)
    {
        constexpr double kRange = std::numbers::pi / 4;
        std::array<double, 8> angles;
        std::ranges::transform(m_hinges, angles.begin(), dJointGetHingeAngle);
        Layer<8> inputs;
        std::ranges::transform(m_body.sensors, inputs.begin(), [&](const Sensor& sensor) {
            return sensor.kind == SensorKind::Touch ? 2 * m_touching[sensor.source] - 1
                                                    : angles[sensor.source] / kRange;
        });
        const Layer<3> before = m_hidden;
        for (float& neuron : m_hidden)
            neuron = fire(weight, inputs, before);
        for (size_t motor = 0; motor < angles.size(); ++motor)
            dJointSetHingeParam(m_hinges[motor], dParamVel,
                                m_settings.motorGain * (kRange * fire(weight, m_hidden) - angles[motor]));
    }

    const Body& m_body;
    WorldSettings m_settings;
    dWorldID m_world = dWorldCreate();
    dJointGroupID m_contacts = dJointGroupCreate(0);
    dGeomID m_ground = dCreatePlane(nullptr, 0, 0, 1, 0);
    std::vector<dBodyID> m_links;
    std::vector<dJointID> m_hinges;
    std::vector<std::pair<int, dGeomID>> m_spheres; ///< With their parts.
    std::vector<int> m_touching;
    Layer<3> m_hidden{};
};

} // namespace

double bareOdeTrial(const Experiment& experiment, const Genome& genome)
{
    prepareOde();
    BareRobot robot(*experiment.body, experiment.world());
    for (int step = 0; step < experiment.settings.steps; ++step)
        robot.step(genome);
    return robot.travel();
}

} // namespace zoo
