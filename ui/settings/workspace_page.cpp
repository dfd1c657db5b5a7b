#include "ui/settings/workspace_page.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/engine_link.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QPushButton>

#include <algorithm>

namespace twintrail {
namespace {

QString datedFileName(const QString& suffix) {
    return "twintrail-" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss") + suffix;
}

} // namespace

WorkspacePage::WorkspacePage(EngineLink& link)
    : link_(link), runner_(link, nullptr), actions_(new QGridLayout), busy_(new BusyBar(runner_)),
      feedback_(new CommandFeedback), result_(new Banner("result", tr("Result"), Tone::Good)) {
    actions_->setColumnStretch(1, 1);
    actions_->setHorizontalSpacing(lines(this, 1));
    actions_->setVerticalSpacing(lines(this, 1));
    result_->addCopyButton();
    const QString settingsFiles = tr("Settings (*.json);;All files (*)");
    const QString backupFiles = tr("Backups (*.backup);;All files (*)");
    const auto sender = [this](const QString& verb, const QString& busyText) {
        return [this, verb, busyText](const QString& file) { send({verb, {{"file", file}}}, busyText); };
    };

    connect(addAction("export", tr("&Export settings…"),
                      tr("Writes all processes, channels and comparison tasks as JSON, without passwords.")),
            &QPushButton::clicked, this, [=, this] {
                chooseFile(tr("Export settings"), settingsFiles, datedFileName(".json"),
                           sender("export", tr("Exporting…")));
            });
    connect(addAction("import", tr("&Import settings…"),
                      tr("Adds those of an exported file: all of them or none. Nothing is started.")),
            &QPushButton::clicked, this,
            [=, this] { chooseFile(tr("Import settings"), settingsFiles, {}, sender("import", tr("Importing…"))); });
    connect(addAction("backup", tr("&Back up…"),
                      tr("Copies the settings, secrets and trails into one file, also while processes run.")),
            &QPushButton::clicked, this, [=, this] {
                chooseFile(tr("Back up"), backupFiles, datedFileName(".backup"), sender("backup", tr("Backing up…")));
            });
    connect(
        addAction("restore", tr("&Restore…"),
                  tr("Puts a backup in the place of this workspace's content, which is set aside and not deleted.")),
        &QPushButton::clicked, this, [=, this] {
            result_->setText({});
            const QString obstacle = obstacleToRestoring();
            feedback_->report({obstacle.isEmpty() ? 0 : 1, obstacle});
            if (obstacle.isEmpty())
                chooseFile(tr("Restore"), backupFiles, {}, [this](const QString& file) { restore(file); });
        });

    auto* folder = new Banner("folder", tr("The workspace's folder"), Tone::Muted);
    folder->showAsCode();
    folder->addCopyButton();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        newParagraph("workspaceNote", Tone::Muted, tr("This folder holds the settings, trails and logs:")));
    layout->addWidget(folder);
    folder->setText(link.workspace());
    layout->addLayout(actions_);
    layout->addWidget(busy_);
    layout->addWidget(feedback_);
    layout->addWidget(result_);
    layout->addStretch();
}

QPushButton* WorkspacePage::addAction(const QString& name, const QString& label, const QString& note) {
    auto* button = newButton(name, label);
    button->setAccessibleDescription(note);
    button->setMinimumWidth(std::max(button->sizeHint().width(), lines(this, 10)));
    connect(&runner_, &CommandRunner::busyChanged, button, &QWidget::setDisabled);
    const int row = actions_->rowCount();
    actions_->addWidget(button, row, 0);
    actions_->addWidget(newParagraph(name + "Note", Tone::Muted, note), row, 1);
    return button;
}

void WorkspacePage::chooseFile(const QString& title, const QString& filter, const QString& newName, FileTaker take) {
    auto* dialog = new QFileDialog(this, title, QDir::homePath(), filter);
    dialog->setObjectName("fileChoice");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(newName.isEmpty() ? QFileDialog::ExistingFile : QFileDialog::AnyFile);
    if (!newName.isEmpty()) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOption(QFileDialog::DontConfirmOverwrite); // The engine overwrites no file.
        dialog->selectFile(newName);
    }
    connect(dialog, &QFileDialog::fileSelected, this, std::move(take));
    dialog->open();
}

QString WorkspacePage::obstacleToRestoring() const {
    if (link_.kind() == Session::Kind::Demo)
        return tr("The demo's workspace is removed when its window closes. Restore in your own window.");
    if (link_.kind() == Session::Kind::Attached)
        return tr("The engine of this workspace runs outside this window. End it, press “Start the engine” here, and "
                  "restore then.");
    if (std::ranges::any_of(link_.processes(), &ProcessView::isStoppable))
        return tr("Processes are running. Press “Stop all” first.");
    return {};
}

void WorkspacePage::restore(const QString& file) {
    askBefore(this, tr("Restore"),
              tr("Restore %1?\n\nThe present processes, channels and trails are set aside in the workspace's folder. "
                 "Restored processes that start automatically will run at once, so the workspace that was backed up "
                 "must not be running elsewhere.")
                  .arg(file),
              tr("Restore"), [this, file] {
                  send({"restore", {{"file", file}, {"force", "1"}}}, tr("Restoring…"));
              });
}

void WorkspacePage::send(const Command& command, const QString& busyText) {
    feedback_->clear();
    result_->setText({});
    busy_->setText(busyText);
    runner_.run(command, [this](const Answer& answer) {
        feedback_->report(answer);
        if (answer.exitStatus == 0)
            result_->setText(answer.text.section("\nWarning: ", 0, 0));
    });
}

} // namespace twintrail
