#include "tests/mysql_binlog/arbitrary_log.h"
#include "tests/mysql_binlog/logged_database.h"

#include <QDateTime>

#include <mariadb_rpl.h>

using namespace twintrail;
using namespace twintrail::test;

namespace {

QString viewed(std::string_view text) {
    return qt(std::string(text));
}

/// What `describe` says of each event of one kind.
template <typename Body>
QStringList described(const LoggedDatabase& source, const std::function<QString(const Body&)>& describe) {
    QStringList found;
    source.forEachEvent([&](const mysql::Event& event) {
        if (const auto* body = std::get_if<Body>(&event.body))
            found << describe(*body);
    });
    return found;
}

} // namespace

class EventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileRunsFromItsFormatToItsRotation_data() {
        QTest::addColumn<bool>("checksums");
        QTest::newRow("NONE") << false;
        QTest::newRow("CRC32") << true;
    }

    void aFileRunsFromItsFormatToItsRotation() {
        QFETCH(bool, checksums);
        LoggedDatabase source;
        source.database->run(QString("CREATE TABLE t (n INT); SET GLOBAL binlog_checksum = ") +
                             QTest::currentDataTag());
        source.log("BEGIN; INSERT INTO t VALUES (1); SET foreign_key_checks = 0; DELETE FROM t; COMMIT");
        std::uint32_t offset = 4;
        source.forEachEvent([&](const mysql::Event& event) {
            QVERIFY(!std::holds_alternative<mysql::UnknownEvent>(event.body));
            QCOMPARE(event.header.endOffset, offset += event.header.size);
            if (const auto* format = std::get_if<mysql::FormatEvent>(&event.body)) {
                QCOMPARE(format->hasChecksums, checksums);
                QCOMPARE(format->isMariaDb, MysqlServer::isMariaDb());
                QCOMPARE(viewed(format->serverVersion).left(6), source.database->value("SELECT VERSION()").left(6));
            }
        });
        const auto flags = [](const auto& rows) { return rows.checksForeignKeys ? "checked" : "unchecked"; };
        QCOMPARE(described<mysql::RowsEvent>(source, flags).join(' '), "checked unchecked");
        QCOMPARE(described<mysql::XidEvent>(source, [](const auto&) { return ""; }).size(), 1);
        QCOMPARE(described<mysql::RotateEvent>(source, [](const auto& next) { return viewed(next.file); }).join(' '),
                 source.database->rows("SHOW BINARY LOGS").last().section('|', 0, 0));
    }

    void aStatementComesWithItsSession() {
        LoggedDatabase source;
        source.database->run("SET NAMES latin1, sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'");
        source.log("CREATE TABLE \"é\" (n INT)");
        const QStringList statements = described<mysql::QueryEvent>(source, [&](const mysql::QueryEvent& query) {
            const bool isAsSet = query.sqlMode == (query.ansiQuotesMode | query.noBackslashEscapesMode) &&
                                 query.schema == source.database->defaultSchema();
            return isAsSet ? qt(source.characterSets.toUtf8(query.clientCollation, query.statement)) : "";
        });
        QCOMPARE(statements, QStringList{"CREATE TABLE \"Ã©\" (n INT)"});
    }

    void changesInStatementFormatAreStatements() {
        MysqlServer server({"--secure-file-priv="});
        LoggedDatabase source(server);
        source.database->run(
            "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n DOUBLE); SET binlog_format = STATEMENT");
        const QString file = server.dataFolder() + "/rows.txt";
        source.log(QString("SET @n = 1; INSERT INTO t (n) VALUES (RAND() + @n); SELECT 9, 9 INTO OUTFILE '%1';"
                           "LOAD DATA INFILE '%1' INTO TABLE t")
                       .arg(file));
        QVERIFY(described<mysql::UnknownEvent>(source, [](const auto&) { return ""; }).isEmpty());
        QStringList statements = described<mysql::QueryEvent>(
            source, [](const auto& query) { return viewed(query.statement.substr(0, 9)); });
        statements.removeAll("BEGIN");
        QCOMPARE(statements.join('/'), "INSERT IN/LOAD DATA");
    }

    void xaTransactionsAreNamed() {
        LoggedDatabase source;
        source.log("CREATE TABLE t (n INT); XA START 'pay', 'b', 7; INSERT INTO t VALUES (1); XA END 'pay', 'b', 7;"
                   "XA PREPARE 'pay', 'b', 7; XA COMMIT 'pay', 'b', 7");
        const auto text = [](const mysql::XaName& name) {
            return viewed(name.global) + viewed(name.branch) + QString::number(name.format);
        };
        QCOMPARE(described<mysql::XaPrepareEvent>(
                     source, [&](const auto& event) { return event.onePhase ? "" : text(event.xa); }),
                 QStringList{"payb7"});
        // The name lies before these flags.
        const QStringList groups = described<mysql::MariaDbGtidEvent>(
            source, [](const auto& group) { return group.startsAlter || group.rollsBackAlter ? "void" : "real"; });
        QCOMPARE(groups.join(' '), MysqlServer::isMariaDb() ? "real real real" : "");
    }

    void aGroupOpensWithItsKindOrItsTime() {
        if (MysqlServer::isMariaDb()) {
            LoggedDatabase source;
            source.log("CREATE TABLE t (n INT); INSERT INTO t VALUES (1); SET binlog_alter_two_phase = ON;"
                       "ALTER TABLE t ADD m INT");
            const QStringList groups = described<mysql::MariaDbGtidEvent>(
                source, [](const auto& group) { return QString("%1%2").arg(group.standalone).arg(group.startsAlter); });
            QCOMPARE(groups.join(' '), "10 00 11 10");
            return;
        }
        MysqlServer server({"--gtid-mode=ON", "--enforce-gtid-consistency=ON"});
        LoggedDatabase numbered(server);
        const QString uuid = "f1e2d3c4-0080-7fff-8899-aabbccddeeff";
        QStringList gtids{uuid + ":5"};
        if (numbered.connection.serverVersion() >= 80300)
            gtids << uuid + ":shop:5000000000";
        for (const QString& gtid : gtids) {
            numbered.log(QString("SET gtid_next = '%1'; DROP TABLE IF EXISTS t; SET gtid_next = AUTOMATIC").arg(gtid));
            const QStringList found = described<mysql::MysqlGtidEvent>(numbered, [](const auto& event) {
                const auto age =
                    QDateTime::currentSecsSinceEpoch() - static_cast<qint64>(event.commitMicroseconds / 1000000);
                return age >= 0 && age < 3600 ? "recent" : QString::number(age);
            });
            QCOMPARE(found, QStringList{"recent"});
        }
    }

    void aDumpOpensWithARotationAndBeatsWhenIdle() {
        LoggedDatabase source;
        source.log("DO 1");
        std::string file = source.database->rows("SHOW BINARY LOGS").last().section('|', 0, 0).toStdString();
        source.connection.run("SET @master_binlog_checksum = 'CRC32', @source_binlog_checksum = 'CRC32', "
                              "@mariadb_slave_capability = 4, @master_heartbeat_period = 50000000");
        const std::unique_ptr<MARIADB_RPL, void (*)(MARIADB_RPL*)> dump(mariadb_rpl_init(source.connection.get()),
                                                                        mariadb_rpl_close);
        mariadb_rpl_optionsv(dump.get(), MARIADB_RPL_FILENAME, file.data(), file.size());
        mariadb_rpl_optionsv(dump.get(), MARIADB_RPL_START, 4UL);
        mariadb_rpl_optionsv(dump.get(), MARIADB_RPL_SERVER_ID, 99U);
        QCOMPARE(mariadb_rpl_open(dump.get()), 0);

        mysql::EventDecoder decoder(true);
        const auto next = [&] {
            const unsigned long length = mysql_net_read_packet(source.connection.get());
            if (length == packet_error)
                source.connection.fail();
            decoder.feed({reinterpret_cast<const char*>(source.connection.get()->net.read_pos) + 1, length - 1});
            return decoder.next();
        };
        QCOMPARE(std::get<mysql::RotateEvent>(next()->body).file, file);
        QVERIFY(std::holds_alternative<mysql::FormatEvent>(next()->body));
        for (const mysql::Event* event = next(); !std::holds_alternative<mysql::HeartbeatEvent>(event->body);
             event = next())
            QVERIFY(std::holds_alternative<mysql::PassiveEvent>(event->body));
    }

    void anIncidentIsSurfaced() {
        // A change that cannot be rolled back and does not fit the log's cache.
        LoggedDatabase source;
        source.database->run("CREATE TABLE t (v LONGTEXT) ENGINE = MyISAM; SET GLOBAL binlog_stmt_cache_size = 4096, "
                             "GLOBAL max_binlog_stmt_cache_size = 4096");
        bool failed = false;
        source.log([&] {
            try {
                source.database->connectAgain()->run("INSERT INTO t VALUES (REPEAT('x', 90000)), (REPEAT('y', 90000))");
            } catch (const std::exception&) {
                failed = true;
            }
        });
        source.database->run(
            "SET GLOBAL max_binlog_stmt_cache_size = DEFAULT, GLOBAL binlog_stmt_cache_size = DEFAULT");
        QVERIFY(failed);
        QVERIFY(!described<mysql::IncidentEvent>(source, [](const auto&) { return ""; }).isEmpty());
    }

    void unknownEventsAndTypesAreNamed() {
        mysql::EventDecoder decoder(false);
        for (const bool ignorable : {false, true}) {
            const std::string bytes = framedEvent(99, "news", ignorable ? mysql::EventHeader::ignorableFlag : 0);
            decoder.feed(bytes);
            QCOMPARE(std::get<mysql::UnknownEvent>(decoder.next()->body).ignorable, ignorable);
            QVERIFY(decoder.next() == nullptr);
        }
        QCOMPARE(qt(mysql::eventName(99)), "Unknown (99)");
        QCOMPARE(qt(mysql::eventName(20)), "Write_rows_v0 (20)");
        QCOMPARE(qt(mysql::eventName(171)), "Delete_rows_compressed (171)");

        // It is no error until somebody wants the table.
        const std::string map = framedEvent(19, std::string("\1\0\0\0\0\0\0\0\1s\0\1t\0\1\x63\0\0", 18));
        decoder.feed(map);
        const mysql::TableMapRef table = std::get<mysql::TableMapEvent>(decoder.next()->body).table;
        QVERIFY(qt(errorOf([&] { mysql::readLayout(*table); }).value().what()).contains("of s.t has type number 99"));
        decoder.feed(map);
        QCOMPARE(std::get<mysql::TableMapEvent>(decoder.next()->body).table, table);
    }
};

TWINTRAIL_TEST(EventsTest)
#include "events_test.moc"
