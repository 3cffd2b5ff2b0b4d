#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "core/trial/trial.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <ode/ode.h>

using namespace zoo;
using namespace zoo::testing;

namespace {
thread_local long allocationsOnThisThread = 0;
} // namespace

// Eigen calls malloc directly, so counting operator new would not do. Sanitizers need malloc for themselves.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
extern "C" {
void* __libc_malloc(size_t size);                     // NOLINT(bugprone-reserved-identifier)
void* __libc_memalign(size_t alignment, size_t size); // NOLINT(bugprone-reserved-identifier)

void* malloc(size_t size) noexcept
{
    ++allocationsOnThisThread;
    return __libc_malloc(size);
}

void* aligned_alloc(size_t alignment, size_t size) noexcept
{
    ++allocationsOnThisThread;
    return __libc_memalign(alignment, size);
}
}
#endif

class AllocationTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (allocationsOnThisThread == 0)
            QSKIP("This build cannot count allocations.");
        // What ODE allocates for itself is not ours to avoid.
        dSetAllocHandler([](size_t size) { return std::calloc(1, size); });
    }

    void ourCodeAllocatesNothingWhileStepping()
    {
        for (const std::string& engine : engineNames()) {
            for (const auto& body :
                 {loadBody("agent-7"), parseBody(randomBodyText(1, 12), "random"), loadBody("quadruped")}) {
                Experiment experiment{body, Settings(taskFor(*body))};
                const auto physics = makePhysics(engine, body, experiment.world());
                if (experiment.settings.task == "walk") // It still watches for mishaps, but goes on.
                    experiment.settings.set("falls", "allow");
                const Genome genome = seededGenome(experiment, 1);
                const Intervention cut{Cut{0}, 50};
                // It lands on any block. That stays in its cell, so no new landscape is computed.
                const Trial trial{genome, {.x = Block::kHome, .y = Block::kHome, .height = 1.1}, {&cut, 1}};
                std::array<long, 201> counts{};
                const long before = allocationsOnThisThread;
                TrialRunner(experiment, *physics).run({&trial, 1}, 200, [&](int step) {
                    counts[step] = allocationsOnThisThread;
                    return true;
                });
                QVERIFY(counts.front() > before); // Setting up does allocate, so the count works.
                QVERIFY2(counts.back() > 0,
                         qPrintable(QString::fromStdString(body->name + " ended early in " + engine)));
                QCOMPARE(counts.back(), counts.front());
            }
        }
    }
};

ZOO_TEST(AllocationTest)
#include "allocation_test.moc"
