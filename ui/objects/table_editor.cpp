#include "ui/objects/table_editor.h"

#include "engine/model/text.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/command_runner.h"
#include "ui/common/labels.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QJsonArray>
#include <QLineEdit>
#include <QTableWidget>

namespace twintrail {
namespace {

enum GridColumn { KeptCell, TypeCell, NewNameCell, NewTypeCell };

QString unlessSame(const std::string& name, const std::string& original) {
    return name == original ? QString() : QString::fromStdString(name);
}

std::string typedOr(const QString& typed, const std::string& original) {
    return typed.trimmed().isEmpty() ? original : typed.trimmed().toStdString();
}

} // namespace

TableEditor::TableEditor(EngineLink& link, Command listColumns, ObjectRules& rules, const MaskWriter& writer)
    : listColumns_(std::move(listColumns)), rules_(rules), writer_(writer), runner_(new CommandRunner(link, this)),
      heading_(new TextLabel("tableName")), body_(new QWidget), leaveOut_(new QCheckBox(tr("&Leave this table out"))),
      newSchema_(new QLineEdit), newName_(new QLineEdit), grid_(new QTableWidget),
      refusal_(new Banner("columnsRefusal", tr("Refusal"), Tone::Bad)) {
    scaleFont(heading_, 1.15, QFont::DemiBold);
    leaveOut_->setObjectName("leaveOut");
    newSchema_->setObjectName("newSchema");
    newName_->setObjectName("newName");
    arrangeGrid();
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Reading the columns…"));
    TextLabel* hint =
        newParagraph("columnsHint", Tone::Muted,
                     tr("Untick a column to leave it out. Type into a cell to give it a new name, or a new "
                        "type in the target's SQL."));

    auto* names = new QFormLayout;
    names->addRow(tr("New &schema"), newSchema_);
    names->addRow(tr("New na&me"), newName_);
    auto* body = new QVBoxLayout(body_);
    body->setContentsMargins({});
    body->addWidget(leaveOut_);
    body->addLayout(names);
    body->addWidget(grid_, 1);
    body->addWidget(busy);
    body->addWidget(refusal_);
    body->addWidget(hint);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(lines(this, 0.4), 0, 0, 0);
    layout->addWidget(heading_);
    layout->addWidget(body_, 1);

    connect(leaveOut_, &QCheckBox::clicked, this, &TableEditor::takeTable);
    connect(leaveOut_, &QCheckBox::toggled, this, [this](bool isLeftOut) {
        for (QWidget* part : std::initializer_list<QWidget*>{newSchema_, newName_, grid_})
            part->setDisabled(isLeftOut);
    });
    connect(newSchema_, &QLineEdit::textEdited, this, &TableEditor::takeTable);
    connect(newName_, &QLineEdit::textEdited, this, &TableEditor::takeTable);
    connect(grid_, &QTableWidget::itemChanged, this, &TableEditor::takeColumn);
    setTable(std::nullopt);
}

void TableEditor::arrangeGrid() {
    grid_->setObjectName("columns");
    grid_->setAccessibleName(tr("Columns"));
    grid_->setColumnCount(NewTypeCell + 1);
    grid_->setHorizontalHeaderLabels({tr("Column"), tr("Type"), tr("New name"), tr("New type")});
    grid_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    grid_->horizontalHeader()->setHighlightSections(false);
    grid_->verticalHeader()->hide();
    grid_->verticalHeader()->setDefaultSectionSize(lines(this, 1.5));
    grid_->setSelectionMode(QAbstractItemView::SingleSelection);
    grid_->setEditTriggers(grid_->editTriggers() | QAbstractItemView::SelectedClicked);
    grid_->setTabKeyNavigation(false);
    grid_->setWordWrap(false);
}

void TableEditor::setTable(const std::optional<TableName>& table) {
    runner_->cancel();
    refusal_->setText({});
    grid_->setRowCount(0);
    table_ = table.value_or(TableName());
    body_->setEnabled(table.has_value());
    heading_->setText(table ? QString::fromStdString(table->text()) : tr("Choose a table to rename or reshape it"));
    const TableChoice choice = table ? rules_.table(*table) : TableChoice();
    leaveOut_->setChecked(choice.isLeftOut);
    newSchema_->setPlaceholderText(QString::fromStdString(table_.schema));
    newSchema_->setText(unlessSame(choice.name.schema, table_.schema));
    newName_->setPlaceholderText(QString::fromStdString(table_.table));
    newName_->setText(unlessSame(choice.name.table, table_.table));
    if (!table)
        return;
    Command command = listColumns_;
    command.parameters.append({"tables", QString::fromStdString(writer_.maskOf(*table).text())});
    runner_->run(command, [this](const Answer& answer) { showColumns(answer); });
}

void TableEditor::showColumns(const Answer& answer) {
    refusal_->setText(answer.exitStatus == 0 ? QString() : answer.text);
    columns_.clear();
    std::map<std::string, int> spellings;
    for (const auto& entry : answer.json.toArray()) {
        const QJsonObject column = entry.toObject();
        columns_.push_back({column["Column"].toString().toStdString(), column["Type"].toString().toStdString()});
        ++spellings[lowercase(columns_.back().name)];
    }
    const QSignalBlocker filling(grid_);
    grid_->setRowCount(static_cast<int>(columns_.size()));
    int row = 0;
    for (SourceColumn& column : columns_) {
        column.hasTwin = spellings[lowercase(column.name)] > 1;
        const ColumnChoice choice = rules_.column(table_, column);
        const auto put = [&](int cell, const QString& text, Qt::ItemFlags flags) {
            auto* item = new QTableWidgetItem(text);
            item->setFlags(flags | Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            grid_->setItem(row, cell, item);
            return item;
        };
        put(KeptCell, QString::fromStdString(column.name), Qt::ItemIsUserCheckable)
            ->setCheckState(choice.isLeftOut ? Qt::Unchecked : Qt::Checked);
        put(TypeCell, QString::fromStdString(column.type), {})->setForeground(colourOf(Tone::Muted, palette()));
        put(NewNameCell, unlessSame(choice.name, column.name), Qt::ItemIsEditable);
        put(NewTypeCell, QString::fromStdString(choice.type), Qt::ItemIsEditable);
        ++row;
    }
}

void TableEditor::takeTable() {
    const TableName name{typedOr(newSchema_->text(), table_.schema), typedOr(newName_->text(), table_.table)};
    rules_.setTable(table_, {leaveOut_->isChecked(), name}, writer_);
    Q_EMIT rulesChanged();
}

void TableEditor::takeColumn(const QTableWidgetItem* item) {
    const int row = item->row();
    const SourceColumn& column = columns_.at(static_cast<std::size_t>(row));
    ColumnChoice choice = rules_.column(table_, column);
    choice.isLeftOut = grid_->item(row, KeptCell)->checkState() == Qt::Unchecked;
    choice.name = typedOr(grid_->item(row, NewNameCell)->text(), column.name);
    choice.type = typedOr(grid_->item(row, NewTypeCell)->text(), {});
    rules_.setColumn(table_, column, choice, writer_);
    Q_EMIT rulesChanged();
}

} // namespace twintrail
