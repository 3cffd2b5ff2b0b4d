// Injuries in words: for options, lessons, studies and the setting `damage`.

#pragma once

#include "core/trial/intervention.h"

namespace zoo {

/// Reads "jam:M1,limp:M2@3,lesion:H2,lose:front left thigh", with times in seconds, or "none". Of two alike,
/// the earlier counts. Throws an InputError that begins with `where`.
Interventions parseDamage(std::string_view text, const Experiment& experiment, const std::string& where);
/// The injuries among them, in the form that `parseDamage` reads.
std::string describeDamage(const Interventions& interventions, const Experiment& experiment);
/// For captions: "M2 limp from 3 s".
std::string describeInjury(const Intervention& injury, const Experiment& experiment);

/// Every one that a creature can have from the start: each joint jammed, each motor limp, each of the brain's
/// neurons silenced, and each limb lost.
Interventions possibleInjuries(const Experiment& experiment);

/// For each link, whether it has been lost by a step.
std::vector<bool> lostLinks(const Body& body, const Interventions& interventions, int step);

/// The setting `damage`. It takes what `parseDamage` does, with "random" in place of any name, and with "|"
/// between lists that are equally likely.
class DamagePlan {
public:
    /// Throws an InputError that begins with `where`.
    explicit DamagePlan(const Experiment& experiment, const std::string& where = "damage");

    /// Checks as much as can be without a body.
    static void check(const std::string& text, const std::string& where);
    /// Whether trials differ in their injuries.
    static bool isRandom(const std::string& text);

    /// When the latest of its injuries begins.
    int lastStep() const;
    /// The injuries of the trial that has this start.
    Interventions draw(const Start& start) const;

private:
    using Entry = Interventions; ///< One of these is drawn.

    std::vector<std::vector<Entry>> m_lists;
    bool m_random;
};

} // namespace zoo
