#include "core/study/body_measures.h"

#include "core/support/units.h"

namespace zoo {

const std::vector<MeasureInfo>& bodyMeasureInfos()
{
    static const std::vector<MeasureInfo> infos = {
        {"body_length", "length (m)"}, {"body_width", "width (m)"},
        {"body_height", "height (m)"}, {"clearance", "root's clearance (m)"},
        {"motors", "motors"},          {"joint_range", "joints' mean range (degrees)"}};
    return infos;
}

Measures measureBody(const Body& body)
{
    const Eigen::Vector3d sizes = body.bounds().sizes();
    double clearance = sizes.z();
    for (const Part& part : body.parts)
        if (part.link == 0)
            clearance = std::min(clearance,
                                 part.pose.translation().z() - part.solid.reach(part.pose.linear().row(2)));
    double range = 0;
    for (const JointAxis& axis : body.axes)
        range += toDegrees(axis.high - axis.low) / body.axes.size();
    return {{"body_length", sizes.x()}, {"body_width", sizes.y()},      {"body_height", sizes.z()},
            {"clearance", clearance},   {"motors", body.motors.size()}, {"joint_range", range}};
}

} // namespace zoo
