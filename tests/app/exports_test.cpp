#include "core/store/run_reader.h"
#include "render/renderer.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"
#include "ui/export/strip.h"
#include "ui/export/video.h"
#include "ui/picture/render_thread.h"
#include "ui/support/application.h"

#include <QJsonArray>
#include <QProcess>
#include <QStandardPaths>
#include <QXmlStreamReader>

using namespace zoo;
using namespace zoo::testing;

/// Every command here runs with DISPLAY unset.
class ExportsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    QString make(const QString& name, const QStringList& arguments)
    {
        const ProgramResult result =
            runProgram(arguments + QStringList{"--force", "--out", m_scratch.path(name)});
        if (result.status != 0)
            qWarning() << result.err;
        return m_scratch.path(name);
    }

    static QImage creatureIn(const QImage& picture, bool plate = false)
    {
        // The creature is darker or more colourful than the ground and its shadows, or on a plate lighter.
        QImage mask(picture.size(), QImage::Format_Grayscale8);
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const QColor colour = picture.pixelColor(x, y);
                mask.scanLine(y)[x] = (plate ? colour.value() > 175 : colour.hsvSaturation() > 42) ? 1 : 0;
            }
        }
        return mask;
    }

    /// The share of pixels that are set in one mask and not in the other, or in the one if there is no other.
    static double coverage(const QImage& mask, const QImage& other = {})
    {
        double count = 0;
        for (int y = 0; y < mask.height(); ++y)
            for (int x = 0; x < mask.width(); ++x)
                count += mask.constScanLine(y)[x] ^ (other.isNull() ? 0 : other.constScanLine(y)[x]);
        return count / (mask.width() * mask.height());
    }

    static Footage spider()
    {
        const Run run = releasedSpider();
        return Footage::of(recordTrial(run.experiment, run.champion({}, "").genome), nullptr, "champion");
    }

private slots:
    void eachFrameOfAStripHoldsTheCreatureInAnotherPose_data()
    {
        QTest::addColumn<QString>("style");
        QTest::addColumn<QString>("view");
        QTest::newRow("plain") << "plain"
                               << "oblique";
        QTest::newRow("from above") << "plain"
                                    << "top";
        QTest::newRow("plate") << "plate"
                               << "side";
    }

    void eachFrameOfAStripHoldsTheCreatureInAnotherPose()
    {
        QFETCH(QString, style);
        QFETCH(QString, view);
        const QImage strip(
            make("strip.png", {"strip", "example:agent-3", "--style", style, "--view", view, "--rows", "1",
                               "--columns", "3", "--no-time-stamps", "--width", "1000"}));
        QCOMPARE(strip.width(), 1000);
        QCOMPARE(strip.allGray(), style == "plate");
        std::vector<QImage> frames;
        for (const int left : {16, 341, 667}) {
            frames.push_back(creatureIn(strip.copy(left, 16, 316, strip.height() - 66), style == "plate"));
            QVERIFY2(coverage(frames.back()) > 0.04 && coverage(frames.back()) < 0.6,
                     qPrintable(QString::number(coverage(frames.back()))));
        }
        QVERIFY(coverage(frames[0], frames[1]) > 0.01 && coverage(frames[1], frames[2]) > 0.01);
    }

    void aStrideStripSpansExactlyOneStride()
    {
        const double period =
            runProgram({"gait", "example:agent-3", "--json"}).json()["stride_period"].toDouble();
        const QJsonValue times =
            runProgram({"strip", "example:agent-3", "--stride", "--style", "disc", "--frames", "8", "--width",
                        "400", "--json", "--out", m_scratch.path("disc.png")})
                .json()["times"];
        QVERIFY(period > 0.1);
        VERIFY_NEAR(8 * (times[1].toDouble() - times[0].toDouble()), period, 1e-9);
        QCOMPARE(QImage(m_scratch.path("disc.png")).size(), QSize(400, 400));
        VERIFY_CONTAINS(runProgram({"strip", "example:agent-3", "--stride", "--set", "motor_gain=0", "--out",
                                    m_scratch.path("none.png")})
                            .err,
                        "no stride");
    }

    void anExposureShowsMoreThanOnePose()
    {
        const auto inked = [&](const char* frames) {
            const QImage picture(make("e.png", {"strip", "example:agent-3", "--style", "exposure", "--view",
                                                "side", "--frames", frames, "--width", "600"}));
            double sum = 0;
            for (int x = 0; x < picture.width(); ++x)
                sum += picture.pixelColor(x, picture.height() * 2 / 5).hsvSaturation();
            return sum;
        };
        QVERIFY(inked("8") > 1.1 * inked("2"));
    }

    void tilesJoinWithoutASeam()
    {
        Shot shot{castAt(spider().cast, 3)};
        shot.camera = followingCamera(shot.cast, {}, 8);
        Renderer renderer(Renderer::Quality::Print);
        const QImage tiled = renderImage(renderer, shot, {4096, 512})
                                 .scaled(1024, 128, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        const QImage whole = creatureIn(renderImage(renderer, shot, {1024, 128}));
        QVERIFY(coverage(creatureIn(tiled), whole) < 0.15 * coverage(whole));
    }

    void plotsAreVectorsWithRealText_data()
    {
        QTest::addColumn<QString>("label");
        QTest::newRow("fitness") << "generation";
        QTest::newRow("footprints") << "front left foot · T1";
        QTest::newRow("paths") << "x (m)";
        QTest::newRow("ablation") << "Medians with two sensors cut";
    }

    void plotsAreVectorsWithRealText()
    {
        QFETCH(QString, label);
        QStringList arguments{"plot", "example:agent-3", "--kind", QTest::currentDataTag()};
        if (!arguments.contains("fitness")) // Which is of no one trial.
            arguments << "--seconds"
                      << "2";
        const QString svg = readAll(make("plot.svg", arguments));
        VERIFY_CONTAINS(svg, ">" + label + "</text>");
        QVERIFY(!svg.contains("<image"));
        const QByteArray pdf = readAll(make("plot.PDF", arguments));
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontFile2") && !pdf.contains("/Subtype /Image"));
        QVERIFY(!QImage(make("plot.png", arguments + QStringList{"--width", "500"})).allGray() ||
                label.contains("x (m)"));
    }

    void aPlotTakesAWidthAndATitleAndFitsAPage()
    {
        QXmlStreamReader svg(
            readAll(make("narrow.svg", {"plot", "example:agent-3", "--kind", "path-grid", "--seconds", "0.1",
                                        "--width", "85mm", "--title", "A bell\a rings"})));
        QVERIFY(svg.readNextStartElement());
        VERIFY_NEAR(svg.attributes().value("width").chopped(2).toDouble(), 85, 0.2);
        QVERIFY(svg.attributes().value("height").chopped(2).toDouble() <= 240);
        VERIFY_CONTAINS(svg.readElementText(QXmlStreamReader::IncludeChildElements), "A bell  rings");
        QVERIFY(!svg.hasError());
    }

    void numberedFramesShowTheCreatureMoving()
    {
        make("walk.png", {"video", "example:agent-3", "--to", "0.6", "--fps", "5", "--size", "320x180",
                          "--no-time-stamps"});
        QCOMPARE(m_scratch.contents().filter("walk"),
                 QStringList({"walk-0001.png", "walk-0002.png", "walk-0003.png"}));
        const QImage first = creatureIn(QImage(m_scratch.path("walk-0001.png")));
        QVERIFY(coverage(first) > 0.02);
        QVERIFY(coverage(first, creatureIn(QImage(m_scratch.path("walk-0003.png")))) > 0.003);
    }

    void videosDecodeToTheirFrames()
    {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed");
        for (const char* name : {"-a b;.mp4", "a.gif"}) {
            const QString video = make(
                name, {"video", "example:agent-3", "--to", "0.4", "--size", "321x181", "--no-time-stamps"});
            const Scratch frames;
            QCOMPARE(QProcess::execute("ffmpeg", {"-v", "error", "-i", video, frames.path("%d.png")}), 0);
            QCOMPARE(frames.contents().size(), 10);
            QVERIFY(coverage(creatureIn(QImage(frames.path("10.png")))) > 0.02);
        }
    }

    void withoutFfmpegItMakesGifsAndSaysHowToGetMp4()
    {
        const Scratch empty;
        const ProgramResult result = runProgram({"video", "example:agent-3", "--out", empty.path("a.mp4")},
                                                {.environment = {{"PATH", "/nonexistent"}}});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "apt install ffmpeg");
        QCOMPARE(empty.contents(), QStringList());
        QCOMPARE(runProgram({"video", "example:agent-3", "--to", "0.4", "--size", "160x90", "--out",
                             empty.path("a.gif")},
                            {.environment = {{"PATH", "/nonexistent"}}})
                     .status,
                 0);
        QVERIFY(readAll(empty.path("a.gif")).startsWith("GIF89a"));
    }

    void aCancelledExportLeavesNoFile()
    {
        const Scratch empty;
        QStringList names = {"frames.png", "a.gif"};
        if (!QStandardPaths::findExecutable("ffmpeg").isEmpty())
            names << "a.mp4";
        for (const QString& name : names) {
            std::stop_source stop;
            const Progress progress{stop.get_token(),
                                    [&](double share) { share > 0.05 && stop.request_stop(); }};
            VERIFY_THROWS(Cancelled, saveVideo(spider(), {.size = {160, 90}}, empty.file(name), Overwrite::No,
                                               progress));
            VERIFY_THROWS(Cancelled, saveFigure(stripFigure(spider(), {}, progress), 300, empty.file("a.pdf"),
                                                Overwrite::No));
            QCOMPARE(empty.contents(), QStringList());
        }
    }
};

ZOO_TEST_IN(Application, ExportsTest)
#include "exports_test.moc"
