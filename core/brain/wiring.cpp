#include "core/brain/wiring.h"

#include <fmt/format.h>

#include <algorithm>

namespace zoo {

int Wiring::geneCount() const
{
    return static_cast<int>(
        std::ranges::count_if(synapses, [](const Synapse& synapse) { return synapse.gene >= 0; }));
}

std::vector<int> Wiring::addNodes(Role role, int count, int layer, std::string_view prefix)
{
    const int earlier = static_cast<int>(std::ranges::count(nodes, role, &Node::role));
    std::vector<int> added;
    for (int i = 0; i < count; ++i) {
        added.push_back(static_cast<int>(nodes.size()));
        nodes.push_back(
            {role == Role::Bias ? "bias" : fmt::format("{}{}", prefix, i + 1), role, earlier + i, layer});
    }
    return added;
}

void Wiring::addSynapse(int from, int to, float perGene, double base)
{
    const auto last = std::ranges::find_if(synapses.rbegin(), synapses.rend(),
                                           [](const Synapse& synapse) { return synapse.gene >= 0; });
    synapses.push_back(
        {from, to, last == synapses.rend() ? 0 : last->gene + 1, perGene, static_cast<float>(base)});
}

void Wiring::connect(const std::vector<int>& targets, std::initializer_list<std::vector<int>> sources)
{
    for (const int to : targets)
        for (const std::vector<int>& group : sources)
            for (const int from : group)
                addSynapse(from, to);
}

} // namespace zoo
