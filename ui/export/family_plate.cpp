#include "ui/export/family_plate.h"

#include "core/evolve/judge.h"
#include "core/support/input_error.h"
#include "ui/support/qt_text.h"

namespace zoo {

Creatures familyOf(const Run& run)
{
    return run.history.empty() ? Creatures() : lineageOf(run.history.back().champion->creature);
}

QString describeAncestor(const Creature& ancestor)
{
    return ancestor.parent ? QString("generation %1: %2").arg(ancestor.generation).arg(toQt(ancestor.change))
                           : "the first body";
}

std::vector<Footage> filmFamily(const Run& run, const Progress& progress)
{
    const Creatures family = familyOf(run);
    if (family.empty())
        throw InputError("the run", "has one body throughout, so there is no family tree",
                         "Make one with: zoopraxis evolve --set evolve_body=shape");
    const int tried = static_cast<int>(family.size()) - 1; // The first body has no brain.
    const int count = std::min(kFamilyRows, tried);
    const auto ancestorIn = [&](size_t row) {
        return family[1 + row * (tried - 1) / std::max(1, count - 1)];
    };
    const auto test = [&](int row) { return creatureAsChampion(run, ancestorIn(row)); };
    std::vector<Footage> rows;
    for (const TestedTrial& trial : recordTested(run, count, test, progress)) {
        const auto ancestor = ancestorIn(rows.size());
        rows.push_back(Footage::ofTested(
            trial, (ancestor == family.back() ? "champion, from generation " : "ancestor at generation ") +
                       std::to_string(ancestor->generation)));
    }
    return rows;
}

} // namespace zoo
