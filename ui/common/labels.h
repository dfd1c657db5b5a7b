#pragma once

#include "ui/common/theme.h"

#include <QLabel>

namespace twintrail {

/// Plain text in a tone, never markup. One line that is shortened in the middle if it must be, unless it wraps.
class TextLabel : public QLabel {
public:
    explicit TextLabel(const QString& objectName, Tone tone = Tone::Plain, const QString& text = {});

    Tone tone() const { return tone_; }
    void setTone(Tone tone);
    /// Hidden while the text is empty.
    void showText(const QString& text);
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_;
};

/// Plain text that wraps.
TextLabel* newParagraph(const QString& objectName, Tone tone = Tone::Plain, const QString& text = {});

/// A word on a tinted pill.
class Badge final : public TextLabel {
public:
    explicit Badge(const QString& objectName);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A square icon, `height` lines of text tall.
class IconLabel final : public QWidget {
public:
    explicit IconLabel(double height, QIcon icon = {});

    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon icon_;
};

} // namespace twintrail
