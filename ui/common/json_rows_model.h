#pragma once

#include <QAbstractTableModel>
#include <QJsonArray>
#include <QJsonObject>

#include <functional>

namespace twintrail {

/// The objects of an answer's list as rows.
class JsonRowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Column {
        QString title;
        /// Also asked for the title's Qt::TextAlignmentRole, with an empty row.
        std::function<QVariant(const QJsonObject& row, int role)> data;
    };

    /// A column that shows one field as it is.
    static Column field(const QString& title, const QString& name);
    /// A column that shows what `textOf` makes of a row.
    static Column text(const QString& title, std::function<QString(const QJsonObject& row)> textOf);

    explicit JsonRowsModel(QList<Column> columns, QObject* parent = nullptr);

    /// The fields that tell a row from the others. With them, the selection follows a row that moves; without, it
    /// keeps its row number.
    void setKeyFields(const QStringList& names) { keyFields_ = names; }
    /// Keeps selection and scroll position.
    void setRows(const QJsonArray& rows);
    const QJsonArray& rows() const { return rows_; }
    /// Empty if there is no such row.
    QJsonObject rowAt(int row) const { return rows_.at(row).toObject(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    QString keyOf(const QJsonObject& row) const;
    bool keepsKeysInPlace(const QJsonArray& rows) const;
    void replaceInPlace(const QJsonArray& rows);
    void replaceByKey(const QJsonArray& rows);

    QList<Column> columns_;
    QStringList keyFields_;
    QJsonArray rows_;
};

} // namespace twintrail
