#include "tests/mysql_binlog/logged_database.h"

#include <QRandomGenerator>

#include <bit>
#include <cmath>

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// Each of `values` is SQL, and after ` => ` the spelling expected, if that is not the SQL without its quotes.
struct TypeCase {
    QString type;
    QStringList values;
};

/// Counts the values whose spelling in the log or by SELECT is not the one expected; `?` expects only that they agree.
int misspellings(const std::vector<TypeCase>& cases) {
    LoggedDatabase source;
    int count = 0;
    for (const TypeCase& item : cases) {
        QStringList rows;
        QStringList expected;
        for (const QString& value : item.values + QStringList{"NULL"}) {
            const QString sql = value.section(" => ", 0, 0);
            expected << (value.contains(" => ") ? value.section(" => ", 1) : QString(sql).remove('\''));
            rows << '(' + QString::number(rows.size()) + ", " + sql + ", 'é', 200)";
        }
        // The columns after it show a mistake in counting those that have a sign or a character set.
        source.database->run("SET sql_mode = 'ALLOW_INVALID_DATES'; DROP TABLE IF EXISTS t; CREATE TABLE t (id INT "
                             "PRIMARY KEY, v " +
                             item.type + ", c CHAR(1) CHARSET latin1, u TINYINT UNSIGNED) CHARSET utf8mb4");
        source.log("INSERT INTO t VALUES " + rows.join(", "));
        const TableSchema table = source.table("t");
        const QStringList logged = source.changes(table);
        const QStringList selected = source.selected(table);
        const QStringList prepared = source.selected(table, true);
        for (int id = 0; id < rows.size(); ++id) {
            const QString wanted =
                expected[id] == "?" ? selected.at(id) : QString::number(id) + '|' + expected[id] + "|é|200";
            if (logged.value(id) == wanted && selected.at(id) == wanted && prepared.at(id) == wanted)
                continue;
            qWarning().noquote() << item.type << "expected" << wanted.left(200) << "logged"
                                 << logged.value(id).left(200) << "selected" << selected.at(id).left(200) << "prepared"
                                 << prepared.at(id).left(200);
            ++count;
        }
    }
    return count;
}

std::vector<TypeCase> temporalCases() {
    std::vector<TypeCase> cases{
        {"DATE", {"'2030-01-31'", "'0000-00-00'", "'2030-00-09'", "'2030-02-31'", "'0001-01-01'", "'9999-12-31'"}}};
    for (int scale = 0; scale <= 6; ++scale) {
        const QString digits = QString("(%1)").arg(scale);
        TypeCase time{"TIME" + digits, {"'00:00:00'", "'838:59:59'", "'-838:59:59'", "'-00:00:01'", "'09:05:10'"}};
        TypeCase moment{"DATETIME" + digits,
                        {"'0000-00-00 00:00:00'", "'9999-12-31 23:59:59'", "'2030-00-09 10:20:30'"}};
        TypeCase instant{"TIMESTAMP" + digits + " NULL", {"'0000-00-00 00:00:00' => 0000-00-00 00:00:00+00"}};
        for (const QString& fraction :
             {QString(".5"), '.' + QString(scale, '9'), '.' + QString(std::max(scale - 1, 0), '0') + '1'}) {
            const QString end = scale == 0 ? "" : fraction;
            time.values << "'-00:00:00" + end + (scale == 0 ? "' => 00:00:00" : "'") << "'-100:00:01" + end + '\''
                        << "'23:59:59" + end + '\'';
            moment.values << "'1000-01-01 23:59:59" + end + '\'';
            for (const char* whole : {"1970-01-01 00:00:01", "2024-02-29 12:00:00", "2038-01-19 03:14:07"})
                instant.values << QString("'%1' => %1+00").arg(whole + end);
        }
        cases.insert(cases.end(), {time, moment, instant});
    }
    return cases;
}

QStringList randomDoubles(const QString& pattern, bool single) {
    QRandomGenerator random(7);
    QStringList values;
    while (values.size() < 1000) {
        const double anyBits =
            single ? std::bit_cast<float>(random.generate()) : std::bit_cast<double>(random.generate64());
        const double ordinary = random.generateDouble() * std::pow(10.0, random.bounded(-20, 20));
        if (const double number = values.size() % 2 == 0 ? anyBits : ordinary; std::isfinite(number))
            values << pattern.arg(QString::number(number, 'e', values.size() % 3 == 0 ? 2 : 17)) + " => ?";
    }
    return values;
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wholeNumbers() {
        QCOMPARE(misspellings({
                     {"TINYINT(1)", {"-128", "127", "0"}},
                     {"TINYINT UNSIGNED", {"255"}},
                     {"SMALLINT", {"-32768", "32767"}},
                     {"SMALLINT UNSIGNED", {"65535"}},
                     {"MEDIUMINT", {"-8388608", "8388607", "-2"}},
                     {"MEDIUMINT UNSIGNED", {"16777215"}},
                     {"INT", {"-2147483648", "2147483647"}},
                     {"INT(8) ZEROFILL", {"4294967295", "0", "70"}},
                     {"BIGINT", {"-9223372036854775808", "9223372036854775807"}},
                     {"BIGINT UNSIGNED", {"18446744073709551615"}},
                     {"BIT(1)", {"0", "1"}},
                     {"BIT(9)", {"b'100000001' => 257"}},
                     {"BIT(64)", {"18446744073709551615", "1"}},
                     {"YEAR", {"0", "1901", "2155"}},
                 }),
                 0);
    }

    void decimals() {
        const QString widest = QString(35, '9') + '.' + QString(30, '9');
        QCOMPARE(misspellings({
                     {"DECIMAL(65,30)", {widest, '-' + widest, "-0.05 => -0.05" + QString(28, '0')}},
                     {"DECIMAL(65,0)", {QString(65, '9'), "0", "-1", "1000000000"}},
                     {"DECIMAL(9,9)", {"0.000000001", "-0.999999999", "0 => 0.000000000"}},
                     {"DECIMAL(4,4)", {"-0.0001"}},
                     {"DECIMAL(18,9)", {"-123456789.000000100"}},
                     {"DECIMAL(8,2) ZEROFILL", {"0.50", "100.00"}},
                 }),
                 0);
    }

    void floats() {
        QCOMPARE(misspellings({
                     {"FLOAT",
                      {"0", "0.1", "1.0000001", "999999", "1e6 => 1e+06", "16777216 => 1.6777216e+07", "0.0001",
                       "0.00001 => 1e-05", "3.4028234e38 => 3.4028235e+38", "1.4e-45 => 1e-45", "-1e-60 => -0"}},
                     {"FLOAT(7,2) ZEROFILL", {"12345.67", "0.1"}},
                     {"DOUBLE",
                      {"0.30000000000000004", "1e14 => 100000000000000", "1e15 => 1e+15", "5e-324",
                       "-1.7976931348623157e+308", "ROUND(-0.1e0) => ?"}},
                     {"DOUBLE(10,3)", {"0.001", "-1.5"}},
                     {"FLOAT", randomDoubles("%1", true)},
                     {"DOUBLE", randomDoubles("%1", false)},
                 }),
                 0);
    }

    void datesAndTimes() { QCOMPARE(misspellings(temporalCases()), 0); }

    void textsAndBytes() {
        QStringList labels;
        for (int number = 1; number <= 300; ++number)
            labels << QString("'l%1'").arg(number);
        QCOMPARE(misspellings({
                     {"CHAR(5)", {"'a  ' => a", "' a'", "''", "'a\\t' => a\t", "'😀😀😀😀😀'"}},
                     {"CHAR(255)", {"REPEAT('😀', 255) => " + QString("😀").repeated(255)}},
                     {"CHAR(3) CHARSET utf32", {"'😀 ' => 😀", "''"}},
                     {"CHAR(3) CHARSET ucs2", {"'Ġ†'", "'†Ġ'"}},
                     {"VARCHAR(63)", {"'a  '", "''"}},
                     {"VARCHAR(64)", {"'a\\0b' => ?"}},
                     {"VARCHAR(9) CHARSET latin1", {"'€å'", "x'81' => \u0081"}},
                     {"TINYTEXT", {"'é'"}},
                     {"TEXT CHARSET utf16", {"'a😀'"}},
                     {"MEDIUMTEXT", {"REPEAT('é', 70000) => ?"}},
                     {"LONGTEXT", {"''"}},
                     {"BINARY(4)", {"x'ab00' => xab000000", "x'' => x00000000", "x'20202020' => x20202020"}},
                     {"BINARY(0)", {"x'' => x"}},
                     {"VARBINARY(300)", {"x'00ff00' => x00ff00", "x'' => x"}},
                     {"BLOB", {"x'00' => x00"}},
                     {"LONGBLOB", {"REPEAT(x'ff00', 70000) => ?"}},
                     {"ENUM('ñ','ø','1') CHARSET latin1", {"'ø'", "'1'", "'none' => "}},
                     {"ENUM('a','é') CHARSET utf16", {"'é'"}},
                     {"ENUM('a','b') CHARSET binary", {"'b'"}},
                     {"ENUM(" + labels.join(',') + ')', {"'l300'"}},
                     {"SET('x','é','z') CHARSET latin1", {"'z,é' => é,z", "''"}},
                     {"SET('','a','b')", {"3 => x33", "7 => x37", "1 => x31", "0 => ", "6 => a,b"}},
                     {"SET('a','(''','')", {"4 => x34", "3 => a,('"}},
                     {"ENUM('a','')", {"2 => ", "'none' => x30", "'a'"}},
                     {"ENUM('a','') CHARSET binary", {"2 => ", "'none' => x30", "'a'"}},
                     {"ENUM('a',x'8790') CHARSET cp932", {"2 => x8790", "'a'"}},
                     {"SET('a',x'81') CHARSET cp1250", {"3 => x612c81", "'a'"}},
                     {"CHAR(4) CHARSET cp932", {"x'879020' => x8790", "x'81e0' => ≒", "''"}},
                     {"TEXT CHARSET cp1250", {"x'6181' => x6181", "'a?'", "'ž'"}},
                     {"VARCHAR(4) CHARSET sjis", {"x'5c' => x5c", "x'815f' => \\", "x'8740' => x8740"}},
                     {"SET(" + labels.mid(0, 64).join(',') + ')', {"'l1,l33,l64'"}},
                     {"POINT", {"POINT(1, 2) => x000000000101000000000000000000f03f0000000000000040"}},
                     {"GEOMETRY", {"ST_GeomFromText('LINESTRING(0 0, 1 1)', 4326) => ?"}},
                 }),
                 0);
    }

    void typesOfThisServerAlone() {
        const std::vector<TypeCase> ofMariaDb{
            {"UUID",
             {"'123e4567-e89b-12d3-a456-426655440000'", "'00000000-0000-0000-0000-000000000000'",
              "'018f2c3a-1111-7222-8333-444455556600'", "'ffffffff-ffff-ffff-ffff-ffffffffffff'"}},
            {"INET4", {"'192.0.2.0'", "'0.0.0.0'"}},
            {"INET6",
             {"'::'", "'::1'", "'2001:db8::'", "'::ffff:192.0.2.1'", "'::192.0.2.1'", "'1:0:0:2:0:0:0:3' => 1:0:0:2::3",
              "'1:0:2:3:4:5:6:7' => ?", "'1:0:0:2:3:0:0:4' => ?", "'1:2:3:4:5:6:7:0' => ?", "'1:2:3:4:5:6:7:8'"}},
            {"YEAR(2)", {"70 => 1970", "5 => 2005", "0 => 2000"}},
            {"JSON", {"'{\"b\":  1}'"}},
            {"VARCHAR(255) COMPRESSED CHARSET latin1", {"''", "'é'", "REPEAT('é', 255) => " + QString(255, u'é')}},
            {"VARCHAR(254) COMPRESSED CHARSET latin1", {"REPEAT('é', 254) => ?"}},
            {"TEXT COMPRESSED", {"REPEAT('ab', 9000) => ?"}},
            {"LONGBLOB COMPRESSED", {"REPEAT(x'ff', 90000) => ?", "x'00' => x00"}},
            {"VARCHAR(9) COLLATE utf8mb4_uca1400_ai_ci", {"'é'"}},
        };
        std::vector<TypeCase> ofMysql{
            {"JSON",
             {R"('{"bb":[1,2.0,-0.0,null,true,false],"c":{}}' => {"c": {}, "bb": [1, 2.0, -0.0, null, true, false]})",
              "'null'", "'[]'", "'[-32768, 32768, 65536, -2147483649, 4294967296, 18446744073709551615]'",
              "'[1e14, 1e15, 1e-15, 1.5e-16, 1234567890123456.5]' => ?",
              "'\"\\\\u0001\\\\u001f\\\\b\\\\f\\\\n\\\\r\\\\t\\\\\"\\\\\\\\/é😀\\\\u007f\"' => ?",
              ("JSON_ARRAY(1.50, -0.001, 0.0, 12345678901234567890123.5) => [1.50, -0.001, 0.0, "
               "12345678901234567890123.5]"),
              "JSON_ARRAY(DATE'2030-01-31', TIME'-100:00:01.5', TIMESTAMP'2030-01-31 10:00:00', NOW(3)) => ?",
              "JSON_ARRAY(x'00ff', b'101', REPEAT(x'fe', 57), REPEAT(x'fd', 200), CAST(7 AS UNSIGNED)) => ?",
              "JSON_OBJECT('a', REPEAT('x', 70000), 'n', 70000, 's', -5, 'u', CAST(4e9 AS UNSIGNED), '', TRUE) => ?",
              "CONCAT(REPEAT('[', 100), REPEAT(']', 100)) => ?"}},
            {"JSON", randomDoubles("JSON_ARRAY(%1)", false)},
        };
        if (LoggedDatabase().connection.serverVersion() >= 90000)
            ofMysql.push_back({"VECTOR(2)", {"STRING_TO_VECTOR('[1,2]') => x0000803f00000040"}});
        QCOMPARE(misspellings(MysqlServer::isMariaDb() ? ofMariaDb : ofMysql), 0);
    }

    void temporalFormatsBeforeMysql56() {
        // MySQL 8 does not open such a table.
        if (!MysqlServer::isMariaDb())
            return;
        LoggedDatabase source;
        source.database->run("SET GLOBAL mysql56_temporal_format = OFF; CREATE TABLE old (v TIME(3))");
        const int count = misspellings(temporalCases());
        source.log("SET GLOBAL mysql56_temporal_format = ON; INSERT INTO old VALUES ('10:00')");
        QCOMPARE(count, 0);
        TableSchema changed = source.table("old");
        changed.columns[0].name = "other";
        QCOMPARE(errorOf([&] { source.changes(changed); }).value().kind(), ErrorKind::Unsupported);
    }

    void theLogDescribesColumnsAsTheCatalogueDoes() {
        LoggedDatabase source;
        source.log(
            "CREATE TABLE t (a TINYINT UNSIGNED, y YEAR, b BIGINT NOT NULL, c DECIMAL(8,2), d DOUBLE, e BIT(9), "
            "f CHAR(200), g VARCHAR(9) CHARSET latin1 NOT NULL, h BINARY(3), i MEDIUMTEXT, j TINYBLOB, k TIME(2), l "
            "DATETIME, "
            "m TIMESTAMP(6) NULL, n ENUM('it''s', 'a\\\\b', 'é') CHARSET latin1, o SET('x', 'y'), p POLYGON, q DATE, "
            "PRIMARY KEY (g(3), b)) CHARSET utf8mb4; INSERT INTO t (b, g) VALUES (1, '')");
        mysql::TableLayout layout;
        source.forEachEvent([&](const mysql::Event& event) {
            if (const auto* map = std::get_if<mysql::TableMapEvent>(&event.body))
                layout = mysql::readLayout(*map->table);
        });
        const TableSchema table = source.table("t");
        QCOMPARE(layout.columns.size(), table.columns.size());
        for (std::size_t at = 0; at < table.columns.size(); ++at) {
            const mysql::LoggedColumn& column = layout.columns[at];
            QCOMPARE(qt(column.name), qt(table.columns[at].name));
            QCOMPARE(column.nullable, table.columns[at].nullable);
            QCOMPARE(qt(mysql::typeText(column, source.characterSets)), qt(table.columns[at].type.native));
        }
        QCOMPARE(qt(source.characterSets.collation(layout.columns[7].collation).name), "latin1_swedish_ci");
    }

    void everyCharacterSetConvertsAsTheServerDoes() {
        LoggedDatabase source;
        // All that the character set can hold of Unicode's first plane and of a sample of the others, and then what
        // it takes of all sequences of one and two bytes.
        source.database->run(
            "SET sql_mode = '', group_concat_max_len = 1000000; "
            "CREATE TABLE byte (b INT PRIMARY KEY); "
            "INSERT INTO byte WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 255) SELECT i "
            "FROM n; "
            "CREATE TABLE page (id INT PRIMARY KEY, v TEXT CHARSET utf32); "
            "INSERT INTO page SELECT high.b, CONVERT(UNHEX(GROUP_CONCAT(LPAD(HEX(low.b + 256 * "
            "IF(high.b BETWEEN 216 AND 223, high.b + 280, high.b)), 8, '0') SEPARATOR '')) USING utf32) "
            "FROM byte high, byte low GROUP BY high.b");
        const QStringList sets =
            source.database->rows("SELECT CHARACTER_SET_NAME, MAXLEN FROM "
                                  "information_schema.CHARACTER_SETS WHERE CHARACTER_SET_NAME <> 'binary'");
        QVERIFY(sets.size() >= 39);
        for (const QString& set : sets) {
            const QString name = set.section('|', 0, 0);
            const bool isSingle = set.endsWith("|1");
            source.log(
                QString("CREATE TABLE %1_ (id INT PRIMARY KEY, v TEXT CHARSET %1); "
                        "INSERT INTO %1_ SELECT id, CONVERT(v USING %1) FROM page ORDER BY id; "
                        "INSERT INTO %1_ SELECT 1000 + high.b, GROUP_CONCAT(CONVERT(CHAR(high.b * 256 + low.b) USING "
                        "%1) SEPARATOR '') "
                        "FROM byte high, byte low WHERE (high.b = 0 AND (low.b < 128 OR '%1' <> 'ascii')) OR (high.b "
                        ">= %2) GROUP BY high.b ORDER BY high.b")
                    .arg(name)
                    .arg(isSingle || name.startsWith("utf") ? 256 : 128) +
                // Each by itself too, as one character that does not come back makes a whole value a stored form.
                QString("; INSERT INTO %1_ SELECT 2000 + high.b * 256 + low.b, CONVERT(CHAR(high.b * 256 + low.b) "
                        "USING %1) "
                        "FROM byte high, byte low WHERE %2 ORDER BY 1")
                    .arg(name, name.startsWith("u") && name != "ujis" ? "FALSE"
                               : isSingle                             ? "high.b = 0"
                                                                      : "high.b IN (0, 129, 135, 162, 173, 237, 250)"));
            const TableSchema table = source.table(name.toStdString() + '_');
            const QStringList logged = source.changes(table);
            const QStringList selected = source.selected(table);
            QCOMPARE(logged.size(), selected.size());
            for (int row = 0; row < logged.size(); ++row)
                QVERIFY2(logged[row] == selected[row], qPrintable(name + ": " + logged[row] + " for " + selected[row]));
        }
    }
};

TWINTRAIL_TEST(ValuesTest)
#include "values_test.moc"
