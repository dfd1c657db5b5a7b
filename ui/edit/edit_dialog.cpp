#include "ui/edit/edit_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/engine_link.h"
#include "ui/common/json_view.h"
#include "ui/common/question.h"
#include "ui/common/screens.h"
#include "ui/common/single_dialog.h"
#include "ui/edit/edit_tabs.h"
#include "ui/edit/removal_dialog.h"
#include "ui/edit/validation_dialog.h"
#include "ui/forms/overwrite_check.h"
#include "ui/forms/parameter_text.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QShortcut>

namespace twintrail {

void openEdit(EngineLink& link, const ProcessView& process, QWidget* parent) {
    const auto fits = [&](const EditDialog& open) { return open.edits(process); };
    showSingle<EditDialog>(parent, fits, [&] { return new EditDialog(link, process, parent); });
}

EditDialog::EditDialog(EngineLink& link, const ProcessView& process, QWidget* parent)
    : ScreenDialog("editProcess",
                   (process.isCapture ? tr("Edit Capture %1 – %2") : tr("Edit Apply %1 – %2"))
                           .arg(QString::number(process.id), process.name) +
                       "[*]",
                   parent, {86, 46}),
      link_(link), process_(process), runner_(new CommandRunner(link, this)), tabs_(new EditTabs(link, process)),
      feedback_(new CommandFeedback), outcome_(new Banner("outcome", tr("Outcome"), Tone::Good)),
      busy_(new BusyBar(*runner_)), restart_(newButton("restart", tr("&Restart Now"), icon("run"))) {
    outcome_->addButton(restart_);
    outcome_->addDismissButton();
    restart_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tabs_, 1);
    layout->addWidget(feedback_);
    layout->addWidget(outcome_);
    layout->addLayout(newButtons());
    // Enter in a field must not press a button: some of them delete.
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);

    connect(restart_, &QPushButton::clicked, this, &EditDialog::restart);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, save_, &QPushButton::click);
    connect(tabs_, &EditTabs::changed, this, &EditDialog::showChanged);
    connect(&link, &EngineLink::statusArrived, this, &EditDialog::followStatus);
    // What is typed while a save is under way would be lost with the reading that follows it.
    connect(runner_, &CommandRunner::busyChanged, this, [this](bool isBusy) {
        tabs_->setEnabled(isLoaded_ && !isBusy);
        save_->setEnabled(isLoaded_ && !isBusy);
    });
    connect(runner_, &CommandRunner::cancelled, this, [this] {
        feedback_->report({1, isLoaded_
                                  ? tr("Cancelled. The changes may have been saved by then; saving again does no harm.")
                                  : tr("Cancelled. Close this form, and open it again.")});
    });
    followStatus({process});
    load();
}

QLayout* EditDialog::newButtons() {
    auto* buttons = new QHBoxLayout;
    const auto add = [&](QPushButton* button, const std::function<void()>& action) {
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
        return button;
    };
    add(newButton("validate", tr("&Validate"), icon("done")),
        [this] { openValidation(link_, process_, isWindowModified(), this); });
    add(newButton("showJson", tr("Show &JSON")), [this] { showCommandJson(alterCommand(), this); });
    delete_ = add(newButton("delete", tr("&Delete…"), icon("trash")), [this] { remove(); });
    buttons->addWidget(busy_, 100);
    buttons->addStretch(1);
    save_ = add(newButton("save", tr("&Save")), [this] { save(); });
    add(newButton("closeEdit", tr("Close")), [this] { reject(); });
    return buttons;
}

void EditDialog::followStatus(const QList<ProcessView>& processes) {
    for (const ProcessView& process : processes) {
        if (edits(process))
            process_ = process;
    }
    delete_->setEnabled(!process_.isActive());
    delete_->setToolTip(process_.isActive() ? tr("Stop the process first.") : QString());
}

void EditDialog::showChanged() {
    feedback_->dropRefusalContaining(tr("Nothing was saved. Correct what is marked, and save again."));
    setWindowModified(!tabs_->changes().isEmpty());
    if (restart_->isHidden())
        outcome_->setText({});
}

Command EditDialog::alterCommand() const {
    Command command = process_.command("alter");
    command.parameters << tabs_->changes();
    return command;
}

void EditDialog::load(const std::function<void()>& loaded) {
    busy_->setText(tr("Reading the settings…"));
    runner_->run(process_.command("show"), [this, loaded](const Answer& answer) {
        if (answer.exitStatus != 0)
            return feedback_->report(answer);
        seen_ = parametersShownIn(answer);
        tabs_->load(StoredProcess::of(answer));
        setWindowModified(false);
        tabs_->setEnabled(true);
        save_->setEnabled(true);
        if (!std::exchange(isLoaded_, true))
            tabs_->setFocus();
        if (loaded)
            loaded();
    });
}

void EditDialog::save() {
    feedback_->clear();
    if (!tabs_->check())
        return feedback_->report({1, tr("Nothing was saved. Correct what is marked, and save again.")});
    if (tabs_->changes().isEmpty())
        return outcome_->setText(restart_->isHidden() ? tr("Nothing has changed.") : outcome_->text());
    busy_->setText(tr("Checking and saving…"));
    const OverwriteCheck check{process_.command("show"), parametersShownIn, seen_, tabs_->changes()};
    check.run(this, runner_, feedback_,
              [this] { runner_->run(alterCommand(), [this](const Answer& answer) { takeSaved(answer); }); });
}

void EditDialog::takeSaved(const Answer& answer) {
    if (answer.exitStatus != 0) {
        const bool isMarked = tabs_->markRefusal(answer);
        return feedback_->report({1, isMarked ? tr("Nothing was saved. Correct what is marked, and save again.")
                                              : tr("Nothing was saved.") + '\n' + refusalText(answer)});
    }
    feedback_->report(answer);
    load([this] {
        restart_->setVisible(process_.isActive());
        outcome_->setText(process_.isActive()
                              ? tr("Saved. The process goes on with its earlier settings until it is restarted.")
                              : tr("Saved. The next run uses these settings."));
        save_->setFocus();
        if (process_.isActive())
            askToRestart();
    });
}

void EditDialog::askToRestart() {
    auto* question = new QMessageBox(this);
    question->setObjectName("restartQuestion");
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setIconPixmap(icon("information", Tone::Busy).pixmap(lines(this, 2.6)));
    question->setWindowTitle(tr("Restart the process?"));
    question->setText(tr("The settings are saved. The process is running, and takes them up when it is restarted. A "
                         "restart loses no change."));
    QPushButton* now = question->addButton(tr("Restart &Now"), QMessageBox::AcceptRole);
    now->setObjectName("restartNow");
    QPushButton* later = question->addButton(tr("Restart &Later"), QMessageBox::RejectRole);
    later->setObjectName("restartLater");
    question->setDefaultButton(later);
    connect(now, &QPushButton::clicked, this, &EditDialog::restart);
    question->open();
}

// Both commands belong to the link: closing the form between them must not leave the process stopped.
void EditDialog::restart() {
    restart_->hide();
    outcome_->setText(tr("Saved. Restarting…"));
    const auto finish = [this, isOpen = QPointer(this)](const Answer& answer) {
        if (!isOpen)
            return;
        outcome_->setText(answer.exitStatus == 0 ? tr("Saved and restarted with the new settings.") : QString());
        // The warnings of the save, such as a reload that is due, still hold.
        if (answer.exitStatus != 0 || feedback_->isHidden())
            feedback_->report(answer);
    };
    link_.send(process_.command("stop"), &link_,
               [link = &link_, run = process_.command("run"), finish](const Answer& stopped) {
                   stopped.exitStatus == 0 ? link->send(run, link, finish) : finish(stopped);
               });
}

void EditDialog::remove() {
    auto* removal = new RemovalDialog(link_, process_, this);
    connect(removal, &RemovalDialog::removed, this, &QDialog::accept);
    removal->open();
}

void EditDialog::reject() {
    if (!isWindowModified())
        return ScreenDialog::reject();
    askBefore(this, tr("Close without saving?"), tr("The changes in this form are not saved, and will be lost."),
              tr("Discard the changes"), [this] { done(Rejected); });
}

} // namespace twintrail
