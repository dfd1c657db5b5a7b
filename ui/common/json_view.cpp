#include "ui/common/json_view.h"

#include "engine/control/command_table.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/sql_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QJsonDocument>
#include <QPushButton>
#include <QRegularExpression>

namespace twintrail {
namespace {

bool namesASecret(const QString& verb, const QString& name) {
    const std::string wanted = name.toLower().toStdString();
    for (const CommandSpec* spec : commandsOf(verb.toStdString())) {
        for (const Parameter& own : spec->ownParameters) {
            if (own.name == wanted && own.type == ParameterType::Secret)
                return true;
        }
    }
    const Parameter* parameter = findParameter(wanted);
    return parameter && parameter->type == ParameterType::Secret;
}

Command withSecretsMasked(Command command) {
    static const QRegularExpression passwordInUrl("(://[^:/@]*:).*(@)");
    static const QRegularExpression passwordInQuery("([?&]password=)[^&]*", QRegularExpression::CaseInsensitiveOption);
    for (auto& [name, value] : command.parameters) {
        if (!value.isEmpty() && namesASecret(command.verb, name))
            value = "********";
        else if (value.contains("://"))
            value.replace(passwordInUrl, "\\1********\\2").replace(passwordInQuery, "\\1********");
    }
    return command;
}

} // namespace

void showCommandJson(const Command& command, QWidget* parent) {
    const QString title = QApplication::translate("JsonView", "The command as JSON");
    auto* dialog = new ScreenDialog("commandJson", title, parent, {36, 26});
    TextLabel* note =
        newParagraph("note", Tone::Muted,
                     QApplication::translate("JsonView", "The REST API takes this as it is. Secrets are masked."));
    auto* json = new SqlView("json", title);
    json->setText(QJsonDocument(withSecretsMasked(command).toJson()).toJson());
    auto* close = newButton("close", QApplication::translate("JsonView", "Close"));
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);

    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(note);
    layout->addWidget(json, 1);
    layout->addWidget(close, 0, Qt::AlignRight);
    dialog->show();
}

} // namespace twintrail
