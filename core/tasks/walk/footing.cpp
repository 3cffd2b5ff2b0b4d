#include "core/tasks/walk/footing.h"

namespace zoo {

Footing::Footing(const Body& body)
{
    const double nearGround = 0.1 * body.bounds().sizes().z();
    std::vector<bool> low(body.links.size());
    for (const Part& part : body.parts)
        if (part.pose.translation().z() - part.solid.reach(part.pose.linear().row(2)) < nearGround)
            low[part.link] = true;
    m_legged = body.legs > 0 || !low[0];
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        const int link = body.parts[part].link;
        if (!low[link] && std::ranges::count(body.links, link, &Link::parent) > 0)
            m_raisedParts.push_back(part);
    }
}

bool Footing::hasFallen(const Readings& readings, int lane) const
{
    return m_legged &&
           (readings.uprightness(0, lane) < 0 ||
            std::ranges::any_of(m_raisedParts, [&](int part) { return readings.touching(part, lane) > 0; }));
}

} // namespace zoo
