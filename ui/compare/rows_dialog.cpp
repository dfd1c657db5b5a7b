#include "ui/compare/rows_dialog.h"

#include "engine/control/compare/task_values.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/panes.h"
#include "ui/common/views.h"
#include "ui/compare/compare_text.h"
#include "ui/compare/csv_choice.h"
#include "ui/compare/difference_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QSpinBox>

namespace twintrail {
namespace {

constexpr qint64 differencesAPage = 200;
constexpr int rowsThatSizeColumns = 30;

qint64 lastPageOf(qint64 total) {
    return std::max<qint64>(total - 1, 0) / differencesAPage * differencesAPage;
}

JsonRowsModel::Column sideColumn(const QString& title, const QString& side) {
    return {title, [side](const QJsonObject& cell, int role) {
                return CompareDifferenceModel::displayOfSide(cell, side, role);
            }};
}

QPushButton* pagingButton(const QString& name, const QString& label, const QKeySequence& keys) {
    QPushButton* button = newNonDefaultButton(name, {}, icon(name));
    button->setAccessibleName(label);
    button->setToolTip(label + " (" + keys.toString(QKeySequence::NativeText) + ')');
    button->setShortcut(keys);
    button->setEnabled(false);
    return button;
}

} // namespace

CompareRowsDialog::CompareRowsDialog(EngineLink& link, CompareTaskKey task, int apply, const CompareResult& table,
                                     int kind, QWidget* parent)
    : ScreenDialog("rowsDialog", tr("Differing rows: %1").arg(table.name), parent, {66, 36}), task_(std::move(task)),
      apply_(apply), table_(table), reader_(link, nullptr), writer_(link, nullptr),
      page_(new CompareDifferenceModel(this)),
      cells_(new JsonRowsModel({JsonRowsModel::field(tr("Column"), "Name"), sideColumn(tr("Source"), "Source"),
                                sideColumn(tr("Target"), "Target")},
                               this)),
      kind_(new QComboBox), caveats_(new Banner("caveats", tr("Caution"), Tone::Warning)),
      view_(newListView("rows", tr("Differing rows"))), feedback_(new CommandFeedback),
      exported_(new Banner("exported", tr("Export"), Tone::Good)),
      first_(pagingButton("first", tr("First page"), Qt::ALT | Qt::Key_Home)),
      previous_(pagingButton("previous", tr("Previous page"), Qt::ALT | Qt::Key_Left)),
      next_(pagingButton("next", tr("Next page"), Qt::ALT | Qt::Key_Right)),
      last_(pagingButton("last", tr("Last page"), Qt::ALT | Qt::Key_End)), goTo_(new QSpinBox),
      range_(new TextLabel("range", Tone::Muted)) {
    exported_->addDismissButton();
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(createHeading(CompareText::apply(link, apply)));
    layout->addWidget(caveats_);
    layout->addWidget(createLists(), 1);
    layout->addWidget(feedback_);
    layout->addWidget(exported_);
    layout->addLayout(createButtons());
    view_->setFocus();

    showResult();
    kind_->setCurrentIndex(kind + 1);
    connect(kind_, &QComboBox::currentIndexChanged, this, [this] { load(0); });
    load(0);
}

QLayout* CompareRowsDialog::createHeading(const QString& apply) {
    auto* name = new TextLabel("table", Tone::Plain, table_.name);
    scaleFont(name, 1.3, QFont::Bold);
    kind_->setObjectName("kind");
    kind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    kind_->addItem(QString(), "all");
    for (const char* kind : CompareResult::kinds)
        kind_->addItem(QString(), kind);
    auto* label = new QLabel(tr("&Show:"));
    label->setBuddy(kind_);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(lines(this, 0.6));
    heading->addWidget(name);
    heading->addWidget(new TextLabel("target", Tone::Muted, apply), 1);
    heading->addWidget(label);
    heading->addWidget(kind_);
    return heading;
}

QWidget* CompareRowsDialog::createLists() {
    view_->setModel(page_);
    view_->header()->setStretchLastSection(false);
    view_->header()->setResizeContentsPrecision(rowsThatSizeColumns);
    QTreeView* cells = newListView("cells", tr("The columns of the row under the cursor"));
    cells->setModel(cells_);
    setColumnWidths(cells, {12, 26});
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) { cells_->setRows(page_->cellsOf(current.row())); });
    return newSplitter("split", Qt::Vertical, {{view_, 19}, {cells, 11}});
}

QLayout* CompareRowsDialog::createButtons() {
    goTo_->setObjectName("goTo");
    goTo_->setAccessibleName(tr("The first row shown"));
    goTo_->setToolTip(tr("Type the number of a row to go there."));
    goTo_->setKeyboardTracking(false);
    goTo_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    goTo_->setAlignment(Qt::AlignCenter);
    goTo_->setMinimumWidth(lines(this, 5));
    auto* exportRows = newNonDefaultButton("export", tr("E&xport as CSV…"), icon("export"));
    auto* close = newNonDefaultButton("close", tr("Close"));
    auto* writing = new BusyBar(writer_);
    writing->setText(tr("Exporting…"));
    connect(first_, &QPushButton::clicked, this, [this] { load(0); });
    connect(previous_, &QPushButton::clicked, this, [this] { load(std::max<qint64>(offset_ - differencesAPage, 0)); });
    // A page of very wide rows can be short.
    connect(next_, &QPushButton::clicked, this, [this] { load(offset_ + page_->rowCount()); });
    connect(last_, &QPushButton::clicked, this,
            [this] { load(std::max(lastPageOf(total_), offset_ + page_->rowCount())); });
    connect(goTo_, &QSpinBox::valueChanged, this, [this](int row) { load(row - 1); });
    connect(exportRows, &QPushButton::clicked, this, [this] {
        chooseCompareCsv(this, tr("Export the differing rows"), table_.name,
                         [this](const QString& file) { exportTo(file); });
    });
    connect(&writer_, &CommandRunner::busyChanged, exportRows, &QWidget::setDisabled);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    auto* buttons = new QHBoxLayout;
    for (QWidget* widget : QWidgetList{first_, previous_, goTo_, next_, last_, range_, new BusyBar(reader_), writing})
        buttons->addWidget(widget);
    buttons->addStretch(1);
    buttons->addWidget(exportRows);
    buttons->addWidget(close);
    return buttons;
}

void CompareRowsDialog::showResult() {
    kind_->setItemText(0, tr("All differences (%L1)").arg(table_.differingRows()));
    kind_->setItemText(1, tr("Failed: the values differ (%L1)").arg(table_.differences[0]));
    kind_->setItemText(2, tr("Missed: only in the source (%L1)").arg(table_.differences[1]));
    kind_->setItemText(3, tr("Extra: only in the target (%L1)").arg(table_.differences[2]));
    caveats_->setText(CompareText::caveats(table_).join('\n'));
}

void CompareRowsDialog::follow(const CompareTaskKey& task, const CompareStatus& status) {
    const auto results = status.applies.find(apply_);
    if (task.name != task_.name || status.isRunning() || results == status.applies.end())
        return;
    const auto result = std::ranges::find(results->second, table_.table, &CompareResult::table);
    if (result == results->second.end() || *result == table_)
        return;
    table_ = *result;
    showResult();
    load(offset_);
}

Command CompareRowsDialog::rowsCommand(FormValues more) const {
    more["table"] = QString::fromStdString(exactMasks({table_.table}));
    more["apply"] = QString::number(apply_);
    if (kind_->currentIndex() > 0)
        more["kind"] = kind_->currentData().toString();
    return task_.command("rows", more);
}

void CompareRowsDialog::load(qint64 offset) {
    reader_.run(rowsCommand({{"offset", QString::number(offset)}, {"limit", QString::number(differencesAPage)}}),
                [this, offset](const Answer& answer) {
                    // Its warnings are the caveats and the paging, which are on show anyway.
                    feedback_->report(answer.exitStatus == 0 ? Answer() : answer);
                    const qint64 total = answer.json["TotalRows"].toInteger();
                    if (answer.exitStatus == 0 && offset > 0 && offset >= total)
                        load(lastPageOf(total));
                    else
                        showPage(offset, answer.json);
                    setEmptyText(view_, answer.exitStatus == 0 ? tr("There are no such rows.") : QString());
                });
}

void CompareRowsDialog::showPage(qint64 offset, const QJsonValue& answer) {
    offset_ = offset;
    total_ = answer["TotalRows"].toInteger();
    page_->setPage(answer);
    cells_->setRows({});
    for (int column = 0; column < page_->columnCount(); ++column) {
        view_->resizeColumnToContents(column);
        view_->setColumnWidth(column, std::clamp(view_->columnWidth(column), lines(this, 4), lines(this, 14)));
    }
    view_->setCurrentIndex(page_->index(0, 0));
    const qint64 end = offset + page_->rowCount();
    range_->setText(end == offset ? QString() : tr("Rows %L1 to %L2 of %L3").arg(offset + 1).arg(end).arg(total_));
    first_->setEnabled(offset > 0);
    last_->setEnabled(end < total_);
    enablePair(previous_, offset > 0, next_, end < total_);
    const QSignalBlocker quiet(goTo_);
    const auto asRowNumber = [](qint64 row) {
        return static_cast<int>(std::clamp<qint64>(row, 1, std::numeric_limits<int>::max()));
    };
    goTo_->setRange(1, asRowNumber(total_));
    goTo_->setValue(asRowNumber(offset + 1));
}

void CompareRowsDialog::exportTo(const QString& file) {
    exported_->setText({});
    writer_.run(rowsCommand({{"file", file}}), [this](const Answer& answer) {
        feedback_->report(answer.exitStatus == 0 ? Answer() : answer);
        if (answer.exitStatus == 0)
            exported_->setText(tr("Rows exported: %L1, to %2")
                                   .arg(answer.json["WrittenRows"].toInteger())
                                   .arg(answer.json["File"].toString()));
    });
}

} // namespace twintrail
