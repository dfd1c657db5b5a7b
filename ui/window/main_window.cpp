#include "ui/window/main_window.h"

#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/labels.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/screens.h"
#include "ui/notifications/desktop_notices.h"
#include "ui/window/close_question.h"
#include "ui/window/header_bar.h"
#include "ui/window/process_screens.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QJsonArray>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QShortcut>
#include <QStatusBar>

#include <algorithm>

namespace twintrail {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr std::chrono::seconds incidentCountInterval{2};

} // namespace

MainWindow::MainWindow(SessionOpener opener)
    : link_(std::move(opener)), header_(new HeaderBar), outage_(new Banner("outage", tr("No engine"), Tone::Bad)),
      demoNote_(new Banner("demoBanner", tr("About the demo"), Tone::Busy)), feedback_(new CommandFeedback),
      screens_(new ProcessScreens(link_)), footer_(new TextLabel("footer", Tone::Muted)) {
    setObjectName("mainWindow");
    setWindowTitle("Twintrail");
    setWindowIcon(QIcon(":/icons/twintrail.svg"));

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(header_);
    layout->addWidget(createMessages());
    layout->addWidget(screens_, 1);
    scaleFont(footer_, 0.9);
    footer_->setContentsMargins(lines(this, 1.3), 0, 0, 0);
    statusBar()->addWidget(footer_, 1);

    connectHeader();
    connect(screens_, &ProcessScreens::demoRequested, this, &MainWindow::demoRequested);
    connect(&link_, &EngineLink::statusArrived, this, &MainWindow::showStatus);
    connect(&link_, &EngineLink::failed, this, &MainWindow::showOutage);
    connect(&link_, &EngineLink::closed, this, &MainWindow::finished);
    connect(new QShortcut(Qt::CTRL | Qt::Key_Q, this), &QShortcut::activated, this, &QWidget::close);

    setMinimumHeight(lines(this, 24));
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(lines(this, 78), lines(this, 44)).boundedTo(screen()->availableSize()));
    link_.open();
}

// The screens use the link, which would end before the window's children do.
MainWindow::~MainWindow() {
    while (auto* dialog = findChild<QDialog*>())
        delete dialog;
    delete takeCentralWidget();
}

void MainWindow::connectHeader() {
    connect(header_, &HeaderBar::requestedForAll, this, &MainWindow::sendToAll);
    connect(header_, &HeaderBar::setupRequested, this, [this] { openSetup(link_, this); });
    connect(header_, &HeaderBar::incidentsRequested, this, [this] { openIncidents(link_, this); });
    connect(header_, &HeaderBar::settingsRequested, this, [this] { openSettings(link_, this); });
    connect(header_, &HeaderBar::searchChanged, screens_, &ProcessScreens::setSearch);
    connect(header_, &HeaderBar::compactChosen, screens_, &ProcessScreens::setCompact);
}

void MainWindow::showProcess(bool isCapture, int id) {
    activateWindow();
    header_->clearSearch();
    screens_->showProcess(isCapture, id);
}

QWidget* MainWindow::createMessages() {
    auto* reopen = newButton("reopen", tr("Start the &engine"));
    connect(reopen, &QPushButton::clicked, &link_, &EngineLink::open);
    outage_->addCopyButton();
    outage_->addButton(reopen);

    auto* messages = new QWidget;
    messages->setObjectName("messages");
    auto* layout = new QVBoxLayout(messages);
    layout->setContentsMargins(lines(this, 1.4), 0, lines(this, 1.4), 0);
    layout->setSpacing(0);
    // The gap above a message belongs to it, so that it goes when the message does.
    for (QWidget* message :
         std::initializer_list<QWidget*>{outage_, demoNote_, DesktopNotices::create(link_), feedback_}) {
        message->setContentsMargins(0, lines(this, 1.2), 0, 0);
        layout->addWidget(message);
    }
    return messages;
}

void MainWindow::showStatus(const QList<ProcessView>& processes) {
    processesRun_ = std::ranges::any_of(processes, &ProcessView::isStoppable);
    if (inBackground_) {
        if (!processesRun_ || link_.kind() != Session::Kind::Hosted)
            link_.close();
        return;
    }
    showSession();
    outage_->setText({});
    header_->setProcesses(processes);
    screens_->setProcesses(processes);
    header_->setCompact(screens_->isCompact());
    countIncidents();
}

void MainWindow::countIncidents() {
    if (!nextIncidentCount_.hasExpired())
        return;
    nextIncidentCount_.setRemainingTime(incidentCountInterval);
    link_.ask({"incident", {{"list", QString()}}}, [this](const Answer& answer) {
        if (answer.exitStatus == 0)
            header_->setOpenIncidents(answer.json["Incidents"].toArray());
    });
}

void MainWindow::showSession() {
    const QString engine = link_.kind() == Session::Kind::Attached ? tr("Attached to a running engine")
                                                                   : tr("The engine runs in this window");
    footer_->setText(tr("%1 · Workspace %2").arg(engine, link_.workspace()));
    if (link_.kind() != Session::Kind::Demo)
        return;
    setWindowTitle(tr("Twintrail demo"));
    demoNote_->setText(tr(
        "This is the demo: a shop keeps taking orders in shop.db, and Twintrail keeps reporting.db equal to "
        "it. Stop the apply for a while, then run it and watch it catch up. Closing the window removes both files."));
}

void MainWindow::showOutage(const QString& message) {
    outage_->setText(message);
    footer_->clear();
    header_->setProcesses({});
    screens_->showOutage();
}

void MainWindow::sendToAll(const QString& verb) {
    feedback_->clear();
    link_.send({verb}, this, [this](const Answer& answer) { feedback_->report(answer); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!processesRun_ || link_.kind() != Session::Kind::Hosted)
        return event->setAccepted(leave(false));
    event->ignore();
    if (const auto* asked = findChild<CloseQuestion*>(); asked && asked->isVisible())
        return;
    auto* question = new CloseQuestion(this);
    connect(question, &CloseQuestion::stopChosen, this, [this] { leave(false); });
    connect(question, &CloseQuestion::backgroundChosen, this, [this] { leave(true); });
    question->open();
}

bool MainWindow::leave(bool keepEngine) {
    QList<QPointer<ScreenDialog>> dialogs;
    for (ScreenDialog* dialog : findChildren<ScreenDialog*>())
        dialogs.prepend(dialog);
    for (const QPointer<ScreenDialog>& dialog : std::as_const(dialogs)) {
        if (dialog && dialog->isVisible() && !dialog->close())
            return false;
    }
    QSettings().setValue(geometryKey, saveGeometry());
    hide();
    inBackground_ = keepEngine;
    if (!keepEngine)
        link_.close();
    return true;
}

} // namespace twintrail
