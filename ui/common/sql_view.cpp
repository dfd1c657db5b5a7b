#include "ui/common/sql_view.h"

#include "ui/common/buttons.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QToolButton>

#include <algorithm>

namespace twintrail {
namespace {

/// Laying out a statement with megabytes in one line would hold up the window. Copy gives all of it.
constexpr qsizetype longestShownSql = 200'000;

} // namespace

SqlView::SqlView(const QString& objectName, const QString& accessibleName) : view_(new QPlainTextEdit) {
    setObjectName(objectName);
    view_->setFont(monospacedFont(this, 0.95));
    view_->setAccessibleName(accessibleName.isEmpty() ? tr("SQL") : accessibleName);
    view_->setReadOnly(true);
    view_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view_->setTabChangesFocus(true);
    setFocusProxy(view_);

    QToolButton* copy = newIconButton("copy", tr("Copy"));
    connect(copy, &QToolButton::clicked, this, [this] { QApplication::clipboard()->setText(text_); });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(lines(this, 0.2));
    layout->addWidget(view_, 1);
    layout->addWidget(copy, 0, Qt::AlignTop);
}

void SqlView::setText(const QString& text) {
    if (std::exchange(text_, text) == text)
        return;
    view_->setPlainText(text.size() > longestShownSql ? text.left(longestShownSql) + QChar(u'…') : text);
    updateGeometry();
}

QSize SqlView::sizeHint() const {
    return {lines(this, 30), lines(view_, std::clamp(view_->blockCount(), 2, 10) + 1)};
}

QSize SqlView::minimumSizeHint() const {
    return {lines(this, 10), lines(view_, 3)};
}

} // namespace twintrail
