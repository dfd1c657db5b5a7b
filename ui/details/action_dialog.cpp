#include "ui/details/action_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/json_view.h"
#include "ui/details/process_heading.h"
#include "ui/details/process_watch.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QJsonDocument>
#include <QPushButton>

namespace twintrail {

ActionDialog::ActionDialog(const QString& objectName, const QString& title, EngineLink& link,
                           const ProcessView& process, QWidget* parent, QSizeF sizeInLines, QPushButton* action)
    : ScreenDialog(objectName, title, parent, sizeInLines), watch_(new ProcessWatch(link, process, this)),
      runner_(new CommandRunner(link, this)), busy_(new BusyBar(*runner_)), feedback_(new CommandFeedback),
      outcome_(new Banner("outcome", tr("Outcome"), Tone::Good)), form_(new QWidget),
      formLayout_(new QVBoxLayout(form_)), body_(new QVBoxLayout), buttons_(new QHBoxLayout), action_(action),
      cancel_(newButton("cancel", tr("Cancel"))) {
    formLayout_->setContentsMargins({});
    body_->addWidget(form_);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(lines(this, 0.6));
    layout->addWidget(new ProcessHeading(*watch_));
    layout->addLayout(body_, 1);
    for (QWidget* part : QWidgetList{outcome_, feedback_, busy_})
        layout->addWidget(part);
    layout->addLayout(buttons_);

    QPushButton* showJson = newNonDefaultButton("showJson", tr("Show JSON"));
    QPushButton* copy = newNonDefaultButton("copyJson", tr("Copy"), icon("copy"));
    copy->setToolTip(tr("Copies the command as JSON"));
    buttons_->addWidget(showJson);
    buttons_->addWidget(copy);
    buttons_->addStretch();
    buttons_->addWidget(action_);
    buttons_->addWidget(cancel_);
    action_->setEnabled(false);
    cancel_->setDefault(true);

    connect(showJson, &QPushButton::clicked, this, [this] { showCommandJson(command(), this); });
    connect(copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(QString::fromUtf8(QJsonDocument(command().toJson()).toJson()));
    });
    connect(cancel_, &QPushButton::clicked, this, &QDialog::reject);
    connect(watch_, &ProcessWatch::updated, this, &ActionDialog::enableAction);
    connect(runner_, &CommandRunner::busyChanged, this, [this](bool isBusy) {
        if (!isBusy)
            form_->setEnabled(!finished_);
        enableAction();
    });
}

void ActionDialog::addButton(QPushButton* button) {
    buttons_->insertWidget(buttons_->indexOf(action_), button);
}

void ActionDialog::enableAction() {
    action_->setEnabled(!finished_ && !runner_->isBusy() && !watch_->isRemoved() && isReady());
}

void ActionDialog::send(const Command& command, const QString& activity, std::function<void(const Answer&)> done) {
    feedback_->clear();
    busy_->setText(activity);
    runner_->run(command, [this, done = std::move(done)](const Answer& answer) {
        if (answer.exitStatus == 0)
            done(answer);
        else if (answer.exitStatus == 1)
            feedback_->report(answer);
        else // A usage text follows, which is for the terminal.
            feedback_->report({answer.exitStatus, answer.text.section("\n\n", 0, 0)});
        enableAction();
    });
}

void ActionDialog::act(const Command& command, const QString& activity, std::function<void(const Answer&)> done) {
    cancel_->setFocus();
    form_->setEnabled(false);
    send(command, activity, std::move(done));
}

void ActionDialog::finish(const QString& outcome) {
    finished_ = true;
    outcome_->setText(outcome);
    form_->setEnabled(false);
    action_->hide();
    cancel_->setText(tr("Close"));
}

} // namespace twintrail
