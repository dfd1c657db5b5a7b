#include "ui/common/banner.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/panes.h"
#include "ui/common/question.h"
#include "ui/details/change_view.h"
#include "ui/details/detail_parts.h"
#include "ui/details/details_tab.h"
#include "ui/details/process_watch.h"
#include "ui/details/row_pager.h"
#include "ui/details/tabs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QTreeView>

namespace twintrail {
namespace {

class QuarantineTab final : public DetailsTab {
    Q_DECLARE_TR_FUNCTIONS(QuarantineTab)
    using Parts = DetailParts;

public:
    explicit QuarantineTab(const ProcessWatch& watch)
        : DetailsTab("quarantine", watch, Pace::OnDemand), actions_(new CommandRunner(watch.link(), this)) {
        table_->setObjectName("table");
        table_->setAccessibleName(tr("Table"));
        table_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        table_->addItem(tr("All tables"), "%.%");
        for (QWidget* tool : QWidgetList{table_, retry_, discard_})
            tools().addWidget(tool);
        tools().addWidget(outcome_, 1);
        body().addWidget(feedback_);
        body().addWidget(panes(), 1);
        auto* busy = new BusyBar(*actions_);
        busy->setText(tr("Working on the quarantine…"));
        body().addWidget(busy);

        connect(table_, &QComboBox::currentIndexChanged, this, &QuarantineTab::readFromTheTop);
        connect(pager_, &RowPager::turned, this, &DetailsTab::refresh);
        connect(retry_, &QPushButton::clicked, this, [this] { act("retry"); });
        connect(discard_, &QPushButton::clicked, this, &QuarantineTab::askToDiscard);
        connect(actions_, &CommandRunner::busyChanged, this, &QuarantineTab::enableActions);
        connect(actions_, &CommandRunner::cancelled, this, &QuarantineTab::readFromTheTop);
        enableActions();
    }

private:
    QWidget* panes() {
        const auto keyOf = [this](const QJsonObject& row, int role) {
            return role == Qt::DisplayRole ? ChangeView::summary({{"After", row["Key"]}}, orderOf(row)) : QVariant();
        };
        model_ = new JsonRowsModel({Parts::textColumn(tr("LSN"), "LSN"),
                                    Parts::textColumn(tr("Operation"), "Operation"),
                                    Parts::textColumn(tr("Table"), "Table"),
                                    {tr("Key"), keyOf},
                                    Parts::textColumn(tr("Error"), "Error")},
                                   this);
        view_ = newList("list", tr("Quarantined changes"), model_, {6.5, 5.5, 9, 6}, tr("Nothing is in quarantine."));
        connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &QuarantineTab::showCurrent);
        error_->addCopyButton();

        const auto stacked = [](QWidget* upper, QWidget* lower) {
            auto* pane = new QWidget;
            auto* layout = new QVBoxLayout(pane);
            layout->setContentsMargins({});
            layout->addWidget(upper);
            layout->addWidget(lower);
            return pane;
        };
        return newSplitter("quarantineSplitter", Qt::Horizontal,
                           {{stacked(view_, pager_), 38}, {stacked(error_, values_), 22}});
    }

    Command command(const QString& form) const {
        Command command = watch().now().command("quarantine");
        command.parameters.emplaceFront(form, QString());
        command.parameters.emplaceBack("tables", table_->currentData().toString());
        return command;
    }

    Command question() const override { return pager_->paged(command("list")); }

    void present(const QJsonValue& answer) override {
        columns_ = answer["Columns"].toObject();
        total_ = answer["TotalRows"].toInteger();
        const QJsonObject masks = answer["Masks"].toObject();
        for (auto mask = masks.begin(); mask != masks.end(); ++mask) {
            if (table_->findData(mask.value().toString()) < 0)
                table_->addItem(mask.key(), mask.value().toString());
        }
        model_->setRows(answer["Rows"].toArray());
        pager_->showPage(answer);
        if (!view_->currentIndex().isValid())
            view_->setCurrentIndex(model_->index(0, 0));
        showCurrent();
        enableActions();
    }

    // Until the answer is there, nothing can be discarded on the strength of another list.
    void readFromTheTop() {
        total_ = 0;
        enableActions();
        pager_->rewind();
        refresh();
    }

    void enableActions() {
        for (QPushButton* button : {retry_, discard_})
            button->setEnabled(total_ > 0 && !actions_->isBusy());
    }

    QJsonArray orderOf(const QJsonObject& change) const { return columns_[change["Table"].toString()].toArray(); }

    void showCurrent() {
        const QJsonObject change = model_->rowAt(view_->currentIndex().row());
        error_->setText(change["Error"].toString());
        values_->setChange(change, orderOf(change));
    }

    void askToDiscard() {
        askBefore(this, tr("Discard quarantined changes"),
                  tr("The target never gets these changes, and differs from the source until their tables are repaired "
                     "or loaded again.\n\n%1: %2 in quarantine when the list was read.")
                      .arg(table_->currentText(), QLocale().toString(total_)),
                  tr("Discard"), [this] { act("discard"); });
    }

    void act(const QString& form) {
        outcome_->clear();
        feedback_->clear();
        actions_->run(command(form), [this](const Answer& answer) {
            if (answer.exitStatus != 0)
                feedback_->report(answer);
            else if (answer.json["Discarded"].isDouble())
                outcome_->setText(tr("Discarded: %L1.").arg(answer.json["Discarded"].toInteger()));
            else
                outcome_->setText(tr("Applied: %L1. Still in quarantine: %L2.")
                                      .arg(answer.json["Applied"].toInteger())
                                      .arg(answer.json["Remaining"].toInteger()));
            readFromTheTop();
        });
    }

    CommandRunner* actions_;
    CommandFeedback* feedback_ = new CommandFeedback;
    QComboBox* table_ = new QComboBox;
    QPushButton* retry_ = newNonDefaultButton("retry", QuarantineTab::tr("Retry"), icon("run"));
    QPushButton* discard_ = newNonDefaultButton("discard", QuarantineTab::tr("Discard…"), icon("close"));
    TextLabel* outcome_ = new TextLabel("outcome");
    RowPager* pager_ = new RowPager("pager");
    Banner* error_ = new Banner("error", QuarantineTab::tr("The target's error"), Tone::Bad);
    ChangeView* values_ = new ChangeView("row");
    JsonRowsModel* model_ = nullptr;
    QTreeView* view_ = nullptr;
    QJsonObject columns_;
    qint64 total_ = 0;
};

} // namespace

DetailsTab* newQuarantineTab(const ProcessWatch& watch) {
    return new QuarantineTab(watch);
}

} // namespace twintrail
