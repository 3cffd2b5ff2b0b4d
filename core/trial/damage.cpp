#include "core/trial/damage.h"

#include "core/body/limbs.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <functional>

namespace zoo {
namespace {

constexpr std::string_view kRandomName = "random";

/// An injury of one kind that a creature can have, and the names of what it befalls. The first is the usual.
struct InjurySite {
    Intervention::What what;
    std::vector<std::string> names;
};

/// A name with none of the marks that a list of injuries is split at.
std::string listable(std::string name)
{
    std::ranges::replace_if(
        name, [](char letter) { return letter == ',' || letter == '@' || letter == '|'; }, '_');
    return splitText(name, '\0').front();
}

/// So that a shell needs no quotes, - and _ pass for blanks.
bool sameButForBlanks(std::string typed, std::string known)
{
    for (std::string* name : {&typed, &known})
        std::ranges::replace_if(*name, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
    return sameName(typed, known);
}

std::vector<InjurySite> limpSites(const Experiment& experiment)
{
    const Body& body = *experiment.body;
    std::vector<InjurySite> sites;
    sites.reserve(body.motors.size());
    for (const int axis : body.motors)
        sites.push_back(
            {Slacken{axis}, {fmt::format("M{}", sites.size() + 1), listable(body.axes[axis].name)}});
    return sites;
}

std::vector<InjurySite> jamSites(const Experiment& experiment)
{
    const Body& body = *experiment.body;
    std::vector<InjurySite> sites = limpSites(experiment);
    for (InjurySite& site : sites)
        site.what = Jam{std::get<Slacken>(site.what).axis};
    for (int axis = 0; axis < std::ssize(body.axes); ++axis)
        if (!body.axes[axis].motor)
            sites.push_back({Jam{axis}, {listable(body.axes[axis].name)}});
    return sites;
}

/// Neurons that an environment runs are out of reach.
std::vector<InjurySite> lesionSites(const Experiment& experiment)
{
    std::vector<InjurySite> sites;
    for (const Wiring::Node& node : experiment.task().makeBrain(experiment, 1)->wiring().nodes)
        if (node.role == Wiring::Role::Neuron)
            sites.push_back({Lesion{node.index}, {node.name}});
    return sites;
}

std::vector<InjurySite> lossSites(const Experiment& experiment)
{
    const Body& body = *experiment.body;
    std::vector<InjurySite> sites;
    for (int link = 1; link < std::ssize(body.links); ++link) {
        if (!canLose(body, link))
            continue;
        sites.push_back({Lose{link}});
        for (const Part& part : body.parts)
            if (part.link == link)
                sites.back().names.push_back(listable(part.name));
    }
    return sites;
}

struct InjuryKind {
    Intervention::What example;
    std::string_view word;
    std::string_view outcome; ///< For captions.
    std::string_view victim;
    std::vector<InjurySite> (*sites)(const Experiment&);
};

const std::array<InjuryKind, 4>& injuryKinds()
{
    static const std::array<InjuryKind, 4> kinds = {{{Jam(), "jam", "jammed", "motor or joint", jamSites},
                                                     {Slacken(), "limp", "limp", "motor", limpSites},
                                                     {Lesion(), "lesion", "silenced", "neuron", lesionSites},
                                                     {Lose(), "lose", "lost", "limb", lossSites}}};
    return kinds;
}

const InjuryKind& kindOf(const Intervention& injury)
{
    return *std::ranges::find(injuryKinds(), injury.what.index(),
                              [](const InjuryKind& kind) { return kind.example.index(); });
}

std::string victimOf(const Intervention& injury, const Experiment& experiment)
{
    for (const InjurySite& site : kindOf(injury).sites(experiment))
        if (site.what == injury.what)
            return site.names.front();
    throw std::logic_error("The creature cannot have that injury");
}

/// "limp:M2@3", taken apart.
struct InjuryWords {
    const InjuryKind* kind;
    std::string name;
    double seconds;
};

std::vector<InjuryWords> readInjuryList(std::string_view text, const std::string& where)
{
    std::vector<InjuryWords> list;
    for (const std::string& entry : splitText(text, ',')) {
        if (sameName(entry, "none"))
            continue;
        const auto [named, seconds] = splitTime(entry, "jam:M1@2.5", where);
        const size_t colon = named.find(':');
        const std::string word = splitText(named, ':').front();
        const auto* kind = std::ranges::find_if(
            injuryKinds(), [&](const InjuryKind& each) { return sameName(each.word, word); });
        if (colon == std::string::npos || kind == injuryKinds().end())
            throw InputError(
                where, fmt::format("\"{}\" is not an injury", entry),
                "Write jam:MOTOR, limp:MOTOR, lesion:NEURON or lose:PART, as in jam:M1,limp:M2@3.");
        list.push_back({kind, splitText(named.substr(colon + 1), '\0').front(), seconds});
    }
    return list;
}

std::vector<std::vector<InjuryWords>> readInjuryLists(const std::string& text, const std::string& where)
{
    std::vector<std::vector<InjuryWords>> lists;
    for (const std::string& list : splitText(text, '|')) {
        if (!sameName(list, kRandomName))
            lists.push_back(readInjuryList(list, where));
        else
            for (const char* injury : {"jam:random", "limp:random", "lose:random"})
                lists.push_back(readInjuryList(injury, where));
    }
    return lists;
}

[[noreturn]] void refuseInjury(const InjuryWords& words, const std::vector<InjurySite>& sites,
                               const Body& body, const std::string& where)
{
    constexpr size_t kMostListed = 48;
    std::vector<std::string> known(std::min(sites.size(), kMostListed + 1));
    for (size_t index = 0; index < known.size(); ++index)
        known[index] = index < kMostListed ? sites[index].names.front() : "…";
    const std::string fix = known.empty() ? "There are none to choose from."
                                          : fmt::format("Use one of: {}.", fmt::join(known, ", "));
    for (const Part& part : body.parts)
        if (std::holds_alternative<Lose>(words.kind->example) && sameButForBlanks(words.name, part.name))
            throw InputError(where,
                             fmt::format("\"{}\" cannot be lost, since {} would go with it", part.name,
                                         part.link == 0 ? "the root" : "the tracked part"),
                             fix);
    throw InputError(where, fmt::format("{} has no {} \"{}\"", body.name, words.kind->victim, words.name),
                     fix);
}

/// The one that the words name, or all of their kind if `mayDraw` and they leave it to chance.
Interventions injuriesNamed(const InjuryWords& words, const Experiment& experiment, bool mayDraw,
                            const std::string& where)
{
    const int step = static_cast<int>(std::lround(words.seconds / experiment.settings.step));
    const std::vector<InjurySite> sites = words.kind->sites(experiment);
    const bool random = sameName(words.name, kRandomName);
    if (random && mayDraw && !sites.empty()) {
        Interventions all;
        for (const InjurySite& site : sites)
            all.push_back({site.what, step});
        return all;
    }
    // The strictest match first, since one brain has both a D1 and a d1.
    using Match = std::function<bool(const std::string&, const std::string&)>;
    for (const Match& matches : {Match(std::equal_to()), Match(sameName), Match(sameButForBlanks)})
        for (const InjurySite& site : sites)
            for (const std::string& name : site.names)
                if (matches(words.name, name))
                    return {{site.what, step}};
    if (random && !mayDraw)
        throw InputError(
            where, "only the setting damage draws injuries at random",
            fmt::format("Name the {}, or set damage={}:random.", words.kind->victim, words.kind->word));
    refuseInjury(words, sites, *experiment.body, where);
}

void addInjury(Interventions& injuries, const Intervention& added)
{
    const auto same = std::ranges::find(injuries, added.what, &Intervention::what);
    if (same == injuries.end())
        injuries.push_back(added);
    else
        same->fromStep = std::min(same->fromStep, added.fromStep);
}

} // namespace

Interventions parseDamage(std::string_view text, const Experiment& experiment, const std::string& where)
{
    Interventions injuries;
    for (const InjuryWords& words : readInjuryList(text, where))
        addInjury(injuries, injuriesNamed(words, experiment, false, where).front());
    return injuries;
}

std::string describeDamage(const Interventions& interventions, const Experiment& experiment)
{
    std::vector<std::string> entries;
    for (const Intervention& each : interventions)
        if (each.isInjury())
            entries.push_back(fmt::format("{}:{}{}", kindOf(each).word, victimOf(each, experiment),
                                          spellTime(each.fromStep, experiment.settings)));
    return entries.empty() ? "none" : fmt::to_string(fmt::join(entries, ","));
}

std::string describeInjury(const Intervention& injury, const Experiment& experiment)
{
    return fmt::format("{} {}{}", victimOf(injury, experiment), kindOf(injury).outcome,
                       injury.fromStep == 0
                           ? ""
                           : fmt::format(" from {:.10g} s", injury.fromStep * experiment.settings.step));
}

Interventions possibleInjuries(const Experiment& experiment)
{
    Interventions all;
    for (const InjuryKind& kind : injuryKinds())
        for (const InjurySite& site : kind.sites(experiment))
            all.push_back({site.what});
    return all;
}

std::vector<bool> lostLinks(const Body& body, const Interventions& interventions, int step)
{
    std::vector<bool> lost(body.links.size());
    for (const Intervention& each : interventions)
        if (each.lose() && each.fromStep <= step)
            for (const int link : linksFrom(body, each.lose()->link))
                lost[link] = true;
    return lost;
}

DamagePlan::DamagePlan(const Experiment& experiment, const std::string& where)
    : m_random(isRandom(experiment.settings.damage))
{
    for (const std::vector<InjuryWords>& list : readInjuryLists(experiment.settings.damage, where)) {
        m_lists.emplace_back();
        for (const InjuryWords& words : list)
            m_lists.back().push_back(injuriesNamed(words, experiment, true, where));
    }
}

void DamagePlan::check(const std::string& text, const std::string& where)
{
    readInjuryLists(text, where);
}

bool DamagePlan::isRandom(const std::string& text)
{
    const std::vector<std::vector<InjuryWords>> lists = readInjuryLists(text, "damage");
    return lists.size() > 1 || std::ranges::any_of(lists.front(), [](const InjuryWords& words) {
               return sameName(words.name, kRandomName);
           });
}

int DamagePlan::lastStep() const
{
    int last = 0;
    for (const std::vector<Entry>& list : m_lists)
        for (const Entry& entry : list)
            last = std::max(last, entry.front().fromStep);
    return last;
}

Interventions DamagePlan::draw(const Start& start) const
{
    std::optional<Random> random; // Seeding one takes as long as several steps.
    if (m_random)
        random = randomStream(Stream::Damage, start.noiseSeed);
    const auto oneOf = [&](const auto& choices) -> const auto& {
        return choices[random ? (*random)() % choices.size() : 0];
    };
    Interventions injuries;
    for (const Entry& entry : oneOf(m_lists))
        addInjury(injuries, oneOf(entry));
    return injuries;
}

} // namespace zoo
