#include "engine/connectors/mysql/target/optional_parts.h"
#include "engine/connectors/mysql/target/table_definition.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {

void createSchemaIfMissing(Session& session, const std::string& schema) {
    // Asked first, as IF NOT EXISTS needs the right to create it.
    if (schema != session.defaultSchema() &&
        session.run("SELECT 1 FROM information_schema.SCHEMATA WHERE SCHEMA_NAME = " + quoteLiteral(schema))
                .rowCount() == 0)
        session.define("CREATE DATABASE IF NOT EXISTS " + quoteName(schema) + " CHARACTER SET utf8mb4");
}

Warnings createTable(Session& session, const TableSchema& table) {
    createSchemaIfMissing(session, table.name.schema);
    const TableDraft draft(session, table);
    OptionalParts parts(session, table.name);
    Warnings warnings = parts.run(
        [&](const std::string& name, bool) {
            std::vector<std::string> items;
            items.reserve(draft.columns.size());
            for (const ColumnDraft& column : draft.columns)
                items.push_back(parts.take(column));
            for (const IndexDraft& index : draft.indexes) {
                if (index.isNeededAtOnce)
                    items.push_back(index.name == "PRIMARY" ? index.sql : parts.take("index " + index.name, index.sql));
            }
            for (const auto& [check, condition] : draft.checks)
                items.push_back(parts.take("the check " + check, checkClause(check, condition)));
            std::erase(items, "");
            return fmt::format("CREATE TABLE {} ({}) ENGINE = InnoDB {} {}", name, joined(items), draft.options,
                               parts.take("partitioning", draft.partitioning));
        },
        false);
    warnings.insert(warnings.end(), draft.tableWarnings.begin(), draft.tableWarnings.end());
    return warnings;
}

Warnings completeTable(Session& session, const TableSchema& table, const TableSchema& present) {
    const TableDraft draft(session, table);
    // InnoDB builds all plain indexes in one pass over the table, but only one for full text at a time.
    std::vector<std::vector<const IndexDraft*>> rounds(1);
    for (const IndexDraft& index : draft.indexes) {
        const auto isIt = [&](const Index& made) { return equalIgnoringCase(made.name, index.name); };
        if (!index.isNeededAtOnce && std::ranges::none_of(present.indexes, isIt))
            (index.sql.starts_with("FULLTEXT") ? rounds.emplace_back() : rounds.front()).push_back(&index);
    }
    Warnings warnings = draft.indexWarnings;
    for (const std::vector<const IndexDraft*>& round : rounds) {
        OptionalParts parts(session, present.name);
        const Warnings more = parts.run(
            [&](const std::string& name, bool) {
                std::vector<std::string> clauses;
                clauses.reserve(round.size());
                for (const IndexDraft* index : round)
                    clauses.push_back(parts.take("the index " + index->name, "ADD " + index->sql));
                std::erase(clauses, "");
                return clauses.empty() ? "" : fmt::format("ALTER TABLE {} {}", name, joined(clauses));
            },
            true);
        warnings.insert(warnings.end(), more.begin(), more.end());
    }
    return warnings;
}

} // namespace twintrail::mysql
