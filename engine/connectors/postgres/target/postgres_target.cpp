#include "engine/connectors/postgres/target/postgres_target.h"

#include "engine/connectors/ddl_preview.h"
#include "engine/connectors/free_rollback.h"
#include "engine/connectors/postgres/target/apply_records.h"
#include "engine/connectors/postgres/target/bulk_writer.h"
#include "engine/connectors/postgres/target/evaluation.h"
#include "engine/connectors/postgres/target/installation.h"
#include "engine/connectors/postgres/target/rehearsal.h"
#include "engine/connectors/postgres/target/row_writer.h"
#include "engine/connectors/postgres/target/table_contents.h"
#include "engine/connectors/postgres/target/table_definition.h"
#include "engine/connectors/postgres/target/target_catalogue.h"
#include "engine/connectors/signatures.h"
#include "engine/connectors/zero_dates.h"

namespace twintrail::postgres {
namespace {

class PostgresTableWriter final : public TableWriter {
public:
    PostgresTableWriter(Session& session, TableMapping mapping)
        : mapping_(std::move(mapping)), rows_(session, mapping_), bulk_(session, mapping_) {}

    void queue(const RowChange& change) override { rows_.queue(change); }

    void queueBulk(std::span<const RowChange> changes) override {
        if (bulk_.write(changes)) {
            rows_.noteWritten(changes.size());
            return;
        }
        for (const RowChange& change : changes)
            rows_.queue(change);
    }

    std::uint64_t execute(const RowChange& change) override { return rows_.execute(change); }
    bool contains(RowView row) override { return rows_.contains(row); }
    std::string display(const RowChange& change) const override { return displayChange(mapping_, change); }

private:
    TableMapping mapping_;
    RowWriter rows_;
    BulkWriter bulk_;
};

class PostgresTarget final : public Target, public DdlPreview, public SigningTarget, public FreeRollback {
public:
    PostgresTarget(const ConnectionSettings& settings, std::stop_token stop)
        : session_(settings, std::move(stop)), records_(session_) {}

    std::vector<Check> checkPrerequisites() override { return installation::check(session_); }
    std::string prepareScript() override { return installation::script(session_); }
    void prepare() override { installation::install(session_); }
    void unprepare() override { installation::remove(session_); }

    bool setTriggersQuiet(bool quiet) override {
        // Asked first, as a user who may not set it can have been given it by ALTER ROLE.
        const bool isQuiet = session_.run("SHOW session_replication_role").text(0, 0) == "replica";
        try {
            if (quiet != isQuiet)
                session_.run(quiet ? "SET session_replication_role = replica"
                                   : "SET session_replication_role = origin");
        } catch (const ServerError& error) {
            if (error.kind() != ErrorKind::Permission)
                throw;
            return false;
        }
        return true;
    }

    bool isSourceOf(const std::string& capture, const ConnectionSettings&) override {
        return session_
                   .run("SELECT FROM pg_catalog.pg_replication_slots WHERE database = pg_catalog.current_database() "
                        "AND slot_name = " +
                        quoteLiteral("twintrail_" + capture))
                   .rowCount() > 0;
    }

    TableName place(const TableName& source, bool inDefaultSchema) const override {
        return {inDefaultSchema ? "public" : source.schema, source.table};
    }
    std::optional<TargetTable> describe(const TableName& name) override { return describeTarget(session_, name); }

    Checkpoint claimCheckpoint(const std::string& apply) override {
        Checkpoint claimed = records_.claim(apply);
        // Planning this query takes a new session up to 100 ms, for which its first change should not wait.
        describeTarget(session_, {"twintrail", "checkpoint"});
        return claimed;
    }
    std::optional<Checkpoint> readCheckpoint(const std::string& apply) override { return records_.read(apply); }
    void release(const std::string& apply) override { records_.release(apply); }

    void begin(Durability durability) override {
        session_.begin();
        if (durability == Durability::Relaxed)
            session_.send("SET LOCAL synchronous_commit = off");
        // One statement of the source arrives as many, between which a deferrable constraint need not hold.
        session_.send("SET CONSTRAINTS ALL DEFERRED");
    }

    void sign(const std::string& signature) override { records_.sign(signature); }

    void commit(const std::string& apply, const Checkpoint& next) override {
        records_.store(apply, next);
        session_.commit();
    }

    void rollback() override { session_.rollback(); }
    void savepoint() override { session_.run("SAVEPOINT twintrail"); }
    void releaseSavepoint() override { session_.run("RELEASE twintrail"); }
    void rollbackToSavepoint() override { session_.rollbackTo("twintrail"); }

    std::unique_ptr<TableWriter> writer(const TableMapping& mapping) override {
        return std::make_unique<PostgresTableWriter>(session_, mapping);
    }

    std::unique_ptr<Calculator> calculator(const TableRef& source, std::span<const Formula> formulas) override {
        return ZeroDatesAsNull::around(postgres::calculator(session_, *source, formulas), source);
    }
    std::unique_ptr<Condition> condition(const TableMapping& mapping, const std::string& sql,
                                         std::span<const ColumnMapping> used) override {
        return postgres::condition(session_, mapping, sql, used);
    }
    std::string readLatest(const TableMapping& mapping, RowView identity, std::size_t order) override {
        return postgres::readLatest(session_, mapping, identity, order);
    }

    Warnings createTable(const TableSchema& table) override { return postgres::createTable(session_, table); }
    Warnings completeTable(const TableSchema& table) override { return postgres::completeTable(session_, table); }
    Warnings addForeignKeys(const TableSchema& table) override {
        session_.noteSchemaChange();
        return postgres::addForeignKeys(session_, table);
    }
    Warnings alterTable(const SchemaChange& change) override {
        session_.noteSchemaChange();
        return postgres::alterTable(session_, change);
    }
    std::vector<std::string> statementsToCreate(const TableSchema& table) override {
        return rehearseCreation(session_, table);
    }
    std::vector<std::string> statementsToAlter(const SchemaChange& change) override {
        return rehearseAlteration(session_, change);
    }
    void runStatement(const std::string& statement) override {
        session_.noteSchemaChange();
        postgres::runStatement(session_, statement);
    }
    Warnings disableTriggers(const TableName& table) override { return postgres::disableTriggers(session_, table); }
    Warnings dropTables(std::span<const TableName> tables) override { return postgres::dropTables(session_, tables); }
    void truncate(std::span<const TableName> tables) override { postgres::truncate(session_, tables); }
    void deleteAll(const TableName& table) override { postgres::deleteAll(session_, table); }
    std::uint64_t countRows(const TableName& table, std::uint64_t limit) override {
        return postgres::countRows(session_, table, limit);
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

private:
    Session session_;
    ApplyRecords records_;
};

} // namespace

std::unique_ptr<Target> openTarget(const ConnectionSettings& settings, std::stop_token stop) {
    return std::make_unique<PostgresTarget>(settings, std::move(stop));
}

} // namespace twintrail::postgres
