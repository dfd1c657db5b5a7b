#include "ui/compare/task_page.h"

#include "engine/rules/mask.h"
#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/compare/report_view.h"
#include "ui/compare/rows_dialog.h"
#include "ui/compare/start_dialog.h"
#include "ui/compare/task_headline.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QJsonArray>
#include <QPushButton>
#include <QSet>

namespace twintrail {
namespace {

bool hasDifferingRows(const CompareResult& result) {
    return result.differingRows() > 0;
}

} // namespace

CompareTaskPage::CompareTaskPage(EngineLink& link)
    : link_(link), headline_(new CompareHeadline), apply_(new QComboBox),
      run_(newNonDefaultButton("run", tr("&Run…"), icon("run"))),
      stop_(newNonDefaultButton("stop", tr("&Stop"), icon("stop"))),
      rows_(newNonDefaultButton("showRows", tr("Show ro&ws…"), icon("list"))),
      repair_(newNonDefaultButton("repair", tr("Re&pair…"), icon("fix"))),
      failure_(new Banner("failure", tr("Why the run has failed"), Tone::Bad)),
      remark_(new Banner("remark", tr("Remark"), Tone::Warning)), report_(new CompareReportView) {
    setObjectName("task");
    setFocusProxy(report_);
    apply_->setObjectName("apply");
    apply_->setAccessibleName(tr("The apply whose report is shown"));
    apply_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    apply_->setMaximumWidth(lines(this, 26));
    apply_->setIconSize(QSize(1, 1) * lines(this, 1));
    failure_->addCopyButton();
    report_->addFilter(apply_);

    auto* top = new QHBoxLayout;
    top->addWidget(headline_, 1);
    for (QPushButton* button : {run_, stop_, rows_, repair_})
        top->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, lines(this, 0.4), 0, 0);
    layout->setSpacing(lines(this, 0.7));
    layout->addLayout(top);
    layout->addWidget(failure_);
    layout->addWidget(remark_);
    layout->addWidget(report_, 1);

    CompareReportModel* model = &report_->model();
    connect(apply_, &QComboBox::activated, this, &CompareTaskPage::showReport);
    connect(model, &CompareReportModel::ticksChanged, this, &CompareTaskPage::enableButtons);
    connect(report_, &CompareReportView::rowsRequested, this, &CompareTaskPage::showRows);
    connect(stop_, &QPushButton::clicked, this, &CompareTaskPage::stopRequested);
    connect(run_, &QPushButton::clicked, this, [this, model] {
        const CompareResults ticked = model->ticked();
        ask(newCompareRunDialog(link_, task_, status_, ticked, ticked.size() == model->results().size(), this));
    });
    connect(repair_, &QPushButton::clicked, this,
            [this, model] { ask(newCompareRepairDialog(link_, task_, shownApply(), model->ticked(), this)); });
    connect(rows_, &QPushButton::clicked, this, [this] {
        if (const std::optional<CompareResult> table = report_->differingTable())
            showRows(*table, -1);
    });
    showReport();
}

void CompareTaskPage::setTask(const CompareTaskKey& task) {
    task_ = task;
    wanted_.clear();
    report_->model().setTask(task.name);
    setStatus({});
}

void CompareTaskPage::setStatus(CompareStatus status) {
    if (status.parameters.value("tables") != status_.parameters.value("tables"))
        taskTables_.reset();
    status_ = std::move(status);
    showApplies();
    showReport();
    if (rowsDialog_)
        rowsDialog_->follow(task_, status_);
}

void CompareTaskPage::setTables(const QJsonArray& tables) {
    sourceTables_.emplace();
    for (const QJsonValue table : tables)
        sourceTables_->push_back(listedTableName(table));
    taskTables_.reset();
    showReport();
}

void CompareTaskPage::tickOnly(const QStringList& names) {
    wanted_ = names;
    report_->model().tickOnly(names);
    showReport();
}

bool CompareTaskPage::canExport() const {
    return std::ranges::any_of(status_.applies, [](const auto& apply) { return !apply.second.isEmpty(); });
}

int CompareTaskPage::shownApply() const {
    return apply_->currentData().toInt();
}

// Each apply shows whether it differs, so that no difference hides behind the one that is chosen.
void CompareTaskPage::showApplies() {
    if (!status_.json.isObject())
        return;
    for (int item = apply_->count() - 1; item >= 0; --item) {
        if (!status_.applies.contains(apply_->itemData(item).toInt()))
            apply_->removeItem(item);
    }
    for (const auto& [id, results] : status_.applies) {
        if (apply_->findData(id) < 0)
            apply_->addItem(QString(), id);
        const int item = apply_->findData(id);
        const bool differs = std::ranges::any_of(results, hasDifferingRows);
        const QString name = CompareText::apply(link_, id);
        if (const QString text = differs ? tr("%1 (different)").arg(name) : name; apply_->itemText(item) != text) {
            apply_->setItemText(item, text);
            apply_->setItemIcon(item, differs ? icon("failed", Tone::Bad) : icon("database", Tone::Muted));
        }
    }
}

CompareResults CompareTaskPage::resultsToShow() const {
    const auto reported = status_.applies.find(shownApply());
    CompareResults results = reported == status_.applies.end() ? CompareResults() : reported->second;
    std::ranges::sort(results, {}, &CompareResult::table);
    const CompareResults unrun = taskTables_.value_or(CompareResults());
    CompareResults all;
    std::ranges::set_union(results, unrun, std::back_inserter(all), {}, &CompareResult::table, &CompareResult::table);
    return all;
}

void CompareTaskPage::showReport() {
    const bool isKnown = status_.json.isObject();
    if (!taskTables_ && sourceTables_ && isKnown) {
        const MaskList masks(status_.parameters.value("tables").toStdString());
        taskTables_.emplace();
        for (const TableName& name : *sourceTables_) {
            if (masks.matches(name))
                taskTables_->append(CompareResult{.table = name, .name = QString::fromStdString(name.text())});
        }
    }
    const CompareResults results = resultsToShow();
    report_->setResults(results, taskTables_ ? tr("No table of the capture matches this task. Edit it to choose some.")
                                             : QString());
    headline_->setStatus(status_, results);
    failure_->setText(status_.json["State"] == "FAILED" ? status_.json["Details"].toString() : QString());
    remark_->setText(remarkOn(results));
    apply_->setVisible(apply_->count() > 0);
    enableButtons();
}

QString CompareTaskPage::remarkOn(const CompareResults& results) const {
    QStringList remarks;
    if (status_.json.isObject() && status_.applies.empty())
        remarks << tr("The capture has no apply yet, so there is nothing to compare with.");
    if (status_.isResync())
        remarks << tr("This task belongs to a resynchronisation, which compares and repairs by itself.");
    QSet<QString> lacking(wanted_.begin(), wanted_.end());
    for (const CompareResult& result : results)
        lacking.remove(result.name);
    if (QStringList names = lacking.values(); taskTables_ && !names.isEmpty()) {
        names.sort();
        remarks << tr("This task does not cover these tables; edit it, or add another: %1").arg(names.join(", "));
    }
    return remarks.join('\n');
}

void CompareTaskPage::enableButtons() {
    const CompareReportModel& model = report_->model();
    const CompareResults ticked = model.ticked();
    const bool runs = status_.isRunning();
    // The list is empty too while the source is out of reach, and the run then says why.
    const bool hasTables = !ticked.isEmpty() || (model.results().isEmpty() && !taskTables_);
    enablePair(run_, !runs && hasTables && !status_.applies.empty(), stop_, runs);
    rows_->setEnabled(std::ranges::any_of(model.results(), hasDifferingRows));
    repair_->setEnabled(!runs && std::ranges::any_of(ticked, hasDifferingRows));
}

void CompareTaskPage::ask(QDialog* dialog) {
    connect(dialog, &QDialog::accepted, this, &CompareTaskPage::runStarted);
    dialog->open();
}

void CompareTaskPage::showRows(const CompareResult& table, int kind) {
    if (rowsDialog_)
        rowsDialog_->close();
    rowsDialog_ = new CompareRowsDialog(link_, task_, shownApply(), table, kind, this);
    // Without this page nothing would tell it of a newer result.
    connect(this, &QObject::destroyed, rowsDialog_.data(), &QObject::deleteLater);
    rowsDialog_->show();
}

} // namespace twintrail
