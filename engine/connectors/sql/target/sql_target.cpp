#include "engine/connectors/sql/sql_target.h"

#include "engine/connectors/ddl_preview.h"
#include "engine/connectors/idle_pace.h"
#include "engine/connectors/signatures.h"
#include "engine/connectors/sql/target/evaluation.h"
#include "engine/connectors/sql/target/installation.h"
#include "engine/connectors/sql/target/table_definition.h"
#include "engine/connectors/sql/target/table_writer.h"

#include <fmt/core.h>

namespace twintrail::sql {
namespace {

class SqlTarget : public Target, public DdlPreview, public IdlePace, public LinkedTarget {
public:
    SqlTarget(DialectRef dialect, std::unique_ptr<Link> link)
        : session_(std::move(dialect), std::move(link)), dialect_(session_.dialect()), records_(session_) {}

    const Dialect& dialect() const override { return dialect_; }
    Link& link() override { return session_.link(); }
    Interval idleCheckInterval() const override { return IdlePace::of(dialect_); }

    std::vector<Check> checkPrerequisites() override { return installation::check(session_); }
    std::string prepareScript() override { return installation::script(session_); }
    void prepare() override { installation::install(session_); }
    void unprepare() override { installation::remove(session_, records_); }

    bool setTriggersQuiet(bool quiet) override { return session_.setTriggersQuiet(quiet); }
    bool isSourceOf(const std::string& capture, const ConnectionSettings& source) override {
        return dialect_.isSourceOf(session_.link(), capture, source);
    }
    TableName place(const TableName& source, bool inDefaultSchema) const override {
        return dialect_.place(source, inDefaultSchema, session_.defaultSchema());
    }
    std::optional<TargetTable> describe(const TableName& name) override { return session_.describe(name); }

    Checkpoint claimCheckpoint(const std::string& apply) override { return records_.claim(apply); }
    std::optional<Checkpoint> readCheckpoint(const std::string& apply) override { return records_.read(apply); }
    void release(const std::string& apply) override { records_.release(apply); }

    void begin(Durability durability) override { session_.begin(durability); }
    void commit(const std::string& apply, const Checkpoint& next) override { records_.commit(apply, next); }
    void rollback() override { session_.rollback(); }
    void savepoint() override { session_.savepoint(); }
    void releaseSavepoint() override { session_.releaseSavepoint(); }
    void rollbackToSavepoint() override { session_.rollbackToSavepoint(); }

    std::unique_ptr<TableWriter> writer(const TableMapping& mapping) override { return tableWriter(session_, mapping); }
    std::unique_ptr<Calculator> calculator(const TableRef& source, std::span<const Formula> formulas) override {
        return sql::calculator(session_, *source, formulas);
    }
    std::unique_ptr<Condition> condition(const TableMapping& mapping, const std::string& sql,
                                         std::span<const ColumnMapping> used) override {
        return sql::condition(session_, mapping, sql, used);
    }
    std::string readLatest(const TableMapping& mapping, RowView identity, std::size_t order) override {
        return sql::readLatest(session_, mapping, identity, order);
    }

    bool ddlCommits() const override { return session_.traits().ddlCommits; }
    Warnings createTable(const TableSchema& table) override { return sql::createTable(session_, table); }
    Warnings completeTable(const TableSchema& table) override {
        return sql::completeTable(session_, table, session_.require(table.name).schema->indexes);
    }
    Warnings addForeignKeys(const TableSchema& table) override { return sql::addForeignKeys(session_, table); }
    Warnings alterTable(const SchemaChange& change) override { return sql::alterTable(session_, records_, change); }
    Warnings finishAlteration(const SchemaChange& change) override {
        return resumeRecorded(session_, records_, change).value_or(Warnings());
    }
    std::vector<std::string> statementsToCreate(const TableSchema& table) override {
        return session_.rehearse([&] {
            sql::createTable(session_, table);
            sql::completeTable(session_, table, {});
        });
    }
    std::vector<std::string> statementsToAlter(const SchemaChange& change) override {
        return session_.rehearse([&] { sql::alterTable(session_, records_, change); });
    }

    void runStatement(const std::string& statement) override {
        if (const std::optional<Error> refusal = session_.tryToDefine(statement))
            throw Error(*refusal);
    }
    Warnings disableTriggers(const TableName& table) override {
        Warnings warnings;
        for (const std::string& sql : dialect_.disableTriggers(session_.link(), table, warnings))
            session_.define(sql);
        return warnings;
    }
    Warnings dropTables(std::span<const TableName> tables) override { return sql::dropTables(session_, tables); }
    void truncate(std::span<const TableName> tables) override { emptyTables(session_, tables, Emptying::Truncate); }
    void truncateInTransaction(std::span<const TableName> tables) override {
        emptyTables(session_, tables, ddlCommits() ? Emptying::Delete : Emptying::Truncate);
    }
    void deleteAll(const TableName& table) override { emptyTables(session_, {&table, 1}, Emptying::Delete); }
    std::uint64_t countRows(const TableName& table, std::uint64_t limit) override {
        std::string from = "FROM " + dialect_.quoteTable(table);
        if (limit <= INT32_MAX)
            from = "FROM (" + dialect_.selectFirst("1 AS twintrail_n", from, limit) + ") twintrail_t";
        return static_cast<std::uint64_t>(session_.link().query("SELECT COUNT(*) " + from).at(0).number(0));
    }

    void putEntry(const std::string& apply, const std::string& ledger, const LedgerEntry& entry) override {
        records_.putEntry(apply, ledger, entry);
    }
    void eraseEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                      std::uint64_t last) override {
        records_.eraseEntries(apply, ledger, first, last);
    }
    std::vector<LedgerEntry> readEntries(const std::string& apply, const std::string& ledger, std::uint64_t first,
                                         std::size_t limit) override {
        return records_.readEntries(apply, ledger, first, limit);
    }

protected:
    Session session_;

private:
    const Dialect& dialect_;
    ApplyRecords records_;
};

class SigningSqlTarget final : public SqlTarget, public SigningTarget {
public:
    using SqlTarget::SqlTarget;

    void sign(const std::string& signature) override { session_.sign(signature); }
};

} // namespace

std::unique_ptr<Target> openTarget(DialectRef dialect, std::unique_ptr<Link> link) {
    if (dialect->traits().signs)
        return std::make_unique<SigningSqlTarget>(std::move(dialect), std::move(link));
    return std::make_unique<SqlTarget>(std::move(dialect), std::move(link));
}

std::string releaseApplyScript(const Definitions& dialect, const std::string& apply) {
    Statements statements;
    for (const char* table : {"twintrail_ledger", "twintrail_checkpoint"})
        statements.push_back(fmt::format("DELETE FROM {} WHERE {} = {}", dialect.quote(dialect.foldName(table)),
                                         dialect.quote(dialect.foldName("apply")), dialect.quoteText(apply)));
    return dialect.script(statements);
}

} // namespace twintrail::sql
