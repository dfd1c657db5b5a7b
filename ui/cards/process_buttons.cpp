#include "ui/cards/process_buttons.h"

#include "ui/cards/card_text.h"
#include "ui/common/buttons.h"
#include "ui/common/screens.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {

ProcessButtons::ProcessButtons(EngineLink& link)
    : fix_(newButton("fix", tr("Fix…"), icon("fix", Tone::Bad))), run_(newButton("run", tr("Run"), icon("run"))),
      stop_(newButton("stop", tr("Stop"), icon("stop"))), edit_(newButton("edit", tr("Edit"), icon("edit"))),
      compare_(newButton("compare", tr("Compare"), icon("compare"))),
      more_(newButton("more", tr("More"), icon("more"))) {
    scaleFont(fix_, 1, QFont::Bold);
    connect(fix_, &QPushButton::clicked, this, [this, &link] { openFix(link, status_, this); });
    connect(run_, &QPushButton::clicked, this, [this] { Q_EMIT requested("run"); });
    connect(stop_, &QPushButton::clicked, this, [this] { Q_EMIT requested("stop"); });
    connect(edit_, &QPushButton::clicked, this, [this, &link] { openEdit(link, status_, this); });
    connect(compare_, &QPushButton::clicked, this, [this, &link] { openCompare(link, status_.captureId, {}, this); });
    connect(more_, &QPushButton::clicked, this, [this, &link] { openDetails(link, status_, this); });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(lines(this, 0.4));
    for (QPushButton* button : {fix_, run_, stop_, edit_, compare_, more_})
        layout->addWidget(button);
    layout->addStretch();
}

void ProcessButtons::setStatus(const ProcessView& status) {
    status_ = status;
    const QString title = CardText::title(status);
    for (QPushButton* button : {fix_, run_, stop_, edit_, compare_, more_})
        button->setAccessibleName(button->text() + ": " + title);
    compare_->setVisible(status.isCapture);

    // Both show while the focus passes from one to the other.
    const bool canRun = !status.isActive();
    if (run_->isEnabled() != canRun || stop_->isEnabled() != status.isStoppable()) {
        run_->show();
        stop_->show();
        enablePair(run_, canRun, stop_, status.isStoppable());
    }
    run_->setVisible(canRun);
    stop_->setVisible(status.isStoppable());

    const bool failed = status.state == ProcessView::State::Failed;
    if (!failed && fix_->hasFocus())
        more_->setFocus();
    fix_->setVisible(failed);
}

void ProcessButtons::takeFocus() {
    (fix_->isHidden() ? more_ : fix_)->setFocus(Qt::TabFocusReason);
}

} // namespace twintrail
