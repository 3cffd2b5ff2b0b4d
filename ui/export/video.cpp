#include "ui/export/video.h"

#include "core/support/input_error.h"
#include "ui/export/figure.h"
#include "ui/export/film_marks.h"
#include "ui/export/gif.h"
#include "ui/picture/annotations.h"
#include "ui/picture/labels.h"
#include "ui/picture/render_thread.h"
#include "ui/support/qt_text.h"

#include <QGuiApplication>
#include <QProcess>
#include <QStandardPaths>
#include <fmt/format.h>

#include <deque>
#include <future>

namespace zoo {
namespace {

/// Pipes raw frames to ffmpeg. Destroying it unfinished kills ffmpeg.
class Ffmpeg {
public:
    Ffmpeg(const VideoOptions& options, const QStringList& output)
    {
        const QString program = findFfmpeg();
        if (program.isEmpty())
            throw std::runtime_error(
                "MP4 needs the program ffmpeg, which was not found. On Debian or Ubuntu, install it with "
                "\"sudo apt install ffmpeg\"; elsewhere, see ffmpeg.org. Or save as .gif, or as .png for "
                "numbered frames.");
        const QString size = QString("%1x%2").arg(options.size.width()).arg(options.size.height());
        m_process.start(program,
                        QStringList{"-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "bgr0", "-s", size,
                                    "-r", QString::number(options.framesPerSecond), "-i", "-"} +
                            output);
    }

    ~Ffmpeg()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    void write(const QImage& frame)
    {
        m_process.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
        while (m_process.bytesToWrite() > 0)
            if (!m_process.waitForBytesWritten(-1))
                fail();
    }

    void finish()
    {
        m_process.closeWriteChannel();
        m_process.waitForFinished(-1);
        // On a full disk, it can complain and still exit with 0.
        m_process.setReadChannel(QProcess::StandardError);
        if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0 ||
            m_process.bytesAvailable() > 0)
            fail();
    }

private:
    [[noreturn]] void fail()
    {
        m_process.waitForFinished();
        throw std::runtime_error("ffmpeg could not write the video: " +
                                 m_process.readAllStandardError().trimmed().right(400).toStdString());
    }

    QProcess m_process;
};

void encodeMp4(VideoFrames& frames, const VideoOptions& options, const std::filesystem::path& file,
               const Progress& progress)
{
    const QString h264 =
        "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p "
        "-vf scale=out_color_matrix=bt709:out_range=tv -colorspace bt709 -color_primaries bt709 "
        "-color_trc bt709 -color_range tv -movflags +faststart -f mp4";
    Ffmpeg ffmpeg(options, h264.split(' ') << toQt(file.string()));
    for (int index = 0; index < frames.count(); ++index) {
        const QImage frame = frames.frame(index);
        progress.reached(1.0 * index / frames.count()); // After drawing: Ctrl+C reaches ffmpeg too.
        ffmpeg.write(frame);
    }
    ffmpeg.finish();
}

/// The palette comes from a few frames first, so that no more than two need be in memory.
void encodeGif(VideoFrames& frames, const VideoOptions& options, const std::filesystem::path& file,
               const Progress& progress)
{
    const int samples = std::min(8, frames.count());
    GifPalette::Histogram histogram;
    for (int sample = 0; sample < samples; ++sample) {
        progress.reached(0);
        GifPalette::count(frames.frame(sample * (frames.count() - 1) / std::max(1, samples - 1)), histogram);
    }
    GifWriter gif(file, options.size, options.framesPerSecond, GifPalette(histogram));
    std::future<void> writing; // One frame is written while the next is drawn.
    for (int index = 0; index < frames.count(); ++index) {
        progress.reached(1.0 * index / frames.count());
        const QImage frame = frames.frame(index);
        if (writing.valid())
            writing.get();
        writing = std::async(std::launch::async, [&gif, frame] { gif.write(frame); });
    }
    writing.get();
    gif.finish();
}

std::filesystem::path numberedFrame(const std::filesystem::path& path, int number, size_t digits)
{
    return std::filesystem::path(path).replace_filename(
        fmt::format("{}-{:0{}}.png", path.stem().string(), number, digits));
}

/// Those of an earlier export that a new one would not replace. They count up from 1, unlike
/// holiday-2019.png.
std::vector<std::filesystem::path> leftoverFrames(const std::filesystem::path& path, int count, size_t digits)
{
    std::vector<std::filesystem::path> found;
    for (const size_t width : {4, 5, 6})
        for (int number = width == digits ? count + 1 : 1;
             std::filesystem::exists(numberedFrame(path, number, width)); ++number)
            found.push_back(numberedFrame(path, number, width));
    return found;
}

void saveNumberedFrames(VideoFrames& frames, const std::filesystem::path& path, Overwrite overwrite,
                        const Progress& progress)
{
    const size_t digits = std::max<size_t>(4, std::to_string(frames.count()).size());
    std::deque<PendingFile> files;
    for (int index = 0; index < frames.count(); ++index)
        files.emplace_back(numberedFrame(path, index + 1, digits), overwrite);
    const std::vector<std::filesystem::path> leftovers = leftoverFrames(path, frames.count(), digits);
    for (const std::filesystem::path& leftover : leftovers)
        requireWritable(leftover, overwrite);
    for (int index = 0; index < frames.count(); ++index) {
        progress.reached(1.0 * index / frames.count());
        if (!frames.frame(index).save(toQt(files[index].draft().string()), "PNG", kFastPng))
            throw std::runtime_error(
                path.string() + ": a frame could not be written. Free some space or choose another folder.");
    }
    for (PendingFile& file : files)
        file.commit();
    for (const std::filesystem::path& leftover : leftovers)
        std::filesystem::remove(leftover);
}

} // namespace

VideoFrames::VideoFrames(Footage footage, const VideoOptions& options)
    : m_footage(std::move(footage)), m_options(options)
{
    constexpr int kMostFrames = 250'000;
    const QSize size = options.size;
    if (std::min(size.width(), size.height()) < 16 || std::max(size.width(), size.height()) > 8192)
        throw InputError("video", fmt::format("the size is {}x{}", size.width(), size.height()),
                         "Give sides from 16 to 8192 pixels.");
    if (options.framesPerSecond < 1 || options.framesPerSecond > 240 || std::isnan(options.speed) ||
        options.speed < 0.01 || options.speed > 100)
        throw InputError("video", "the frame rate or the speed is out of range",
                         "Give 1 to 240 frames a second, and a speed from 0.01 to 100.");
    const auto [from, to] = options.filming.timeRange(m_footage);
    m_from = from;
    m_count =
        std::max(1, static_cast<int>(std::lround((to - from) / options.speed * options.framesPerSecond)));
    if (m_count > kMostFrames)
        throw InputError("video", fmt::format("{} frames are over the limit of {}", m_count, kMostFrames),
                         "Give a shorter time range.");

    std::vector<double> times(50);
    for (int i = 0; i < std::ssize(times); ++i)
        times[i] = std::lerp(from, to, i / (std::ssize(times) - 1.0));
    m_fixedCamera = Camera::framing(sweptExtent(m_footage.cast, times, false),
                                    levelled(options.filming.viewpoint, m_footage.cast),
                                    1.0 * size.width() / size.height());
}

QStringList VideoFrames::captionAt(double time, const Shot& shot) const
{
    const Actor& first = shot.cast.front();
    const std::optional<Programme>& programme = m_footage.programme;
    QStringList now = {m_footage.isOfOne() ? timeAndScore(first) : QString("%1 s").arg(first.time, 0, 'f', 2),
                       first.role == Actor::Role::Racer ? "" : describeWorld(first),
                       m_options.speed == 1 ? "" : QString("%1× speed").arg(m_options.speed)};
    now.removeAll("");
    return {m_footage.title,
            programme ? describeAct(programme->acts[programme->actAt(time)], programme->isStory)
                      : m_footage.caption,
            now.join(" · ")};
}

QImage VideoFrames::frame(int index)
{
    const Filming& filming = m_options.filming;
    const QSize size = m_options.size;
    const double time = timeOf(index);
    Shot shot = m_footage.shotAt(time);
    shot.scenery = filming.scenery();
    shot.camera = filming.tracking || m_footage.programme
                      ? followingCamera(shot.cast, filming.viewpoint, 1.0 * size.width() / size.height(),
                                        Ghost::StaysInView, shot.flag)
                      : m_fixedCamera;
    QImage image = renderImage(m_renderer, shot, size);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = QGuiApplication::font();
    font.setPixelSize(std::max(10, size.height() / 38));
    painter.setFont(font);
    paintCuts(painter, shot, size);
    paintInjuryTags(painter, shot, size);
    paintShoves(painter, shot, size);
    paintWorldKey(painter, shot, QPointF(size.width(), size.height()) - QPointF(8, 8));
    paintNameTags(painter, shot, size,
                  filming.timeStamps ? paintCaption(painter, captionAt(time, shot), shot.scenery, size)
                                     : QRectF());
    if (const std::optional<Programme>& story = m_footage.programme; story && m_footage.scores.size() > 1)
        paintScores(painter, m_footage.scores, story->acts[story->actAt(time)].generation, shot, size);
    return image;
}

QString findFfmpeg()
{
    return QStandardPaths::findExecutable("ffmpeg");
}

int saveVideo(const Footage& footage, VideoOptions options, const std::filesystem::path& path,
              Overwrite overwrite, const Progress& progress)
{
    const std::string extension = requireExtension(path, {".mp4", ".gif", ".png"});
    if (extension == ".mp4") // H.264 needs even sides.
        options.size -= QSize(options.size.width() % 2, options.size.height() % 2);
    if (extension == ".gif" && options.framesPerSecond > 50)
        throw InputError(path.string(), "a GIF cannot play more than 50 frames a second",
                         "Lower the rate, or save as .mp4.");
    VideoFrames frames(footage, options);
    if (extension == ".png") {
        saveNumberedFrames(frames, path, overwrite, progress);
        return frames.count();
    }
    PendingFile file(path, overwrite);
    (extension == ".gif" ? encodeGif : encodeMp4)(frames, options, file.draft(), progress);
    file.commit();
    return frames.count();
}

} // namespace zoo
