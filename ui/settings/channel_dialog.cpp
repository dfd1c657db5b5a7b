#include "ui/settings/channel_dialog.h"

#include "engine/control/command_table.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/theme.h"
#include "ui/forms/overwrite_check.h"
#include "ui/forms/parameter_form.h"
#include "ui/forms/parameter_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QJsonArray>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace twintrail {
namespace {

ParameterList parametersOfChannel(const QString& type) {
    QStringList names{"name", "severity"};
    if (type == "webhook")
        names << "url"
              << "heartbeat";
    if (type == "email")
        names << "to"
              << "from"
              << "server"
              << "port"
              << "tls";
    if (type != "desktop")
        names << "user"
              << "password"
              << "passwordenv"
              << "passwordfile"
              << "sslrootcert";
    const CommandSpec& spec = *commandsOf("notification").front();
    ParameterList parameters;
    for (const QString& name : std::as_const(names))
        parameters.push_back(&spec.parameter(name.toStdString()));
    return parameters;
}

FormValues storedValuesOfChannel(const QJsonObject& channel) {
    FormValues values{{"name", channel["Name"].toString()}, {"url", "********"}};
    const QJsonObject stored = channel["Parameters"].toObject();
    for (const QString& name : stored.keys())
        values[name] = stored[name].toString();
    if (stored.contains("user") && !stored.contains("passwordenv") && !stored.contains("passwordfile"))
        values["password"] = "********";
    return values;
}

ParameterWords settingsOfChannel(const Answer& list, const QString& name) {
    for (const QJsonValue channel : list.json["Channels"].toArray()) {
        if (channel["Name"] == name)
            return wordsOf(storedValuesOfChannel(channel.toObject()));
    }
    return {};
}

} // namespace

ChannelDialog::ChannelDialog(EngineLink& link, QJsonObject channel, QWidget* parent)
    : ScreenDialog("channelDialog", channel.isEmpty() ? tr("Add a channel") : tr("Change the channel"), parent,
                   {44, 31}),
      runner_(link, nullptr), channel_(std::move(channel)), type_(new QComboBox), area_(new QScrollArea),
      feedback_(new CommandFeedback) {
    type_->setObjectName("type");
    for (const char* type : {"desktop", "webhook", "email"})
        type_->addItem(titleOfType(type), type);
    type_->setCurrentIndex(std::max(type_->findData(channel_.value("Type").toString()), 0));
    type_->setEnabled(channel_.isEmpty());
    type_->setMinimumWidth(lines(this, 12));
    auto* typeLabel = new QLabel(tr("Send &by"));
    typeLabel->setBuddy(type_);
    area_->setWidgetResizable(true);
    area_->setFocusPolicy(Qt::NoFocus);
    auto* save = newButton("save", tr("&Save"));
    save->setDefault(true);
    auto* close = newButton("close", tr("Cancel"));
    connect(type_, &QComboBox::currentIndexChanged, this, &ChannelDialog::showForm);
    connect(save, &QPushButton::clicked, this, &ChannelDialog::save);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(&runner_, &CommandRunner::busyChanged, save, &QWidget::setDisabled);

    auto* typeLine = new QHBoxLayout;
    typeLine->addWidget(typeLabel);
    typeLine->addWidget(type_);
    typeLine->addStretch();
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(new BusyBar(runner_));
    buttons->addStretch();
    buttons->addWidget(save);
    buttons->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(typeLine);
    layout->addWidget(area_, 1);
    layout->addWidget(feedback_);
    layout->addLayout(buttons);
    showForm();
}

QString ChannelDialog::titleOfType(const QString& type) {
    if (type == "desktop")
        return tr("Desktop message");
    return type == "webhook" ? tr("Webhook") : tr("E-mail");
}

void ChannelDialog::showForm() {
    const FormValues typed = form_ ? form_->values() : FormValues();
    form_ = new ParameterForm("channelForm", parametersOfChannel(type_->currentData().toString()),
                              ParameterForm::Advanced::Folded);
    form_->layout()->setContentsMargins(QMargins() + lines(this, 0.8));
    if (!channel_.isEmpty()) {
        form_->setValues(storedValuesOfChannel(channel_));
        form_->setReadOnly("name");
    }
    for (const char* shared : {"name", "severity"}) {
        if (typed.contains(shared))
            form_->enter(shared, typed[shared]);
    }
    area_->setWidget(form_);
    // New fields would come after the buttons.
    QWidget* previous = type_;
    for (QWidget* field : form_->findChildren<QWidget*>()) {
        if ((field->focusPolicy() & Qt::TabFocus) != 0 && field->window() == this && !field->focusProxy())
            setTabOrder(std::exchange(previous, field), field);
    }
    feedback_->clear();
}

void ChannelDialog::save() {
    feedback_->clear();
    if (!form_->check())
        return;
    const bool isNew = channel_.isEmpty();
    FormValues values = isNew ? form_->values() : form_->changedValues();
    const QString name = values["name"] = form_->values().value("name");
    values["type"] = type_->currentData().toString();
    const Command command = withValues({"notification", {{isNew ? "add" : "alter", QString()}}}, values);
    const auto store = [this, command, name] {
        runner_.run(command, [this, name](const Answer& answer) {
            if (answer.exitStatus == 0) {
                Q_EMIT saved(name, answer);
                accept();
            } else if (!form_->markRefusal(answer)) {
                feedback_->report({answer.exitStatus, refusalText(answer)});
            }
        });
    };
    if (isNew)
        return store();
    const OverwriteCheck check{{"notification", {{"list", QString()}}},
                               [name](const Answer& list) { return settingsOfChannel(list, name); },
                               wordsOf(storedValuesOfChannel(channel_)),
                               wordsOf(form_->changedValues())};
    check.run(this, &runner_, feedback_, store);
}

} // namespace twintrail
