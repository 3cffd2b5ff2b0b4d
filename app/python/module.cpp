#include "app/python/bindings.h"
#include "core/body/body_file.h"
#include "core/support/input_error.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <pybind11/stl.h>

namespace zoo::python {

int requireWithin(int value, const char* name, int least, int most)
{
    if (value < least || value > most)
        throw py::value_error(fmt::format("{} is {}. Give one from {} to {}.", name, value, least, most));
    return value;
}

int threadCount(std::optional<int> threads)
{
    return requireWithin(threads.value_or(availableThreads()), "threads", 1, 4096);
}

} // namespace zoo::python

PYBIND11_MODULE(_core, module)
{
    using namespace zoo::python;
    module.attr("__version__") = ZOOPRAXIS_VERSION;
    py::register_exception<zoo::InputError>(module, "InputError", PyExc_ValueError);
    module.def("bodies", zoo::namedBodies, "The names of the shipped bodies.");
    bindExperiment(module);
    bindRun(module);
    bindEpisodes(module);
}
