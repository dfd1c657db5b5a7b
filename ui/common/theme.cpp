#include "ui/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QWidget>

namespace twintrail {
namespace {

/// Takes its colour when it is drawn, and so follows a change of the desktop's theme.
class TintedIcon final : public QIconEngine {
public:
    TintedIcon(const QString& name, Tone tone) : tone_(tone) {
        QFile file(":/icons/" + name + ".svg");
        if (file.open(QIODevice::ReadOnly))
            svg_ = file.readAll();
    }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        const bool disabled = mode == QIcon::Disabled;
        const QPalette palette = QApplication::palette();
        const QColor colour = mode == QIcon::Selected ? palette.color(QPalette::HighlightedText)
                                                      : colourOf(disabled ? Tone::Muted : tone_, palette);
        painter->save();
        painter->setOpacity(disabled ? 0.45 : 1);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, area);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    QIconEngine* clone() const override { return new TintedIcon(*this); }

private:
    QByteArray svg_;
    Tone tone_;
};

QColor blend(const QColor& front, const QColor& back, int percent) {
    const auto mix = [percent](int one, int other) { return (one * percent + other * (100 - percent)) / 100; };
    return {mix(front.red(), back.red()), mix(front.green(), back.green()), mix(front.blue(), back.blue())};
}

} // namespace

QColor colourOf(Tone tone, const QPalette& palette) {
    const QColor text = palette.color(QPalette::Text);
    const QColor base = palette.color(QPalette::Base);
    if (tone == Tone::Plain || palette.currentColorGroup() == QPalette::Disabled)
        return text;
    // Palettes have no roles for good and bad.
    const bool dark = base.lightness() < text.lightness();
    switch (tone) {
    case Tone::Good:
        return dark ? QColor(0x56c98a) : QColor(0x17794a);
    case Tone::Busy:
        return dark ? QColor(0x6cb0ff) : QColor(0x1b66c9);
    case Tone::Warning:
        return dark ? QColor(0xeab54a) : QColor(0x96600a);
    case Tone::Bad:
        return dark ? QColor(0xff8078) : QColor(0xc22e2a);
    default:
        return blend(text, base, 68);
    }
}

QColor translucent(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QIcon icon(const QString& name, Tone tone) {
    return QIcon(new TintedIcon(name, tone));
}

int lines(const QWidget* widget, double count) {
    return qRound(widget->fontMetrics().height() * count);
}

void scaleFont(QWidget* widget, double factor, QFont::Weight weight) {
    QFont font = widget->font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
    font.setWeight(weight);
    widget->setFont(font);
}

QFont monospacedFont(const QWidget* widget, double factor) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QFontInfo(widget->font()).pointSizeF() * factor);
    return font;
}

void paintPanel(QWidget* widget, const QColor& fill, const QColor& outline) {
    QPainter painter(widget);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(outline);
    const int radius = lines(widget, 0.4);
    painter.drawRoundedRect(QRectF(widget->contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

} // namespace twintrail
