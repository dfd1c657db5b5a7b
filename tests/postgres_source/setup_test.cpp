#include "engine/connectors/postgres/source/postgres_source.h"
#include "tests/postgres_source/captured_database.h"

using namespace twintrail;
using namespace twintrail::test;

class SetupTest : public QObject {
    Q_OBJECT

    static constexpr const char* item = "CREATE TABLE item (id int PRIMARY KEY);";
    static constexpr const char* keyless = "CREATE TABLE tally (v int); INSERT INTO tally VALUES (1);";
    static constexpr const char* schemaCount = "SELECT count(*) FROM pg_namespace WHERE nspname = 'twintrail'";

    static QString findings(const std::vector<Check>& checks, Check::Result result) {
        QString text;
        for (const Check& check : checks) {
            if (check.result == result)
                text += qt(check.text + ' ' + check.fix + ' ' + check.fixSql + '\n');
        }
        return text;
    }

    static QStringList missingIn(const QString& text, QStringList words) {
        words.removeIf([&](const QString& word) { return text.contains(word); });
        return words;
    }

private Q_SLOTS:
    void aWrongPasswordPortOrDatabaseNamesCauseAndFix() {
        const CapturedDatabase rig(item);
        const ConnectionSettings good = rig.settingsOfNewUser("");
        const auto refusal = [&](ErrorKind kind, const char* name, const std::string& value) {
            ConnectionSettings settings = good;
            settings.values[name] = value;
            return failureOf(kind, [&] { postgres::openSource(settings, {}); });
        };
        const QString wrongPassword = refusal(ErrorKind::Login, "password", "Tr0ub4dor");
        QVERIFY(wrongPassword.contains("Check the user name and the password") && !wrongPassword.contains("Tr0ub4dor"));
        QVERIFY(refusal(ErrorKind::Login, "password", "").contains("none was given"));
        QCOMPARE(missingIn(refusal(ErrorKind::Login, "dbname", "nowhere"), {"nowhere", "Check dbname"}), QStringList());
        const std::string port = std::to_string(freePort());
        QCOMPARE(missingIn(refusal(ErrorKind::Connection, "port", port), {qt(port), "Check server and port"}),
                 QStringList());
        QVERIFY(refusal(ErrorKind::BadParameter, "port", "70000").contains("65535"));
    }

    void anUnfitServerIsRefusedWithEveryFixAndLeftAsItWas() {
        PostgresServer server("wal_level=replica\nmax_replication_slots=0\nmax_wal_senders=0");
        const auto database = createDatabase(server);
        const auto source = postgres::openSource(database->settings(), {});
        const QStringList fixes{"wal_level = logical", "rds.logical_replication", "max_replication_slots",
                                "max_wal_senders"};
        QCOMPARE(missingIn(findings(source->checkPrerequisites(), Check::Result::Failed), fixes), QStringList());
        QCOMPARE(missingIn(failureOf(ErrorKind::Refused, [&] { source->prepare(); }), fixes), QStringList());
        QCOMPARE(database->value(schemaCount), "0");
    }

    void whatCannotBeReplicatedIsNamed() {
        const CapturedDatabase rig(QString(item) + "CREATE UNLOGGED TABLE cache (v int); SELECT lo_create(0)");
        const std::vector<Check> checks = rig.source->checkPrerequisites();
        QCOMPARE(findings(checks, Check::Result::Failed), "");
        QCOMPARE(missingIn(findings(checks, Check::Result::Warning),
                           {"public.cache is unlogged", "large objects", "max_slot_wal_keep_size"}),
                 QStringList());
        const Tracking tracking = rig.track({"cache", "item"});
        QCOMPARE(tracking.tables.size(), 1U);
        QVERIFY(qt(tracking.warnings.at(0)).contains("public.cache is unlogged"));
        QVERIFY(rig.track({"cache", "item"}).warnings.empty());
    }

    void theFixesForAnOrdinaryUserAreEnough() {
        CapturedDatabase rig(QString(keyless) +
                             "ALTER TABLE tally ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
        rig.source->unprepare();
        rig.source = postgres::openSource(rig.settingsOfNewUser(""), {});
        std::vector<Check> checks = rig.source->checkPrerequisites();
        std::ranges::copy(rig.source->checkTables(named({"tally"})), std::back_inserter(checks));
        QCOMPARE(missingIn(findings(checks, Check::Result::Failed),
                           {"REPLICATION", "GRANT CREATE", "does not own", "GRANT SELECT", "BYPASSRLS"}),
                 QStringList());
        for (const Check& check : checks) {
            if (check.result == Check::Result::Failed && !check.fixSql.empty())
                rig.database->run(qt(check.fixSql));
        }
        rig.source->prepare();
        QVERIFY(findings(rig.source->checkPrerequisites(), Check::Result::Warning).contains("event trigger"));
        rig.start({"tally"});
        const auto snapshot = rig.stream->takeSnapshot(named({"tally"}));
        QCOMPARE(rowsIn(*snapshot, snapshot->tables()[0]), QStringList({"v=1"}));
    }

    void theAdviceAfterALesserUsersPrepareLeadsToTheEventTrigger() {
        CapturedDatabase rig(keyless);
        rig.source->unprepare();
        const ConnectionSettings user = rig.settingsOfNewUser("REPLICATION");
        const QString name = qt(user.get("user"));
        rig.database->run(QString("GRANT CREATE ON DATABASE %1 TO %2; ALTER TABLE tally OWNER TO %2")
                              .arg(qt(user.get("dbname")), name));
        const auto admin = std::exchange(rig.source, postgres::openSource(user, {}));
        const auto warningOf = [](Source& source) {
            for (const Check& check : source.checkPrerequisites()) {
                if (qt(check.text).contains("event trigger"))
                    return check;
            }
            return Check();
        };
        rig.source->prepare();
        admin->prepare();
        rig.database->run(qt(rig.source->prepareScript()));
        QCOMPARE(rig.database->value("SELECT count(*) FROM pg_event_trigger"), "0");
        const Check handover = warningOf(*admin);
        QVERIFY(qt(handover.text).contains(name + ", who is no superuser, owns"));
        QCOMPARE(warningOf(*rig.source).fixSql, handover.fixSql);

        rig.database->run("ALTER SCHEMA twintrail OWNER TO postgres");
        admin->prepare();
        QCOMPARE(rig.database->value("SELECT count(*) FROM pg_event_trigger"), "0");
        rig.database->run(qt(handover.fixSql));
        QCOMPARE(rig.track({"tally"}).tables.size(), 1U);
        QVERIFY(qt(warningOf(*rig.source).fix).startsWith("Have a superuser run the script"));

        admin->prepare();
        QCOMPARE(warningOf(*admin).text, "");
        QVERIFY(qt(warningOf(*rig.source).text).contains("not for user " + name));
        rig.database->run(qt(rig.source->prepareScript()));
        QCOMPARE(warningOf(*rig.source).text, "");
        rig.source->watchSchema(rig.capture, {MaskList("%.%"), {}});
        QVERIFY(rig.track({"tally"}).announcesDdl);
    }

    void tablesThatWereNeverAnalysedHaveAnEstimate() {
        const CapturedDatabase rig(QString(item) + keyless +
                                   "CREATE TABLE sale (v int) PARTITION BY LIST (v);"
                                   "CREATE TABLE rest PARTITION OF sale DEFAULT WITH (autovacuum_enabled = off)");
        // A session reports its counts at the latest when it ends.
        rig.database->connectAgain()->run("INSERT INTO sale SELECT generate_series(1, 5000)");
        const auto summary = [&](const char* table) {
            const std::vector<TableSummary> tables = rig.source->listTables();
            return *std::ranges::find(tables, TableName{"public", table}, &TableSummary::name);
        };
        QVERIFY(eventually([&] { return summary("sale").estimatedRows == 5000; }));
        QCOMPARE(QString::number(summary("sale").estimatedBytes),
                 rig.database->value("SELECT pg_relation_size('rest')"));
        QVERIFY(summary("tally").estimatedRows > 0);
        QCOMPARE(summary("item").estimatedRows, 0U);

        rig.database->run("SELECT pg_stat_reset()");
        QVERIFY(eventually([&] { return summary("sale").estimatedRows != 5000; }));
        QVERIFY(summary("sale").estimatedRows > 4000 && summary("sale").estimatedRows < 6000);

        rig.database->run("BEGIN; LOCK TABLE tally");
        QVERIFY(summary("sale").estimatedBytes > 0);
    }

    void aGeneratedColumnThatAKeyOnlyIncludesLeavesItAKey() {
        const CapturedDatabase rig(
            "CREATE TABLE t (id int, twice int GENERATED ALWAYS AS (id * 2) STORED, PRIMARY KEY (id) INCLUDE (twice))");
        QVERIFY(rig.source->listTables().at(0).hasKey);
    }

    void aTableOfSomeoneElseIsRefusedBeforeAnythingChanges() {
        CapturedDatabase rig(item);
        const ConnectionSettings user = rig.settingsOfNewUser("REPLICATION");
        rig.database->run(
            QString("GRANT CREATE ON DATABASE %1 TO %2").arg(qt(user.get("dbname")), qt(user.get("user"))));
        rig.source = postgres::openSource(user, {});
        QVERIFY(failureOf(ErrorKind::NotPrepared, [&] { rig.track({"item"}); }).contains("generatesql"));
        rig.database->run(qt(rig.source->prepareScript()));
        QVERIFY(failureOf(ErrorKind::Permission, [&] { rig.track({"item"}); }).contains("public.item"));
        QCOMPARE(rig.database->value("SELECT count(*) FROM pg_publication"), "0");

        rig.database->run(qt(rig.source->trackScript(rig.capture, named({"item"}))));
        rig.start({"item"});
        rig.database->run("INSERT INTO item VALUES (1)");
        QCOMPARE(rig.drain().size(), 1);
    }

    void identitiesAreWidenedAndGivenBackWhenNoCaptureNeedsThem() {
        const CapturedDatabase rig(
            QString(item) + keyless +
            "CREATE TABLE late (id int PRIMARY KEY DEFERRABLE); "
            "CREATE TABLE \"mu'te\" (id int PRIMARY KEY); ALTER TABLE \"mu'te\" REPLICA IDENTITY NOTHING; "
            "CREATE TABLE wide (v int); ALTER TABLE wide REPLICA IDENTITY FULL");
        const auto identities = [&] {
            return rig.identityOf("item") + rig.identityOf("tally") + rig.identityOf("late") +
                   rig.identityOf("\"mu''te\"") + rig.identityOf("wide");
        };
        QCOMPARE(rig.track({"item", "tally", "late", "mu'te", "wide"}).warnings.size(), 3U);
        QCOMPARE(identities(), "dffff");
        rig.source->track("other", named({"tally"}));
        rig.track({"item", "tally", "mu'te", "wide"});
        QCOMPARE(identities(), "dfdff");
        rig.source->release(rig.capture);
        QCOMPARE(identities(), "dfdnf");
        rig.database->run(qt(postgres::releaseCaptureScript("other")));
        QCOMPARE(identities(), "dddnf");
        QCOMPARE(rig.database->value("SELECT count(*) FROM twintrail.replica_identity"), "0");
    }

    void anIdentityThatAnotherPublicationNeedsStays() {
        const CapturedDatabase rig(keyless);
        rig.track({"tally"});
        rig.database->run("CREATE PUBLICATION theirs FOR ALL TABLES");
        rig.source->release(rig.capture);
        rig.database->run("UPDATE tally SET v = 2");
    }

    void theApplicationCanDropAKeyAndAddAPartition() {
        CapturedDatabase rig(QString(item) +
                             "INSERT INTO item VALUES (1); CREATE TABLE sale (v int) PARTITION BY LIST (v)");
        rig.start({"item", "sale"});
        rig.database->run("ALTER TABLE item DROP CONSTRAINT item_pkey; UPDATE item SET id = 2;"
                          "CREATE TABLE rest PARTITION OF sale DEFAULT; INSERT INTO sale VALUES (1); DELETE FROM sale");
        QCOMPARE(rig.drain(), QStringList({"U item id=1>id=2", "I sale >v=1", "D sale v=1>"}));
        rig.source->release(rig.capture);
        QCOMPARE(rig.identityOf("item") + rig.identityOf("sale") + rig.identityOf("rest"), "ddd");
    }

    void trackingWaitsForOpenWritersAndNamesThem() {
        const CapturedDatabase rig(item);
        const auto writer = rig.database->connectAgain();
        const QString process = writer->value("BEGIN; INSERT INTO item VALUES (1); SELECT pg_backend_pid()");
        QVERIFY(failureOf(ErrorKind::Busy, [&] { rig.track({"item"}); }).contains("process " + process));
        writer->run("COMMIT");
        QCOMPARE(rig.track({"item"}).tables.size(), 1U);
        writer->run("BEGIN; LOCK TABLE item");
        QCOMPARE(rig.track({"item"}).tables.size(), 1U);
    }

    void theGenerationChangesWhenChangesMayHaveGoneUnrecorded() {
        const CapturedDatabase rig(item);
        const auto generation = [&] { return rig.track({"item"}).tables.at(0).generation; };
        const std::string first = generation();
        QCOMPARE(generation(), first);
        QCOMPARE(rig.source->trackScript(rig.capture, named({"item"})), "");
        rig.database->run(QString("DROP TABLE item;") + item);
        const std::string second = generation();
        rig.database->run(QString("ALTER PUBLICATION %1 SET (publish = 'insert')").arg(rig.slot()));
        QVERIFY(first != second && second != generation());
    }

    void unprepareWaitsForCapturesAndLeavesTheTargetsObjects() {
        CapturedDatabase rig(item);
        rig.start({"item"});
        QVERIFY(failureOf(ErrorKind::Refused, [&] { rig.source->unprepare(); }).contains(rig.slot()));
        rig.source->release(rig.capture);
        rig.database->run("CREATE TABLE twintrail.checkpoint (v int)");
        rig.source->unprepare();
        QCOMPARE(rig.database->value(schemaCount), "1");
        rig.database->run("DROP TABLE twintrail.checkpoint");
        rig.source->prepare();
        rig.source->unprepare();
        rig.source->release(rig.capture);
        QCOMPARE(rig.database->value(schemaCount), "0");
        QCOMPARE(rig.database->value("SELECT count(*) FROM pg_event_trigger"), "0");
    }
};

TWINTRAIL_TEST(SetupTest)
#include "setup_test.moc"
