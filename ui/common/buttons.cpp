#include "ui/common/buttons.h"

#include <QPushButton>
#include <QToolButton>

namespace twintrail {
namespace {

/// Styles leave a long label hardly any room to the frame.
class PaddedButton final : public QPushButton {
public:
    using QPushButton::QPushButton;

    QSize sizeHint() const override {
        const int iconWidth = icon().isNull() ? 0 : iconSize().width();
        const int padded = fontMetrics().size(Qt::TextShowMnemonic, text()).width() + iconWidth + lines(this, 1.7);
        return QPushButton::sizeHint().expandedTo({text().isEmpty() ? 0 : padded, 0});
    }
};

} // namespace

QPushButton* newButton(const QString& objectName, const QString& text, const QIcon& icon) {
    auto* button = new PaddedButton(icon, text);
    button->setObjectName(objectName);
    button->setIconSize(QSize(1, 1) * lines(button, 1));
    return button;
}

QPushButton* newNonDefaultButton(const QString& objectName, const QString& text, const QIcon& icon) {
    QPushButton* button = newButton(objectName, text, icon);
    button->setAutoDefault(false);
    return button;
}

QToolButton* newIconButton(const QString& iconName, const QString& label) {
    auto* button = new QToolButton;
    button->setObjectName(iconName);
    button->setIcon(icon(iconName, Tone::Muted));
    button->setIconSize(QSize(1, 1) * lines(button, 1));
    button->setAutoRaise(true);
    button->setToolTip(label);
    button->setAccessibleName(label);
    return button;
}

void enablePair(QPushButton* first, bool firstEnabled, QPushButton* second, bool secondEnabled) {
    const bool firstHadFocus = first->hasFocus();
    const bool secondHadFocus = second->hasFocus();
    first->setEnabled(firstEnabled);
    second->setEnabled(secondEnabled);
    if (firstHadFocus && !firstEnabled)
        second->setFocus();
    if (secondHadFocus && !secondEnabled)
        first->setFocus();
}

} // namespace twintrail
