#include "core/body/limbs.h"

#include <algorithm>

namespace zoo {

std::vector<int> linksFrom(const Body& body, int link)
{
    std::vector<int> links = {link};
    for (int later = link + 1; later < std::ssize(body.links); ++later)
        if (std::ranges::count(links, body.links[later].parent) > 0)
            links.push_back(later);
    return links;
}

int firstPartOf(const Body& body, int link)
{
    return static_cast<int>(std::ranges::find(body.parts, link, &Part::link) - body.parts.begin());
}

std::vector<bool> linksNearGround(const Body& body)
{
    const double nearGround = 0.1 * body.bounds().sizes().z();
    std::vector<bool> low(body.links.size());
    for (const Part& part : body.parts)
        if (part.pose.translation().z() - part.solid.reach(part.pose.linear().row(2)) < nearGround)
            low[part.link] = true;
    return low;
}

bool canLose(const Body& body, int link)
{
    return std::ranges::count(linksFrom(body, link), body.parts[body.trackedPart].link) == 0;
}

std::vector<Leg> legsOf(const Body& body)
{
    const std::vector<bool> low = linksNearGround(body);
    const auto children = [&](int link) { return std::ranges::count(body.links, link, &Link::parent); };
    std::vector<Leg> legs;
    for (int foot = 1; foot < std::ssize(body.links); ++foot) {
        if (children(foot) > 0 || !canLose(body, foot))
            continue;
        Leg leg{foot, foot};
        while (children(body.links[leg.link].parent) == 1 && canLose(body, body.links[leg.link].parent))
            leg.link = body.links[leg.link].parent;
        const std::vector<int> links = linksFrom(body, leg.link);
        for (const int link : links)
            for (int axis = 0; axis < body.links[link].axisCount; ++axis)
                leg.axes.push_back(body.links[link].firstAxis + axis);
        if (std::ranges::any_of(links, [&](int link) { return low[link]; }))
            legs.push_back(std::move(leg));
    }
    return legs;
}

} // namespace zoo
