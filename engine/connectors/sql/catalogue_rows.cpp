#include "engine/connectors/sql/catalogue_rows.h"

#include <algorithm>
#include <charconv>

namespace twintrail::sql {

std::vector<TableName> namesIn(const std::vector<Record>& records) {
    std::vector<TableName> names;
    names.reserve(records.size());
    for (const Record& record : records)
        names.push_back({record.text(0), record.text(1)});
    return names;
}

std::vector<Reference> referencesIn(const std::vector<Record>& records) {
    std::vector<Reference> references;
    for (const Record& record : records) {
        const TableName child{record.text(0), record.text(1)};
        if (references.empty() || references.back().child != child || references.back().name != record.text(2))
            references.push_back({child, record.text(2), {}});
        references.back().columns.push_back(record.text(3));
    }
    return references;
}

std::vector<std::string> namesOfForeignKeys(const TableSchema& table, std::span<const Reference> references) {
    std::vector<std::string> names;
    std::ranges::transform(table.foreignKeys, std::back_inserter(names), &ForeignKey::name);
    for (const Reference& reference : references) {
        if (reference.child != table.name)
            names.push_back(reference.name);
    }
    return names;
}

std::int64_t clampedNumber(std::string_view digits) {
    std::int64_t number = digits.starts_with('-') ? INT64_MIN : INT64_MAX;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

} // namespace twintrail::sql
