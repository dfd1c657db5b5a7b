#pragma once

#include "engine/model/table.h"

#include <span>

namespace twintrail::sql {

/// How many changes go at once, through a temporary table.
enum class Staging {
    None,
    Typed, ///< A stage with the target's types is made and dropped inside the transaction.
    Text,  ///< Where that would commit: one stage of text columns, made beforehand. No Wire may then be of bytes.
};

/// What a database can do, and how much of it.
struct Traits {
    std::size_t mostParameters = 999; ///< Of one statement.
    std::size_t longestName = 128;    ///< In bytes.
    /// Above 1, inserts list that many rows in one VALUES, in place of a parameter array.
    std::size_t rowsPerInsert = 1;
    /// Without them, going back to one repeats the transaction up to there.
    bool hasSavepoints = true;
    /// Without savepoints: a statement that fails undoes only itself.
    bool outlivesFailure = false;
    bool ddlCommits = false;
    bool truncateCommits = false; ///< Although other DDL does not; TRUNCATE is then never used.
    bool enforcesKeys = true;     ///< Otherwise Twintrail checks the primary and unique keys that a table declares.
    bool hasIndexes = true;       ///< Otherwise a unique one becomes a constraint, and the others are left out.
    bool hasForeignKeys = true;   ///< Otherwise none is created.
    bool altersDefaults = true;   ///< Otherwise a change of a default is a warning.
    bool indexNamesAreSchemaWide = true;
    bool emptyIsNull = false; ///< An empty text or binary value is stored as NULL.
    bool signs = false;       ///< See Dialect::sign().
    Staging staging = Staging::None;
    std::size_t fewestStagedRows = 20;
    std::size_t textStageColumns = 500;
    std::string nameQuotes = "\"\""; ///< Each opening mark with its closing one; the first pair is written.
    bool backslashEscapes = false;   ///< In a literal.
};

struct Assignment {
    std::string column; ///< Quoted.
    std::string value;
};

/// The first layer of a Dialect: names, and the statements that read and write rows. Every `std::string` parameter of
/// a statement is SQL, with names quoted. A result holds each of them that can have a `?` once, in the order given.
class Syntax {
public:
    virtual ~Syntax() = default;

    const Traits& traits() const { return traits_; }
    /// For TableSchema::dbtype. A table of this dbtype keeps its native types and defaults.
    virtual std::string dbtype() const = 0;

    virtual std::string quote(std::string_view name) const;
    virtual std::string quoteTable(const TableName& name) const;
    /// For DDL and scripts, where nothing can be bound.
    virtual std::string quoteText(std::string_view text) const;
    /// The name under which a table, column or index of that name is created, such as in capitals. Repeatable.
    virtual std::string foldName(const std::string& name) const { return name; }
    /// A word, sign or quoted text of a user's SQL, as it is sent.
    virtual std::string usersToken(std::string_view token) const { return std::string(token); }

    /// What a SELECT without a table ends in, such as ` FROM dual`.
    virtual std::string fromNothing() const { return {}; }
    /// `SELECT list rest` and no more than `count` rows; `rest` begins with FROM and may end in ORDER BY.
    virtual std::string selectFirst(const std::string& list, const std::string& rest, std::uint64_t count) const;
    /// `rows` holds the values of each row, joined by commas.
    virtual std::string insert(const TableSchema& table, const std::string& columns,
                               std::span<const std::string> rows) const;
    /// These two hit one of the rows that meet the condition. None where no statement can: equal rows are then read,
    /// deleted, and put back but for one.
    virtual std::optional<std::string> updateOne(const TableSchema& table, const std::string& assignments,
                                                 const std::string& condition) const;
    virtual std::optional<std::string> deleteOne(const TableSchema& table, const std::string& condition) const;
    /// False for a column that only an insert can set; its row is deleted and inserted when it changes.
    virtual bool isUpdatable(const Column& column) const { return column.generation != Generation::IdentityAlways; }
    /// True if the server sets the column whenever an update does not.
    virtual bool stampsItself(const Column& /*column*/) const { return false; }
    /// Empty, or what lets inserts give this table's identity values, or ends that. It is on for one table at a time.
    virtual std::string allowIdentityValues(const TableSchema& /*table*/, bool /*allowed*/) const { return {}; }

    // For a second level, `_inner` is put after the name `twintrail` in these.

    virtual std::string savepoint() const { return "SAVEPOINT twintrail"; }
    /// Empty where there is no such statement.
    virtual std::string releaseSavepoint() const { return "RELEASE SAVEPOINT twintrail"; }
    virtual std::string rollbackToSavepoint() const { return "ROLLBACK TO SAVEPOINT twintrail"; }

    // In these, the stage is called `twintrail_s`, and the table goes by its own name.

    /// Quoted.
    virtual std::string stageName() const { return quote(foldName("twintrail_stage")); }
    virtual std::string createStage(const std::string& columnDefinitions) const;
    virtual std::string dropStage() const { return "DROP TABLE " + stageName(); }
    virtual std::string updateFromStage(const TableName& table, std::span<const Assignment> assignments,
                                        const std::string& join) const;
    virtual std::string deleteFromStage(const TableName& table, const std::string& join) const;

protected:
    Traits traits_; ///< For the constructor of a dialect to set.
};

} // namespace twintrail::sql
