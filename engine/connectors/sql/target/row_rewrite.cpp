#include "engine/connectors/sql/target/row_rewrite.h"

#include "engine/connectors/sql/table_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::sql {
namespace {

constexpr std::size_t mostCopiesAtOnce = 1000;

/// A delete would act on the rows of other tables.
void refuseIfReferenced(Session& session, const TableName& table) {
    const std::vector<std::string> live = session.require(table).liveForeignKeys;
    for (const Reference& reference : session.dialect().referencesTo(session.link(), table)) {
        if (std::ranges::count(live, reference.name) > 0)
            throw Error(ErrorKind::ForeignKey,
                        fmt::format("A row of {} must be deleted and inserted again to make this change, which the "
                                    "foreign key {} of {} would notice.",
                                    table.text(), reference.name, reference.child.text()),
                        "Keep the foreign key from acting on the apply's writes, or drop it.");
    }
}

void insertCopies(Session& session, const TableRef& table, const MappedColumns& columns, const Parameters& row,
                  std::uint64_t copies) {
    const auto statement = [&](std::span<const std::string> values) {
        return session.dialect().insert(*table, namesOf(columns), values);
    };
    admitIdentity(session, table, columns);
    for (std::size_t count = 0; copies > 0; copies -= count) {
        count = std::min<std::size_t>(copies, mostCopiesAtOnce);
        Parameters parameters;
        for (std::size_t copy = 0; copy < count; ++copy)
            parameters.insert(parameters.end(), row.begin(), row.end());
        if (insertRows(session.link(), session.traits(), statement, markersOf(columns), parameters, count) != count)
            refuseHits(table->name, Operation::Insert, false);
    }
}

std::string_view withoutPadding(std::string_view text) {
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// The database's equality may also have found rows that differ in letter case, accents or their last spaces. A value
/// that is exactly the one sought counts twice, and one that may only have been padded once.
std::size_t likenessOf(RowView stored, const MappedColumns& compared, std::span<const Value> identity) {
    std::vector<Value> values;
    decodeRow(stored, values);
    std::size_t likeness = 0;
    for (const MappedColumn* column : compared) {
        const std::string_view own = values[column->target].bytes;
        const std::string_view sought = identity[column->source].bytes;
        likeness += own == sought ? 2U : withoutPadding(own) == withoutPadding(sought) ? 1U : 0U;
    }
    return likeness;
}

} // namespace

std::uint64_t rewriteRow(Session& session, const RowStatements& rows, std::span<const Value> identity,
                         std::span<const Value> after) {
    auto stored = std::make_shared<TableSchema>(*rows.target());
    TableMapping onItself{.source = stored, .target = stored};
    for (std::size_t number = 0; number < stored->columns.size(); ++number) {
        stored->columns[number].sent = stored->columns[number].generation != Generation::Computed;
        if (stored->columns[number].sent)
            onItself.columns.push_back({number, number});
    }
    Parameters sought;
    const std::string condition = rows.conditionFor(identity, sought);
    std::map<std::string, std::uint64_t> copies;
    std::uint64_t found = 0;
    TableRows(session.dialect(), session.link(), *stored).read(condition, sought, [&](RowView row) {
        ++copies[std::string(row)];
        ++found;
    });
    if (found == 0 || (found > 1 && !rows.key().empty()))
        return found;
    refuseIfReferenced(session, stored->name);

    const MappedColumns compared = rows.sentIn(identity);
    const auto hit = std::ranges::max_element(
        copies, {}, [&](const auto& copy) { return likenessOf(copy.first, compared, identity); });
    const RowStatements whole(session.dialect(), onItself);
    std::vector<Value> values;
    decodeRow(hit->first, values);
    const MappedColumns columns = whole.sentIn(values);
    const MappedColumns changed = after.empty() ? MappedColumns() : rows.sentIn(after);
    Parameters newRow;
    for (const MappedColumn* column : columns) {
        const auto change = std::ranges::find(changed, column->target, &MappedColumn::target);
        change == changed.end() ? appendStored({column}, values, newRow) : appendStored({*change}, after, newRow);
    }
    --hit->second;

    if (session.link().execute("DELETE FROM " + rows.table() + " WHERE " + condition, sought) != found)
        throw Error(ErrorKind::Busy,
                    "Rows of " + stored->name.text() + " changed while one of them was being rewritten.");
    for (const auto& [row, count] : copies) {
        decodeRow(row, values);
        Parameters parameters;
        appendStored(columns, values, parameters);
        insertCopies(session, stored, columns, parameters, count);
    }
    insertCopies(session, stored, columns, newRow, after.empty() ? 0 : 1);
    return 1;
}

} // namespace twintrail::sql
