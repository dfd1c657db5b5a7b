#pragma once

#include "engine/control/command.h"
#include "ui/forms/parameter_form.h"

#include <QJsonArray>
#include <QMap>
#include <QWidget>

#include <optional>

namespace twintrail {

/// A process's parameters that are not at their defaults, with secrets masked.
struct StoredProcess {
    QMap<QString, QString> values;
    QMap<QString, QStringList> rules;

    /// From the answer of `show`.
    static StoredProcess of(const Answer& answer);
};

/// `name=value`, also for an empty value, which restores the default.
inline std::pair<QString, QString> settingOf(const QString& name, const QString& value) {
    return parameterOfWord(name + '=' + value);
}

/// Why the parameter of that name does not take the value; empty if it does.
QString mistakeIn(const QString& name, const QString& value);

/// A part of the edit screen, which holds some of a process's parameters.
class EditPage : public QWidget {
    Q_OBJECT

public:
    virtual void load(const StoredProcess& process) = 0;
    /// What `alter` needs to store the page as it stands.
    virtual ParameterWords changes() const = 0;
    /// Marks what is wrong, and nothing else.
    virtual bool check() = 0;
    /// A refusal of the engine. False if the parameter, or its rule of that number, is not on this page.
    virtual bool mark(const QString& name, std::optional<int> rule, const QString& text) = 0;
    /// A preview's `Idle`.
    virtual void markIdle(const QJsonArray& /*rules*/) {}

Q_SIGNALS:
    void changed();
};

} // namespace twintrail
