#include "ui/settings/rest_page.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/labels.h"
#include "ui/forms/overwrite_check.h"
#include "ui/forms/parameter_form.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPushButton>

namespace twintrail {
namespace {

Command restCommand(const QString& form) {
    return {"rest", {{form, QString()}}};
}

Parameter withFormHelp(const char* name, const char* help) {
    Parameter parameter = parameterNamed(name);
    parameter.help = help;
    return parameter;
}

/// The catalogue explains them as options of `serve`.
ParameterList restParameters() {
    static const Parameter listen = withFormHelp(
        "listen", QT_TRANSLATE_NOOP("Parameter", "A port, for this machine only; or HOST:PORT, which needs a "
                                                 "certificate and its key."));
    static const Parameter certificate = withFormHelp(
        "tlscert",
        QT_TRANSLATE_NOOP("Parameter", "For HTTPS: a PEM file with the certificate, then any intermediate ones."));
    static const Parameter key =
        withFormHelp("tlskey", QT_TRANSLATE_NOOP("Parameter", "A PEM file with its key, without a passphrase."));
    return {&listen, &certificate, &key};
}

FormValues restValuesIn(const QJsonValue& state) {
    return {{"listen", state["Listen"].toString()},
            {"tlscert", state["TLSCert"].toString()},
            {"tlskey", state["TLSKey"].toString()}};
}

} // namespace

RestPage::RestPage(EngineLink& link)
    : runner_(link, nullptr), stateIcon_(new IconLabel(1.3)), state_(new TextLabel("restState")),
      problem_(new Banner("problem", tr("Why the REST API is off"), Tone::Bad)),
      form_(new ParameterForm("restForm", restParameters())), feedback_(new CommandFeedback),
      result_(new Banner("result", tr("Result"), Tone::Good)),
      on_(newButton("switchOn", tr("Switch &on"), icon("run"))),
      off_(newButton("switchOff", tr("Switch o&ff"), icon("stop"))) {
    scaleFont(state_, 1.1, QFont::Bold);
    problem_->addCopyButton();
    auto* token = newButton("copyToken", tr("Copy the &token"), icon("copy"));
    connect(on_, &QPushButton::clicked, this, &RestPage::switchOn);
    connect(off_, &QPushButton::clicked, this, [this] { send(restCommand("off")); });
    connect(token, &QPushButton::clicked, this, &RestPage::copyToken);

    auto* stateLine = new QHBoxLayout;
    stateLine->addWidget(stateIcon_);
    stateLine->addWidget(state_, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(on_);
    buttons->addWidget(off_);
    buttons->addWidget(new BusyBar(runner_));
    buttons->addStretch();
    buttons->addWidget(token);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(newParagraph(
        "restNote", Tone::Muted,
        tr("Scripts and monitoring can give every command over HTTP. A change holds at once, and for every "
           "later engine of this workspace.")));
    layout->addLayout(stateLine);
    layout->addWidget(problem_);
    layout->addWidget(form_);
    layout->addLayout(buttons);
    layout->addWidget(feedback_);
    layout->addWidget(result_);
    layout->addStretch();
    send(restCommand("show"));
}

void RestPage::send(const Command& command) {
    result_->setText({});
    runner_.run(command, [this](const Answer& answer) {
        feedback_->report(answer);
        if (answer.exitStatus == 0)
            showState(answer.json.toObject());
    });
}

void RestPage::switchOn() {
    if (!form_->check())
        return;
    FormValues values{{"listen", {}}, {"tlscert", {}}, {"tlskey", {}}};
    values.insert(form_->values());
    const OverwriteCheck check{restCommand("show"),
                               [](const Answer& answer) { return wordsOf(restValuesIn(answer.json)); }, wordsOf(seen_),
                               wordsOf(values)};
    check.run(this, &runner_, feedback_, [this, values] { send(withValues(restCommand("on"), values)); });
}

void RestPage::copyToken() {
    runner_.run(restCommand("token"), [this](const Answer& answer) {
        feedback_->report(answer);
        if (answer.exitStatus != 0)
            return;
        QApplication::clipboard()->setText(answer.json["Token"].toString());
        result_->setText(tr("The token is on the clipboard. Send it as the header X-Token, and keep it as secret as a "
                            "password."));
    });
}

void RestPage::showState(const QJsonObject& state) {
    const QString url = state["URL"].toString();
    const Tone tone = url.isEmpty() ? Tone::Muted : Tone::Good;
    stateIcon_->setIcon(icon(url.isEmpty() ? "stopped" : "running", tone));
    state_->setTone(tone);
    state_->setText(url.isEmpty() ? tr("Off") : tr("On, at %1").arg(url));
    problem_->setText(state["Problem"].toString());
    seen_ = restValuesIn(state);
    FormValues shown = seen_;
    if (shown["listen"].isEmpty())
        shown["listen"] = "8080";
    form_->setValues(shown);
    on_->setText(url.isEmpty() ? tr("Switch &on") : tr("&Apply"));
    enablePair(on_, true, off_, state["Enabled"].toBool());
}

} // namespace twintrail
