#pragma once

#include "engine/control/command.h"
#include "engine/control/parameters/catalogue.h"

#include <QMap>
#include <QWidget>

class QFormLayout;
class QToolButton;

namespace twintrail {

class ParameterField;

/// By the parameters' names. An empty value asks for the default.
using FormValues = QMap<QString, QString>;
/// As in a command, where the name of a rule can repeat.
using ParameterWords = QList<std::pair<QString, QString>>;

ParameterWords wordsOf(const FormValues& values);

/// The command with these parameters after its own.
Command withValues(Command command, const FormValues& values);

/// A label, a field and its help for each parameter. A field has its parameter's name, and the mark of an error that
/// name followed by `Error`.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    enum class Advanced {
        Shown,
        Folded, ///< Behind the button `moreSettings`, until one of them has a value or an error.
    };

    /// The parameters must outlive it.
    ParameterForm(const QString& objectName, const ParameterList& parameters, Advanced advanced = Advanced::Shown);

    bool has(const QString& name) const { return field(name) != nullptr; }
    /// What is stored, which changedValues() compares with; other names are ignored. A secret with any value shows as
    /// dots.
    void setValues(const FormValues& values);
    /// As if it were typed.
    void enter(const QString& name, const QString& value);
    /// Those that apply and are not empty; a secret only if it was typed.
    FormValues values() const;
    /// One that was emptied, or no longer applies, is "".
    FormValues changedValues() const;
    /// Hides what does not apply to it.
    void setDbType(const QString& dbtype);
    void setReadOnly(const QString& name, bool readOnly = true);

    /// Marks each value that the catalogue refuses, and puts the focus on the first.
    virtual bool check();
    /// False if it shows no such field.
    bool markError(const QString& name, const QString& text);
    /// Marks the field that a refusal names; false if it names none of them.
    bool markRefusal(const Answer& answer);
    void clearErrors();

Q_SIGNALS:
    /// Not for setValues().
    void changed();

protected:
    ParameterField* field(const QString& name) const;
    QFormLayout* rows() const { return rows_; }
    /// After the dbtype or the stored values have changed.
    virtual void arrange();
    QString dbType() const { return dbtype_; }

private:
    void addField(const Parameter& parameter);
    bool applies(const ParameterField& field) const;
    void noteChange(const ParameterField& field);

    QFormLayout* rows_;
    QToolButton* more_ = nullptr;
    QList<ParameterField*> fields_;
    QString dbtype_;
    bool isLoading_ = false;
};

} // namespace twintrail
