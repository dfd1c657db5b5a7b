// Reload and Resynchronise, which both act on ticked tables.

#include "engine/control/compare/task_values.h"
#include "ui/cards/card_text.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/format.h"
#include "ui/common/labels.h"
#include "ui/common/question.h"
#include "ui/common/screens.h"
#include "ui/details/action_dialog.h"
#include "ui/details/actions.h"
#include "ui/details/process_watch.h"
#include "ui/tables/table_tree.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>

namespace twintrail {
namespace {

class TickedTablesDialog : public ActionDialog {
    Q_DECLARE_TR_FUNCTIONS(TickedTablesDialog)

protected:
    TickedTablesDialog(const QString& objectName, const QString& title, EngineLink& link, const ProcessView& process,
                       QWidget* parent, QPushButton* action, const QString& explanation)
        : ActionDialog(objectName, title, link, process, parent, {46, 33}, action),
          tree(new TableTree("tables", {tr("Chosen")})) {
        form().addWidget(newParagraph("explanation", Tone::Plain, explanation));
        form().addWidget(tree, 1);
        connect(tree, &TableTree::ticksChanged, this, &TickedTablesDialog::enableAction);
        send({"reload", {{"capture", QString::number(process.captureId)}, {"tables", "%.%"}, {"preview", "1"}}},
             tr("Listing the captured tables…"),
             [this](const Answer& answer) { tree->setTables(answer.json["Tables"].toArray()); });
    }

    bool isReady() const override { return !tree->ticked(0).empty(); }

    /// Each by its exact name, so that no table which has appeared meanwhile is touched unseen.
    QString tickedMasks() const { return QString::fromStdString(exactMasks(tree->ticked(0))); }

    QString extent() const {
        return tr("Tables: %L1. To read from the source: about %2.")
            .arg(tree->ticked(0).size())
            .arg(Format::bytes(tree->tickedBytes(0)));
    }

    TableTree* tree;
};

class ReloadDialog final : public TickedTablesDialog {
    Q_DECLARE_TR_FUNCTIONS(ReloadDialog)

public:
    ReloadDialog(EngineLink& link, const ProcessView& process, QWidget* parent, QPushButton* action)
        : TickedTablesDialog(
              "reloadDialog", tr("Reload tables: %1").arg(CardText::title(process)), link, process, parent, action,
              process.isCapture
                  ? tr("Loads the ticked tables again into every target of this capture, while replication runs.")
                  : tr("Loads the ticked tables again into this target, while replication runs.")) {
        option_->setObjectName("option");
        option_->addItem(tr("Truncate it"), "t");
        option_->addItem(tr("Delete its rows"), "d");
        option_->addItem(tr("Drop it and create it anew"), "r");
        option_->addItem(tr("Keep its rows"), "c");
        auto* row = new QFormLayout;
        row->addRow(tr("&If the target has the table:"), option_);
        form().addLayout(row);
        connect(action, &QPushButton::clicked, this, [this] {
            askBefore(this, windowTitle(), consequence() + "\n\n" + extent(), tr("Reload"), [this] { reload(); });
        });
    }

private:
    QString consequence() const {
        if (option_->currentData() == "c")
            return tr("The target's rows stay. Each loaded row that it has already is a collision, which can stop the "
                      "apply.");
        if (option_->currentData() == "r")
            return tr("The target's tables are dropped, with their rows, indexes, triggers and grants.");
        return tr("The target's tables are emptied, so rows that only they have are lost. Readers see them fill.");
    }

    Command command() const override {
        const ProcessView& process = watch().now();
        Command command{"reload",
                        {{"capture", QString::number(process.captureId)},
                         {"tables", tickedMasks()},
                         {"option", option_->currentData().toString()}}};
        if (!process.isCapture)
            command.parameters.emplaceBack("apply", QString::number(process.id));
        return command;
    }

    void reload() {
        act(command(), tr("Asking for the load…"), [this](const Answer& answer) {
            feedback().report(answer);
            finish(tr("The load has been asked for. It proceeds while the capture and the apply run, and their cards "
                      "show its progress."));
        });
    }

    QComboBox* option_ = new QComboBox;
};

class ResyncDialog final : public TickedTablesDialog {
    Q_DECLARE_TR_FUNCTIONS(ResyncDialog)

public:
    ResyncDialog(EngineLink& link, const ProcessView& apply, QWidget* parent, QPushButton* action)
        : TickedTablesDialog(
              "resyncDialog", tr("Resynchronise: %1").arg(CardText::title(apply)), link, apply, parent, action,
              tr("Compares the ticked tables and repairs the rows that differ, while replication runs "
                 "and the tables stay readable. Until they are equal, the source wins each collision.")) {
        addButton(follow_);
        follow_->hide();
        connect(follow_, &QPushButton::clicked, this, [this] {
            openCompare(watch().link(), watch().now().captureId, {}, this);
            close();
        });
        connect(action, &QPushButton::clicked, this, [this] {
            const QString consequence = tr("Each row that differs is overwritten. Rows that only the target has are "
                                           "deleted, unless their table had rows before its load.");
            askBefore(this, windowTitle(), consequence + "\n\n" + extent(), tr("Resynchronise"), [this] { resync(); });
        });
    }

private:
    Command command() const override {
        Command command = watch().now().command("resync");
        command.parameters.emplaceBack("tables", tickedMasks());
        return command;
    }

    void resync() {
        act(command(), tr("Beginning the resynchronisation…"), [this](const Answer& answer) {
            feedback().report(answer);
            finish(tr("It has begun, as the comparison task %1. An incident will say how it ended.")
                       .arg(answer.json["Task"].toString()));
            follow_->show();
        });
    }

    QPushButton* follow_ = newNonDefaultButton("follow", ResyncDialog::tr("Open Compare"), icon("compare"));
};

} // namespace

void openReload(EngineLink& link, const ProcessView& process, QWidget* parent) {
    (new ReloadDialog(link, process, parent, newNonDefaultButton("reload", TickedTablesDialog::tr("Reload…"))))->show();
}

void openResync(EngineLink& link, const ProcessView& apply, QWidget* parent) {
    (new ResyncDialog(link, apply, parent, newNonDefaultButton("resync", TickedTablesDialog::tr("Resynchronise…"))))
        ->show();
}

} // namespace twintrail
