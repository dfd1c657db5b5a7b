#include "tests/mysql_target/mysql_rig.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// A table of another database with an `id` and a text `v`, so that nothing is known about its values.
TableRef foreignTexts() {
    return std::make_shared<const TableSchema>(
        TableSchema{.dbtype = "another",
                    .columns = {{.name = "id", .type = {TypeKind::Integer}}, {.name = "v", .type = {TypeKind::Text}}},
                    .key = {0}});
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatTheServerWouldChangeIsRefusedOnEveryPath_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        const auto add = [](const char* type, const QString& good, const QString& bad) {
            QTest::addRow("%s %s", type, qPrintable(bad.left(30))) << type << good << bad;
        };
        add("int", "-7", "1.5");
        add("tinyint unsigned", "255", "256");
        add("decimal(5,2)", "1.25", "1.255");
        add("decimal(65,0)", QString(65, '9'), QString(90, '9'));
        add("decimal(5,2)", "0.00", "NaN");
        add("float", "0.1", "0.123456789");
        add("double(5,2)", "1.25", "1.255");
        add("year", "2030", "30");
        add("char(3)", "a", "a ");
        add("varchar(3)", "a  ", "a   ");
        add("varchar(3) CHARSET latin1", "€", "音");
        add("tinytext", "a ", QString(255, 'a') + ' ');
        add("binary(2)", "ab", "a");
        add("enum('a','b')", "b", "2");
        add("enum('a','b')", "a", "A");
        add("set('a','b')", "a,b", "b,a");
        add("date", "2030-01-31", "2030-01-31 12:00:00");
        add("date", "0000-00-00", "30-01-31");
        add("datetime(1)", "2030-01-31 12:00:00.5", "2030-01-31 12:00:00.55");
        add("datetime", "2030-01-31 12:00:00", "2030-01-31 12:00:00+02");
        add("timestamp NULL", "2030-01-31 12:00:00", "2230-01-31 12:00:00");
        add("time", "-838:59:59", "12:00:00.5");
        add("json", R"({"a": 1})", MysqlServer::isMariaDb() ? "{" : R"({"a": 1, "a": 2})");
    }

    void whatTheServerWouldChangeIsRefusedOnEveryPath() {
        QFETCH(QString, type);
        QFETCH(QString, good);
        QFETCH(QString, bad);
        TargetRig rig = mysqlWith("CREATE TABLE t (id int PRIMARY KEY, v " + type + ')');
        const auto writer = rig.writer("t", foreignTexts());
        const std::string taken = good.toStdString();
        const std::string refused = bad.toStdString();
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Load, 1, 40, {nullptr}));
            writer->queueBulk(rig.series(Operation::Update, 1, 40, {taken}));
            writer->queue(rig.insert({"41", taken}));
        });
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] { writer->queue(rig.insert({"50", refused})); }));
        QVERIFY(rig.refuses(ErrorKind::ValueRefused,
                            [&] { writer->queueBulk(rig.series(Operation::Load, 50, 60, {refused})); }));
        QVERIFY(rig.refuses(ErrorKind::ValueRefused,
                            [&] { writer->queueBulk(rig.series(Operation::Update, 1, 40, {refused})); }));
        QCOMPARE(rig.rows("SELECT DISTINCT v FROM t"), good);
    }

    void oddValuesPassBetweenMysqlsAndFindTheirRowsWithoutAKey() {
        TargetRig rig =
            mysqlWith("CREATE TABLE t (u bigint unsigned, b bit(64), y year, d date, ts timestamp NULL, "
                      "f float, e enum('a'), l varchar(9) CHARSET latin1, j json, p point, n decimal(65,30))");
        const std::string point("\0\0\0\0\1\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", 25);
        const auto with = [&](const char* text) {
            return Cells{"18446744073709551615",
                         "18446744073709551615",
                         "0",
                         "2030-00-09",
                         "0000-00-00 00:00:00+00",
                         "3.4028235e+38",
                         "",
                         text,
                         "[1, 2.5]",
                         Value::blob(point),
                         "-0.000000000000000000000000000001"};
        };
        const auto writer = rig.writer("t");
        rig.transact([&] {
            const std::vector rows{rig.insert(with("å")), rig.insert(with("Å")), rig.insert(with("å "))};
            writer->queueBulk(rows);
            writer->queue(rig.remove(with("Å")));
            writer->queue(rig.update(with("å "), with("€")));
        });
        QCOMPARE(rig.rows("SELECT hex(l) FROM t ORDER BY 1"), "80 E5");
        rig.database->run("SET sql_mode = ''"); // Or DISTINCT would not keep the date.
        QCOMPARE(rig.rows("SELECT DISTINCT u, hex(b), y + 0, d, ts, e + 0, ST_AsText(p), n FROM t"),
                 "18446744073709551615|FFFFFFFFFFFFFFFF|0|2030-00-09|0000-00-00 00:00:00|0|POINT(0 0)|"
                 "-0.000000000000000000000000000001");
    }

    void aColumnsFormerTypeDoesNotTouchItsValues_data() {
        QTest::addColumn<bool>("byApply");
        QTest::newRow("altered by the apply") << true;
        QTest::newRow("altered by hand") << false;
    }

    void aColumnsFormerTypeDoesNotTouchItsValues() {
        QFETCH(bool, byApply);
        TargetRig rig = mysqlWith("CREATE TABLE t (v double)");
        const auto addTwiceAndRemoveOnce = [&](const char* value) {
            const auto writer = rig.writer("t");
            rig.transact([&] {
                writer->queueBulk(std::vector{rig.insert({value}), rig.insert({value})});
                writer->queue(rig.remove({value}));
            });
        };
        addTwiceAndRemoveOnce("1");
        const char* alteration = "ALTER TABLE t MODIFY v text";
        if (byApply)
            rig.transact([&] { rig.target->runStatement(alteration); });
        else
            rig.database->run(alteration);
        addTwiceAndRemoveOnce("1e+23");
        addTwiceAndRemoveOnce("007");
        QCOMPARE(rig.rows("SELECT v FROM t ORDER BY v"), "007 1 1e+23");
    }

    void theServerMakesUpNoValue() {
        TargetRig rig = mysqlWith("CREATE TABLE t (id int AUTO_INCREMENT PRIMARY KEY, n int, "
                                  "at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP)");
        const auto writer = rig.writer("t");
        const char* time = "2001-02-03 04:05:06+00";
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Load, 0, 99, {"1", time}));
            writer->queueBulk(rig.series(Operation::Update, 0, 49, {"2", Value::notSent()}));
            writer->queueBulk(rig.series(Operation::Update, 0, 49, {"2", time})); // Found, though not changed.
            writer->queue(rig.update({"50", "2", Value::notSent()}));
            writer->queue(rig.update({"51", "1", time}));
        });
        QCOMPARE(rig.rows("SELECT min(id), sum(n), max(at) FROM t"), "0|151|2001-02-03 04:05:06");
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] { writer->queue(rig.insert({nullptr, "1", time})); }));
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] { writer->queue(rig.insert({"200", "1", nullptr})); }));
    }

    void aBulkUpdateLeavesAStampInTheKeyAlone() {
        TargetRig rig = mysqlWith("CREATE TABLE t (id int, at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP "
                                  "ON UPDATE CURRENT_TIMESTAMP, n int, PRIMARY KEY (id, at))");
        const auto writer = rig.writer("t");
        const char* time = "2001-02-03 04:05:06+00";
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Load, 1, 100, {time, "1"}));
            writer->queueBulk(rig.series(Operation::Update, 1, 50, {time, "2"}));
            writer->queue(rig.update({"51", time, "2"}));
        });
        QCOMPARE(rig.rows("SELECT sum(n), max(at) FROM t"), "151|2001-02-03 04:05:06");
    }

    void keysOfSeveralColumnsGoInBulk() {
        TargetRig rig = mysqlWith("CREATE TABLE t (a int, b varbinary(9), v int, PRIMARY KEY (b, a))");
        const auto writer = rig.writer("t");
        rig.transact([&] {
            for (const char* second : {"x", "X"})
                writer->queueBulk(rig.series(Operation::Load, 1, 3000, {second, "0"}));
            writer->queueBulk(rig.series(Operation::Update, 1, 2500, {"x", "1"}));
            writer->queueBulk(rig.series(Operation::Delete, 1, 2999, {"X", nullptr}));
        });
        QCOMPARE(rig.rows("SELECT b, count(*), sum(v) FROM t GROUP BY b ORDER BY b"), "X|1|0 x|3000|2500");
    }

    void maxAllowedPacketLimitsAValueAndNotARow() {
        TargetRig rig = mysqlWith("CREATE TABLE t (id int, a longblob, b longtext)");
        const std::size_t largest = rig.database->value("SELECT @@max_allowed_packet").toULongLong();
        const std::string large(largest * 3 / 5, 'x');
        const auto writer = rig.writer("t");
        rig.transact([&] { writer->queue(rig.insert({"1", large, large})); });
        QCOMPARE(rig.rows("SELECT length(a) + length(b) FROM t"), QString::number(2 * large.size()));
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] { writer->queue(rig.insert({"2", large + large, ""})); }));
        rig.transact([&] { writer->queue(rig.insert({"3", "", ""})); });
    }

    void rulesSeeWholeValuesAndRefuseNonsense() {
        TargetRig rig = mysqlWith("CREATE TABLE t (id int PRIMARY KEY, v longtext)");
        const TableRef table = rig.describe("t").schema;
        const std::vector rows{rig.row({"1", std::string(70'000, 'x') + 'z'})};
        const std::vector<ColumnMapping> used{{1, 1}};
        const TableMapping mapping{table, table, used, {{0, 0}}};
        QVERIFY(rig.target->condition(mapping, "v LIKE '%z'", used)->holdsFor(rows).at(0));
        const std::vector<Formula> formulas{{{"CAST(", " AS SIGNED)"}, {1}, {.kind = TypeKind::Integer}}};
        QVERIFY(failsAs(ErrorKind::ValueRefused, [&] { rig.target->calculator(table, formulas)->calculate(rows); }));
    }

    void triggersKeysAndEnginesAreReportedAsTheyAre() {
        TargetRig rig =
            mysqlWith("CREATE TABLE loose (k varchar(9) PRIMARY KEY); CREATE TABLE jot (n int) ENGINE = MEMORY;"
                      "CREATE TABLE padded (k varchar(9) COLLATE utf8mb4_bin PRIMARY KEY)");
        QVERIFY(!rig.describe("loose").keyIsExact && !rig.describe("padded").keyIsExact);
        QVERIFY(failsAs(ErrorKind::Unsupported, [&] { rig.writer("jot"); }));
        rig.database->run("CREATE TRIGGER mark BEFORE INSERT ON loose FOR EACH ROW SET NEW.k = @twintrail_apply");
        QVERIFY(!rig.target->setTriggersQuiet(true));
        QCOMPARE(rig.describe("loose").liveTriggers, std::vector<std::string>{"mark"});
        QCOMPARE(rig.target->disableTriggers(rig.name("loose")).size(), 1U);
        rig.transact([&] { rig.writer("loose")->queue(rig.insert({"k"})); });
        QCOMPARE(rig.rows("SELECT k FROM loose"), TargetRig::apply);
    }
};

TWINTRAIL_TEST(ValuesTest)
#include "values_test.moc"
