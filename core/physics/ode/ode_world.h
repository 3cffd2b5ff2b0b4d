#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// What a replay may ask of ODE beyond what search does.
struct OdeOptions {
    int substeps = 1;            ///< Divides each step, keeping stops and contacts as stiff as they were.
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
    const Readings& readings() const override { return m_readings; }
    LinkState linkState(int link, int lane = 0) const override;

    /// N·m, during the last step. Needs `measureTorques`.
    double motorTorque(int motor) const;
    /// m. How deep in the ground the lowest part is; negative when all are clear of it.
    double penetration() const;
    /// m. The widest gap that has opened in any joint.
    double jointDrift() const;
    /// Whether any part is against the block.
    bool touchesBlock() const { return m_touchesBlock; }

private:
    struct Scene; // Everything of ODE's, which each trial makes anew.

    void substep(const LaneArray& targets);
    bool speedsAreSane() const;
    void observe();
    void observeBlock();
    void locateSensors();

    std::shared_ptr<const Body> m_body;
    WorldSettings m_settings;
    OdeOptions m_options;
    std::unique_ptr<Scene> m_scene;
    std::vector<double> m_angles;
    Readings m_readings;
    bool m_touchesBlock = false;
};

} // namespace zoo
