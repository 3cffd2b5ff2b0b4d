#pragma once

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

/// A score, as arithmetic on those measures. Use it from one thread.
class Formula {
public:
    /// Throws an InputError that begins with `where` if the text is not a formula.
    Formula(const std::string& text, const std::string& where);
    ~Formula();

    /// "forward, sideways, …"
    static std::string measureNames();
    bool uses(double WalkMeasures::*measure) const;
    /// Not a number where the arithmetic has no finite answer.
    double operator()(const WalkMeasures& measures) const;

private:
    struct Parser;
    std::unique_ptr<Parser> m_parser;
};

} // namespace zoo
