#include "engine/workspace/incident_store.h"

#include "engine/workspace/settings_database.h"

#include <QScopeGuard>

namespace twintrail {
namespace {

constexpr int incidentsKept = 10000;

} // namespace

void IncidentStore::raise(ProcessKey process, const Incident& incident, bool failedForGood) {
    const Timestamp now = currentTime();
    IncidentRecord record{.process = process, .incident = incident, .firstTime = now, .lastTime = now};
    const auto tellListener = qScopeGuard([&] {
        const std::scoped_lock lock(listenerMutex_);
        if (listener_)
            listener_(record, failedForGood);
    });
    store(record);
}

void IncidentStore::setListener(Listener listener) {
    const std::scoped_lock lock(listenerMutex_);
    listener_ = std::move(listener);
}

void IncidentStore::store(IncidentRecord& record) {
    const Incident& incident = record.incident;
    const QVariantList cells{static_cast<int>(incident.severity),
                             sqlText(incident.text),
                             sqlText(incident.advice),
                             sqlTime(record.lastTime),
                             sqlText(roleName(record.process.role)),
                             record.process.id,
                             sqlText(incident.topic)};
    std::vector<QVariantList> stored;
    database_.write([&](SettingsTransaction& transaction) {
        stored = transaction.run(
            "UPDATE incident SET severity = ?, text = ?, advice = ?, last_time = ?, count = count + 1 "
            "WHERE role = ? AND process_id = ? AND topic = ? AND acknowledged = 0 RETURNING id, count, first_time",
            cells);
        if (!stored.empty())
            return;
        stored = transaction.run(
            "INSERT INTO incident (severity, text, advice, last_time, role, process_id, topic, first_time) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id, count, first_time",
            QVariantList(cells) << cells[3]);
        transaction.run("DELETE FROM incident WHERE id <= last_insert_rowid() - ?", {incidentsKept});
    });
    record.id = stored.at(0).at(0).toLongLong();
    record.count = stored.at(0).at(1).toLongLong();
    record.firstTime = timeOf(stored.at(0).at(2));
}

std::vector<IncidentRecord> IncidentStore::list(bool withAcknowledged) const {
    std::vector<IncidentRecord> records;
    database_.read([&](SettingsTransaction& transaction) {
        for (const QVariantList& row : transaction.run(
                 "SELECT id, role, process_id, severity, topic, text, advice, first_time, last_time, count, "
                 "acknowledged FROM incident WHERE acknowledged = 0 OR ? ORDER BY last_time DESC, id DESC",
                 {withAcknowledged}))
            records.push_back(
                {.id = row[0].toLongLong(),
                 .process = {roleNamed(textOf(row[1])), row[2].toInt()},
                 .incident = {static_cast<Severity>(row[3].toInt()), textOf(row[4]), textOf(row[5]), textOf(row[6])},
                 .firstTime = timeOf(row[7]),
                 .lastTime = timeOf(row[8]),
                 .count = row[9].toLongLong(),
                 .acknowledged = row[10].toBool()});
    });
    return records;
}

bool IncidentStore::acknowledge(std::int64_t id) {
    return !database_
                .write("UPDATE incident SET acknowledged = 1 WHERE id = ? RETURNING id", {static_cast<qlonglong>(id)})
                .empty();
}

std::size_t IncidentStore::acknowledgeAll() {
    return database_.write("UPDATE incident SET acknowledged = 1 WHERE acknowledged = 0 RETURNING id", {}).size();
}

} // namespace twintrail
