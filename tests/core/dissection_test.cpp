#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/dissect/ablation.h"
#include "core/dissect/audit.h"
#include "core/evolve/evolution.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class DissectionTest : public QObject {
    Q_OBJECT

    const Run m_run = releasedSpider();
    const Experiment& m_experiment = m_run.experiment;
    const Champion& m_champion = *m_run.history.back().champion;

    const Experiment m_usual{loadBody("agent-3")};

    static Verdict verdictOn(const Experiment& experiment, const Genome& genome)
    {
        return audit(experiment, genome, 2, {}, 16).verdict;
    }

private slots:
    /// The same sensor is moved to other parts, where it reads other things.
    void aCutSensorsTrueReadingInfluencesNothing()
    {
        const auto score = [&](const QString& touch, const QString& angle, const char* cuts) {
            const QString feet = R"("front right foot", "back left foot", "back right foot"])";
            const QString hips = R"("front right thigh", "back left thigh", "back right thigh"])";
            const QString source = QString::fromStdString(m_experiment.body->source)
                                       .replace(R"(["foot"])", "[\"" + touch + "\", " + feet)
                                       .replace(R"(["thigh"])", "[\"" + angle + "\", " + hips);
            const Experiment moved{parseBody(source.toStdString(), "moved"), m_experiment.settings};
            return scoreTrial(moved, m_champion.genome, {.interventions = parseCuts(cuts, moved, "")})
                .fitness;
        };
        const double usual = scoreTrial(m_experiment, m_champion.genome).fitness;
        QVERIFY(score("front left foot", "front left thigh", "none") == usual);
        QVERIFY(score("hub", "back left shin", "none") != usual);
        QVERIFY(score("hub", "back left shin", "T1,A1") ==
                score("front left foot", "front left thigh", "T1,A1"));
    }

    void aTimedCutOrShoveChangesOnlyWhatFollowsIt()
    {
        const auto intact = recordTrial(m_experiment, m_champion.genome);
        const auto cut = recordTrial(m_experiment, m_champion.genome,
                                     {.interventions = parseCuts("t2@2", m_experiment, "")});
        const auto shoved = recordTrial(m_experiment, m_champion.genome,
                                        {.interventions = {{Shove{0, {0, 0, 0}, {0, 40, 0}}, 100}}});
        for (const auto& trial : {cut, shoved}) {
            QVERIFY((trial->angles().topRows(101) == intact->angles().topRows(101)).all());
            QVERIFY((trial->angles().row(101) != intact->angles().row(101)).any());
        }
        QVERIFY((cut->inputs().col(1).head(100).abs() == 1).all());
        QVERIFY((cut->inputs().col(1).tail(401) == 0).all());
        QVERIFY(shoved->centreOfMass(115).y() > intact->centreOfMass(115).y() + 0.02);
    }

    void cutsReadBackAsTheyAreWritten()
    {
        for (const char* text : {"none", "all", "T1,A2", "T3@2.5,A4", "all@1"})
            QCOMPARE(describeCuts(parseCuts(text, m_experiment, ""), m_experiment).c_str(), text);
        QCOMPARE(describeCuts(parseCuts(" a2 , t1@3, T1", m_experiment, ""), m_experiment).c_str(), "T1,A2");
        VERIFY_CONTAINS(inputErrorOf([&] { parseCuts("T5", m_experiment, "--cut"); }), "T1, T2, T3, T4, A1");
        VERIFY_CONTAINS(inputErrorOf([&] { parseCuts("T1@soon", m_experiment, "--cut"); }), "T1@2.5");
    }

    void theAblationTableIsTheReplaysOfItsRows()
    {
        const Scenario scenario{.start = nudged({}, 3), .steps = 80};
        const std::vector<Ablation> rows = ablate(m_experiment, m_champion.genome, scenario, 2);
        QCOMPARE(rows.size(), 1 + 8 + 28 + 1);
        QCOMPARE(rows.back().cuts.size(), 8);
        for (const Ablation& row : rows)
            QVERIFY(row.fitness ==
                    scoreTrial(m_experiment, m_champion.genome,
                               {.interventions = row.cuts, .start = scenario.start, .steps = 80})
                        .fitness);
    }

    /// With no sensors this spider stops, and a feather of a shove changes nothing.
    void aCutMattersOnlyIfItDoesMoreThanANudge()
    {
        const Scenario scenario{.start = m_usual.standardStart(), .steps = 150};
        const std::vector<Ablation> rows = measureCuts(m_usual, spiderGait(), scenario, 2);
        QVERIFY(!rows.front().matters && rows.back().matters);
        QVERIFY(rows.back().spread.high < rows.front().spread.low);
        for (const Ablation& row : rows)
            QVERIFY(row.spread.low <= row.spread.median && row.spread.median <= row.spread.high);

        Scenario cut = scenario;
        cut.interventions = rows[3].cuts;
        const Effect effect = measureEffect(m_usual, spiderGait(), cut, 1);
        QVERIFY(effect.changed.median == rows[3].spread.median && effect.intact.low == rows[0].spread.low);
        cut.interventions = {{Shove{0, {0, 0, 0}, {0, 0.01, 0}}, 10}};
        VERIFY_CONTAINS(measureEffect(m_usual, spiderGait(), cut, 1).describe(m_usual.settings).c_str(),
                        "no more than a nudge");
    }

    void matchedStartsAreTheTestsOrNudgedCopiesOfTheUsers()
    {
        QVERIFY(matchedStarts(m_usual, {.start = m_usual.standardStart()}) == m_usual.testStarts());
        QCOMPARE(matchedStarts(m_experiment, {}).size(), 16);
        for (const Start& start : matchedStarts(m_usual, {.start = {.x = 3, .heading = 1}}))
            QVERIFY(start.x == 3 && start.heading != 1 && std::abs(start.heading - 1) < 0.04);
    }

    void longWorkCanBeCalledOff()
    {
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](double) { stop.request_stop(); }};
        VERIFY_THROWS(Cancelled, ablate(m_experiment, m_champion.genome, {}, 1, progress));
        VERIFY_THROWS(Cancelled, audit(m_experiment, m_champion.genome, 1, progress));
    }

    void theAuditPassesAnHonestChampionWhateverItsFormula()
    {
        const Audit found = audit(m_usual, spiderGait(), 2, {}, 16);
        QVERIFY2(found.verdict == Verdict::Sound, found.explanation.c_str());
        QVERIFY(found.shown == scoreTrial(m_usual, spiderGait()).fitness && found.jointDrift > 0);
        const Trial fifth{m_champion.genome, m_experiment.freshStart(5)};
        QVERIFY(audit(m_experiment, m_champion.genome, 2, {}, 5).nudged[4] ==
                batchEvaluator(m_experiment, 1).score({&fifth, 1}, 500).front());

        for (const char* formula : {"forward + 10", "forward / 100"}) {
            Experiment other = m_usual;
            other.settings.set("fitness", formula);
            QCOMPARE(audit(other, spiderGait(), 2, {}, 16).explanation, found.explanation);
        }
    }

    void theCheatIsAnExploitWhateverItsFormula()
    {
        Run cheat = loadRun("example:cheat");
        for (const char* formula : {"forward", "forward + 10", "forward / 100"}) {
            cheat.experiment.settings.set("fitness", formula);
            QVERIFY(audit(cheat.experiment, cheat.champion({}, "").genome, 2).verdict == Verdict::Exploit);
        }
    }

    void aGaitThatKeepsTooLittleOfItsScoreIsNotSound()
    {
        Experiment sticky = m_experiment;
        applyAssignments(sticky.settings, {{"friction", "2"}, {"seconds", "4"}});
        const Audit found = audit(sticky, m_champion.genome, 2);
        QVERIFY2(found.verdict == Verdict::Fragile, found.explanation.c_str());
        QVERIFY(quantile(found.finer, 0.5) < 0.8 * std::max(found.shown, quantile(found.nudged, 0.5)));
    }

    void aFallEndsATrialAndFailsTheAuditEvenWhereItIsAllowed()
    {
        Experiment experiment{loadBody(SOURCE_DIR "/tests/cases/topple.toml")};
        const Genome still(experiment.geneCount());
        const auto trial = recordTrial(experiment, still);
        QVERIFY(trial->outcome()->ending == kFell && trial->duration() < 3);
        VERIFY_CONTAINS(adviseOn(*trial).c_str(), "The champion fell. ");
        QVERIFY(verdictOn(experiment, still) == Verdict::Fell);

        experiment.settings.set("falls", "allow");
        const Outcome allowed = scoreTrial(experiment, still);
        QVERIFY(allowed.steps == 500 && allowed.fitness > trial->outcome()->fitness);
        QVERIFY(verdictOn(experiment, still) == Verdict::Fell);
    }

    /// Held aloft, so that it cannot fall first.
    void limbsThatCrossEndATrialAndFailTheAudit()
    {
        Experiment experiment = ExperimentRequest{
            loadBody(SOURCE_DIR "/tests/cases/through.urdf"),
            {{"seconds", "2"},
             {"gravity", "0"}}}.resolve();
        const std::vector<Genome> genomes = experiment.randomGenomes(20, 1);
        const auto crossing = std::ranges::find_if(
            genomes, [&](const Genome& genome) { return scoreTrial(experiment, genome).ending == kTangled; });
        QVERIFY(crossing != genomes.end());
        QCOMPARE(recordTrial(experiment, *crossing)->describeFailure(), "tangled its limbs");
        experiment.settings.set("falls", "allow");
        QVERIFY(audit(experiment, *crossing, 2, {}, 16).tangles > 4);
        QVERIFY(verdictOn(experiment, *crossing) == Verdict::Tangled);
    }

    /// Long steps and strong motors let evolution fling the body by tearing its joints.
    void theAuditExposesAnEvolvedExploit()
    {
        Experiment coarse = smallExperiment("agent-3", 10);
        coarse.settings.step = 0.15;
        coarse.settings.motorTorque = 500;
        coarse.settings.motorGain = 16;
        Run run = Run::begin(coarse);
        evolve(run, 2);
        const Audit found = audit(coarse, run.champion({}, "").genome, 2);
        QVERIFY(found.shown > 2);
        QVERIFY2(found.verdict == Verdict::Exploit, found.explanation.c_str());
        QVERIFY(quantile(found.finer, 0.5) < found.shown / 2);
        QVERIFY(found.jointDrift > 1);
    }

    void theAuditFindsNoGaitInAStatue()
    {
        const Experiment experiment = smallExperiment("agent-1");
        QVERIFY(audit(experiment, Genome(experiment.geneCount(), 0.01F), 2).verdict == Verdict::Stationary);
        QCOMPARE(recordTrial(experiment, Genome(experiment.geneCount()))->describeFailure(), "went nowhere");
    }
};

ZOO_TEST(DissectionTest)
#include "dissection_test.moc"
