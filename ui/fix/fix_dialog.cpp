#include "ui/cards/card_text.h"
#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/panes.h"
#include "ui/common/screen_dialog.h"
#include "ui/common/screens.h"
#include "ui/common/sql_view.h"
#include "ui/details/process_heading.h"
#include "ui/details/process_watch.h"
#include "ui/fix/failure_pane.h"
#include "ui/fix/way_pages.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace twintrail {
namespace {

/// Stays open after a way out, and follows the process: it goes on, or its next failure takes the place of this one.
class FixDialog final : public ScreenDialog {
    Q_DECLARE_TR_FUNCTIONS(FixDialog)
    using State = ProcessView::State;

public:
    FixDialog(EngineLink& link, const ProcessView& process, QWidget* parent)
        : ScreenDialog("fixDialog", tr("Fix: %1").arg(CardText::title(process)), parent, {66, 35}),
          watch_(new ProcessWatch(link, process, this)), runner_(new CommandRunner(link, this)),
          busy_(new BusyBar(*runner_)), review_(new WayReview(link)) {
        auto* layout = new QVBoxLayout(this);
        layout->setSpacing(lines(this, 0.6));
        layout->addWidget(new ProcessHeading(*watch_));
        layout->addWidget(panes(), 1);
        layout->addWidget(findings_, 1);
        layout->addWidget(feedback_);
        layout->addWidget(busy_);
        layout->addLayout(buttons());
        findings_->hide();
        findings_->setMinimumHeight(lines(this, 6));

        connect(ways_, &WayList::chosen, this, &FixDialog::choose);
        connect(review_, &WayReview::confirmed, this, &FixDialog::take);
        connect(review_, &WayReview::dismissed, this, [this] {
            pages_->setCurrentWidget(ways_);
            ways_->setFocus();
        });
        connect(runner_, &CommandRunner::busyChanged, pages_, &QWidget::setDisabled);
        connect(runner_, &CommandRunner::busyChanged, again_, &QWidget::setDisabled);
        connect(watch_, &ProcessWatch::updated, this, &FixDialog::followStatus);
        followStatus();
    }

private:
    QWidget* panes() {
        auto* layout = new QVBoxLayout(outcomePage_);
        layout->setContentsMargins({});
        layout->addWidget(outcome_);
        layout->addWidget(compare_, 0, Qt::AlignLeft);
        layout->addStretch();
        for (QWidget* page : QWidgetList{ways_, review_, outcomePage_})
            pages_->addWidget(page);
        pages_->setContentsMargins(lines(this, 0.6), 0, 0, 0);
        connect(compare_, &QPushButton::clicked, this, [this] {
            const QString table = failure_["SourceTable"].toString();
            openCompare(watch_->link(), watch_->now().captureId, table.isEmpty() ? QStringList() : QStringList(table),
                        this);
            close();
        });

        return newSplitter("panes", Qt::Horizontal, {{pane_, 30}, {pages_, 36}});
    }

    QLayout* buttons() {
        QPushButton* close = newNonDefaultButton("closeDialog", tr("Close"));
        connect(close, &QPushButton::clicked, this, &QDialog::reject);
        connect(again_, &QPushButton::clicked, this, [this] {
            feedback_->clear();
            listWays();
        });
        auto* row = new QHBoxLayout;
        row->addWidget(again_);
        row->addStretch();
        row->addWidget(close);
        return row;
    }

    Command fixCommand(const QString& form) const {
        Command command = watch_->now().command("fix");
        command.parameters.emplaceFront(form, QString());
        return command;
    }

    void followStatus() {
        const ProcessView& now = watch_->now();
        if (runner_->isBusy() || now.state == State::Starting || shownMessage_ == now.message)
            return;
        shownMessage_ = now.message;
        if (!now.message.isEmpty()) {
            // The ways out can take a while, as they ask the database.
            if (failure_.isEmpty())
                pane_->setFailure({{"Error", now.message}});
            listWays();
        } else if (hasLedToReset_) {
            close();
        } else {
            pane_->setHidden(failure_.isEmpty());
            pane_->setEnabled(false);
            outcome_->setText(now.isActive() ? tr("It is running again.") : tr("It is stopped, and has no failure."));
            compare_->setVisible(!failure_.isEmpty());
            pages_->setCurrentWidget(outcomePage_);
        }
    }

    void listWays() {
        busy_->setText(tr("Looking for ways out…"));
        runner_->run(fixCommand("list"), [this](const Answer& answer) {
            if (answer.exitStatus != 0 || !answer.json["Warnings"].toArray().isEmpty())
                feedback_->report(answer);
            if (answer.exitStatus != 0)
                return;
            if (!answer.json["Failure"].isObject()) {
                shownMessage_.reset();
                return;
            }
            failure_ = answer.json["Failure"].toObject();
            pane_->setFailure(failure_);
            pane_->show();
            pane_->setEnabled(true);
            ways_->setWays(answer.json["Ways"].toArray());
            pages_->setCurrentWidget(ways_);
        });
    }

    void choose(const QJsonObject& way) {
        way_ = way["Way"].toString();
        hasLedToReset_ = way_ == "skiptransaction" || way_ == "reset";
        if (hasLedToReset_) {
            openReset(watch_->link(), watch_->now(), this);
        } else if (way_ == "edit") {
            openEdit(watch_->link(), watch_->now(), this);
        } else if (way_ == "validate") {
            validate();
        } else if (way_ == "run") {
            take();
        } else {
            pages_->setCurrentWidget(review_);
            review_->setWay(way, failure_["SourceTable"].toString());
        }
    }

    void validate() {
        feedback_->clear();
        busy_->setText(tr("Checking…"));
        runner_->run(watch_->now().command("validate"), [this](const Answer& answer) {
            QStringList findings;
            for (const QJsonValue check : answer.json["Checks"].toArray()) {
                if (check["Result"] != "Passed")
                    findings << ("-- " + check["Text"].toString() + ' ' + check["Fix"].toString()).simplified()
                             << check["FixSQL"].toString();
            }
            findings.removeAll(QString());
            findings_->setText(findings.isEmpty() ? answer.text : findings.join('\n'));
            findings_->show();
        });
    }

    void take() {
        Command command = fixCommand("run");
        command.parameters.emplaceBack("way", way_);
        if (const QString lsn = failure_["LSN"].toString(); !lsn.isEmpty())
            command.parameters.emplaceBack("lsn", lsn);
        feedback_->clear();
        findings_->hide();
        busy_->setText(tr("Working…"));
        // Whatever comes of it, the next status is news, even if it is the same failure.
        shownMessage_.reset();
        runner_->run(command, [this](const Answer& answer) {
            feedback_->report(answer);
            ways_->setWays({});
            pages_->setCurrentWidget(ways_);
        });
    }

    ProcessWatch* watch_;
    CommandRunner* runner_;
    BusyBar* busy_;
    WayReview* review_;
    CommandFeedback* feedback_ = new CommandFeedback;
    FailurePane* pane_ = new FailurePane;
    QStackedWidget* pages_ = new QStackedWidget;
    WayList* ways_ = new WayList;
    QWidget* outcomePage_ = new QWidget;
    Banner* outcome_ = new Banner("outcome", tr("Outcome"), Tone::Good);
    SqlView* findings_ = new SqlView("findings", tr("Findings"));
    QPushButton* compare_ =
        newNonDefaultButton("compareTables", FixDialog::tr("Compare with the source…"), icon("compare"));
    QPushButton* again_ = newNonDefaultButton("refresh", FixDialog::tr("Look again"), icon("reconnecting"));

    QJsonObject failure_;
    QString way_;
    std::optional<QString> shownMessage_; ///< Of the status that the screen stands for.
    bool hasLedToReset_ = false;
};

} // namespace

void openFix(EngineLink& link, const ProcessView& process, QWidget* parent) {
    (new FixDialog(link, process, parent))->show();
}

} // namespace twintrail
