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
    Ground ground{model.geoms};
    UnevenGround unevenGround{model.geoms}; ///< Only one of the two has contacts.
    std::vector<Terrain> terrains = std::vector<Terrain>(kLanes);
    Vec3 terrainOrigin{}; ///< The skeleton's, when each terrain was last laid.
    Tree tree{model};
    Constraints constraints{model, tree};
    std::vector<Real> pdTorques = std::vector<Real>(model.motors.size());     ///< N·m, in the last substep.
    std::vector<Mask> touching = std::vector<Mask>(model.geoms.parts.size()); ///< For each part.

    explicit Articulation(Model shared) : model(std::move(shared)) {}
    Articulation(const Articulation&) = delete;
    Articulation& operator=(const Articulation&) = delete;

    /// Call it once the lane's links are at the start.
    void layGround(int lane, const Start& start)
    {
        if (model.geoms.relief.isLevel())
            return;
        terrains[lane] = Terrain(model.geoms.relief, start);
        layTerrain(lane);
    }

    void beginStep()
    {
        tree.begin(skeleton);
        constraints.beginStep();
    }

    /// Sets each motor towards its target angle.
    void drive(const LaneArray& targets)
    {
        for (int motor = 0; motor < std::ssize(model.motors); ++motor) {
            const int axis = model.motors[motor];
            const Freedom& freedom = skeleton.freedom(axis);
            const Real error = load(&targets(motor, 0)) - freedom.angle;
            const float most = model.axes[axis].mostDemand;
            if (model.pd) {
                const Real pull = clamped(error * model.pd->stiffness, -most, most);
                const Real torque = pdTorques[motor] = choose(
                    freedom.slack, 0, minusProduct(pull, tree.axis(axis).startRate, model.pd->damping));
                tree.drive(model.axes[axis].link, freedom.axis * (torque * model.step));
            } else {
                constraints.addMotor(axis, clamped(error * model.motorGain, -most, most), freedom.slack);
            }
        }
    }

    /// Adds an impulse in one lane, at a point in a link's frame.
    void shove(int lane, int link, const Eigen::Vector3f& point, const Eigen::Vector3f& impulse)
    {
        const Bone& bone = skeleton.bone(link);
        const Wrench wrench =
            actingAt({Vec3{}, inEveryLane(impulse)}, bone.rotation * inEveryLane(point) - bone.anchor);
        const Mask shoved = except(oneLane(lane), bone.lost);
        tree.push(link, {choose(shoved, wrench.angular, {}), choose(shoved, wrench.linear, {})});
    }

    /// N·m, once the substep is solved.
    HWY_INLINE Real motorTorque(int motor) const
    {
        return model.pd ? pdTorques[motor] : constraints.motorImpulse(model.motors[motor]) / model.step;
    }

    void addPassiveRows()
    {
        for (int axis = 0; axis < std::ssize(model.axes); ++axis)
            constraints.addPassiveRows(axis, skeleton.freedom(axis),
                                       skeleton.bone(model.axes[axis].link).lost);
        for (const GroundContact& contact : ground.contacts())
            constraints.addContact(contact, skeleton.bone(contact.link).anchor);
        for (const TiltedContact& contact : unevenGround.contacts())
            constraints.addContact(contact, skeleton.bone(contact.link).anchor);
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

    /// Finds the contacts for the next substep.
    void collide()
    {
        skeleton.measure();
        if (model.geoms.relief.isLevel()) {
            collideWith(ground);
        } else {
            followOrigin();
            collideWith(unevenGround);
        }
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

private:
    template <class AnyGround>
    HWY_INLINE void collideWith(AnyGround& collider)
    {
        collider.clear();
        for (int index = 0; index < std::ssize(touching); ++index) {
            const Geom& part = model.geoms.parts[index];
            touching[index] = collider.collide(part, skeleton.bone(part.link));
        }
    }

    void followOrigin()
    {
        const Vec3 moved = skeleton.origin() - terrainOrigin;
        const Real distance = abs(moved[kX]) + abs(moved[kY]);
        if (!any(0 < distance))
            return;
        for (int lane = 0; lane < kLanes; ++lane)
            if (laneOf(distance, lane) > 0)
                layTerrain(lane);
    }

    void layTerrain(int lane)
    {
        unevenGround.lay(lane, terrains[lane], laneOf(skeleton.origin(), lane).head<2>());
        terrainOrigin = choose(oneLane(lane), skeleton.origin(), terrainOrigin);
    }
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
