#include "engine/connectors/snowflake/session.h"
#include "engine/connectors/snowflake/snowflake_dialect.h"
#include "tests/warehouses/warehouse_rig.h"

#include <thread>

using namespace twintrail;
using namespace twintrail::test;

class SnowflakeSessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanupTestCase() { QCOMPARE(Warehouse::grammarErrors(), ""); }

    void whatFollowsARollbackByTheServerIsNotCommitted() {
        Warehouse warehouse("snowflake");
        warehouse.define("CREATE TABLE t (a INTEGER)");
        std::unique_ptr<sql::Link> inner = warehouse.standIn().open();
        sql::Link& server = *inner;
        const auto link = snowflake::startSession(std::move(inner));
        for (const bool endsInDdl : {false, true}) {
            link->begin();
            link->run("INSERT INTO t VALUES (1)");
            server.rollback();
            server.begin();
            link->run("INSERT INTO t VALUES (2)");
            QVERIFY(failsAs(ErrorKind::Busy, [&] { endsInDdl ? void(link->run("DROP TABLE t")) : link->commit(); }));
            link->rollback();
            QCOMPARE(warehouse.rows("SELECT * FROM t"), QStringList());
        }
    }

    void aClaimCancelsAndOutwaitsAnEarlierConnectionsStatement() {
        Warehouse warehouse("snowflake");
        const auto earlier = warehouse.open();
        const auto later = warehouse.open();
        const auto claim = [&](const char* apply) { warehouse.dialect().shutOutOthers(*later, apply); };
        warehouse.dialect().shutOutOthers(*earlier, "a1");
        std::jthread slow(
            [&] { errorOf([&] { earlier->run("CREATE TABLE t AS SELECT LENGTH(pg_sleep(600)::text) a"); }); });
        QVERIFY(eventually(
            [&] { return !warehouse.rows("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'").empty(); }));
        claim("another");
        QVERIFY(failsAs(ErrorKind::Busy, [&] { claim("a1"); }));
        slow.join();
        claim("a1");
        QCOMPARE(warehouse.value("SELECT to_regclass('t')"), "NULL");
    }

    void whatTheRoleLacksIsNamed() {
        WarehouseRig rig("snowflake");
        rig.database->run("DELETE FROM stand_in.object_privileges; UPDATE stand_in.context SET retention = 0");
        QStringList warnings;
        for (const Check& check : rig.target->checkPrerequisites()) {
            if (check.result != Check::Result::Passed)
                warnings << qt(check.fixSql.empty() ? check.fix : check.fixSql);
        }
        QCOMPARE(warnings, QStringList({R"(GRANT CREATE TABLE ON SCHEMA "PUBLIC" TO ROLE "postgres";)",
                                        "Set its DATA_RETENTION_TIME_IN_DAYS to 1 or more."}));
        rig.database->run("UPDATE stand_in.context SET warehouse = NULL");
        QVERIFY(qt(errorOf([&] { rig.openAnother(); }).value().what()).contains("no warehouse"));
    }

    void aCollationHidesNoDifference() {
        if (createDatabase("postgresql")->rows("SELECT 1 FROM pg_collation WHERE collprovider = 'i' LIMIT 1").isEmpty())
            QSKIP("This PostgreSQL is built without ICU, so it has no such collation.");
        WarehouseRig rig("snowflake");
        rig.warehouse().define("CREATE TABLE [keyed] ([word] VARCHAR(9) COLLATE 'en-ci' PRIMARY KEY)");
        QVERIFY(!rig.describe("keyed").keyIsExact);
        rig.warehouse().define("CREATE TABLE [loose] ([word] VARCHAR(9) COLLATE 'en-ci')");
        rig.database->run("INSERT INTO [loose] VALUES ('a'), ('A')");
        rig.transact([&] { rig.writer("loose")->execute(rig.remove({"A"})); });
        QCOMPARE(rig.rows("SELECT * FROM [loose]"), "a");
    }

    void anArrayColumnTakesOnlyArrays() {
        const sql::WriteForm form = snowflake::SnowflakeDialect().writeForm({.type = snowflake::typeOf("ARRAY")});
        std::string array = " [1]";
        std::string object = "{}";
        QCOMPARE(qt(form.convert(array)), "");
        QCOMPARE(qt(form.convert(object)), "it is no JSON array");
    }
};

TWINTRAIL_TEST(SnowflakeSessionTest)
#include "snowflake_session_test.moc"
