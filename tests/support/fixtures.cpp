#include "tests/support/fixtures.h"

#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/search/generational_ga.h"
#include "core/store/run_reader.h"
#include "core/store/tables.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <fmt/ranges.h>

#include <sstream>

namespace zoo::testing {

Experiment smallExperiment(const std::string& body, int generations)
{
    Experiment experiment{loadBody(body), Settings::coarse("walk")};
    experiment.settings.population = 20;
    experiment.settings.steps = 60;
    experiment.settings.budget = generations;
    return experiment;
}

Run evolved(const Experiment& experiment, int threads)
{
    Run run = Run::begin(experiment);
    evolve(run, threads);
    return run;
}

Run releasedSpider()
{
    return loadRun(SOURCE_DIR "/tests/released/format-1-example.zoorun");
}

Genome spiderGait()
{
    const std::vector<double> weights =
        parseNumbers(readAll(SOURCE_DIR "/tests/cases/spider-gait.txt").simplified().toStdString(), ',');
    return {weights.begin(), weights.end()};
}

Genome seededGenome(const Experiment& experiment, int seed)
{
    Random random = randomStream(Stream::RandomBrain, seed);
    return randomGenome(experiment.geneCount(), random);
}

std::string randomBodyText(int seed, int parts)
{
    Random random(seed);
    const auto between = [&](double low, double high) { return randomReal(random, low, high); };
    const auto below = [&](int count) { return randomWhole(random, 0, count - 1); };
    const auto triple = [&](double low, double high) {
        return fmt::format(
            "[{}]", fmt::join(std::array{between(low, high), between(low, high), between(low, high)}, ", "));
    };
    const auto axis = [&](const char* plane) {
        const std::array range{between(-60, -15), between(15, 60)};
        return fmt::format("{{ plane = \"{}\", range = [{}], motor = {} }}", plane, fmt::join(range, ", "),
                           below(6) > 0);
    };

    std::string text = fmt::format(
        "format = 1\nname = \"random-{}\"\nsensors = {{ touch = [\"p0\", \"p{}\"], angle = [\"p1\"] }}\n",
        seed, parts - 1);
    for (int part = 0; part < parts; ++part) {
        const std::string_view shape = std::array{"sphere", "cylinder", "capsule", "box"}[below(4)];
        text += fmt::format("[[part]]\nname = \"p{}\"\nshape = \"{}\"\nmass = {}\n", part, shape,
                            between(0.5, 2));
        text += "direction = " + triple(-1, 1) + "\n";
        text += shape == "box" ? "size = " + triple(0.15, 0.5) + "\n"
                               : fmt::format("radius = {}\n", between(0.08, 0.2));
        if (shape == "cylinder" || shape == "capsule")
            text += fmt::format("length = {}\n", between(0.2, 0.6));
        if (part == 0)
            continue;
        text += fmt::format("parent = \"p{}\"\ngap = 0.1\n", below(part));
        if (const int kind = below(4); part == 1) {
            text += "joint = { plane = \"limb\" }\n"; // So that there is always a motor.
        } else if (kind == 1) {
            const std::string first = axis("frontal");
            text += fmt::format("joint = [{}, {}]\n", first, axis("limb"));
        } else if (kind > 1) {
            text += "joint = " + axis(kind == 2 ? "limb" : "transverse") + "\n";
        }
    }
    return text;
}

std::string damagedText(const std::string& text, int seed)
{
    Random random(seed);
    const auto below = [&](size_t count) { return randomIndex(random, count); };
    constexpr std::array kOddValues = {"0",    "-1", "1e300", "nan", "2147483648", "''",    "'all'",
                                       "true", "[]", "[[]]",  "{}",  "[{}]",       "[0, 0]"};
    std::vector<std::string> lines = splitText(text, '\n');
    std::string& line = lines[below(lines.size())];
    std::string& other = lines[below(lines.size())];
    switch (below(8)) {
    case 0:
        return text.substr(0, below(text.size()));
    case 1:
        line.clear();
        break;
    case 2:
        line += "\n" + other;
        break;
    case 3:
        std::swap(line, other);
        break;
    default:
        if (const size_t equals = line.find('='); equals != std::string::npos)
            line = line.substr(0, equals + 1) + kOddValues[below(kOddValues.size())];
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

QString digest(const Run& run)
{
    std::ostringstream text;
    writeGenerationsTable(text, run);
    writePopulationTable(text, run);
    for (const Generation& generation : run.history)
        text << fmt::format("{}\n", fmt::join(generation.champion->genome, ","));
    return QString::fromStdString(text.str());
}

QString Scratch::write(const QString& name, const QByteArray& bytes) const
{
    QFile stream(path(name));
    if (!stream.open(QIODevice::WriteOnly) || stream.write(bytes) != bytes.size())
        throw std::runtime_error("cannot write " + file(name));
    return path(name);
}

QStringList Scratch::contents() const
{
    return QDir(m_folder.path())
        .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
}

QByteArray readAll(const QString& path)
{
    QFile stream(path);
    return stream.open(QIODevice::ReadOnly) ? stream.readAll() : QByteArray();
}

QJsonValue ProgramResult::json() const
{
    const QJsonDocument document = QJsonDocument::fromJson(out.toUtf8());
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

ProgramResult runProgram(const QStringList& arguments, const Surroundings& surroundings)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    for (const auto& [name, value] : surroundings.environment.asKeyValueRange())
        environment.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(surroundings.folder);
    if (const std::optional<qint64> bytes = surroundings.largestFile)
        process.start(
            "sh", QStringList{"-c", QString(R"(ulimit -f %1; exec "$0" "$@")").arg(*bytes / 512), PROGRAM} +
                      arguments);
    else
        process.start(PROGRAM, arguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace zoo::testing
