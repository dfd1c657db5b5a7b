#include "engine/model/text.h"
#include "engine/rules/rule_parser.h"
#include "tests/replication/replication.h"
#include "tests/support/postgres_server.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

const TableSelection allTables{MaskList("%.%"), {}};

} // namespace

/// The capture knows a table by its name, and the catalogue can be many names ahead of the stream.
class TableNamesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableThatIsRenamedDuringALookAtItArrivesOnce() {
        Replication replication;
        replication.settings.ddl = allTables;
        replication.start();
        replication.capture.stop();
        replication.source->run("CREATE TABLE young (n int); INSERT INTO young VALUES (1)");
        // The capture has listed the tables by the time that it waits to publish this one.
        replication.source->run("BEGIN; SET LOCAL twintrail.recording = on; CREATE TABLE busy (n int); COMMIT");
        const auto writer = replication.source->connectAgain();
        writer->run("BEGIN; INSERT INTO busy VALUES (1)");
        std::jthread starter([&] { replication.startCapture(); });
        const auto capturesWaits = [&] {
            return replication.source->value("SELECT max(query_start) FROM pg_stat_activity WHERE "
                                             "datname = current_database() AND wait_event = 'relation'");
        };
        QVERIFY(eventually([&] { return capturesWaits() != "NULL"; }));
        replication.source->run("ALTER TABLE young RENAME TO renamed");
        const QString first = capturesWaits();
        QVERIFY(eventually([&] { return !QStringList{first, "NULL"}.contains(capturesWaits()); }));
        writer->run("COMMIT");
        starter.join();
        QCOMPARE(replication.difference("SELECT * FROM renamed"), "");
    }

    void aTableForWhichSeveralLoadsFallDueArrivesOnce_data() {
        QTest::addColumn<QString>("backlog");
        QTest::addColumn<QString>("request");
        QTest::addColumn<bool>("isForOne");
        const QString again = "DROP TABLE t; CREATE TABLE t AS SELECT 2 AS n";
        QTest::newRow("made twice") << again + ';' + again << "" << false;
        QTest::newRow("renamed to a dropped one's name")
            << again + "; DROP TABLE t; CREATE TABLE u AS SELECT 3 AS n; ALTER TABLE u RENAME TO t"
            << "" << false;
        QTest::newRow("made anew before a reload") << again << "%.t:T" << false;
        QTest::newRow("made anew before one apply's reload") << again << "%.t:T" << true;
        QTest::newRow("made empty before a load that adds")
            << "DROP TABLE t; CREATE TABLE t (n int); INSERT INTO t VALUES (2)"
            << "%.t:C" << false;
    }

    void aTableForWhichSeveralLoadsFallDueArrivesOnce() {
        QFETCH(QString, backlog);
        QFETCH(QString, request);
        QFETCH(bool, isForOne);
        Replication replication;
        replication.settings.ddl = allTables;
        Replication::Apply& other = replication.addApply("sqlite");
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n");
        replication.start();
        replication.capture.stop();
        replication.source->run(backlog);
        if (!request.isEmpty())
            replication.link.requestLoad({randomId(), isForOne ? other.settings.instance : "", request.toStdString()});
        replication.startCapture();
        QCOMPARE(replication.difference("SELECT * FROM t"), "");
        QCOMPARE(replication.difference("SELECT * FROM t", other), "");
    }

    void aTableThatTakesTheNameOfOneInAReloadArrives() {
        Replication replication;
        replication.settings.ddl = allTables;
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n");
        replication.start();
        replication.capture.stop();
        replication.source->run("BEGIN; ALTER TABLE t RENAME TO past; CREATE TABLE t (n int); INSERT INTO t VALUES (2);"
                                "COMMIT");
        replication.link.requestLoad({randomId(), replication.apply().settings.instance, "%.t:T"});
        replication.startCapture();
        QCOMPARE(replication.difference("SELECT * FROM t"), "");
        QCOMPARE(replication.difference("SELECT * FROM past"), "");
    }

    void aTableInheritsNothingFromOneThatWasDropped() {
        Replication replication("postgresql", "sqlite");
        replication.settings.ddl = allTables;
        replication.runOnBoth("CREATE TABLE outdated (n int); CREATE TABLE mixed (n int)");
        replication.target().run("INSERT INTO mixed VALUES (99)");
        replication.start();
        replication.source->run("ALTER TABLE outdated ADD c float DEFAULT random(); DROP TABLE outdated, mixed");
        replication.await(replication.apply());
        replication.source->run("CREATE TABLE outdated (n int); INSERT INTO outdated VALUES (1);"
                                "CREATE TABLE mixed (n int); INSERT INTO mixed VALUES (2)");
        replication.source->run("CREATE INDEX ON outdated (n); ALTER TABLE mixed ADD c int DEFAULT floor(random())");
        QCOMPARE(replication.difference("SELECT * FROM outdated"), "");
        QCOMPARE(replication.difference("SELECT * FROM mixed"), "");
    }

    void aTableInheritsNoLoadThatDdlAskedForAnother() {
        Replication replication;
        replication.settings.ddl = allTables;
        replication.settings.load = {};
        replication.start();
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n; DROP TABLE t; CREATE TABLE u (n int);"
                                "INSERT INTO u VALUES (2); ALTER TABLE u RENAME TO t");
        QCOMPARE(replication.difference("SELECT * FROM t"), "");
    }

    void withoutDdlARotatedTableLosesItsOldRows() {
        Replication replication;
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n");
        replication.start();
        replication.source->run("ALTER TABLE t RENAME TO past; CREATE TABLE t (n int); INSERT INTO t VALUES (2)");
        QCOMPARE(replication.difference("SELECT * FROM t"), "");
        QCOMPARE(replication.difference("SELECT * FROM past"), "");
    }

    void aCopyIsNotAddedToTheTableThatItReplaces() {
        Replication replication;
        replication.settings.dml = replication.settings.load = replication.settings.ddl = {MaskList("public.%"), {}};
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n; CREATE SCHEMA archive");
        replication.start();
        replication.source->run("CREATE TABLE copy AS SELECT n FROM t; ALTER TABLE t SET SCHEMA archive;"
                                "ALTER TABLE copy RENAME TO t");
        QVERIFY(replication.apply().process.failure().contains("may hold rows from elsewhere"));
        QCOMPARE(replication.target().rows("SELECT * FROM t"), QStringList{"1"});
    }

    void noRenameCostsTheTargetItsOwnRows_data() {
        QTest::addColumn<bool>("carriesDdl");
        QTest::addColumn<QString>("renames");
        QTest::newRow("without DDL") << false << "ALTER TABLE u RENAME TO own";
        QTest::newRow("with a load due")
            << true
            << "CREATE TABLE copy AS SELECT n FROM u; ALTER TABLE copy ADD PRIMARY KEY (n);"
               "ALTER TABLE copy RENAME TO own";
    }

    void noRenameCostsTheTargetItsOwnRows() {
        QFETCH(bool, carriesDdl);
        QFETCH(QString, renames);
        Replication replication;
        replication.source->run("CREATE TABLE u (n int PRIMARY KEY); INSERT INTO u VALUES (1)");
        replication.settings.ddl = carriesDdl ? allTables : TableSelection();
        replication.start();
        if (carriesDdl)
            replication.source->run("CREATE TABLE own (n int); DROP TABLE own");
        replication.await(replication.apply());
        replication.target().run("CREATE TABLE own (n int PRIMARY KEY); INSERT INTO own VALUES (99)");
        for (const QString& sql : {renames, QString("ALTER TABLE own ALTER n TYPE int USING n + 0")}) {
            replication.source->run(sql);
            replication.await(replication.apply());
            QCOMPARE(replication.target().rows("SELECT n FROM own ORDER BY n"), QStringList({"1", "99"}));
        }
    }

    void aSwapThatARuleHidesKeepsTheTargetsOwnRows() {
        Replication replication;
        replication.settings.ddl = allTables;
        replication.apply().settings.rules.maps = {parseMapRule("1,rule=(public.t_%:NULL)")};
        replication.runOnBoth("CREATE TABLE t (n int PRIMARY KEY)");
        replication.target().run("INSERT INTO t VALUES (99)");
        replication.start();
        replication.source->run("CREATE TABLE t_new (n int PRIMARY KEY); INSERT INTO t_new VALUES (1);"
                                "ALTER TABLE t RENAME TO t_old; ALTER TABLE t_new RENAME TO t");
        replication.await(replication.apply());
        QCOMPARE(replication.target().rows("SELECT n FROM t ORDER BY n"), QStringList({"1", "99"}));
    }

    void aRotatedTableIsStillAppendedTo() {
        Replication replication;
        replication.settings.load = {MaskList("%.%:A", loadOptionWords()), {}};
        replication.runOnBoth("CREATE TABLE t (n int)");
        replication.target().run("CREATE TABLE past (n int)");
        replication.source->run("INSERT INTO t VALUES (1)");
        replication.start();
        replication.source->run("ALTER TABLE t RENAME TO past; CREATE TABLE t (n int); INSERT INTO t VALUES (2)");
        replication.await(replication.apply());
        QCOMPARE(replication.target().rows("SELECT n FROM t ORDER BY n"), QStringList({"1", "2"}));
    }

    void aKeptTableIsNotEmptiedForALoadThatNeverComes() {
        Replication replication("postgresql", "sqlite");
        replication.settings.ddl = allTables;
        replication.apply().settings.ddl.onDrop = MaskList("%.%:keep", {"keep"});
        replication.source->run("CREATE TABLE t AS SELECT 1 AS n");
        replication.start();
        replication.source->run("ALTER TABLE t ADD c float DEFAULT random(); CREATE INDEX ON t (c); DROP TABLE t");
        replication.await(replication.apply());
        QCOMPARE(replication.target().rows("SELECT n FROM t"), QStringList{"1"});
        QVERIFY(replication.apply().process.incidents().contains("while a load was due"));
    }

    void aForeignKeyWaitsForItsParentsLoad() {
        Replication replication;
        replication.settings.ddl = allTables;
        replication.start();
        replication.capture.stop();
        replication.source->run("CREATE TABLE p AS SELECT 1 AS n; ALTER TABLE p ADD PRIMARY KEY (n);"
                                "CREATE TABLE c (n int REFERENCES p)");
        replication.link.requestLoad({randomId(), replication.apply().settings.instance, "%.%:T"});
        replication.startCapture();
        QCOMPARE(replication.difference("SELECT conrelid::regclass FROM pg_constraint WHERE contype = 'f' AND "
                                        "connamespace = 'public'::regnamespace"),
                 "");
        QCOMPARE(replication.difference("SELECT * FROM p"), "");
    }

    void ddlThatALoadHasOvertakenEndsEqual_data() {
        QTest::addColumn<QString>("ddl");
        QTest::addColumn<QStringList>("tables");
        const QString anew = "CREATE TABLE t (n int); INSERT INTO t VALUES (3)";
        QTest::newRow("rotated") << "ALTER TABLE t RENAME TO past;" + anew << QStringList{"t", "past"};
        QTest::newRow("made anew") << "DROP TABLE t;" + anew << QStringList{"t"};
        QTest::newRow("replaced") << "DROP TABLE t; ALTER TABLE u RENAME TO t; INSERT INTO t VALUES (3)"
                                  << QStringList{"t"};
    }

    /// The snapshot sees the DDL but not an earlier commit, so the rows come before both.
    void ddlThatALoadHasOvertakenEndsEqual() {
        QFETCH(QString, ddl);
        QFETCH(QStringList, tables);
        PostgresServer server("synchronous_standby_names='absent'\nsynchronous_commit=local");
        Replication replication(createDatabase(server), "postgresql", "postgresql");
        replication.settings.ddl = allTables;
        TestDatabase& source = *replication.source;
        source.run("CREATE TABLE t AS SELECT 1 AS n; CREATE TABLE u AS SELECT 2 AS n; CREATE TABLE slow (n int)");
        replication.start();
        const auto isAwaited = [&](const QString& event) {
            const QString waiters = "SELECT 1 FROM pg_stat_activity WHERE wait_event = '" + event + '\'';
            return eventually([&] { return !source.rows(waiters).isEmpty(); });
        };

        const auto loadedTables = [&] { return replication.capture.figures().counts.loadedTables; };
        const std::uint64_t loadedBefore = loadedTables();

        // The capture reads no changes while it waits for this table, and then takes its snapshot at once.
        const auto holder = source.connectAgain();
        holder->run("BEGIN; LOCK TABLE twintrail.schema_watch");
        replication.link.requestLoad({randomId(), {}, "%.t:T"});
        QVERIFY(isAwaited("relation"));
        const auto writer = source.connectAgain();
        std::jthread hanging([&] { writer->run("SET synchronous_commit = on; INSERT INTO slow VALUES (1)"); });
        const bool hangs = isAwaited("SyncRep");
        holder->run(ddl + "; COMMIT");
        const bool isLoaded = eventually([&] { return loadedTables() > loadedBefore; });
        source.run("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
        QVERIFY(hangs && isLoaded);
        for (const QString& table : tables)
            QCOMPARE(replication.difference("SELECT * FROM " + table), "");
    }
};

TWINTRAIL_TEST(TableNamesTest)
#include "table_names_test.moc"
