#include "ui/details/detail_parts.h"

#include "ui/common/format.h"

#include <QApplication>
#include <QDateTime>

namespace twintrail {

QString DetailParts::time(const QJsonValue& time) {
    return QDateTime::fromString(time.toString(), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd HH:mm:ss t");
}

DetailParts::Column DetailParts::textColumn(const QString& title, const QString& field) {
    return {title, [field](const QJsonObject& row, int role) {
                return role == Qt::DisplayRole || role == sortRole ? row[field].toString() : QVariant();
            }};
}

DetailParts::Column DetailParts::timeColumn(const QString& title, const QString& field) {
    return {
        title, [field](const QJsonObject& row, int role) {
            return role == Qt::DisplayRole ? time(row[field]) : role == sortRole ? row[field].toString() : QVariant();
        }};
}

DetailParts::Column DetailParts::countColumn(const QString& title, const QString& field) {
    return {title, [field](const QJsonObject& row, int role) -> QVariant {
                const qint64 count = row[field].toInteger();
                switch (role) {
                case Qt::DisplayRole:
                    return row[field].isDouble() ? QLocale().toString(count) : Format::unknown();
                case sortRole:
                    return count;
                case Qt::TextAlignmentRole:
                    return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
                case Qt::ForegroundRole:
                    return count == 0 ? colourOf(Tone::Muted, QApplication::palette()) : QVariant();
                default:
                    return {};
                }
            }};
}

QList<DetailParts::Column> DetailParts::tallyColumns() {
    return {countColumn(tr("Inserts"), "Inserts"), countColumn(tr("Updates"), "Updates"),
            countColumn(tr("Deletes"), "Deletes"), countColumn(tr("Truncates"), "Truncates"),
            countColumn(tr("DDL"), "DDL"),         countColumn(tr("Loaded"), "Loaded")};
}

QString DetailParts::tally(const QJsonObject& row) {
    QStringList parts;
    const auto mention = [&](const char* field, const QString& text) {
        if (const qint64 count = row[field].toInteger(); count > 0)
            parts.append(text.arg(count));
    };
    mention("Inserts", tr("%L1 inserted"));
    mention("Updates", tr("%L1 updated"));
    mention("Deletes", tr("%L1 deleted"));
    mention("Truncates", tr("%L1 truncated"));
    mention("DDL", tr("%L1 DDL"));
    mention("Loaded", tr("%L1 loaded"));
    return parts.join(", ");
}

TextLabel* DetailParts::heading(const QString& objectName, const QString& text, double scale) {
    auto* label = new TextLabel(objectName, Tone::Plain, text);
    scaleFont(label, scale, QFont::DemiBold);
    return label;
}

} // namespace twintrail
