// The river's rules and its field, with no physics.

#include "core/tasks/river/crossing.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/stages.h"
#include "tests/support/testing.h"

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class RiverWorldTest : public QObject {
    Q_OBJECT

    /// Hand-set weights. Empty-handed it wants food and stones, and shuns water and traps. With a stone it
    /// shuns stones and minds no water. It picks up on a stone, and puts down on water.
    static DecisionNetwork builder(float grip = 1)
    {
        const std::vector<float> weights = {9,  9,  9,    9,  9, 0, // N1 is always on,
                                            0,  0,  0,    0,  0, 9, // N2 when laden,
                                            0,  0,  9,    0,  0, 0, // N3 on a stone,
                                            0,  0,  0,    9,  0, 0, // and N4 on water.
                                            0,  0,  grip, -1,       // Grip.
                                            1,  0,  0,    0,        // Food.
                                            1,  -2, 0,    0,        // Stones.
                                            -1, 1,  0,    0,        // Water.
                                            -1, 0,  0,    0};       // Traps.
        return DecisionNetwork(weights);
    }

    /// Grass, with food at (18, 10) and other cells along that row.
    static RiverMap withRow(std::initializer_list<std::pair<int, Cell>> cells, bool painted = true)
    {
        RiverMap terrain{Stage::Sprint, painted};
        terrain.at({18, 10}) = Cell::Food;
        for (const auto& [column, cell] : cells)
            terrain.at({column, 10}) = cell;
        return terrain;
    }

    static Crossing walkedTo(int column, const RiverMap& terrain, const DecisionNetwork& network = builder())
    {
        Crossing crossing(terrain, network, {2, 10});
        for (int tenth = 20; tenth <= 10 * column; ++tenth)
            crossing.moveTo({tenth / 10.F, 10}, tenth / 10.0);
        return crossing;
    }

    /// Creeps up the slope between four points like the quadruped's sensors, until its fate or until `done`.
    static Crossing climbed(const Start& start, const std::function<bool(const Crossing&)>& done = {})
    {
        Eigen::Vector2f place(start.x, start.y);
        Crossing crossing(mapOf(start), builder(), place);
        for (int step = 0; step < 2000 && crossing.fate() == Fate::Going && !(done && done(crossing));
             ++step) {
            Eigen::Vector2f slope(0, 0);
            for (const float x : {-0.5F, 0.5F})
                for (const float y : {-0.5F, 0.5F})
                    slope += sampleLandscape(crossing.landscape(), place.x() + x, place.y() + y) *
                             Eigen::Vector2f(x, y);
            place += 0.1F * slope.stableNormalized();
            crossing.moveTo(place, 0.1 * step);
        }
        return crossing;
    }

private slots:
    void foodSolvesAndTrapsAndWaterKill()
    {
        QCOMPARE(walkedTo(17, withRow({})).fate(), Fate::Going);
        QCOMPARE(walkedTo(18, withRow({})).fate(), Fate::Solved);
        QCOMPARE(walkedTo(18, withRow({{9, Cell::Trap}})).fate(), Fate::Trapped);
        QCOMPARE(walkedTo(18, withRow({{9, Cell::Water}})).fate(), Fate::Drowned);
        QCOMPARE(walkedTo(18, withRow({{9, Cell::Bridge}})).fate(), Fate::Solved);
        QCOMPARE(walkedTo(17, withRow({{9, Cell::Food}})).fate(),
                 Fate::Going); // A puzzle wants all of it eaten.
        VERIFY_NEAR(walkedTo(10, withRow({})).progress(), 0.5, 1e-6);
    }

    void oneStoneIsCarriedAndBridgesOneCell()
    {
        const Crossing laden = walkedTo(8, withRow({{4, Cell::Stone}, {6, Cell::Stone}}));
        QVERIFY(laden.carrying());
        QCOMPARE(laden.map(), withRow({{6, Cell::Stone}}));

        const Crossing across = walkedTo(18, withRow({{4, Cell::Stone}, {9, Cell::Water}}));
        QVERIFY(across.fate() == Fate::Solved && !across.carrying() && across.bridges() == 1);
        QCOMPARE(across.map().at({9, 10}), Cell::Bridge);
        QCOMPARE(walkedTo(18, withRow({{4, Cell::Stone}, {9, Cell::Water}, {10, Cell::Water}})).fate(),
                 Fate::Drowned);
        QCOMPARE(walkedTo(18, withRow({{4, Cell::Stone}, {9, Cell::Trap}})).fate(), Fate::Trapped);
        QCOMPARE(walkedTo(18, withRow({{4, Cell::Stone}, {9, Cell::Water}}), builder(0)).fate(),
                 Fate::Drowned);
    }

    void theRiverCannotBeWalkedRound()
    {
        Random random = randomStream(Stream::Start, 1);
        Crossing crossing(mapOf(randomRiverStart(Stage::NarrowRiver, random)), builder(0), {13, -5});
        crossing.moveTo({14, -5}, 1);
        QCOMPARE(crossing.fate(), Fate::Drowned);
    }

    void aCreatureThatGetsNowhereGivesUpExceptInAPuzzle()
    {
        for (const bool painted : {false, true}) {
            Crossing crossing = walkedTo(2, withRow({}, painted));
            crossing.moveTo({2, 10}, rulesOf(Stage::Sprint).patience - 0.1);
            QCOMPARE(crossing.fate(), Fate::Going);
            crossing.moveTo({2, 10}, rulesOf(Stage::Sprint).patience + 0.1);
            QCOMPARE(crossing.fate(), painted ? Fate::Going : Fate::GaveUp);
        }
    }

    void everyWorldHoldsWhatItsStageSaysAndStartsOnGrass()
    {
        Random random = randomStream(Stream::Start, 2);
        for (int world = 0; world < 300; ++world) {
            const StageRules& rules = rulesOf(static_cast<Stage>(world % 6));
            const Start start = randomRiverStart(static_cast<Stage>(world % 6), random);
            const auto count = [&](Cell cell) {
                return static_cast<int>(std::ranges::count(mapOf(start).cells, cell));
            };
            QVERIFY(count(Cell::Food) == rules.food && count(Cell::Trap) == rules.traps &&
                    count(Cell::Stone) == rules.stones);
            QCOMPARE(count(Cell::Water) + count(Cell::Bridge), rules.riverWidth * RiverMap::kSide);
            QCOMPARE(count(Cell::Bridge), rules.bridged ? 1 : 0);
            QCOMPARE(mapOf(start).at(Eigen::Vector2d(start.x, start.y).cast<int>()), Cell::Grass);
        }
    }

    void theFieldLeadsRoundTraps()
    {
        RiverMap wall = withRow({});
        for (int row = 7; row <= 12; ++row)
            wall.at({10, row}) = Cell::Trap;
        QCOMPARE(climbed({.x = 5, .y = 10, .layout = AnyValue(wall)}).fate(), Fate::Solved);

        Random random = randomStream(Stream::Start, 3);
        for (int world = 0; world < 20; ++world)
            QVERIFY(climbed(randomRiverStart(Stage::Hazards, random)).fate() != Fate::Trapped);
    }

    void theFieldLeadsToAStoneAndThenToTheWater()
    {
        RiverMap river = withRow({});
        for (int row = 0; row < RiverMap::kSide; ++row)
            river.at({14, row}) = Cell::Water;
        const Crossing stoneless = climbed({.x = 10, .y = 10, .layout = AnyValue(river)});
        QCOMPARE(stoneless.fate(), Fate::Going);
        QCOMPARE(stoneless.landscape()(13, 10), 0.F); // The food cannot be felt across the water.

        river.at({4, 15}) = Cell::Stone;
        QVERIFY(
            climbed({.x = 10, .y = 10, .layout = AnyValue(river)}, &Crossing::carrying).landscape()(13, 10) >
            0);
        const Crossing whole = climbed({.x = 10, .y = 10, .layout = AnyValue(river)});
        QVERIFY(whole.bridges() == 1 && whole.fate() == Fate::Solved);
    }

    void aPuzzleComesBackFromItsFileHoweverItIsSaved()
    {
        Random random = randomStream(Stream::Start, 4);
        Start start = randomRiverStart(Stage::Bridge, random);
        start.layout = AnyValue(RiverMap{.painted = true, .cells = mapOf(start).cells});
        std::ostringstream file;
        writePuzzle(file, start);
        const QString text = QString::fromStdString(file.str());
        QVERIFY(parsePuzzle(file.str(), "p.toml") == start);
        QVERIFY(parsePuzzle("\ufeff" + text.toUpper().replace("\n", "\r\n").toStdString(), "p.toml") ==
                start);
        VERIFY_CONTAINS(inputErrorOf([&] {
                            parsePuzzle(QString(text).replace(". . .\n'''", ". ? .\n'''").toStdString(),
                                        "p.toml");
                        }),
                        "row 20, column 19");
    }
};

ZOO_TEST(RiverWorldTest)
#include "river_world_test.moc"
