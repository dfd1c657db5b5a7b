#include "engine/connectors/mysql/target/target_catalogue.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/common/types.h"
#include "engine/connectors/table_caveat.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

bool comparesExactly(const Column& column) {
    const std::string collation = fact::get(column.native, fact::collation);
    const std::string base = baseTypeOf(column.type);
    if (column.type.kind != TypeKind::Text)
        return column.type.kind != TypeKind::Float;
    // The writer lets no trailing space into a CHAR, and only the labels into an ENUM.
    return base == "enum" || collation.ends_with("_nopad_bin") || collation.ends_with("_0900_bin") ||
           (base == "char" && collation.ends_with("_bin"));
}

} // namespace

TableRef findTable(Session& session, const TableName& name) {
    std::vector<TableRef> found = describeTables(session.connection(), {&name, 1});
    if (!found.empty())
        return found.front();
    const Result rows =
        session.run(fmt::format("SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES "
                                "WHERE LOWER(TABLE_SCHEMA) = LOWER({}) AND LOWER(TABLE_NAME) = LOWER({})",
                                quoteLiteral(name.schema), quoteLiteral(name.table)));
    std::vector<TableName> alike;
    for (int row = 0; row < rows.rowCount(); ++row) {
        if (equalIgnoringCase(rows.text(row, 0), name.schema) && equalIgnoringCase(rows.text(row, 1), name.table))
            alike.push_back({rows.text(row, 0), rows.text(row, 1)});
    }
    found = describeTables(session.connection(), alike);
    return found.size() == 1 ? found.front() : nullptr;
}

TableRef requireTable(Session& session, const TableName& name) {
    TableRef table = findTable(session, name);
    if (!table)
        throw Error(ErrorKind::MissingTable, fmt::format("The table {} does not exist in the target.", name.text()));
    return table;
}

std::optional<TargetTable> describeTarget(Session& session, const TableName& name) {
    TargetTable table{.schema = findTable(session, name)};
    if (!table.schema)
        return std::nullopt;
    if (lacksTransactions(*table.schema)) {
        TableSchema noted = *table.schema;
        noted.native[caveatFact] = fmt::format(
            "{} uses the engine {}, which has no transactions, so its changes cannot be promised to arrive exactly "
            "once. After a rollback or a crash it may need a reload, and it cannot be replicated both ways. To avoid "
            "that, run in the target: ALTER TABLE {} ENGINE = InnoDB.",
            noted.name.text(), fact::get(noted.native, fact::engine), quoteName(noted.name));
        table.schema = std::make_shared<const TableSchema>(std::move(noted));
    }
    table.liveTriggers = triggersOf(session, table.schema->name);
    table.keyIsExact = hasExactKey(*table.schema);
    if (session.checksForeignKeys()) {
        for (const ForeignKey& key : table.schema->foreignKeys)
            table.liveForeignKeys.push_back(key.name);
        for (const Reference& reference : referencesTo(session, {&table.schema->name, 1}))
            table.liveForeignKeys.push_back(reference.name);
    }
    return table;
}

std::vector<std::string> triggersOf(Session& session, const TableName& table) {
    const Result rows = session.run(fmt::format("SELECT TRIGGER_NAME FROM information_schema.TRIGGERS WHERE "
                                                "EVENT_OBJECT_SCHEMA = {} AND EVENT_OBJECT_TABLE = {} ORDER BY 1",
                                                quoteLiteral(table.schema), quoteLiteral(table.table)));
    return rows.texts(0);
}

std::vector<Reference> referencesTo(Session& session, std::span<const TableName> tables) {
    std::vector<std::string> names;
    for (const TableName& table : tables)
        names.push_back(quoteLiteral(table.table));
    const Result rows = session.run(fmt::format(
        "SELECT TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME "
        "FROM information_schema.KEY_COLUMN_USAGE WHERE REFERENCED_TABLE_NAME IN ({}) AND {} ORDER BY 1, 2, 3",
        joined(names), isInUserSchema));
    std::vector<Reference> references;
    for (int row = 0; row < rows.rowCount(); ++row) {
        const TableName child{rows.text(row, 0), rows.text(row, 1)};
        if (std::ranges::count(tables, TableName{rows.text(row, 4), rows.text(row, 5)}) == 0 ||
            std::ranges::count(tables, child) > 0)
            continue;
        if (references.empty() || references.back().child != child || references.back().name != rows.text(row, 2))
            references.push_back({child, rows.text(row, 2)});
        references.back().columns.push_back(rows.text(row, 3));
    }
    return references;
}

bool hasExactKey(const TableSchema& table) {
    const auto comparesBeginnings = [](const Index& index) {
        return index.unique && fact::get(index.native, fact::suffixes).find('(') != std::string::npos;
    };
    return std::ranges::all_of(table.key, [&](std::size_t column) { return comparesExactly(table.columns[column]); }) &&
           std::ranges::none_of(table.indexes, comparesBeginnings);
}

bool lacksTransactions(const TableSchema& table) {
    return equalIgnoringCase(fact::get(table.native, fact::engine), "MyISAM");
}

void requireLastingRows(const TableSchema& table) {
    const std::string engine = fact::get(table.native, fact::engine);
    if (equalIgnoringCase(engine, "InnoDB") || equalIgnoringCase(engine, "RocksDB") || lacksTransactions(table))
        return;
    throw Error(ErrorKind::Unsupported,
                fmt::format("{} uses the engine {}; the apply writes only InnoDB, RocksDB and MyISAM.",
                            table.name.text(), engine),
                fmt::format("Run in the target: ALTER TABLE {} ENGINE = InnoDB.", quoteName(table.name)));
}

} // namespace twintrail::mysql
