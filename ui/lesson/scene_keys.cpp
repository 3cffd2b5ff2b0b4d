#include "ui/lesson/scene_keys.h"

#include "core/support/input_error.h"
#include "core/tasks/block/block_task.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/stages.h"
#include "ui/export/filming.h"
#include "ui/state/playback.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr NumberRange kMoment{0, kLongestTrial, "s"};
constexpr NumberRange kCoordinate{-1000, 1000};

Eigen::Vector3d vectorIn(const TomlValue& list)
{
    return Eigen::Vector3d(numbersIn(list, 3, 3, {-1e6, 1e6}, "[x, y, z]").data());
}

Shove readShove(const TomlValue& table, const Experiment& experiment)
{
    table.allowOnly({"time", "impulse", "link", "point"});
    const Body& body = *experiment.body;
    const std::optional<TomlValue> link = table.find("link");
    const std::optional<TomlValue> point = table.find("point");
    return {static_cast<int>(
                std::lround(table.require("time", "2.5").number(kMoment) / experiment.settings.step)),
            link ? link->wholeNumber({0, body.links.size() - 1.0}) : body.parts[body.trackedPart].link,
            point ? vectorIn(*point) : Eigen::Vector3d::Zero(),
            vectorIn(table.require("impulse", "[0, 30, 0]"))};
}

Start readStart(const TomlValue& step, Experiment experiment)
{
    if (!experiment.settings.isBlock())
        refuseKeys(step, {"block"}, "needs a run on the block");
    if (!experiment.settings.isRiver())
        refuseKeys(step, {"stage", "map"}, "needs a run on the river");
    const std::optional<TomlValue> stage = step.find("stage");
    if (stage)
        experiment.stage = static_cast<Stage>(stage->choice(stageNames()));

    Start start = experiment.standardStart();
    if (const std::optional<TomlValue> place = step.find("start")) {
        std::vector<double> fields = numbersIn(*place, 2, 3, kCoordinate, "[x, y, heading]");
        fields.resize(3);
        start = {.x = fields[0], .y = fields[1], .heading = toRadians(fields[2]), .terrain = start.terrain};
    }
    if (const std::optional<TomlValue> block = step.find("block"))
        start.block = Eigen::Vector2d(numbersIn(*block, 2, 2, kBlockRange, "[x, y]").data());
    if (const std::optional<TomlValue> map = step.find("map")) {
        start.terrain = readMap(*map);
        start.terrain->painted = !stage;
        start.terrain->stage = experiment.stage;
    }
    return start;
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
    scene.scenario.start = readStart(step, experiment);
    if (const std::optional<TomlValue> cut = step.find("cut")) {
        std::vector<std::string> names;
        std::ranges::transform(cut->items(), std::back_inserter(names), &TomlValue::text);
        if (!names.empty())
            scene.scenario.cuts = parseCuts(fmt::to_string(fmt::join(names, ",")), experiment, cut->where());
    }
    if (const std::optional<TomlValue> shoves = step.find("shove"))
        for (const TomlValue& shove : shoves->items())
            scene.scenario.shoves.push_back(readShove(shove, experiment));
    if (const std::optional<TomlValue> seconds = step.find("seconds")) {
        scene.seconds = seconds->number(kMoment);
        scene.scenario.steps = stepsIn(*scene.seconds, experiment.settings, seconds->where());
    }
    if (scene.scenario.outlasts(experiment.settings))
        throw InputError(step.where(), "a cut or shove comes after the trial's end",
                         "Give an earlier time, or lengthen the trial with seconds.");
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
    static const std::vector<std::string> names = {"bodies", "timeline", "evolution", "sensors", "brain",
                                                   "traces", "paths",    "ablation",  "audit"};
    return names;
}

const std::vector<std::string>& cueNames()
{
    static const std::vector<std::string> names = {"play", "pause", "evolve", "audit"};
    return names;
}

} // namespace zoo
