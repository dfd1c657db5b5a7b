#include "ui/common/banner.h"
#include "ui/common/labels.h"
#include "ui/compare/compare_text.h"
#include "ui/compare/start_dialog.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>

#include <set>

namespace twintrail {
namespace {

class CompareRunDialog final : public CompareStartDialog {
    Q_DECLARE_TR_FUNCTIONS(CompareRunDialog)

public:
    CompareRunDialog(EngineLink& link, const CompareTaskKey& task, const CompareStatus& status,
                     const CompareResults& ticked, bool areAllTicked, QWidget* parent)
        : CompareStartDialog("runDialog", tr("Run the task %1").arg(task.name), link, parent), task_(task),
          tables_(areAllTicked ? QString() : masksOf(ticked)) {
        TextLabel* scope = newParagraph("scope", Tone::Plain,
                                        areAllTicked ? tr("Compare all tables of the task")
                                                     : tr("Compare the ticked tables (%L1)").arg(ticked.size()));
        scaleFont(scope, 1.15, QFont::Bold);
        body().addWidget(scope);
        addModes(status, ticked);
        addApplies(status);
        startButton().setText(tr("Run"));
        startButton().setIcon(icon("run"));
        startButton().setDefault(true);
        refresh();
    }

private:
    void addModes(const CompareStatus& status, const CompareResults& ticked) {
        std::set<TableName> names;
        for (const CompareResult& result : ticked)
            names.insert(result.table);
        bool canResume = false;
        bool hasFinished = false;
        for (const auto& apply : status.applies) {
            for (const CompareResult& result : apply.second) {
                const bool counts = names.contains(result.table) && !result.isOutdated;
                canResume |= counts && result.stage == CompareResult::Stage::Unfinished;
                hasFinished |= counts && result.stage == CompareResult::Stage::Done;
            }
        }
        if (canResume)
            addMode("resume", tr("&Resume"), tr("Goes on after the last finished chunk."));
        addMode("full", tr("&Full"), tr("Reads every row from the beginning, and replaces the earlier results."));
        if (hasFinished && !canResume)
            addMode("incremental", tr("&Incremental"),
                    tr("Compares only the rows that changed in the source since the last run, and those that differed. "
                       "It cannot notice a change made directly in the target."));
        modes_->buttons().constFirst()->setChecked(true);
        modes_->buttons().constFirst()->setFocus();
    }

    void addMode(const QString& mode, const QString& label, const QString& explanation) {
        auto* button = new QRadioButton(label);
        modes_->addButton(button);
        addChoice(button, mode, explanation);
    }

    void addApplies(const CompareStatus& status) {
        for (const auto& apply : status.applies)
            applies_.append(apply.first);
        if (applies_.size() < 2)
            return;
        apply_ = new QComboBox;
        apply_->setObjectName("apply");
        apply_->addItem(tr("Every apply"), 0);
        for (const int id : std::as_const(applies_))
            apply_->addItem(CompareText::apply(link(), id), id);
        connect(apply_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        auto* row = new QFormLayout;
        row->addRow(tr("&Target:"), apply_);
        body().addLayout(row);
    }

    int chosenApply() const { return apply_ ? apply_->currentData().toInt() : 0; }

    bool review() override {
        const QString idle =
            CompareText::idleProcesses(link(), task_.capture, chosenApply() > 0 ? QList<int>{chosenApply()} : applies_);
        caution().setText(idle.isEmpty() ? idle
                                         : tr("Not running: %1. Rows in flight cannot be ruled out, so differences "
                                              "will be labelled as unsettled.")
                                               .arg(idle));
        return true;
    }

    Command command() const override {
        FormValues values{{"mode", modes_->checkedButton()->objectName()}};
        if (!tables_.isEmpty())
            values["tables"] = tables_;
        if (chosenApply() > 0)
            values["apply"] = QString::number(chosenApply());
        return task_.command("run", values);
    }

    const CompareTaskKey task_;
    const QString tables_;
    QList<int> applies_;
    QButtonGroup* modes_ = new QButtonGroup(this); ///< Outside a group, a lone radio button can be unchecked.
    QComboBox* apply_ = nullptr;
};

} // namespace

QDialog* newCompareRunDialog(EngineLink& link, const CompareTaskKey& task, const CompareStatus& status,
                             const CompareResults& ticked, bool areAllTicked, QWidget* parent) {
    return new CompareRunDialog(link, task, status, ticked, areAllTicked, parent);
}

} // namespace twintrail
