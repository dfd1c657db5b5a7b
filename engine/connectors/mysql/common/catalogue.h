#pragma once

#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {

/// The names in NativeFacts, which are part of the trail format.
namespace fact {

inline constexpr const char* dbtype = "mysql";

// Of a table; it has a `collation` and a `comment` too.
inline constexpr const char* engine = "engine";
inline constexpr const char* rowFormat = "rowFormat";       ///< If one was asked for.
inline constexpr const char* partitioning = "partitioning"; ///< From `PARTITION BY` on.
inline constexpr const char* versioned = "versioned";       ///< Present for MariaDB's WITH SYSTEM VERSIONING.
inline constexpr const char* checkPrefix = "check:";        ///< Before a check's name; the value is its condition.

// Of a column.
inline constexpr const char* characterSet = "characterSet"; ///< `utf8mb3` also where the server says `utf8`.
inline constexpr const char* collation = "collation";
inline constexpr const char* comment = "comment";
inline constexpr const char* onUpdate = "onUpdate"; ///< `current_timestamp(3)`
inline constexpr const char* isVirtual = "virtual";
inline constexpr const char* invisible = "invisible";
inline constexpr const char* srid = "srid";

// Of an index.
inline constexpr const char* kind = "kind";   ///< FULLTEXT or SPATIAL
inline constexpr const char* parts = "parts"; ///< What stands in its parentheses, if it has no `columns`.
/// For each of its `columns`, what follows the name, such as `(10) DESC`; each ends in a comma.
inline constexpr const char* suffixes = "suffixes";

// Of a foreign key: CASCADE, SET NULL, SET DEFAULT or RESTRICT.
inline constexpr const char* deleteRule = "deleteRule";
inline constexpr const char* updateRule = "updateRule";

/// Empty if there is none.
std::string get(const NativeFacts& facts, const std::string& name);

} // namespace fact

// Conditions on the views of information_schema.
inline constexpr const char* isBaseTable = "TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED')";
inline constexpr const char* isInUserSchema =
    "TABLE_SCHEMA NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')";

/// Neither the server's own nor Twintrail's.
bool isUserTable(const TableName& name);

/// The tables of exactly these names, in the order asked for, without those that do not exist. It takes a few queries
/// for each schema, and one for each partitioned table. `native` holds what it takes to create the same table
/// elsewhere. The key is the primary key, else the first unique index whose columns take no NULL. AUTO_INCREMENT is
/// Generation::IdentityByDefault. Computed columns are sent.
std::vector<TableRef> describeTables(Connection& connection, std::span<const TableName> tables);

} // namespace twintrail::mysql
