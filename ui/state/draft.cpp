#include "ui/state/draft.h"

#include "core/body/body_file.h"
#include "core/trial/catalogue.h"
#include "core/trial/evaluator.h"

#include <QRandomGenerator>

namespace zoo {

int proposeSeed()
{
    return QRandomGenerator::global()->bounded(1, 100'000); // Short enough to write on a blackboard.
}

Draft::Draft() : m_threads(std::max(1, availableThreads() - 1))
{
    for (const std::string& name : namedBodies())
        m_bodies.push_back(loadBody(name));
    reseed();
}

std::shared_ptr<const Body> Draft::bodyFor(const std::string& task) const
{
    if (body() && suits(*body(), task))
        return body();
    const std::string& usual = catalogue().task(task).traits.body;
    return loadBody(usual.empty() ? shippedBodyNames().front() : usual);
}

std::string Draft::taskWith(const Body& body) const
{
    return suits(body, settings().task) ? settings().task : taskFor(body);
}

Experiment Draft::experimentWith(const std::shared_ptr<const Body>& body) const
{
    Experiment experiment{body, suits(*body, settings().task) ? settings() : Settings(taskFor(*body))};
    exchangeBodySettings(experiment.settings, m_experiment.body.get(), *body);
    return experiment;
}

void Draft::adopt(const std::shared_ptr<const Body>& body, const QString& bodyFile,
                  const std::optional<Settings>& settings, const std::optional<Run>& run, bool lent)
{
    const Experiment own = std::exchange(m_own, std::nullopt).value_or(m_experiment);
    if (settings && (run || lent))
        m_own = own;
    m_experiment.settings = settings.value_or(own.settings);
    m_experiment.body = body ? body : bodyFor(m_experiment.settings.task);
    m_bodyFile = bodyFile;
    const std::string task = run ? run->experiment.settings.task : taskWith(*m_experiment.body);
    if (task != m_experiment.settings.task) {
        m_experiment.settings = Settings(task);
        m_experiment.settings.seed = proposeSeed();
    }
    if (!settings)
        exchangeBodySettings(m_experiment.settings, own.body.get(), *m_experiment.body);
    if (std::ranges::count(m_bodies, m_experiment.body->source, &Body::source) == 0)
        m_bodies.push_back(m_experiment.body);
    emit changed();
}

void Draft::setSettings(const Settings& settings)
{
    if (std::exchange(m_experiment.settings, settings) != settings)
        keepSettings();
    emit changed();
}

void Draft::reseed()
{
    m_experiment.settings.seed = proposeSeed();
    emit changed();
}

Subject Draft::nextRandomBrain()
{
    Experiment brief = m_experiment;
    for (int* steps : {&brief.settings.steps, &brief.settings.validationSteps})
        *steps = std::min(*steps, static_cast<int>(kLongestTrial / brief.settings.step));
    ++m_randomBrains;
    return {brief, brief.randomGenome(m_randomBrains), QString("random brain %1").arg(m_randomBrains)};
}

} // namespace zoo
