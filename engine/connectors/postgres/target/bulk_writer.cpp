#include "engine/connectors/postgres/target/bulk_writer.h"

#include "engine/connectors/postgres/common/catalogue_facts.h"
#include "engine/connectors/postgres/target/row_writer.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

namespace twintrail::postgres {
namespace {

// Below these, the round trips of a COPY and the emptying of a staging table cost more than they save.
constexpr std::size_t fewestCopied = 16;
constexpr std::size_t fewestStaged = 100;
/// Below this, the round trip for the proof of a table's types costs more than the binary form saves.
constexpr std::size_t fewestProved = 2000;
constexpr const char* inBinary = " (FORMAT binary)";

constexpr double fewestRowsProbed = 2000;
/// The rows between the keys are read too.
constexpr std::uint64_t widestKeySpacing = 2;
constexpr std::size_t copyBufferBytes = std::size_t{64} * 1024;

RowView stagedRow(const RowChange& change) {
    return change.operation == Operation::Delete ? change.before : change.after;
}

bool isKeyColumn(const TableMapping& mapping, const std::string& name) {
    return std::ranges::any_of(
        mapping.key, [&](const ColumnMapping& column) { return mapping.target->columns[column.target].name == name; });
}

double plannedRows(Session& session, const TableSchema& table) {
    constexpr std::string_view label = " rows=";
    session.send("EXPLAIN SELECT FROM " + ownRows(table));
    const std::string top = session.settle().text(0, 0);
    return std::stod(top.substr(top.rfind(label) + label.size()));
}

} // namespace

BulkWriter::BulkWriter(Session& session, const TableMapping& mapping)
    : session_(session), mapping_(mapping), stagingTable_("pg_temp." + session.newName()) {
    const auto isKey = [&](const std::string& name) { return isKeyColumn(mapping, name); };
    const auto addField = [&](const ColumnMapping& column, bool inKey) {
        fields_.push_back({column.source,
                           &mapping.target->columns.at(column.target),
                           {mapping, column},
                           BinaryForm::of(mapping, column),
                           inKey});
    };
    for (const ColumnMapping& key : mapping.key)
        addField(key, true);
    for (const ColumnMapping& other : mapping.columns) {
        if (!isKey(mapping.target->columns.at(other.target).name))
            addField(other, false);
    }
    for (const Index& index : mapping.target->indexes) {
        if (!index.columns.empty() && std::ranges::all_of(index.columns, isKey)) {
            keyIsIndexed_ = keyIsIndexed_ || index.unique || index.columns.size() == mapping.key.size();
            keyIsUnique_ = keyIsUnique_ || (index.unique && !index.deferrable);
        }
    }
}

BulkWriter::~BulkWriter() {
    if (mayStage_.value_or(false))
        session_.tidyLater("DROP TABLE IF EXISTS " + stagingTable_);
}

bool BulkWriter::write(std::span<const RowChange> changes) {
    // COPY passes rules by.
    if (changes.empty() || mapping_.target->native.contains(fact::hasRules))
        return false;
    const Operation operation = changes.front().operation;
    return operation == Operation::Insert || operation == Operation::Load ? insert(changes) : changeByKey(changes);
}

BulkWriter::Fields BulkWriter::sentFields(const RowChange& change) {
    const bool isDelete = change.operation == Operation::Delete;
    decodeRow(stagedRow(change), values_);
    Fields sent;
    for (const Field& field : fields_) {
        if (values_.at(field.source).isSent() && (field.isKey || !isDelete))
            sent.push_back(&field);
    }
    return sent;
}

bool BulkWriter::insert(std::span<const RowChange> changes) {
    Fields fields = sentFields(changes.front());
    std::erase_if(fields, [](const Field* field) { return field->column->generation == Generation::Computed; });
    std::vector<std::string> names;
    for (const Field* field : fields)
        names.push_back(quoteName(field->column->name));
    const std::string sql = fmt::format("COPY {} ({}) FROM STDIN", quoteName(mapping_.target->name), joined(names));
    const std::string binarySql = sql + inBinary;
    const bool goesOnInBinary = session_.isCopying(binarySql);
    if (fields.empty() || (changes.size() < fewestCopied && !session_.isCopying(sql) && !goesOnInBinary))
        return false;
    const RowCheck check = oneRowCheck(mapping_.target->name, Operation::Insert);
    if (goesOnInBinary || (changes.size() >= fewestProved && mayCopyBinary(fields)))
        changes = copy({binarySql, check, true, typeProofSql(fields)}, fields, changes);
    copy({sql, check}, fields, changes);
    return true;
}

bool BulkWriter::changeByKey(std::span<const RowChange> changes) {
    const Operation operation = changes.front().operation;
    const Fields fields = sentFields(changes.front());
    const auto keyFields = static_cast<std::size_t>(std::ranges::count_if(fields, &Field::isKey));
    const bool setsIdentity = std::ranges::any_of(fields, [](const Field* field) {
        return !field->isKey && field->column->generation == Generation::IdentityAlways;
    });
    const bool setsNothing = operation == Operation::Update && fields.size() == keyFields;
    if (changes.size() < fewestStaged || keyFields == 0 || keyFields != mapping_.key.size() || setsIdentity ||
        setsNothing || !mayStage())
        return false;

    const JoinPlan plan = planJoin(changes);
    std::string join = "; " + joinSql(fields, operation, plan);
    for (const std::string_view method : plan.forbidden)
        join = fmt::format("; SET LOCAL enable_{0} = off{1}; SET LOCAL enable_{0} TO DEFAULT", method, join);
    const RowCheck check = oneRowCheck(mapping_.target->name, operation);
    // The staging table is this writer's own, so its types need no proof.
    if (mayCopyBinary(fields))
        changes = copy({stagingSql(fields) + inBinary + join, check, true}, fields, changes);
    copy({stagingSql(fields) + join, check}, fields, changes);
    session_.endCopy();
    return true;
}

/// Left alone, the planner may read all of a big table for a few staged rows, of which it knows nothing. And if it
/// takes the table for small, as after statistics from when it was empty, a nested loop would read all staged rows for
/// each of the table's.
BulkWriter::JoinPlan BulkWriter::planJoin(std::span<const RowChange> changes) {
    if (std::string range = denseRangeSql(changes); !range.empty())
        return {.forbidden = {"nestloop", "hashjoin", "seqscan", "bitmapscan"}, .range = std::move(range)};
    if (keyIsIndexed_ && plannedRows(session_, *mapping_.target) >= fewestRowsProbed)
        return {.forbidden = {"hashjoin", "mergejoin"}, .sortsKeys = keyIsUnique_};
    return {.forbidden = {"nestloop"}};
}

/// Where unique integer keys lie close together, one pass over their range of the index costs less than a look-up each.
std::string BulkWriter::denseRangeSql(std::span<const RowChange> changes) {
    const Field& key = fields_.front();
    const std::string type = baseTypeOf(*key.column);
    if (!keyIsUnique_ || mapping_.key.size() != 1 || (type != "integer" && type != "bigint"))
        return {};
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
    for (const RowChange& change : changes) {
        decodeRow(stagedRow(change), values_);
        const std::string_view digits = values_.at(key.source).bytes;
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        lowest = std::min(lowest, number);
        highest = std::max(highest, number);
        const std::uint64_t span = static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
        if (error != std::errc() || end != digits.data() + digits.size() || span > widestKeySpacing * changes.size())
            return {};
    }
    return fmt::format("t.{0}::{1} OPERATOR(pg_catalog.>=) {2} AND t.{0}::{1} OPERATOR(pg_catalog.<=) {3}",
                       quoteName(key.column->name), type, lowest, highest);
}

bool BulkWriter::mayStage() {
    if (!mayStage_) {
        mayStage_ =
            session_.run("SELECT pg_catalog.has_database_privilege(pg_catalog.current_database(), 'TEMP')").flag(0, 0);
    }
    return *mayStage_;
}

/// A rollback can take the table with it. Its columns are of base types, so that a domain's NOT NULL does not object
/// to those that are left out.
std::string BulkWriter::stagingSql(const Fields& fields) const {
    std::vector<std::string> definitions;
    for (const Field& field : fields_)
        definitions.push_back(quoteName(field.column->name) + ' ' + baseTypeOf(*field.column));
    std::vector<std::string> names;
    for (const Field* field : fields)
        names.push_back(quoteName(field->column->name));
    return fmt::format("CREATE TABLE IF NOT EXISTS {0} ({1}); TRUNCATE {0}; COPY {0} ({2}) FROM STDIN", stagingTable_,
                       joined(definitions), joined(names));
}

std::string BulkWriter::joinSql(const Fields& fields, Operation operation, const JoinPlan& plan) const {
    std::vector<std::string> keys;
    std::vector<std::string> conditions;
    std::vector<std::string> assignments;
    for (const Field* field : fields) {
        const std::string name = quoteName(field->column->name);
        if (field->isKey) {
            keys.push_back("s." + name);
            conditions.push_back(equalitySql(*field->column, "t", keys.back()));
        } else {
            assignments.push_back(fmt::format("{0} = s.{0}", name));
        }
    }
    // In the key's order, each page of the index, and often of the table, is visited once.
    const std::string staged = plan.sortsKeys
                                   ? fmt::format("(SELECT * FROM {} AS s ORDER BY {})", stagingTable_, joined(keys))
                                   : stagingTable_;
    if (!plan.range.empty())
        conditions.push_back(plan.range);
    const std::string join = fmt::format("{} AS s WHERE {}", staged, joined(conditions, " AND "));
    const std::string table = ownRows(*mapping_.target);
    std::string sql = operation == Operation::Delete
                          ? fmt::format("DELETE FROM {} AS t USING {}", table, join)
                          : fmt::format("UPDATE {} AS t SET {} FROM {}", table, joined(assignments), join);
    if (keyIsUnique_)
        return sql;
    // One key that hits two rows must not make up for another that hits none.
    return fmt::format("WITH hit(place) AS ({} RETURNING s.ctid) "
                       "SELECT FROM hit GROUP BY place HAVING pg_catalog.count(*) = 1",
                       sql);
}

bool BulkWriter::mayCopyBinary(const Fields& fields) const {
    return !hasMetOddValue_ && std::ranges::all_of(fields, [](const Field* field) { return field->binary != nullptr; });
}

/// Had someone altered a column since it was described, the server would take its bytes for a value of the new type.
std::string BulkWriter::typeProofSql(const Fields& fields) const {
    std::vector<std::string> conditions;
    for (const Field* field : fields) {
        conditions.push_back(fmt::format("pg_catalog.pg_typeof((NULL::{}).{}) OPERATOR(pg_catalog.=) {}",
                                         quoteName(mapping_.target->name), quoteName(field->column->name),
                                         field->binary->oid));
    }
    return "SELECT WHERE " + joined(conditions, " AND ");
}

std::span<const RowChange> BulkWriter::copy(const CopyOrder& order, const Fields& fields,
                                            std::span<const RowChange> changes) {
    std::string buffer;
    std::uint64_t rows = 0;
    for (; !changes.empty(); changes = changes.subspan(1)) {
        decodeRow(stagedRow(changes.front()), values_);
        if (const std::size_t start = buffer.size(); !appendRow(buffer, fields, order.isBinary)) {
            buffer.resize(start);
            hasMetOddValue_ = true;
            break;
        }
        ++rows;
        if (buffer.size() >= copyBufferBytes) {
            session_.copy(order, buffer, std::exchange(rows, 0));
            buffer.clear();
        }
    }
    if (rows > 0)
        session_.copy(order, buffer, rows);
    return changes;
}

bool BulkWriter::appendRow(std::string& out, const Fields& fields, bool isBinary) {
    if (isBinary)
        BinaryForm::beginRow(out, fields.size());
    for (const Field* field : fields) {
        const Value& value = values_.at(field->source);
        if (!value.isSent())
            session_.refuse(Error(ErrorKind::Internal, "The rows of a bulk write differ in their columns."));
        if (!isBinary) {
            field->encoder.appendCopyField(out, value);
            out += field == fields.back() ? '\n' : '\t';
        } else if (!field->binary->appendField(out, value)) {
            return false;
        }
    }
    return true;
}

} // namespace twintrail::postgres
