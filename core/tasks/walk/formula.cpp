#include "core/tasks/walk/formula.h"

#include "core/support/input_error.h"
#include "core/support/text.h"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/ranges.h>
#include <muParser.h>

#include <algorithm>

namespace zoo {
namespace {

std::vector<std::string> walkMeasureNames()
{
    std::vector<std::string> names(kWalkMeasures.size());
    std::ranges::transform(kWalkMeasures, names.begin(), &NamedWalkMeasure::name);
    return names;
}

/// muparser would overwrite the measure.
bool assigns(std::string formula)
{
    for (const char* comparison : {"==", "<=", ">=", "!="})
        boost::erase_all(formula, comparison);
    return formula.contains('=');
}

} // namespace

struct Formula::Parser {
    mu::Parser parser;
    WalkMeasures values;
    std::vector<double WalkMeasures::*> used;
};

Formula::Formula(const std::string& text, const std::string& where) : m_parser(std::make_unique<Parser>())
{
    mu::Parser& parser = m_parser->parser;
    const std::string example =
        "Write arithmetic such as forward - 0.01 * energy, and join conditions with && or ||.";
    if (assigns(text))
        throw InputError(
            where, "the formula has a single =", "Give only what is to be scored, and compare with ==.");
    try {
        for (const auto& [name, member, label] : kWalkMeasures)
            parser.DefineVar(name, &(m_parser->values.*member));
        parser.SetExpr(lowerCase(withPlainSigns(text)));
        for (const auto& variable : parser.GetUsedVar()) {
            const auto found = std::ranges::find_if(
                kWalkMeasures, [&](const NamedWalkMeasure& named) { return variable.first == named.name; });
            if (found == kWalkMeasures.end())
                throw InputError(where, fmt::format("\"{}\" is not a measure", variable.first),
                                 suggestName(variable.first, walkMeasureNames()));
            m_parser->used.push_back(found->member);
        }
        parser.Eval();
    } catch (const mu::ParserError& error) {
        throw InputError(where, fmt::format("the formula cannot be read ({})", error.GetMsg()), example);
    }
    if (parser.GetNumResults() != 1)
        throw InputError(where, "the formula has a comma outside a function",
                         "Write decimals with a point (0.5).");
    if (m_parser->used.empty())
        throw InputError(where, "the formula names no measure, so every creature would score alike", example);
}

Formula::~Formula() = default;

std::string Formula::measureNames()
{
    return fmt::format("{}", fmt::join(walkMeasureNames(), ", "));
}

bool Formula::uses(double WalkMeasures::* measure) const
{
    return std::ranges::count(m_parser->used, measure) > 0;
}

double Formula::operator()(const WalkMeasures& measures) const
{
    constexpr double kGreatest = 1e8; // Clear of the score of a trial that diverges.
    m_parser->values = measures;
    const double score = m_parser->parser.Eval();
    return std::isfinite(score) ? std::clamp(score, -kGreatest, kGreatest) : std::nan("");
}

} // namespace zoo
