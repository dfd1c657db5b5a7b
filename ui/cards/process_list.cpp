#include "ui/cards/process_list.h"

#include "ui/cards/card_text.h"
#include "ui/cards/process_buttons.h"
#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/engine_link.h"
#include "ui/common/format.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/screens.h"
#include "ui/common/views.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QSettings>

#include <algorithm>

namespace twintrail {
namespace {

constexpr auto listColumnsKey = "window/processColumns";

QJsonObject cellOfMark(const CardText::Mark& mark) {
    return {{"Word", mark.word}, {"Tone", static_cast<int>(mark.tone)}, {"Icon", mark.icon}};
}

JsonRowsModel::Column markColumn(const QString& title, const QString& name) {
    return {title, [name](const QJsonObject& row, int role) -> QVariant {
                const QJsonValue mark = row[name];
                const auto tone = static_cast<Tone>(mark["Tone"].toInt());
                if (role == Qt::DisplayRole)
                    return mark["Word"].toString();
                if (role == Qt::DecorationRole && !mark["Icon"].toString().isEmpty())
                    return icon(mark["Icon"].toString(), tone);
                return role == Qt::ForegroundRole ? colourOf(tone, QApplication::palette()) : QVariant();
            }};
}

JsonRowsModel::Column figureColumn(const QString& title, const QString& name) {
    return {title, [name](const QJsonObject& row, int role) {
                if (role == Qt::TextAlignmentRole)
                    return QVariant(static_cast<int>(Qt::AlignRight | Qt::AlignVCenter));
                return role == Qt::DisplayRole ? row[name].toVariant() : QVariant();
            }};
}

QVariant processCell(const QJsonObject& row, int role) {
    const bool isCapture = row["IsCapture"].toBool();
    if (role == Qt::DisplayRole)
        return (isCapture ? QString() : QStringLiteral("   → ")) + row["Title"].toString();
    if (role == Qt::UserRole)
        return row["Key"].toString();
    if (role != Qt::FontRole || !isCapture)
        return {};
    QFont bold;
    bold.setBold(true);
    return bold;
}

/// The one thing that most needs saying beside the state.
CardText::Mark remarkOn(const ProcessView& process) {
    if (!process.message.isEmpty())
        return {CardText::cause(process).section('\n', 0, 0), CardText::state(process).tone, "warning"};
    if (process.state == ProcessView::State::Loading)
        return {CardText::load(process) + "  " + CardText::loadOutlook(process), Tone::Busy, "loading"};
    if (process.quarantinedRows > 0)
        return {CardText::quarantine(process), Tone::Warning, "warning"};
    if (!process.isCapture)
        return CardText::comparison(process);
    return {ProcessList::tr("Trail %1").arg(Format::bytes(process.trailBytes.value_or(0))), Tone::Muted, "database"};
}

} // namespace

ProcessList::ProcessList(EngineLink& link)
    : link_(link), model_(new JsonRowsModel({{tr("Process"), processCell},
                                             markColumn(tr("State"), "State"),
                                             JsonRowsModel::field(tr("Database"), "Database"),
                                             markColumn(tr("Environment"), "Environment"),
                                             figureColumn(tr("Changes/s"), "Rate"),
                                             figureColumn(tr("Lag"), "Lag"),
                                             markColumn(tr("Remark"), "Remark")},
                                            this)),
      view_(newListView("processes", tr("Processes"))), failure_(new Banner("failure", tr("Failure"), Tone::Bad)),
      feedback_(new CommandFeedback), buttons_(new ProcessButtons(link)),
      addTarget_(newButton("addTarget", tr("Add target"), icon("add"))) {
    setObjectName("processList");
    model_->setKeyFields({"Key"});
    view_->setModel(model_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    if (!view_->header()->restoreState(QSettings().value(listColumnsKey).toByteArray()))
        setColumnWidths(view_, {13, 10, 17, 7.5, 7, 6});
    failure_->addCopyButton();

    auto* actions = new QHBoxLayout;
    actions->addWidget(buttons_, 1);
    actions->addWidget(addTarget_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + lines(this, 1.4));
    layout->setSpacing(lines(this, 0.6));
    layout->addWidget(view_, 1);
    layout->addWidget(failure_);
    layout->addWidget(feedback_);
    layout->addLayout(actions);

    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProcessList::showSelected);
    connect(view_, &QTreeView::activated, this, &ProcessList::openSelected);
    connect(buttons_, &ProcessButtons::requested, this, &ProcessList::send);
    connect(addTarget_, &QPushButton::clicked, this, [this] { openAddTarget(link_, ProcessView(*selected()), this); });
}

void ProcessList::setProcesses(QList<ProcessView> processes) {
    std::ranges::sort(processes, {}, [](const auto& one) { return std::tuple(one.captureId, !one.isCapture, one.id); });
    QJsonArray rows;
    for (const ProcessView& process : std::as_const(processes))
        rows.append(rowOf(process));
    processes_ = std::move(processes);
    model_->setRows(rows);
    if (!view_->currentIndex().isValid())
        view_->setCurrentIndex(model_->index(0, 0));
    showSelected();
}

QJsonObject ProcessList::rowOf(const ProcessView& process) {
    const QString key = CardText::key(process.isCapture, process.id);
    Throughput& throughput = throughputs_[key];
    if (process.state == ProcessView::State::Running)
        throughput.record(process.changes, Throughput::Clock::now());
    else
        throughput.recordPause();
    const std::optional<double> rate = throughput.rate();
    const QString lag = process.lagSeconds ? Format::duration(*process.lagSeconds) : Format::unknown();
    return {{"Key", key},
            {"IsCapture", process.isCapture},
            {"Title", CardText::title(process)},
            {"State", cellOfMark(CardText::state(process))},
            {"Database", process.databaseTitle + "  " + process.database},
            {"Environment", cellOfMark(CardText::environment(process))},
            {"Rate", rate ? Format::count(*rate) : Format::unknown()},
            {"Lag", process.isCapture ? QString() : lag},
            {"Remark", cellOfMark(remarkOn(process))}};
}

const ProcessView* ProcessList::selected() const {
    const int row = view_->currentIndex().row();
    return row >= 0 && row < processes_.size() ? &processes_.at(row) : nullptr;
}

void ProcessList::showSelected() {
    const ProcessView* process = selected();
    buttons_->setEnabled(process);
    addTarget_->setVisible(process && process->isCapture);
    failure_->setText(process ? CardText::cause(*process) : QString());
    if (process)
        buttons_->setStatus(*process);
}

void ProcessList::openSelected() {
    if (const ProcessView* process = selected())
        (process->state == ProcessView::State::Failed ? openFix : openDetails)(link_, ProcessView(*process), this);
}

void ProcessList::send(const QString& verb) {
    feedback_->clear();
    link_.send(selected()->command(verb), this, [this](const Answer& answer) { feedback_->report(answer); });
}

void ProcessList::showProcess(bool isCapture, int id) {
    for (int row = 0; row < processes_.size(); ++row) {
        if (processes_.at(row).isCapture == isCapture && processes_.at(row).id == id)
            view_->setCurrentIndex(model_->index(row, 0));
    }
    view_->setFocus();
}

void ProcessList::hideEvent(QHideEvent* event) {
    QSettings().setValue(listColumnsKey, view_->header()->saveState());
    QWidget::hideEvent(event);
}

} // namespace twintrail
