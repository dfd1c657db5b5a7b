#pragma once

#include "engine/connectors/odbc/link/driver_link.h"
#include "engine/connectors/sql/dialect.h"

namespace twintrail::odbc {

inline constexpr const char* odbcDbtype = "odbc";

// Native facts of a column, for its ColumnStorage.
inline constexpr const char* padsFact = "pads";
inline constexpr const char* trimsFact = "trims";
inline constexpr const char* spansFact = "spans";
inline constexpr const char* castFact = "cast";

enum class Use { Writing, Reading };

/// How dbtype=odbc treats one kind of database.
struct Flavour {
    sql::DialectRef dialect;
    Dial dial;              ///< Without its connection string.
    std::string attributes; ///< They replace the user's of the same names.
};

// `link` has the user's settings only, and is not kept.

Flavour postgresFlavour(sql::Link& link, const DriverFacts& facts, Use use);
Flavour mysqlFlavour(sql::Link& link, const DriverFacts& facts, Use use);
Flavour sqliteFlavour(const DriverFacts& facts, Use use);
/// Throws Error(Unsupported) for a database that lacks what every target needs.
Flavour unknownFlavour(DriverLink& link, const DriverFacts& facts);

std::optional<ErrorKind> mysqlErrorKind(const sql::Diagnostic& diagnostic);

/// What the dialects of dbtype=odbc share.
class OdbcDialect : public sql::Dialect {
public:
    explicit OdbcDialect(DriverFacts facts) : facts_(std::move(facts)) {}

    std::string dbtype() const override { return odbcDbtype; }
    std::string selectFirst(const std::string& list, const std::string& rest, std::uint64_t count) const override;
    std::vector<Check> checkPrerequisites(sql::Link& link) const override;

protected:
    /// Whether it comes from this kind of database, with a type to keep.
    bool keepsType(const TableSchema& table, const Column& column) const;
    /// Where there is one schema only.
    TableName placeInOneSchema(const TableName& source, bool inDefaultSchema, const std::string& schema) const;

    DriverFacts facts_;
};

/// Whether `test` holds for a column of a unique index.
bool anyUniqueColumn(const TableSchema& table, const std::function<bool(const Column&)>& test);

/// Some drivers end a text there without a word.
std::string refusalOfNul(std::string& value);

} // namespace twintrail::odbc
