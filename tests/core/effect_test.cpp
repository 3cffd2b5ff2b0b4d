// Nothing that a user asks for is accepted and then ignored.

#include "core/body/body_file.h"
#include "core/dissect/body_checks.h"
#include "core/evolve/evolution.h"
#include "core/store/documents.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

using namespace zoo;
using namespace zoo::testing;

class EffectTest : public QObject {
    Q_OBJECT

    /// From "KEY=VALUE KEY=VALUE".
    static Experiment experimentOf(const std::string& words)
    {
        ExperimentRequest request;
        for (const std::string& word : splitText(words, ' ')) {
            const std::vector<std::string> sides = splitText(word, '=');
            if (sides[0] == "body")
                request.body = loadBody(sides[1]);
            else if (!word.empty())
                request.assignments.push_back({sides[0], sides[1], "test"});
        }
        return request.resolve();
    }

    static QString resultOf(const std::string& words)
    {
        static std::map<std::string, QString> known;
        if (!known.contains(words)) {
            Run run = Run::begin(experimentOf(words));
            evolve(run, 1);
            known[words] = digest(run);
        }
        return known[words];
    }

private slots:
    void everySettingChangesTheRunOrIsRefused_data()
    {
        QTest::addColumn<QString>("base");
        const QString walk = "body=agent-3 population=16 generations=2 steps=20 test_trials=1 ";
        const QString field = "body=quadruped tournaments=256 steps=6 test_trials=1 validation_trials=1 ";
        QTest::newRow("walk") << walk;
        QTest::newRow("walk by breeding") << walk + "search=evolution start_noise=0 sensor_noise=0 slope=2";
        QTest::newRow("block") << field + "task=block validation_steps=6 population=48";
        QTest::newRow("river") << field + "task=river population=96";
    }

    void everySettingChangesTheRunOrIsRefused()
    {
        QFETCH(QString, base);
        // Another value, and what else a run this short needs for it to show. By default, the number plus 1.
        const std::map<std::string, std::pair<std::string, std::string>> others = {
            {"search", {"random", ""}},
            {"engine", {"ode", "generations=0"}},
            {"tournaments", {"512", ""}},
            {"families", {"1", ""}},
            {"heat_rounds", {"1", ""}},
            {"rough_generations", {"1", ""}},
            {"step", {"0.015", ""}},
            {"seconds", {"0.1", ""}},
            {"touch_skin", {"0.1", ""}},
            {"motor_torque", {"1", ""}},
            {"friction", {"0.01", ""}},
            {"contact_margin", {"0.001", "steps=20"}},
            {"fitness", {"height", ""}},
            {"heading", {"fixed", ""}},
            {"shaping", {"off", ""}},
            {"turn_by", {"nose", ""}},
            {"falls", {"allow", "body=biped slope=50 steps=60"}},
            {"trials", {"2", "start_noise=1"}},
            {"terrain", {"rough", ""}},
            {"damage", {"jam:M1", ""}},
            {"descriptors", {"height", "search=map-elites generations=4"}},
            {"bins", {"2", "search=map-elites generations=4"}},
            {"evolve_body", {"size", "search=cma-es"}},
            {"mass_budget", {"12", "search=cma-es evolve_body=size"}},
            {"torque_budget", {"100", "search=cma-es evolve_body=size"}},
            {"size_budget", {"2", "search=cma-es evolve_body=size"}},
            {"genome", {"free", ""}},
            {"training", {"plain", ""}},
            {"validation_trials", {"3", "test_trials=0"}},
            {"validation_steps", {"7", ""}},
            {"count", {"cells", ""}},
            {"promotion", {"0", ""}},
            {"first_stage", {"hazards", ""}},
            {"last_stage", {"food", "promotion=0"}}};
        const Experiment usual = experimentOf(base.toStdString());
        QStringList wrong;
        for (const Setting& setting : settingsOf(usual.settings.task)) {
            // The block's tests show what these do, which takes a creature that reaches it.
            if (setting.key == "task" || setting.key == "count" || setting.key == "validation_steps")
                continue;
            if (setting.key == "test_trials" && usual.body->pd) // Which scores 0 from every start so soon.
                continue;
            const auto [value, context] =
                others.contains(setting.key)
                    ? others.at(setting.key)
                    : std::pair(std::to_string(parseNumber(setting.textIn(usual.settings)).value() + 1),
                                std::string());
            const std::string before = base.toStdString() + " " + context;
            const std::string after = fmt::format("{} {}={}", before, setting.key, value);
            if ((resultOf(before) == resultOf(after)) !=
                (experimentOf(after).whyIdle(setting.key) != nullptr))
                wrong << setting.key.c_str();
        }
        QCOMPARE(wrong.join(' '), "");
    }

    void anIdleSettingIsRefusedUnlessItAsksForNothing()
    {
        const auto refusal = [](const char* words, const char* key) {
            return inputErrorOf([&] { experimentOf(words).requireEffect({{key, {}, "here"}}); });
        };
        VERIFY_CONTAINS(refusal("body=quadruped motor_torque=5", "motor_torque"),
                        "no effect: the body has PD");
        VERIFY_CONTAINS(refusal("body=agent-3 mutations=5", "mutations"), "only the search evolution");
        VERIFY_CONTAINS(refusal("body=agent-3 substeps=1 rough_generations=0", "rough_generations"), "(no");
        VERIFY_CONTAINS(refusal("body=agent-3 slope=5 heading=fixed", "heading"), "(no");
        QVERIFY(experimentOf("body=quadruped motor_torque=5")
                    .changes()
                    .empty()); // So its command is not refused.
    }

    void aFallBackToOdeIsSaidWithItsReason()
    {
        Experiment experiment = experimentOf("body=agent-3");
        QVERIFY(experiment.engineNote().empty() && experiment.engineUsed() == "batch");
        experiment.body = withMass(*experiment.body, 0.002);
        experiment.settings.substeps = 1;
        QCOMPARE(experiment.engineUsed(), "ode");
        VERIFY_CONTAINS(experiment.engineNote().c_str(), "too light");
    }

    void impossibleBodiesAreFaultedAndShippedOnesAreNot()
    {
        for (const std::string& name : namedBodies())
            QVERIFY2(findBodyFaults(*loadBody(name)).empty(), name.c_str());
        const auto faultsWith = [](const char* line) {
            const QString text = QString(loadBody("agent-2")->source.c_str())
                                     .replace("name = \"thigh\"", "name = \"thigh\"\n" + QString(line));
            return QString(findBodyFaults(*parseBody(text.toStdString(), "b.toml")).at(0).c_str());
        };
        VERIFY_CONTAINS(faultsWith("inertia = [0.001, 0.001, 0.05, 0, 0, 0]"), "no solid");
        VERIFY_CONTAINS(faultsWith("inertia = [90, 90, 90, 0, 0, 0]"), "no solid");
        VERIFY_CONTAINS(faultsWith("offset = [0, 1.5, 0]"), "empty air");
    }

    void aKeyOfEndlessPartsIsRefusedButDotsElsewhereAreNot()
    {
        const std::string dots = QString("a.").repeated(100'000).toStdString() + "a";
        for (const std::string& text : {dots + " = 1", "[" + dots + "]", "x = { y = '#', " + dots + " = 1 }"})
            VERIFY_CONTAINS(inputErrorOf([&] { TomlValue::parse(text, "f"); }), "f:1: a key has over");
        QVERIFY(
            TomlValue::parse("# " + dots + "\nx = \"\"\"\\\"\n" + dots + "\"\"\"\ny = '" + dots + "'", "f")
                .find("y"));
    }
};

ZOO_TEST(EffectTest)
#include "effect_test.moc"
