#include "ui/export/strip_layouts.h"

#include "ui/picture/render_thread.h"

#include <qcustomplot.h>

namespace zoo {
namespace {

constexpr int kSheetWidth = 1000; // 265 mm: across an A4 or letter page.
constexpr double kSheetMargin = 10;
constexpr double kUsualType = 11;
constexpr QRgb kPrintInk = 0x1d232b;

/// One camera for all the frames: as close as keeps the creature whole in each.
class Framer {
public:
    /// A frame's width ÷ height is as suits the creature, from `narrowest` to `widest`.
    Framer(const StripPlan& plan, bool tracking, double widest, double narrowest = 0.75)
        : m_cast(plan.footage.cast),
          m_tracking(tracking),
          m_scenery(plan.options.style == StripStyle::Plate ? kPlateScenery : plan.options.filming.scenery())
    {
        const Viewpoint viewpoint = levelled(plan.options.filming.viewpoint, m_cast);
        const std::vector<Ball> balls = sweptExtent(m_cast, plan.times, tracking);
        const Eigen::Vector3d size = outline(balls, viewpoint).sizes();
        m_aspect = std::clamp(0.85 * size.x() / size.y(), narrowest, widest);
        m_camera = Camera::framing(balls, viewpoint, m_aspect);
    }

    double aspect() const { return m_aspect; }

    Shot shotAt(double time) const
    {
        Shot shot{castAt(m_cast, time), m_camera, m_scenery};
        if (m_tracking)
            shot.camera.target += shot.cast.front().steadyCentre();
        return shot;
    }

private:
    Cast m_cast;
    bool m_tracking;
    Scenery m_scenery;
    double m_aspect;
    Camera m_camera;
};

void paintShot(QPainter& painter, Renderer& renderer, const Shot& shot, const QRectF& cell, double resolution)
{
    QImage picture = renderImage(renderer, shot, (cell.size() * resolution).toSize());
    painter.drawImage(cell,
                      shot.scenery.plate ? picture.convertToFormat(QImage::Format_Grayscale8) : picture);
}

void useType(QPainter& painter, double size, const QColor& colour, bool antique = false)
{
    QFont font = antique ? QFont("Serif") : QGuiApplication::font();
    font.setPixelSize(std::max(1, qRound(size)));
    font.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(font);
    painter.setPen(colour);
}

/// With enough decimals to tell the frames apart.
QString stamp(const StripPlan& plan, double time)
{
    return QString("%1 s").arg(time, 0, 'f',
                               plan.times.size() > 1 && plan.times[1] - plan.times[0] < 0.01 ? 3 : 2);
}

double typeSize(const StripPlan& plan)
{
    constexpr double kSmallestInPrint = 8.5; // About 6.5 points.
    return std::max(kUsualType,
                    kSmallestInPrint * kSheetWidth / plan.options.printedWidth.value_or(kSheetWidth));
}

bool hasTwoLineCaption(const StripPlan& plan)
{
    return typeSize(plan) > 1.5 * kUsualType;
}

double captionHeight(const StripPlan& plan)
{
    return 13 + typeSize(plan) * (hasTwoLineCaption(plan) ? 2.3 : 1);
}

void paintSheetCaption(QPainter& painter, const StripPlan& plan, double top, const QString& extra = {})
{
    const bool plate = plan.options.style == StripStyle::Plate;
    const double cell = gridCell(plan.footage.cast.front().recording->body());
    const QString right = plan.note + extra + QString(plate ? " · bold grid %1 m" : " · grid %1 m").arg(cell);
    const QRectF line(kSheetMargin, top, kSheetWidth - 2 * kSheetMargin, captionHeight(plan));
    useType(painter, typeSize(plan), kPrintInk, plate);
    if (plate)
        painter.setPen(Qt::black);
    const QFontMetricsF metrics(painter.font());
    const QString left = plan.footage.title + ", " + plan.footage.subtitle;
    if (hasTwoLineCaption(plan))
        return painter.drawText(line, Qt::AlignVCenter,
                                metrics.elidedText(left, Qt::ElideRight, line.width()) + "\n" + right);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, right);
    painter.drawText(
        line, Qt::AlignVCenter,
        metrics.elidedText(left, Qt::ElideRight, line.width() - metrics.horizontalAdvance(right) - 20));
}

int columnCount(const StripOptions& options, int frames, double aspect)
{
    if (options.columns || options.rows)
        return options.columns ? *options.columns : (frames + *options.rows - 1) / *options.rows;
    // The fullest grid that is near the shape of a page on its side.
    const auto misfit = [&](int columns) {
        const int rows = (frames + columns - 1) / columns;
        return std::abs(std::log(columns * aspect / rows / 2)) + 0.3 * (rows * columns - frames);
    };
    int best = 1;
    for (int columns = 2; columns <= frames; ++columns)
        best = misfit(columns) < misfit(best) ? columns : best;
    return best;
}

void paintFrameLabels(QPainter& painter, const StripPlan& plan, int frame, const QRectF& cell)
{
    const bool plate = plan.options.style == StripStyle::Plate;
    const double enlarged =
        std::min(typeSize(plan) / kUsualType, 2.2); // Any more, and it would hide the frame.
    const double type =
        std::clamp(enlarged * std::min(cell.width() / 12, cell.height() / 6), 3.0, typeSize(plan));
    const QRectF inside = cell.adjusted(0.45 * type, 0.25 * type, -0.45 * type, -0.25 * type);
    useType(painter, type, plate || plan.options.filming.dark ? 0xffffff : kPrintInk, plate);
    if (plate)
        painter.drawText(inside, Qt::AlignBottom | Qt::AlignLeft, QString::number(frame + 1));
    if (plan.options.filming.timeStamps)
        painter.drawText(inside, Qt::AlignTop | Qt::AlignRight, stamp(plan, plan.times[frame]));
}

} // namespace

Figure rowsFigure(const std::vector<StripPlan>& plans)
{
    double aspect = 1;
    for (const StripPlan& plan : plans)
        aspect = std::max(aspect, Framer(plan, plan.options.filming.tracking, 2).aspect());
    std::vector<Figure> rows;
    int height = 0;
    for (const StripPlan& plan : plans)
        height += rows.emplace_back(gridFigure(plan, aspect)).size.height() - static_cast<int>(kSheetMargin);
    const auto paint = [rows](QCPPainter& painter, double resolution) {
        for (const Figure& row : rows) {
            row.paint(painter, resolution);
            painter.translate(0, row.size.height() - kSheetMargin);
        }
    };
    return {{kSheetWidth, height + static_cast<int>(kSheetMargin)}, paint};
}

Figure gridFigure(const StripPlan& plan, std::optional<double> aspect)
{
    const Framer framer(plan, plan.options.filming.tracking, aspect.value_or(3), aspect.value_or(0.75));
    const int frames = static_cast<int>(plan.times.size());
    const int columns = columnCount(plan.options, frames, framer.aspect());
    const int rows = (frames + columns - 1) / columns;
    const double pitch = (kSheetWidth - 2 * kSheetMargin) / columns;
    const double gutter = std::min(3.0, pitch / 20);
    const QSizeF cell = QSizeF(1, 1 / framer.aspect()) * (pitch - gutter * (1 + 1.0 / columns));
    const QRectF mount(kSheetMargin, kSheetMargin, pitch * columns, rows * (cell.height() + gutter) + gutter);

    const auto paint = [=](QPainter& painter, double resolution) {
        Renderer renderer(Renderer::Quality::Print);
        if (plan.options.style == StripStyle::Plate)
            painter.fillRect(mount, Qt::black);
        for (int frame = 0; frame < frames; ++frame) {
            plan.progress.reached(1.0 * frame / frames);
            const int row = frame / columns;
            const QPointF corner(gutter + frame % columns * (cell.width() + gutter),
                                 gutter + row * (cell.height() + gutter));
            const QRectF place(mount.topLeft() + corner, cell);
            paintShot(painter, renderer, framer.shotAt(plan.times[frame]), place, resolution);
            paintFrameLabels(painter, plan, frame, place);
        }
        paintSheetCaption(painter, plan, mount.bottom());
    };
    return {{kSheetWidth, qCeil(mount.bottom() + captionHeight(plan) + 4)}, paint};
}

Figure discFigure(const StripPlan& plan)
{
    constexpr int kSide = 740; // 196 mm: it fits an A4 or letter page.
    constexpr double kRadius = kSide / 2.0 - kSheetMargin;
    constexpr double kSlitLength = 0.13 * kRadius;
    const Framer framer(plan, plan.options.filming.tracking, 1.6);
    const int frames = static_cast<int>(plan.times.size());

    // The largest frame whose lower corners stay in its own sector, and whose upper ones stay below the
    // slits.
    const double width = 1.96 * std::tan(std::numbers::pi / frames); // For an inner radius of 1.
    const double inner = (kRadius - kSlitLength - 3) / std::hypot(width / 2, 1 + width / framer.aspect());
    const QRectF place(-inner * width / 2, -inner * (1 + width / framer.aspect()), inner * width,
                       inner * width / framer.aspect());

    const auto paint = [=](QPainter& painter, double resolution) {
        Renderer renderer(Renderer::Quality::Print);
        painter.translate(kSide / 2.0, kSide / 2.0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(kPrintInk));
        painter.drawEllipse(QPointF(), kRadius, kRadius);
        for (int frame = 0; frame < frames; ++frame) {
            plan.progress.reached(1.0 * frame / frames);
            painter.save();
            painter.rotate(360.0 * frame / frames);
            paintShot(painter, renderer, framer.shotAt(plan.times[frame]), place, resolution);
            paintFrameLabels(painter, plan, frame, place);
            painter.rotate(180.0 / frames);
            painter.fillRect(QRectF(-4, -kRadius - 1, 8, kSlitLength), Qt::white);
            painter.restore();
        }
        const double hub = 0.9 * inner;
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::white);
        painter.drawEllipse(QPointF(), hub, hub);
        painter.setBrush(QColor(kPrintInk));
        painter.drawEllipse(QPointF(), 3, 3);
        useType(painter, hub / 17, kPrintInk);
        painter.drawText(QRectF(-0.85 * hub, -0.66 * hub, 1.7 * hub, 0.56 * hub),
                         Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                         plan.footage.title + "\n" + plan.footage.subtitle + "\n" + plan.note);
        useType(painter, hub / 18, kPrintInk);
        painter.drawText(QRectF(-0.68 * hub, 0.12 * hub, 1.36 * hub, 0.6 * hub),
                         Qt::AlignHCenter | Qt::TextWordWrap,
                         "Glue to dark card. Cut out the disc and its slits, and pin it through the centre. "
                         "Face it to a mirror, look through the slits from behind, and spin it clockwise.");
    };
    return {{kSide, kSide}, paint};
}

Figure exposureFigure(const StripPlan& plan)
{
    const Framer framer(plan, false, 4);
    const double width = kSheetWidth - 2 * kSheetMargin;
    const QRectF place(kSheetMargin, kSheetMargin, width, width / std::max(1.3, framer.aspect()));

    Shot shot = framer.shotAt(plan.times.back());
    shot.camera = Camera::framing(sweptExtent(plan.footage.cast, plan.times, false), shot.camera.viewpoint,
                                  place.width() / place.height());
    shot.cast.front().trail = true;
    for (size_t frame = 0; frame + 1 < plan.times.size(); ++frame) {
        for (Actor earlier : castAt(plan.footage.cast, plan.times[frame])) {
            earlier.opacity *= std::lerp(0.16F, 0.5F, 1.F * frame / plan.times.size());
            shot.cast.push_back(earlier);
        }
    }

    const auto paint = [=](QPainter& painter, double resolution) {
        plan.progress.reached(0);
        Renderer renderer(Renderer::Quality::Print);
        paintShot(painter, renderer, shot, place, resolution);
        plan.progress.reached(1);
        const double type = typeSize(plan);
        useType(painter, type, plan.options.filming.dark ? 0xffffff : kPrintInk);
        std::vector<QRectF> written;
        for (const double time : plan.options.filming.timeStamps ? plan.times : std::vector<double>()) {
            const Eigen::Vector3d seen = shot.camera.project(
                castAt(plan.footage.cast, time).front().steadyCentre(), {place.width(), place.height()});
            const QRectF label(place.left() + seen.x() - 2.2 * type, place.bottom() - 1.6 * type, 4.4 * type,
                               1.5 * type);
            if (std::ranges::none_of(written, [&](const QRectF& other) { return other.intersects(label); }))
                painter.drawText(written.emplace_back(label), Qt::AlignCenter, stamp(plan, time));
        }
        paintSheetCaption(painter, plan, place.bottom(), QString(" in %1 exposures").arg(plan.times.size()));
    };
    return {{kSheetWidth, qCeil(place.bottom() + captionHeight(plan) + 4)}, paint};
}

} // namespace zoo
