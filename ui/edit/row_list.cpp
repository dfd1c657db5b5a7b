#include "ui/edit/row_list.h"

#include "ui/common/buttons.h"
#include "ui/forms/parameter_field.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace twintrail {

RowList::RowList(const QString& addText)
    : layout_(new QVBoxLayout(this)), add_(newButton("add", addText, icon("add"))) {
    layout_->setContentsMargins({});
    layout_->setSpacing(lines(this, 0.7));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add_);
    buttons->addStretch();
    layout_->addLayout(buttons);
    connect(add_, &QPushButton::clicked, this, &RowList::addWanted);
    connect(add_, &QPushButton::clicked, this, [this] { scrollTo(add_); });
}

void RowList::addButton(QWidget* button) {
    auto* buttons = static_cast<QBoxLayout*>(layout_->itemAt(layout_->count() - 1)->layout());
    buttons->insertWidget(buttons->count() - 1, button);
}

void RowList::append(QWidget* row, const QWidgetList& fields) {
    layout_->insertWidget(static_cast<int>(rows_.size()), row);
    rows_ << row;
    row->setObjectName(QStringLiteral("row%1").arg(rows_.size()));
    for (QWidget* field : fields) {
        setTabOrder(add_, field);
        setTabOrder(field, add_);
    }
    row->show();
}

void RowList::remove(QWidget* row) {
    if (row->isAncestorOf(window()->focusWidget()))
        add_->setFocus();
    rows_.removeOne(row);
    layout_->removeWidget(row);
    row->hide();
    row->setObjectName(QString());
    row->deleteLater();
    for (qsizetype number = 0; number < rows_.size(); ++number)
        rows_[number]->setObjectName(QStringLiteral("row%1").arg(number + 1));
}

void RowList::clear() {
    while (!rows_.isEmpty())
        remove(rows_.last());
}

QLineEdit* newTextField(const QString& objectName, const QString& accessibleName, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(objectName);
    field->setAccessibleName(accessibleName);
    field->setPlaceholderText(placeholder);
    field->setMaxLength(std::numeric_limits<int>::max());
    return field;
}

QToolButton* newTrashButton(const QString& label) {
    auto* button = new QToolButton;
    button->setObjectName("trash");
    button->setIcon(icon("trash"));
    button->setAutoRaise(true);
    button->setToolTip(label);
    button->setAccessibleName(label);
    return button;
}

} // namespace twintrail
