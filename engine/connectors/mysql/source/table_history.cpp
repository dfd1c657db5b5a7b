#include "engine/connectors/mysql/source/table_history.h"

#include "engine/connectors/mysql/source/capture_record.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail::mysql {

TableHistory::TableHistory(Connection& control, std::string capture)
    : control_(control), capture_(std::move(capture)),
      caseRule_(control.run("SELECT @@lower_case_table_names").number(0, 0)) {
    const Result rows = control_.query(
        fmt::format("SELECT schema_name, table_name, from_file, from_offset, exact_file, exact_offset, generation, "
                    "announced, from_log, description FROM {} WHERE capture = ?",
                    versionsTable),
        {Parameter::blob(capture_)});
    for (int row = 0; row < rows.rowCount(); ++row) {
        const auto lsnAt = [&](int column) {
            return Lsn{static_cast<std::uint64_t>(rows.number(row, column)),
                       static_cast<std::uint64_t>(rows.number(row, column + 1))};
        };
        tables_[{rows.text(row, 0), rows.text(row, 1)}][lsnAt(2)] = {
            .from = lsnAt(2),
            .table = rows.isNull(row, 9) ? nullptr : std::make_shared<const TableSchema>(parseTable(rows.text(row, 9))),
            .generation = rows.text(row, 6),
            .announced = rows.flag(row, 7),
            .fromLog = rows.flag(row, 8),
            .exactFrom = lsnAt(4)};
    }
}

TableName TableHistory::key(const TableName& name) const {
    return caseRule_ == 0 ? name : TableName{folded(name.schema), folded(name.table)};
}

std::string TableHistory::folded(const std::string& name) const {
    if (characterCount(name) == name.size())
        return lowercase(name);
    std::string& known = foldedByServer_[name];
    if (known.empty())
        known = control_.query("SELECT LOWER(?)", {Parameter::text(name)}).text(0, 0);
    return known;
}

const TableVersion* TableHistory::at(const TableName& name, Lsn lsn) const {
    const auto found = tables_.find(key(name));
    if (found == tables_.end())
        return nullptr;
    const auto later = found->second.upper_bound(lsn);
    return later != found->second.begin() && std::prev(later)->second.table ? &std::prev(later)->second : nullptr;
}

std::vector<TableRef> TableHistory::tablesAt(Lsn lsn) const {
    std::vector<TableRef> tables;
    for (const auto& entry : tables_) {
        if (const TableVersion* version = at(entry.first, lsn))
            tables.push_back(version->table);
    }
    return tables;
}

Lsn TableHistory::nextChange(const TableName& name, Lsn lsn) const {
    const auto found = tables_.find(key(name));
    if (found == tables_.end())
        return endOfTime;
    const auto later = found->second.upper_bound(lsn);
    return later == found->second.end() ? endOfTime : later->first;
}

Lsn TableHistory::lastChange(const TableName& name) const {
    const auto found = tables_.find(key(name));
    return found == tables_.end() ? Lsn() : found->second.rbegin()->first;
}

void TableHistory::add(const NamedVersions& versions) {
    if (versions.empty())
        return;
    atomically(control_, [&] { insertRows(versions); });
    remember(versions);
}

void TableHistory::restart(const NamedVersions& versions) {
    atomically(control_, [&] {
        control_.query(fmt::format("DELETE FROM {} WHERE capture = ?", versionsTable), {Parameter::blob(capture_)});
        insertRows(versions);
    });
    tables_.clear();
    remember(versions);
}

void TableHistory::insertRows(const NamedVersions& versions) {
    const StatementHandle insert =
        control_.prepare(fmt::format("REPLACE INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", versionsTable));
    for (const auto& [name, version] : versions) {
        const TableName row = key(name);
        const std::string description = version.table ? serializeTable(*version.table) : "";
        control_.execute(insert.get(),
                         {Parameter::blob(capture_), Parameter::blob(row.schema), Parameter::blob(row.table),
                          Parameter::natural(version.from.high), Parameter::natural(version.from.low),
                          Parameter::natural(version.exactFrom.high), Parameter::natural(version.exactFrom.low),
                          Parameter::blob(version.generation), Parameter::integer(version.announced ? 1 : 0),
                          Parameter::integer(version.fromLog ? 1 : 0),
                          version.table ? Parameter::blob(description) : Parameter()});
    }
}

void TableHistory::remember(const NamedVersions& versions) {
    for (const auto& [name, version] : versions)
        tables_[key(name)][version.from] = version;
    ++revision_;
}

void TableHistory::rewind(Lsn lsn) {
    erase([&](const Versions&, Versions::const_iterator one) { return one->second.fromLog && one->first > lsn; });
}

void TableHistory::giveUpBefore(Lsn lsn) {
    storeNeeded(control_, capture_, lsn);
    erase([&](const Versions& versions, Versions::const_iterator one) {
        const auto next = std::next(one);
        return (next != versions.end() && next->first <= lsn) || (!one->second.table && one->first <= lsn);
    });
}

void TableHistory::erase(const std::function<bool(const Versions&, Versions::const_iterator)>& isObsolete) {
    std::vector<std::pair<TableName, Lsn>> obsolete;
    for (const auto& [name, versions] : tables_) {
        for (auto one = versions.begin(); one != versions.end(); ++one) {
            if (isObsolete(versions, one))
                obsolete.emplace_back(name, one->first);
        }
    }
    if (obsolete.empty())
        return;
    atomically(control_, [&] {
        const StatementHandle remove = control_.prepare(
            fmt::format("DELETE FROM {} WHERE capture = ? AND schema_name = ? AND table_name = ? AND from_file = ? "
                        "AND from_offset = ?",
                        versionsTable));
        for (const auto& [name, from] : obsolete) {
            control_.execute(remove.get(),
                             {Parameter::blob(capture_), Parameter::blob(name.schema), Parameter::blob(name.table),
                              Parameter::natural(from.high), Parameter::natural(from.low)});
        }
    });
    for (const auto& [name, from] : obsolete)
        tables_.at(name).erase(from);
    std::erase_if(tables_, [](const auto& entry) { return entry.second.empty(); });
    ++revision_;
}

} // namespace twintrail::mysql
