#include "tests/engine_support/dba.h"

#include <future>

using namespace twintrail;
using namespace twintrail::test;

namespace {

constexpr const char* cutover = "cutover process=apply id=1 timeout=60";
constexpr const char* bills = "CREATE TABLE bill (id serial PRIMARY KEY, note text);";
constexpr const char* fortyBills = "INSERT INTO bill (note) SELECT 'a' FROM generate_series(1, 40);";
constexpr const char* billSequence = "SELECT last_value, is_called FROM bill_id_seq";

QString missingIn(const QJsonValue& answer) {
    QStringList names;
    for (const QJsonValue object : answer["Missing"].toArray())
        names.append(object["Kind"].toString() + ' ' + object["Name"].toString());
    return names.join("; ");
}

} // namespace

class CutoverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfSequenceGoesPastTheSourcesAndNeverBack() {
        const Dba dba;
        const QString sequences =
            "CREATE SEQUENCE shared; CREATE SEQUENCE \"Lone's\"; CREATE SEQUENCE unused; CREATE SEQUENCE restarted; "
            "CREATE SEQUENCE ahead; CREATE SEQUENCE cached CACHE 50; CREATE SEQUENCE label;";
        dba.target->run(sequences + "SELECT setval('ahead', 900); CREATE SEQUENCE odd INCREMENT 2");
        dba.start(sequences +
                  "CREATE SEQUENCE odd; "
                  "CREATE TABLE a (id serial PRIMARY KEY, down int GENERATED ALWAYS AS IDENTITY (INCREMENT -1), "
                  "s int DEFAULT nextval('shared'), l text DEFAULT 'N' || nextval('label')); "
                  "CREATE TABLE b (id bigserial PRIMARY KEY, s int DEFAULT nextval('shared'))");
        dba.source->run(
            "INSERT INTO a SELECT FROM generate_series(1, 40); INSERT INTO b VALUES (7000, 500); "
            "SELECT setval('\"Lone''s\"', 9007199254740993), nextval('cached'), nextval('ahead'), setval('odd', 10); "
            "ALTER SEQUENCE restarted RESTART 100");

        const QJsonValue answer = dba.done(cutover);
        QCOMPARE(unlessItHolds(answer["Message"].toString(), {"moved from 1 (unused) to 40", "keeps running"}), "");
        QCOMPARE(dba.inTarget("INSERT INTO a DEFAULT VALUES RETURNING *"), "41|-41|501|N41");
        QCOMPARE(dba.inTarget("SELECT nextval('b_id_seq'), nextval('\"Lone''s\"'), nextval('unused'), "
                              "nextval('restarted'), nextval('ahead'), nextval('cached'), nextval('odd')"),
                 "7001|9007199254740994|1|100|901|51|13");
        QCOMPARE(unlessItHolds(dba.incidents(), {"Cutover of apply 1 done"}), "");
        dba.source->run("INSERT INTO b VALUES (1, 1)");
        QCOMPARE(dba.applied("SELECT count(*) FROM b"), "2");
    }

    void noRestartLetsTheOldSourceWriteOverTheTarget() {
        Dba dba("sqlite", "sqlite");
        dba.start("CREATE TABLE bill (id INTEGER PRIMARY KEY, note text); INSERT INTO bill VALUES (1, 'a')",
                  {"autostart=1"}, {"autostart=1"});
        QCOMPARE(unlessItHolds(dba.done(cutover, {"preview=1"})["Message"].toString(), {"would take autostart"}), "");
        dba.restartEngine();
        dba.wait();

        const QJsonValue answer = dba.done(cutover);
        QCOMPARE(unlessItHolds(answer["Message"].toString(), {"keeps running", "apply 1 stays stopped"}), "");
        QCOMPARE(unlessItHolds(answer["Warnings"][0].toString(), {"alter process=apply id=1 autostart=1"}), "");
        QCOMPARE(dba.status()["Command"], "RUN");
        dba.target->run("UPDATE bill SET note = 'new'");
        dba.restartEngine();
        dba.source->run("UPDATE bill SET note = 'old'");
        QVERIFY(eventually([&] { return dba.status("capture")["CNTU"] == 1; }));
        QCOMPARE(dba.status()["State"], "Stopped");
        QCOMPARE(dba.inTarget("SELECT note FROM bill"), "new");

        dba.done("alter process=apply id=1 autostart=1");
        dba.restartEngine();
        QCOMPARE(dba.applied("SELECT note FROM bill"), "old");
    }

    void sequencesFollowRenamedTablesAndColumns() {
        const Dba dba;
        dba.target->run("CREATE SCHEMA dw; CREATE TABLE dw.invoice (no int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, "
                        "note text); CREATE SEQUENCE dw.ticket");
        dba.start(QString(bills) + "CREATE SEQUENCE ticket",
                  {"map=1,rule=(public.bill:dw.invoice)", "map=2,rule=(public.bill.id:dw.invoice.no)"});
        dba.source->run(QString(fortyBills) + "DELETE FROM bill WHERE id > 5; SELECT setval('ticket', 8)");
        QCOMPARE(missingIn(dba.done(cutover)), "");
        QCOMPARE(dba.inTarget("INSERT INTO dw.invoice DEFAULT VALUES RETURNING no, nextval('dw.ticket')"), "41|9");
    }

    void autoincrementCarriesOverInBothDirections_data() {
        QTest::addColumn<QString>("sourceType");
        QTest::addColumn<QString>("targetType");
        QTest::newRow("to SQLite") << "postgresql"
                                   << "sqlite";
        QTest::newRow("from SQLite") << "sqlite"
                                     << "postgresql";
        QTest::newRow("within SQLite") << "sqlite"
                                       << "sqlite";
    }

    void autoincrementCarriesOverInBothDirections() {
        QFETCH(QString, sourceType);
        QFETCH(QString, targetType);
        const auto table = [](const QString& type) -> QString {
            return type == "sqlite" ? "CREATE TABLE bill (id INTEGER PRIMARY KEY AUTOINCREMENT, note text);" : bills;
        };
        const Dba dba(sourceType, targetType);
        dba.target->run(table(targetType));
        dba.start(table(sourceType) + "INSERT INTO bill (note) VALUES ('a'), ('b'), ('c'); DELETE FROM bill;"
                                      "CREATE VIEW notes AS SELECT note FROM bill");
        QCOMPARE(missingIn(dba.done(cutover)),
                 QString("view %1.notes").arg(QString::fromStdString(dba.source->defaultSchema())));
        QCOMPARE(dba.inTarget("INSERT INTO bill (note) VALUES ('d') RETURNING id"), "4");
    }

    void aPreviewListsWhatTheTargetLacksAndChangesNothing() {
        const Dba dba;
        const QString inBoth = "CREATE VIEW both_have AS SELECT 1; CREATE FUNCTION f(int) RETURNS int AS 'SELECT 1' "
                               "LANGUAGE sql;";
        dba.target->run(inBoth);
        dba.start(inBoth + bills + fortyBills +
                  "CREATE EXTENSION citext; CREATE TYPE span AS RANGE (subtype = float8); CREATE SEQUENCE ticket; "
                  "CREATE VIEW v AS SELECT 1; CREATE MATERIALIZED VIEW m AS SELECT 1; "
                  "CREATE FUNCTION f() RETURNS trigger AS 'BEGIN RETURN new; END' LANGUAGE plpgsql; "
                  "CREATE PROCEDURE p(a text) AS 'SELECT 1' LANGUAGE sql; "
                  "CREATE TRIGGER audit BEFORE INSERT ON bill FOR EACH ROW EXECUTE FUNCTION f(); "
                  "GRANT SELECT, DELETE, UPDATE (note) ON bill TO pg_monitor");
        dba.target->run("GRANT DELETE ON bill TO pg_monitor");

        const QJsonValue answer = dba.done(cutover, {"preview=1"});
        QCOMPARE(missingIn(answer), "view public.v; materialized view public.m; function public.f(); "
                                    "procedure public.p(text); trigger audit on public.bill; "
                                    "grant SELECT to pg_monitor on public.bill; "
                                    "grant UPDATE to pg_monitor on public.bill.note; sequence public.ticket");
        QCOMPARE(unlessItHolds(answer["Message"].toString(), {"would go through", "would move", "public.p(text)"}), "");
        QCOMPARE(answer["Sequences"][0]["To"], "40");
        QCOMPARE(dba.inTarget(billSequence), "1|f");
        QVERIFY(!dba.incidents().contains("Cutover"));
    }

    void writesAndOpenTransactionsRefuseItUnlessItIsForced() {
        const Dba dba;
        dba.start(QString(bills) + fortyBills + "CREATE TABLE calm (n int); CREATE TABLE held (n int)");
        const auto open = dba.source->connectAgain();
        open->run("BEGIN; SELECT * FROM calm; INSERT INTO held VALUES (1)");
        {
            const auto writer = dba.source->connectAgain();
            auto refusal = std::async(std::launch::async, [&] { return dba.refused(cutover); });
            while (refusal.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
                writer->run("UPDATE bill SET note = 'b' WHERE id = 1");
            const QString text = refusal.get();
            QCOMPARE(unlessItHolds(text, {"still being written: public.bill.", "written to public.held (session"}), "");
            QVERIFY(!text.contains("calm"));
        }
        QCOMPARE(dba.inTarget(billSequence), "1|f");
        QCOMPARE(unlessItHolds(dba.done(cutover, {"force=1"})["Warnings"][0].toString(), {"public.held"}), "");
        QCOMPARE(dba.inTarget(billSequence), "40|t");
    }

    void theWriteLockOfAnSqliteSourceRefusesIt() {
        const Dba dba("sqlite", "sqlite");
        dba.start("CREATE TABLE bill (id INTEGER PRIMARY KEY)");
        const auto open = dba.source->connectAgain();
        open->run("BEGIN; INSERT INTO bill VALUES (1)");
        QCOMPARE(unlessItHolds(dba.refused(cutover), {"open transaction", "write lock"}), "");
        open->run("COMMIT");
        dba.done(cutover);
        QCOMPARE(dba.inTarget("SELECT id FROM bill"), "1");
    }

    void aQuarantineAndASequenceAtItsMaximumRefuseIt() {
        const Dba dba;
        dba.start(bills, {"onerror=quarantine"});
        dba.target->run("ALTER TABLE bill ADD CHECK (id <> 7); ALTER SEQUENCE bill_id_seq MAXVALUE 30");
        dba.source->run(fortyBills);
        const Answer answer = dba.send(cutover);
        QCOMPARE(answer.exitStatus, 1);
        QCOMPARE(unlessItHolds(answer.text, {"in quarantine: 1, of public.bill", "its maximum is 30"}), "");
        QCOMPARE(dba.inTarget(billSequence), "1|f");

        dba.target->run(answer.json["Obstacles"][1]["Fix"].toString().section("target: ", 1));
        dba.done("quarantine discard id=1");
        dba.done(cutover);
        QCOMPARE(dba.inTarget("SELECT nextval('bill_id_seq')"), "41");
        dba.done("stop process=apply id=1");
        QVERIFY(dba.refused(cutover).contains("is stopped"));
    }

    void aMissingRightIsNamedWithItsGrant() {
        const Dba dba;
        dba.start(QString(bills) + fortyBills);
        dba.done("stop process=apply id=1");
        dba.target->run("CREATE ROLE cutover_clerk LOGIN PASSWORD 'secret'; GRANT USAGE ON SCHEMA twintrail TO "
                        "cutover_clerk; GRANT ALL ON ALL TABLES IN SCHEMA public, twintrail TO cutover_clerk");
        dba.done("alter process=apply id=1 user=cutover_clerk password=secret");
        dba.runAndWait();
        const QString grant = "GRANT SELECT, UPDATE ON SEQUENCE \"public\".\"bill_id_seq\" TO \"cutover_clerk\";";
        QCOMPARE(unlessItHolds(dba.refused(cutover), {"may not read", grant}), "");
        dba.target->run("GRANT USAGE ON bill_id_seq TO cutover_clerk");
        QCOMPARE(unlessItHolds(dba.refused(cutover), {"may not update", grant, "setval("}), "");
        dba.target->run(grant);
        dba.done(cutover);
        QCOMPARE(dba.inTarget(billSequence), "40|t");
    }
};

TWINTRAIL_TEST(CutoverTest)
#include "cutover_test.moc"
