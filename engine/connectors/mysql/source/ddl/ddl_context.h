#pragma once

#include "engine/connectors/mysql/common/connection.h"
#include "engine/connectors/mysql/source/ddl/tokens.h"

#include <map>

namespace twintrail::mysql {

/// What the meaning of a statement depends on beside its text.
class DdlContext {
public:
    struct CharacterSetFacts {
        std::string defaultCollation;
        std::int64_t longestCharacter = 1;
    };

    explicit DdlContext(Connection& control) : control_(control) {}

    bool isMariaDb() const { return control_.isMariaDb(); }
    int serverVersion() const { return control_.serverVersion(); }
    const std::string& defaultSchema() const { return control_.defaultSchema(); }
    bool isStrict() const;
    bool realIsFloat() const { return (sqlMode & 1U) != 0; }
    /// ORACLE and MAXDB give other meanings to the names of types.
    bool hasForeignTypes() const;
    bool takesEmptyForNull() const;
    const CharacterSetFacts& characterSet(const std::string& name);
    /// As it is today; the log's rows show if it was another.
    std::string collationOfSchema(const std::string& schema);
    /// Likewise, as fact::partitioning.
    std::string partitioningOf(const TableSchema& table);
    /// Likewise, for a table that was created without ENGINE. One that has lost its foreign keys may never have had
    /// them.
    bool mayBeInnoDb(const TableName& name, bool hasForeignKeys);
    /// From what a definition gives, either of which may be empty, and what it would inherit.
    std::string collation(const std::string& characterSetName, const std::string& given, const std::string& inherited);
    /// Takes `[schema.]table`, and has the statement's text name the schema.
    TableName tableName(SqlTokens& tokens, const std::string& schema = {}) const;

    // Of the session that ran the statement.
    std::string sessionSchema;
    std::uint64_t sqlMode = 0;
    bool isUtc = false;
    bool hasExplicitTimestamps = false;

    /// The name as the server stores it.
    std::function<TableName(const TableName&)> stored;

private:
    Connection& control_;
    std::map<std::string, CharacterSetFacts> characterSets_;
};

} // namespace twintrail::mysql
