#pragma once

#include <array>
#include <memory>
#include <string>

namespace zoo {

/// What a walk comes to, by the names that a formula calls them. docs/model.md defines each.
struct WalkMeasures {
    double forward = 0; ///< m
    double sideways = 0;
    double distance = 0;
    double height = 0;
    double uprightness = 0;
    double turn = 0;    ///< Degrees.
    double energy = 0;  ///< J
    double airTime = 0; ///< s
    double time = 0;
    double jolt = 0;   ///< m/s²
    double weight = 0; ///< N
};

struct NamedWalkMeasure {
    const char* name;
    double WalkMeasures::* member;
    const char* label; ///< For an axis.
};
inline constexpr auto kWalkMeasures = std::to_array<NamedWalkMeasure>({
    {"forward", &WalkMeasures::forward, "distance forward (m)"},
    {"sideways", &WalkMeasures::sideways, "distance to the left (m)"},
    {"distance", &WalkMeasures::distance, "distance from the start (m)"},
    {"height", &WalkMeasures::height, "mean height (m)"},
    {"uprightness", &WalkMeasures::uprightness, "uprightness"},
    {"turn", &WalkMeasures::turn, "turn (degrees)"},
    {"energy", &WalkMeasures::energy, "motors' work (J)"},
    {"air_time", &WalkMeasures::airTime, "time in the air (s)"},
    {"time", &WalkMeasures::time, "time until the trial ends (s)"},
    {"jolt", &WalkMeasures::jolt, "jolt (m/s²)"},
    {"weight", &WalkMeasures::weight, "weight (N)"},
});

/// A score, as arithmetic on those measures. Use it from one thread.
class Formula {
public:
    /// Throws an InputError that begins with `where` if the text is not a formula.
    Formula(const std::string& text, const std::string& where);
    ~Formula();

    /// "forward, sideways, …"
    static std::string measureNames();
    bool uses(double WalkMeasures::* measure) const;
    /// Not a number where the arithmetic has no finite answer.
    double operator()(const WalkMeasures& measures) const;

private:
    struct Parser;
    std::unique_ptr<Parser> m_parser;
};

} // namespace zoo
