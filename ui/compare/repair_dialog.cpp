#include "ui/common/banner.h"
#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"
#include "ui/common/views.h"
#include "ui/compare/compare_text.h"
#include "ui/compare/start_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QPushButton>

namespace twintrail {
namespace {

class CompareRepairDialog final : public CompareStartDialog {
    Q_DECLARE_TR_FUNCTIONS(CompareRepairDialog)

public:
    CompareRepairDialog(EngineLink& link, CompareTaskKey task, int apply, const CompareResults& ticked, QWidget* parent)
        : CompareStartDialog("repairDialog", tr("Repair"), link, parent), task_(std::move(task)), apply_(apply) {
        sortOut(ticked);
        TextLabel* scope =
            newParagraph("scope", Tone::Plain, tr("Repair the target of %1").arg(CompareText::apply(link, apply)));
        scaleFont(scope, 1.15, QFont::Bold);
        body().addWidget(scope);
        body().addWidget(newParagraph(
            {}, Tone::Muted,
            tr("Each row is checked again and read anew from the source. The repaired rows are then compared.")));
        body().addWidget(createList());
        body().addWidget(counts_);
        if (const qint64 extra = total(2); extra > 0) {
            deleteExtra_ = new QCheckBox(tr("Also &delete the rows that only the target has (%L1)").arg(extra));
            addChoice(deleteExtra_, "deleteExtra", tr("The source has no copy of them, so this cannot be undone."));
        }
        startButton().setText(tr("&Repair"));
        startButton().setIcon(icon("fix"));
        cancelButton().setDefault(true);
        cancelButton().setFocus();
        refresh();
    }

private:
    // The engine would compare an unfinished or outdated table anew, and then change more rows than were confirmed.
    void sortOut(const CompareResults& ticked) {
        QStringList stale;
        QStringList ambiguous;
        for (const CompareResult& result : ticked) {
            if (result.differingRows() == 0)
                continue;
            if (result.stage != CompareResult::Stage::Done || result.isOutdated)
                stale << result.name;
            else if (!result.keyIsUnique)
                ambiguous << result.name;
            else
                tables_ << result;
        }
        if (!stale.isEmpty())
            remarks_ << tr("Left out until they are compared to their end with the task's present settings: %1.")
                            .arg(firstFew(stale));
        if (!ambiguous.isEmpty())
            remarks_ << tr("Left out because the task's key is not unique in them: %1.").arg(firstFew(ambiguous));
        if (std::ranges::any_of(tables_, &CompareResult::isSampled))
            remarks_ << tr("Only a sample was compared. Differences outside it are not repaired.");
        if (!std::ranges::all_of(tables_, &CompareResult::isSettled))
            remarks_ << tr("Some differences are unsettled. Rows that were merely in flight are left alone.");
    }

    static QString firstFew(const QStringList& names) {
        constexpr qsizetype few = 5;
        return names.mid(0, few).join(", ") + (names.size() > few ? QStringLiteral(", …") : QString());
    }

    qint64 total(std::size_t kind) const {
        qint64 rows = 0;
        for (const CompareResult& result : tables_)
            rows += result.differences.at(kind);
        return rows;
    }

    bool deletesExtra() const { return deleteExtra_ && deleteExtra_->isChecked(); }

    static JsonRowsModel::Column countColumn(const QString& title, const QString& field) {
        return {title, [field](const QJsonObject& row, int role) -> QVariant {
                    if (role == Qt::TextAlignmentRole)
                        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
                    return role == Qt::DisplayRole ? QLocale().toString(row[field].toInteger()) : QVariant();
                }};
    }

    QWidget* createList() {
        list_ = new JsonRowsModel({JsonRowsModel::field(tr("Table"), "Table"), countColumn(tr("Update"), "Update"),
                                   countColumn(tr("Insert"), "Insert"), countColumn(tr("Delete"), "Delete")},
                                  this);
        QTreeView* view = newListView("changes", tr("The rows that the repair changes"));
        view->setModel(list_);
        setEmptyText(view, tr("None of the ticked tables can be repaired."));
        setColumnWidths(view, {14, 5.5, 5.5, 5.5});
        view->header()->setStretchLastSection(false);
        view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        view->setFixedHeight(lines(this, 2.2 + 1.5 * static_cast<double>(std::clamp<qsizetype>(tables_.size(), 2, 6))));
        return view;
    }

    bool review() override {
        QJsonArray rows;
        for (const CompareResult& result : std::as_const(tables_))
            rows.append(QJsonObject{{"Table", result.name},
                                    {"Update", result.differences[0]},
                                    {"Insert", result.differences[1]},
                                    {"Delete", deletesExtra() ? result.differences[2] : 0}});
        list_->setRows(rows);
        const qint64 deleted = deletesExtra() ? total(2) : 0;
        counts_->setText(
            tr("Rows to update: %L1. To insert: %L2. To delete: %L3.").arg(total(0)).arg(total(1)).arg(deleted));
        const QString idle = CompareText::idleProcesses(link(), task_.capture, {apply_});
        QStringList cautions = remarks_;
        if (!idle.isEmpty())
            cautions.prepend(tr("A repair needs the capture and the apply running. Not running: %1.").arg(idle));
        caution().setText(cautions.join('\n'));
        return idle.isEmpty() && total(0) + total(1) + deleted > 0;
    }

    Command command() const override {
        return task_.command("run", {{"mode", "repair"},
                                     {"apply", QString::number(apply_)},
                                     {"tables", masksOf(tables_)},
                                     {"deleteextra", deletesExtra() ? "1" : "0"}});
    }

    const CompareTaskKey task_;
    const int apply_;
    CompareResults tables_;
    QStringList remarks_;
    JsonRowsModel* list_ = nullptr;
    TextLabel* counts_ = newParagraph("counts", Tone::Plain);
    QCheckBox* deleteExtra_ = nullptr;
};

} // namespace

QDialog* newCompareRepairDialog(EngineLink& link, const CompareTaskKey& task, int apply, const CompareResults& ticked,
                                QWidget* parent) {
    return new CompareRepairDialog(link, task, apply, ticked, parent);
}

} // namespace twintrail
