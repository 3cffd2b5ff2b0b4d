#include "ui/export/figure.h"

#include "core/support/input_error.h"
#include "core/support/text.h"

#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <fmt/format.h>
#include <qcustomplot.h>

namespace zoo {
namespace {

constexpr int kUnitsPerInch = 96;

double resolutionFor(const Figure& figure, int pixelWidth)
{
    constexpr double kMostPixels = 150e6; // 600 MB: an A0 poster at 300 dots to the inch.
    const double resolution = 1.0 * pixelWidth / figure.size.width();
    if (pixelWidth < 100 || pixelWidth > kWidestFigure ||
        pixelWidth * resolution * figure.size.height() > kMostPixels)
        throw InputError("width",
                         fmt::format("a figure of {} × {:.0f} pixels is outside the limits", pixelWidth,
                                     resolution * figure.size.height()),
                         fmt::format("Give a width from 100 to {}, and keep under 150 million pixels in all.",
                                     kWidestFigure));
    return resolution;
}

void paintOn(QPaintDevice& device, const Figure& figure, double resolution)
{
    const bool raster = device.devType() == QInternal::Image;
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform |
                           QPainter::LosslessImageRendering);
    if (raster)
        painter.scale(resolution, resolution);
    figure.paint(painter, resolution);
}

} // namespace

void Paper::setMillimetres(std::string_view text, const std::string& where)
{
    const double given =
        parseNumber(text.substr(0, lowerCase(text).ends_with("mm") ? text.size() - 2 : text.size()))
            .value_or(0);
    if (given < 60 || given > 500)
        throw InputError(where, fmt::format("is \"{}\"", text),
                         "Give a width from 60mm to 500mm, such as 85mm.");
    width = qRound(given * kUnitsPerMillimetre);
}

Figure scaledToWidth(const Figure& figure, int width)
{
    const double scale = 1.0 * width / figure.size.width();
    return {figure.size * scale, [figure, scale](QCPPainter& painter, double resolution) {
                painter.scale(scale, scale);
                figure.paint(painter, resolution * scale);
            }};
}

QImage rasterise(const Figure& figure, int pixelWidth)
{
    const double resolution = resolutionFor(figure, pixelWidth);
    QImage image((figure.size * resolution).expandedTo({1, 1}), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(Qt::white);
    paintOn(image, figure, resolution);
    const int dotsPerMetre =
        qRound(resolution * kUnitsPerInch / 0.0254); // So that it prints at the size of the PDF.
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

void saveFigure(const Figure& figure, int pixelWidth, const std::filesystem::path& path, Overwrite overwrite,
                const Progress& progress)
{
    const std::string extension = requireExtension(path, {".png", ".pdf", ".svg"});
    requireWritable(path, overwrite);
    const double resolution = resolutionFor(figure, pixelWidth);

    QBuffer bytes; // Qt's page writers ignore write errors, so the file is ours to write.
    bytes.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        rasterise(figure, pixelWidth).save(&bytes, "PNG", kFastPng);
    } else if (extension == ".pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Zoopraxis " ZOOPRAXIS_VERSION);
        pdf.setResolution(kUnitsPerInch);
        pdf.setPageLayout(QPageLayout(
            QPageSize(QSizeF(figure.size) / kUnitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
            QPageLayout::Portrait, {}));
        paintOn(pdf, figure, resolution);
    } else {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setTitle("Zoopraxis figure");
        svg.setResolution(kUnitsPerInch);
        svg.setSize(figure.size);
        svg.setViewBox(QRect({}, figure.size));
        paintOn(svg, figure, resolution);
        // Qt passes on characters in users' names that XML forbids.
        static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
        bytes.buffer() = QString::fromUtf8(bytes.data()).replace(forbidden, " ").toUtf8();
    }
    progress.reached(1);
    writeFile(path, overwrite,
              [&](std::ostream& stream) { stream.write(bytes.data().constData(), bytes.size()); });
}

} // namespace zoo
