#include "ui/details/details_tab.h"

#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/views.h"
#include "ui/details/process_watch.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTreeView>

namespace twintrail {

DetailsTab::DetailsTab(const QString& objectName, const ProcessWatch& watch, Pace pace)
    : watch_(watch), runner_(new CommandRunner(watch.link(), this)), feedback_(new CommandFeedback),
      body_(new QVBoxLayout), tools_(new QHBoxLayout), pace_(pace) {
    setObjectName(objectName);
    // A dark style's own pane is too light for muted text.
    setAutoFillBackground(true);
    auto* top = new QHBoxLayout;
    top->addLayout(tools_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(feedback_);
    layout->addLayout(body_, 1);

    if (pace == Pace::OnDemand) {
        auto* busy = new BusyBar(*runner_);
        busy->setText(tr("Reading…"));
        layout->addWidget(busy);
        QPushButton* again = newNonDefaultButton("refresh", tr("Refresh"), icon("reconnecting"));
        again->setShortcut(QKeySequence::Refresh);
        connect(again, &QPushButton::clicked, this, &DetailsTab::refresh);
        top->addWidget(again);
    }
    repeat_.setInterval(std::chrono::seconds(2));
    connect(&repeat_, &QTimer::timeout, this, [this] {
        if (!runner_->isBusy())
            refresh();
    });
}

void DetailsTab::refresh() {
    runner_->run(question(), [this](const Answer& answer) {
        // The only warnings of these commands tell a terminal how to turn the page.
        feedback_->report(answer.exitStatus == 0 ? Answer() : answer);
        if (answer.exitStatus == 0)
            present(answer.json);
    });
}

void DetailsTab::showEvent(QShowEvent* /*event*/) {
    refresh();
    if (pace_ == Pace::Live)
        repeat_.start();
}

void DetailsTab::hideEvent(QHideEvent* /*event*/) {
    repeat_.stop();
    runner_->cancel();
}

QTreeView* DetailsTab::newList(const QString& objectName, const QString& accessibleName, QAbstractItemModel* model,
                               std::initializer_list<double> widthsInLines, const QString& emptyText) {
    QTreeView* view = newListView(objectName, accessibleName);
    view->setModel(model);
    setColumnWidths(view, widthsInLines);
    setEmptyText(view, emptyText);
    return view;
}

} // namespace twintrail
