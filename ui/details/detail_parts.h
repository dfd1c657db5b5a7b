#pragma once

#include "ui/common/json_rows_model.h"
#include "ui/common/labels.h"

#include <QCoreApplication>

namespace twintrail {

/// The columns and labels that the screens for watching and mending share.
class DetailParts {
    Q_DECLARE_TR_FUNCTIONS(DetailParts)

public:
    using Column = JsonRowsModel::Column;

    /// Gives the figure by which a count sorts, and the text of any other cell.
    static constexpr int sortRole = Qt::UserRole + 1;

    /// An engine's time, to the second and with its zone; empty for none.
    static QString time(const QJsonValue& time);

    static Column textColumn(const QString& title, const QString& field);
    static Column timeColumn(const QString& title, const QString& field);
    static Column countColumn(const QString& title, const QString& field);
    /// Inserts, updates, deletes, truncates, schema changes and loaded rows.
    static QList<Column> tallyColumns();
    /// The same fields in a few words, such as `3 inserted, 1 updated`.
    static QString tally(const QJsonObject& row);

    static TextLabel* heading(const QString& objectName, const QString& text = {}, double scale = 1);
};

} // namespace twintrail
