#pragma once

#include "ui/state/bench.h"

namespace zoo {

int proposeSeed();

/// What Evolve would start: the body that is chosen, and the settings in the form.
class Draft : public QObject {
    Q_OBJECT
public:
    Draft();

    /// It has no body until something has been opened.
    const Experiment& experiment() const { return m_experiment; }
    const std::shared_ptr<const Body>& body() const { return m_experiment.body; }
    const Settings& settings() const { return m_experiment.settings; }
    /// The TOML file that the body was opened from, if it was.
    const QString& bodyFile() const { return m_bodyFile; }
    /// The shipped bodies, and then those that have been opened.
    const std::vector<std::shared_ptr<const Body>>& bodies() const { return m_bodies; }
    /// Its body if that has the sensors for a task, or else the task's usual one.
    std::shared_ptr<const Body> bodyFor(const std::string& task) const;
    /// Its task if a body has the sensors for that, or else the body's usual one.
    std::string taskWith(const Body& body) const;
    /// The draft as it would be with another body.
    Experiment experimentWith(const std::shared_ptr<const Body>& body) const;

    /// Takes up whichever of these was opened. A run's settings, or any that are `lent`, last only while it
    /// is open, unless they are changed or kept in that time.
    void adopt(const std::shared_ptr<const Body>& body, const QString& bodyFile,
               const std::optional<Settings>& settings, const std::optional<Run>& run, bool lent = false);
    void keepSettings() { m_own.reset(); }
    void setSettings(const Settings& settings);
    void reseed();
    int threads() const { return m_threads; }
    void setThreads(int threads) { m_threads = threads; }

    /// The next of a numbered series. There must be a body.
    Subject nextRandomBrain();
    void setRandomBrainsTried(int count) { m_randomBrains = count; }

signals:
    void changed();

private:
    Experiment m_experiment;
    std::optional<Experiment> m_own; ///< What the form held before a run lent its settings.
    QString m_bodyFile;
    std::vector<std::shared_ptr<const Body>> m_bodies;
    int m_threads;
    int m_randomBrains = 0;
};

} // namespace zoo
