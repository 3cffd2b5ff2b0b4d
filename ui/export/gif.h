#pragma once

#include "ui/export/gif_palette.h"

#include <filesystem>
#include <fstream>

struct GifFileType;

namespace zoo {

/// Writes a GIF that loops, a frame at a time. All frames share one palette, so that colours do not flicker,
/// and each holds only what changed.
class GifWriter {
public:
    GifWriter(const std::filesystem::path& path, QSize size, int framesPerSecond, GifPalette palette);
    ~GifWriter();
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    /// These throw if the disk does not take it all.
    void write(const QImage& frame);
    void finish();

private:
    void require(bool worked) const;

    std::ofstream m_stream;
    GifFileType* m_gif = nullptr;
    int m_framesPerSecond;
    int m_written = 0;
    GifPalette m_palette;
    std::vector<uint8_t> m_shown; ///< The palette's index for each pixel, after the frames so far.
};

} // namespace zoo
