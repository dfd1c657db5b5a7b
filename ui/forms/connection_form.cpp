#include "ui/forms/connection_form.h"

#include "engine/api/answers.h"
#include "engine/api/process_view.h"
#include "engine/connectors/registry.h"
#include "engine/control/parameters/connection_url.h"
#include "engine/model/text.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_runner.h"
#include "ui/forms/parameter_field.h"
#include "ui/forms/parameter_text.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace twintrail {
namespace {

Parameter databaseChoice(Role role) {
    Parameter choice = parameterNamed("dbtype");
    std::erase_if(choice.choices, [role](const std::string& dbtype) {
        const Connector& connector = connectorFor(dbtype);
        return role == Role::Capture ? !connector.openSource : !connector.openTarget;
    });
    return choice;
}

ParameterList connectionFields(Role role) {
    static const Parameter sources = databaseChoice(Role::Capture);
    static const Parameter targets = databaseChoice(Role::Apply);
    ParameterList fields{role == Role::Capture ? &sources : &targets};
    for (const Parameter* parameter : parametersIn({ParameterGroup::Connection})) {
        if (parameter->name != "dbtype" && parameter->name != "url")
            fields.push_back(parameter);
    }
    // It is no part of the address, whatever later connectors add to that.
    std::ranges::stable_partition(fields, [](const Parameter* parameter) { return parameter->name != "environment"; });
    return fields;
}

} // namespace

ConnectionForm::ConnectionForm(EngineLink& link, Role role)
    : ParameterForm("connection", connectionFields(role), Advanced::Folded), role_(role),
      runner_(new CommandRunner(link, this)), url_(new QLineEdit),
      urlError_(new Banner("urlError", tr("What is wrong with the URL"), Tone::Bad)),
      urlWarnings_(new Banner("urlWarnings", tr("Warnings"), Tone::Warning)),
      passed_(new Banner("testPassed", tr("Outcome of the test"), Tone::Good)),
      failed_(new Banner("testFailed", tr("Outcome of the test"), Tone::Bad)) {
    addUrlRow();
    addTestRows();
    setFocusProxy(field("dbtype"));
    setValues({});
    connect(this, &ParameterForm::changed, this, &ConnectionForm::forgetTest);
}

void ConnectionForm::addUrlRow() {
    url_->setObjectName("url");
    url_->setAccessibleName(labelOf(parameterNamed("url")));
    url_->setPlaceholderText(tr("Optional: paste one, and it fills in the fields below"));
    connect(url_, &QLineEdit::editingFinished, this, &ConnectionForm::takeUrl);
    connect(url_, &QLineEdit::textEdited, this, [this] { urlError_->setText({}); });
    auto* column = new QVBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{url_, urlError_, urlWarnings_})
        column->addWidget(part);
    auto* label = new QLabel(url_->accessibleName());
    label->setFixedHeight(url_->sizeHint().height());
    rows()->insertRow(1, label, column);
    setTabOrder(field("dbtype")->editor(), url_);
}

void ConnectionForm::addTestRows() {
    auto* button = newNonDefaultButton("testConnection", tr("&Test connection"), icon("database"));
    connect(button, &QPushButton::clicked, this, &ConnectionForm::test);
    auto* busy = new BusyBar(*runner_);
    busy->setText(tr("Connecting…"));
    failed_->addCopyButton();
    auto* line = new QHBoxLayout;
    line->addWidget(button);
    line->addWidget(busy, 1);
    line->addStretch();
    auto* column = new QVBoxLayout;
    column->setSpacing(lines(this, 0.5));
    column->addLayout(line);
    column->addWidget(passed_);
    column->addWidget(failed_);
    rows()->addRow(QString(), column);
}

void ConnectionForm::arrange() {
    ParameterForm::arrange();
    if (dbType().isEmpty())
        return;
    const Connector& connector = connectorFor(dbType().toStdString());
    field("dbtype")->setHelp(connector.testedAgainst.empty()
                                 ? tr("Not yet run against a real server.")
                                 : tr("Tested against %1.").arg(QString::fromStdString(connector.testedAgainst)));
    const QString fileHelp = role_ == Role::Capture ? tr("The database's file.")
                                                    : tr("The database's file. One that does not exist is created.");
    field("dbname")->setHelp(connector.isFile ? fileHelp : tr("The database's name."));
}

void ConnectionForm::setStoredProcess(const ProcessView& process) {
    storedId_ = process.id;
}

bool ConnectionForm::takeUrl() {
    if (url_->text().trimmed().isEmpty())
        return true;
    try {
        Warnings warnings;
        const ParameterValues values = parametersOfUrl(url_->text().toStdString(), warnings);
        if (std::ranges::count(field("dbtype")->parameter().choices, values.at("dbtype")) == 0) {
            const QString title = QString::fromStdString(connectorFor(values.at("dbtype")).title);
            urlError_->setText(role_ == Role::Capture ? tr("%1 cannot be a source.").arg(title)
                                                      : tr("%1 cannot be a target.").arg(title));
            return false;
        }
        for (const auto& [name, value] : values)
            enter(QString::fromStdString(name), QString::fromStdString(value));
        urlWarnings_->setText(QString::fromStdString(joined(warnings, "\n")));
        // It may show a password.
        url_->setText({});
        return true;
    } catch (const Error& error) {
        urlError_->setText(failedAnswer(error).text);
        return false;
    }
}

bool ConnectionForm::check() {
    if (takeUrl())
        return ParameterForm::check();
    url_->setFocus();
    return false;
}

void ConnectionForm::forgetTest() {
    runner_->cancel();
    passed_->setText({});
    failed_->setText({});
}

void ConnectionForm::test() {
    forgetTest();
    if (!check())
        return;
    FormValues parameters = storedId_ ? changedValues() : values();
    if (storedId_)
        parameters.insert(
            {{"process", role_ == Role::Capture ? "capture" : "apply"}, {"id", QString::number(*storedId_)}});
    else
        parameters["database"] = role_ == Role::Capture ? "source" : "target";
    runner_->run(withValues({"test"}, parameters), [this](const Answer& answer) {
        if (markRefusal(answer))
            return;
        Banner* outcome = answer.exitStatus == 0 ? passed_ : failed_;
        if (answer.exitStatus != 0)
            outcome->setText(refusalText(answer));
        else if (answer.json["Exists"].toBool(true))
            outcome->setText(tr("Connected to %1.").arg(answer.json["Database"].toString()));
        else
            outcome->setText(tr("%1 does not exist yet.").arg(answer.json["Database"].toString()));
        scrollTo(outcome);
    });
}

} // namespace twintrail
