#include "ui/setup/setup_wizard.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/question.h"
#include "ui/common/screens.h"
#include "ui/setup/checks_page.h"
#include "ui/setup/connection_page.h"
#include "ui/setup/finish_page.h"
#include "ui/setup/options_page.h"
#include "ui/setup/review_page.h"
#include "ui/setup/step_list.h"
#include "ui/setup/tables_page.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace twintrail {

SetupWizard::SetupWizard(EngineLink& link, const std::optional<ProcessView>& capture, QWidget* parent)
    : ScreenDialog("setup", capture ? tr("Add a target to %1").arg(capture->name) : tr("Set up a replication"), parent,
                   {68, 43}),
      session_(new SetupSession(link, this)), sidebar_(new StepList("steps", false)), pages_(new QStackedWidget),
      refusal_(new Banner("refusal", tr("Refusal"), Tone::Bad)), back_(newButton("back", tr("&Back"))),
      next_(newButton("next", {})) {
    session_->draft().existingCapture = capture;
    auto* inquiry = new CommandRunner(link, this);
    inquiry->run({"service", {{"show", QString()}}}, [this](const Answer& answer) {
        if (answer.exitStatus == 0)
            session_->draft().service = answer.json.toObject();
    });
    addPages(link);
    arrange();
    connect(back_, &QPushButton::clicked, this, &SetupWizard::goBack);
    connect(next_, &QPushButton::clicked, this, &SetupWizard::goOn);
    connect(session_, &SetupSession::refusalChanged, refusal_, &Banner::setText);
    connect(&session_->runner(), &CommandRunner::busyChanged, this, &SetupWizard::showBusy);
    connect(finish_, &FinishPage::finished, this, &QDialog::accept);
    showPage(0);
}

void SetupWizard::addPages(EngineLink& link) {
    using Subject = ChecksPage::Subject;
    if (!session_->draft().existingCapture) {
        addPage(new ConnectionPage(link, *session_, Role::Capture), tr("Source"));
        addPage(new ChecksPage(*session_, Subject::Source), tr("Prerequisites"));
        addPage(new TablesPage(*session_), tr("Tables"));
        addPage(new ChecksPage(*session_, Subject::Tables));
    }
    addPage(new ConnectionPage(link, *session_, Role::Apply), tr("Target"));
    addPage(new ChecksPage(*session_, Subject::Target));
    addPage(new OptionsPage(*session_), tr("Options"));
    addPage(new ReviewPage(*session_), tr("Review"));
    finish_ = new FinishPage(*session_);
    addPage(finish_, tr("Finish"));
    sidebar_->setSteps(stepTitles_);
}

void SetupWizard::addPage(SetupPage* page, const QString& stepTitle) {
    if (!stepTitle.isEmpty())
        stepTitles_.append(stepTitle);
    stepOfPage_.append(stepTitles_.size() - 1);
    pages_->addWidget(page);
    connect(page, &SetupPage::completeChanged, this, &SetupWizard::showButtons);
}

void SetupWizard::arrange() {
    auto* side = new QWidget;
    side->setBackgroundRole(QPalette::Base);
    side->setAutoFillBackground(true);
    side->setFixedWidth(lines(this, 12));
    auto* sideLayout = new QVBoxLayout(side);
    sideLayout->setContentsMargins(lines(this, 1.2), lines(this, 1.3), lines(this, 0.5), 0);
    sideLayout->addWidget(sidebar_);
    sideLayout->addStretch();

    auto* busy = new BusyBar(session_->runner());
    connect(session_, &SetupSession::activityChanged, busy, &BusyBar::setText);
    auto* close = newButton("closeWizard", tr("Close"));
    connect(close, &QPushButton::clicked, this, &SetupWizard::reject);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(busy, 1);
    buttons->addStretch();
    for (QPushButton* button : {back_, next_, close}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    next_->setDefault(true);
    refusal_->addCopyButton();
    // Or the pages out of view, whose texts are not wrapped yet, would make the dialog grow with each refusal.
    pages_->setMinimumHeight(lines(this, 26));

    auto* body = new QVBoxLayout;
    body->setContentsMargins(lines(this, 1.3), lines(this, 1), lines(this, 1), lines(this, 0.7));
    body->setSpacing(lines(this, 0.5));
    body->addWidget(pages_, 1);
    body->addWidget(refusal_);
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Sunken);
    body->addWidget(rule);
    body->addLayout(buttons);
    auto* whole = new QHBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(side);
    whole->addLayout(body, 1);
}

SetupPage* SetupWizard::page(int index) const {
    return static_cast<SetupPage*>(pages_->widget(index));
}

void SetupWizard::showPage(int index) {
    refusal_->setText({});
    pages_->setCurrentIndex(index);
    sidebar_->setProgress(stepOfPage_[index], StepList::State::Current);
    page(index)->enter();
    if (session_->runner().isBusy())
        focusBeforeBusy_ = page(index) == finish_ ? static_cast<QWidget*>(next_) : page(index);
    else
        page(index)->setFocus();
    showButtons();
}

void SetupWizard::turn(int direction) {
    int index = pages_->currentIndex() + direction;
    while (!page(index)->isNeeded())
        index += direction;
    showPage(index);
}

void SetupWizard::goOn() {
    if (finish_->isFinished())
        accept();
    else
        page(pages_->currentIndex())->leave([this] { turn(1); });
}

void SetupWizard::goBack() {
    // Past the review to the options, whose Next plans anew.
    if (pages_->currentWidget() == finish_)
        finish_->undo([this] { showPage(pages_->currentIndex() - 2); });
    else
        turn(-1);
}

void SetupWizard::showButtons() {
    const int index = pages_->currentIndex();
    const bool isIdle = !session_->runner().isBusy();
    back_->setEnabled(isIdle && index > 0 && !finish_->isFinished());
    next_->setEnabled(isIdle && page(index)->isComplete());
    if (finish_->isFinished())
        next_->setText(tr("&Show the cards"));
    else if (page(index) == finish_)
        next_->setText(tr("&Retry"));
    else
        next_->setText(page(index + 1) == finish_ ? tr("&Finish") : tr("&Next"));
}

// A page cannot be changed while the engine judges it.
void SetupWizard::showBusy(bool busy) {
    if (busy)
        focusBeforeBusy_ = focusWidget();
    pages_->setDisabled(busy && pages_->currentWidget() != finish_);
    showButtons();
    if (!busy && focusBeforeBusy_)
        focusBeforeBusy_->setFocus();
}

void SetupWizard::reject() {
    session_->runner().cancel();
    if (pages_->currentIndex() == 0 || finish_->isFinished())
        ScreenDialog::reject();
    else
        askBeforeClosing();
}

void SetupWizard::askBeforeClosing() {
    const auto close = [this] { ScreenDialog::reject(); };
    if (!finish_->hasHalves()) {
        askBefore(this, windowTitle(), tr("Nothing is set up yet. Close, and discard what you have entered?"),
                  tr("Discard"), close);
    } else if (finish_->hasFailedToUndo()) {
        askBefore(this, windowTitle(),
                  tr("Not all could be undone. Any process that is left shows as a card, where Edit can delete it. "
                     "Until a capture is deleted, its source may hold its log."),
                  tr("Close anyway"), close);
    } else {
        askBefore(this, windowTitle(),
                  tr("The setup is not complete. Closing removes the processes and objects that it has made so far."),
                  tr("Undo and close"), [this, close] { finish_->undo(close); });
    }
}

void openSetup(EngineLink& link, QWidget* parent) {
    (new SetupWizard(link, std::nullopt, parent))->show();
}

void openAddTarget(EngineLink& link, const ProcessView& capture, QWidget* parent) {
    (new SetupWizard(link, capture, parent))->show();
}

} // namespace twintrail
