#include "ui/settings/service_page.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QPushButton>

namespace twintrail {

ServicePage::ServicePage(EngineLink& link)
    : runner_(link, nullptr), stateIcon_(new IconLabel(1.3)), state_(new TextLabel("serviceState")),
      manual_(newParagraph("withoutAutostart", Tone::Muted, {})),
      problem_(new Banner("problem", tr("Why there can be no service"), Tone::Warning)), feedback_(new CommandFeedback),
      on_(newButton("switchOn", tr("Switch &on"), icon("run"))),
      off_(newButton("switchOff", tr("Switch o&ff"), icon("stop"))) {
    scaleFont(state_, 1.1, QFont::Bold);
    problem_->addCopyButton();
    connect(on_, &QPushButton::clicked, this, [this] { send("on"); });
    connect(off_, &QPushButton::clicked, this, [this] { send("off"); });
    connect(&runner_, &CommandRunner::cancelled, this, [this] { enablePair(on_, true, off_, true); });

    auto* stateLine = new QHBoxLayout;
    stateLine->addWidget(stateIcon_);
    stateLine->addWidget(state_, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(on_);
    buttons->addWidget(off_);
    buttons->addWidget(new BusyBar(runner_));
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(newParagraph(
        "serviceNote", Tone::Muted,
        tr("A systemd service of your account runs this workspace's engine, also after a logout or a reboot, and the "
           "window attaches to it. Passwords are then kept in a file that only you can read, not in the keychain.")));
    layout->addLayout(stateLine);
    layout->addWidget(manual_);
    layout->addWidget(problem_);
    layout->addLayout(buttons);
    layout->addWidget(feedback_);
    layout->addWidget(
        newParagraph("switchNote", Tone::Muted,
                     tr("Switching interrupts replication for a moment, and nothing is lost. A table that is being "
                        "loaded starts again, and a running comparison stops. Switched off, the engine runs in this "
                        "window.")));
    layout->addStretch();
    manual_->hide();
    enablePair(on_, false, off_, false);
    send("show");
}

void ServicePage::send(const QString& form) {
    if (runner_.isBusy())
        return;
    runner_.run({"service", {{form, QString()}}}, [this](const Answer& answer) {
        feedback_->report(answer);
        if (answer.exitStatus == 0)
            showState(answer.json.toObject());
        else
            enablePair(on_, true, off_, true);
    });
}

void ServicePage::showState(const QJsonObject& state) {
    const bool isEnabled = state["Enabled"].toBool();
    const bool isRunning = state["Running"].toBool();
    const bool isWhole = isEnabled && isRunning && state["Lingering"].toBool();
    Tone tone = Tone::Warning;
    if (isWhole) {
        tone = Tone::Good;
        state_->setText(tr("On, also after a logout or a reboot"));
    } else if (isEnabled) {
        state_->setText(isRunning ? tr("On, but only while you are logged in") : tr("On, but not running"));
    } else {
        tone = Tone::Muted;
        state_->setText(isRunning ? tr("Running, but not started by systemd") : tr("Off"));
    }
    state_->setTone(tone);
    stateIcon_->setIcon(icon(isRunning ? "running" : "stopped", tone));
    const QStringList manual = state["WithoutAutostart"].toVariant().toStringList();
    manual_->showText(manual.isEmpty()
                          ? QString()
                          : tr("After a reboot these wait for you, unless you have them start by themselves under "
                               "Edit: %1.")
                                .arg(manual.join(", ")));
    const QString problem = state["Problem"].toString();
    problem_->setText(problem);
    enablePair(on_, problem.isEmpty() && !isWhole, off_, isEnabled);
}

} // namespace twintrail
