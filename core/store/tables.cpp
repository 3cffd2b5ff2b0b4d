#include "core/store/tables.h"

#include "core/store/csv.h"
#include "core/support/units.h"

namespace zoo {
namespace {

struct TraceColumn {
    std::string name;
    std::function<float(int frame)> value;
};

std::vector<TraceColumn> traceColumns(const Recording& trial)
{
    const Body& body = trial.body();
    std::vector<TraceColumn> columns;
    const auto add = [&](std::string name, const Recording::Table& table, int column, double scale = 1) {
        columns.push_back(
            {std::move(name), [&table, column, scale](int frame) { return table(frame, column) * scale; }});
    };
    for (int axis = 0; axis < 3; ++axis)
        columns.push_back({fmt::format("{}_m", "xyz"[axis]),
                           [&trial, axis](int frame) { return trial.trackedPosition(frame)[axis]; }});
    for (int axis = 0; axis < 2 && trial.hasBlock(); ++axis)
        columns.push_back({fmt::format("block_{}_m", "xy"[axis]), [&trial, axis](int frame) {
                               return trial.linkPose(frame, trial.blockLink()).translation()[axis];
                           }});
    for (const Wiring::Node& node : trial.experiment().wiring().nodes) {
        if (node.role == Wiring::Role::Sensor) {
            add(node.name, trial.inputs(), node.index);
        } else if (node.role == Wiring::Role::Neuron) {
            add(node.name, trial.neurons(), node.index);
        } else if (node.role == Wiring::Role::Motor) {
            add(node.name + "_target_deg", trial.targets(), node.index, toDegrees(1));
            add(node.name + "_angle_deg", trial.angles(), body.motors[node.index], toDegrees(1));
            add(node.name + "_torque_Nm", trial.torques(), node.index);
        }
    }
    for (int axis = 0; axis < std::ssize(body.axes); ++axis)
        if (!body.axes[axis].motor)
            add("angle_deg " + body.axes[axis].name, trial.angles(), axis, toDegrees(1));
    for (int part = 0; part < std::ssize(body.parts); ++part)
        columns.push_back({"contact " + body.parts[part].name,
                           [&trial, part](int frame) { return trial.touching(frame, part); }});
    for (int term = 0; term < 4; ++term)
        columns.push_back({fmt::format("root_q{}", "xyzw"[term]), [&trial, term](int frame) {
                               const Eigen::Quaterniond attitude(trial.linkPose(frame, 0).linear());
                               return attitude.coeffs()[term] * std::copysign(1, attitude.w());
                           }});
    return columns;
}

} // namespace

void writeGenerationsTable(std::ostream& stream, const Run& run)
{
    CsvWriter csv(stream);
    for (const char* name : {"generation", "best_fitness", "search_best", "mean", "deviation",
                             "lower_quartile", "upper_quartile", "evaluations", "steps", "diverged"})
        csv << name;
    const std::vector<std::string> stages = run.experiment.curriculum().stages;
    if (!stages.empty())
        csv << "stage"
            << "solved";
    csv.endRow();
    for (const Generation& row : run.history) {
        csv << row.index << row.champion->fitness << row.best << row.mean << row.deviation
            << row.lowerQuartile << row.upperQuartile << row.effort.evaluations << row.effort.steps
            << row.effort.diverged;
        if (!stages.empty())
            csv << stages[row.stage] << row.solved;
        csv.endRow();
    }
}

void writePopulationTable(std::ostream& stream, const Run& run)
{
    const Experiment latest =
        run.history.empty() ? run.experiment : run.experimentOf(*run.history.back().champion);
    CsvWriter csv(stream);
    csv << "index"
        << "fitness";
    for (int gene = 0, genes = latest.geneCount(); gene < genes; ++gene)
        csv << fmt::format("w{}", gene);
    csv.endRow();
    for (size_t index = 0; index < run.population.fitness.size() && stream; ++index) {
        csv << index << run.population.fitness[index];
        for (const double weight : run.population.genomes[index])
            csv << weight;
        csv.endRow();
    }
}

void writeMapTable(std::ostream& stream, const EliteMap& map)
{
    CsvWriter csv(stream);
    csv << "cell"
        << "fitness";
    for (const Descriptor& descriptor : map.descriptors)
        csv << descriptor.name;
    csv << "gait"
        << "retests"
        << "generation";
    csv.endRow();
    for (const Elite& elite : map.elites) {
        csv << elite.cell << elite.fitness;
        for (const float value : elite.descriptors)
            csv << value;
        csv << elite.behaviour << elite.retests << elite.generation;
        csv.endRow();
    }
}

void writeAncestorsTable(std::ostream& stream, const Creatures& lineage)
{
    CsvWriter csv(stream);
    for (const char* name : {"generation", "change", "search_fitness", "parts", "motors", "mass_kg",
                             "length_m", "width_m", "height_m"})
        csv << name;
    csv.endRow();
    for (const std::shared_ptr<const Creature>& ancestor : lineage) {
        const Body& body = *ancestor->body;
        csv << ancestor->generation << ancestor->change << ancestor->fitness << body.parts.size()
            << body.motors.size() << body.mass();
        for (const double size : body.bounds().sizes().eval())
            csv << size;
        csv.endRow();
    }
}

void writeTraceTable(std::ostream& stream, const Recording& recording, const Progress& progress)
{
    const std::vector<TraceColumn> columns = traceColumns(recording);
    CsvWriter csv(stream);
    csv << "step"
        << "time_s"
        << "score";
    for (const TraceColumn& column : columns)
        csv << column.name;
    csv.endRow();
    for (int frame = 0; frame < recording.frameCount() && stream; ++frame) {
        progress.reached(1.0 * frame / recording.frameCount());
        // To the nanosecond, so that 35 × 0.02 reads 0.7.
        csv << frame << std::round(frame * recording.step() * 1e9) / 1e9 << recording.score(frame);
        for (const TraceColumn& column : columns)
            csv << column.value(frame);
        csv.endRow();
    }
}

void writeAblationTable(std::ostream& stream, std::span<const Ablation> rows, const Experiment& experiment)
{
    CsvWriter csv(stream);
    const bool injuries = rows.back().injures();
    csv << (injuries ? "damage" : "cut") << (injuries ? "injuries" : "sensors_cut") << "fitness"
        << "change"
        << "median"
        << "low"
        << "high"
        << "matters";
    csv.endRow();
    for (const Ablation& row : rows) {
        csv << row.describe(experiment) << row.cuts.size() << row.fitness
            << row.fitness - rows.front().fitness << row.spread.median << row.spread.low << row.spread.high
            << (row.matters ? 1 : 0);
        csv.endRow();
    }
}

} // namespace zoo
