#include "ui/compare/task_editor.h"

#include "engine/api/answers.h"
#include "engine/model/error.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/json_view.h"
#include "ui/common/panes.h"
#include "ui/common/views.h"
#include "ui/compare/column_choice.h"
#include "ui/compare/task_masks.h"
#include "ui/forms/overwrite_check.h"
#include "ui/forms/parameter_text.h"
#include "ui/tables/table_tree.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTabWidget>

#include <set>

namespace twintrail {
namespace {

const Parameter* taskTablesParameter() {
    return &*std::ranges::find(ownCompareParameters(), std::string("tables"), &Parameter::name);
}

JsonRowsModel::Column previewedNames(const QString& title, const QString& field, const QString& textIfNone) {
    return {title, [field, textIfNone](const QJsonObject& table, int role) -> QVariant {
                if (role != Qt::DisplayRole || table["Columns"].toArray().isEmpty())
                    return {};
                const QStringList names = table[field].toVariant().toStringList();
                return names.isEmpty() ? textIfNone : names.join(", ");
            }};
}

} // namespace

CompareTaskEditor::CompareTaskEditor(EngineLink& link, const CompareTaskKey& task,
                                     const std::optional<FormValues>& stored, QWidget* parent)
    : ScreenDialog("taskEditor", stored ? tr("Edit the task %1").arg(task.name) : tr("Add a comparison task"), parent,
                   {62, 37}),
      capture_(task.capture), isNew_(!stored), seen_(stored.value_or(FormValues())), reader_(link, nullptr),
      runner_(link, nullptr), name_(new ParameterForm("nameForm", {&parameterNamed("taskname")})),
      masks_(new ParameterForm("tablesForm", {taskTablesParameter()})), pages_(new QTabWidget),
      tables_(new TableTree("taskTables", {tr("Compare")})), columns_(new CompareColumnChoice(link, task.capture)),
      preview_(newListView("preview", tr("What a run would compare"))), feedback_(new CommandFeedback),
      busy_(new BusyBar(runner_)), save_(newNonDefaultButton("save", tr("&Save"))) {
    forms_ = {masks_, &columns_->form()};
    pages_->setObjectName("pages");
    pages_->addTab(createTablesPage(), tr("&Tables"));
    pages_->addTab(columns_, tr("&Keys and columns"));
    addFormPage("rowsPage", tr("&Rows and schedule"),
                {&parameterNamed("deep"), &parameterNamed("where"), &parameterNamed("every"), &parameterNamed("at")});
    ParameterList rest = parametersIn({ParameterGroup::Task});
    std::erase_if(rest, [this](const Parameter* parameter) {
        return std::ranges::any_of(
            forms_, [&](const ParameterForm* form) { return form->has(QString::fromStdString(parameter->name)); });
    });
    addFormPage("advancedPage", tr("&Advanced"), rest);
    pages_->addTab(createPreviewPage(), tr("&Preview"));

    name_->setValues({{"taskname", task.name}});
    name_->setReadOnly("taskname", !isNew_);
    for (ParameterForm* form : std::as_const(forms_))
        form->setValues(stored.value_or(FormValues{{"tables", "%.%"}}));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(name_);
    layout->addWidget(pages_, 1);
    layout->addWidget(feedback_);
    layout->addLayout(createButtons());

    connect(masks_, &ParameterForm::changed, this, &CompareTaskEditor::tickTypedTables);
    connect(tables_, &TableTree::ticksChanged, this, &CompareTaskEditor::typeTickedTables);
    connect(columns_, &CompareColumnChoice::answered, feedback_, &CommandFeedback::report);
    connect(pages_, &QTabWidget::currentChanged, this, &CompareTaskEditor::showPage);
    readTables();
}

QWidget* CompareTaskEditor::createTablesPage() {
    auto* page = new QWidget;
    page->setObjectName("tablesPage");
    auto* reading = new BusyBar(reader_);
    reading->setText(tr("Reading the source's tables…"));
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(tables_, 1);
    layout->addWidget(reading);
    layout->addWidget(masks_);
    return page;
}

void CompareTaskEditor::addFormPage(const QString& objectName, const QString& title, const ParameterList& parameters) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addWidget(forms_.emplaceBack(new ParameterForm(objectName + "Form", parameters)));
    layout->addStretch();
    pages_->addTab(newScrollingPage(objectName, content), title);
}

QWidget* CompareTaskEditor::createPreviewPage() {
    previewed_ = new JsonRowsModel(
        {JsonRowsModel::field(tr("Apply"), "Apply"), JsonRowsModel::field(tr("Table"), "Table"),
         JsonRowsModel::field(tr("Target"), "Target"), previewedNames(tr("Key"), "Key", tr("(whole rows)")),
         previewedNames(tr("Compared columns"), "Columns", {}), JsonRowsModel::field(tr("Notes"), "Notes")},
        this);
    preview_->setModel(previewed_);
    setColumnWidths(preview_, {3.5, 10, 10, 7, 15});
    auto* page = new QWidget;
    page->setObjectName("previewPage");
    (new QVBoxLayout(page))->addWidget(preview_);
    return page;
}

QLayout* CompareTaskEditor::createButtons() {
    auto* json = newNonDefaultButton("showJson", tr("Show &JSON"));
    auto* cancel = newNonDefaultButton("close", tr("Cancel"));
    connect(json, &QPushButton::clicked, this, [this] { showCommandJson(command(), this); });
    connect(save_, &QPushButton::clicked, this, &CompareTaskEditor::save);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&runner_, &CommandRunner::busyChanged, this, [this](bool busy) {
        if (!busy)
            save_->setEnabled(true);
    });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(json);
    buttons->addWidget(busy_);
    buttons->addStretch(1);
    buttons->addWidget(save_);
    buttons->addWidget(cancel);
    return buttons;
}

void CompareTaskEditor::readTables() {
    reader_.run(compareCommandFor(capture_, "tables"), [this](const Answer& answer) {
        if (answer.exitStatus != 0)
            return feedback_->report(answer);
        listed_ = answer.json["Tables"].toArray();
        {
            const QScopedValueRollback following(isFollowing_, true);
            tables_->setTables(listed_);
        }
        tickTypedTables();
        if (pages_->currentWidget() == columns_)
            showPage();
    });
}

void CompareTaskEditor::tickTypedTables() try {
    if (isFollowing_)
        return;
    const QScopedValueRollback following(isFollowing_, true);
    tables_->setTicked(0, MaskPair{.include = masks_->values().value("tables", "")});
} catch (const Error&) {
    return; // It is half typed. Save marks what stays wrong.
}

void CompareTaskEditor::typeTickedTables() {
    if (isFollowing_ || listed_.isEmpty())
        return;
    const QScopedValueRollback following(isFollowing_, true);
    masks_->enter("tables", masksForTask(tables_->maskWriter(), tables_->tables(), tables_->ticked(0)));
}

void CompareTaskEditor::showPage() {
    if (pages_->currentWidget()->isAncestorOf(preview_))
        return preview();
    if (pages_->currentWidget() != columns_)
        return;
    const std::vector<TableName> names = tables_->ticked(0);
    const std::set<TableName> ticked(names.begin(), names.end());
    QJsonArray tables;
    for (const QJsonValue table : std::as_const(listed_)) {
        if (ticked.contains(listedTableName(table)))
            tables.append(table);
    }
    columns_->setTables(tables);
}

bool CompareTaskEditor::mark(const QString& name, const QString& text) {
    for (ParameterForm* form : std::as_const(forms_)) {
        if (form->has(name)) {
            turnTo(form);
            return form->markError(name, text);
        }
    }
    return name_->markError(name, text);
}

void CompareTaskEditor::turnTo(const QWidget* form) {
    for (int page = 0; page < pages_->count(); ++page) {
        if (pages_->widget(page)->isAncestorOf(form))
            pages_->setCurrentIndex(page);
    }
}

bool CompareTaskEditor::check() {
    if (!name_->check())
        return false;
    for (ParameterForm* form : std::as_const(forms_)) {
        if (!form->check()) {
            turnTo(form);
            return false;
        }
        // One at a time, so that the mistake has a field.
        const FormValues values = form->values();
        for (auto value = values.begin(); value != values.end(); ++value) {
            try {
                taskSettingsFrom({{value.key(), value.value()}});
            } catch (const Error& error) {
                return !mark(value.key(), failedAnswer(error).text);
            }
        }
    }
    return masks_->values().contains("tables") || !mark("tables", tr("Tick at least one table."));
}

FormValues CompareTaskEditor::valuesToSave() const {
    FormValues values;
    for (const ParameterForm* form : forms_)
        values.insert(isNew_ ? form->values() : form->changedValues());
    return values;
}

Command CompareTaskEditor::command() const {
    return CompareTaskKey{capture_, taskName()}.command(isNew_ ? "add" : "alter", valuesToSave());
}

QString CompareTaskEditor::taskName() const {
    return name_->values().value("taskname", QString::fromStdString(parameterNamed("taskname").defaultValue));
}

void CompareTaskEditor::send(const Command& command, const QString& doing, std::function<void(const Answer&)> done) {
    feedback_->clear();
    busy_->setText(doing);
    runner_.run(command, [this, done = std::move(done)](const Answer& answer) {
        if (answer.exitStatus == 0)
            done(answer);
        else if (!mark(answer.json["Parameter"].toString(), refusalText(answer)))
            feedback_->report({answer.exitStatus, refusalText(answer), answer.json});
    });
}

void CompareTaskEditor::preview() {
    previewed_->setRows({});
    setEmptyText(preview_, {});
    if (!save_->isEnabled() || !check())
        return;
    send(withValues(command(), {{"preview", "1"}}), tr("Reading both databases' tables…"),
         [this](const Answer& answer) {
             QJsonArray rows;
             for (const QJsonValue apply : answer.json["Applies"].toArray()) {
                 for (const QJsonValue table : apply["Tables"].toArray()) {
                     QJsonObject row = table.toObject();
                     row["Apply"] = apply["ID"];
                     rows.append(row);
                 }
             }
             previewed_->setRows(rows);
             setEmptyText(preview_, tr("No table would be compared."));
             feedback_->report(answer);
         });
}

void CompareTaskEditor::save() {
    if (!check())
        return;
    const auto store = [this, command = command(), name = taskName()] {
        send(command, tr("Saving…"), [this, name](const Answer& answer) {
            Q_EMIT saved(name, answer);
            accept();
        });
        save_->setEnabled(false);
    };
    if (isNew_)
        return store();
    const OverwriteCheck overwriting{CompareTaskKey{capture_, taskName()}.command("status"), parametersShownIn,
                                     wordsOf(seen_), wordsOf(valuesToSave())};
    busy_->setText(tr("Saving…"));
    overwriting.run(this, &runner_, feedback_, store);
    save_->setEnabled(false);
}

} // namespace twintrail
