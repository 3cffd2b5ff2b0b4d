#include "ui/export/gif.h"

#include <gif_lib.h>

#include <array>
#include <cmath>
#include <utility>

namespace zoo {
namespace {

constexpr uint8_t kUnchanged = GifPalette::kMostColours; // The transparent index.

int writeGifBytes(GifFileType* gif, const GifByteType* bytes, int count)
{
    return static_cast<std::ostream*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count)
               ? count
               : 0;
}

} // namespace

GifWriter::GifWriter(const std::filesystem::path& path, QSize size, int framesPerSecond, GifPalette palette)
    : m_stream(path, std::ios::binary),
      m_framesPerSecond(framesPerSecond),
      m_palette(std::move(palette)),
      m_shown(size.width() * size.height(), kUnchanged)
{
    require(m_stream.is_open());
    int error = 0;
    m_gif = EGifOpen(&m_stream, writeGifBytes, &error);
    require(m_gif != nullptr);

    // These go to the stream's buffer, so a full disk shows later.
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(m_palette.colours(), colours.begin(), [](QRgb colour) {
        return GifColorType{GifByteType(qRed(colour)), GifByteType(qGreen(colour)),
                            GifByteType(qBlue(colour))};
    });
    const ColorMapObject map{.ColorCount = 256, .BitsPerPixel = 8, .Colors = colours.data()};
    EGifSetGifVersion(m_gif, true);
    EGifPutScreenDesc(m_gif, size.width(), size.height(), 8, 0, &map);
    EGifPutExtensionLeader(m_gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(m_gif, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(m_gif, 3, "\1\0\0"); // Loop for ever.
    EGifPutExtensionTrailer(m_gif);
}

GifWriter::~GifWriter()
{
    if (m_gif)
        EGifCloseFile(m_gif, nullptr);
}

void GifWriter::write(const QImage& frame)
{
    std::vector<uint8_t> changes = m_palette.indicesOf(frame);
    const int width = frame.width();
    QRect changed;
    for (int y = 0; y < frame.height(); ++y) {
        int first = width;
        int last = -1;
        for (int x = 0, at = y * width; x < width; ++x, ++at) {
            if (std::exchange(m_shown[at], changes[at]) == changes[at]) {
                changes[at] = kUnchanged;
            } else {
                first = std::min(first, x);
                last = x;
            }
        }
        if (last >= 0)
            changed |= QRect(first, y, last - first + 1, 1);
    }
    if (changed.isEmpty())
        changed = {0, 0, 1, 1};

    // Delays are in hundredths of a second, and their rounding must not add up.
    const auto startOf = [&](int index) {
        return static_cast<int>(std::lround(100.0 * index / m_framesPerSecond));
    };
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = startOf(m_written + 1) - startOf(m_written),
                                       .TransparentColor = kUnchanged};
    ++m_written;
    std::array<GifByteType, 4> bytes{};
    EGifGCBToExtension(&control, bytes.data());
    require(EGifPutExtension(m_gif, GRAPHICS_EXT_FUNC_CODE, bytes.size(), bytes.data()) == GIF_OK);
    require(EGifPutImageDesc(m_gif, changed.x(), changed.y(), changed.width(), changed.height(), false,
                             nullptr) == GIF_OK);
    for (int y = changed.top(); y <= changed.bottom(); ++y)
        require(EGifPutLine(m_gif, &changes[y * width + changed.x()], changed.width()) == GIF_OK);
}

void GifWriter::finish()
{
    EGifCloseFile(std::exchange(m_gif, nullptr), nullptr);
    m_stream.close();
    require(true);
}

void GifWriter::require(bool worked) const
{
    if (!worked || !m_stream)
        throw std::runtime_error("the GIF could not be written. Free some space or choose another folder.");
}

} // namespace zoo
