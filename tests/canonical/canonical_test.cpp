#include "tests/canonical/type_pairs.h"
#include "tests/support/test.h"
#include "tests/support/test_database.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

ColumnCanon canonOf(const char* from, ColumnType source, const char* to, ColumnType target) {
    return {{.dbtype = from, .columns = {{.type = std::move(source)}}},
            0,
            {.dbtype = to, .columns = {{.type = std::move(target)}}},
            0};
}

bool alike(const ColumnCanon& canon, const char* source, const char* target) {
    return canonical(canon, Side::Source, Value::text(source)) == canonical(canon, Side::Target, Value::text(target));
}

QStringList floats() {
    return {"0",    "0.1",    "0.30000000000000004",   "1e23",  "1e-7",       "1e15",
            "-1.5", "5e-324", "1.2345678901234568e18", "'NaN'", "'Infinity'", "'-Infinity'"};
}

QStringList moments() {
    return {"'2030-01-31 23:59:59.5'",
            "'2030-01-31 23:59:59.500001'",
            "'2030-01-31'",
            "'0044-03-15 12:00 BC'",
            "'0044-03-15 12:00'",
            "'200000-01-01'",
            "'infinity'",
            "'-infinity'"};
}

/// Before PostgreSQL 14, `numeric` has no infinity.
QStringList heldByNumeric(QStringList values) {
    if (createDatabase(postgres)->value("SHOW server_version_num").toInt() < 140000)
        values.removeIf([](const QString& value) { return value.contains("Infinity") || value.endsWith("9e999"); });
    return values;
}

} // namespace

class CanonicalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromPostgresToPostgres() {
        const std::vector<Case> cases{
            {"numeric", "numeric", {"1.0", "1.00", "'NaN'"}},
            {"numeric(8,2)", "numeric(12,4)", {"1.5", "15", "0", "-0.01", "100", "'NaN'"}},
            {"numeric(8,2)", "integer", {"100", "0", "-7"}},
            {"bigint", "numeric(30,3)", {"9007199254740993", "9007199254740992"}},
            {"numeric", "float8", {"1e23", "0.10", "1234567890123456800"}},
            {"float8", "numeric", heldByNumeric(floats())},
            {"float8", "text", floats() << "'-0'"},
            {"real", "float8", {"0.1", "1e6", "1e23", "0", "'-0'"}},
            {"boolean", "smallint", {"true", "false"}},
            {"integer", "boolean", {"1", "0"}},
            {"boolean", "text", {"true", "false"}},
            {"text", "varchar(9)", {"'007'", "'7'", "'7 '", "''"}},
            {"text", "char(5)", {"'ab'", "' ab'", "''"}},
            {"char(3)", "char(5)", {"'ab'", "''"}},
            {"char(3)", "text", {"'ab'", "''"}},
            {"text", "bytea", {"'é'", "'\\x00'", "''"}},
            {"bytea", "text", {"'\\x00ff'", "''"}},
            {"timestamp", "timestamptz", moments()},
            {"timestamptz", "timestamp", moments()},
            {"date", "timestamp(0)", {"'2030-01-31'", "'0044-03-15 BC'", "'infinity'"}},
            {"text", "uuid", {"'{A0EEBC999C0B4EF8BB6D6BB9BD380A11}'", "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12'"}},
            {"json", "jsonb", {R"('{"b": 1,  "a": 2}')", "'null'"}},
            {"jsonb", "json", {R"('{"b": 1,  "a": 2}')", "'null'"}},
            {"integer[]", "numeric(5,2)[]", {"'{1,NULL}'", "'{}'"}},
            {"text", "interval", {"'60 minutes'", "'1 day'"}},
        };
        QCOMPARE(countFaults(postgres, postgres, cases), 0);
    }

    void fromPostgresToSqlite() {
        const std::vector<Case> cases{
            {"bigint", "INTEGER", {"0", "-9223372036854775808", "9007199254740993", "9007199254740992"}},
            {"bigint", "REAL", {"1152921504606846976", "-9223372036854775808", "1"}},
            {"numeric(15,5)", "NUMERIC(15,5)", {"1.5", "100", "0", "0.00001", "9999999999.99999", "'NaN'"}},
            {"numeric", "TEXT", {"1.50", "123456789012345678901234567890", "123456789012345678901234567891", "1e500"}},
            {"numeric", "", {"1.50", "2"}},
            {"float8", "", floats() << "'-0'"},
            {"float8", "REAL", floats()},
            {"float8", "NUMERIC", floats()},
            {"float8", "TEXT", floats()},
            {"real", "", {"0.1", "1e6", "1e17", "3.4028235e38"}},
            {"boolean", "BOOLEAN", {"true", "false"}},
            {"boolean", "TEXT", {"true", "false"}},
            {"text", "TEXT", {"'007'", "'7'", "'7.0'", "''"}},
            {"text", "INTEGER", {"'7'", "'1.5'", "'seven'", "'Infinity'"}},
            {"char(4)", "TEXT", {"'a'", "''"}},
            {"bytea", "BLOB", {"'\\x00'", "''"}},
            {"timestamptz", "TIMESTAMPTZ", moments()},
            {"time", "TEXT", {"'24:00'", "'00:00'", "'00:00:00.25'"}},
            {"uuid", "TEXT", {"'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'"}},
            {"jsonb", "TEXT", {"'1.0'", "'1'", "'null'"}},
        };
        QCOMPARE(countFaults(postgres, sqlite, cases), 0);
    }

    void fromSqliteToPostgres() {
        const QStringList numbers{"0", "0.1", "1e23", "1e-7", "1234567890123456789.0", "9e999", "-9e999", "'NaN'"};
        const std::vector<Case> cases{
            {"INTEGER", "bigint", {"0", "9223372036854775807", "9223372036854775806"}},
            {"NUMERIC", "numeric", heldByNumeric(numbers)},
            {"NUMERIC", "numeric(8,2)", {"1.5", "2"}},
            {"REAL", "float8", numbers},
            {"REAL", "real", {"0.1", "1e6"}},
            {"BOOLEAN", "boolean", {"1", "0"}},
            {"BOOLEAN", "boolean", {"'TRUE'", "'f'"}},
            {"TEXT", "integer", {"'7.0'", "'-0'"}},
            {"TEXT", "text", {"'007'", "'7'"}},
            {"TEXT", "char(4)", {"'a '", "'b'"}},
            {"", "text", {"7", "'007'", "1.5", "'1.50'"}},
            {"BLOB", "bytea", {"x'00'", "'text'", "x''"}},
            {"DATE", "date", {"'2030-01-31'", "'2030-02-01T00:00:00Z'"}},
            {"DATETIME", "timestamp", {"'2030-01-31T10:00'", "'2030-01-31 10:00:00.120Z'", "'2030-01-31'"}},
            {"TIMESTAMPTZ",
             "timestamptz",
             {"'2028-03-01 01:00+05:30'", "'2030-12-31T23:00:00-02'", "'0001-01-01 00:00+01'", "'2030-12-31 23:00'"}},
            {"TEXT", "time", {"'10:00'", "'10:00:00.50'"}},
            {"TEXT", "jsonb", {R"('{"b":1,"a":2}')"}},
        };
        QCOMPARE(countFaults(sqlite, postgres, cases), 0);
    }

    void fromSqliteToSqlite() {
        const std::vector<Case> cases{
            {"", "", {"1", "1.0", "'1'", "x'31'"}},
            {"DATETIME", "DATETIME", {"'2030-01-31 10:00'", "'2030-01-31T10:00'"}},
            {"", "TEXT", {"1", "1.5", "'1.50'", "x'31'"}},
            {"REAL", "INTEGER", {"1.0", "1.5", "1234567890123456789.0", "1e300", "9e999", "'x'"}},
            {"INTEGER", "REAL", {"1", "1152921504606846976"}},
            {"TEXT", "NUMERIC", {"'7'", "'1.5'", "'x'"}},
            {"INTEGER", "", {"7", "1.5", "'x'"}},
        };
        QCOMPARE(countFaults(sqlite, sqlite, cases), 0);
    }

    void onlySpellingsOfOneNumberAreAlike() {
        const ColumnCanon canon = canonOf(postgres, {.kind = TypeKind::Decimal}, sqlite, {.kind = TypeKind::Text});
        QVERIFY(alike(canon, "1.50", "15e-1"));
        QVERIFY(alike(canon, "100", "0.001E+5"));
        QVERIFY(alike(canon, "0.00", "0e9"));
        QVERIFY(alike(canon, "10e999999998", "1e999999999"));
        for (const char* other : {"007", "+7", "7 ", "7.", "7e", "-7", "70", "0.7", "7.000000000000000000001", ""})
            QVERIFY2(!alike(canon, "7", other), other);
    }

    void onlySpellingsOfOneMomentAreAlike() {
        const ColumnCanon canon = canonOf(postgres, {.kind = TypeKind::TimestampTz}, sqlite, {.kind = TypeKind::Text});
        QVERIFY(alike(canon, "2030-03-01 00:30:00+00", "2030-02-28T23:30:00.000-0100"));
        for (const char* other : {"2030-02-29 00:30", "2030-03-01 00:30+01", "2030-03-01 00:30:00.0000001",
                                  "2030-03-01 00:30 BC", "2030-03-01 00:30x", "2030-03-01", ""})
            QVERIFY2(!alike(canon, "2030-03-01 00:30:00+00", other), other);
    }
};

TWINTRAIL_TEST(CanonicalTest)
#include "canonical_test.moc"
