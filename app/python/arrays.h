#pragma once

#include <Eigen/Core>
#include <pybind11/pybind11.h>

#include <span>

// Arrays cross by the buffer protocol and not by NumPy's C interface, so one build serves NumPy 1 and 2.
namespace zoo::python {

namespace py = pybind11;

using Table = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Eigen::Index kAnyCount = -1;

/// A copy of anything that NumPy can read as finite numbers of this shape, of one dimension or two. Otherwise
/// it raises an error that names the argument.
Table readArray(const py::handle& given, const char* name, const std::vector<Eigen::Index>& shape);

/// A new array. With no shape, it has one dimension.
template <class Values>
py::buffer makeArray(const Values& values, std::vector<Eigen::Index> shape = {})
{
    const std::span all(values.data(), values.size());
    if (shape.empty())
        shape = {std::ssize(all)};
    py::list sizes;
    for (const Eigen::Index size : shape)
        sizes.append(size);
    py::buffer array = py::module_::import("numpy").attr("empty")(
        sizes, py::format_descriptor<typename decltype(all)::value_type>::format());
    std::copy(all.begin(), all.end(),
              static_cast<typename decltype(all)::value_type*>(array.request(true).ptr));
    return array;
}

py::object makeRows(const std::vector<std::vector<float>>& rows, Eigen::Index columns);

/// A CSV table, as an array for each column.
py::dict columnsOf(const std::string& csv);

} // namespace zoo::python
