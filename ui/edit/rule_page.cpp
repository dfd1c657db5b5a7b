#include "ui/edit/rule_page.h"

#include "ui/common/labels.h"
#include "ui/edit/field_note.h"
#include "ui/edit/row_list.h"
#include "ui/edit/rule_row.h"

#include <QBoxLayout>
#include <QSet>

namespace twintrail {

RulePage::RulePage(const QString& parameter, const QString& title, const QString& help, const QString& addText)
    : list_(new RowList(addText)) {
    setObjectName(parameter);
    auto* heading = new TextLabel("title", Tone::Plain, title);
    scaleFont(heading, 1, QFont::DemiBold);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(heading);
    layout->addWidget(newParagraph("help", Tone::Muted, help));
    layout->addWidget(list_);
    connect(list_, &RowList::addWanted, this, [this] { addRow()->setFocus(); });
}

void RulePage::addButton(QWidget* button) {
    list_->addButton(button);
}

RuleRow* RulePage::addRow() {
    int highest = 0;
    for (const RuleRow* row : list_->rows<RuleRow>())
        highest = std::max(highest, row->number());
    auto* row = new RuleRow(objectName(), highest + 1);
    list_->append(row, row->fields());
    connect(row, &RuleRow::edited, this, &EditPage::changed);
    connect(row, &RuleRow::removalWanted, this, [this, row] {
        list_->remove(row);
        Q_EMIT changed();
    });
    return row;
}

void RulePage::showTexts(const QStringList& texts) {
    const QSignalBlocker filling(this);
    list_->clear();
    for (const QString& text : texts)
        addRow()->setText(text);
    if (texts.isEmpty())
        addRow();
}

void RulePage::load(const StoredProcess& process) {
    showTexts(process.rules[objectName()]);
    stored_.clear();
    for (const RuleRow* row : filledRows())
        stored_[row->number()] = row->text();
}

void RulePage::setTexts(const QStringList& texts) {
    showTexts(texts);
    Q_EMIT changed();
}

QList<RuleRow*> RulePage::filledRows() const {
    QList<RuleRow*> rows = list_->rows<RuleRow>();
    rows.removeIf([](const RuleRow* row) { return row->isBlank(); });
    return rows;
}

QStringList RulePage::texts() const {
    QStringList texts;
    for (const RuleRow* row : filledRows())
        texts << row->text();
    return texts;
}

ParameterWords RulePage::changes() const {
    ParameterWords words;
    QMap<int, QString> gone = stored_;
    for (const RuleRow* row : filledRows()) {
        if (gone.take(row->number()) != row->text())
            words.append({objectName(), row->text()});
    }
    for (auto rule = gone.begin(); rule != gone.end(); ++rule)
        words.append({objectName(), QString::number(rule.key())});
    return words;
}

bool RulePage::check() {
    bool isValid = true;
    QSet<int> numbers;
    for (const RuleRow* row : list_->rows<RuleRow>()) {
        QString mistake;
        if (!row->isBlank()) {
            mistake = numbers.contains(row->number()) ? tr("Another rule has this number.") : row->mistake();
            numbers << row->number();
        }
        row->note().setMistake(mistake);
        isValid &= mistake.isEmpty();
    }
    return isValid;
}

bool RulePage::mark(const QString& name, std::optional<int> rule, const QString& text) {
    if (name != objectName())
        return false;
    for (const RuleRow* row : filledRows()) {
        if (row->number() == rule) {
            row->note().setMistake(text);
            return true;
        }
    }
    return false;
}

void RulePage::markIdle(const QJsonArray& rules) {
    QMap<int, QStringList> texts;
    for (const auto& entry : rules) {
        const QJsonObject rule = entry.toObject();
        if (rule["Parameter"] == objectName())
            texts[rule["Rule"].toInt()] << rule["Text"].toString();
    }
    for (const RuleRow* row : list_->rows<RuleRow>())
        row->note().setWarning(row->isBlank() ? QString() : texts.value(row->number()).join('\n'));
}

} // namespace twintrail
