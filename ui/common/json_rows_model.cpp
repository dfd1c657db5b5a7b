#include "ui/common/json_rows_model.h"

namespace twintrail {

JsonRowsModel::Column JsonRowsModel::field(const QString& title, const QString& name) {
    return {title, [name](const QJsonObject& row, int role) {
                return role == Qt::DisplayRole ? row[name].toVariant() : QVariant();
            }};
}

JsonRowsModel::Column JsonRowsModel::text(const QString& title, std::function<QString(const QJsonObject&)> textOf) {
    return {title, [textOf = std::move(textOf)](const QJsonObject& row, int role) {
                return role == Qt::DisplayRole ? textOf(row) : QVariant();
            }};
}

JsonRowsModel::JsonRowsModel(QList<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), columns_(std::move(columns)) {}

void JsonRowsModel::setRows(const QJsonArray& rows) {
    if (keyFields_.isEmpty() || keepsKeysInPlace(rows))
        replaceInPlace(rows);
    else
        replaceByKey(rows);
}

QString JsonRowsModel::keyOf(const QJsonObject& row) const {
    QString key;
    for (const QString& name : keyFields_)
        key += row[name].toVariant().toString() + QChar(0);
    return key;
}

bool JsonRowsModel::keepsKeysInPlace(const QJsonArray& rows) const {
    for (int row = 0; row < std::min(rows.size(), rows_.size()); ++row) {
        if (keyOf(rows[row].toObject()) != keyOf(rowAt(row)))
            return false;
    }
    return true;
}

void JsonRowsModel::replaceInPlace(const QJsonArray& rows) {
    const int before = rowCount();
    const auto after = static_cast<int>(rows.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    rows_ = rows;
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (const int kept = std::min(before, after); kept > 0)
        Q_EMIT dataChanged(index(0, 0), index(kept - 1, columnCount() - 1));
}

// A change of layout may not change the number of rows. So the new rows are appended, all rows move to their places
// with those that go at the end, and the end is cut off.
void JsonRowsModel::replaceByKey(const QJsonArray& rows) {
    QMultiHash<QString, int> unclaimed;
    for (auto row = static_cast<int>(rows.size()) - 1; row >= 0; --row)
        unclaimed.insert(keyOf(rows[row].toObject()), row);
    QJsonArray arranged = rows;
    QList<int> places;
    for (int row = 0; row < rowCount(); ++row) {
        if (const auto found = unclaimed.constFind(keyOf(rowAt(row))); found != unclaimed.cend()) {
            places.append(*found);
            unclaimed.erase(found);
        } else {
            places.append(static_cast<int>(arranged.size()));
            arranged.append(rowAt(row));
        }
    }
    QJsonArray extended = rows_;
    for (const int place : std::as_const(unclaimed)) {
        places.append(place);
        extended.append(rows[place]);
    }
    replaceInPlace(extended);

    Q_EMIT layoutAboutToBeChanged();
    rows_ = arranged;
    for (const QModelIndex& held : persistentIndexList())
        changePersistentIndex(held, index(places[held.row()], held.column()));
    Q_EMIT layoutChanged();
    replaceInPlace(rows);
}

int JsonRowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int JsonRowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant JsonRowsModel::data(const QModelIndex& index, int role) const {
    return index.isValid() ? columns_[index.column()].data(rowAt(index.row()), role) : QVariant();
}

QVariant JsonRowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columns_.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return columns_[section].data({}, role);
    return role == Qt::DisplayRole ? columns_[section].title : QVariant();
}

} // namespace twintrail
