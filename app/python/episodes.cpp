#include "core/trial/episodes.h"
#include "app/python/bindings.h"

#include <pybind11/stl.h>

#include <mutex>

namespace zoo::python {
namespace {

/// With the GIL released, two of Python's threads could otherwise step it at once.
class GuardedEpisodes {
public:
    GuardedEpisodes(const Experiment& experiment, int count, bool fullState, std::optional<int> threads)
        : m_episodes(experiment, requireWithin(count, "num_envs", 1, 65'536), fullState,
                     threadCount(threads)),
          m_actionShape{count, std::ssize(experiment.body->motors)}
    {
    }

    std::vector<std::string> names() const { return m_episodes.observationNames(); }

    py::tuple reset(std::optional<int> seed)
    {
        return inTurn([&] { return m_episodes.reset(seed); });
    }

    py::tuple step(const py::object& actions)
    {
        const Table commands = readArray(actions, "actions", m_actionShape);
        return inTurn([&] { return m_episodes.step(commands); });
    }

private:
    template <class Advance>
    py::tuple inTurn(Advance advance)
    {
        const Episodes::Moment moment = [&] {
            const py::gil_scoped_release released;
            const std::lock_guard turn(m_turns);
            return advance();
        }();
        return py::make_tuple(
            makeArray(moment.observations, {moment.observations.rows(), moment.observations.cols()}),
            makeArray(moment.rewards), makeArray(moment.terminated), makeArray(moment.truncated));
    }

    Episodes m_episodes;
    std::vector<Eigen::Index> m_actionShape;
    std::mutex m_turns;
};

} // namespace

void bindEpisodes(py::module_& module)
{
    using namespace py::literals;
    py::class_<GuardedEpisodes>(module, "Episodes", "What VectorEnv steps.")
        .def(py::init<const Experiment&, int, bool, std::optional<int>>(), "experiment"_a, "count"_a,
             "full_state"_a, "threads"_a)
        .def_property_readonly("observation_names", &GuardedEpisodes::names)
        .def("reset", &GuardedEpisodes::reset, "seed"_a)
        .def("step", &GuardedEpisodes::step, "actions"_a);
}

} // namespace zoo::python
