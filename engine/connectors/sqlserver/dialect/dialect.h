#pragma once

#include "engine/connectors/sql/dialect.h"

namespace twintrail::sqlserver {

/// T-SQL. Each layer has a source file of its own.
class TransactSql final : public sql::Dialect {
public:
    TransactSql();

    // syntax.cpp
    std::string dbtype() const override { return "mssql"; }
    std::string quoteText(std::string_view text) const override;
    std::string selectFirst(const std::string& list, const std::string& rest, std::uint64_t count) const override;
    std::optional<std::string> updateOne(const TableSchema& table, const std::string& assignments,
                                         const std::string& condition) const override;
    std::optional<std::string> deleteOne(const TableSchema& table, const std::string& condition) const override;
    std::string allowIdentityValues(const TableSchema& table, bool allowed) const override;
    std::string savepoint() const override { return "SAVE TRANSACTION twintrail"; }
    std::string releaseSavepoint() const override { return {}; }
    std::string rollbackToSavepoint() const override { return "ROLLBACK TRANSACTION twintrail"; }
    std::string stageName() const override { return "#twintrail_stage"; }
    std::string createStage(const std::string& columnDefinitions) const override;
    std::string deleteFromStage(const TableName& table, const std::string& join) const override;

    // types.cpp
    ColumnType nearestType(const TableSchema& table, const Column& column, bool isKeyed) const override;
    sql::WriteForm writeForm(const Column& column) const override;
    sql::ReadForm readForm(const Column& column) const override;
    std::string typed(const Column& column, const std::string& value) const override;
    std::string same(const Column& column, const std::string& stored, const std::string& value) const override;
    std::string literal(const Column& column, const sql::Parameter& value) const override;

    // definitions.cpp
    Column draftColumn(const TableSchema& table, const Column& column, bool isKeyed, Warnings& warnings) const override;
    std::string stageType(const Column& present) const override;
    std::string columnDefinition(const Column& draft) const override;
    std::string createSchema(const std::string& schema) const override;
    std::string addIndex(const TableName& table, const Index& index) const override;
    std::string dropIndex(const TableName& table, const Index& present) const override;
    std::string addForeignKey(const TableName& table, const ForeignKey& key) const override;
    sql::Statements renameTable(const TableName& from, const TableName& to) const override;
    sql::Statements renameColumn(const TableName& table, const Column& present, const std::string& to) const override;
    sql::Statements addColumn(const TableName& table, const Column& draft) const override;
    sql::Statements dropColumn(const TableName& table, const Column& present) const override;
    sql::Statements changeColumn(const TableName& table, const ColumnChange& change) const override;
    std::string truncate(const TableName& table) const override;

    // indexed_column.cpp
    sql::Statements changeColumnNow(sql::Link& link, const TableName& table, const ColumnChange& change) const override;

    // dialect.cpp
    std::string defaultSchema(sql::Link& link) const override;
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override;
    TargetTable describe(sql::Link& link, const TableName& name, bool quiet) const override;
    bool hasSchema(sql::Link& link, const std::string& schema) const override;
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override;
    bool isSourceOf(sql::Link& link, const std::string& capture, const ConnectionSettings& source) const override;
    std::vector<Check> checkPrerequisites(sql::Link& link) const override;
    bool setTriggersQuiet(sql::Link& link, bool quiet) const override;
    sql::Statements disableTriggers(sql::Link& link, const TableName& table, Warnings& warnings) const override;
    void limitLockWaits(sql::Link& link, std::optional<std::chrono::milliseconds> limit) const override;
    void shutOutOthers(sql::Link& link, const std::string& apply) const override;
    void sign(sql::Link& link, const std::string& defaultSchema, const std::string& signature) const override;
    std::string freeze(sql::Link& link, const TableName& table) const override;
    void thaw(sql::Link& link) const override;
};

const std::shared_ptr<const TransactSql>& transactSql();

} // namespace twintrail::sqlserver
