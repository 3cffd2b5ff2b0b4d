#include "core/tasks/walk/walk_setup.h"

#include "core/brain/recurrent_network.h"
#include "core/search/generational_ga.h"
#include "core/support/input_error.h"
#include "core/tasks/walk/walk_task.h"
#include "core/trial/scenario.h"

#include <fmt/format.h>

namespace zoo {

void WalkSetup::validate(const std::string& where) const
{
    if (const Body& body = *m_experiment.body; body.sensorCount(SensorKind::Field) > 0)
        throw InputError(
            where, fmt::format("the body \"{}\" has field sensors, and walking has no field", body.name),
            "Use the task block or river, or another body.");
    if (const Settings& settings = m_experiment.settings; settings.trials > 1 && !settings.hasRandomTrials())
        throw InputError(
            where, fmt::format("trials is {}, but with no noise they would all be the same", settings.trials),
            "Set start_noise or sensor_noise too.");
}

std::unique_ptr<Task> WalkSetup::makeTask() const
{
    return std::make_unique<WalkTask>(m_experiment.body, m_experiment.settings.fitness,
                                      m_experiment.settings.step);
}

std::unique_ptr<Brain> WalkSetup::makeBrain(int lanes) const
{
    const Body& body = *m_experiment.body;
    const RecurrentNetwork::Size size{static_cast<int>(body.sensors.size()), m_experiment.settings.hidden,
                                      static_cast<int>(body.motors.size())};
    return std::make_unique<RecurrentNetwork>(size, lanes);
}

std::unique_ptr<Optimiser> WalkSetup::makeOptimiser(Population start) const
{
    const Settings& settings = m_experiment.settings;
    const GenerationalGa::Options options{
        makeBrain(1)->geneCount(), settings.population, settings.tournamentSize,
        settings.mutations,        settings.seed,       settings.search == "random",
        settings.hasRandomTrials()};
    return std::make_unique<GenerationalGa>(options, std::move(start));
}

Start WalkSetup::randomStart(Random& random) const
{
    if (!m_experiment.settings.hasRandomTrials())
        return nudged({}, random);
    Start start = nudged({}, random, m_experiment.settings.startNoise);
    start.noiseSeed = std::uniform_int_distribution<int>()(random);
    return start;
}

std::vector<Start> WalkSetup::validationStarts() const
{
    constexpr int kFewest = 4;
    if (!m_experiment.settings.hasRandomTrials())
        return {Start()};
    std::vector<Start> starts(std::max(kFewest, m_experiment.settings.trials));
    Random random = randomStream(Stream::Validation, 0);
    std::ranges::generate(starts, [&] { return randomStart(random); });
    return starts;
}

} // namespace zoo
