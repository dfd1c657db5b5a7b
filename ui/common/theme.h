#pragma once

#include <QFont>
#include <QIcon>
#include <QPalette>

class QWidget;

namespace twintrail {

/// What a colour means. Its value follows the palette, so that it can be read on light and on dark.
enum class Tone { Plain, Muted, Good, Busy, Warning, Bad };

QColor colourOf(Tone tone, const QPalette& palette);
QColor translucent(QColor colour, double opacity);

/// The SVG of that name in resources/icons, drawn in the tone's colour.
QIcon icon(const QString& name, Tone tone = Tone::Plain);

/// That many lines of the widget's text, in pixels: the unit of every size.
int lines(const QWidget* widget, double count);
void scaleFont(QWidget* widget, double factor, QFont::Weight weight = QFont::Normal);
/// `factor` times the size of the widget's font.
QFont monospacedFont(const QWidget* widget, double factor);

/// Fills the contents rectangle with a rounded, outlined rectangle.
void paintPanel(QWidget* widget, const QColor& fill, const QColor& outline);

} // namespace twintrail
