#pragma once

#include <Eigen/Core>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tinyxml2 {
class XMLElement;
}

namespace zoo {

/// UTF-8 with no byte-order mark, from UTF-8 or UTF-16.
std::string asUtf8(std::string_view bytes);

/// An element of an XML file that knows where it stands, so that every error names the file and the line.
class XmlElement {
public:
    /// The top element of a document.
    static XmlElement parse(std::string_view bytes, const std::string& fileName);

    std::string tag() const;
    /// Its `name` attribute, or nothing.
    std::string name() const { return text("name").value_or(""); }
    /// With that tag, or all of them.
    std::vector<XmlElement> children(const char* tag = nullptr) const;
    std::optional<XmlElement> child(const char* tag) const;
    XmlElement requireChild(const char* tag) const;
    bool hasComment(std::string_view words) const;

    std::vector<std::string> attributes() const;
    std::optional<std::string> text(const char* attribute) const;
    std::string requireText(const char* attribute) const;
    /// From `least` to `most` of them, with any white space between. None if there is no such attribute.
    std::vector<double> numbers(const char* attribute, size_t least, size_t most) const;
    std::optional<double> number(const char* attribute) const;
    double requireNumber(const char* attribute) const;
    std::optional<Eigen::Vector3d> vector(const char* attribute) const;

    /// `robot.urdf:41: joint "knee"`
    std::string where() const;
    [[noreturn]] void fail(const std::string& problem, const std::string& fix) const;

private:
    struct File;
    XmlElement(std::shared_ptr<const File> file, const tinyxml2::XMLElement* element)
        : m_file(std::move(file)), m_element(element)
    {
    }

    std::shared_ptr<const File> m_file;
    const tinyxml2::XMLElement* m_element;
};

} // namespace zoo
