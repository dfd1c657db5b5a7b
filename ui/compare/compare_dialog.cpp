#include "ui/compare/compare_dialog.h"

#include "engine/control/compare/task_values.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/engine_link.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/compare/compare_text.h"
#include "ui/compare/csv_choice.h"
#include "ui/compare/task_choice.h"
#include "ui/compare/task_editor.h"
#include "ui/compare/task_page.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace twintrail {
namespace {

constexpr std::chrono::milliseconds pauseWhileRunning{300};
constexpr std::chrono::milliseconds pauseWhileIdle{1500};

} // namespace

CompareDialog::CompareDialog(EngineLink& link, int capture, QWidget* parent)
    : ScreenDialog("compareDialog", tr("Compare"), parent, {72, 38}), link_(link), capture_(capture),
      reader_(link, nullptr), tableReader_(link, nullptr), writer_(link, nullptr), tabs_(new QTabBar),
      pages_(new QStackedWidget), page_(new CompareTaskPage(link)),
      unread_(new Banner("unread", tr("Refusal"), Tone::Bad)),
      noTables_(new Banner("noTables", tr("Refusal"), Tone::Warning)),
      exported_(new Banner("exported", tr("Export"), Tone::Good)), feedback_(new CommandFeedback),
      busy_(new BusyBar(writer_)),
      first_(newNonDefaultButton("compareAll", tr("&Compare all tables"), icon("compare"))),
      edit_(newNonDefaultButton("editTask", tr("&Edit task…"), icon("edit"))),
      remove_(newNonDefaultButton("removeTask", tr("Rem&ove task…"), icon("close"))),
      export_(newNonDefaultButton("export", tr("E&xport report…"), icon("export"))) {
    for (const ProcessView& process : link.processes()) {
        if (process.isCapture && process.id == capture)
            setWindowTitle(tr("Compare: %1").arg(CardText::title(process)));
    }
    tabs_->setObjectName("tasks");
    tabs_->setAccessibleName(tr("Tasks"));
    tabs_->setExpanding(false);
    tabs_->setIconSize(QSize(1, 1) * lines(this, 1));
    tabs_->hide();
    pages_->addWidget(new QWidget); // Until it is known whether there are tasks.
    pages_->addWidget(start_ = createStart());
    pages_->addWidget(page_);
    unread_->addCopyButton();
    noTables_->addCopyButton();
    exported_->addDismissButton();

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tabs_);
    layout->addWidget(pages_, 1);
    for (QWidget* message : QWidgetList{unread_, noTables_, feedback_, exported_})
        layout->addWidget(message);
    layout->addLayout(createButtons());

    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &CompareDialog::poll);
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        feedback_->clear();
        showTask();
    });
    connect(&writer_, &CommandRunner::cancelled, this, &CompareDialog::poll);
    connect(&writer_, &CommandRunner::busyChanged, first_, &QWidget::setDisabled);
    connect(page_, &CompareTaskPage::runStarted, this, [this] {
        feedback_->clear();
        poll();
        readTables();
    });
    connect(page_, &CompareTaskPage::stopRequested, this,
            [this] { act(page_->task().command("stop"), tr("Stopping…")); });
    readTables();
}

QWidget* CompareDialog::createStart() {
    auto* heading = new TextLabel("purpose", Tone::Plain, tr("Is the target equal to the source?"));
    scaleFont(heading, 1.7, QFont::Bold);
    TextLabel* method = newParagraph(
        "method", Tone::Muted,
        tr("A comparison reads both databases row by row while replication goes on, and changes nothing. To compare "
           "a sample, leave columns out or set a schedule, add a task."));
    method->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    method->setFixedSize(lines(this, 36), lines(this, 4));
    first_->setMinimumSize(lines(this, 15), lines(this, 2.5));
    scaleFont(first_, 1, QFont::Bold);
    connect(first_, &QPushButton::clicked, this, &CompareDialog::compareForTheFirstTime);

    auto* start = new QWidget;
    start->setFocusProxy(first_);
    auto* layout = new QVBoxLayout(start);
    layout->setSpacing(lines(this, 0.6));
    layout->addStretch(2);
    for (QWidget* part : QWidgetList{new IconLabel(4, icon("compare", Tone::Busy)), heading, method, first_})
        layout->addWidget(part, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return start;
}

QLayout* CompareDialog::createButtons() {
    auto* add = newNonDefaultButton("addTask", tr("&Add task…"), icon("add"));
    auto* refresh = newNonDefaultButton("refresh", tr("Re&fresh"));
    refresh->setToolTip(tr("Reads the source's list of tables again. The results are always up to date."));
    auto* close = newNonDefaultButton("close", tr("Close"));
    connect(add, &QPushButton::clicked, this, [this] { openEditor(true); });
    connect(edit_, &QPushButton::clicked, this, [this] { openEditor(false); });
    connect(remove_, &QPushButton::clicked, this, &CompareDialog::removeTask);
    connect(export_, &QPushButton::clicked, this, [this] {
        chooseCompareCsv(this, tr("Export the report"), "comparison-" + page_->task().name,
                         [this](const QString& file) { exportReport(file); });
    });
    connect(refresh, &QPushButton::clicked, this, &CompareDialog::readTables);
    connect(refresh, &QPushButton::clicked, this, &CompareDialog::poll);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    auto* buttons = new QHBoxLayout;
    for (QWidget* widget : QWidgetList{add, edit_, remove_, busy_})
        buttons->addWidget(widget);
    buttons->addStretch(1);
    for (QWidget* widget : QWidgetList{refresh, export_, close})
        buttons->addWidget(widget);
    for (QWidget* needsTask : QWidgetList{edit_, remove_, export_})
        needsTask->setEnabled(false);
    return buttons;
}

void CompareDialog::offer(const QStringList& tables) {
    offered_ = tables;
    hasOffer_ = true;
    first_->setText(tables.isEmpty() ? tr("&Compare all tables")
                                     : tr("&Compare these tables (%L1)").arg(tables.size()));
    poll();
}

void CompareDialog::poll() {
    pause_.stop();
    reader_.run(compareCommandFor(capture_, "list"), [this](const Answer& answer) {
        if (wasRead(answer))
            showTasks(answer.json["Tasks"].toArray());
    });
}

bool CompareDialog::wasRead(const Answer& answer) {
    unread_->setText(answer.exitStatus == 0 ? QString() : answer.text);
    if (answer.exitStatus != 0)
        pause_.start(pauseWhileIdle);
    return answer.exitStatus == 0;
}

void CompareDialog::showTasks(const QJsonArray& tasks) {
    const bool takesOffer = hasOffer_ && !tasks.isEmpty();
    QString wanted = std::exchange(taskToShow_, {});
    if (wanted.isEmpty())
        wanted = takesOffer ? taskCovering(tasks, offered_) : page_->task().name;
    showTasksAsTabs(*tabs_, tasks, wanted);
    if (QWidget* page = tasks.isEmpty() ? start_ : page_; page != pages_->currentWidget()) {
        pages_->setCurrentWidget(page);
        page->setFocus();
    }
    showTask();
    if (takesOffer) {
        page_->tickOnly(offered_);
        hasOffer_ = false;
    }
}

void CompareDialog::showTask() {
    const CompareTaskKey task{capture_, tabs_->tabData(tabs_->currentIndex()).toString()};
    if (task.name != page_->task().name) {
        page_->setTask(task);
        edit_->setEnabled(false);
        export_->setEnabled(false);
    }
    remove_->setEnabled(!task.name.isEmpty());
    if (task.name.isEmpty())
        return pause_.start(pauseWhileIdle);
    pause_.stop();
    reader_.run(task.command("status"), [this](const Answer& answer) {
        if (!wasRead(answer))
            return;
        page_->setStatus(CompareStatus(answer.json));
        edit_->setEnabled(!page_->status().isResync());
        export_->setEnabled(page_->canExport());
        pause_.start(page_->status().isRunning() ? pauseWhileRunning : pauseWhileIdle);
    });
}

void CompareDialog::readTables() {
    tableReader_.run(compareCommandFor(capture_, "tables"), [this](const Answer& answer) {
        const bool isRead = answer.exitStatus == 0;
        noTables_->setText(isRead ? QString() : tr("The source's tables could not be listed: %1").arg(answer.text));
        if (isRead)
            page_->setTables(answer.json["Tables"].toArray());
    });
}

void CompareDialog::act(const Command& command, const QString& doing, std::function<void(const Answer&)> done) {
    feedback_->clear();
    exported_->setText({});
    busy_->setText(doing);
    writer_.run(command, [this, done = std::move(done)](const Answer& answer) {
        feedback_->report(answer);
        if (answer.exitStatus == 0 && done)
            done(answer);
        poll();
    });
}

// The task covers every table even if only some are compared now, so that it serves the next time too.
void CompareDialog::compareForTheFirstTime() {
    const CompareTaskKey task{capture_, QString::fromStdString(parameterNamed("taskname").defaultValue)};
    FormValues order{{"mode", "full"}};
    if (!offered_.isEmpty())
        order["tables"] = QString::fromStdString(exactMasks(tablesNamed(offered_)));
    hasOffer_ = true;
    act(task.command("add", {{"tables", "%.%"}}), tr("Adding the task…"),
        [this, run = task.command("run", order)](const Answer&) { act(run, tr("Starting…")); });
}

void CompareDialog::openEditor(bool isNew) {
    const CompareTaskKey task = isNew ? CompareTaskKey{capture_, freeTaskName(*tabs_)} : page_->task();
    auto* editor =
        new CompareTaskEditor(link_, task, isNew ? std::nullopt : std::optional(page_->status().parameters), this);
    connect(editor, &CompareTaskEditor::saved, this, [this](const QString& name, const Answer& answer) {
        taskToShow_ = name;
        feedback_->report(answer);
        poll();
        readTables();
    });
    editor->show();
}

void CompareDialog::removeTask() {
    const CompareTaskKey task = page_->task();
    QString text = tr("Remove the task %1 with its results? No row in either database is changed.").arg(task.name);
    if (page_->status().isResync())
        text += ' ' + tr("This ends the resynchronisation without a proof that its tables are equal.");
    askBefore(this, tr("Remove task"), text, tr("Remove"),
              [this, task] { act(task.command("remove"), tr("Removing…")); });
}

void CompareDialog::exportReport(const QString& file) {
    act(page_->task().command("status", {{"file", file}}), tr("Exporting…"), [this](const Answer& answer) {
        exported_->setText(tr("The report is exported to %1").arg(answer.json["File"].toString()));
    });
}

} // namespace twintrail
