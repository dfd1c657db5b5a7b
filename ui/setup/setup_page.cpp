#include "ui/setup/setup_page.h"

#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace twintrail {

SetupPage::SetupPage(const QString& objectName, SetupSession& session, const QString& heading, const QString& purpose)
    : session_(session), column_(new QVBoxLayout(this)) {
    setObjectName(objectName);
    setAccessibleName(heading);
    auto* title = new TextLabel("heading", Tone::Plain, heading);
    scaleFont(title, 1.4, QFont::DemiBold);
    column_->setContentsMargins({});
    column_->setSpacing(lines(this, 0.4));
    column_->addWidget(title);
    column_->addWidget(newParagraph("purpose", Tone::Muted, purpose));
    column_->addSpacing(lines(this, 0.3));
}

QVBoxLayout* SetupPage::addScrollingColumn() {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, lines(this, 0.4), 0);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    column_->addWidget(area, 1);
    return layout;
}

TextLabel* newSubheading(const QString& text) {
    auto* label = new TextLabel("subheading", Tone::Plain, text);
    scaleFont(label, 1, QFont::Bold);
    return label;
}

} // namespace twintrail
