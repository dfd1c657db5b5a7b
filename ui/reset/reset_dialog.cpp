#include "ui/cards/card_text.h"
#include "ui/common/banner.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/engine_link.h"
#include "ui/common/labels.h"
#include "ui/common/screens.h"
#include "ui/common/views.h"
#include "ui/details/action_dialog.h"
#include "ui/details/detail_parts.h"
#include "ui/details/process_watch.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>
#include <QTreeView>

namespace twintrail {
namespace {

class ResetDialog final : public ActionDialog {
    Q_DECLARE_TR_FUNCTIONS(ResetDialog)
    using Parts = DetailParts;

public:
    ResetDialog(EngineLink& link, const ProcessView& process, QWidget* parent, QPushButton* action)
        : ActionDialog("resetDialog", tr("Reset: %1").arg(CardText::title(process)), link, process, parent, {56, 29},
                       action),
          isCapture_(process.isCapture) {
        addFields(process);
        body().addWidget(effect_);
        body().addWidget(lossList(), 1);
        addButton(compare_);
        compare_->hide();

        typingPause_.setSingleShot(true);
        typingPause_.setInterval(std::chrono::milliseconds(250));
        connect(&typingPause_, &QTimer::timeout, this, &ResetDialog::preview);
        connect(lsn_, &QLineEdit::textChanged, this, &ResetDialog::outdatePreview);
        connect(skip_, &QCheckBox::toggled, this, &ResetDialog::outdatePreview);
        connect(action, &QPushButton::clicked, this, &ResetDialog::reset);
        connect(compare_, &QPushButton::clicked, this, &ResetDialog::compare);
        connect(&watch(), &ProcessWatch::updated, this, &ResetDialog::followStatus);
        standpoint_ = standpointOf(watch().now());
        followStatus();
        preview();
        lsn_->setFocus();
    }

private:
    void addFields(const ProcessView& process) {
        QPushButton* stop = newNonDefaultButton("stop", tr("Stop"), icon("stop"));
        running_->addButton(stop);
        connect(stop, &QPushButton::clicked, this, [this] {
            typingPause_.stop();
            act(watch().now().command("stop"), tr("Stopping…"), [this](const Answer&) { outdatePreview(); });
        });
        form().addWidget(running_);

        lsn_->setObjectName("lsn");
        lsn_->setText(isCapture_ ? "now" : process.failedLsn);
        lsn_->setPlaceholderText(process.checkpointLsn);
        skip_->setObjectName("skip");
        skip_->setChecked(!isCapture_ && !process.failedLsn.isEmpty());
        runAfterwards_->setObjectName("runAfterwards");
        runAfterwards_->setChecked(process.state == ProcessView::State::Failed || process.isActive());
        auto* fields = new QFormLayout;
        form().addLayout(fields);
        fields->addRow(tr("&LSN:"), lsn_);
        // In a row without a label, a form gives a wrapped text more lines than it needs.
        fields->addRow(
            new QLabel,
            newParagraph({}, Tone::Muted,
                         isCapture_
                             ? tr("A position in the source's log, or now for wherever the source is at the next run.")
                             : tr("The transaction to continue with. The Trail tab of More lists them.")));
        fields->addRow(QString(), skip_);
        fields->addRow(QString(), runAfterwards_);
        fields->setRowVisible(skip_, !isCapture_);
    }

    QWidget* lossList() {
        QList<Parts::Column> columns{Parts::textColumn(tr("Table"), "Table")};
        if (!isCapture_)
            columns += Parts::tallyColumns();
        tables_ = new JsonRowsModel(columns, this);
        QTreeView* view = newListView("loss", tr("What would be lost or applied again"));
        view->setModel(tables_);
        if (!isCapture_)
            setColumnWidths(view, {13, 5.2, 5.2, 5.2, 5.8, 4.2, 4});
        return view;
    }

    Command command() const override {
        Command command = watch().now().command("reset");
        command.parameters.emplaceBack("lsn", lsn_->text().trimmed());
        if (!isCapture_)
            command.parameters.emplaceBack("skip", skip_->isChecked() ? "1" : "0");
        return command;
    }

    /// Nobody resets without having been shown what this very reset does.
    bool isReady() const override { return hasPreview_ && !watch().now().isActive(); }

    /// Changes whenever a preview may no longer hold, but not with each commit of a running process.
    static QString standpointOf(const ProcessView& process) {
        return process.isActive() ? QString() : process.checkpointLsn + ' ' + process.failedLsn;
    }

    void followStatus() {
        const bool blocks = watch().now().isActive() && !isFinished();
        running_->setText(blocks ? tr("It is running, and must be stopped before it can be reset.") : QString());
        if (!isFinished() && !runner().isBusy() &&
            std::exchange(standpoint_, standpointOf(watch().now())) != standpoint_)
            outdatePreview();
    }

    void outdatePreview() {
        hasPreview_ = false;
        runner().cancel();
        enableAction();
        typingPause_.start();
    }

    void preview() {
        tables_->setRows({});
        feedback().clear();
        effect_->setTone(Tone::Muted);
        effect_->setText(tr("Enter an LSN to see what the reset would do."));
        if (lsn_->text().trimmed().isEmpty())
            return;
        effect_->setText(tr("What would be lost or applied again"));
        Command asked = command();
        asked.parameters.emplaceBack("preview", "1");
        send(asked, tr("Working out what the reset would do…"), [this](const Answer& answer) {
            hasPreview_ = true;
            tables_->setRows(answer.json["Stats"].toArray());
            showEffect(answer.json);
        });
    }

    void showEffect(const QJsonValue& preview) {
        const QJsonValue effect = preview["Effect"];
        const qint64 transactions = preview["Transactions"].toInteger();
        isHarmless_ = effect == "None";
        effect_->setTone(isHarmless_ ? Tone::Good : effect == "Repeats" ? Tone::Warning : Tone::Bad);
        if (effect == "Loses")
            effect_->setText(tr("The target never gets these changes (transactions: %L1).").arg(transactions));
        else if (effect == "Repeats")
            effect_->setText(
                tr("These changes are applied again, and can collide (transactions: %L1).").arg(transactions));
        else if (effect == "Gap")
            effect_->setText(
                tr("The targets never get the changes of these tables that lie between the trail's end and "
                   "the new position."));
        else if (effect == "Unknown")
            effect_->setText(tr("The trail cannot tell what lies between the old position and the new. Any table may "
                                "lose changes."));
        else
            effect_->setText(tr("No change is lost or applied again."));
    }

    void reset() {
        act(command(), tr("Resetting…"), [this](const Answer& answer) {
            const QString done = isHarmless_ ? tr("The position is reset.")
                                             : tr("The position is reset. The target may now differ from the source: "
                                                  "compare the tables to find and repair those rows.");
            finish(done);
            compare_->setVisible(!isHarmless_);
            // One warning is the advice that the outcome gives too.
            if (answer.json["Warnings"].toArray().size() > 1)
                feedback().report(answer);
            if (!runAfterwards_->isChecked())
                return;
            // Closing the dialog must not cancel the run, and a comparison needs it.
            compare_->setEnabled(false);
            watch().link().send(watch().now().command("run"), this, [this](const Answer& started) {
                if (started.exitStatus != 0)
                    feedback().report(started);
                compare_->setEnabled(true);
            });
        });
    }

    void compare() {
        QStringList names;
        for (const QJsonValue table : tables_->rows())
            names.append(table["SourceTable"].toString());
        openCompare(watch().link(), watch().now().captureId, names, this);
        close();
    }

    const bool isCapture_;
    Banner* running_ = new Banner("running", tr("Running"), Tone::Warning);
    QLineEdit* lsn_ = new QLineEdit;
    QCheckBox* skip_ = new QCheckBox(tr("&Skip this transaction, and continue after it"));
    QCheckBox* runAfterwards_ = new QCheckBox(tr("&Run the process afterwards"));
    TextLabel* effect_ = [] {
        TextLabel* label = Parts::heading("effect");
        label->setWordWrap(true);
        return label;
    }();
    QPushButton* compare_ =
        newNonDefaultButton("compareTables", ResetDialog::tr("Compare these tables…"), icon("compare"));
    JsonRowsModel* tables_ = nullptr;
    QTimer typingPause_;
    QString standpoint_;
    bool hasPreview_ = false;
    bool isHarmless_ = false;
};

} // namespace

void openReset(EngineLink& link, const ProcessView& process, QWidget* parent) {
    (new ResetDialog(link, process, parent, newNonDefaultButton("reset", ResetDialog::tr("Reset"))))->show();
}

} // namespace twintrail
