#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace zoo {

struct Body;

/// A body that evolution has made, and its brain, as they were in one generation.
struct Creature {
    int id = 0;                             ///< Within its run. A parent's is lower.
    std::shared_ptr<const Creature> parent; ///< Null for the body that the run began with.
    int generation = 0;
    std::string change; ///< From its parent: "grew thigh and shin", "resized".
    double fitness = 0; ///< The search's recent score for it. The first body has no score.
    std::vector<float> genome;
    std::shared_ptr<const Body> body;
};
using Creatures = std::vector<std::shared_ptr<const Creature>>;

/// From the body that the run began with to this one. Empty for null.
inline Creatures lineageOf(std::shared_ptr<const Creature> creature)
{
    Creatures line;
    for (; creature; creature = creature->parent)
        line.push_back(creature);
    std::ranges::reverse(line);
    return line;
}

} // namespace zoo
