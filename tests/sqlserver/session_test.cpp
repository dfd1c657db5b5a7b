#include "engine/connectors/sql/sql_target.h"
#include "engine/connectors/sqlserver/common/dial.h"
#include "engine/connectors/sqlserver/common/savepoint_keeper.h"
#include "engine/connectors/sqlserver/common/server_facts.h"
#include "engine/connectors/sqlserver/dialect/dialect.h"
#include "engine/connectors/sqlserver/source/lsn.h"
#include "tests/sqlserver/modelled_source.h"
#include "tests/sqlserver/scripted_link.h"

namespace twintrail::test {

class SqlServerSessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachDriverGetsItsOwnKeywords() {
        ConnectionSettings settings{{{"server", "db"}, {"dbname", "shop"}, {"user", "copier"}, {"password", "a;b"}}};
        const auto text = [&](const char* driver, bool asAgent = false) {
            return qt(sqlserver::connectionStringFor(settings, driver, asAgent));
        };
        const char* microsoft = "ODBC Driver 18 for SQL Server";
        QVERIFY(text("FreeTDS").startsWith("Server=db;Port=1433;TDS_Version=7.4;"));
        QVERIFY(text(microsoft).contains("PWD={a;b};") && !text(microsoft).contains("Replication"));
        QVERIFY(text(microsoft, true).contains("Replication=Yes;"));
        settings.values["port"] = "1500";
        settings.values["sslmode"] = "verify-full";
        QVERIFY(text(microsoft).contains("tcp:db,1500") &&
                text(microsoft).contains("Encrypt=yes;TrustServerCertificate=no;"));
        QCOMPARE(kindThrownBy([&] { text("/usr/lib/libtdsodbc.so"); }), ErrorKind::BadParameter);
    }

    void aMissingDriverIsNamed() {
        const auto error = errorOf([] { sqlserver::openerFor({{{"driver", "No Such Driver"}}})({}); });
        QCOMPARE(error.value().kind(), ErrorKind::NotPrepared);
        QVERIFY(qt(error->advice()).contains("tdsodbc"));
    }

    void errorsGoByTheirNumbers() {
        using sqlserver::kindOfDiagnostic;
        QCOMPARE(kindOfDiagnostic({"23000", 2627}), ErrorKind::DuplicateKey);
        QCOMPARE(kindOfDiagnostic({"23000", 547, "conflicted with the FOREIGN KEY constraint"}), ErrorKind::ForeignKey);
        QCOMPARE(kindOfDiagnostic({"23000", 547, "conflicted with the CHECK constraint"}), ErrorKind::ValueRefused);
        QCOMPARE(kindOfDiagnostic({"40001", 1205}), ErrorKind::Busy);
        QCOMPARE(kindOfDiagnostic({"08004", 4060}), ErrorKind::Login);
        QCOMPARE(kindOfDiagnostic({"08S01", 232}), std::nullopt);
    }

    void anLsnIsWrittenAsTheServerDoes() {
        const Lsn lsn = sqlserver::readLsn("0000002a:000001f8:0003").value();
        QCOMPARE(sqlserver::writeLsn(lsn), "0x0000002A000001F80003");
        QCOMPARE(sqlserver::lsnOf(sqlserver::boundLsn(lsn).value.value()), lsn);
        QVERIFY(sqlserver::readLsn("0x0000FFFFFFFFFFFFFFFF") < sqlserver::readLsn("0x00010000000000000000"));
        QVERIFY(!sqlserver::readLsn("0x2A") && !sqlserver::readLsn("0/16B3748"));
    }

    void noBatchHasMoreParametersThanTheServerTakes() {
        QStringList statements;
        std::vector<std::size_t> sizes;
        sqlserver::Session session([&](bool) {
            return std::make_unique<ScriptedLink>(statements,
                                                  [&](const QString& sql, const sql::Parameters& parameters) {
                                                      sizes.push_back(parameters.size());
                                                      return oneHitEach(sql);
                                                  });
        });
        QCOMPARE(session.executeEach("UPDATE t SET wide", sql::Parameters(7UL * 700), 7),
                 std::vector<std::uint64_t>(7, 1));
        QCOMPARE(sizes, (std::vector<std::size_t>{1400, 1400, 1400, 700}));
    }

    void rowsFromATriggerAreNotTakenForCounts() {
        QStringList statements;
        sqlserver::Session session([&](bool) {
            return std::make_unique<ScriptedLink>(statements, [](const auto&, const auto&) {
                return ScriptedLink::Rows{{"1", "1"}};
            });
        });
        QCOMPARE(kindThrownBy([&] { session.run("DELETE FROM t"); }), ErrorKind::Trigger);
    }

    void aReplicationLoginCountsOnlyIfTheServerConfirmsIt() {
        QStringList statements;
        std::string confirmed = "0";
        sqlserver::Session session([&](bool) {
            return std::make_unique<ScriptedLink>(
                statements, [&](const auto&, const auto&) { return ScriptedLink::Rows{{confirmed}}; });
        });
        QVERIFY(!session.actAsReplicationAgent(true) && !session.isReplicationAgent());
        confirmed = "1";
        QVERIFY(session.actAsReplicationAgent(true) && session.isReplicationAgent());
        QVERIFY(session.actAsReplicationAgent(false) && !session.isReplicationAgent());
    }

    void aSavepointOutlivesATransactionThatTheServerEnded() {
        QStringList statements;
        std::string open = "1";
        sqlserver::SavepointKeeper link(
            std::make_unique<ScriptedLink>(statements, [&](const QString& sql, const auto&) {
                if (sql == "bad")
                    throw sql::LinkError(ErrorKind::Trigger, "refused", {});
                return ScriptedLink::Rows{{open}};
            }));
        link.begin();
        for (const char* sql :
             {"SET IDENTITY_INSERT a ON", "kept", "SAVE TRANSACTION s", "ROLLBACK TRANSACTION s", "SAVE TRANSACTION s",
              "SET IDENTITY_INSERT a OFF", "SET IDENTITY_INSERT b ON", "undone"})
            link.run(sql);
        QVERIFY(errorOf([&] { link.run("bad"); }));
        open = "0";
        statements.clear();
        link.run("ROLLBACK TRANSACTION s");
        QCOMPARE(statements.join(", "),
                 "SELECT @@TRANCOUNT, SET IDENTITY_INSERT b OFF, ROLLBACK, BEGIN TRANSACTION, SET IDENTITY_INSERT a "
                 "ON, kept, "
                 "SAVE TRANSACTION s, ROLLBACK TRANSACTION s, SET IDENTITY_INSERT a OFF, SET IDENTITY_INSERT b ON");
    }

    void aLookAtTheCheckpointDoesNotWaitForEverBehindALock() {
        SqlServerModel model;
        const auto target = sql::openTarget(sqlserver::transactSql(), model.open());
        target->prepare();
        model.run("BEGIN; LOCK twintrail_checkpoint");
        QCOMPARE(kindThrownBy([&] { target->readCheckpoint("a"); }), ErrorKind::Busy);
        QCOMPARE(model.takeStatements().last(), "SET LOCK_TIMEOUT -1");
        model.run("ROLLBACK");
        QVERIFY(!target->readCheckpoint("a"));
        QCOMPARE(model.takeStatements().last(), "SET LOCK_TIMEOUT -1");
    }

    void aScriptIsSplitOnlyOutsideNamesAndTexts() {
        QStringList statements;
        ScriptedLink link(statements);
        sqlserver::runScript(link, "DROP TABLE [a]]\nGO\nb];\nGO\nPRINT 'it''s\nGO\n';");
        QCOMPARE(statements, QStringList({"DROP TABLE [a]]\nGO\nb];", "PRINT 'it''s\nGO\n';"}));
    }
};

TWINTRAIL_TEST(SqlServerSessionTest)

} // namespace twintrail::test

#include "session_test.moc"
