#include "ui/edit/advanced_row.h"

#include "ui/common/labels.h"
#include "ui/edit/field_note.h"
#include "ui/edit/row_list.h"
#include "ui/forms/parameter_text.h"

#include <QCompleter>
#include <QGridLayout>
#include <QLineEdit>
#include <QStringListModel>
#include <QToolButton>

#include <algorithm>

namespace twintrail {
namespace {

void completeFrom(QLineEdit* field, QStringListModel* words) {
    auto* completer = new QCompleter(words, field);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    field->setCompleter(completer);
}

} // namespace

AdvancedRow::AdvancedRow(const ParameterList& offered)
    : offered_(offered), name_(newTextField("name", tr("Parameter name"), tr("Parameter name"))),
      value_(newTextField("value", tr("Value"))), choices_(new QStringListModel(this)),
      help_(newParagraph("help", Tone::Muted)), note_(new FieldNote("note")) {
    QStringList names;
    for (const Parameter* parameter : offered)
        names << QString::fromStdString(parameter->name);
    completeFrom(name_, new QStringListModel(names, this));
    completeFrom(value_, choices_);
    QToolButton* trash = newTrashButton(tr("Restore the default"));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(lines(this, 0.2));
    grid->addWidget(name_, 0, 0);
    grid->addWidget(value_, 0, 1);
    grid->addWidget(trash, 0, 2);
    grid->addWidget(note_, 1, 0, 1, 2);
    grid->addWidget(help_, 2, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    fields_ = {name_, value_, trash};
    setFocusProxy(name_);

    connect(name_, &QLineEdit::textChanged, this, &AdvancedRow::followName);
    for (const QLineEdit* field : {name_, value_}) {
        connect(field, &QLineEdit::textChanged, this, [this] {
            note_->setMistake({});
            Q_EMIT edited();
        });
    }
    connect(trash, &QToolButton::clicked, this, &AdvancedRow::removalWanted);
    followName();
}

QString AdvancedRow::name() const {
    return name_->text().trimmed().toLower();
}

QString AdvancedRow::value() const {
    return value_->echoMode() == QLineEdit::Password ? value_->text() : value_->text().trimmed();
}

void AdvancedRow::setName(const QString& name) {
    name_->setText(name);
}

void AdvancedRow::setStored(const QString& name, const QString& value) {
    storedName_ = name;
    name_->setText(name);
    value_->setText(value);
    value_->setCursorPosition(0);
}

void AdvancedRow::focusValue() {
    value_->setFocus();
}

const Parameter* AdvancedRow::parameter() const {
    const auto found = std::ranges::find(offered_, name().toStdString(), &Parameter::name);
    return found == offered_.end() ? nullptr : *found;
}

void AdvancedRow::followName() {
    const Parameter* known = parameter();
    const Parameter none;
    const Parameter& shown = known ? *known : none;
    QStringList choices;
    if (shown.type != ParameterType::Masks)
        std::ranges::transform(shown.choices, std::back_inserter(choices), &QString::fromStdString);
    choices_->setStringList(shown.type == ParameterType::Flag ? QStringList{"0", "1"} : choices);
    value_->setEchoMode(shown.type == ParameterType::Secret ? QLineEdit::Password : QLineEdit::Normal);
    value_->setPlaceholderText(
        shown.defaultValue.empty() ? tr("Value") : tr("Default: %1").arg(QString::fromStdString(shown.defaultValue)));
    help_->showText(known ? helpOf(*known) : QString());
    value_->setAccessibleDescription(help_->text());
}

} // namespace twintrail
