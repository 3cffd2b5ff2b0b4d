#include "core/study/study_runner.h"

#include "core/dissect/audit.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/study/measurement.h"
#include "core/study/study_folder.h"
#include "core/support/folder.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>

namespace zoo {
namespace {

double costOfMeasuring(const Condition& condition)
{
    constexpr double kOdeCost = 15; // Steps of the stepper.
    double cost =
        (condition.auditStarts > 0 ? 2 * kOdeCost + (1 + Audit::kSubsteps) * condition.auditStarts : 0) *
        condition.experiment.settings.replaySteps();
    for (const Evaluation& evaluation : condition.evaluations)
        cost += (1.0 * evaluation.trials * evaluation.settings.population + kOdeCost * evaluation.odeSample) *
                evaluation.steps;
    return cost;
}

/// Each is a run with a random first population, and then all that descend from it.
std::vector<std::vector<int>> lineagesOf(const Study& study, const StudyShare& share)
{
    std::vector<std::vector<int>> lineages;
    std::vector<int> lineageOf;
    for (int run = 0; run < study.runCount(); ++run) {
        const std::optional<int> origin = study.originOf(run);
        lineageOf.push_back(origin ? lineageOf[*origin] : static_cast<int>(lineages.size()));
        if (!origin)
            lineages.emplace_back();
        if (lineageOf[run] % share.shards == share.shard &&
            (!share.stage || share.stage == study.conditionOf(run).stage))
            lineages[lineageOf[run]].push_back(run);
    }
    return lineages;
}

class StudyWork {
public:
    StudyWork(const Study& study, std::filesystem::path folder, std::stop_token stop,
              std::function<void(const StudyTally&)> report)
        : m_study(study), m_folder(std::move(folder)), m_stop(std::move(stop)), m_report(std::move(report))
    {
    }

    /// Counts a run, and what it has yet to cost. Returns whether there is anything to do for it.
    bool plan(int index)
    {
        const FoundRun found = inspectRun(m_study, m_folder, index);
        const Condition& condition = m_study.conditionOf(index);
        const Settings& settings = condition.experiment.settings;
        const double generations =
            settings.lastGeneration() + 1.0 - (found.run ? found.run->history.size() : 0);
        const bool wanted = generations > 0 || !lacking(index).empty();
        update([&] {
            ++m_tally.runs;
            m_tally.finished += wanted ? 0 : 1;
            m_planned += wanted ? generations * settings.definition().generationCost(settings) +
                                      costOfMeasuring(condition)
                                : 0;
        });
        return wanted;
    }

    void attempt(int index)
    {
        try {
            complete(index);
        } catch (const Cancelled&) {
        } catch (const std::exception& error) {
            update([&] { m_tally.failures.emplace_back(error.what()); });
        }
    }

    const StudyTally& tally() const { return m_tally; }

private:
    using Status = FoundRun::Status;

    std::string pathOf(int index) const { return (m_folder / m_study.fileOf(index)).string(); }

    std::vector<Measurement> lacking(int index) const
    {
        std::vector<Measurement> all = Measurement::allOf(m_study, m_folder, index);
        std::erase_if(all, [](const Measurement& measurement) { return measurement.stored().has_value(); });
        return all;
    }

    void update(const std::function<void()>& change)
    {
        const std::lock_guard turn(m_turn);
        change();
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - m_began).count();
        m_tally.share = m_spent > 0 ? std::min(1.0, m_spent / m_planned) : 0;
        m_tally.secondsLeft = m_spent > 0 ? seconds * (1 / m_tally.share - 1) : 0;
        if (m_report)
            m_report(m_tally);
    }

    Run freshRun(int index) const
    {
        Run run = Run::begin(m_study.experimentOf(index));
        if (const std::optional<int> origin = m_study.originOf(index)) {
            const FoundRun found = inspectRun(m_study, m_folder, *origin);
            if (found.status != Status::Finished || !found.run)
                throw std::runtime_error(fmt::format("{}: cannot start, as {} is {}. Run its stage first.",
                                                     pathOf(index), pathOf(*origin),
                                                     statusName(found.status)));
            run.inherit(*found.run, pathOf(*origin));
            run.origin = originTag(m_study, index);
        }
        return run;
    }

    void complete(int index)
    {
        const std::string path = pathOf(index);
        FoundRun found = inspectRun(m_study, m_folder, index);
        if (found.status == Status::OtherSettings)
            throw std::runtime_error(
                fmt::format("{}: was made with other settings: {}. Move it away.", path, found.problem));
        if (found.status == Status::Unreadable)
            throw std::runtime_error((std::filesystem::path(path).parent_path() / found.problem).string());
        if (found.status == Status::Damaged) {
            std::filesystem::rename(path, path + ".damaged");
            update([&] {
                m_tally.notes.push_back(
                    fmt::format("{0} was damaged, so it is made again. The old file is {0}.damaged", path));
            });
        }

        Run run = found.run ? std::move(*found.run) : freshRun(index);
        if (!run.finished()) {
            makeFolder(std::filesystem::path(path).parent_path());
            const bool begun = found.status == Status::Unfinished;
            RunWriter writer = begun ? RunWriter(path) : RunWriter(path, run, Overwrite::No);
            if (begun) // Another program may have gone on with it, until we held the lock.
                run = inspectRun(m_study, m_folder, index).run.value_or(run);
            const auto count = [&](const Generation&, double) {
                update([&] { m_spent += run.experiment.task().generationCost(run.experiment.settings); });
            };
            writer.evolve(run, kCallersThreads, count, m_stop);
        }
        if (!run.finished())
            return;
        for (const Measurement& measurement : lacking(index))
            measurement.take(run, m_stop);
        update([&] {
            m_spent += costOfMeasuring(m_study.conditionOf(index));
            ++m_tally.finished;
            ++m_tally.worked;
        });
    }

    const Study& m_study;
    std::filesystem::path m_folder;
    std::stop_token m_stop;
    std::function<void(const StudyTally&)> m_report;
    std::chrono::steady_clock::time_point m_began = std::chrono::steady_clock::now();
    std::mutex m_turn;
    StudyTally m_tally;
    double m_planned = 0;
    double m_spent = 0;
};

} // namespace

StudyTally runStudy(const Study& study, const std::filesystem::path& folder, const StudyShare& share,
                    int threads, const std::stop_token& stop,
                    const std::function<void(const StudyTally&)>& report)
{
    claimFolder(study, folder);
    std::vector<std::vector<int>> lineages = lineagesOf(study, share);
    StudyWork work(study, folder, stop, report);
    std::atomic<size_t> next = 0;
    const auto takeLineages = [&](int /*worker*/) {
        for (size_t taken = next++; taken < lineages.size(); taken = next++)
            for (const int run : lineages[taken])
                if (!stop.stop_requested())
                    work.attempt(run);
    };
    tbb::task_arena arena(std::min(threads, availableThreads()));
    arena.execute([&] {
        tbb::parallel_for(size_t{0}, lineages.size(), [&](size_t lineage) {
            std::erase_if(lineages[lineage], [&](int run) { return !work.plan(run); });
        });
        tbb::parallel_for(0, arena.max_concurrency(), takeLineages, tbb::simple_partitioner());
    });
    return work.tally();
}

} // namespace zoo
