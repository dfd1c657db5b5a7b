#include "ui/common/banner.h"

#include "ui/common/buttons.h"
#include "ui/common/labels.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QClipboard>
#include <QHBoxLayout>
#include <QTextEdit>
#include <QToolButton>
#include <QtMath>

namespace twintrail {
namespace {

/// A failed statement quotes its row, which can have megabytes. Copy gives all of it.
constexpr qsizetype mostShownCharacters = 8000;

QString shortened(const QString& text) {
    if (text.size() <= mostShownCharacters)
        return text;
    return text.left(mostShownCharacters / 2) + QStringLiteral(" … ") + text.right(mostShownCharacters / 2);
}

} // namespace

Banner::Banner(const QString& objectName, const QString& accessibleName, Tone tone)
    : tone_(tone), layout_(new QHBoxLayout(this)),
      icon_(new IconLabel(1.2, icon(tone == Tone::Bad || tone == Tone::Warning ? "warning" : "information", tone))),
      view_(new QTextEdit) {
    setObjectName(objectName);
    view_->setAccessibleName(accessibleName);
    view_->setReadOnly(true);
    view_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view_->setTabChangesFocus(true);
    view_->setFrameShape(QFrame::NoFrame);
    view_->viewport()->setAutoFillBackground(false);
    view_->document()->setDocumentMargin(lines(this, 0.1));
    // Its own idea of a height would stretch the dialog before the text has been measured.
    view_->setFixedHeight(lines(this, 1.2));
    connect(view_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &Banner::fitText);

    layout_->setContentsMargins(QMargins() + lines(this, 0.6));
    layout_->setSpacing(lines(this, 0.4));
    layout_->addWidget(icon_, 0, Qt::AlignTop);
    layout_->addWidget(view_, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
}

void Banner::setText(const QString& text) {
    if (text == text_)
        return;
    text_ = text;
    view_->setPlainText(shortened(text.trimmed()));
    setHidden(text.isEmpty());
    Q_EMIT textChanged();
}

void Banner::showAsCode() {
    icon_->hide();
    view_->setFont(monospacedFont(this, 0.95));
    mostLines_ = 100;
}

void Banner::addCopyButton() {
    connect(addToolButton("copy", tr("Copy")), &QToolButton::clicked, this,
            [this] { QApplication::clipboard()->setText(text_); });
}

void Banner::addDismissButton() {
    connect(addToolButton("close", tr("Dismiss")), &QToolButton::clicked, this, [this] { setText({}); });
}

void Banner::addButton(QWidget* button) {
    layout_->addWidget(button, 0, Qt::AlignTop);
}

QToolButton* Banner::addToolButton(const QString& iconName, const QString& label) {
    QToolButton* button = newIconButton(iconName, label);
    addButton(button);
    return button;
}

void Banner::showEvent(QShowEvent* /*event*/) {
    fitText();
}

void Banner::fitText() {
    if (!isVisible())
        return; // It has no width yet.
    const int needed = qCeil(view_->document()->size().height());
    const int most = lines(view_, mostLines_);
    view_->setVerticalScrollBarPolicy(needed > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    view_->setFixedHeight(std::min(needed, most));
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const QColor colour = colourOf(tone_, palette());
    paintPanel(this, translucent(colour, 0.08), translucent(colour, 0.35));
}

} // namespace twintrail
