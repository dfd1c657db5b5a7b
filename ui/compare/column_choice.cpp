#include "ui/compare/column_choice.h"

#include "engine/model/error.h"
#include "ui/common/panes.h"
#include "ui/common/theme.h"
#include "ui/common/views.h"
#include "ui/compare/task_masks.h"
#include "ui/tables/table_tree.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStandardItemModel>

namespace twintrail {
namespace {

constexpr int keyTickColumn = 2;
constexpr int leftOutTickColumn = 3;

/// None while what is typed cannot be read.
std::optional<TaskSettings> readableSettings(const ParameterForm& form) try {
    return taskSettingsFrom(form.values());
} catch (const Error&) {
    return std::nullopt;
}

} // namespace

CompareColumnChoice::CompareColumnChoice(EngineLink& link, int capture)
    : capture_(capture), reader_(link, nullptr), tables_(new TableTree("columnTables", {})),
      model_(new QStandardItemModel(this)), view_(newListView("columns", tr("The table's columns"))),
      form_(new ParameterForm("columnForm", {&parameterNamed("keys"), &parameterNamed("excludecols")})) {
    setObjectName("columnsPage");
    model_->setHorizontalHeaderLabels({tr("Column"), tr("Type"), tr("Key"), tr("Left out")});
    view_->setModel(model_);
    // So that the arrow keys reach each tick.
    view_->setSelectionBehavior(QAbstractItemView::SelectItems);
    view_->setAllColumnsShowFocus(false);
    setColumnWidths(view_, {8, 8, 4.5, 4});
    QWidget* splitter = newSplitter("columnSplit", Qt::Horizontal, {{tables_, 30}, {view_, 29}});
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(splitter, 1);
    layout->addWidget(form_);

    connect(tables_, &TableTree::currentChanged, this, &CompareColumnChoice::readColumns);
    connect(form_, &ParameterForm::changed, this, &CompareColumnChoice::showTicks);
    connect(model_, &QStandardItemModel::itemChanged, this, &CompareColumnChoice::takeTick);
    readColumns();
}

void CompareColumnChoice::setTables(const QJsonArray& tables) {
    tables_->setTables(tables);
}

void CompareColumnChoice::readColumns() {
    columns_ = {};
    showColumns();
    const std::optional<TableName> table = tables_->current();
    setEmptyText(view_, table ? tr("Reading the columns…") : tr("Choose a table to set its key or leave columns out."));
    if (!table)
        return reader_.cancel();
    const TableMask exactly{{table->schema, true}, {table->table, true}};
    const FormValues values{{"process", "capture"},
                            {"id", QString::number(capture_)},
                            {"tables", QString::fromStdString(exactly.text())},
                            {"cached", hasRead_ ? "1" : "0"}};
    reader_.run(withValues({"list", {{"columns", QString()}}}, values), [this](const Answer& answer) {
        hasRead_ = answer.exitStatus == 0;
        setEmptyText(view_, {});
        Q_EMIT answered(answer);
        columns_ = answer.json.toArray();
        showColumns();
    });
}

void CompareColumnChoice::showColumns() {
    model_->setRowCount(0);
    for (const QJsonValue column : std::as_const(columns_)) {
        QList<QStandardItem*> row{new QStandardItem(column["Column"].toString()),
                                  new QStandardItem(column["Type"].toString()), new QStandardItem, new QStandardItem};
        row[keyTickColumn]->setCheckable(true);
        row[keyTickColumn]->setAccessibleText(tr("%1 is part of the key").arg(row[0]->text()));
        row[leftOutTickColumn]->setCheckable(true);
        row[leftOutTickColumn]->setAccessibleText(tr("Leave %1 out").arg(row[0]->text()));
        model_->appendRow(row);
    }
    showTicks();
}

void CompareColumnChoice::showTicks() {
    const std::optional<TaskSettings> task = readableSettings(*form_);
    const std::optional<TableName> table = tables_->current();
    view_->setEnabled(task.has_value());
    if (!task || !table)
        return;
    const QScopedValueRollback showing(isShowing_, true);
    const auto chosen =
        std::ranges::find_if(task->keys, [&](const KeyChoice& key) { return key.table.matches(*table); });
    for (int row = 0; row < model_->rowCount(); ++row) {
        const std::string name = model_->item(row)->text().toStdString();
        const bool isKey = chosen == task->keys.end()
                               ? columns_.at(row)["Key"].toBool()
                               : std::ranges::any_of(chosen->columns, [&](const std::string& column) {
                                     return NamePattern{column}.matches(name);
                                 });
        const bool isLeftOut = std::ranges::any_of(task->excludedColumns, [&](const ColumnMask& mask) {
            return mask.table.matches(*table) && mask.column.matches(name);
        });
        const bool isFixed = isLeftOutByWideMask(*task, *table, name);
        model_->item(row, keyTickColumn)->setCheckState(isKey ? Qt::Checked : Qt::Unchecked);
        QStandardItem* leftOut = model_->item(row, leftOutTickColumn);
        leftOut->setCheckState(isLeftOut ? Qt::Checked : Qt::Unchecked);
        leftOut->setEnabled(!isFixed);
        leftOut->setToolTip(isFixed ? tr("A mask below leaves it out, together with other columns.") : QString());
    }
}

void CompareColumnChoice::takeTick(const QStandardItem* item) {
    if (isShowing_)
        return;
    const std::optional<TaskSettings> task = readableSettings(*form_);
    const std::optional<TableName> table = tables_->current();
    if (!task || !table)
        return;
    const TableMask mask = tables_->maskWriter().maskOf(*table);
    if (item->column() == leftOutTickColumn) {
        form_->enter("excludecols",
                     excludedColumnsWith(*task, *table, mask, model_->item(item->row())->text().toStdString(),
                                         item->checkState() == Qt::Checked));
        return;
    }
    std::vector<std::string> key;
    bool isOwnKey = true;
    for (int row = 0; row < model_->rowCount(); ++row) {
        const bool isTicked = model_->item(row, keyTickColumn)->checkState() == Qt::Checked;
        isOwnKey &= isTicked == columns_.at(row)["Key"].toBool();
        if (isTicked)
            key.push_back(model_->item(row)->text().toStdString());
    }
    // With its last tick gone, the ticks stay empty for the next one, although the table's own key counts meanwhile.
    const QSignalBlocker keepsTicks(key.empty() ? form_ : nullptr);
    form_->enter("keys", keysWith(*task, *table, mask, isOwnKey ? std::vector<std::string>() : key));
}

} // namespace twintrail
