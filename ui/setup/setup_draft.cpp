#include "ui/setup/setup_draft.h"

#include <QCoreApplication>
#include <QJsonDocument>

namespace twintrail {

QString SetupDraft::captureName() const {
    return existingCapture ? existingCapture->name : captureOptions.value("name");
}

FormValues SetupDraft::captureValues(Scope scope) const {
    FormValues values = source;
    if (scope != Scope::Connection)
        values.insert(masks);
    if (scope == Scope::Options)
        values.insert(captureOptions);
    return values;
}

FormValues SetupDraft::applyValues(Scope scope) const {
    FormValues values = target;
    if (scope == Scope::Options)
        values.insert(applyOptions);
    return values;
}

Command SetupDraft::planCapture(Scope scope) const {
    return setupCommand("plan", {{"process", "capture"}}, captureValues(scope));
}

Command SetupDraft::planApply(Scope scope) const {
    FormValues values = applyValues(scope);
    if (existingCapture) {
        values["capturename"] = existingCapture->name;
    } else {
        const FormValues capture = captureValues(scope);
        QJsonObject json;
        for (auto entry = capture.begin(); entry != capture.end(); ++entry)
            json[entry.key()] = *entry;
        values["newcapture"] = QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
    }
    return setupCommand("plan", {{"process", "apply"}}, values);
}

Command setupCommand(const QString& verb, const FormValues& choice, const FormValues& values) {
    return withValues(withValues({verb}, choice), values);
}

QList<QJsonObject> tablesWithAction(const QJsonObject& plan, const QStringList& actions) {
    QList<QJsonObject> tables;
    const QJsonArray all = plan["Tables"].toArray();
    for (const QJsonValue table : all) {
        if (actions.contains(table["Action"].toString()))
            tables.append(table.toObject());
    }
    return tables;
}

QStringList fieldOfEach(const QList<QJsonObject>& tables, const QString& name) {
    QStringList values;
    for (const QJsonObject& table : tables)
        values.append(table[name].toString());
    return values;
}

QString someOf(const QStringList& names) {
    constexpr qsizetype mostNamed = 6;
    if (names.size() <= mostNamed)
        return names.join(", ");
    const int more = static_cast<int>(names.size() - mostNamed);
    return QCoreApplication::translate("SetupDraft", "%1 and %n more", nullptr, more)
        .arg(names.first(mostNamed).join(", "));
}

QStringList findingsOf(const QJsonObject& plan, const QString& result, const QStringList& lists) {
    QStringList texts;
    for (const QString& list : lists) {
        const QJsonArray checks = plan[list].toArray();
        for (const QJsonValue check : checks) {
            if (check["Result"] == result && !check["AwaitsPrepare"].toBool())
                texts.append(check["Text"].toString());
        }
    }
    return texts;
}

} // namespace twintrail
