#include "engine/control/parameters/typed_time.h"
#include "engine/model/error.h"
#include "ui/common/busy_bar.h"
#include "ui/common/buttons.h"
#include "ui/common/command_feedback.h"
#include "ui/common/command_runner.h"
#include "ui/common/panes.h"
#include "ui/details/change_view.h"
#include "ui/details/detail_parts.h"
#include "ui/details/details_tab.h"
#include "ui/details/process_watch.h"
#include "ui/details/row_pager.h"
#include "ui/details/tabs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeView>

namespace twintrail {
namespace {

/// The list shows local times, but the engine takes a time without a zone for UTC.
QString endOfLocalTime(const QString& typed) try {
    static const QRegularExpression zone(R"(:\d\d.*(Z|UTC|GMT|[-+]\d))", QRegularExpression::CaseInsensitiveOption);
    if (typed.contains(zone))
        return typed;
    const auto sinceEpoch = parseTypedTime("end_time", typed.toStdString()).last.time_since_epoch();
    const QDateTime clock =
        QDateTime::fromMSecsSinceEpoch(std::chrono::floor<std::chrono::milliseconds>(sinceEpoch).count(), Qt::UTC);
    return QDateTime(clock.date(), clock.time()).toUTC().toString(Qt::ISODateWithMs);
} catch (const Error&) {
    return typed; // The engine refuses it, and says why.
}

/// The trail's transactions, the changes of the current one, and the values of the current change.
class TrailTab final : public DetailsTab {
    Q_DECLARE_TR_FUNCTIONS(TrailTab)
    using Parts = DetailParts;

public:
    explicit TrailTab(const ProcessWatch& watch)
        : DetailsTab("trail", watch, Pace::OnDemand), changesRunner_(new CommandRunner(watch.link(), this)) {
        addTools();
        QWidget* splitter = newSplitter("trailSplitter", Qt::Vertical, {{transactionList(), 12}, {changesPane(), 12}});
        body().addWidget(splitter);
        // A failed apply may be far behind the trail's end, and its transaction is what people come for.
        if (!watch.now().failedLsn.isEmpty())
            page_ = {"end_lsn", watch.now().failedLsn};
    }

private:
    void addTools() {
        auto* kind = new QComboBox;
        kind->setObjectName("findBy");
        kind->setAccessibleName(tr("Find by"));
        kind->addItem(tr("Go to LSN"), "end_lsn");
        kind->addItem(tr("Go to local time"), "end_time");
        auto* place = new QLineEdit;
        place->setObjectName("find");
        place->setAccessibleName(tr("LSN or time to go to"));
        place->setFixedWidth(lines(this, 12));
        connect(kind, &QComboBox::currentIndexChanged, place, [place](int index) {
            place->setPlaceholderText(index == 0 ? QString()
                                                 : QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm"));
        });
        const auto find = [=, this] {
            turnTo(kind->currentData().toString(),
                   kind->currentIndex() == 0 ? place->text() : endOfLocalTime(place->text()));
        };
        QPushButton* go = newNonDefaultButton("go", tr("Go"), icon("search"));
        QPushButton* newest = newNonDefaultButton("newest", tr("Newest"));
        connect(place, &QLineEdit::returnPressed, this, find);
        connect(go, &QPushButton::clicked, this, find);
        connect(newest, &QPushButton::clicked, this, [this] { turnTo("before", {}); });
        connect(newer_, &QPushButton::clicked, this, [this] { turnTo("before", newerPage_); });
        connect(older_, &QPushButton::clicked, this, [this] { turnTo("before", olderPage_); });
        for (QWidget* tool : QWidgetList{kind, place, go})
            tools().addWidget(tool);
        tools().addStretch();
        for (QWidget* tool : {newest, newer_, older_})
            tools().addWidget(tool);
    }

    static QVariant stateOf(const QJsonObject& row, int role) {
        const bool hasFailed = row["State"] == "Failed";
        const bool waits = row["State"] == "Waiting";
        if (!row["State"].isString() || (role != Qt::DisplayRole && role != Qt::DecorationRole))
            return {};
        if (role == Qt::DisplayRole)
            return hasFailed ? tr("Failed") : waits ? tr("Waiting") : tr("Passed");
        return hasFailed ? icon("failed", Tone::Bad) : waits ? icon("waiting", Tone::Busy) : icon("done", Tone::Muted);
    }

    static QString tablesOf(const QJsonObject& row) {
        const QStringList names = row["Tables"].toVariant().toStringList();
        const qint64 more = row["TableCount"].toInteger() - names.size();
        return more > 0 ? tr("%1 and %2 more").arg(names.join(", "), QLocale().toString(more)) : names.join(", ");
    }

    QWidget* transactionList() {
        transactions_ = new JsonRowsModel({Parts::textColumn(tr("LSN"), "LSN"),
                                           Parts::timeColumn(tr("Committed"), "Time"),
                                           {tr("State"), stateOf},
                                           JsonRowsModel::text(tr("Changes"), Parts::tally),
                                           JsonRowsModel::text(tr("Tables"), tablesOf)},
                                          this);
        transactions_->setKeyFields({"Number"});
        transactionView_ = newList("transactions", tr("Transactions"), transactions_, {8, 13.5, 9.5, 14},
                                   tr("The trail holds no transaction here."));
        transactionView_->setColumnHidden(2, watch().now().isCapture);
        connect(transactionView_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                &TrailTab::followCurrentTransaction);
        return transactionView_;
    }

    QWidget* changesPane() {
        const auto summary = [this](const QJsonObject& row) {
            return row.contains("Statement") ? row["Statement"].toString() : ChangeView::summary(row, orderOf(row));
        };
        changes_ =
            new JsonRowsModel({Parts::textColumn(tr("Operation"), "Operation"), Parts::textColumn(tr("Table"), "Table"),
                               JsonRowsModel::text(tr("Values"), summary)},
                              this);
        changeView_ = newList("changes", tr("The transaction's changes"), changes_, {5.5, 9.5},
                              tr("Select a transaction to see its changes."));
        connect(changeView_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                &TrailTab::showCurrentChange);
        connect(pager_, &RowPager::turned, this, &TrailTab::readChanges);

        auto* list = new QWidget;
        auto* layout = new QVBoxLayout(list);
        layout->setContentsMargins({});
        auto* busy = new BusyBar(*changesRunner_);
        busy->setText(tr("Reading the transaction…"));
        for (QWidget* part : QWidgetList{changesFeedback_, changeView_, pager_, busy})
            layout->addWidget(part);
        return newSplitter("changeSplitter", Qt::Horizontal, {{list, 36}, {values_, 24}});
    }

    void turnTo(const QString& parameter, const QString& value) {
        page_ = {parameter, value.trimmed()};
        hasTurned_ = true;
        refresh();
    }

    Command question() const override {
        Command command = watch().now().command("trail");
        command.parameters.emplaceBack("limit", "200");
        if (!page_.second.isEmpty())
            command.parameters.append(page_);
        return command;
    }

    void present(const QJsonValue& answer) override {
        transactions_->setRows(answer["Rows"].toArray());
        newerPage_ = QString::number(answer["Newer"].toInteger());
        olderPage_ = QString::number(answer["Older"].toInteger());
        enablePair(newer_, answer["Newer"].isDouble(), older_, answer["Older"].isDouble());
        if (std::exchange(hasTurned_, false) || !transactionView_->currentIndex().isValid())
            transactionView_->setCurrentIndex(transactions_->index(0, 0));
        followCurrentTransaction();
    }

    void followCurrentTransaction() {
        const QString lsn = transactions_->rowAt(transactionView_->currentIndex().row())["LSN"].toString();
        if (std::exchange(shownLsn_, lsn) == lsn)
            return;
        pager_->rewind();
        readChanges();
    }

    void readChanges() {
        changes_->setRows({});
        showCurrentChange();
        if (shownLsn_.isEmpty()) {
            changesRunner_->cancel();
            return;
        }
        Command report = watch().now().command("report");
        report.parameters.emplaceBack("lsn", shownLsn_);
        report.parameters.emplaceBack("rows", "1");
        changesRunner_->run(pager_->paged(report), [this](const Answer& answer) {
            changesFeedback_->report(answer.exitStatus == 0 ? Answer() : answer);
            columns_ = answer.json["Columns"].toObject();
            changes_->setRows(answer.json["Rows"].toArray());
            pager_->showPage(answer.json);
            changeView_->setCurrentIndex(changes_->index(0, 0));
        });
    }

    QJsonArray orderOf(const QJsonObject& change) const { return columns_[change["Table"].toString()].toArray(); }

    void showCurrentChange() {
        const QJsonObject change = changes_->rowAt(changeView_->currentIndex().row());
        values_->setChange(change, orderOf(change));
    }

    CommandRunner* changesRunner_;
    CommandFeedback* changesFeedback_ = new CommandFeedback;
    QPushButton* newer_ = newNonDefaultButton("newer", TrailTab::tr("Newer"));
    QPushButton* older_ = newNonDefaultButton("older", TrailTab::tr("Older"));
    RowPager* pager_ = new RowPager("pager");
    ChangeView* values_ = new ChangeView("row");
    JsonRowsModel* transactions_ = nullptr;
    JsonRowsModel* changes_ = nullptr;
    QTreeView* transactionView_ = nullptr;
    QTreeView* changeView_ = nullptr;

    std::pair<QString, QString> page_; ///< The parameter that says where the page begins.
    QString newerPage_;
    QString olderPage_;
    bool hasTurned_ = false;
    QString shownLsn_;
    QJsonObject columns_;
};

} // namespace

DetailsTab* newTrailTab(const ProcessWatch& watch) {
    return new TrailTab(watch);
}

} // namespace twintrail
