#include "ui/common/labels.h"

#include <QEvent>
#include <QPainter>
#include <QTextDocument>

namespace twintrail {

TextLabel::TextLabel(const QString& objectName, Tone tone, const QString& text) : tone_(tone) {
    setObjectName(objectName);
    setTextFormat(Qt::PlainText);
    setText(text);
}

void TextLabel::setTone(Tone tone) {
    if (std::exchange(tone_, tone) != tone)
        update();
}

void TextLabel::showText(const QString& text) {
    setText(text.simplified());
    setHidden(text.isEmpty());
}

QSize TextLabel::minimumSizeHint() const {
    const QSize whole = QLabel::minimumSizeHint();
    return {std::min(whole.width(), lines(this, 3)), whole.height()};
}

bool TextLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const bool shortened = !wordWrap() && sizeHint().width() > width();
        setToolTip(shortened ? Qt::convertFromPlainText(text()) : QString());
    }
    return QLabel::event(event);
}

void TextLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colourOf(tone_, palette()));
    const QRect area = contentsRect();
    const bool fits = wordWrap() || fontMetrics().horizontalAdvance(text()) <= area.width();
    painter.drawText(area, static_cast<int>(alignment()) | (wordWrap() ? Qt::TextWordWrap : Qt::TextSingleLine),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideMiddle, area.width()));
}

TextLabel* newParagraph(const QString& objectName, Tone tone, const QString& text) {
    auto* label = new TextLabel(objectName, tone, text);
    label->setWordWrap(true);
    return label;
}

Badge::Badge(const QString& objectName) : TextLabel(objectName) {
    scaleFont(this, 0.8, QFont::Bold);
    setAlignment(Qt::AlignCenter);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize Badge::sizeHint() const {
    return TextLabel::sizeHint() + QSize(lines(this, 1.2), lines(this, 0.5));
}

void Badge::paintEvent(QPaintEvent* event) {
    const QColor colour = colourOf(tone(), palette());
    paintPanel(this, translucent(colour, 0.1), translucent(colour, 0.4));
    TextLabel::paintEvent(event);
}

IconLabel::IconLabel(double height, QIcon icon) : icon_(std::move(icon)) {
    setFixedSize(QSize(1, 1) * lines(this, height));
}

void IconLabel::setIcon(const QIcon& icon) {
    icon_ = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    icon_.paint(&painter, rect(), Qt::AlignCenter, isEnabled() ? QIcon::Normal : QIcon::Disabled);
}

} // namespace twintrail
