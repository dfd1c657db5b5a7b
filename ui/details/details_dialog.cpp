#include "ui/cards/card_text.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/screens.h"
#include "ui/details/actions.h"
#include "ui/details/details_tab.h"
#include "ui/details/process_heading.h"
#include "ui/details/process_watch.h"
#include "ui/details/tabs.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace twintrail {
namespace {

class DetailsDialog final : public ScreenDialog {
    Q_DECLARE_TR_FUNCTIONS(DetailsDialog)

public:
    DetailsDialog(EngineLink& link, const ProcessView& process, QWidget* parent)
        : ScreenDialog("detailsDialog", CardText::title(process), parent, {70, 38}),
          watch_(new ProcessWatch(link, process, this)), runner_(new CommandRunner(link, this)),
          busy_(new BusyBar(*runner_)) {
        failure_->addButton(opening("fix", tr("Fix…"), "fix", openFix));
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(new ProcessHeading(*watch_));
        layout->addWidget(failure_);
        layout->addWidget(tabs(), 1);
        layout->addWidget(feedback_);
        layout->addWidget(busy_);
        layout->addLayout(buttons());
        connect(watch_, &ProcessWatch::updated, this, &DetailsDialog::showStatus);
        showStatus();
        tabs_->setFocus();
    }

private:
    QWidget* tabs() {
        tabs_->setObjectName("tabs");
        tabs_->addTab(newOverviewTab(*watch_), tr("Overview"));
        tabs_->addTab(newTablesTab(*watch_), tr("Tables"));
        tabs_->addTab(newLogTab(*watch_), tr("Log"));
        tabs_->addTab(newTrailTab(*watch_), tr("Trail"));
        if (!watch_->now().isCapture) {
            quarantineTab_ = tabs_->addTab(newQuarantineTab(*watch_), {});
            tabs_->addTab(newCollisionsTab(*watch_), tr("Collisions"));
        }
        tabs_->addTab(newHistoryTab(*watch_), tr("History"));
        return tabs_;
    }

    QPushButton* opening(const QString& name, const QString& text, const QString& iconName,
                         void (*openScreen)(EngineLink&, const ProcessView&, QWidget*)) {
        QPushButton* button = newNonDefaultButton(name, text, iconName.isEmpty() ? QIcon() : icon(iconName));
        connect(button, &QPushButton::clicked, this,
                [this, openScreen] { openScreen(watch_->link(), watch_->now(), this); });
        return button;
    }

    QLayout* buttons() {
        auto* row = new QHBoxLayout;
        row->addWidget(run_);
        row->addWidget(stop_);
        row->addSpacing(lines(this, 1));
        row->addWidget(opening("reset", tr("Reset…"), {}, openReset));
        row->addWidget(opening("reload", tr("Reload tables…"), {}, openReload));
        if (!watch_->now().isCapture) {
            row->addWidget(opening("resync", tr("Resynchronise…"), {}, openResync));
            row->addWidget(opening("cutover", tr("Cut over…"), {}, openCutover));
        }
        row->addStretch();
        QPushButton* close = newNonDefaultButton("closeDialog", tr("Close"));
        row->addWidget(close);
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        connect(run_, &QPushButton::clicked, this, [this] { send("run", tr("Starting…")); });
        connect(stop_, &QPushButton::clicked, this, [this] { send("stop", tr("Stopping…")); });
        return row;
    }

    void send(const QString& verb, const QString& activity) {
        feedback_->clear();
        busy_->setText(activity);
        runner_->run(watch_->now().command(verb), [this](const Answer& answer) { feedback_->report(answer); });
    }

    void showStatus() {
        constexpr qsizetype longestFailure = 220;
        const ProcessView& now = watch_->now();
        enablePair(run_, !now.isActive() || now.state == ProcessView::State::Reconnecting, stop_, now.isStoppable());
        // Fix shows all of it.
        const QString cause =
            now.state == ProcessView::State::Starting ? QString() : CardText::cause(now).section('\n', 0, 0);
        failure_->setText(cause.size() > longestFailure ? cause.left(longestFailure) + u'…' : cause);
        tabs_->setTabText(quarantineTab_,
                          now.quarantinedRows > 0 ? tr("Quarantine (%L1)").arg(now.quarantinedRows) : tr("Quarantine"));
    }

    ProcessWatch* watch_;
    CommandRunner* runner_;
    BusyBar* busy_;
    CommandFeedback* feedback_ = new CommandFeedback;
    Banner* failure_ = new Banner("failure", tr("Failure"), Tone::Bad);
    QTabWidget* tabs_ = new QTabWidget;
    int quarantineTab_ = -1;
    QPushButton* run_ = newNonDefaultButton("run", DetailsDialog::tr("Run"), icon("run"));
    QPushButton* stop_ = newNonDefaultButton("stop", DetailsDialog::tr("Stop"), icon("stop"));
};

} // namespace

void openDetails(EngineLink& link, const ProcessView& process, QWidget* parent) {
    (new DetailsDialog(link, process, parent))->show();
}

} // namespace twintrail
