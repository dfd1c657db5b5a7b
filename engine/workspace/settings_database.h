#pragma once

#include "engine/model/position.h"
#include "engine/workspace/process_record.h"

#include <QString>
#include <QVariant>

#include <functional>
#include <mutex>
#include <vector>

class QSqlDatabase;

namespace twintrail {

/// An open transaction of the settings database.
class SettingsTransaction {
public:
    explicit SettingsTransaction(QSqlDatabase& database) : database_(database) {}

    /// One statement, with `values` for its question marks. Gives its rows.
    std::vector<QVariantList> run(const QString& sql, const QVariantList& values = {});

private:
    QSqlDatabase& database_;
};

inline QVariant sqlText(const std::string& text) {
    // Qt binds a null QString as NULL.
    return text.empty() ? QStringLiteral("") : QString::fromStdString(text);
}

inline std::string textOf(const QVariant& cell) {
    return cell.toString().toStdString();
}

inline QVariant sqlTime(Timestamp time) {
    return static_cast<qlonglong>(time.time_since_epoch().count());
}

inline Timestamp timeOf(const QVariant& cell) {
    return Timestamp(std::chrono::microseconds(cell.toLongLong()));
}

/// From rows of a name and a value.
inline ParameterValues parametersOf(const std::vector<QVariantList>& rows) {
    ParameterValues values;
    for (const QVariantList& row : rows)
        values[textOf(row[0])] = textOf(row[1]);
    return values;
}

/// The workspace's SQLite file, for any thread and for several programs at once. Failures are Error(Storage).
class SettingsDatabase {
public:
    using Work = std::function<void(SettingsTransaction&)>;

    /// Creates or migrates the file. Throws Error(Refused) if a newer Twintrail wrote it.
    explicit SettingsDatabase(QString file);

    void read(const Work& work) { transact("BEGIN", work); }
    /// All of it or, if `work` throws, nothing. Durable once it returns. Reads and writes that `work` makes through
    /// this object become part of it.
    void write(const Work& work) { transact("BEGIN IMMEDIATE", work); }
    /// A write of one statement. Gives its rows.
    std::vector<QVariantList> write(const QString& sql, const QVariantList& values);

    /// Writes a consistent copy to a file that does not exist yet.
    void copyTo(const QString& file);

private:
    void transact(const QString& begin, const Work& work);
    void connect(const Work& work);

    QString file_;
    std::recursive_mutex mutex_;
    SettingsTransaction* open_ = nullptr; ///< Of the thread that holds `mutex_`.
};

} // namespace twintrail
