#include "engine/connectors/oracle/source/capture_record.h"

#include "engine/connectors/oracle/common/own_tables.h"
#include "engine/connectors/source_format.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace twintrail::oracle {
namespace {

/// In the order of sourceObjectStatements().
constexpr std::array<const char*, 3> sourceTables{"TWINTRAIL_LOGGED", "TWINTRAIL_VERSIONS", capturesTable};

std::set<std::string> presentSourceTables(sql::Link& link) {
    std::set<std::string> names;
    for (const sql::Record& table : link.query("SELECT table_name FROM user_tables WHERE table_name LIKE 'TWINTRAIL%'"))
        names.insert(table.text(0));
    // Every format after the first has this table.
    if (names.contains("TWINTRAIL_FORMAT"))
        throw newerSourceFormatError();
    return names;
}

} // namespace

std::string writeLsn(Lsn lsn) {
    return std::to_string(lsn.low);
}

std::optional<Lsn> readLsn(std::string_view text) {
    std::int64_t scn = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), scn);
    if (problem != std::errc() || end != text.data() + text.size() || scn < 0)
        return std::nullopt;
    return lsnOf(static_cast<Scn>(scn));
}

SourcePosition positionOf(Scn next, const Bookmark& bookmark) {
    return {lsnOf(next), fmt::format("{} {}", bookmark.oldest, bookmark.incarnation)};
}

std::optional<Bookmark> bookmarkOf(const SourcePosition& position) {
    const std::size_t space = position.context.find(' ');
    if (space == std::string::npos)
        return std::nullopt;
    return Bookmark{unsignedOf(position.context.substr(0, space)), position.context.substr(space + 1)};
}

std::string incarnationOf(sql::Link& link) {
    const sql::Record database = link.query("SELECT TO_CHAR(dbid), TO_CHAR(resetlogs_change#) FROM v$database").at(0);
    return database.text(0) + '/' + database.text(1);
}

std::vector<std::string> sourceObjectStatements() {
    return {"CREATE TABLE twintrail_logged (object_id NUMBER(20) PRIMARY KEY)",
            "CREATE TABLE twintrail_versions (capture_id VARCHAR2(64), object_id NUMBER(20), from_scn NUMBER(20),"
            " description CLOB, PRIMARY KEY (capture_id, object_id, from_scn))",
            "CREATE TABLE twintrail_captures (capture_id VARCHAR2(64) PRIMARY KEY, start_scn NUMBER(20),"
            " beat_scn NUMBER(20), confirmed_scn NUMBER(20), needed_scn NUMBER(20), home VARCHAR2(1000))",
            "GRANT SELECT ON twintrail_captures TO PUBLIC"};
}

void refuseNewerObjects(sql::Link& link) {
    presentSourceTables(link);
}

bool hasSourceObjects(sql::Link& link) {
    const std::set<std::string> present = presentSourceTables(link);
    return std::ranges::all_of(sourceTables, [&](const char* table) { return present.contains(table); });
}

void installSourceObjects(sql::Link& link) {
    const std::set<std::string> present = presentSourceTables(link);
    const std::vector<std::string> statements = sourceObjectStatements();
    std::vector<std::string> made;
    try {
        for (std::size_t number = 0; number < sourceTables.size(); ++number) {
            if (present.contains(sourceTables[number]))
                continue;
            link.run(statements[number]);
            made.emplace_back(sourceTables[number]);
        }
        link.run(statements.back());
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Cancelled) {
            for (const std::string& table : made)
                link.run("DROP TABLE " + table + " PURGE");
        }
        throw;
    }
}

void removeSourceObjects(sql::Link& link) {
    if (hasSourceObjects(link)) {
        std::vector<std::string> captures;
        for (const sql::Record& capture :
             link.query("SELECT capture_id FROM twintrail_captures UNION SELECT capture_id FROM twintrail_versions"))
            captures.push_back(capture.text(0));
        if (!captures.empty()) {
            throw Error(ErrorKind::Refused, "The database still has the captures " + joined(captures) + '.',
                        "Remove them first, in whichever workspace they are.");
        }
    }
    const std::set<std::string> present = presentSourceTables(link);
    for (const std::string table : sourceTables) {
        if (present.contains(table))
            link.run("DROP TABLE " + table + " PURGE");
    }
}

std::optional<CaptureRecord> readCaptureRecord(sql::Link& link, const std::string& capture) {
    const std::vector<sql::Record> found =
        link.query("SELECT TO_CHAR(start_scn), TO_CHAR(beat_scn), TO_CHAR(confirmed_scn), TO_CHAR(needed_scn)"
                   " FROM twintrail_captures WHERE capture_id = ?",
                   {sql::Parameter::ascii(capture)});
    if (found.empty())
        return std::nullopt;
    const auto scn = [&](std::size_t column) { return unsignedOf(found.front().text(column)); };
    return CaptureRecord{scn(0), scn(1), scn(2), scn(3)};
}

void writeCaptureRecord(sql::Link& link, const std::string& capture, const CaptureRecord& record) {
    const sql::Parameters values{numberParameter(record.start), numberParameter(record.beat),
                                 numberParameter(record.confirmed), numberParameter(record.needed),
                                 sql::Parameter::ascii(capture)};
    if (link.execute(fmt::format("UPDATE twintrail_captures SET start_scn = ?, beat_scn = ?, confirmed_scn = ?,"
                                 " needed_scn = ?, home = {} WHERE capture_id = ?",
                                 homeExpression),
                     values) == 0) {
        link.execute(fmt::format("INSERT INTO twintrail_captures (start_scn, beat_scn, confirmed_scn, needed_scn,"
                                 " capture_id, home) VALUES (?, ?, ?, ?, ?, {})",
                                 homeExpression),
                     values);
    }
}

std::vector<std::string> releaseStatements(const std::string& capture) {
    return {"DELETE FROM twintrail_versions WHERE capture_id = " + quoted(capture, '\''),
            "DELETE FROM twintrail_captures WHERE capture_id = " + quoted(capture, '\'')};
}

} // namespace twintrail::oracle
