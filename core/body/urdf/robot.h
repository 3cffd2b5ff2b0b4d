#pragma once

#include "core/body/body.h"

#include <map>

namespace zoo {

/// A URDF robot in its rest pose, in the world's axes, between reading it and writing it as a body.
struct ImportedRobot {
    struct Piece {
        Part part;      ///< Its `parent` is among the pieces. Its mass is 0 if the file gives none.
        bool shapeless; ///< So it is a tiny ball.
        Eigen::Vector3d anchor;
        std::vector<JointAxis> axes; ///< None for a weld.
    };

    std::string name;
    std::vector<Piece> pieces;          ///< Depth first.
    std::optional<double> greatestGain; ///< 1/s, that keeps to the joints' speed limits.
    /// What was dropped or assumed, with the links or joints that each note is about.
    std::map<std::string, std::vector<std::string>> notes;
};

ImportedRobot readRobot(std::string_view text, const std::string& fileName);

} // namespace zoo
