#include "app/python/bindings.h"
#include "core/store/run_reader.h"
#include "core/store/tables.h"

#include <pybind11/stl/filesystem.h>

#include <sstream>

namespace zoo::python {
namespace {

const Champion& championOf(const Run& run)
{
    return run.champion({}, "the run");
}

py::object arrayOf(const std::vector<Genome>& genomes)
{
    return makeRows(genomes, genomes.empty() ? 0 : std::ssize(genomes.back()));
}

py::object mapOf(const Run& run)
{
    if (!run.map)
        return py::none();
    std::ostringstream csv;
    writeMapTable(csv, *run.map);
    return columnsOf(csv.str());
}

py::dict generationsOf(const Run& run)
{
    std::ostringstream csv;
    writeGenerationsTable(csv, run);
    return columnsOf(csv.str());
}

py::object championsOf(const Run& run)
{
    std::vector<Genome> genomes;
    genomes.reserve(run.history.size());
    for (const Generation& generation : run.history)
        genomes.push_back(generation.champion->genome);
    return arrayOf(genomes);
}

} // namespace

void bindRun(py::module_& module)
{
    py::class_<Run>(module, "Run", "A run file or a shipped example, as arrays.")
        .def(py::init([](const std::filesystem::path& path) { return loadRun(path.string()); }),
             py::arg("path"))
        .def_property_readonly("experiment", [](const Run& run) { return run.experimentOf(championOf(run)); })
        .def_property_readonly("champion", [](const Run& run) { return makeArray(championOf(run).genome); })
        .def_property_readonly("fitness", [](const Run& run) { return championOf(run).fitness; })
        .def_property_readonly("champions", championsOf)
        .def_property_readonly("map", mapOf)
        .def_property_readonly("generations", generationsOf)
        .def_property_readonly("population", [](const Run& run) { return arrayOf(run.population.genomes); })
        .def_property_readonly("population_fitness",
                               [](const Run& run) { return makeArray(run.population.fitness); });
}

} // namespace zoo::python
