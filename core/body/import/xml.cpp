#include "core/body/import/xml.h"

#include "core/support/input_error.h"
#include "core/support/text.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <tinyxml2.h>

#include <sstream>

namespace zoo {

std::string asUtf8(std::string_view bytes)
{
    const bool littleEndian = bytes.starts_with("\xff\xfe") || bytes.starts_with(std::string_view("<\0", 2));
    if (!littleEndian && !bytes.starts_with("\xfe\xff") && !bytes.starts_with(std::string_view("\0<", 2)))
        return std::string(bytes.substr(bytes.starts_with("\ufeff") ? 3 : 0));
    const auto byte = [&](size_t index) { return static_cast<unsigned char>(bytes[index]); };
    std::u16string units;
    for (size_t index = 0; index + 1 < bytes.size(); index += 2)
        units += static_cast<char16_t>(byte(index + littleEndian) << 8 | byte(index + !littleEndian));
    return boost::locale::conv::utf_to_utf<char>(units.substr(units.starts_with(u'\ufeff') ? 1 : 0));
}

struct XmlElement::File {
    std::string name;
    tinyxml2::XMLDocument document;
};

XmlElement XmlElement::parse(std::string_view bytes, const std::string& fileName)
{
    const auto file = std::make_shared<File>();
    file->name = fileName;
    const std::string text = asUtf8(bytes);
    const tinyxml2::XMLError error = file->document.Parse(text.data(), text.size());
    if (error != tinyxml2::XML_SUCCESS && error != tinyxml2::XML_ERROR_EMPTY_DOCUMENT)
        throw InputError(fmt::format("{}:{}", fileName, std::max(1, file->document.ErrorLineNum())),
                         fmt::format("this is not valid XML ({})", file->document.ErrorName()),
                         "Close every tag and quote.");
    if (!file->document.RootElement())
        throw InputError(fileName + ":1", "is empty", "Give a file with a <robot> or a <mujoco> in it.");
    return {file, file->document.RootElement()};
}

std::string XmlElement::tag() const
{
    return m_element->Name();
}

std::vector<XmlElement> XmlElement::children(const char* tag) const
{
    std::vector<XmlElement> found;
    for (const auto* each = m_element->FirstChildElement(tag); each; each = each->NextSiblingElement(tag))
        found.push_back({m_file, each});
    return found;
}

std::optional<XmlElement> XmlElement::child(const char* tag) const
{
    const tinyxml2::XMLElement* first = m_element->FirstChildElement(tag);
    return first ? std::optional(XmlElement(m_file, first)) : std::nullopt;
}

XmlElement XmlElement::requireChild(const char* tag) const
{
    if (const std::optional<XmlElement> found = child(tag))
        return *found;
    fail(fmt::format("has no <{}>", tag), "Add one.");
}

bool XmlElement::hasComment(std::string_view words) const
{
    for (const tinyxml2::XMLNode* node = m_element->FirstChild(); node; node = node->NextSibling())
        if (node->ToComment() && std::string_view(node->Value()).contains(words))
            return true;
    return false;
}

std::vector<std::string> XmlElement::attributes() const
{
    std::vector<std::string> names;
    for (const tinyxml2::XMLAttribute* each = m_element->FirstAttribute(); each; each = each->Next())
        names.emplace_back(each->Name());
    return names;
}

std::optional<std::string> XmlElement::text(const char* attribute) const
{
    const char* value = m_element->Attribute(attribute);
    return value ? std::optional<std::string>(value) : std::nullopt;
}

std::string XmlElement::requireText(const char* attribute) const
{
    if (const std::optional<std::string> found = text(attribute))
        return *found;
    fail(fmt::format("has no {}", attribute), fmt::format("Add {}=\"…\".", attribute));
}

std::vector<double> XmlElement::numbers(const char* attribute, size_t least, size_t most) const
{
    const std::optional<std::string> all = text(attribute);
    if (!all)
        return {};
    const auto refuse = [&](const std::string& fix) {
        fail(fmt::format("has {}=\"{:.80}\"", attribute, *all), fix);
    };
    std::vector<double> values;
    std::istringstream words(*all);
    for (std::string word; words >> word;) {
        const std::optional<double> value = parseNumber(word);
        if (!value)
            refuse("Write finite numbers with a point (0.25), and spaces between them.");
        values.push_back(value.value_or(0));
    }
    if (values.size() < least || values.size() > most)
        refuse(most == 1       ? "Give one number."
               : least == most ? fmt::format("Give {} numbers.", most)
                               : fmt::format("Give {} to {} numbers.", least, most));
    return values;
}

std::optional<double> XmlElement::number(const char* attribute) const
{
    const std::vector<double> values = numbers(attribute, 1, 1);
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

double XmlElement::requireNumber(const char* attribute) const
{
    requireText(attribute);
    return numbers(attribute, 1, 1)[0];
}

std::optional<Eigen::Vector3d> XmlElement::vector(const char* attribute) const
{
    const std::vector<double> values = numbers(attribute, 3, 3);
    return values.empty() ? std::nullopt : std::optional(Eigen::Vector3d(values.data()));
}

std::string XmlElement::where() const
{
    return fmt::format("{}:{}: {}", m_file->name, m_element->GetLineNum(),
                       name().empty() ? "<" + tag() + ">" : fmt::format("{} \"{:.80}\"", tag(), name()));
}

void XmlElement::fail(const std::string& problem, const std::string& fix) const
{
    throw InputError(where(), problem, fix);
}

} // namespace zoo
