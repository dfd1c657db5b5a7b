#pragma once

#include <string>

// The event triggers, and the tables and functions behind them. twintrail.recorded_table keeps the last description of
// each table for each watching publication. After a DDL statement, each table that it can have touched is described
// again; a difference is inserted into the published table twintrail.schema_change and deleted at once, so that it
// lives only in the log. If that fails, a row in twintrail.unrecorded_change makes the next track() give the table a
// new generation. The same triggers keep replica identities right, for publications that do not watch too.

namespace twintrail::postgres {

/// A query for (object, owner): the schema and the tables that the functions touch, where no superuser owns them. An
/// owner could attach code that would run with the functions' rights. `object` is SQL, as in `SCHEMA twintrail`.
std::string lesserOwnersQuery();

/// Repeatable. It only warns unless a superuser runs it and there is no lesser owner. `user` may then watch.
std::string ddlTriggerScript(const std::string& user);
std::string ddlTriggerRemoval();

} // namespace twintrail::postgres
