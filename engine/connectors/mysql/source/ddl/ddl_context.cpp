#include "engine/connectors/mysql/source/ddl/ddl_context.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/values/character_sets.h"

namespace twintrail::mysql {

bool DdlContext::isStrict() const {
    constexpr std::uint64_t strictModes = 3U << 21;
    return (sqlMode & strictModes) != 0;
}

bool DdlContext::hasForeignTypes() const {
    constexpr std::uint64_t oracleAndMaxDbModes = 1U << 9 | 1U << 12;
    return isMariaDb() && (sqlMode & oracleAndMaxDbModes) != 0;
}

bool DdlContext::takesEmptyForNull() const {
    return isMariaDb() && (sqlMode >> 32 & 1U) != 0;
}

const DdlContext::CharacterSetFacts& DdlContext::characterSet(const std::string& name) {
    if (characterSets_.empty()) {
        const Result sets = control_.run(
            "SELECT CHARACTER_SET_NAME, DEFAULT_COLLATE_NAME, MAXLEN FROM information_schema.CHARACTER_SETS");
        for (int row = 0; row < sets.rowCount(); ++row)
            characterSets_[withModernUtf8Name(sets.text(row, 0))] = {withModernUtf8Name(sets.text(row, 1)),
                                                                     sets.number(row, 2)};
    }
    const auto found = characterSets_.find(withModernUtf8Name(name));
    if (found == characterSets_.end())
        throw NotUnderstood("the character set " + name + " is unknown");
    return found->second;
}

std::string DdlContext::collationOfSchema(const std::string& schema) {
    const Result found = control_.query("SELECT COALESCE((SELECT DEFAULT_COLLATION_NAME FROM "
                                        "information_schema.SCHEMATA WHERE SCHEMA_NAME = ? LIMIT 1), "
                                        "@@global.collation_server)",
                                        {Parameter::text(schema)});
    return withModernUtf8Name(found.text(0, 0));
}

std::string DdlContext::partitioningOf(const TableSchema& table) {
    const std::vector<TableRef> today = describeTables(control_, std::span(&table.name, 1));
    return fact::get(today.empty() ? table.native : today.front()->native, fact::partitioning);
}

bool DdlContext::mayBeInnoDb(const TableName& name, bool hasForeignKeys) {
    const std::vector<TableRef> today = describeTables(control_, std::span(&name, 1));
    if (today.empty())
        return control_.run("SELECT @@global.default_storage_engine").text(0, 0) == "InnoDB";
    return fact::get(today.front()->native, fact::engine) == "InnoDB" &&
           !(hasForeignKeys && today.front()->foreignKeys.empty());
}

std::string DdlContext::collation(const std::string& characterSetName, const std::string& given,
                                  const std::string& inherited) {
    const std::string set = characterSetName.empty() ? characterSetOf(inherited) : withModernUtf8Name(characterSetName);
    if (given.empty() && characterSetName.empty())
        return inherited;
    if (given.empty() || given == "default" || set == "binary")
        return characterSet(set).defaultCollation;
    // MariaDB's newer collations are named without their character set.
    return given == "bin" || given.starts_with("uca") ? set + '_' + given : withModernUtf8Name(given);
}

TableName DdlContext::tableName(SqlTokens& tokens, const std::string& schema) const {
    TableName name{schema.empty() ? sessionSchema : schema, {}};
    if (tokens.peek(1).is(".")) {
        name.schema = tokens.name();
        tokens.take();
    } else {
        tokens.insertHere(quoteName(name.schema) + '.');
    }
    name.table = tokens.name();
    return stored(name);
}

} // namespace twintrail::mysql
