#pragma once

#include "core/body/body.h"

#include <map>

namespace zoo {

/// A mass, and how it is spread.
struct Inertial {
    double mass = 0;                                   ///< kg
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();  ///< m
    Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero(); ///< kg·m², about the centre.

    /// Of a uniform solid.
    static Inertial of(const Solid& solid, const Eigen::Isometry3d& pose, double mass);
    Inertial moved(const Eigen::Isometry3d& motion) const;
    Inertial scaled(double factor) const { return {mass * factor, centre, inertia * factor}; }
    Inertial& operator+=(const Inertial& more);
};

/// A robot between reading its URDF or MJCF and writing it as a body. All is in the world's axes, with each
/// joint at its `angle`.
struct Robot {
    struct Geom {
        std::string name;
        Solid solid;
        Eigen::Isometry3d pose = Eigen::Isometry3d::Identity();
        double mass = 0;      ///< kg. It counts only in a link with no inertial.
        bool standIn = false; ///< A tiny ball, for a link that has no shape.
    };

    struct Joint {
        enum class Kind { Hinge, Sliding, Free };

        Kind kind = Kind::Hinge;
        std::string where;
        JointAxis axis; ///< Its stops and sweep are the file's own angles. The stops may be infinite.
        Eigen::Vector3d anchor = Eigen::Vector3d::Zero();
        double angle = 0;             ///< rad
        std::optional<double> stance; ///< rad. Where the file or the user has it rest.
        double springAngle = 0;       ///< rad. Where its spring is slack.
    };

    struct Link {
        std::string name;
        std::string where;
        int parent = -1;
        Eigen::Vector3d origin = Eigen::Vector3d::Zero();
        std::vector<Joint> joints; ///< None for a weld. Readers give at most one.
        std::vector<Geom> geoms;
        std::optional<Inertial> inertial;
        bool lacksMesh = false; ///< One that it collides as could not be found.
        bool implied = false;   ///< The file does not have it: it only carries a joint.

        Inertial weight() const;
        bool isEmpty() const { return geoms.empty() && !lacksMesh && weight().mass <= 0; }
    };

    /// One that the file has, on a geom, a joint or a link.
    struct Sensing {
        SensorKind kind;
        std::string target;
        Eigen::Vector3d point = Eigen::Vector3d::Zero(); ///< A field sensor's, in its geom's frame.
    };

    std::string name;
    std::string format;      ///< "URDF"
    std::vector<Link> links; ///< Depth first.
    /// What was dropped or assumed, with the links or joints that each note is about.
    std::map<std::string, std::vector<std::string>> notes;

    /// Whether this program wrote the file, whose pose and sweeps are then a body's already.
    bool exported = false;
    // What such a file may say besides.
    std::vector<Sensing> sensors;
    std::map<std::string, double> settings; ///< With "clock" and "legs".
    std::optional<PdMotors> pd;

    void note(const std::string& what, const std::string& about) { notes[what].push_back(about); }
    std::vector<int> childrenOf(int link) const;
    /// The link after the last that hangs from this one.
    int subtreeEnd(int link) const;
    Inertial weight() const;
    double size() const; ///< m, across the diagonal of its bounds.

    /// Appends a link, after an implied one for each of its joints but the last. Returns its index.
    int add(Link link, const std::vector<Joint>& joints);
    /// Moves a link and all that hangs from it.
    void move(int link, const Eigen::Isometry3d& motion);
    /// Turns a link's only joint to an angle.
    void turn(int link, double angle);
    /// Its children go to its parent.
    void remove(int link);
};

/// A ball joint as three hinges, about the columns of `axes`. Each has the ball's limits, or else ±45°.
std::vector<Robot::Joint> hingesOfBall(Robot& robot, Robot::Joint ball, const Eigen::Matrix3d& axes);

} // namespace zoo
