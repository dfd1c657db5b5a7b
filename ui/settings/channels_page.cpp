#include "ui/settings/channels_page.h"

#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/views.h"
#include "ui/settings/channel_dialog.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTimer>

namespace twintrail {
namespace {

constexpr std::chrono::seconds channelReloadInterval{3};

QString severitiesTaken(const QJsonObject& channel) {
    if (channel["Severity"] == "Error")
        return ChannelsPage::tr("Errors");
    return channel["Severity"] == "Warning" ? ChannelsPage::tr("Warnings, errors") : ChannelsPage::tr("Everything");
}

QString processesHeard(const QJsonObject& channel) {
    const QString names = channel["Processes"].toVariant().toStringList().join(", ");
    return names.isEmpty() ? ChannelsPage::tr("None") : names;
}

QVariant deliveryCell(const QJsonObject& channel, int role) {
    const bool failing = channel["Failing"].toBool();
    const qint64 delivered = channel["Delivered"].toInteger();
    if (role == Qt::DecorationRole && (failing || delivered > 0))
        return failing ? icon("failed", Tone::Bad) : icon("done", Tone::Good);
    if (role != Qt::DisplayRole)
        return {};
    if (failing)
        return ChannelsPage::tr("Failing, %L1 waiting").arg(channel["Waiting"].toInteger());
    return delivered > 0 ? ChannelsPage::tr("%L1 delivered").arg(delivered) : ChannelsPage::tr("Nothing sent yet");
}

} // namespace

ChannelsPage::ChannelsPage(EngineLink& link)
    : link_(link), reader_(link, nullptr), runner_(link, nullptr),
      model_(new JsonRowsModel(
          {JsonRowsModel::field(tr("Name"), "Name"),
           JsonRowsModel::text(
               tr("Type"), [](const QJsonObject& row) { return ChannelDialog::titleOfType(row["Type"].toString()); }),
           JsonRowsModel::field(tr("Destination"), "Destination"),
           JsonRowsModel::text(tr("Takes"), severitiesTaken),
           JsonRowsModel::text(tr("Chosen by"), processesHeard),
           {tr("Deliveries"), deliveryCell}},
          this)),
      view_(newListView("channels", tr("Notification channels"))),
      lastError_(new Banner("lastError", tr("Why the channel fails"), Tone::Warning)), busy_(new BusyBar(runner_)),
      feedback_(new CommandFeedback), result_(new Banner("result", tr("Result"), Tone::Good)) {
    model_->setKeyFields({"Name"});
    view_->setModel(model_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    setColumnWidths(view_, {6, 8.5, 12, 9.5, 7});
    setEmptyText(view_, tr("There is no channel yet, so nobody is told when replication fails."));
    lastError_->addCopyButton();

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        newParagraph("channelsNote", Tone::Muted,
                     tr("Every channel is told when a process has failed for good. It is told of a process's other "
                        "incidents if you choose it for that process, under Edit.")));
    layout->addWidget(view_, 1);
    layout->addLayout(createButtons());
    layout->addWidget(lastError_);
    layout->addWidget(feedback_);
    layout->addWidget(result_);

    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ChannelsPage::showSelection);
    connect(view_, &QTreeView::activated, this, [this] { edit(selected()); });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] {
        if (isVisible() && !reader_.isBusy())
            reload();
    });
    timer->start(channelReloadInterval);
    showSelection();
    reload();
}

QLayout* ChannelsPage::createButtons() {
    auto* add = newButton("add", tr("&Add…"), icon("add"));
    auto* change = newButton("change", tr("&Change…"), icon("edit"));
    auto* test = newButton("test", tr("Send a &test"), icon("incidents"));
    auto* remove = newButton("remove", tr("&Remove…"), icon("close"));
    needingSelection_ = {change, test, remove};
    connect(add, &QPushButton::clicked, this, [this] { edit({}); });
    connect(change, &QPushButton::clicked, this, [this] { edit(selected()); });
    connect(test, &QPushButton::clicked, this, &ChannelsPage::test);
    connect(remove, &QPushButton::clicked, this, &ChannelsPage::remove);
    auto* buttons = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{add, change, test, remove, busy_})
        buttons->addWidget(part);
    buttons->addStretch();
    return buttons;
}

void ChannelsPage::reload(const QString& nameToSelect) {
    reader_.run({"notification", {{"list", QString()}}}, [this, nameToSelect](const Answer& answer) {
        if (answer.exitStatus != 0)
            return feedback_->report(answer);
        model_->setRows(answer.json["Channels"].toArray());
        for (int row = 0; row < model_->rowCount(); ++row) {
            if (!view_->currentIndex().isValid() || model_->rowAt(row).value("Name") == nameToSelect)
                view_->setCurrentIndex(model_->index(row, 0));
        }
        showSelection();
    });
}

QJsonObject ChannelsPage::selected() const {
    return model_->rowAt(view_->currentIndex().row());
}

void ChannelsPage::showSelection() {
    const QJsonObject channel = selected();
    for (QPushButton* button : std::as_const(needingSelection_))
        button->setEnabled(!channel.isEmpty());
    lastError_->setText(channel["Failing"].toBool() && feedback_->isHidden() ? channel["LastError"].toString()
                                                                             : QString());
}

void ChannelsPage::edit(const QJsonObject& channel) {
    auto* dialog = new ChannelDialog(link_, channel, this);
    connect(dialog, &ChannelDialog::saved, this, [this](const QString& name, const Answer& answer) {
        feedback_->report(answer);
        result_->setText(tr("The channel %1 is saved. Send a test to be sure that it arrives.").arg(name));
        reload(name);
    });
    dialog->show();
}

void ChannelsPage::test() {
    const QString name = selected().value("Name").toString();
    send("test", name, tr("Sending…"), tr("The test was sent through %1.").arg(name));
}

void ChannelsPage::remove() {
    const QString name = selected().value("Name").toString();
    askBefore(this, tr("Remove the channel"),
              tr("Remove the channel %1, with its address and password? It is told of nothing from then on.").arg(name),
              tr("Remove"),
              [this, name] { send("remove", name, tr("Removing…"), tr("The channel %1 is removed.").arg(name)); });
}

void ChannelsPage::send(const QString& form, const QString& name, const QString& busyText, const QString& successText) {
    feedback_->clear();
    result_->setText({});
    busy_->setText(busyText);
    runner_.run({"notification", {{form, QString()}, {"name", name}}}, [this, successText](const Answer& answer) {
        feedback_->report(answer);
        result_->setText(answer.exitStatus == 0 ? successText : QString());
        reload();
    });
}

} // namespace twintrail
