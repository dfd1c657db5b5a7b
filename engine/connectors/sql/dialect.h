#pragma once

#include "engine/connectors/sql/definitions.h"
#include "engine/connectors/target.h"

#include <chrono>

namespace twintrail::sql {

/// A foreign key, seen from its parent.
struct Reference {
    TableName child;
    std::string name;
    std::vector<std::string> columns; ///< The child's.
};

/// All that the shared target and readers need to know of one kind of database: Syntax, Types, Definitions, and here
/// what asks the database. It keeps no state, so connections and threads can share one.
///
/// The catalogue is also read inside a transaction, so a query for what does not exist must not fail.
class Dialect : public Definitions {
public:
    /// Where a source's default schema goes, and where Twintrail's tables lie. Asked once for a connection.
    virtual std::string defaultSchema(Link& link) const = 0;
    /// The tables whose schema and name equal these but for letter case.
    virtual std::vector<TableName> tablesLike(Link& link, const TableName& name) const = 0;
    /// Of a table that exists under exactly that name. `quiet`: setTriggersQuiet(true) is in force. A column that
    /// takes no value, such as a row version, counts as Computed. An index has `columns` only if it is a plain one,
    /// and `unique` only if it holds for all rows. An empty `key` is filled in from the indexes.
    virtual TargetTable describe(Link& link, const TableName& name, bool quiet) const = 0;
    virtual bool hasSchema(Link& link, const std::string& schema) const = 0;
    /// The foreign keys that point at the table and that the database enforces, or that keep it from being dropped.
    virtual std::vector<Reference> referencesTo(Link& /*link*/, const TableName& /*table*/) const { return {}; }

    /// Where a source table of this name belongs.
    virtual TableName place(const TableName& source, bool inDefaultSchema, const std::string& defaultSchema) const;
    /// As Target::isSourceOf().
    virtual bool isSourceOf(Link& /*link*/, const std::string& /*capture*/,
                            const ConnectionSettings& /*source*/) const {
        return false;
    }

    /// Version, settings and rights. Whether Twintrail's tables are there is checked for all dialects.
    virtual std::vector<Check> checkPrerequisites(Link& /*link*/) const { return {}; }
    /// Tables that prepare() makes in the default schema beside the checkpoint and the ledger; their `dbtype` is empty.
    virtual std::vector<TableSchema> moreOwnTables() const { return {}; }

    /// As Target::setTriggersQuiet().
    virtual bool setTriggersQuiet(Link& /*link*/, bool quiet) const { return !quiet; }
    /// As Target::disableTriggers(); the statements are run as DDL.
    virtual Statements disableTriggers(Link& link, const TableName& table, Warnings& warnings) const;
    /// In place of changeColumn(), for a database that must be asked. Unless DDL commits or this is a preview, the
    /// earlier steps of the change have run.
    virtual Statements changeColumnNow(Link& link, const TableName& table, const ColumnChange& change) const;

    /// Where a read waits for a writer's lock: makes statements give up after `limit` with Error(Busy), or with none
    /// wait again as before.
    virtual void limitLockWaits(Link& /*link*/, std::optional<std::chrono::milliseconds> /*limit*/) const {}
    /// Outside a transaction, before an apply's checkpoint is claimed; the claim then changes the checkpoint's
    /// revision, so that no earlier connection can commit. Where DDL commits, this must outwait the DDL of such a
    /// connection.
    virtual void shutOutOthers(Link& /*link*/, const std::string& /*apply*/) const {}
    /// What a transaction begins with, such as a lock on the checkpoint's table. Commits are durable unless these
    /// statements relax them.
    virtual Statements afterBegin(const TableName& /*checkpoints*/, Durability /*durability*/) const { return {}; }
    /// With Traits::signs: puts the signature into the database's log, inside the open transaction. Called again after
    /// DDL has committed.
    virtual void sign(Link& /*link*/, const std::string& /*defaultSchema*/, const std::string& /*signature*/) const {}

    /// As RowReader::freeze(), in a transaction that has just begun and is rolled back to thaw. Gives what is to follow
    /// the table's name in the reads, such as ` AS OF SCN 7`.
    virtual std::string freeze(Link& link, const TableName& table) const;
    /// After that rollback.
    virtual void thaw(Link& /*link*/) const {}
};

using DialectRef = std::shared_ptr<const Dialect>;

} // namespace twintrail::sql
