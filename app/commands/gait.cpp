#include "core/dissect/recorded_gait.h"

#include "app/commands/commands.h"
#include "app/replaying.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct GaitOptions {
    ReplayOptions replay;
    bool json = false;
};

Json numberOrNull(std::optional<double> value)
{
    return value ? Json(*value) : Json();
}

void reportGait(const GaitOptions& options)
{
    const std::shared_ptr<const Recording> trial = options.replay.load().record();
    const Gait gait = measureGait(*trial);
    std::string text;
    for (const auto& [name, value] : describeGait(gait))
        text += fmt::format("{:<24} {}\n", name, value);
    text += fmt::format("\n{:<24} {:>5} {:>6}", "Part", "Duty", "Phase");
    Json feet = Json::array();
    for (const FootMeasures& foot : gait.feet) {
        const std::string& name = trial->body().parts[foot.part].name;
        feet.push_back(
            {{"part", name}, {"duty_factor", foot.dutyFactor}, {"phase", numberOrNull(foot.phase)}});
        text += fmt::format("\n{:<24} {:>4.0f}% {:>6}", name, 100 * foot.dutyFactor,
                            foot.phase ? fmt::format("{:.2f}", *foot.phase) : "–");
    }
    printResult(options.json,
                {{"speed", gait.speed},
                 {"stride_period", numberOrNull(gait.stridePeriod)},
                 {"rhythmicity", gait.rhythmicity},
                 {"air_share", gait.airShare},
                 {"cost_of_transport", numberOrNull(gait.costOfTransport)},
                 {"feet", feet}},
                text);
}

} // namespace

void addGaitCommand(Command& program)
{
    auto options = std::make_shared<GaitOptions>();
    Command command = program.subcommand(
        "gait", "Measure a champion's gait: speed, stride, duty factors and more", "example:agent-3");
    options->replay.declare(command);
    command.json(options->json);
    command.action([options] { reportGait(*options); });
}

} // namespace zoo
