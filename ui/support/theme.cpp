#include "ui/support/theme.h"

#include "core/support/shipped.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace zoo {
namespace {

QPalette paletteOf(const QColor& window, const QColor& base, const QColor& text, const QColor& accent)
{
    QPalette palette(mixed(window, text, window.lightness() < 128 ? 0.08 : 0), window);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(text, window, 0.6));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mixed(base, text, 0.04));
    palette.setColor(QPalette::Mid, mixed(base, text, 0.16));             // Rules and grid lines.
    palette.setColor(QPalette::PlaceholderText, mixed(text, base, 0.34)); // Secondary text.
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::HighlightedText, base);
    return palette;
}

/// Fusion is the one style that honours a palette everywhere. But it outlines a check box by darkening the
/// window's colour, so in the dark an unticked one cannot be seen.
class FusionStyle : public QProxyStyle {
public:
    FusionStyle() : QProxyStyle("Fusion") {}

    /// A click on a slider goes straight there.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }

    /// Narrow tabs leave the 3D view more of the window.
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_TabBarTabHSpace ? 11 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || !isDark(option->palette))
            return;
        painter->save();
        painter->setPen(option->palette.placeholderText().color());
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", ink.name().toUtf8())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray m_svg;
};

} // namespace

void applyTheme(Theme theme)
{
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle(new FusionStyle);
        return dark;
    }();
    const bool dark = theme == Theme::System ? systemIsDark : theme == Theme::Dark;
    QApplication::setPalette(dark ? paletteOf(0x262b33, 0x1b1f25, 0xe4e8ee, 0x56b4e9)
                                  : paletteOf(0xf1f3f5, 0xffffff, 0x1d232b, 0x0072b2));
}

QPalette paperPalette()
{
    return paletteOf(0xffffff, 0xffffff, QRgb{0x000000}, 0x0072b2);
}

bool isDark(const QPalette& palette)
{
    return palette.window().color().lightness() < 128;
}

const Scenery& sceneryFor(const QPalette& palette)
{
    return isDark(palette) ? kDarkScenery : kLightScenery;
}

bool isEnlarged(const QFont& font)
{
    return font.pointSizeF() > 1.3 * QApplication::font().pointSizeF();
}

double lineWeight(const QFont& font)
{
    return isEnlarged(font) ? 1.3 * font.pointSizeF() / QApplication::font().pointSizeF() : 1;
}

QIcon themedIcon(const char* name)
{
    const std::string_view svg = findShipped("resources/icons", name).value();
    return QIcon(new ThemedIconEngine(QByteArray(svg.data(), static_cast<qsizetype>(svg.size()))));
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto between = [share](float a, float b) { return static_cast<float>(a + (b - a) * share); };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

} // namespace zoo
