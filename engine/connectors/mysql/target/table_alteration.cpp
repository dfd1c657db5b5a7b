#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/target/optional_parts.h"
#include "engine/connectors/mysql/target/sql_text.h"
#include "engine/connectors/mysql/target/table_definition.h"
#include "engine/connectors/mysql/target/target_catalogue.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace twintrail::mysql {
namespace {

/// The names that columns of `before` have afterwards; empty for one that is dropped.
std::vector<std::string> namesAfter(const SchemaChange& change, const std::vector<std::string>& names) {
    std::vector<std::string> renamed;
    for (const std::string& name : names) {
        const auto heir = std::ranges::find(change.origins, change.before->findColumn(name));
        const auto number = static_cast<std::size_t>(heir - change.origins.begin());
        renamed.push_back(heir == change.origins.end() ? "" : change.after->columns[number].name);
    }
    return renamed;
}

bool goesOnAs(const SchemaChange& change, const ForeignKey& earlier, const ForeignKey& later) {
    return namesAfter(change, earlier.columns) == later.columns &&
           (earlier.parent == later.parent || earlier.parent == change.before->name) &&
           actionsOf(*change.before, earlier) == actionsOf(*change.after, later);
}

/// The servers print one condition differently, and name it differently if the user did not.
std::string essenceOf(const std::string& condition) {
    std::string essence;
    for (const std::string_view token : tokensOf(condition)) {
        if (token != "(" && token != ")" && !token.starts_with('_'))
            essence += token.starts_with('\'') ? std::string(token) : lowercase(token);
    }
    return essence;
}

/// The one ALTER TABLE for all of a change but its new foreign keys.
class Alteration {
public:
    Alteration(Session& session, const SchemaChange& change)
        : change_(change), present_(requireTable(session, change.before->name)), before_(session, *change.before),
          after_(session, *change.after), own_(session, *present_), parts_(session, present_->name) {}

    Warnings run() {
        Warnings warnings =
            parts_.run([this](const std::string& table, bool isTrial) { return statement(table, isTrial); }, true);
        for (const auto list : {&TableDraft::tableWarnings, &TableDraft::indexWarnings}) {
            std::ranges::copy_if(after_.*list, std::back_inserter(warnings),
                                 [&](const std::string& text) { return std::ranges::count(before_.*list, text) == 0; });
        }
        return warnings;
    }

private:
    std::string statement(const std::string& table, bool isTrial) {
        clauses_.clear();
        changeForeignKeys(isTrial);
        changeColumns();
        changeIndexes();
        changeChecks(isTrial);
        if (before_.options != after_.options)
            clauses_.push_back(after_.options);
        if (change_.before->name != change_.after->name && !isTrial)
            clauses_.push_back("RENAME TO " + quoteName(change_.after->name));
        std::erase(clauses_, "");
        std::string sql = joined(clauses_);
        if (before_.partitioning != after_.partitioning && !after_.partitioning.empty())
            sql += parts_.take("partitioning", ' ' + after_.partitioning);
        else if (before_.partitioning != after_.partitioning && !own_.partitioning.empty())
            sql += " REMOVE PARTITIONING";
        return sql.empty() ? "" : fmt::format("ALTER TABLE {} {}", table, sql);
    }

    void changeColumns() {
        for (std::size_t number = 0; number < before_.columns.size(); ++number) {
            if (std::ranges::count(change_.origins, std::optional(number)) == 0)
                clauses_.push_back("DROP COLUMN " + quoteName(before_.columns[number].name));
        }
        std::vector<std::optional<std::size_t>> kept = change_.origins;
        std::erase(kept, std::nullopt);
        const bool reorders = !std::ranges::is_sorted(kept);
        std::size_t keptToCome = kept.size();
        std::string place = " FIRST";
        for (std::size_t number = 0; number < after_.columns.size(); ++number) {
            const ColumnDraft& column = after_.columns[number];
            if (const std::optional<std::size_t> origin = change_.origins.at(number)) {
                changeColumn(before_.columns.at(*origin), column, reorders ? place : "");
                --keptToCome;
            } else {
                clauses_.push_back("ADD COLUMN " + parts_.take(column) + (keptToCome > 0 ? place : ""));
            }
            place = " AFTER " + quoteName(column.name);
        }
    }

    void changeColumn(const ColumnDraft& earlier, const ColumnDraft& later, const std::string& place) {
        if (earlier == later && place.empty())
            return;
        const std::optional<std::size_t> found = present_->findColumn(earlier.name);
        if (!found)
            throw Error(ErrorKind::MissingColumn,
                        fmt::format("{} has no column {} in the target.", present_->name.text(), earlier.name));
        // CHANGE restates the whole column, so what the source left alone is taken from the target.
        const ColumnDraft& own = own_.columns[*found];
        ColumnDraft merged = own;
        for (const auto clause :
             {&ColumnDraft::name, &ColumnDraft::type, &ColumnDraft::formula, &ColumnDraft::preset,
              &ColumnDraft::nullability, &ColumnDraft::counter, &ColumnDraft::remarks, &ColumnDraft::check}) {
            if (earlier.*clause != later.*clause)
                merged.*clause = later.*clause;
        }
        if (merged.definition() == own.definition() && place.empty())
            clauses_.push_back(fmt::format("RENAME COLUMN {} TO {}", quoteName(own.name), quoteName(merged.name)));
        else
            clauses_.push_back(fmt::format("CHANGE COLUMN {} {}{}", quoteName(own.name), parts_.take(merged), place));
    }

    void changeIndexes() {
        const auto isSame = [&](const IndexDraft& earlier, const IndexDraft& later) {
            return earlier.name == later.name && earlier.shape == later.shape &&
                   namesAfter(change_, earlier.columns) == later.columns;
        };
        std::vector<IndexDraft> staying = own_.indexes;
        for (const IndexDraft& earlier : before_.indexes) {
            if (std::ranges::any_of(after_.indexes, [&](const IndexDraft& later) { return isSame(earlier, later); }) ||
                std::erase_if(staying, [&](const IndexDraft& own) { return own.name == earlier.name; }) == 0)
                continue;
            clauses_.push_back("DROP KEY " + quoteName(earlier.name));
            keepForeignKeysIndexed(earlier);
        }
        for (const IndexDraft& later : after_.indexes) {
            const auto isThere = [&](const IndexDraft& index) { return isSame(index, later); };
            if (std::ranges::any_of(before_.indexes, isThere) || std::ranges::any_of(staying, isThere))
                continue;
            clauses_.push_back(later.name == "PRIMARY" ? "ADD " + later.sql
                                                       : parts_.take("the index " + later.name, "ADD " + later.sql));
        }
    }

    /// Other databases need no index for a foreign key, and so may drop the one that it uses here.
    void keepForeignKeysIndexed(const IndexDraft& dropped) {
        if (change_.after->dbtype == fact::dbtype || dropped.columns.empty())
            return;
        for (const ForeignKey& key : change_.after->foreignKeys) {
            if (key.columns.front() == namesAfter(change_, dropped.columns).front())
                clauses_.push_back(fmt::format("ADD KEY ({})", quoteNames(key.columns)));
        }
    }

    /// A copy of the table for a trial has no foreign keys.
    void changeForeignKeys(bool isTrial) {
        for (const ForeignKey& earlier : change_.before->foreignKeys) {
            const auto goesOn = [&](const ForeignKey& later) { return goesOnAs(change_, earlier, later); };
            if (isTrial || std::ranges::any_of(change_.after->foreignKeys, goesOn))
                continue;
            for (const ForeignKey& own : present_->foreignKeys) {
                if (own.parent == earlier.parent && std::ranges::equal(own.columns, earlier.columns, equalIgnoringCase))
                    clauses_.push_back("DROP FOREIGN KEY " + quoteName(own.name));
            }
        }
    }

    /// A copy of the table for a trial has other names for its checks.
    void changeChecks(bool isTrial) {
        const auto holds = [](const TableDraft& table, const std::string& condition) {
            return std::ranges::any_of(table.checks, [&](const auto& check) { return check.second == condition; });
        };
        for (const auto& [name, condition] : before_.checks) {
            if (isTrial || holds(after_, condition))
                continue;
            for (const auto& [ownName, ownCondition] : own_.checks) {
                if (essenceOf(ownCondition) == essenceOf(condition) ||
                    (ownName == name && checkClause(name, condition).starts_with("CONSTRAINT")))
                    clauses_.push_back("DROP CONSTRAINT " + quoteName(ownName));
            }
        }
        for (const auto& [name, condition] : after_.checks) {
            if (!holds(before_, condition))
                clauses_.push_back(
                    parts_.take("the check " + name, "ADD " + checkClause(isTrial ? "_chk_" : name, condition)));
        }
    }

    const SchemaChange& change_;
    TableRef present_;
    TableDraft before_;
    TableDraft after_;
    TableDraft own_;
    OptionalParts parts_;
    std::vector<std::string> clauses_;
};

} // namespace

Warnings alterTable(Session& session, const SchemaChange& change) {
    createSchemaIfMissing(session, change.after->name.schema);
    Warnings warnings = Alteration(session, change).run();
    const Warnings more = finishAlteration(session, change);
    warnings.insert(warnings.end(), more.begin(), more.end());
    return warnings;
}

Warnings finishAlteration(Session& session, const SchemaChange& change) {
    TableSchema added = *change.after;
    std::erase_if(added.foreignKeys, [&](const ForeignKey& later) {
        return std::ranges::any_of(change.before->foreignKeys,
                                   [&](const ForeignKey& earlier) { return goesOnAs(change, earlier, later); });
    });
    return addForeignKeys(session, added);
}

} // namespace twintrail::mysql
