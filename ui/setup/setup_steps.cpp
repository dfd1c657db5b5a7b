#include "ui/setup/setup_steps.h"

namespace twintrail {
namespace {

SetupStep installationStep(const QString& title, const QString& part, const FormValues& connection) {
    return {title,
            setupCommand("prepare", {{"database", part}}, connection),
            {setupCommand("remove", {{"database", part}}, connection)}};
}

SetupStep creationStep(const QString& title, const ProcessView& process, const FormValues& values) {
    return {title,
            withValues(process.command("prepare"), values),
            {process.command("stop"), process.command("remove")},
            process};
}

SetupStep serviceStep(const QString& title, const QJsonObject& service) {
    SetupStep step{.title = title, .command = {"service", {{"on", QString()}}}, .isOptional = true};
    if (!service["Enabled"].toBool())
        step.undo.append(Command{"service", {{"off", QString()}}});
    return step;
}

bool outlastsReboot(const QJsonObject& service) {
    return service["Enabled"].toBool() && service["Running"].toBool() && service["Lingering"].toBool();
}

} // namespace

QList<SetupStep> SetupStep::allOf(const SetupDraft& draft) {
    using Scope = SetupDraft::Scope;
    const bool isNew = !draft.existingCapture;
    const ProcessView capture{.isCapture = true, .id = draft.capturePlan["Id"].toInt(), .name = draft.captureName()};
    const ProcessView apply{.isCapture = false, .id = draft.applyPlan["Id"].toInt(), .name = draft.captureName()};
    FormValues applyValues = draft.applyValues(Scope::Options);
    applyValues["capturename"] = capture.name;

    QList<SetupStep> steps;
    if (isNew && !draft.capturePlan["IsPrepared"].toBool()) {
        steps << installationStep(tr("Install Twintrail's objects in the source"), "source", draft.source);
        steps << SetupStep{tr("Check the source once more"), draft.planCapture(Scope::Connection)};
    }
    if (!draft.applyPlan["IsPrepared"].toBool())
        steps << installationStep(tr("Install Twintrail's objects in the target"), "target", draft.target);
    if (isNew)
        steps << creationStep(tr("Create capture %1, which reads the source").arg(capture.id), capture,
                              draft.captureValues(Scope::Options));
    steps << creationStep(tr("Create apply %1, which writes the target").arg(apply.id), apply, applyValues);
    // Before they run, so that the change of engines does not cut the load short.
    if (draft.unattended && draft.canHaveService() && !outlastsReboot(draft.service))
        steps << serviceStep(tr("Hand over to a systemd service"), draft.service);
    // Given on creation, autostart would run each at once, and make a mere warning of its failure.
    const FormValues autostart{{"autostart", "1"}};
    if (draft.unattended && isNew)
        steps << SetupStep{tr("Have the capture start by itself"), withValues(capture.command("alter"), autostart)};
    if (draft.unattended)
        steps << SetupStep{tr("Have the apply start by itself"), withValues(apply.command("alter"), autostart)};
    if (isNew)
        steps << SetupStep{tr("Start the capture"), capture.command("run")};
    steps << SetupStep{tr("Start the apply"), apply.command("run")};
    return steps;
}

bool SetupStep::isListedIn(const Answer& status) const {
    return creates && std::ranges::any_of(ProcessView::listOf(status), [this](const ProcessView& process) {
               return process.isCapture == creates->isCapture && process.id == creates->id &&
                      process.name == creates->name;
           });
}

} // namespace twintrail
