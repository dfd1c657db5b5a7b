#pragma once

// What the dialects make of the rows that their catalogues give.

#include "engine/connectors/sql/dialect.h"

namespace twintrail::sql {

/// The one of that name, which is added if it is not the last: for rows of a catalogue that come a column at a time.
template <typename Named>
Named& lastNamed(std::vector<Named>& all, const std::string& name) {
    if (all.empty() || all.back().name != name)
        all.emplace_back().name = name;
    return all.back();
}

/// From rows of schema and name.
std::vector<TableName> namesIn(const std::vector<Record>& records);
/// From rows of the child's schema and name, the key's name, and a column.
std::vector<Reference> referencesIn(const std::vector<Record>& records);
/// Those of the table and those that point at it.
std::vector<std::string> namesOfForeignKeys(const TableSchema& table, std::span<const Reference> references);

/// For a sequence, which may count beyond 64 bits.
std::int64_t clampedNumber(std::string_view digits);

} // namespace twintrail::sql
