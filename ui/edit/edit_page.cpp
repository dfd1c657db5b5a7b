#include "ui/edit/edit_page.h"

#include "engine/control/parameters/values.h"
#include "engine/model/error.h"
#include "ui/forms/overwrite_check.h"

namespace twintrail {

StoredProcess StoredProcess::of(const Answer& answer) {
    StoredProcess process;
    const QJsonArray given = answer.json["Given"].toArray();
    for (const auto& [name, value] : parametersShownIn(answer)) {
        const Parameter* parameter = findParameter(name.toStdString());
        if (!parameter || !given.contains(name))
            continue;
        if (parameter->type == ParameterType::Rule)
            process.rules[name] << value;
        else
            process.values[name] = value;
    }
    return process;
}

QString mistakeIn(const QString& name, const QString& value) {
    const Parameter& parameter = parameterNamed(name.toStdString());
    try {
        checkedValue(parameter, value.toStdString());
    } catch (const Error& error) {
        // A rule's advice is about the terminal's form of it.
        const std::string advice = parameter.type == ParameterType::Rule ? "" : ' ' + error.advice();
        return QString::fromStdString(error.what() + advice).trimmed();
    }
    return {};
}

} // namespace twintrail
