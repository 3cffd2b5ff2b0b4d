#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// What a replay may ask of ODE beyond what search does.
struct OdeOptions {
    bool measureTorques = false; ///< Does not change the motion.
};

/// One robot in ODE, moved by its exact stepper. This is the definition of the physics.
class OdeWorld final : public Physics {
public:
    OdeWorld(std::shared_ptr<const Body> body, const WorldSettings& settings, OdeOptions options = {});
    ~OdeWorld() override;

    int lanes() const override { return 1; }
    void reset(std::span<const Start> starts) override;
    void step(const LaneArray& targets) override;
    void shove(int lane, int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse) override;
    void injure(int lane, const BodyInjury& injury) override;
    const Readings& readings() const override { return m_readings; }
    LinkState linkState(int link, int lane = 0) const override;

    /// N·m, the mean over the last step. Needs `measureTorques`.
    double motorTorque(int motor) const { return m_torques[motor]; }
    /// m. How deep in the ground the lowest part is; negative when all are clear of it. On uneven ground no
    /// gap counts for more than the margin.
    double penetration() const;
    /// m. The widest gap that has opened in any joint.
    double jointDrift() const;
    /// Whether any part is against the block.
    bool touchesBlock() const { return m_touchesBlock; }

private:
    struct Scene; // Everything of ODE's, which each trial makes anew.
    struct Collider;

    struct Shove {
        int link;
        Eigen::Vector3d point;
        Eigen::Vector3d force; ///< N
    };

    void substep(const LaneArray& targets);
    bool speedsAreSane() const;
    void collide();
    void collideBlock();
    void read();
    void locateSensors();

    std::shared_ptr<const Body> m_body;
    WorldSettings m_settings;
    OdeOptions m_options;
    std::unique_ptr<Collider> m_collider;
    std::unique_ptr<Scene> m_scene;
    std::vector<Shove> m_shoves; ///< For the next step.
    std::vector<double> m_angles;
    std::vector<double> m_torques;
    Readings m_readings;
    bool m_touchesBlock = false;
};

} // namespace zoo
