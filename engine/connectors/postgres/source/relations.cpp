#include "engine/connectors/postgres/source/relations.h"

#include "engine/connectors/postgres/common/catalogue_facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace twintrail::postgres {
namespace {

Relation parseRelation(WireReader& message) {
    Relation relation;
    relation.name.schema = message.name();
    relation.name.table = message.name();
    relation.fullIdentity = message.letter() == 'f';
    relation.fields.resize(message.number<std::uint16_t>());
    for (Relation::Field& field : relation.fields) {
        field.inIdentity = (message.number<std::uint8_t>() & 1) != 0;
        field.name = message.name();
        field.type.oid = message.number<std::uint32_t>();
        field.type.modifier = static_cast<int>(message.number<std::uint32_t>());
    }
    return relation;
}

/// What the message alone says.
TableSchema announcedTable(Connection& control, const Relation& relation) {
    std::vector<TypeId> typeIds(relation.fields.size());
    std::ranges::transform(relation.fields, typeIds.begin(), &Relation::Field::type);
    const std::vector<ColumnType> types = describeTypes(control, typeIds);

    TableSchema table{.name = relation.name,
                      .dbtype = fact::dbtype,
                      .inDefaultSchema = relation.name.schema == "public",
                      .sendsWholeOldRows = relation.fullIdentity};
    for (std::size_t at = 0; at < relation.fields.size(); ++at) {
        const bool inKey = relation.fields[at].inIdentity && !relation.fullIdentity;
        table.columns.push_back({.name = relation.fields[at].name, .type = types.at(at), .nullable = !inKey});
        if (inKey)
            table.key.push_back(at);
    }
    return table;
}

/// Before version 18 the stream has no generated column, so one that it names was an ordinary column then.
void addColumnDetails(TableSchema& announced, const TableSchema& today, bool streamHasGenerated) {
    for (Column& column : announced.columns) {
        const auto same = std::ranges::find(today.columns, column.name, &Column::name);
        if (same != today.columns.end() && same->type == column.type && (same->sent || streamHasGenerated))
            column = *same;
    }
}

std::vector<Column> sentColumns(const TableSchema& table) {
    std::vector<Column> columns = table.columns;
    std::erase_if(columns, [](const Column& column) { return !column.sent; });
    return columns;
}

std::set<std::string> keyNames(const TableSchema& table) {
    std::set<std::string> names;
    for (const std::size_t column : table.key)
        names.insert(table.columns[column].name);
    return names;
}

bool agrees(const Relation& relation, const DescribedTable& described) {
    const TableSchema& table = *described.table;
    std::set<std::string> identity;
    auto field = relation.fields.begin();
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        const Column& column = table.columns[at];
        if (field != relation.fields.end() && field->name == column.name &&
            field->type == described.attributes[at].type) {
            if (field++->inIdentity)
                identity.insert(column.name);
        } else if (column.sent) {
            return false;
        }
    }
    return field == relation.fields.end() && table.name == relation.name &&
           table.sendsWholeOldRows == relation.fullIdentity && (relation.fullIdentity || identity == keyNames(table));
}

RowLayout layOut(const Relation& relation, TableRef table) {
    RowLayout layout{.fieldCount = relation.fields.size()};
    for (const Column& column : table->columns) {
        RowLayout::Source& source = layout.sources.emplace_back();
        const auto field = std::ranges::find(relation.fields, column.name, &Relation::Field::name);
        if (column.sent && field != relation.fields.end())
            source.field = static_cast<std::size_t>(field - relation.fields.begin());
    }
    for (const std::size_t column : table->key)
        layout.sources[column].inKey = true;
    layout.table = std::move(table);
    return layout;
}

} // namespace

void Relations::announce(WireReader& message) {
    const Oid oid = message.number<std::uint32_t>();
    Entry& entry = entries_[oid];
    entry.repeated = (entry.resolved || entry.repeated) && entry.message == message.rest();
    entry.message = message.rest();
    entry.relation = parseRelation(message);
    // Not looked up yet: partitions are announced too, and no change ever names them.
    entry.resolved = false;
    if (entry.relation.name == TableName{"twintrail", "schema_change"})
        ddlTable_ = oid;
    else if (entry.relation.name == TableName{"twintrail", "signature"})
        signatureTable_ = oid;
}

void Relations::describe(Oid oid, DescribedTable described) {
    Entry& entry = entries_[oid];
    // Not every server announces a table again after its schema was renamed.
    if (described.table)
        entry.relation.name = described.table->name;
    entry.described = std::move(described);
    entry.resolved = false;
    entry.repeated = false;
}

const RowLayout& Relations::layoutOf(Oid oid, std::uint32_t transaction) {
    const auto found = entries_.find(oid);
    if (found == entries_.end() || found->second.message.empty())
        throw Error(ErrorKind::Database,
                    fmt::format("PostgreSQL sent a change of table {} without describing it.", oid));
    Entry& entry = found->second;
    if (!entry.resolved) {
        const TableRef table = resolve(oid, entry, transaction);
        const bool unchanged = entry.layout.table && *entry.layout.table == *table;
        entry.layout = layOut(entry.relation, unchanged ? entry.layout.table : table);
        entry.resolved = true;
    }
    return entry.layout;
}

TableRef Relations::resolve(Oid oid, const Entry& entry, std::uint32_t transaction) {
    const Relation& relation = entry.relation;
    if (entry.described.table && agrees(relation, entry.described))
        return entry.described.table;
    TableSchema announced = announcedTable(control_, relation);
    if (TableRef today = describeToday(relation.name)) {
        addColumnDetails(announced, *today, control_.serverVersion() >= 180000);
        const bool keyAgrees = relation.fullIdentity ? today->key.empty() || keyIsOlderThan(oid, transaction)
                                                     : keyNames(announced) == keyNames(*today);
        if (keyAgrees && today->sendsWholeOldRows == relation.fullIdentity &&
            sentColumns(announced) == sentColumns(*today))
            return today;
    }
    // The server also repeats a message after a mere VACUUM. With a full identity it would not show a dropped key.
    if (entry.repeated && (!relation.fullIdentity || entry.layout.table->key.empty()))
        return entry.layout.table;
    return std::make_shared<const TableSchema>(std::move(announced));
}

TableRef Relations::describeToday(const TableName& name) {
    try {
        const std::vector<TableRef> found = describeTables(control_, {&name, 1});
        return found.empty() ? nullptr : found.front();
    } catch (const ServerError& error) {
        // A table that is being altered or dropped must not hold up the changes from before.
        if (error.kind() != ErrorKind::Busy && error.sqlState() != "XX000") // internal_error: a failed cache lookup
            throw;
        return nullptr;
    }
}

/// With a full identity the message names no key, and today's key need not have held for older rows.
bool Relations::keyIsOlderThan(Oid oid, std::uint32_t transaction) {
    return control_
        .query("SELECT EXISTS (SELECT FROM pg_constraint WHERE conrelid = $1 AND contype = 'p' "
               "AND age(xmin) NOT BETWEEN 0 AND age($2::xid))",
               {std::to_string(oid), std::to_string(transaction)})
        .flag(0, 0);
}

} // namespace twintrail::postgres
