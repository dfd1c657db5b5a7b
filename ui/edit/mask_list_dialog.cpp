#include "ui/edit/mask_list_dialog.h"

#include "engine/rules/mask.h"
#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/views.h"
#include "ui/edit/edit_page.h"
#include "ui/edit/row_list.h"
#include "ui/forms/parameter_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QStringListModel>
#include <QToolButton>

namespace twintrail {

MaskListDialog::MaskListDialog(const Parameter& parameter, const QString& masks, QWidget* parent)
    : ScreenDialog("maskList", labelOf(parameter), parent, {36, 26}), parameter_(parameter),
      typed_(newTextField("mask", tr("New mask"), tr("schema.table, with % for any characters"))),
      model_(new QStringListModel(this)), view_(newListView("list", labelOf(parameter))),
      mistake_(new Banner("mistake", tr("Mistake"), Tone::Bad)) {
    view_->setModel(model_);
    view_->setHeaderHidden(true);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    setEmptyText(view_, tr("No masks yet. Type one and press Enter."));
    QPushButton* add = newButton("add", tr("&Add"), icon("add"));
    QToolButton* trash = newTrashButton(tr("Remove the selected masks"));
    QPushButton* use = newButton("use", tr("&Use this list"));
    QPushButton* cancel = newButton("cancel", tr("Cancel"));

    auto* top = new QHBoxLayout;
    top->addWidget(typed_, 1);
    top->addWidget(add);
    top->addWidget(trash);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(use);
    buttons->addWidget(cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(newParagraph("help", Tone::Muted, helpOf(parameter)));
    layout->addLayout(top);
    layout->addWidget(mistake_);
    layout->addWidget(view_, 1);
    layout->addLayout(buttons);
    add->setDefault(true);

    connect(add, &QPushButton::clicked, this, &MaskListDialog::addTyped);
    connect(trash, &QToolButton::clicked, this, &MaskListDialog::removeSelected);
    connect(new QShortcut(QKeySequence::Delete, view_, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this, &MaskListDialog::removeSelected);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(use, &QPushButton::clicked, this, [this] {
        if (addTyped())
            accept();
    });
    append(masks);
}

void MaskListDialog::append(const QString& masks) {
    QStringList all = model_->stringList();
    const MaskList list(masks.toStdString(), parameter_.choices);
    for (const TableMask& mask : list.masks())
        all << QString::fromStdString(mask.text());
    all.removeDuplicates();
    model_->setStringList(all);
}

bool MaskListDialog::addTyped() {
    mistake_->setText(mistakeIn(QString::fromStdString(parameter_.name), typed_->text()));
    if (!mistake_->text().isEmpty())
        return false;
    append(typed_->text());
    typed_->clear();
    view_->scrollToBottom();
    return true;
}

void MaskListDialog::removeSelected() {
    QModelIndexList selected = view_->selectionModel()->selectedRows();
    std::sort(selected.rbegin(), selected.rend());
    for (const QModelIndex& index : std::as_const(selected))
        model_->removeRow(index.row());
}

QString MaskListDialog::text() const {
    return model_->stringList().join(", ");
}

} // namespace twintrail
