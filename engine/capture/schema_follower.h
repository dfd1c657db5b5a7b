#pragma once

#include "engine/capture/apply_writes.h"
#include "engine/capture/table_watch.h"

namespace twintrail {

/// Puts the source's schema changes into the open transaction, and keeps the capture's state in step with them.
class SchemaFollower {
public:
    SchemaFollower(const CaptureRun& run, TableWatch& watch) : run_(run), watch_(watch) {}

    /// `precedesLoad`: every apply gets the table's present rows through a load.
    void follow(SchemaChange change, const std::string& generation, bool precedesLoad, WriteRule rule);
    /// For a source that announces no DDL: the change that lies between the columns last seen and these, if any.
    std::optional<SchemaChange> deduce(const TableRef& table);

private:
    void noteCreated(const SchemaChange& change, bool carried);
    /// The table has got a name under which the targets do not have its rows.
    void noteUncarriedName(const SchemaChange& change, bool carried, bool isNewName);
    /// Stands in for a load, which would go back to where the change came from.
    void noteWithoutLoad(const SchemaChange& change, bool lacksRows);
    void noteRenamed(const TableName& before, const TableName& after, bool carried);
    bool isCaptured(const TableRef& table) const { return table && watch_.captures(table->name); }

    const CaptureRun& run_;
    TableWatch& watch_;
};

} // namespace twintrail
