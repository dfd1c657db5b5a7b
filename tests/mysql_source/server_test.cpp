#include "engine/connectors/registry.h"
#include "tests/engine_support/dba.h"
#include "tests/mysql_source/watched_source.h"

#include <QDir>

#include <future>

namespace twintrail::test {

/// On a server of its own, whose settings and log it spoils.
class MysqlServerTroubleTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MysqlServer> server_;
    const QString item_ = "CREATE TABLE item (id INT PRIMARY KEY)";

    static QString findings(const std::vector<Check>& checks, Check::Result result) {
        QString text;
        for (const Check& check : checks) {
            if (check.result == result)
                text += qt(check.text + ' ' + check.fixSql + '\n');
        }
        return text;
    }

    static QString gapAt(WatchedSource& db, const SourcePosition& position) {
        const std::optional<Error> error = errorOf([&] { db.restart(position); });
        return error && error->kind() == ErrorKind::SourceGap ? error->what() : "no gap";
    }

private Q_SLOTS:
    void initTestCase() { server_ = std::make_unique<MysqlServer>(QStringList("--binlog-ignore-db=unlogged")); }
    void cleanupTestCase() { server_.reset(); }

    void eachWrongSettingComesWithAFixThatWorks() {
        const SourceFixture db(createDatabase(*server_));
        db.database->run("SET GLOBAL binlog_format = MIXED, GLOBAL binlog_row_image = MINIMAL, "
                         "GLOBAL binlog_row_metadata = MINIMAL, GLOBAL binlog_expire_logs_seconds = 7200");
        const std::vector<Check> checks = db.source->checkPrerequisites();
        QCOMPARE(unlessItHolds(findings(checks, Check::Result::Failed),
                               {"binlog_format is MIXED", "binlog_row_image", "binlog_row_metadata", "not prepared"}),
                 "");
        QCOMPARE(unlessItHolds(findings(checks, Check::Result::Warning), {"2.0 hours", "binlog-ignore-db"}), "");
        QCOMPARE(errorOf([&] { db.source->prepare(); }).value().kind(), ErrorKind::NotPrepared);
        for (const Check& check : checks) {
            if (!check.fixSql.empty())
                db.database->run(qt(check.fixSql));
        }
        QCOMPARE(findings(db.source->checkPrerequisites(), Check::Result::Failed), "");
    }

    void capturesThatLookAtTheLogAtOnceDoNotEndEachOther() {
        const SourceFixture db(createDatabase(*server_));
        db.source->prepare();
        const auto look = [settings = db.database->settings()] {
            const auto source = connectorFor("mysql").openSource(settings, {});
            QString failures;
            for (int round = 0; round < 40; ++round)
                failures += findings(source->checkPrerequisites(), Check::Result::Failed);
            return failures;
        };
        std::array<std::future<QString>, 6> looks;
        for (std::future<QString>& each : looks)
            each = std::async(std::launch::async, look);
        for (std::future<QString>& each : looks)
            QCOMPARE(each.get(), "");
    }

    void aUserWithTheDocumentedRightsCapturesAndLoads() {
        const SourceFixture db(createDatabase(*server_));
        db.source->prepare();
        db.database->run(item_ +
                         "; CREATE TABLE part (a INT, b INT); CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'pw';"
                         "GRANT SELECT (a) ON part TO reader@'127.0.0.1';"
                         "GRANT SELECT ON twintrail_source_captures TO reader@'127.0.0.1';"
                         "GRANT SELECT ON twintrail_source_tables TO reader@'127.0.0.1'");
        ConnectionSettings settings = db.database->settings();
        settings.values["user"] = "reader";
        settings.values["password"] = "pw";
        auto source = db.connector.openSource(settings, {});
        std::vector<Check> checks = source->checkPrerequisites();
        std::ranges::move(source->checkTables(db.names({"part"})), std::back_inserter(checks));
        QCOMPARE(unlessItHolds(findings(checks, Check::Result::Failed),
                               {"may not read the binary log", "cannot write", "may not read all"}),
                 "");
        for (const Check& check : checks) {
            if (!check.fixSql.empty())
                db.database->run(qt(check.fixSql));
        }

        source = db.connector.openSource(settings, {});
        QCOMPARE(findings(source->checkPrerequisites(), Check::Result::Failed), "");
        source->track(db.capture, db.names({"part"}));
        const auto stream = source->openStream(db.capture, source->startAtPresent(db.capture));
        db.database->run("INSERT INTO part VALUES (1, 2)");
        QCOMPARE(rowsOf(*stream->takeSnapshot(db.names({"part"})), 0), QStringList("1|2"));
        QVERIFY(
            eventually([&] { return stream->next(std::chrono::milliseconds(20)).kind == StreamEvent::Kind::Change; }));
    }

    void tablesThatTheLogDoesNotShowAreNamed() {
        const SourceFixture db(createDatabase(*server_));
        db.database->run(
            "CREATE DATABASE unlogged; CREATE TABLE unlogged.t (v INT); CREATE TABLE jot (v INT) ENGINE = MyISAM");
        const std::vector<TableName> tables{{"unlogged", "t"}, db.names({"jot"}).front()};
        const std::vector<Check> checks = db.source->checkTables(tables);
        QCOMPARE(unlessItHolds(findings(checks, Check::Result::Failed), {"unlogged", "binlog-ignore-db"}), "");
        QCOMPARE(unlessItHolds(findings(checks, Check::Result::Warning), {"jot", "MyISAM", "ENGINE = InnoDB"}), "");
    }

    void rowsWithoutColumnNamesAreANamedStop() {
        WatchedSource db(item_, "%", *server_);
        db.run("SET GLOBAL binlog_row_metadata = MINIMAL; INSERT INTO item VALUES (1);"
               "SET GLOBAL binlog_row_metadata = FULL");
        QCOMPARE(unlessItHolds(db.failure().what(), {"binlog_row_metadata", ".item"}), "");
    }

    void compressedTransactionsArrive() {
        WatchedSource db("CREATE TABLE item (id INT PRIMARY KEY, v TEXT)", "%", *server_);
        const bool isMariaDb = MysqlServer::isMariaDb();
        db.run(isMariaDb ? "SET GLOBAL log_bin_compress = ON" : "SET binlog_transaction_compression = ON");
        for (const int rows : {3, 6000}) {
            db.run("TRUNCATE item; INSERT INTO item SELECT i, REPEAT('ab', 2000) FROM (" + numbersUpTo(rows) + ") m");
            QCOMPARE(db.readChanges().size(), rows + 1);
            db.restart(db.position);
        }
        if (isMariaDb)
            db.run("SET GLOBAL log_bin_compress = OFF");
    }

    void theStreamGoesOnAfterACrashOfTheServer() {
        WatchedSource db(item_ + "; CREATE TABLE fleeting (id INT) ENGINE = MEMORY", "%", *server_);
        QCOMPARE(db.changesOf("INSERT INTO item VALUES (1); INSERT INTO fleeting VALUES (1)").size(), 2);
        db.run("INSERT INTO item VALUES (2); XA START 'x'; INSERT INTO item VALUES (3); XA END 'x'; XA PREPARE 'x'");
        db.database->connectAgain()->run("FLUSH ENGINE LOGS");
        server_->crash();
        QCOMPARE(errorOf([&] {
                     while (true)
                         db.stream->next(std::chrono::seconds(1));
                 })
                     .value()
                     .kind(),
                 ErrorKind::Connection);
        server_->start();
        db.run("XA COMMIT 'x'");
        db.run("SELECT * FROM fleeting");
        db.restart(db.position);
        QCOMPARE(db.readChanges(), QStringList({"insert item 2", "insert item 3", "truncate fleeting"}));
    }

    void aPurgedLogIsAGap() {
        WatchedSource db(item_, "%", *server_);
        db.stream.reset();
        db.run("INSERT INTO item VALUES (1); FLUSH BINARY LOGS");
        // The server keeps a file while a dump or its own recovery still needs it.
        QVERIFY(eventually([&] {
            db.run("PURGE BINARY LOGS TO '" + db.database->rows("SHOW BINARY LOGS").last().section('|', 0, 0) + '\'');
            return db.database->rows("SHOW BINARY LOGS").size() == 1;
        }));
        QCOMPARE(unlessItHolds(gapAt(db, db.started), {"purged"}), "");
    }

    void aLogThatWasResetAndHasGrownAgainIsAGap() {
        const QString reset = MysqlServer::isMariaDb() ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS";
        const auto resetLog = [&] {
            return eventually([&] {
                try {
                    createDatabase(*server_)->run(reset);
                    return true;
                } catch (const std::runtime_error&) {
                    return false; // A dump has yet to notice that its reader is gone.
                }
            });
        };
        QVERIFY(resetLog());
        WatchedSource db(item_, "%", *server_);
        QCOMPARE(db.changesOf("INSERT INTO item VALUES (1)").size(), 1);
        db.stream.reset();
        QVERIFY(resetLog());
        QCOMPARE(unlessItHolds(gapAt(db, db.position), {"was reset"}), "");
        db.run("INSERT INTO item SELECT i + 1 FROM (" + numbersUpTo(5000) + ") m");
        QCOMPARE(unlessItHolds(gapAt(db, db.position), {"binary log"}), "");
    }

    void anEventOfAnUnknownTypeIsANamedStop() {
        createDatabase(*server_)->run("SET GLOBAL binlog_checksum = NONE");
        WatchedSource db(item_, "%", *server_);
        db.run("INSERT INTO item VALUES (1)");
        const DeliveredTransaction one = db.readAll().at(0);
        const QString file = QString("binlog.%1").arg(one.end.lsn.high, 6, 10, QChar('0'));
        const QStringList events = db.database->rows(QString("SHOW BINLOG EVENTS IN '%1'").arg(file));
        db.run("SET GLOBAL binlog_checksum = CRC32");

        QFile log(QDir(server_->dataFolder()).filePath(file));
        QVERIFY(log.open(QIODevice::ReadWrite));
        constexpr int typeOffset = 4;
        log.seek(events.filter("Write_rows").last().section('|', 1, 1).toLongLong() + typeOffset);
        log.putChar(120);
        log.close();
        db.restart(db.started);
        QCOMPARE(unlessItHolds(db.failure().what(), {"Unknown (120)", "binlog."}), "");
    }
};

TWINTRAIL_TEST(MysqlServerTroubleTest)

} // namespace twintrail::test

#include "server_test.moc"
