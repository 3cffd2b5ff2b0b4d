#include "core/study/evaluation_file.h"

#include "core/evolve/run.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/scenario.h"

namespace zoo {

Evaluation readEvaluation(const TomlValue& table, const Experiment& evolved, DraftFiller& filler)
{
    table.allowOnly({"name", "of", "cut", "damage", "trials", "seconds", "ode_sample", "settings"});
    Evaluation evaluation{lowerCase(table.require("name", "\"long_trials\"").text()), evolved.settings};
    if (evaluation.name.empty() ||
        evaluation.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        table.require("name", "").fail("cannot head a column", "Use letters, digits and _.");
    if (const auto of = table.find("of"); of && of->choice({"population", "champion"}) == 1) {
        evaluation.ofChampion = true;
        evaluation.trials = 16;
    }
    ConditionDraft draft{{.defaults = filler.defaults()}};
    if (const auto settings = table.find("settings")) {
        filler.assignAll(draft, *settings);
        if (draft.request.body)
            settings->fail("names a body", "A population is evaluated in the body that it evolved in.");
        if (const Settings own = settings->find("task") ? draft.request.resolve().settings : evolved.settings;
            own.task != evolved.settings.task)
            evaluation.settings = own;
        applyAssignments(evaluation.settings, draft.request.assignments, filler.defaults());
    }
    evaluation.settings.population = evolved.settings.population;
    const Experiment tried{evolved.body, evaluation.settings};
    tried.validate(table.where());
    requireFittingGenomes(evolved, tried, table.where());
    if (filler.isStrict())
        tried.requireEffect(draft.request.assignments);
    for (const Assignment& each : draft.request.assignments)
        if (evaluation.ofChampion && tried.settings.task == evolved.settings.task &&
            !sameName(each.key, "task") && !sameName(each.key, "engine") &&
            !findSetting(each.key, each.where).changesAReplay())
            throw InputError(each.where, each.key + " is a setting of the search, which is over",
                             "Leave it out.");

    for (const char* key : {"cut", "damage"})
        if (table.find(key) && findSetting("evolve_body", {}).textIn(evolved.settings) == "shape")
            table.require(key, "").fail("names what an evolved shape may not have", "Leave it out.");
    TrialRequest request;
    if (const auto cut = table.find("cut"))
        request.cuts = {"cut", cut->text(), cut->where()};
    if (const auto damage = table.find("damage"))
        request.damage = {"damage", damage->text(), damage->where()};
    if (const auto seconds = table.find("seconds"))
        request.seconds = seconds->number({0, 1e9, "s"});
    const Scenario scenario = request.resolve(tried, table.find("seconds").value_or(table).where());
    evaluation.steps = scenario.stepsUnder(tried.settings);
    evaluation.interventions = scenario.interventions;
    if (const auto trials = table.find("trials"))
        evaluation.trials = trials->wholeNumber({1, 100});
    if (const auto sample = table.find("ode_sample"))
        evaluation.odeSample = sample->wholeNumber(
            {0, 1.0 * evaluation.trials * (evaluation.ofChampion ? 1 : tried.settings.population)});
    return evaluation;
}

} // namespace zoo
