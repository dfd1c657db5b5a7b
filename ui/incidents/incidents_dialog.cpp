#include "ui/incidents/incidents_dialog.h"

#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/panes.h"
#include "ui/common/screens.h"
#include "ui/common/single_dialog.h"
#include "ui/common/views.h"
#include "ui/incidents/incident_details.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace twintrail {
namespace {

constexpr std::chrono::seconds incidentReloadInterval{2};

JsonRowsModel::Column incidentColumn(const QString& title, QString (*text)(const QJsonObject&), bool withIcon = false) {
    return {title, [text, withIcon](const QJsonObject& incident, int role) -> QVariant {
                const bool closed = incident["Acknowledged"].toBool();
                if (role == Qt::DisplayRole)
                    return text(incident);
                if (role == Qt::DecorationRole && withIcon) {
                    const CardText::Mark severity = IncidentDetails::severityOf(incident);
                    return icon(severity.icon, closed ? Tone::Muted : severity.tone);
                }
                return role == Qt::ForegroundRole && closed ? colourOf(Tone::Muted, QApplication::palette())
                                                            : QVariant();
            }};
}

QList<JsonRowsModel::Column> incidentColumns() {
    using Row = const QJsonObject&;
    return {
        incidentColumn(
            IncidentsDialog::tr("Severity"), [](Row row) { return IncidentDetails::severityOf(row).word; }, true),
        incidentColumn(IncidentsDialog::tr("Last seen"), [](Row row) { return IncidentDetails::timeOf(row["Time"]); }),
        incidentColumn(IncidentsDialog::tr("Process"), IncidentDetails::processOf),
        incidentColumn(IncidentsDialog::tr("Times"),
                       [](Row row) { return QLocale().toString(row["Count"].toInteger()); }),
        incidentColumn(IncidentsDialog::tr("State"),
                       [](Row row) {
                           return row["Acknowledged"].toBool() ? IncidentsDialog::tr("Acknowledged")
                                                               : IncidentsDialog::tr("Open");
                       }),
        incidentColumn(IncidentsDialog::tr("What happened"), [](Row row) { return row["Text"].toString(); })};
}

IncidentDetails::Remedy remedyFor(const QJsonObject& incident, const ProcessView& process) {
    using Remedy = IncidentDetails::Remedy;
    const QString topic = incident["Topic"].toString();
    if (topic.startsWith("differences "))
        return Remedy::Compare;
    if (topic.startsWith("quarantine "))
        return Remedy::Quarantine;
    return incident["Severity"] == "Error" && process.state == ProcessView::State::Failed ? Remedy::Fix : Remedy::None;
}

} // namespace

void openIncidents(EngineLink& link, QWidget* parent) {
    showSingle<IncidentsDialog>(link, parent);
}

IncidentsDialog::IncidentsDialog(EngineLink& link, QWidget* parent)
    : ScreenDialog("incidentsDialog", tr("Incidents"), parent, {68, 40}), link_(link), reader_(link, nullptr),
      writer_(link, nullptr), search_(new QLineEdit), severity_(new QComboBox), process_(new QComboBox),
      withAcknowledged_(new QCheckBox(tr("Show ac&knowledged"))), model_(new JsonRowsModel(incidentColumns(), this)),
      view_(newListView("list", tr("Incidents"))), details_(new IncidentDetails), feedback_(new CommandFeedback),
      acknowledge_(newButton("acknowledge", tr("&Acknowledge"), icon("done"))),
      acknowledgeAll_(newButton("acknowledgeAll", tr("Acknowledge a&ll shown"))),
      goToProcess_(newButton("goToProcess", tr("&Go to process"))), fix_(newButton("fix", tr("&Fix…"), icon("fix"))),
      compare_(newButton("compare", tr("&Compare…"), icon("compare"))),
      more_(newButton("more", tr("&More…"), icon("more"))) {
    model_->setKeyFields({"ID"});
    view_->setModel(model_);
    setColumnWidths(view_, {7.5, 10.5, 6.5, 4, 7});
    QWidget* splitter = newSplitter("split", Qt::Vertical, {{view_, 18}, {details_, 14}});

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(createFilters());
    layout->addWidget(splitter, 1);
    layout->addWidget(feedback_);
    layout->addLayout(createButtons());
    view_->setFocus();

    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &IncidentsDialog::showSelection);
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &IncidentsDialog::showSelection);
    connect(view_, &QTreeView::activated, this, &IncidentsDialog::goToProcess);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] {
        if (!reader_.isBusy())
            reload();
    });
    timer->start(incidentReloadInterval);
    showSelection();
    reload();
}

QLayout* IncidentsDialog::createFilters() {
    search_->setObjectName("search");
    search_->setPlaceholderText(tr("Search"));
    search_->setAccessibleName(tr("Search the incidents"));
    search_->setClearButtonEnabled(true);
    search_->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    severity_->setObjectName("severity");
    severity_->setAccessibleName(tr("Severity"));
    severity_->addItem(tr("Every severity"), "info");
    severity_->addItem(tr("Warnings and errors"), "warning");
    severity_->addItem(tr("Errors only"), "error");
    process_->setObjectName("process");
    process_->setAccessibleName(tr("Process"));
    process_->addItem(tr("Every process"), QString());
    withAcknowledged_->setObjectName("withAcknowledged");
    connect(search_, &QLineEdit::textChanged, this, &IncidentsDialog::showIncidents);
    connect(process_, &QComboBox::currentIndexChanged, this, &IncidentsDialog::showIncidents);
    connect(severity_, &QComboBox::currentIndexChanged, this, &IncidentsDialog::reload);
    connect(withAcknowledged_, &QCheckBox::toggled, this, &IncidentsDialog::reload);

    auto* filters = new QHBoxLayout;
    filters->addWidget(search_, 1);
    filters->addWidget(severity_);
    filters->addWidget(process_);
    filters->addWidget(withAcknowledged_);
    return filters;
}

QLayout* IncidentsDialog::createButtons() {
    auto* close = newButton("close", tr("Close"));
    connect(acknowledge_, &QPushButton::clicked, this, [this] { acknowledge(openIds(true)); });
    connect(acknowledgeAll_, &QPushButton::clicked, this, [this] { acknowledge(openIds(false)); });
    connect(goToProcess_, &QPushButton::clicked, this, &IncidentsDialog::goToProcess);
    connect(fix_, &QPushButton::clicked, this, [this] {
        if (const auto process = currentProcess())
            openFix(link_, *process, this);
    });
    connect(compare_, &QPushButton::clicked, this, [this] {
        if (const auto process = currentProcess())
            openCompare(link_, process->captureId, {}, this);
    });
    connect(more_, &QPushButton::clicked, this, [this] {
        if (const auto process = currentProcess())
            openDetails(link_, *process, this);
    });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {acknowledge_, acknowledgeAll_, goToProcess_, more_, fix_, compare_, close}) {
        button->setAutoDefault(false); // Return in the search field must not acknowledge anything.
        if (button == close) {
            buttons->addWidget(new BusyBar(writer_));
            buttons->addStretch();
        }
        buttons->addWidget(button);
    }
    return buttons;
}

void IncidentsDialog::reload() {
    const Command list{"incident",
                       {{"list", QString()},
                        {"severity", severity_->currentData().toString()},
                        {"all", withAcknowledged_->isChecked() ? "1" : "0"}}};
    reader_.run(list, [this](const Answer& answer) {
        const bool refused = answer.exitStatus != 0;
        if (std::exchange(readRefused_, refused) || refused)
            feedback_->report(answer);
        if (refused)
            return;
        incidents_ = answer.json["Incidents"].toArray();
        showProcessChoices();
        showIncidents();
    });
}

// Also those that have been removed since their incident.
void IncidentsDialog::showProcessChoices() {
    for (const QJsonValueConstRef entry : std::as_const(incidents_)) {
        const QString name = IncidentDetails::processOf(entry.toObject());
        if (process_->findData(name) < 0)
            process_->addItem(name, name);
    }
}

bool IncidentsDialog::passesFilters(const QJsonObject& incident) const {
    const QString process = IncidentDetails::processOf(incident);
    const QString text = process + '\n' + incident["Text"].toString() + '\n' + incident["Advice"].toString();
    return (process_->currentIndex() == 0 || process_->currentData() == process) &&
           text.contains(search_->text().trimmed(), Qt::CaseInsensitive);
}

void IncidentsDialog::showIncidents() {
    QJsonArray shown;
    for (const QJsonValueConstRef incident : std::as_const(incidents_)) {
        if (passesFilters(incident.toObject()))
            shown.append(incident.toObject());
    }
    const bool filtered = !incidents_.isEmpty() || severity_->currentIndex() > 0;
    setEmptyText(view_, filtered ? tr("No incident matches the filters.") : tr("There are no open incidents."));
    if (shown != model_->rows())
        model_->setRows(shown);
    if (!view_->selectionModel()->hasSelection())
        view_->setCurrentIndex(model_->index(0, 0));
    showSelection();
}

QJsonObject IncidentsDialog::current() const {
    return model_->rowAt(view_->currentIndex().row());
}

std::optional<ProcessView> IncidentsDialog::currentProcess() const {
    const QJsonObject incident = current();
    for (const ProcessView& process : link_.processes()) {
        if (incident["Process"] == (process.isCapture ? "capture" : "apply") && incident["ProcessID"] == process.id)
            return process;
    }
    return std::nullopt;
}

void IncidentsDialog::showSelection() {
    const std::optional<ProcessView> process = currentProcess();
    const IncidentDetails::Remedy remedy = process ? remedyFor(current(), *process) : IncidentDetails::Remedy::None;
    details_->setIncident(current(), remedy);
    more_->setEnabled(process.has_value());
    compare_->setVisible(remedy == IncidentDetails::Remedy::Compare);
    goToProcess_->setEnabled(process.has_value());
    fix_->setVisible(process && process->state == ProcessView::State::Failed);
    acknowledge_->setEnabled(!openIds(true).isEmpty());
    acknowledgeAll_->setEnabled(!openIds(false).isEmpty());
}

QList<qint64> IncidentsDialog::openIds(bool selectedOnly) const {
    QList<qint64> ids;
    for (int row = 0; row < model_->rowCount(); ++row) {
        const QJsonObject incident = model_->rowAt(row);
        if (!incident["Acknowledged"].toBool() && (!selectedOnly || view_->selectionModel()->isRowSelected(row)))
            ids.append(incident["ID"].toInteger());
    }
    return ids;
}

// One by one, so that none is closed that the user has not seen.
void IncidentsDialog::acknowledge(QList<qint64> ids) {
    if (ids.isEmpty())
        return reload();
    const Command command{"incident", {{"acknowledge", QString()}, {"id", QString::number(ids.takeFirst())}}};
    writer_.run(command, [this, ids](const Answer& answer) {
        feedback_->report(answer);
        acknowledge(answer.exitStatus == 0 ? ids : QList<qint64>());
    });
}

void IncidentsDialog::goToProcess() {
    const std::optional<ProcessView> process = currentProcess();
    auto* main = qobject_cast<MainWindow*>(parentWidget());
    if (!process || !main)
        return;
    accept();
    main->showProcess(process->isCapture, process->id);
}

} // namespace twintrail
