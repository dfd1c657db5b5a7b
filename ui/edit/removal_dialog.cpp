#include "ui/edit/removal_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"
#include "ui/common/sql_view.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {

RemovalDialog::RemovalDialog(EngineLink& link, const ProcessView& process, QWidget* parent)
    : ScreenDialog("removal", (process.isCapture ? tr("Delete Capture %1?") : tr("Delete Apply %1?")).arg(process.id),
                   parent, {36, 9}),
      process_(process), runner_(new CommandRunner(link, this)), text_(newParagraph("text")),
      refusal_(new Banner("refusal", tr("Refusal"), Tone::Bad)), sql_(new SqlView),
      confirm_(newButton("confirm", tr("&Delete"), icon("trash", Tone::Bad))),
      force_(newButton("force", tr("Delete &anyway"))), close_(newButton("close", tr("Cancel"))) {
    text_->setText((process.isCapture
                        ? tr("This deletes the capture's settings and its trail, and releases what it holds in %1. "
                             "Your tables and rows stay as they are. It cannot be undone.")
                        : tr("This deletes the apply's settings, and its position and quarantined rows in %1. The "
                             "replicated tables and rows stay as they are. It cannot be undone."))
                       .arg(process.database));
    refusal_->addCopyButton();
    sql_->hide();
    force_->hide();
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Deleting…"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(busy, 100);
    buttons->addStretch(1);
    for (QPushButton* button : {force_, confirm_, close_})
        buttons->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(text_);
    layout->addWidget(refusal_);
    layout->addWidget(sql_, 100);
    layout->addStretch(1);
    layout->addLayout(buttons);
    close_->setDefault(true);
    close_->setFocus();

    connect(confirm_, &QPushButton::clicked, this, [this] { remove(false); });
    connect(force_, &QPushButton::clicked, this, [this] { remove(true); });
    connect(close_, &QPushButton::clicked, this, &QDialog::reject);
    connect(runner_, &CommandRunner::busyChanged, this, [this](bool isBusy) {
        confirm_->setDisabled(isBusy);
        force_->setDisabled(isBusy);
    });
}

void RemovalDialog::remove(bool force) {
    Command command = process_.command("remove");
    if (force)
        command.parameters.emplace_back("force", "1");
    runner_->run(command, [this](const Answer& answer) { take(answer); });
}

void RemovalDialog::take(const Answer& answer) {
    if (answer.exitStatus != 0) {
        const qsizetype offer = answer.text.indexOf("With force=1");
        force_->setVisible(offer >= 0);
        refusal_->setText(offer < 0 ? answer.text
                                    : answer.text.left(offer).trimmed() + '\n' +
                                          tr("“Delete anyway” deletes the process here, and shows the SQL that is left "
                                             "to run in the database."));
        return resize(width(), std::max(height(), lines(this, 17)));
    }
    Q_EMIT removed();
    sql_->setText(answer.json["SQL"].toString().trimmed());
    if (sql_->text().isEmpty())
        return accept();
    text_->setText((process_.isCapture ? tr("The capture is deleted. Until this SQL is run in %1, that database keeps "
                                            "its log for the capture, and its disk can fill up.")
                                       : tr("The apply is deleted. Run this SQL in %1 to remove what it kept there."))
                       .arg(process_.database));
    refusal_->setText({});
    sql_->show();
    confirm_->hide();
    force_->hide();
    close_->setText(tr("Close"));
}

} // namespace twintrail
