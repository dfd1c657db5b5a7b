#include "engine/trail/trail_writer.h"
#include "tests/engine_support/dba.h"
#include "tests/guarantees/files.h"
#include "tests/guarantees/replicating.h"
#include "tests/transfer/site.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// A copy of what `releases/write` had a release write. Its applies 2 and 3 have no database yet.
class Sample : public Site {
public:
    explicit Sample(const QString& release) {
        copyFolder(TWINTRAIL_RELEASES "/" + release, file("sample"));
        copyFolder(file("sample/workspace"), workspace());
        done("alter process=capture id=1", {"dbname=" + source});
        done("alter process=apply id=1", {"dbname=" + target});
    }

    const QString source = file("sample/source.db");
    const QString target = file("sample/target.db");
};

} // namespace

class ReleasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatAReleaseWroteIsOpenedWholeAndGoesOn_data() {
        QTest::addColumn<QString>("release");
        for (const QString& release : QDir(TWINTRAIL_RELEASES).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(release)) << release;
    }

    void whatAReleaseWroteIsOpenedWholeAndGoesOn() {
        QFETCH(const QString, release);
        const auto postgres = createDatabase("postgresql");
        const auto mysql = createDatabase("mysql");
        Sample site(release);
        QCOMPARE(unlessItHolds(site.done("show process=apply id=2").text, {"********", "quarantine"}), "");
        QCOMPARE(unlessItHolds(site.done("report process=capture id=1").text,
                               {"501 inserts, 1 update, 1 delete, 1 schema change, 3 loaded rows"}),
                 "");
        QCOMPARE(unlessItHolds(site.done("incident list").text, {"found 1 failed"}), "");
        postgres->connectAgain()->run(site.read("sample/postgresql.sql"));
        mysql->run(site.read("sample/mysql.sql"));
        const QStringList applies{"1", "2", "3"};
        for (const QString& apply : applies) {
            const QString rows = site.done("compare rows capture=1 table=item apply=" + apply).text;
            QCOMPARE(unlessItHolds(rows, {"source 'held', target 'blocker'"}), "");
        }
        site.done("alter process=apply id=2", postgres->parameters());
        site.done("alter process=apply id=3", mysql->parameters());

        site.serve();
        site.done("run");
        runInFile(site.source, "INSERT INTO item (id, name) VALUES (5, 'new')");
        const QString unblock = "DELETE FROM item WHERE id = 4";
        runInFile(site.target, unblock);
        postgres->run(unblock);
        mysql->run(unblock);
        for (const QString& apply : applies) {
            site.done("wait process=apply timeout=60 id=" + apply);
            QCOMPARE(site.done("quarantine retry process=apply id=" + apply).json["Applied"].toInt(), 1);
        }

        const QString sums = "SELECT count(*), sum(id), sum(stock), sum(length(photo)), sum(price * 2) - 1, "
                             "(SELECT count(*) FROM visit), (SELECT name FROM item WHERE id = 4) FROM item";
        QCOMPARE(postgres->value(sums), "504|174762|3529|2|7|1|held");
        QCOMPARE(mysql->value(sums), "504|174762|3529|2|7|1|held");
        const QString all = "SELECT group_concat(quote(id) || quote(name) || quote(price) || quote(photo) || stock) || "
                            "(SELECT group_concat(page) FROM visit) FROM item";
        QCOMPARE(runInFile(site.target, all), runInFile(site.source, all));
        QCOMPARE(unlessItHolds(site.done("compare run capture=1 mode=incremental wait=1").text, {"No differences"}),
                 "");
    }

    void newerSettingsAreRefusedUntouched() {
        const Sample site("0.1.0");
        runInFile(site.workspace() + "/settings.db", "PRAGMA user_version = 1000");
        const auto before = contentOf(site.workspace());
        QVERIFY(site.refuses("status", "newer Twintrail"));
        QVERIFY(site.refuses("remove process=apply id=1 force=1", "newer Twintrail"));
        QVERIFY(errorOf([&] { startEngine(site.workspace()); }));
        const auto after = contentOf(site.workspace());
        for (const QString& file : before.keys())
            QVERIFY2(file.endsWith(".lock") || after.value(file) == before[file], qPrintable(file));
    }

    void aNewerTrailIsRefusedUntouched() {
        Sample site("0.1.0");
        const QString newest = "workspace/trail/main/0000000004.trail";
        site.write(newest, site.read(newest).replace(8, 8, QByteArray::fromHex("02000000fdffffff")) + "a torn tail");
        const auto before = contentOf(site.workspace() + "/trail");
        site.serve();
        QVERIFY(site.refuses("run process=capture", "format version 2"));
        QVERIFY(site.refuses("run process=apply id=1", "format version 2"));
        site.shutDown();
        QVERIFY(contentOf(site.workspace() + "/trail") == before);
    }

    void aNewerCaptureStateIsRefusedUntouched() {
        Sample site("0.1.0");
        const QString folder = site.workspace() + "/trail/main";
        {
            Trail trail(folder.toStdString());
            TrailWriter writer(trail, 1 << 20);
            const TrailEnd end = trail.end();
            TransactionHeader header = end.lastTransaction;
            ++header.name.subSequence;
            writer.begin(header);
            writer.setState(R"({"version":2,"jobs":"of another form"})");
            writer.commit(end.source);
            writer.sync();
        }
        const QString newest = "workspace/trail/main/0000000004.trail";
        site.write(newest, site.read(newest) + "a torn tail");
        const auto before = contentOf(folder);
        const QByteArray sourceBefore = bytesOf(site.source);
        site.serve();
        QVERIFY(site.refuses("run process=capture", "version 2: a newer Twintrail"));
        site.shutDown();
        QVERIFY(contentOf(folder) == before);
        QVERIFY(bytesOf(site.source) == sourceBefore);
    }

    void newerComparisonFilesAreRefusedUntouched() {
        Sample site("0.1.0");
        const QString folder = site.workspace() + "/compare";
        for (const QString& file : contentOf(folder).keys())
            runInFile(file, "PRAGMA user_version = 1000");
        const auto before = contentOf(folder);
        QCOMPARE(before.size(), 2);
        site.serve();
        site.done("run process=capture");
        QVERIFY(site.refuses("compare run capture=1 wait=1", "format 1000"));
        site.shutDown();
        QVERIFY(contentOf(folder) == before);
    }

    void aNewerBackupOrExportIsRefused() {
        const Sample site("0.1.0");
        site.done("backup file=all");
        site.done("export file=settings");
        const Site empty;
        empty.write("all", site.read("all").replace("twintrail backup 1", "twintrail backup 2"));
        empty.write("settings", site.read("settings").replace("\"version\": 1", "\"version\": 2"));
        QVERIFY(empty.refuses("restore file=all", "newer Twintrail"));
        QVERIFY(empty.refuses("import file=settings", "version"));
        QVERIFY(!empty.hasProcesses());
    }

    void aNewerCheckpointIsRefusedUntouched_data() {
        QTest::addColumn<QString>("targetType");
        for (const char* type : {"postgresql", "mysql", "sqlite", "odbc-sqlite"})
            QTest::newRow(type) << type;
    }

    void aNewerCheckpointIsRefusedUntouched() {
        QFETCH(const QString, targetType);
        const Dba dba("sqlite", targetType);
        dba.start("CREATE TABLE item (id integer PRIMARY KEY)");
        dba.done("stop process=apply");
        const QString table = targetType == "postgresql" ? "twintrail.checkpoint" : "twintrail_checkpoint";
        dba.target->run("UPDATE " + table + R"( SET state = '{"version":2,"position":"of another form"}')");
        const QString before = dba.inTarget("SELECT * FROM " + table);
        dba.source->run("INSERT INTO item VALUES (1)");
        QCOMPARE(unlessItHolds(dba.refused("run process=apply"), {"version 2", "newer Twintrail"}), "");
        QCOMPARE(dba.inTarget("SELECT * FROM " + table), before);
        QCOMPARE(dba.inTarget("SELECT * FROM item"), "");
    }

    void newerObjectsInASourceAreRefusedUntouched_data() {
        QTest::addColumn<QString>("sourceType");
        QTest::addColumn<QString>("setFormat");
        QTest::addColumn<QString>("objects");
        QTest::newRow("postgresql")
            << "postgresql"
            << "COMMENT ON TABLE twintrail.replica_identity IS 'Twintrail format %1'"
            << "SELECT oid::text FROM pg_proc WHERE pronamespace = 'twintrail'::regnamespace UNION ALL "
               "SELECT obj_description('twintrail.replica_identity'::regclass) UNION ALL "
               "SELECT slot_name FROM pg_replication_slots WHERE database = current_database() UNION ALL "
               "SELECT tablename FROM pg_publication_tables";
        QTest::newRow("mysql") << "mysql"
                               << "ALTER TABLE twintrail_source_captures COMMENT = 'Twintrail format %1'"
                               << "SELECT * FROM twintrail_source_captures JOIN twintrail_source_tables";
        QTest::newRow("sqlite") << "sqlite"
                                << "UPDATE twintrail_source SET format = %1"
                                << "SELECT sql FROM sqlite_master";
    }

    void newerObjectsInASourceAreRefusedUntouched() {
        QFETCH(const QString, sourceType);
        QFETCH(const QString, setFormat);
        QFETCH(const QString, objects);
        const Dba dba(sourceType, "sqlite");
        dba.source->run("CREATE TABLE item (id integer PRIMARY KEY)");
        replicateAll(dba);
        dba.done("stop");
        dba.done("remove process=apply id=1");
        dba.source->run(setFormat.arg(2));
        const QString before = dba.inSource(objects);
        for (const char* line : {"prepare database=source", "validate database=source", "remove database=source"})
            QCOMPARE(unlessItHolds(dba.refused(line, dba.source->parameters()), {"newer Twintrail"}), "");
        for (const char* line : {"run", "remove process=capture id=1"})
            QCOMPARE(unlessItHolds(dba.refused(line), {"newer Twintrail"}), "");
        QCOMPARE(dba.inSource(objects), before);
        dba.source->run(setFormat.arg(1));
        dba.done("run");
    }
};

TWINTRAIL_TEST(ReleasesTest)
#include "releases_test.moc"
