#include "core/tasks/walk/footing.h"

#include "core/body/limbs.h"

namespace zoo {

Footing::Footing(const Body& body)
{
    const std::vector<bool> low = linksNearGround(body);
    m_legged = body.legs > 0 || !low[0];
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        const int link = body.parts[part].link;
        RaisedPart raised{part};
        for (int child = 0; child < std::ssize(body.links); ++child)
            if (body.links[child].parent == link)
                raised.childLinks.push_back(child);
        if (!low[link] && !raised.childLinks.empty())
            m_raisedParts.push_back(std::move(raised));
    }
}

bool Footing::hasFallen(const Readings& readings, int lane) const
{
    const auto isKept = [&](int link) { return readings.lost(link, lane) == 0; };
    const auto isDown = [&](const RaisedPart& raised) {
        return readings.touching(raised.part, lane) > 0 && std::ranges::any_of(raised.childLinks, isKept);
    };
    return m_legged && (readings.uprightness(0, lane) < 0 || std::ranges::any_of(m_raisedParts, isDown));
}

} // namespace zoo
