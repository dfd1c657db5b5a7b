#include "engine/connectors/mysql/target/table_definition.h"
#include "engine/connectors/mysql/target/target_catalogue.h"

#include <fmt/core.h>

namespace twintrail::mysql {

Warnings dropTables(Session& session, std::span<const TableName> tables) {
    if (tables.empty())
        return {};
    Warnings warnings;
    for (const Reference& reference : referencesTo(session, tables)) {
        session.define(
            fmt::format("ALTER TABLE {} DROP FOREIGN KEY {}", quoteName(reference.child), quoteName(reference.name)));
        warnings.push_back(fmt::format("{}: the foreign key {} is dropped together with the table that it points at.",
                                       reference.child.text(), reference.name));
    }
    session.withoutForeignKeys([&] {
        for (const TableName& table : tables)
            session.define("DROP TABLE IF EXISTS " + quoteName(table));
    });
    return warnings;
}

void emptyTables(Session& session, std::span<const TableName> tables, Emptying method) {
    if (session.checksForeignKeys() && !tables.empty()) {
        for (const Reference& reference : referencesTo(session, tables)) {
            if (session
                    .run(fmt::format("SELECT 1 FROM {0} WHERE ({1}) = ({1}) LIMIT 1", quoteName(reference.child),
                                     quoteNames(reference.columns)))
                    .rowCount() > 0)
                throw Error(ErrorKind::ForeignKey,
                            fmt::format("Rows of {} point at a table that is to be emptied, by the foreign key {}.",
                                        reference.child.text(), reference.name),
                            "Empty or reload both tables together, or keep foreign keys quiet with repuser.");
        }
    }
    session.withoutForeignKeys([&] {
        for (const TableName& table : tables) {
            if (method == Emptying::Truncate)
                session.define("TRUNCATE TABLE " + quoteName(table));
            else
                session.run("DELETE FROM " + quoteName(table));
        }
    });
}

} // namespace twintrail::mysql
