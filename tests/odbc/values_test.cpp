#include "engine/connectors/row_reader.h"
#include "engine/connectors/sql/spelling.h"
#include "engine/connectors/sql/sql_row_reader.h"
#include "engine/connectors/sql/sql_target.h"
#include "engine/model/text.h"
#include "tests/odbc/odbc_rig.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

template <odbc::Knowledge knowledge>
std::unique_ptr<Target> openKnowing(const ConnectionSettings& settings, std::stop_token stop) {
    odbc::OdbcDatabase database = odbc::openDatabase(settings, odbc::Use::Writing, std::move(stop), knowledge);
    return sql::openTarget(database.dialect, std::move(database.link));
}

struct Sample {
    ColumnType type;
    std::vector<std::string> values;
};

const std::vector<Sample>& samples() {
    using enum TypeKind;
    static const std::vector<Sample> all{
        {{Integer, "", 64}, {"-9223372036854775808", "9223372036854775807", "0"}},
        {{Decimal, "", 28, 3}, {"-1234567890123456789012345.678", "0.001", "5.000"}},
        {{Float, "", 64}, {"0.30000000000000004", "1e+300", "-2.5e-05", "100"}},
        {{Text}, {"", "a", "A", "a ", "it's \\ {d '1'} ? \r\n😀", "X'00'", std::string(100'000, 'x')}},
        {{Text, "", 3}, {"😀😀😀", "007"}},
        {{Binary}, {"", std::string("\0\xff'", 3), "abc"}},
        {{Date}, {"0001-01-01", "9999-12-31"}},
        {{Time, "", std::nullopt, 6}, {"00:00:00", "23:59:59.000001"}},
        {{Timestamp, "", std::nullopt, 6}, {"2030-01-31 23:59:59.5", "1900-01-01 00:00:00.000001"}},
        {{Uuid}, {"123e4567-e89b-12d3-a456-426614174000"}},
        {{Json}, {R"({"a": 1.10,  "a": 2})"}}};
    return all;
}

} // namespace

class OdbcValuesTest : public QObject {
    Q_OBJECT

    static bool isUnknown() { return odbcEngine() == "unknown"; }
    static TargetRig rigWith(const QString& schema = {}) {
        if (isUnknown())
            return {createDatabase("odbc-postgresql"), &openKnowing<odbc::Knowledge::DriversOnly>, schema};
        return {createDatabase("odbc-" + odbcEngine()), &openKnowing<odbc::Knowledge::Any>, schema};
    }

private Q_SLOTS:
    void initTestCase_data() {
        addOdbcEngines();
        QTest::newRow("unknown") << "unknown";
    }

    void aColumnThatStampsItselfKeepsTheSourcesValue() {
        const QString stamp = odbcEngine() == "mysql" ? "datetime ON UPDATE CURRENT_TIMESTAMP" : "timestamp";
        TargetRig rig = rigWith(QString("CREATE TABLE t (id int, k %1, v %1, n int, PRIMARY KEY (id, k))").arg(stamp));
        const char* time = "2001-02-03 04:05:06";
        rig.transact([&] {
            const auto writer = rig.writer("t");
            writer->queue(rig.insert({"1", time, time, "1"}));
            writer->queue(rig.update({"1", time, Value::notSent(), "2"}));
        });
        QCOMPARE(rig.rows(QString("SELECT n FROM t WHERE k = '%1' AND v = '%1'").arg(time)), "2");
    }

    void eachKindIsStoredReadAndFoundExactly() {
        TargetRig rig = rigWith();
        odbc::OdbcDatabase reading =
            odbc::openDatabase(rig.database->settings(), odbc::Use::Reading, {},
                               isUnknown() ? odbc::Knowledge::DriversOnly : odbc::Knowledge::Any);
        const auto reader = sql::openReader(reading.dialect, std::move(reading.link));
        int number = 0;
        for (const Sample& sample : samples()) {
            const std::string name = "kind" + std::to_string(++number);
            const TableRef source = foreignTable(rig.name(name), {{.name = "v", .type = sample.type}});
            rig.transact([&] { rig.target->createTable(*source); });
            const auto writer = rig.writer(name, source);
            std::vector<std::string> rows{std::string(rig.row({nullptr}))};
            for (const std::string& value : sample.values)
                rows.emplace_back(
                    rig.row({sample.type.kind == TypeKind::Binary ? Value::blob(value) : Value::text(value)}));
            rig.transact([&] {
                for (const std::string& row : rows)
                    writer->queue({Operation::Insert, {}, row});
            });
            // Backwards, so that a delete which takes another value for its own would hit that one.
            for (; !rows.empty(); rows.pop_back()) {
                std::vector<std::string> read;
                reader->readAll(*rig.describe(name).schema, "", [&](RowView row) { read.emplace_back(row); });
                QVERIFY2(std::ranges::is_permutation(read, rows), (name + ": " + joined(read).substr(0, 200)).c_str());
                rig.transact([&] { writer->queue({Operation::Delete, rows.back(), {}}); });
            }
        }
    }

    void whatWouldBeCutOrRoundedIsRefused() {
        TargetRig rig = rigWith("CREATE TABLE fit (i integer, n numeric(5,2), s varchar(3), d date, t " +
                                QString(odbcEngine() == "mysql" ? "datetime(1), f float)" : "timestamp(1), f real)"));
        std::vector<Column> texts(6, Column{.type = {TypeKind::Other}});
        const auto writer = rig.writer("fit", foreignTable({}, texts));
        std::vector<std::pair<std::size_t, std::string>> unfit{{0, "1.5"},
                                                               {0, "1x"},
                                                               {0, "99999999999999999999"},
                                                               {1, "0.1234567890123456789"},
                                                               {2, "\xff"},
                                                               {3, "2030-01-31 10:00:00"},
                                                               {3, "2030-02-31"},
                                                               {3, "now"},
                                                               {4, "2030-01-31 10:00:00+02"},
                                                               {5, "0.12345678901234567891"}};
        if (odbcEngine() != "sqlite")
            unfit.insert(unfit.end(), {{0, "2147483648"},
                                       {1, "1.005"},
                                       {1, "1000"},
                                       {2, "abcd"},
                                       {2, "abc "},
                                       {4, "2030-01-31 10:00:00.25"},
                                       {5, "16777217"}});
        if (isUnknown() || odbcEngine() == "postgresql")
            unfit.emplace_back(2, std::string("a\0b", 3));
        for (const auto& entry : unfit) {
            Cells cells(6, nullptr);
            cells[entry.first] = entry.second;
            QVERIFY2(rig.refuses(ErrorKind::ValueRefused, [&] { writer->queue(rig.insert(cells)); }),
                     entry.second.c_str());
        }
        rig.transact([&] {
            writer->queue(
                rig.insert({"1.0", "1.5000", "abc", "2030-01-31 00:00:00", "2030-01-31T10:00:00.50Z", "0.1"}));
        });
        QCOMPARE(rig.rows("SELECT i, s, d, t, f FROM fit WHERE n = 1.5"), "1|abc|2030-01-31|2030-01-31 10:00:00.5|0.1");
    }

    void aTextWithANulIsKeptWhereTheDatabaseCan() {
        if (isUnknown() || odbcEngine() == "postgresql")
            return;
        TargetRig rig = rigWith("CREATE TABLE nul (v text)");
        const std::string text("a\0b", 3);
        rig.transact([&] {
            rig.writer("nul")->execute(rig.insert({text}));
            rig.writer("nul")->queueBulk(std::vector(2, rig.insert({text})));
        });
        QCOMPARE(rig.rows("SELECT hex(v) FROM nul"), "610062 610062 610062");
        std::vector<std::string> read;
        connectorFor("odbc")
            .openReader(rig.database->settings(), {})
            ->readAll(*rig.describe("nul").schema, "", [&](RowView row) { read.emplace_back(takeValue(row).bytes); });
        QCOMPARE(read, std::vector(3, text));
    }

    void aColumnIsNarrowedOnlyIfItsValuesFit() {
        TargetRig rig = rigWith();
        const auto form = [&](int digits, int scale) {
            return foreignTable(rig.name("cost"), {{.name = "v", .type = {TypeKind::Decimal, "", digits, scale}}});
        };
        rig.transact([&] { rig.target->createTable(*form(8, 2)); });
        rig.database->run("INSERT INTO cost VALUES (1.25)");
        const auto alter = [&] { rig.transact([&] { rig.target->alterTable({form(8, 2), form(8, 1), {0}}); }); };
        const std::optional<Error> refusal = errorOf(alter);
        QVERIFY(odbcEngine() == "sqlite" ? !refusal : refusal.value().kind() == ErrorKind::ValueRefused);
        QCOMPARE(rig.rows("SELECT v FROM cost"), "1.25");
    }

    void aKeyThatFindsTwoRowsDoesNotMakeUpForOneThatFindsNone() {
        TargetRig rig = rigWith("CREATE TABLE loose (id integer, v integer)");
        const ColumnType number{TypeKind::Integer, "", 32};
        const auto writer =
            rig.writer("loose", foreignTable({}, {{.name = "id", .type = number}, {.name = "v", .type = number}}, {0}));
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Insert, 2, 200, {"0"}));
            writer->queue(rig.insert({"2", "0"}));
        });
        for (const int last : {2, 200}) {
            for (const Operation operation : {Operation::Update, Operation::Delete})
                QVERIFY(rig.refuses(ErrorKind::MissingRow,
                                    [&] { writer->queueBulk(rig.series(operation, 1, last, {"1"})); }));
        }
        rig.transact([&] { writer->queueBulk(rig.series(Operation::Update, 3, 200, {"1"})); });
        QCOMPARE(rig.rows("SELECT sum(v) FROM loose"), "198");
    }

    void theCatalogueGivesKeysAndTheChecksPass() {
        TargetRig rig = rigWith("CREATE TABLE a_b (x integer, y integer, z integer NOT NULL, PRIMARY KEY (y, x));"
                                "CREATE UNIQUE INDEX by_z ON a_b (z); CREATE TABLE axb (other integer, "
                                "FOREIGN KEY (other) REFERENCES a_b (z) ON DELETE CASCADE)");
        const TargetTable table = rig.describe("A_B");
        QCOMPARE(table.schema->columns.size(), 3U);
        QCOMPARE(table.schema->key, (std::vector<std::size_t>{1, 0}));
        QCOMPARE(std::ranges::count(table.schema->indexes, true, &Index::unique), 2);
        QCOMPARE(table.liveForeignKeys.size(), 1U);
        QVERIFY(rig.describe("axb").schema->foreignKeys.at(0).cascadesDelete);
        const std::vector<Check> checks = rig.target->checkPrerequisites();
        QCOMPARE(std::ranges::count(checks, Check::Result::Failed, &Check::result), 0);
        if (isUnknown())
            QCOMPARE(std::ranges::count(checks, Check::Result::Passed, &Check::result), 6);
        QCOMPARE(rig.rows("SELECT count(*) FROM twintrail_checkpoint"), "1");
    }

    void printedValuesGetTheTrailsSpelling() {
        const auto respelled = [](const ColumnType& type, std::string text) {
            sql::respell(type, text);
            return qt(text);
        };
        QCOMPARE(respelled({TypeKind::Decimal, "", 5, 2}, "-.5"), "-0.50");
        QCOMPARE(respelled({TypeKind::Decimal}, "1.5E+3"), "1500");
        QCOMPARE(respelled({TypeKind::Decimal}, "-0012e-4"), "-0.0012");
        QCOMPARE(respelled({TypeKind::Float, "", 32}, "1.0000000149011612E-001"), "0.1");
        QCOMPARE(respelled({TypeKind::Float, "", 64}, "1000000000000000"), "1e+15");
        QCOMPARE(respelled({TypeKind::TimestampTz}, "2030-01-01T00:30:00.1200 +01:00"), "2029-12-31 23:30:00.12+00");
        QCOMPARE(respelled({TypeKind::Date}, "0044-03-15 BC"), "0044-03-15 BC");
    }
};

TWINTRAIL_TEST(OdbcValuesTest)
#include "values_test.moc"
