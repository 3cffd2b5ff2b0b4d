#pragma once

#include "app/python/arrays.h"

#include <future>
#include <optional>
#include <stop_token>

namespace zoo::python {

// zoopraxis/_core.pyi describes what these declare.
void bindExperiment(py::module_& module);
void bindRun(py::module_& module);
void bindEpisodes(py::module_& module);

/// Raises a ValueError unless the argument is within bounds.
int requireWithin(int value, const char* name, int least, int most);
/// None is all of them.
int threadCount(std::optional<int> threads);

/// Does `work(stop)` on another thread, with the GIL released. Meanwhile this thread runs Python's signal
/// handlers, so Ctrl+C stops the work and raises KeyboardInterrupt.
template <class Work>
auto interruptibly(Work work)
{
    std::stop_source stop;
    auto result = std::async(std::launch::async, work, stop.get_token());
    const auto finished = [&] {
        const py::gil_scoped_release released;
        if (stop.stop_requested())
            result.wait();
        return result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!finished()) {
        if (PyErr_CheckSignals() != 0) {
            stop.request_stop();
            finished();
            throw py::error_already_set();
        }
    }
    return result.get();
}

} // namespace zoo::python
