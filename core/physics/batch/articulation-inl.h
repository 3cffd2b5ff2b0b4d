// An articulation is one tree of links on the ground: a robot, or its block.

#if defined(ZOO_BATCH_ARTICULATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_ARTICULATION_INL_H
#undef ZOO_BATCH_ARTICULATION_INL_H
#else
#define ZOO_BATCH_ARTICULATION_INL_H
#endif

#include "core/physics/batch/constraints-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// Its members refer to each other, so it stays where it is made.
struct Articulation {
    const Model model;
    Skeleton skeleton{model};
    Ground ground{model, skeleton};
    Tree tree{model};
    Constraints constraints{model, tree};

    explicit Articulation(Model shared) : model(std::move(shared)) {}
    Articulation(const Articulation&) = delete;
    Articulation& operator=(const Articulation&) = delete;

    void beginStep()
    {
        tree.begin(skeleton);
        constraints.beginStep();
    }

    /// Sets each motor towards its target angle, and writes any PD motors' torques.
    void drive(const LaneArray& targets, LaneArray& torques)
    {
        for (int motor = 0; motor < std::ssize(model.motors); ++motor) {
            const int axis = model.motors[motor];
            const Freedom& freedom = skeleton.freedom(axis);
            const Real error = load(&targets(motor, 0)) - freedom.angle;
            if (model.pd) {
                const Real torque =
                    minusProduct(error * model.pd->stiffness, tree.axis(axis).startRate, model.pd->damping);
                tree.drive(model.axes[axis].link, freedom.axis * (torque * model.step));
                store(torque, &torques(motor, 0));
            } else {
                constraints.addMotor(axis, error * model.motorGain);
            }
        }
    }

    /// Adds an impulse in one lane, at a point in a link's frame.
    void shove(int lane, int link, const Eigen::Vector3f& point, const Eigen::Vector3f& impulse)
    {
        const Bone& bone = skeleton.bone(link);
        const Wrench wrench =
            actingAt({Vec3{}, inEveryLane(impulse)}, bone.rotation * inEveryLane(point) - bone.anchor);
        tree.push(link,
                  {choose(oneLane(lane), wrench.angular, {}), choose(oneLane(lane), wrench.linear, {})});
    }

    void measureServos(LaneArray& torques) const
    {
        for (int motor = 0; !model.pd && motor < std::ssize(model.motors); ++motor)
            store(constraints.motorImpulse(model.motors[motor]) / model.step, &torques(motor, 0));
    }

    void addStopsAndContacts()
    {
        for (int axis = 0; axis < std::ssize(model.axes); ++axis)
            constraints.addStops(axis, skeleton.freedom(axis).angle);
        for (const GroundContact& contact : ground.contacts())
            constraints.addContact(contact);
    }

    /// Each link moves on its own, as in ODE, so joints come slightly apart. Returns the lanes in which all
    /// speeds are sane.
    Mask move()
    {
        Mask sane = everyLane();
        for (int link = 0; link < std::ssize(model.links); ++link)
            sane = sane & skeleton.move(link, tree.node(link).twist);
        return sane;
    }

    /// Finds the contacts for the next step, and writes a row of `touching` for each part.
    void observe(LaneArray& touching)
    {
        skeleton.measure();
        ground.collide(touching);
    }

    /// Writes the X and Y of the first link's centre.
    void locate(LaneArray& place) const
    {
        const Vec3 centre = skeleton.place(0, Eigen::Vector3f::Zero());
        store(centre[kX], &place(kX, 0));
        store(centre[kY], &place(kY, 0));
    }

    void locateSensors(Readings& readings) const
    {
        locate(readings.place);
        for (int index = 0; index < std::ssize(model.sensors); ++index) {
            const Vec3 place = skeleton.place(model.sensors[index].link, model.sensors[index].place);
            store(place[kX], &readings.sensorX(index, 0));
            store(place[kY], &readings.sensorY(index, 0));
        }
    }
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
