#pragma once

#include "core/body/import/xml.h"

#include <Eigen/Geometry>

#include <filesystem>
#include <map>

namespace zoo {

/// An MJCF element with the defaults of its class behind it.
class MjcfElement {
public:
    /// The element itself comes first, and the most general default last.
    explicit MjcfElement(std::vector<XmlElement> layers) : m_layers(std::move(layers)) {}

    const XmlElement& own() const { return m_layers.front(); }
    /// The first layer that has one of these attributes, or else the element itself.
    const XmlElement& with(std::initializer_list<const char*> attributes) const;
    std::optional<std::string> text(const char* name) const { return with({name}).text(name); }
    std::optional<double> number(const char* name) const { return with({name}).number(name); }
    std::optional<Eigen::Vector3d> vector(const char* name) const { return with({name}).vector(name); }
    /// Up to `most`. A short list keeps the rest of its default's.
    std::vector<double> numbers(const char* name, size_t most) const;
    /// A range, unless its flag is "false", or it is empty.
    std::optional<std::array<double, 2>> range(const char* name, const char* flag) const;

private:
    std::vector<XmlElement> m_layers;
};

/// The least turn that takes Z to a direction.
Eigen::Quaterniond turnFromZ(const Eigen::Vector3d& direction);

/// What holds throughout an MJCF file: its included files, compiler options and default classes.
class MjcfModel {
public:
    MjcfModel(const XmlElement& top, const std::filesystem::path& file);

    /// With each <include> replaced by what it includes.
    std::vector<XmlElement> childrenOf(const XmlElement& element) const;
    /// The contents of every top-level section with this tag.
    std::vector<XmlElement> contentsOf(const std::string& section) const;
    const std::vector<XmlElement>& sections() const { return m_sections; }
    const MjcfElement& compiler() const { return m_compiler; }

    /// `inherited` is the class that an enclosing body gives its children.
    MjcfElement withDefaults(const XmlElement& element, const std::string& inherited = "main") const;
    double radians(double angle) const;
    /// From `pos` and any of the five ways to give an orientation.
    Eigen::Isometry3d poseOf(const MjcfElement& element) const;

private:
    struct Class {
        std::string parent;
        std::vector<XmlElement> entries;
    };

    void addClass(const XmlElement& element, const std::string& parent);
    Eigen::Quaterniond orientationOf(const XmlElement& element) const;

    std::filesystem::path m_folder;
    mutable std::map<std::filesystem::path, std::pair<std::string, std::vector<XmlElement>>>
        m_included; ///< By whom, and what.
    std::vector<XmlElement> m_sections;
    MjcfElement m_compiler;
    std::map<std::string, Class> m_classes{{"main", {}}};
};

} // namespace zoo
