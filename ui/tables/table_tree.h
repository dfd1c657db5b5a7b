#pragma once

#include "ui/tables/table_masks.h"

#include <QJsonArray>
#include <QWidget>

#include <functional>

class QLineEdit;
class QTreeView;

namespace twintrail {

class TableTreeModel;
class TextLabel;

/// Schemas and their tables, with a search, sizes, key warnings and a column of ticks for each title. Its parts are
/// named `search`, `tickAll`, `tickNone`, `tree` and `summary`. In the tree, column 0 holds the names and the ticks
/// follow; Space on a name ticks all of its row.
class TableTree final : public QWidget {
    Q_OBJECT

public:
    TableTree(const QString& objectName, const QStringList& tickColumnTitles);

    /// The answer of `list tables`, which is an array of `{Schema, Table, HasKey, Rows, Bytes}`. Tables that were
    /// there before keep their ticks.
    void setTables(const QJsonArray& tables);
    const std::vector<TableName>& tables() const;
    const MaskWriter& maskWriter() const { return writer_; }
    /// The table under the cursor.
    std::optional<TableName> current() const;
    /// A remark beside each table for which the function has one. Call it again when the remarks change.
    void setRemarks(std::function<QString(const TableName&)> remarkOf);

    // `column` counts the tick columns, from 0.
    std::vector<TableName> ticked(int column) const;
    void setTicked(int column, bool all);
    void setTicked(int column, const std::function<bool(const TableName&)>& isTicked);
    /// Throws Error(BadParameter) for masks that cannot be read.
    void setTicked(int column, const MaskPair& masks);
    MaskPair masks(int column) const;
    qint64 tickedBytes(int column) const;

Q_SIGNALS:
    void ticksChanged();
    void currentChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrangeColumns();
    void showMatches();
    void showSummary();

    TableTreeModel* model_;
    QLineEdit* search_;
    QTreeView* view_;
    TextLabel* summary_;
    MaskWriter writer_;
};

} // namespace twintrail
