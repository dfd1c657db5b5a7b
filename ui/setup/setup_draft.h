#pragma once

#include "engine/api/process_view.h"
#include "ui/forms/parameter_form.h"

#include <QJsonArray>

namespace twintrail {

/// What the wizard's pages have been told, and what the engine has said to it.
struct SetupDraft {
    /// How much of the draft a plan is to consider, so that what later pages hold never sways an earlier one.
    enum class Scope { Connection, Tables, Options };

    std::optional<ProcessView> existingCapture; ///< When only a target is added.
    FormValues source;
    FormValues masks;
    FormValues target;
    FormValues captureOptions; ///< They win over `masks`.
    FormValues applyOptions;
    bool unattended = true;
    QJsonObject service; ///< The answer of `service show`; empty where none is offered, as in the demo.

    // Answers of `plan`. The last two are with the options.
    QJsonObject sourceSurvey;
    QJsonObject targetSurvey;
    QJsonObject capturePlan;
    QJsonObject applyPlan;

    QString captureName() const;
    bool canHaveService() const { return !service.isEmpty() && service["Problem"].toString().isEmpty(); }
    FormValues captureValues(Scope scope) const;
    FormValues applyValues(Scope scope) const;
    Command planCapture(Scope scope) const;
    Command planApply(Scope scope) const;
};

/// `choice` says what the verb acts on, such as `process=capture`.
Command setupCommand(const QString& verb, const FormValues& choice, const FormValues& values = {});

/// Of an apply's plan, those with one of these actions.
QList<QJsonObject> tablesWithAction(const QJsonObject& plan, const QStringList& actions);
QStringList fieldOfEach(const QList<QJsonObject>& tables, const QString& name);
/// The first few, for a sentence.
QString someOf(const QStringList& names);
/// The texts of a plan's checks with that result, without those that `prepare` will mend.
QStringList findingsOf(const QJsonObject& plan, const QString& result,
                       const QStringList& lists = {"Checks", "TableChecks"});

} // namespace twintrail
