#include "tests/postgres_target/postgres_rig.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

constexpr int rowsOfABinaryCopy = 2500;

/// Notes the statement that writes `written`.
constexpr const char* witnessSql = R"(
    CREATE TABLE seen (statement text);
    CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO seen VALUES (current_query()); RETURN NULL; END';
    CREATE TRIGGER witness AFTER INSERT OR UPDATE ON written EXECUTE FUNCTION witness())";

std::vector<RowChange> rowsOf(TargetRig& rig, Operation operation, const QStringList& values) {
    std::vector<RowChange> changes;
    for (int id = 0; id < rowsOfABinaryCopy; ++id) {
        const std::string value = values[id % values.size()].toStdString();
        changes.push_back({operation, {}, rig.row({std::to_string(id), id == 7 ? Cell(nullptr) : Cell(value)})});
    }
    return changes;
}

} // namespace

class BinaryFormTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void valuesArriveAsTheServerWouldReadTheirText_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("ordinary"); // An SQL expression of `g`.
        QTest::addColumn<QString>("odd");
        const auto row = [](const char* type, const char* ordinary, const char* odd = "") {
            QTest::newRow(type) << type << ordinary << odd;
        };
        row("smallint", "CASE g WHEN 1 THEN -32768 WHEN 2 THEN 32767 ELSE hashint4(g) % 32768 END", "+5");
        row("integer", "CASE g WHEN 1 THEN -2147483648 ELSE hashint4(g) END", " 5");
        row("bigint", "CASE g WHEN 1 THEN 9223372036854775807 ELSE hashint4extended(g, 0) END");
        row("boolean", "g % 2 = 0", "yes");
        row("numeric", "round(hashint4extended(g, 0) * 10::numeric ^ (g % 41 - 30), g % 37)", "NaN");
        row("numeric(12,3)", "(g - 1000) * 10000.001 * (g % 3)", "1e3");
        row("text", R"(repeat(E'\\ \t\n\r\\N\\.ß😀', g % 4))");
        row("character(6)", "g");
        row("character varying(6)", "g || ' '");
        row("uuid", "md5(g::text)", "{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}");
        row("json", R"('{"a":  ' || g || '}')");
        row("jsonb", R"('[' || g || ', "\n"]')");
        row("date", "date '0001-01-01' + g * 1459", "0044-03-15 BC");
        row("timestamp", "timestamp '0001-01-01' + g * interval '1459 days 1:01:01.01001'", "infinity");
        row("timestamp(2) with time zone", "timestamptz '1999-12-31 23:59:50Z' + g * interval '10 ms'",
            "2030-01-01 00:00:00+02");
    }

    void valuesArriveAsTheServerWouldReadTheirText() {
        QFETCH(QString, type);
        QFETCH(QString, ordinary);
        QFETCH(QString, odd);
        TargetRig rig = postgresWith(
            QString("SET timezone = 'UTC'; SET datestyle = 'ISO'; CREATE TABLE written (id int PRIMARY KEY, v %1);"
                    "CREATE TABLE model AS SELECT g, (%2)::%1 AS v FROM generate_series(1, %3) g; %4")
                .arg(type, ordinary, QString::number(rowsOfABinaryCopy), witnessSql));
        rig.target->setTriggersQuiet(false);
        QStringList values = rig.database->rows("SELECT concat(v) FROM model ORDER BY g");
        const auto expect = [&](Operation operation, const QString& forms) {
            rig.database->run("TRUNCATE seen");
            rig.transact([&] { rig.writer("written")->queueBulk(rowsOf(rig, operation, values)); });
            QStringList wanted = values;
            wanted[7] = "";
            if (const qsizetype at = odd.isEmpty() ? -1 : wanted.indexOf(odd); at >= 0)
                wanted[at] = rig.database->value(QString("SELECT concat('%1'::%2)").arg(odd, type));
            QCOMPARE(rig.database->rows("SELECT concat(v) FROM written ORDER BY id"), wanted);
            QCOMPARE(rig.rows("SELECT id FROM written WHERE v IS NULL"), "7");
            QCOMPARE(rig.rows("SELECT (statement LIKE '%binary%')::int FROM seen"), forms);
        };
        expect(Operation::Load, "1");
        std::ranges::reverse(values);
        expect(Operation::Update, "1");
        if (odd.isEmpty())
            return;
        values[1500] = odd;
        expect(Operation::Update, "1 0");
        rig.database->run("TRUNCATE written");
        expect(Operation::Insert, "1 0");
    }

    void bytesArriveWhole() {
        TargetRig rig = postgresWith("CREATE TABLE written (id int PRIMARY KEY, v bytea)");
        const Value bytes = Value::blob(std::string_view("\0\xff\\\n", 4));
        rig.transact(
            [&] { rig.writer("written")->queueBulk(rig.series(Operation::Load, 1, rowsOfABinaryCopy, {bytes})); });
        QCOMPARE(rig.rows("SELECT DISTINCT encode(v, 'hex') FROM written"), "00ff5c0a");
    }

    void everyByteThatTextMustEscapeIsFoundInAnyPlace() {
        TargetRig rig = postgresWith("CREATE TABLE written (id int PRIMARY KEY, v text, hasNoBinaryForm point)");
        std::vector<RowChange> rows;
        for (int id = 0; id < 4 * 20; ++id) {
            std::string text(20, 'n');
            text.at(static_cast<std::size_t>(id / 4)) = "\\\t\n\r"[id % 4];
            rows.push_back(rig.insert({std::to_string(id), text, nullptr}));
        }
        rig.transact([&] { rig.writer("written")->queueBulk(rows); });
        QCOMPARE(rig.rows(R"(SELECT count(*) FROM written WHERE v =
                             overlay(repeat('n', 20) PLACING substr(E'\\\t\n\r', id % 4 + 1, 1) FROM id / 4 + 1))"),
                 "80");
    }

    void whatTheTypeCannotHoldIsRefused() {
        const std::map<QString, QString> refused{
            {"smallint", "32768"},           {"date", "2023-02-29"}, {"numeric(3,1)", "100.0"},
            {"character varying(2)", "abc"}, {"jsonb", "{"},         {"timestamp", "2023-01-01 25:00:00"}};
        for (const auto& [type, value] : refused) {
            TargetRig rig = postgresWith("CREATE TABLE written (id int PRIMARY KEY, v " + type + ')');
            const std::vector<RowChange> rows = rowsOf(rig, Operation::Load, {value});
            QVERIFY2(errorOf([&] { rig.transact([&] { rig.writer("written")->queueBulk(rows); }); }), qPrintable(type));
            QCOMPARE(rig.rows("SELECT count(*) FROM written"), "0");
        }
    }

    void bytesAreNotTakenForAValueOfAColumnsNewType_data() {
        QTest::addColumn<QString>("type");
        QTest::newRow("as long") << "real";
        QTest::newRow("longer") << "bigint";
    }

    void bytesAreNotTakenForAValueOfAColumnsNewType() {
        QFETCH(QString, type);
        TargetRig rig = postgresWith("CREATE TABLE written (id int PRIMARY KEY, v int)");
        const auto writer = rig.writer("written");
        rig.database->run("ALTER TABLE written ALTER v TYPE " + type);
        const std::vector<RowChange> rows = rowsOf(rig, Operation::Load, {"5"});
        QVERIFY(rig.refuses(ErrorKind::Database, [&] { writer->queueBulk(rows); }));
        rig.transact([&] { rig.writer("written")->queueBulk(rows); });
        QCOMPARE(rig.rows("SELECT sum(v) FROM written"), QString::number(5 * (rowsOfABinaryCopy - 1)));
    }
};

TWINTRAIL_TEST(BinaryFormTest)
#include "binary_form_test.moc"
