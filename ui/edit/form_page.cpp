#include "ui/edit/form_page.h"

#include "ui/common/command_runner.h"
#include "ui/common/theme.h"
#include "ui/forms/parameter_form.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>

namespace twintrail {
namespace {

QStringList channelNamesIn(const QLineEdit& field) {
    return field.text().remove(' ').split(',', Qt::SkipEmptyParts);
}

} // namespace

FormPage::FormPage(ParameterForm* form) : form_(form) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(form_, 100);
    layout->addStretch(1);
    form_->setMaximumWidth(lines(this, 54));
    connect(form_, &ParameterForm::changed, this, &EditPage::changed);
}

void FormPage::offerChannels(EngineLink& link) {
    (new CommandRunner(link, this))->run({"notification", {parameterOfWord("list")}}, [this](const Answer& answer) {
        addChannelMenu(answer.json["Channels"].toArray());
    });
}

void FormPage::addChannelMenu(const QJsonArray& channels) {
    auto* field = form_->findChild<QLineEdit*>("notification");
    if (channels.isEmpty())
        return field->setPlaceholderText(tr("No channels yet; Settings adds them"));
    auto* menu = new QMenu(field);
    menu->setObjectName("channels");
    for (const auto& channel : channels) {
        const QString name = channel.toObject().value("Name").toString();
        QAction* tick = menu->addAction(name);
        tick->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, tick,
                [=] { tick->setChecked(channelNamesIn(*field).contains(name, Qt::CaseInsensitive)); });
        connect(tick, &QAction::triggered, this, [this, field, name](bool isTicked) {
            QStringList names = channelNamesIn(*field);
            names.removeIf([&](const QString& other) { return other.compare(name, Qt::CaseInsensitive) == 0; });
            form_->enter("notification", (isTicked ? names << name : names).join(", "));
        });
    }
    QAction* choose = field->addAction(icon("list"), QLineEdit::TrailingPosition);
    choose->setText(tr("Choose channels (Alt+Down)"));
    choose->setShortcut(Qt::ALT | Qt::Key_Down);
    choose->setShortcutContext(Qt::WidgetShortcut);
    connect(choose, &QAction::triggered, menu, [=] { menu->popup(field->mapToGlobal(field->rect().bottomLeft())); });
}

void FormPage::load(const StoredProcess& process) {
    form_->setValues(process.values);
}

ParameterWords FormPage::changes() const {
    return wordsOf(form_->changedValues());
}

bool FormPage::check() {
    return form_->check();
}

bool FormPage::mark(const QString& name, std::optional<int> /*rule*/, const QString& text) {
    return form_->markError(name, text);
}

} // namespace twintrail
