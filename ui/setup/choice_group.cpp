#include "ui/setup/choice_group.h"

#include "ui/common/labels.h"
#include "ui/setup/setup_page.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QRadioButton>
#include <QStyle>

namespace twintrail {

ChoiceGroup::ChoiceGroup(const QString& objectName, const QString& heading)
    : question_(newParagraph("questionText")), buttons_(new QButtonGroup(this)) {
    setObjectName(objectName);
    setAccessibleName(heading);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(lines(this, 0.1));
    column->addWidget(newSubheading(heading));
    column->addWidget(question_);
    column->addSpacing(lines(this, 0.2));
}

void ChoiceGroup::setQuestion(const QString& text) {
    question_->showText(text);
}

void ChoiceGroup::offer(const QString& name, const QString& label, const QString& consequence, bool possible) {
    auto& [button, note] = offers_[name];
    if (!button) {
        button = new QRadioButton;
        button->setObjectName(name);
        note = newConsequence();
        buttons_->addButton(button);
        layout()->addWidget(button);
        layout()->addWidget(note);
    }
    button->setText(label);
    button->setAccessibleDescription(consequence);
    button->setEnabled(possible);
    note->setText(consequence);
    if (!possible && button->isChecked())
        choose({});
}

void ChoiceGroup::choose(const QString& name) {
    buttons_->setExclusive(false);
    for (QAbstractButton* button : buttons_->buttons())
        button->setChecked(button->objectName() == name);
    buttons_->setExclusive(true);
}

QString ChoiceGroup::choice() const {
    return buttons_->checkedButton() ? buttons_->checkedButton()->objectName() : QString();
}

TextLabel* newConsequence(const QString& text) {
    TextLabel* label = newParagraph("consequence", Tone::Muted, text);
    scaleFont(label, 0.9);
    const QStyle* style = label->style();
    label->setContentsMargins(style->pixelMetric(QStyle::PM_ExclusiveIndicatorWidth) +
                                  style->pixelMetric(QStyle::PM_RadioButtonLabelSpacing),
                              0, 0, lines(label, 0.15));
    return label;
}

} // namespace twintrail
