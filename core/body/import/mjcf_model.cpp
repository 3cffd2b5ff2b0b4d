#include "core/body/import/mjcf_model.h"

#include "core/body/import/readers.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {

const XmlElement& MjcfElement::with(std::initializer_list<const char*> attributes) const
{
    for (const XmlElement& layer : m_layers)
        if (std::ranges::any_of(attributes, [&](const char* name) { return layer.text(name).has_value(); }))
            return layer;
    return own();
}

std::vector<double> MjcfElement::numbers(const char* name, size_t most) const
{
    std::vector<double> all;
    for (const XmlElement& layer : m_layers)
        if (const std::vector<double> given = layer.numbers(name, 1, most); given.size() > all.size())
            all.insert(all.end(), given.begin() + std::ssize(all), given.end());
    return all;
}

std::optional<std::array<double, 2>> MjcfElement::range(const char* name, const char* flag) const
{
    const std::vector<double> ends = with({name}).numbers(name, 2, 2);
    if (ends.empty() || ends[0] >= ends[1] || text(flag) == "false")
        return std::nullopt;
    return std::array{ends[0], ends[1]};
}

MjcfModel::MjcfModel(const XmlElement& top, const std::filesystem::path& file)
    : m_folder(file.parent_path()), m_sections(childrenOf(top)), m_compiler({top})
{
    std::vector<XmlElement> compilers = {top};
    for (const XmlElement& section : m_sections) {
        if (section.tag() == "compiler")
            compilers.insert(compilers.begin(), section);
        if (section.tag() == "default")
            addClass(section, "");
    }
    m_compiler = MjcfElement(compilers);
}

std::vector<XmlElement> MjcfModel::childrenOf(const XmlElement& element) const
{
    std::vector<XmlElement> all;
    for (const XmlElement& child : element.children()) {
        if (child.tag() != "include") {
            all.push_back(child);
            continue;
        }
        const std::filesystem::path file = (m_folder / child.requireText("file")).lexically_normal();
        const auto [entry, fresh] = m_included.try_emplace(file);
        auto& [includer, contents] = entry->second;
        if (fresh) {
            if (!std::filesystem::is_regular_file(file))
                child.fail(fmt::format("names {}, which is not there", file.string()), "Copy it too.");
            contents = childrenOf(XmlElement::parse(readTextFile(file), file.string()));
            includer = child.where();
        }
        if (includer != child.where())
            child.fail(fmt::format("includes {} a second time", file.string()), "Include each file once.");
        all.insert(all.end(), contents.begin(), contents.end());
    }
    return all;
}

std::vector<XmlElement> MjcfModel::contentsOf(const std::string& section) const
{
    std::vector<XmlElement> all;
    for (const XmlElement& each : m_sections)
        if (each.tag() == section)
            std::ranges::copy(childrenOf(each), std::back_inserter(all));
    return all;
}

void MjcfModel::addClass(const XmlElement& element, const std::string& parent)
{
    const std::string name = parent.empty() ? "main" : element.requireText("class");
    if (!m_classes.try_emplace(name, Class{parent}).second && !parent.empty())
        element.fail(fmt::format("is the second class to be called \"{}\"", name), "Give each its own name.");
    if (const auto alias = element.text("class"); alias && parent.empty())
        m_classes.try_emplace(*alias, Class{name});
    for (const XmlElement& entry : childrenOf(element))
        entry.tag() == "default" ? addClass(entry, name) : m_classes[name].entries.push_back(entry);
}

MjcfElement MjcfModel::withDefaults(const XmlElement& element, const std::string& inherited) const
{
    const auto family = [](const std::string& tag) { // All kinds of actuator share one default.
        return tag == "motor" || tag == "position" || tag == "velocity" ? "general" : tag;
    };
    std::string name = element.text("class").value_or(inherited);
    if (!m_classes.contains(name))
        element.fail(fmt::format("has the unknown class \"{}\"", name), suggestName(name, keysOf(m_classes)));
    std::vector<XmlElement> layers = {element};
    for (; !name.empty(); name = m_classes.at(name).parent)
        for (const XmlElement& entry : m_classes.at(name).entries)
            if (family(entry.tag()) == family(element.tag()))
                layers.push_back(entry);
    return MjcfElement(layers);
}

double MjcfModel::radians(double angle) const
{
    return m_compiler.text("angle") == "radian" ? angle : toRadians(angle);
}

Eigen::Quaterniond MjcfModel::orientationOf(const XmlElement& element) const
{
    using Eigen::Vector3d;
    if (const std::vector<double> terms = element.numbers("axisangle", 4, 4); !terms.empty())
        return Eigen::Quaterniond(
            Eigen::AngleAxisd(radians(terms[3]), unitAxis(Vector3d(terms.data()), element)));
    if (const std::optional<Vector3d> zAxis = element.vector("zaxis"))
        return turnFromZ(unitAxis(*zAxis, element));
    if (const std::vector<double> terms = element.numbers("xyaxes", 6, 6); !terms.empty()) {
        const Vector3d x = unitAxis(Vector3d(terms.data()), element);
        const Vector3d z = unitAxis(x.cross(Vector3d(terms.data() + 3)), element);
        return Eigen::Quaterniond((Eigen::Matrix3d() << x, z.cross(x), z).finished());
    }
    Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
    if (const std::optional<Vector3d> angles = element.vector("euler")) {
        const std::string order = m_compiler.text("eulerseq").value_or("xyz");
        if (order.size() != 3 || order.find_first_not_of("xyzXYZ") != std::string::npos)
            m_compiler.with({"eulerseq"}).fail("has an unknown eulerseq", "Give three letters, such as xyz.");
        for (int index = 0; index < 3; ++index) { // Small letters are axes that turn with the frame.
            const Eigen::AngleAxisd step(radians((*angles)[index]),
                                         Vector3d::Unit(lowerCase(order)[index] - 'x'));
            turn = order[index] >= 'x' ? turn * step : step * turn;
        }
    } else if (const std::vector<double> terms = element.numbers("quat", 4, 4); !terms.empty()) {
        turn = {terms[0], terms[1], terms[2], terms[3]};
        if (turn.norm() < 1e-9)
            element.fail("has a quat of zeros", "Give one such as \"1 0 0 0\".");
    }
    return turn.normalized();
}

Eigen::Isometry3d MjcfModel::poseOf(const MjcfElement& element) const
{
    return Eigen::Translation3d(element.vector("pos").value_or(Eigen::Vector3d::Zero())) *
           orientationOf(element.with({"quat", "axisangle", "euler", "xyaxes", "zaxis"}));
}

Eigen::Quaterniond turnFromZ(const Eigen::Vector3d& direction)
{
    const Eigen::Vector3d axis = Eigen::Vector3d::UnitZ().cross(direction);
    return Eigen::Quaterniond(
        Eigen::AngleAxisd(std::atan2(axis.norm(), direction.z()),
                          axis.norm() < 1e-12 ? Eigen::Vector3d::UnitX() : axis.normalized()));
}

} // namespace zoo
