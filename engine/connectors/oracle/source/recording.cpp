#include "engine/connectors/oracle/source/recording.h"

#include "engine/connectors/oracle/common/catalogue.h"
#include "engine/connectors/oracle/common/types.h"
#include "engine/connectors/sql/open_transaction.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::oracle {
namespace {

constexpr const char* partitionsQuery =
    "SELECT TO_CHAR(t.object_id), TO_CHAR(p.object_id) FROM dba_objects t JOIN dba_objects p ON p.owner = t.owner"
    " AND p.object_name = t.object_name AND p.object_type IN ('TABLE PARTITION', 'TABLE SUBPARTITION')"
    " WHERE t.object_type = 'TABLE' AND t.object_id IN (SELECT object_id FROM twintrail_versions WHERE capture_id = ?)";

std::vector<TableName> recordedNames(const Versions& versions) {
    std::vector<TableName> names;
    names.reserve(versions.size());
    for (const auto& [object, version] : versions)
        names.push_back(version.table->name);
    return names;
}

bool isStillNamed(const std::map<TableName, TableObject>& objects, const TableName& name, std::uint64_t object) {
    const auto found = objects.find(name);
    return found != objects.end() && found->second.id == object;
}

} // namespace

Recording::Recording(sql::Link& link, std::string capture)
    : link_(link), capture_(std::move(capture)), record_(readCaptureRecord(link, capture_).value_or(CaptureRecord())),
      history_(link, capture_), unplaced_(history_.changedSince(record_.confirmed)) {}

Tracking Recording::track(std::span<const TableName> tables) {
    std::vector<TableName> names = recordedNames(history_.versions());
    names.insert(names.end(), tables.begin(), tables.end());
    const Objects objects = findObjects(link_, names);
    Tracking tracking{.announcesDdl = true};
    const std::set<TableName> wanted(tables.begin(), tables.end());
    forgetUnwanted(wanted, objects, tracking.warnings);
    findSuspects(objects);

    std::map<TableName, std::uint64_t> recorded;
    for (const auto& [object, version] : history_.versions())
        recorded.emplace(version.table->name, object);
    std::vector<TableName> newcomers;
    for (const TableName& name : wanted) {
        const auto object = objects.find(name);
        if (object == objects.end())
            continue;
        const std::uint64_t id = object->second.id;
        const bool isUnplaced =
            std::ranges::any_of(unplaced_, [&](const auto& entry) { return entry.second.contains(name); });
        const auto known = recorded.find(name);
        const Version* renamed = history_.find(id);
        // A table that has taken a name waits until the stream has passed the end of the earlier one.
        if (known != recorded.end())
            tracking.tables.push_back({name, generationOf(known->second, *history_.find(known->second)), isUnplaced});
        else if (renamed || isUnplaced)
            tracking.tables.push_back({name, generationOf(id, renamed ? *renamed : Version()), true});
        else
            newcomers.push_back(name);
        if (!object->second.isLogged && (renamed || (known == recorded.end() && !isUnplaced))) {
            addLogging(link_, name, id);
            tracking.warnings.push_back(name.text() + " now has supplemental logging of all its columns.");
        }
    }
    begin(newcomers, objects);
    for (const TableName& name : newcomers) {
        if (const Version* version = history_.find(objects.at(name).id))
            tracking.tables.push_back({name, generationOf(objects.at(name).id, *version)});
    }
    return tracking;
}

/// A table that is gone from under its name stays until the stream brings its end or its new name.
void Recording::forgetUnwanted(const std::set<TableName>& wanted, const Objects& objects, Warnings& warnings) {
    std::vector<std::uint64_t> unwanted;
    for (const auto& [object, version] : history_.versions()) {
        const TableName& name = version.table->name;
        const bool isLeftOut = isStillNamed(objects, name, object) || (selection_ && !selection_->matches(name));
        if (!wanted.contains(name) && isLeftOut && !unplaced_.contains(object))
            unwanted.push_back(object);
    }
    for (const std::uint64_t object : unwanted)
        history_.forget(object);
    try {
        if (!unwanted.empty())
            dropUnusedLogging(link_);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Busy && error.kind() != ErrorKind::Permission)
            throw;
        warnings.push_back(
            fmt::format("A table that is no longer captured keeps its supplemental logging: {}", error.what()));
    }
}

/// Not every change of a table shows as DDL on it: its owner may be dropped, or it may be redefined online.
void Recording::findSuspects(const Objects& objects) {
    std::vector<std::uint64_t> unlike;
    std::vector<TableName> touched;
    for (const auto& [object, version] : history_.versions()) {
        const TableName& name = version.table->name;
        if (!isStillNamed(objects, name, object))
            unlike.push_back(object);
        else if (objects.at(name).lastDdl != lastDdl_[object])
            touched.push_back(name);
    }
    for (const auto& [name, table] : describeForCapture(link_, touched)) {
        const TableObject& object = objects.at(name);
        lastDdl_[object.id] = object.lastDdl;
        if (table != *history_.find(object.id)->table)
            unlike.push_back(object.id);
    }
    if (unlike.empty())
        return;
    const Scn now = currentScn(link_);
    for (const std::uint64_t object : unlike)
        suspects_.try_emplace(object, now);
}

std::vector<std::uint64_t> Recording::takeSuspects(Scn through) {
    std::vector<std::uint64_t> due;
    for (const auto& [object, scn] : suspects_) {
        if (scn <= through)
            due.push_back(object);
    }
    for (const std::uint64_t object : due)
        suspects_.erase(object);
    return due;
}

void Recording::begin(const std::vector<TableName>& tables, const Objects& objects) {
    if (tables.empty())
        return;
    const SteadyTables steady = describeSteadily(link_, tables);
    const Objects afterwards = findObjects(link_, tables);
    for (const auto& [name, table] : steady.tables) {
        const TableObject& object = objects.at(name);
        if (!isStillNamed(afterwards, name, object.id))
            continue;
        history_.put(object.id, steady.scn + 1, {std::make_shared<const TableSchema>(table), steady.scn + 1});
        lastDdl_[object.id] = object.lastDdl;
    }
    notePartitions();
}

SourcePosition Recording::startAtPresent() {
    // A transaction that commits after the start is either in the list or has begun after `oldest`.
    Scn oldest = currentScn(link_);
    const sql::Record open = link_.query("SELECT TO_CHAR(MIN(start_scn)) FROM v$transaction WHERE start_scn > 0").at(0);
    if (!open.isNull(0))
        oldest = std::min(oldest, unsignedOf(open.text(0)));

    const std::vector<TableName> names = recordedNames(history_.versions());
    const SteadyTables steady = describeSteadily(link_, names);
    const Objects objects = findObjects(link_, names);
    const Scn start = steady.scn + 1;
    const Versions earlier = history_.versions();
    record_ = {.start = start, .beat = steady.scn, .confirmed = start, .needed = oldest};
    sql::OpenTransaction transaction(link_);
    for (const auto& [object, version] : earlier) {
        history_.forget(object);
        const auto table = steady.tables.find(version.table->name);
        if (table != steady.tables.end() && isStillNamed(objects, table->first, object))
            history_.put(object, start, {std::make_shared<const TableSchema>(table->second), version.since});
    }
    writeCaptureRecord(link_, capture_, record_);
    transaction.commit();
    unplaced_.clear();
    return positionOf(start, {oldest, incarnationOf(link_)});
}

void Recording::resumeAt(const SourcePosition& position) {
    const auto refuse = [](const std::string& cause) {
        throw Error(ErrorKind::SourceGap, cause, "Reset the capture to now and reload its tables.");
    };
    const std::optional<CaptureRecord> record = readCaptureRecord(link_, capture_);
    const std::optional<Bookmark> bookmark = bookmarkOf(position);
    const Scn next = position.lsn.low;
    if (!record || next < record->start)
        return refuse(fmt::format("The source has no record of this capture's tables at SCN {}.", next));
    if (bookmark && (bookmark->incarnation != incarnationOf(link_) || next > record->beat + 1))
        refuse("The source has been restored, flashed back or replaced since the capture's position.");
    for (const auto& [object, version] : history_.versions()) {
        if (!bookmark && next < version.since)
            refuse(fmt::format("{} is recorded only from SCN {} on.", version.table->name.text(), version.since));
    }
    record_ = *record;
    confirm(position);
    history_.rewind(next);
    unplaced_.clear();
}

void Recording::confirm(const SourcePosition& position) {
    record_.confirmed = position.lsn.low;
    if (const std::optional<Bookmark> bookmark = bookmarkOf(position))
        record_.needed = bookmark->oldest;
}

Heartbeat Recording::beat() {
    if (!readCaptureRecord(link_, capture_)) {
        throw Error(ErrorKind::SourceGap, "The capture's row in TWINTRAIL_CAPTURES is gone.",
                    "Reset the capture to now and reload its tables.");
    }
    record_.beat = currentScn(link_);
    writeCaptureRecord(link_, capture_, record_);
    return {record_.beat, currentScn(link_)};
}

void Recording::notePartitions() {
    std::map<std::uint64_t, std::set<std::uint64_t>> partitions;
    for (const sql::Record& found : link_.query(partitionsQuery, {sql::Parameter::ascii(capture_)}))
        partitions[unsignedOf(found.text(0))].insert(unsignedOf(found.text(1)));
    for (const auto& [object, ids] : partitions) {
        if (history_.find(object))
            history_.addPartitions(object, ids);
    }
}

MinedObjects Recording::objects() {
    notePartitions();
    MinedObjects objects;
    for (const auto& [object, version] : history_.versions()) {
        const MinedObject mined{object, std::ranges::any_of(version.table->columns, isLob)};
        objects[object] = mined;
        for (const std::uint64_t partition : version.partitions)
            objects[partition] = mined;
    }
    return objects;
}

} // namespace twintrail::oracle
