#include "app/python/bindings.h"
#include "core/body/body_file.h"
#include "core/evolve/adoption.h"
#include "core/store/documents.h"
#include "core/store/run_writer.h"
#include "core/store/tables.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <sstream>

namespace zoo::python {
namespace {

Experiment makeExperiment(const std::filesystem::path& body, const py::kwargs& settings)
{
    ExperimentRequest request{loadBody(body.string())};
    for (const auto& [key, value] : settings)
        request.assignments.push_back({py::str(key), py::str(value), "Experiment"});
    refuseRivals(request.assignments);
    Experiment experiment = request.resolve();
    if (const auto evolves = experiment.settings.own.find("evolve_body");
        evolves != experiment.settings.own.end() && evolves->second != "no")
        throw InputError("Experiment", "a genome here is only a brain, so its body cannot evolve",
                         "Give evolve_body=\"no\".");
    experiment.validate(body.string());
    experiment.requireEffect(request.assignments);
    experiment.stage = experiment.curriculum().first;
    return experiment;
}

Genome readGenome(const Experiment& experiment, const py::handle& given)
{
    const Table row = readArray(given, "genome", {experiment.geneCount()});
    return {row.data(), row.data() + row.size()};
}

void keepMeasures(Experiment& experiment, const std::vector<std::string>& names)
{
    std::vector<std::string> known;
    std::ranges::transform(experiment.task().traits.measures, std::back_inserter(known), &MeasureInfo::name);
    for (const std::string& name : names) {
        if (std::ranges::count(known, name) == 0)
            throw py::value_error(fmt::format("\"{}\" is not a measure. {}", name, suggestName(name, known)));
        if (!experiment.task().keepMeasure(experiment, name))
            throw py::value_error(
                fmt::format("The {} task cannot keep {} during a search.", experiment.settings.task, name));
    }
}

/// Those of the search's round with this number.
std::vector<Start> startsOf(const Experiment& experiment, int round)
{
    if (!experiment.task().hasRandomTrials(experiment.settings))
        return {experiment.standardStart()};
    Random random = randomStream(Stream::Training, experiment.settings.seed, round);
    std::vector<Start> starts(experiment.settings.trials);
    std::ranges::generate(starts, [&] { return experiment.task().randomStart(experiment, random); });
    return starts;
}

/// For each name, the mean over each genome's trials.
py::dict meansOf(std::span<const Outcome> outcomes, size_t each)
{
    std::map<std::string_view, std::vector<double>> means;
    for (const char* name : {"fitness", "training_fitness", "steps", "fell", "tangled", "diverged"})
        means[name].resize(outcomes.size() / each);
    for (size_t genome = 0; genome < outcomes.size() / each; ++genome) {
        const std::span<const Outcome> trials = outcomes.subspan(genome * each, each);
        means["fitness"][genome] = meanScore(trials, &Outcome::fitness);
        means["training_fitness"][genome] = meanScore(trials, &Outcome::trainingFitness);
        for (const Outcome& trial : trials) {
            NamedValues values = {{"steps", trial.steps},
                                  {kFell, trial.mishap == kFell},
                                  {kTangled, trial.mishap == kTangled},
                                  {"diverged", trial.diverged}};
            for (const auto& [name, value] : trial.measures)
                values.emplace_back(name, trial.diverged ? std::nan("") : value);
            for (const auto& [name, value] : values)
                means.try_emplace(name, outcomes.size() / each).first->second[genome] += value / each;
        }
    }
    py::dict arrays;
    for (const auto& [name, values] : means)
        arrays[py::str(name)] = makeArray(values);
    return arrays;
}

py::dict evaluate(Experiment experiment, const py::object& genomes, int seed,
                  const std::vector<std::string>& measures, std::optional<int> threads)
{
    constexpr int64_t kMostTrials = 10'000'000;
    const Table table = readArray(genomes, "genomes", {kAnyCount, experiment.geneCount()});
    const std::vector<Start> starts = startsOf(experiment, seed);
    if (table.rows() * std::ssize(starts) > kMostTrials)
        throw py::value_error("That is over 10 million trials. Evaluate fewer genomes at a time.");
    keepMeasures(experiment, measures);
    std::vector<Trial> trials;
    for (Eigen::Index row = 0; row < table.rows(); ++row)
        for (const Start& start : starts)
            trials.push_back({std::span(table.row(row).data(), table.cols()), start});
    const int cores = threadCount(threads);
    return meansOf(interruptibly([&](const std::stop_token& stop) {
                       return Evaluator(experiment, experiment.settings.engine, cores)
                           .evaluate(trials, experiment.settings.steps, {stop});
                   }),
                   starts.size());
}

py::dict trace(const Experiment& experiment, const py::object& genome)
{
    Recording trial(experiment, readGenome(experiment, genome), {.start = experiment.standardStart()});
    return columnsOf(interruptibly([&](const std::stop_token& stop) {
        trial.record(stop);
        std::ostringstream csv;
        writeTraceTable(csv, trial, {stop});
        return csv.str();
    }));
}

double save(const Experiment& experiment, const py::object& genome, const std::filesystem::path& path,
            bool overwrite)
{
    const Genome weights = readGenome(experiment, genome);
    const Overwrite leave = overwrite ? Overwrite::Yes : Overwrite::No;
    requireWritable(path, leave);
    const Run run =
        interruptibly([&](const std::stop_token&) { return adoptGenome(experiment, weights, "Python"); });
    const RunWriter written(path, run, leave);
    return run.history.back().champion->fitness;
}

py::list firstGuesses(const Experiment& experiment)
{
    py::list guesses;
    for (GenomeShape guess : experiment.task().firstGuesses(experiment)) {
        guess.centre.resize(experiment.geneCount());
        guesses.append(py::make_tuple(makeArray(guess.centre), makeArray(guess.deviations)));
    }
    return guesses;
}

py::dict settingsAsDict(const Experiment& experiment)
{
    py::dict all;
    for (const Setting& setting : settingsOf(experiment.settings.task)) {
        const py::str text(setting.textIn(experiment.settings));
        if (std::holds_alternative<int Settings::*>(setting.member))
            all[py::str(setting.key)] = py::int_(text);
        else if (std::holds_alternative<double Settings::*>(setting.member))
            all[py::str(setting.key)] = py::float_(text);
        else
            all[py::str(setting.key)] = text;
    }
    return all;
}

std::vector<std::string> sensorNames(const Experiment& experiment)
{
    std::vector<std::string> names;
    std::ranges::transform(experiment.body->sensors, std::back_inserter(names), &Sensor::name);
    return names;
}

std::vector<std::string> motorNames(const Experiment& experiment)
{
    std::vector<std::string> names;
    std::ranges::transform(experiment.body->motors, std::back_inserter(names),
                           [&](int axis) { return experiment.body->axes[axis].name; });
    return names;
}

} // namespace

void bindExperiment(py::module_& module)
{
    using namespace py::literals;
    py::class_<Experiment>(module, "Experiment", "A body and its settings, which scores genomes.")
        .def(py::init(&makeExperiment), "body"_a)
        .def_property_readonly("genes", &Experiment::geneCount)
        .def_property_readonly("sensors", sensorNames)
        .def_property_readonly("motors", motorNames)
        .def_property_readonly("settings", settingsAsDict)
        .def_property_readonly("notes", [](const Experiment& self) { return self.body->notes; })
        .def("evaluate", evaluate, "genomes"_a, py::kw_only(), "seed"_a = 0, "measures"_a = py::tuple(),
             "threads"_a = py::none(),
             "Scores an n × genes array on all cores, and returns a dict of arrays.")
        .def("first_guesses", firstGuesses,
             "The (mean, deviations) pairs that the program's CMA-ES begins from.")
        .def("trace", trace, "genome"_a, "One trial in ODE, as an array for each column of its trace.")
        .def("save", save, "genome"_a, "path"_a, py::kw_only(), "overwrite"_a = false,
             "Writes a run whose champion is this genome, and returns its typical score.")
        .def("__repr__", [](const Experiment& self) {
            return fmt::format("<Experiment: {}, {} genes>", self.body->name, self.geneCount());
        });
}

} // namespace zoo::python
