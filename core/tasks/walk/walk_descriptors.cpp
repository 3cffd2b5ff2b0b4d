#include "core/tasks/walk/walk_descriptors.h"

#include "core/body/limbs.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

constexpr std::string_view kDuty = "duty";
constexpr std::string_view kStridePeriod = "stride_period";

/// One item of the setting: "energy", or "energy:0:2000".
struct DescriptorRequest {
    std::string name;
    std::optional<std::pair<double, double>> range;
};

/// The ranges that are used unless others are given, by the descriptors' names.
std::map<std::string, std::pair<double, double>> usualRanges(double seconds, double size, double height,
                                                             double torque)
{
    const double reach = size * seconds; // m, at one body length a second.
    return {{std::string(kDuty), {0, 1}},      {std::string(kStridePeriod), {0.2, 2}},
            {"forward", {-reach, reach}},      {"sideways", {-reach / 2, reach / 2}},
            {"distance", {0, reach}},          {"height", {0.5 * height, 1.5 * height}},
            {"uprightness", {0.5, 1}},         {"turn", {-180, 180}},
            {"energy", {0, torque * seconds}}, // At 1 rad/s.
            {"air_time", {0, seconds / 2}},    {"jolt", {0, 20}}};
}

std::vector<DescriptorRequest> parseDescriptors(const std::string& text, const std::string& where)
{
    const std::vector<std::string> known = keysOf(usualRanges(0, 0, 0, 0));
    std::vector<DescriptorRequest> requests;
    for (const std::string& item : splitText(lowerCase(text), ',')) {
        const std::string name = splitText(item, ':').front();
        if (std::ranges::count(known, name) == 0)
            throw InputError(where, fmt::format("\"{}\" is not a descriptor", name),
                             suggestName(name, known));
        if (std::ranges::count(requests, name, &DescriptorRequest::name) > 0)
            throw InputError(where, fmt::format("the descriptor {} is given twice", name), "Leave one out.");
        DescriptorRequest& request = requests.emplace_back(DescriptorRequest{name});
        if (const size_t colon = item.find(':'); colon != std::string::npos) {
            const std::vector<double> ends = parseNumbers(item.substr(colon + 1), ':');
            if (ends.size() != 2 || ends[0] >= ends[1])
                throw InputError(where, fmt::format("the range of \"{}\" cannot be read", item),
                                 "Write NAME:LOW:HIGH, such as energy:0:2000.");
            request.range = {ends[0], ends[1]};
        }
    }
    return requests;
}

/// The lowest part of each leg; or, if those are not as many as its file says, the parts that feel touch.
std::vector<int> feetOf(const Body& body)
{
    const auto underside = [&](int part) {
        const Part& each = body.parts[part];
        return each.pose.translation().z() - each.solid.reach(each.pose.linear().row(2));
    };
    const std::vector<Leg> legs = legsOf(body);
    std::vector<int> feet;
    for (const Sensor& sensor : body.sensors)
        if (sensor.kind == SensorKind::Touch && (legs.empty() || std::ssize(legs) != body.legs))
            feet.push_back(sensor.source);
    for (const Leg& leg : feet.empty() ? legs : std::vector<Leg>()) {
        int lowest = firstPartOf(body, leg.foot);
        for (int part = lowest; part < std::ssize(body.parts); ++part)
            if (body.parts[part].link == leg.foot && underside(part) < underside(lowest))
                lowest = part;
        feet.push_back(lowest);
    }

    std::vector<int> spread(std::min(feet.size(), Footfalls::kMostFeet));
    for (size_t foot = 0; foot < spread.size(); ++foot)
        spread[foot] = feet[foot * feet.size() / spread.size()];
    return spread;
}

/// As many as leave a few hundred cells, which a default search can fill.
int usualBins(size_t descriptors)
{
    constexpr double kMostCells = 750;
    constexpr int kMostBins = 20;
    return std::clamp(static_cast<int>(std::pow(kMostCells, 1.0 / descriptors)), 2, kMostBins);
}

} // namespace

std::vector<Setting> descriptorSettings()
{
    const auto check = [](const std::string& text, const std::string& where) {
        parseDescriptors(text, where);
    };
    // clang-format off
    std::vector<Setting> settings = {
        {"descriptors", std::string(kDuty), "Map by", kOwnText, {}, {},
         fmt::format("The axes of a map, with commas between, of: {}. NAME:LOW:HIGH gives one a range.", fmt::join(keysOf(usualRanges(0, 0, 0, 0)), ", ")),
         Setting::kAdvanced, 5, {}, check,
         {{"feet", "duty"}, {"effort and stride", "energy, stride_period"}, {"effort and height", "energy, height"}, {"steering", "sideways, turn"}}},
        {"bins", "0", "Bins", kOwnWhole, {0, 1000}, {},
         "Along each axis of a map. With 0, as many as give a few hundred cells.", Setting::kAdvanced, 5},
    };
    // clang-format on
    declareIdle(settings, {"descriptors", "bins"}, [](const Experiment& each) {
        return each.settings.search != kMapSearch ? "only the search map-elites uses it" : nullptr;
    });
    return settings;
}

WalkDescriptors::WalkDescriptors(const Experiment& experiment)
    : m_step(experiment.settings.step), m_steps(experiment.settings.steps)
{
    const Settings& settings = experiment.settings;
    if (settings.search != kMapSearch)
        return;
    const Body& body = *experiment.body;
    m_feet = feetOf(body);
    for (const int foot : m_feet)
        m_places.emplace_back(
            (body.parts[foot].pose.translation() - body.parts[0].pose.translation()).head<2>());

    double torque = 0;
    for (const int axis : body.motors)
        torque += body.axes[axis].torque.value_or(settings.motorTorque);
    const auto ranges = usualRanges(m_steps * m_step, body.bounds().sizes().maxCoeff(),
                                    body.parts[body.trackedPart].pose.translation().z(), torque);
    for (const auto& [name, range] : parseDescriptors(settings.own.at("descriptors"), "descriptors")) {
        const auto [low, high] = range.value_or(ranges.at(name));
        for (int foot = 0; name == kDuty && foot < std::ssize(m_feet); ++foot) {
            const std::string& part = body.parts[m_feet[foot]].name;
            m_axes.push_back({"duty_" + safeFileName(part), part, low, high});
            m_sources.push_back({.foot = foot});
        }
        if (name == kStridePeriod) {
            m_axes.push_back({name, "stride period (s)", low, high});
            m_sources.emplace_back();
        }
        for (const NamedWalkMeasure& measure : kWalkMeasures) {
            if (name == measure.name) {
                m_axes.push_back({name, measure.label, low, high});
                m_sources.push_back({measure.member});
            }
        }
    }
    for (Descriptor& axis : m_axes)
        axis.bins = settings.whole("bins") > 0 ? settings.whole("bins") : usualBins(m_axes.size());
}

bool WalkDescriptors::uses(double WalkMeasures::* measure) const
{
    return std::ranges::count(m_sources, measure, &Source::measure) > 0;
}

void WalkDescriptors::begin(const Physics& physics, int lane)
{
    if (m_axes.empty())
        return;
    m_footfalls.resize(physics.lanes());
    m_footfalls[lane].clear();
}

void WalkDescriptors::watch(const Readings& readings)
{
    for (int lane = 0; lane < std::ssize(m_footfalls); ++lane) {
        Footfalls::Contacts contacts = 0;
        for (size_t foot = 0; foot < m_feet.size(); ++foot)
            contacts |= (readings.touching(m_feet[foot], lane) > 0 ? 1 : 0) << foot;
        if (m_footfalls[lane].size() <= m_steps) // An idle lane goes on stepping.
            m_footfalls[lane].add(contacts);
    }
}

std::vector<float> WalkDescriptors::values(int lane, const WalkMeasures& measures) const
{
    std::vector<float> all(m_sources.size());
    std::ranges::transform(m_sources, all.begin(), [&](const Source& source) {
        if (source.measure)
            return measures.*source.measure;
        if (source.foot)
            return m_footfalls[lane].dutyFactor(*source.foot);
        return m_footfalls[lane].stridePeriod(static_cast<int>(m_feet.size())).value_or(m_steps) * m_step;
    });
    return all;
}

std::string_view WalkDescriptors::gaitName(int lane) const
{
    return m_axes.empty() ? std::string_view() : nameGait(m_footfalls[lane].timings(m_places));
}

} // namespace zoo
