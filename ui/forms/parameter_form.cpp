#include "ui/forms/parameter_form.h"

#include "engine/api/answers.h"
#include "engine/control/parameters/values.h"
#include "engine/model/error.h"
#include "ui/common/theme.h"
#include "ui/forms/parameter_field.h"
#include "ui/forms/parameter_text.h"

#include <QFormLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QToolButton>

namespace twintrail {
namespace {

/// QFormLayout remembers its height for two widths but its rows' heights for the last one only. Once a scroll area
/// has asked for its size hint, it would lay out rows that were measured for that narrower width, and clip the tallest.
class RemeasuredRows final : public QFormLayout {
public:
    using QFormLayout::QFormLayout;

    void setGeometry(const QRect& area) override {
        heightForWidth(area.width() + 1);
        QFormLayout::setGeometry(area);
    }
};

} // namespace

ParameterWords wordsOf(const FormValues& values) {
    ParameterWords words;
    for (auto entry = values.begin(); entry != values.end(); ++entry)
        words.append({entry.key(), entry->isEmpty() ? QStringLiteral("") : *entry});
    return words;
}

Command withValues(Command command, const FormValues& values) {
    command.parameters << wordsOf(values);
    return command;
}

ParameterForm::ParameterForm(const QString& objectName, const ParameterList& parameters, Advanced advanced)
    : rows_(new RemeasuredRows(this)) {
    setObjectName(objectName);
    rows_->setContentsMargins({});
    rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    rows_->setHorizontalSpacing(lines(this, 1));
    rows_->setVerticalSpacing(lines(this, 0.6));
    ParameterList folded;
    for (const Parameter* parameter : parameters) {
        if (advanced == Advanced::Folded && !parameter->basic)
            folded.push_back(parameter);
        else
            addField(*parameter);
    }
    if (folded.empty())
        return;
    more_ = new QToolButton;
    more_->setObjectName("moreSettings");
    more_->setText(tr("More settings"));
    more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    more_->setIconSize(QSize(1, 1) * lines(this, 0.7));
    more_->setAutoRaise(true);
    more_->setCheckable(true);
    connect(more_, &QToolButton::toggled, this, [this] { arrange(); });
    rows_->addRow(QString(), more_);
    for (const Parameter* parameter : folded)
        addField(*parameter);
    ParameterForm::arrange();
}

void ParameterForm::addField(const Parameter& parameter) {
    auto* field = fields_.emplace_back(new ParameterField(parameter));
    auto* label = new QLabel(labelOf(parameter));
    label->setBuddy(field->editor());
    // Level with the editor, however much help lies beneath that.
    label->setFixedHeight(field->editor()->sizeHint().height());
    rows_->addRow(label, field);
    connect(field, &ParameterField::changed, this, [this, field] { noteChange(*field); });
}

void ParameterForm::noteChange(const ParameterField& field) {
    if (isLoading_)
        return;
    if (field.name() == "dbtype")
        setDbType(field.value());
    else if (field.parameter().type == ParameterType::Choice)
        arrange();
    Q_EMIT changed();
}

ParameterField* ParameterForm::field(const QString& name) const {
    const auto found = std::ranges::find(fields_, name, &ParameterField::name);
    return found == fields_.end() ? nullptr : *found;
}

bool ParameterForm::applies(const ParameterField& field) const {
    if (dbtype_.isEmpty())
        return true;
    const auto& [name, value] = field.parameter().shownWith;
    const ParameterField* deciding = this->field(QString::fromStdString(name));
    if (deciding && applies(*deciding)) {
        const std::string chosen = deciding->value().toStdString();
        if ((chosen.empty() ? deciding->parameter().defaultValue : chosen) != value)
            return false;
    }
    return field.parameter().appliesTo(dbtype_.toStdString());
}

void ParameterForm::arrange() {
    bool hasAdvanced = false;
    for (ParameterField* field : std::as_const(fields_)) {
        const Parameter& parameter = field->parameter();
        const bool isFoldable = more_ && !parameter.basic;
        hasAdvanced |= isFoldable && applies(*field);
        rows_->setRowVisible(field, applies(*field) && (!isFoldable || more_->isChecked()));
        if (parameter.fileDatabases.empty())
            continue;
        const bool isFile = std::ranges::count(parameter.fileDatabases, dbtype_.toStdString()) > 0;
        field->offerFileChoice(isFile);
        static_cast<QLabel*>(rows_->labelForField(field))->setText(isFile ? tr("File") : labelOf(parameter));
    }
    if (more_) {
        more_->setArrowType(more_->isChecked() ? Qt::DownArrow : Qt::RightArrow);
        rows_->setRowVisible(more_, hasAdvanced);
    }
}

void ParameterForm::setValues(const FormValues& values) {
    const QScopedValueRollback loading(isLoading_, true);
    for (ParameterField* field : std::as_const(fields_)) {
        field->setStored(values.value(field->name()));
        if (more_ && !field->parameter().basic && !field->isAtDefault())
            more_->setChecked(true);
    }
    clearErrors();
    setDbType(has("dbtype") ? field("dbtype")->value() : dbtype_);
}

void ParameterForm::enter(const QString& name, const QString& value) {
    ParameterField* entered = field(name);
    if (!entered)
        return;
    entered->enter(value);
    if (more_ && !entered->parameter().basic && !entered->isAtDefault())
        more_->setChecked(true);
}

FormValues ParameterForm::values() const {
    FormValues values;
    for (const ParameterField* field : fields_) {
        if (applies(*field) && !field->value().isEmpty())
            values[field->name()] = field->value();
    }
    return values;
}

FormValues ParameterForm::changedValues() const {
    const auto isChanged = [this](const std::string& name) {
        const ParameterField* named = field(QString::fromStdString(name));
        return named && named->isChanged();
    };
    FormValues values;
    for (const ParameterField* field : fields_) {
        if (applies(*field) && field->isChanged())
            values[field->name()] = field->value();
        else if (!applies(*field) && field->hasStoredValue() &&
                 (isChanged("dbtype") || isChanged(field->parameter().shownWith.first)))
            values[field->name()] = QStringLiteral("");
    }
    return values;
}

void ParameterForm::setDbType(const QString& dbtype) {
    dbtype_ = dbtype;
    arrange();
}

void ParameterForm::setReadOnly(const QString& name, bool readOnly) {
    if (ParameterField* found = field(name))
        found->setReadOnly(readOnly);
}

bool ParameterForm::check() {
    clearErrors();
    bool isValid = true;
    // From the last, so that the first mistake ends up with the focus.
    for (auto at = fields_.crbegin(); at != fields_.crend(); ++at) {
        const ParameterField& field = **at;
        if (!applies(field))
            continue;
        const Parameter& parameter = field.parameter();
        const bool isKept = field.hasStoredValue() && !field.isChanged();
        QString mistake;
        try {
            if (checkedValue(parameter, field.value().toStdString()).empty() && parameter.required && !isKept)
                mistake = tr("This is required.");
        } catch (const Error& error) {
            mistake = failedAnswer(error).text;
        }
        if (!mistake.isEmpty())
            isValid = !markError(field.name(), mistake);
    }
    return isValid;
}

bool ParameterForm::markError(const QString& name, const QString& text) {
    ParameterField* marked = field(name);
    if (!marked || !applies(*marked))
        return false;
    if (more_ && !marked->parameter().basic)
        more_->setChecked(true);
    marked->setError(text);
    marked->setFocus();
    scrollTo(marked);
    return true;
}

bool ParameterForm::markRefusal(const Answer& answer) {
    return answer.exitStatus != 0 && markError(answer.json["Parameter"].toString(), refusalText(answer));
}

void ParameterForm::clearErrors() {
    for (ParameterField* field : std::as_const(fields_))
        field->setError({});
}

} // namespace twintrail
