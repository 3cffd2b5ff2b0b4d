#pragma once

#include "render/palette.h"

#include <QIcon>
#include <QPalette>

namespace zoo {

enum class Theme { System, Light, Dark };

void applyTheme(Theme theme);

/// Black on white, for figures.
QPalette paperPalette();

bool isDark(const QPalette& palette);
const Scenery& sceneryFor(const QPalette& palette);

/// Whether a widget's font has been enlarged for a lecture hall.
bool isEnlarged(const QFont& font);
/// What to multiply the widths of lines by, so that they suit a widget's font.
double lineWeight(const QFont& font);

/// `resources/icons/NAME.svg`, drawn in the current theme's text colour.
QIcon themedIcon(const char* name);

inline QColor withAlpha(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace zoo
