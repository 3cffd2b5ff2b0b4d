#pragma once

#include "core/support/files.h"
#include "core/support/progress.h"
#include "render/renderer.h"
#include "ui/export/filming.h"

#include <QImage>

namespace zoo {

struct VideoOptions {
    QSize size{1280, 720};
    int framesPerSecond =
        25; ///< GIF counts in hundredths of a second, so this keeps true time in every format.
    double speed = 1;
    Filming filming;
};

/// A video's frames, made on demand and not kept. Use it on one thread.
class VideoFrames {
public:
    /// Throws an InputError if the options are out of range.
    VideoFrames(Footage footage, const VideoOptions& options);

    int count() const { return m_count; }
    QImage frame(int index);

private:
    QStringList captionAt(double time, const Shot& shot) const;
    double timeOf(int index) const { return m_from + index * m_options.speed / m_options.framesPerSecond; }

    Footage m_footage;
    VideoOptions m_options;
    double m_from;
    int m_count;
    Camera m_fixedCamera;
    Renderer m_renderer{Renderer::Quality::Print};
};

/// The program that encodes MP4, or nothing if it is not installed.
QString findFfmpeg();

/// As MP4 (through ffmpeg), as GIF, or as numbered PNGs (walk.png gives walk-0001.png and so on), by the
/// extension. Returns the number of frames. If it fails or is cancelled, it leaves no file.
int saveVideo(const Footage& footage, VideoOptions options, const std::filesystem::path& path,
              Overwrite overwrite, const Progress& progress = {});

} // namespace zoo
