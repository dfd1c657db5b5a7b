#pragma once

#include "engine/connectors/mysql/common/connection.h"
#include "engine/model/position.h"

#include <map>

namespace twintrail::mysql {

/// What a name stands for, from one place in the log up to its next version.
struct TableVersion {
    Lsn from;
    TableRef table; ///< Null: nothing is recorded under the name.
    std::string generation;
    bool announced = false; ///< See TrackedTable.
    bool fromLog = false;   ///< A stream made it, and the next one over that stretch of the log makes it again.
    /// `table` is the catalogue's as of this place. What the log holds for it before is left to a reload.
    Lsn exactFrom;
};

using NamedVersions = std::map<TableName, TableVersion>;

/// The tables that one capture records, as they were at each place of the log that it may still read. It is kept in
/// the source, and written there before the stream delivers anything that rests on it.
class TableHistory {
public:
    TableHistory(Connection& control, std::string capture);

    /// Null if the table is not recorded there. Good until the next change.
    const TableVersion* at(const TableName& name, Lsn lsn) const;
    const TableVersion* latest(const TableName& name) const { return at(name, endOfTime); }
    std::vector<TableRef> tablesAt(Lsn lsn) const;
    std::vector<TableRef> latestTables() const { return tablesAt(endOfTime); }
    /// Where at() next gives another answer, as long as revision() stays.
    Lsn nextChange(const TableName& name, Lsn lsn) const;
    /// Where the newest version begins, if the history has any.
    Lsn lastChange(const TableName& name) const;
    std::uint64_t revision() const { return revision_; }

    /// The name as the server stores it, which may be in lower case.
    TableName stored(const TableName& name) const { return caseRule_ == 1 ? key(name) : name; }
    /// Equal for names that the server takes for the same.
    TableName key(const TableName& name) const;

    void add(const NamedVersions& versions);
    /// In place of all others.
    void restart(const NamedVersions& versions);
    /// Forgets what earlier streams made of the log from `lsn` on.
    void rewind(Lsn lsn);
    /// Forgets what only matters before `lsn`, and stores that the capture will not go back there.
    void giveUpBefore(Lsn lsn);

private:
    static constexpr Lsn endOfTime{~std::uint64_t{0}, 0};
    using Versions = std::map<Lsn, TableVersion>;

    std::string folded(const std::string& name) const;
    void insertRows(const NamedVersions& versions);
    void remember(const NamedVersions& versions);
    void erase(const std::function<bool(const Versions&, Versions::const_iterator)>& isObsolete);

    Connection& control_;
    std::string capture_;
    std::int64_t caseRule_; ///< lower_case_table_names
    mutable std::map<std::string, std::string> foldedByServer_;
    std::map<TableName, Versions> tables_;
    std::uint64_t revision_ = 0;
};

} // namespace twintrail::mysql
