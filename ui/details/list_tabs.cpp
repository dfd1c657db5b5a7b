// The tabs that are one list each.

#include "ui/details/detail_parts.h"
#include "ui/details/details_tab.h"
#include "ui/details/process_watch.h"
#include "ui/details/row_pager.h"
#include "ui/details/tabs.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace twintrail {
namespace {

class ListTab : public DetailsTab {
    Q_DECLARE_TR_FUNCTIONS(ListTab)

protected:
    using Parts = DetailParts;

    ListTab(const QString& objectName, const ProcessWatch& watch, Pace pace, QList<Parts::Column> columns)
        : DetailsTab(objectName, watch, pace), model(new JsonRowsModel(std::move(columns), this)),
          shown_(new QSortFilterProxyModel(this)) {
        shown_->setSourceModel(model);
        shown_->setSortRole(Parts::sortRole);
        shown_->setFilterKeyColumn(-1);
        shown_->setFilterCaseSensitivity(Qt::CaseInsensitive);
        auto* search = new QLineEdit;
        search->setObjectName("search");
        search->setAccessibleName(tr("Search"));
        search->setPlaceholderText(tr("Search…"));
        search->setClearButtonEnabled(true);
        search->setFixedWidth(lines(this, 14));
        connect(search, &QLineEdit::textChanged, shown_, &QSortFilterProxyModel::setFilterFixedString);
        tools().addWidget(search);
        tools().addWidget(note, 1);
    }

    QTreeView* addList(const QString& accessibleName, std::initializer_list<double> widths, const QString& emptyText) {
        QTreeView* view = newList("list", accessibleName, shown_, widths, emptyText);
        body().addWidget(view, 3);
        return view;
    }

    /// Below the list, all of the current row's last cell, which seldom fits its column.
    void addWholeText(QTreeView* view) {
        auto* whole = new QPlainTextEdit;
        whole->setObjectName("wholeText");
        whole->setAccessibleName(tr("The selected entry"));
        whole->setReadOnly(true);
        whole->setTabChangesFocus(true);
        whole->setFixedHeight(lines(this, 4.5));
        whole->setPlaceholderText(tr("Select an entry to read all of it."));
        body().addWidget(whole);
        connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, whole,
                [=, this](const QModelIndex& row) {
                    whole->setPlainText(row.siblingAtColumn(model->columnCount() - 1).data().toString());
                });
    }

    JsonRowsModel* model;
    TextLabel* note = new TextLabel("note", Tone::Muted);

private:
    QSortFilterProxyModel* shown_;
};

class TableFiguresTab final : public ListTab {
    Q_DECLARE_TR_FUNCTIONS(TableFiguresTab)

public:
    explicit TableFiguresTab(const ProcessWatch& watch)
        : ListTab("tables", watch, Pace::OnDemand,
                  QList{Parts::textColumn(tr("Table"), "Table")} + Parts::tallyColumns() +
                      QList<Parts::Column>{Parts::countColumn(tr("Not applied"), "Waiting"),
                                           {tr("Last change"), lastChangeOf}}) {
        model->setKeyFields({"Table"});
        QTreeView* view =
            addList(tr("Changes by table"), {13, 5, 5, 5, 5.5, 4, 5, 6.5}, tr("The trail holds no change."));
        view->setColumnHidden(model->columnCount() - 2, watch.now().isCapture);
        view->setSortingEnabled(true);
        view->sortByColumn(0, Qt::AscendingOrder);
    }

private:
    static QVariant lastChangeOf(const QJsonObject& row, int role) {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        return Parts::timeColumn({}, "LastChange").data(row, role);
    }

    Command question() const override { return watch().now().command("figures"); }

    void present(const QJsonValue& answer) override {
        model->setRows(answer["Rows"].toArray());
        const QString since = Parts::time(answer["Since"]);
        note->setText(since.isEmpty() ? since : tr("The changes that the trail holds, since %1").arg(since));
    }
};

class LogTab final : public ListTab {
    Q_DECLARE_TR_FUNCTIONS(LogTab)

public:
    explicit LogTab(const ProcessWatch& watch)
        : ListTab(
              "log", watch, Pace::Live,
              {Parts::timeColumn(tr("Time"), "Time"), {tr("Level"), levelOf}, Parts::textColumn(tr("Entry"), "Text")}),
          view_(addList(tr("Log"), {13.5, 6.5}, tr("Nothing has been logged."))) {
        model->setKeyFields({"Time", "Text"});
        addWholeText(view_);
        troubleOnly_->setObjectName("troubleOnly");
        connect(troubleOnly_, &QCheckBox::toggled, this, &DetailsTab::refresh);
        tools().addWidget(troubleOnly_);
    }

private:
    static QVariant levelOf(const QJsonObject& row, int role) {
        const bool isError = row["Level"] == "error";
        const bool isWarning = row["Level"] == "warning";
        if (role == Qt::DisplayRole)
            return isError ? tr("Error") : isWarning ? tr("Warning") : tr("Info");
        if (role != Qt::DecorationRole)
            return {};
        return isError     ? icon("failed", Tone::Bad)
               : isWarning ? icon("warning", Tone::Warning)
                           : icon("information", Tone::Muted);
    }

    Command question() const override { return watch().now().command("log"); }

    void present(const QJsonValue& answer) override {
        QJsonArray rows;
        for (const QJsonValue row : answer["Rows"].toArray()) {
            if (!troubleOnly_->isChecked() || row["Level"] != "info")
                rows.append(row);
        }
        // Whoever has scrolled back is reading, and is left there.
        const bool follows = view_->verticalScrollBar()->value() == view_->verticalScrollBar()->maximum();
        model->setRows(rows);
        if (follows)
            view_->scrollToBottom();
        note->setText(answer["File"].toString());
    }

    QTreeView* view_;
    QCheckBox* troubleOnly_ = new QCheckBox(tr("Warnings and errors only"));
};

class CollisionsTab final : public ListTab {
    Q_DECLARE_TR_FUNCTIONS(CollisionsTab)

public:
    explicit CollisionsTab(const ProcessWatch& watch)
        : ListTab("collisions", watch, Pace::OnDemand,
                  {Parts::timeColumn(tr("Time"), "Time"), Parts::textColumn(tr("LSN"), "LSN"),
                   Parts::textColumn(tr("Table"), "Table"), Parts::textColumn(tr("Key"), "Key"),
                   Parts::textColumn(tr("Collision"), "Collision"),
                   Parts::textColumn(tr("Resolution"), "Resolution")}) {
        addList(tr("Resolved collisions"), {13.5, 6.5, 9, 7, 13}, tr("No collision has been resolved."));
        note->setText(tr("Changes that did not fit the target, and what was done with them. Newest first."));
        body().addWidget(pager_);
        connect(pager_, &RowPager::turned, this, &DetailsTab::refresh);
    }

private:
    Command question() const override {
        Command command = watch().now().command("collision");
        command.parameters.emplaceFront("list", QString());
        return pager_->paged(command);
    }

    void present(const QJsonValue& answer) override {
        model->setRows(answer["Rows"].toArray());
        pager_->showPage(answer);
    }

    RowPager* pager_ = new RowPager("pager");
};

class HistoryTab final : public ListTab {
    Q_DECLARE_TR_FUNCTIONS(HistoryTab)

public:
    explicit HistoryTab(const ProcessWatch& watch)
        : ListTab("history", watch, Pace::Live,
                  {Parts::timeColumn(tr("Time"), "Time"),
                   {tr("Action"), actionOf},
                   Parts::textColumn(tr("What it did"), "Text")}) {
        model->setKeyFields({"Time", "Text"});
        addWholeText(addList(tr("History"), {13.5, 8}, tr("It has not been reset or mended.")));
        note->setText(tr("Resets, fixes, reloads and cutovers. Newest first."));
    }

private:
    static QVariant actionOf(const QJsonObject& row, int role) {
        if (role != Qt::DisplayRole)
            return {};
        const QMap<QString, QString> words{{"Reset", tr("Reset")},     {"Fix", tr("Fix")},
                                           {"Reload", tr("Reload")},   {"Resync", tr("Resynchronise")},
                                           {"Discard", tr("Discard")}, {"Cutover", tr("Cut over")}};
        const QString word = words.value(row["Kind"].toString(), row["Kind"].toString());
        return row["Count"].toInteger() > 1 ? tr("%1 (%L2 times)").arg(word).arg(row["Count"].toInteger()) : word;
    }

    Command question() const override { return watch().now().command("history"); }
    void present(const QJsonValue& answer) override { model->setRows(answer["Rows"].toArray()); }
};

} // namespace

DetailsTab* newTablesTab(const ProcessWatch& watch) {
    return new TableFiguresTab(watch);
}

DetailsTab* newLogTab(const ProcessWatch& watch) {
    return new LogTab(watch);
}

DetailsTab* newCollisionsTab(const ProcessWatch& watch) {
    return new CollisionsTab(watch);
}

DetailsTab* newHistoryTab(const ProcessWatch& watch) {
    return new HistoryTab(watch);
}

} // namespace twintrail
