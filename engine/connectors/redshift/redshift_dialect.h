#pragma once

#include "engine/connectors/column_storage.h"
#include "engine/connectors/sql/warehouse_dialect.h"

namespace twintrail::redshift {

class RedshiftDialect : public sql::WarehouseDialect {
public:
    RedshiftDialect();

    std::string dbtype() const override { return "redshift"; }
    std::string foldName(const std::string& name) const override;

    // types.cpp
    ColumnType nearestType(const TableSchema& table, const Column& column, bool isKeyed) const override;
    sql::WriteForm writeForm(const Column& column) const override;
    sql::ReadForm readForm(const Column& column) const override;
    std::string same(const Column& column, const std::string& stored, const std::string& value) const override;
    std::string literal(const Column& column, const sql::Parameter& value) const override;

    // redshift_dialect.cpp
    sql::Statements renameTable(const TableName& from, const TableName& to) const override;
    sql::Statements changeColumn(const TableName& table, const ColumnChange& change) const override;
    std::vector<TableSchema> moreOwnTables() const override;
    void limitLockWaits(sql::Link& link, std::optional<std::chrono::milliseconds> limit) const override;
    void shutOutOthers(sql::Link& link, const std::string& apply) const override;
    sql::Statements afterBegin(const TableName& checkpoints, Durability durability) const override;
    std::string freeze(sql::Link& link, const TableName& table) const override;

    // catalogue.cpp
    std::string defaultSchema(sql::Link& link) const override;
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override;
    TargetTable describe(sql::Link& link, const TableName& name, bool quiet) const override;
    bool hasSchema(sql::Link& link, const std::string& schema) const override;
    std::vector<sql::Reference> referencesTo(sql::Link& link, const TableName& table) const override;
    std::vector<Check> checkPrerequisites(sql::Link& link) const override;
};

/// `native` is as format_type() gives it.
ColumnType typeOf(const std::string& native);
ColumnStorage storageOf(const Column& column);

} // namespace twintrail::redshift
