#pragma once

#include "core/body/body.h"

namespace zoo {

// Values, as a body's file spells them.
std::string tomlNumber(double value);
Eigen::Vector3d roundedForToml(const Eigen::Vector3d& vector);
std::string tomlVector(const Eigen::Vector3d& vector);
std::string tomlInertia(const Eigen::Matrix3d& inertia);
std::string tomlList(const std::vector<std::string>& names);
std::string tomlAttachment(int along); ///< -1, 0 or 1.
std::string tomlDirection(double heading, double elevation);
std::string tomlJoint(const std::vector<JointAxis>& axes);
/// Its shape and sizes, as keys and values.
std::vector<std::pair<std::string, std::string>> tomlSolid(const Solid& solid);

/// A body's TOML, which is changed a line at a time, so that its comments and layout stay. A file whose parts
/// or sensors are not plain `[[part]]` and `[sensors]` tables is first laid out as one.
class BodyText {
public:
    // A table is one of these, or a part's number.
    static constexpr int kTop = -1;
    static constexpr int kSensors = -2;

    /// It must be valid TOML, with parts.
    explicit BodyText(std::string_view text);
    std::string text() const;

    /// The texts that a key lists, or the one that it has.
    std::vector<std::string> names(int table, std::string_view key) const;
    /// `value` is in TOML. With none, the key goes.
    void set(int table, std::string_view key, const std::optional<std::string>& value);
    void appendPart(const std::string& lines);
    void removePart(int part);

private:
    std::vector<std::string> m_lines;
};

} // namespace zoo
