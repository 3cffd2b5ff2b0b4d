#pragma once

#include "core/body/part_plan.h"

namespace zoo {

/// Turns part plans into a body's parts, links and axes: copies, mirrors, places and welds them.
class Assembly {
public:
    explicit Assembly(std::vector<PartPlan> plans);

    /// A body with no sensors or name yet.
    const Body& body() const { return m_body; }
    /// The parts that a name in the file stands for: one copy ("front left foot") or all ("foot").
    std::vector<int> partsNamed(const TomlValue& name) const;
    /// The axes of the joint that holds a part; none if it is welded.
    std::vector<int> axesOf(int part) const;

private:
    /// One copy of a plan.
    struct Piece {
        int plan = 0;
        int parent = -1;
        std::string prefix;                             ///< "front left ". Children inherit these two.
        std::string suffix;                             ///< " 3"
        Eigen::Vector3d flip = Eigen::Vector3d::Ones(); ///< -1 along each axis that it is mirrored in.
        Eigen::Vector3d anchor = Eigen::Vector3d::Zero();
        Eigen::Vector3d centre = Eigen::Vector3d::Zero();
        Eigen::Vector3d toEnd = Eigen::Vector3d::Zero(); ///< From the centre.
        std::string name;
    };

    std::vector<int> piecesNamed(const std::string& name) const;
    std::vector<std::string> knownNames() const;
    void placeRoot();
    bool placeIfParentsExist(int plan);
    [[noreturn]] void explainUnplaced(const std::vector<int>& plans) const;
    void placeMirrored(int plan, int parent, const std::string& prefix);
    Piece grow(int plan, int parent, const Eigen::Vector3d& mirror) const;
    int add(Piece piece);
    void weld(int piece, int parentLink);

    std::vector<PartPlan> m_plans;
    std::vector<Piece> m_pieces;
    std::vector<int> m_pieceOfPart;
    Body m_body;
};

} // namespace zoo
