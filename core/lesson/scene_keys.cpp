#include "core/lesson/scene_keys.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

constexpr NumberRange kMoment{0, kLongestTrial, "s"};

/// A list of numbers or names, as a command line would give it.
Assignment optionFrom(const std::string& key, const TomlValue& list)
{
    std::vector<std::string> items;
    std::ranges::transform(list.items(), std::back_inserter(items), &TomlValue::spelling);
    return {key, fmt::to_string(fmt::join(items, ",")), list.where()};
}

Assignment shoveFrom(const TomlValue& table, const Body& body)
{
    table.allowOnly({"time", "impulse", "link", "point"});
    const auto vectorIn = [](const TomlValue& list) {
        return numbersIn(list, 3, 3, {-1e6, 1e6}, "[x, y, z]");
    };
    const std::optional<TomlValue> link = table.find("link");
    const std::optional<TomlValue> point = table.find("point");
    return {"shove",
            fmt::format("{},{},{},{}", table.require("time", "2.5").number(kMoment),
                        fmt::join(vectorIn(table.require("impulse", "[0, 30, 0]")), ","),
                        link ? link->wholeNumber({0, body.links.size() - 1.0})
                             : body.parts[body.trackedPart].link,
                        fmt::join(point ? vectorIn(*point) : std::vector<double>(3), ",")),
            table.where()};
}

Viewpoint readCamera(const TomlValue& camera)
{
    if (camera.isText()) {
        std::vector<std::string> names;
        for (const auto& named : namedViewpoints())
            names.push_back(named.first);
        return namedViewpoints()[camera.choice(names)].second;
    }
    camera.allowOnly({"azimuth", "elevation", "lens"});
    const auto angle = [&](const char* key, double usual, double low, double high) {
        const std::optional<TomlValue> value = camera.find(key);
        return value ? toRadians(value->number({low, high, "degrees"})) : usual;
    };
    const Viewpoint usual;
    return {angle("azimuth", usual.azimuth, -360, 360), angle("elevation", usual.elevation, 2, 90),
            angle("lens", usual.fieldOfView, 5, 90)};
}

} // namespace

std::vector<double> numbersIn(const TomlValue& list, size_t fewest, size_t most, const NumberRange& range,
                              std::string_view example)
{
    std::vector<double> numbers;
    for (const TomlValue& item : list.items())
        numbers.push_back(item.number(range));
    if (numbers.size() < fewest || numbers.size() > most)
        list.fail(fmt::format("has {} numbers", numbers.size()), fmt::format("Write it as: {}", example));
    return numbers;
}

void refuseKeys(const TomlValue& table, const std::vector<std::string>& keys, const std::string& problem)
{
    for (const std::string& key : keys)
        if (const std::optional<TomlValue> value = table.find(key))
            value->fail(problem, "Leave it out.");
}

void readTrial(const TomlValue& step, LessonScene& scene)
{
    const Experiment& experiment = scene.star.experiment;
    const auto option = [&](const std::string& key) {
        const std::optional<TomlValue> list = step.find(key);
        return list && !list->items().empty() ? std::optional(optionFrom(key, *list)) : std::nullopt;
    };
    TrialRequest request{.cuts = option("cut"),
                         .place = option("start"),
                         .stage = option("stage"),
                         .damage = option("damage")};
    for (const StartOption& own : allStartOptions())
        if (const std::optional<Assignment> given = option(own.key))
            request.startOptions.push_back(*given);
    if (const std::optional<TomlValue> shoves = step.find("shove"))
        for (const TomlValue& shove : shoves->items())
            request.shoves.push_back(shoveFrom(shove, *experiment.body));
    if (const std::optional<TomlValue> seconds = step.find("seconds"))
        scene.seconds = request.seconds = seconds->number(kMoment);
    scene.scenario = request.resolve(experiment, step.where());
}

void readLook(const TomlValue& step, LessonScene& scene)
{
    if (const std::optional<TomlValue> camera = step.find("camera"))
        scene.viewpoint = readCamera(*camera);
    if (const std::optional<TomlValue> zoom = step.find("zoom"))
        scene.zoom = zoom->number({kLeastZoom, kMostZoom});
    if (const std::optional<TomlValue> beads = step.find("beads"))
        scene.beads = beads->flag();
    if (const std::optional<TomlValue> panels = step.find("panels"))
        for (const TomlValue& panel : panels->items())
            scene.panels.push_back(panelNames()[panel.choice(panelNames())]);
    if (const std::optional<TomlValue> sensor = step.find("sensor")) {
        std::vector<std::string> names;
        std::ranges::transform(scene.star.experiment.body->sensors, std::back_inserter(names), &Sensor::name);
        scene.sensor = sensor->choice(names);
    }
    // A race lasts as long as its longest trial, which may not be the star's.
    const Settings& settings = scene.star.experiment.settings;
    const double end =
        step.find("race") ? kLongestTrial : scene.scenario.stepsUnder(settings) * settings.step;
    if (const std::optional<TomlValue> time = step.find("time"))
        scene.time = time->number({0, std::ceil(end) + 1, "s"}); // The view lingers on a crossing's end.
    if (const std::optional<TomlValue> speed = step.find("speed")) {
        scene.speed = speed->number({kPlaybackSpeeds.front(), kPlaybackSpeeds.back()});
        if (std::ranges::count(kPlaybackSpeeds, scene.speed) == 0)
            speed->fail("is " + speed->spelling(),
                        fmt::format("Give one of {}.", fmt::join(kPlaybackSpeeds, ", ")));
    }
    if (const std::optional<TomlValue> cue = step.find("do"))
        scene.cue = static_cast<Cue>(cue->choice(cueNames()));
}

const std::vector<std::string>& panelNames()
{
    static const std::vector<std::string> names = {"bodies", "timeline", "evolution", "sensors",
                                                   "brain",  "traces",   "paths",     "ablation",
                                                   "audit",  "map",      "family"};
    return names;
}

const std::vector<std::string>& cueNames()
{
    static const std::vector<std::string> names = {"play", "pause", "evolve", "audit", "story"};
    return names;
}

} // namespace zoo
