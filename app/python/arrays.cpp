#include "app/python/arrays.h"

#include <fmt/ranges.h>

namespace zoo::python {

Table readArray(const py::handle& given, const char* name, const std::vector<Eigen::Index>& shape)
{
    const py::module_ numpy = py::module_::import("numpy");
    const py::object plain = numpy.attr("asarray")(given);
    if (std::string("biuf").find(plain.attr("dtype").attr("kind").cast<std::string>()) == std::string::npos)
        throw py::type_error(fmt::format("{} must be an array of real numbers", name));
    const py::buffer array = numpy.attr("asarray")(plain, "float32", "C");
    const py::buffer_info found = array.request();
    if (!std::ranges::equal(found.shape, shape,
                            [](auto size, auto wanted) { return wanted == kAnyCount || size == wanted; })) {
        std::vector<std::string> sizes;
        sizes.reserve(shape.size());
        for (const Eigen::Index size : shape)
            sizes.push_back(size == kAnyCount ? "n" : std::to_string(size));
        throw py::value_error(fmt::format("{} must have the shape ({}), not ({})", name,
                                          fmt::join(sizes, ", "), fmt::join(found.shape, ", ")));
    }
    Table table = Table::Map(static_cast<const float*>(found.ptr), shape.size() == 2 ? found.shape[0] : 1,
                             shape.back());
    if (!table.allFinite())
        throw py::value_error(fmt::format("{} must be finite, with no NaN", name));
    return table;
}

py::object makeRows(const std::vector<std::vector<float>>& rows, Eigen::Index columns)
{
    std::vector<float> all;
    for (const std::vector<float>& row : rows) {
        if (std::ssize(row) != columns)
            throw py::value_error(
                "These genomes differ in length, as their bodies do, so they make no array.");
        all.insert(all.end(), row.begin(), row.end());
    }
    return makeArray(all, {std::ssize(rows), columns});
}

py::dict columnsOf(const std::string& csv)
{
    const py::object array = py::module_::import("numpy").attr("array");
    const py::object lines =
        py::module_::import("io").attr("StringIO")(py::bytes(csv).attr("decode")("utf-8-sig"));
    const py::list rows = py::module_::import("csv").attr("reader")(lines);
    py::dict columns;
    for (const py::handle each : py::module_::import("builtins").attr("zip")(*rows)) {
        const py::list column = py::reinterpret_borrow<py::object>(each);
        const py::object name = column.attr("pop")(0);
        try {
            columns[name] = array(column, "float64");
        } catch (const py::error_already_set& error) {
            if (!error.matches(PyExc_ValueError))
                throw;
            columns[name] = array(column); // Of names.
        }
    }
    return columns;
}

} // namespace zoo::python
