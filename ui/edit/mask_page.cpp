#include "ui/edit/mask_page.h"

#include "ui/common/labels.h"
#include "ui/common/theme.h"
#include "ui/edit/field_note.h"
#include "ui/edit/mask_list_dialog.h"
#include "ui/edit/row_list.h"
#include "ui/forms/parameter_text.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace twintrail {

QStringList MaskPage::names() {
    return {"dmlinclude", "dmlexclude", "ddlinclude", "ddlexclude", "loadinclude", "loadexclude"};
}

MaskPage::MaskPage() {
    setObjectName("masks");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(lines(this, 0.2));
    grid->setColumnStretch(1, 1);
    for (const QString& name : names()) {
        const Parameter& parameter = parameterNamed(name.toStdString());
        const Field field{newTextField(name, labelOf(parameter), tr("None")), new FieldNote(name + "Note")};
        field.text->setAccessibleDescription(helpOf(parameter));
        auto* label = new QLabel(labelOf(parameter));
        label->setBuddy(field.text);
        auto* list = new QToolButton;
        list->setObjectName(name + "List");
        list->setText(QStringLiteral("…"));
        list->setToolTip(tr("Edit as a list"));
        list->setAccessibleName(tr("Edit %1 as a list").arg(labelOf(parameter)));
        const int row = grid->rowCount();
        grid->addWidget(label, row, 0);
        grid->addWidget(field.text, row, 1);
        grid->addWidget(list, row, 2);
        grid->addWidget(field.note, row + 1, 1, 1, 2);
        grid->addWidget(newParagraph(name + "Help", Tone::Muted, helpOf(parameter)), row + 2, 1, 1, 2);
        grid->setRowMinimumHeight(row + 3, lines(this, 0.2));
        fields_[name] = field;
        connect(field.text, &QLineEdit::textChanged, this, &EditPage::changed);
        connect(list, &QToolButton::clicked, this, [this, name] { openList(name); });
    }
}

void MaskPage::openList(const QString& name) {
    const Field field = fields_[name];
    const QString mistake = mistakeIn(name, field.text->text());
    field.note->setMistake(mistake);
    if (!mistake.isEmpty())
        return;
    auto* list = new MaskListDialog(parameterNamed(name.toStdString()), field.text->text(), this);
    connect(list, &QDialog::accepted, this, [list, field] { field.text->setText(list->text()); });
    connect(this, &QObject::destroyed, list, &QObject::deleteLater);
    list->open();
}

void MaskPage::load(const StoredProcess& process) {
    const QSignalBlocker filling(this);
    setValues(process.values);
    stored_ = values();
}

QMap<QString, QString> MaskPage::values() const {
    QMap<QString, QString> values;
    for (const QString& name : names())
        values[name] = fields_[name].text->text().trimmed();
    return values;
}

void MaskPage::setValues(const QMap<QString, QString>& values) {
    for (const QString& name : names()) {
        fields_[name].text->setText(values[name]);
        fields_[name].text->setCursorPosition(0);
    }
}

ParameterWords MaskPage::changes() const {
    ParameterWords words;
    const QMap<QString, QString> now = values();
    for (const QString& name : names()) {
        if (now[name] != stored_[name])
            words << settingOf(name, now[name]);
    }
    return words;
}

bool MaskPage::check() {
    bool isValid = true;
    for (const QString& name : names()) {
        const QString mistake = mistakeIn(name, fields_[name].text->text());
        fields_[name].note->setMistake(mistake);
        isValid &= mistake.isEmpty();
    }
    return isValid;
}

bool MaskPage::mark(const QString& name, std::optional<int> /*rule*/, const QString& text) {
    if (!fields_.contains(name))
        return false;
    fields_[name].note->setMistake(text);
    return true;
}

void MaskPage::markIdle(const QJsonArray& rules) {
    QMap<QString, QStringList> texts;
    for (const auto& entry : rules) {
        const QJsonObject rule = entry.toObject();
        texts[rule["Parameter"].toString()] << rule["Text"].toString();
    }
    for (const QString& name : names())
        fields_[name].note->setWarning(texts.value(name).join('\n'));
}

} // namespace twintrail
