#include "engine/connectors/postgres/source/postgres_source.h"
#include "tests/postgres_source/captured_database.h"

using namespace twintrail;
using namespace twintrail::test;

class DdlTest : public QObject {
    Q_OBJECT

    static constexpr const char* item = "CREATE TABLE item (id int PRIMARY KEY, name varchar(9), cost numeric(5,2));"
                                        "INSERT INTO item VALUES (1, 'a', 1.25);";
    static constexpr const char* sale = "CREATE TABLE sale (id int, zone int) PARTITION BY LIST (zone);"
                                        "CREATE TABLE sale1 PARTITION OF sale FOR VALUES IN (1);"
                                        "INSERT INTO sale VALUES (1, 1);";

    static TableSelection selection() { return {MaskList("PUBLIC.%, shop%.%"), MaskList("%.old_%, %.\"X.%\"")}; }

    static void watch(CapturedDatabase& rig, const QStringList& tables) {
        rig.source->watchSchema(rig.capture, selection());
        rig.start(tables);
    }

    static QString after(CapturedDatabase& rig, const QString& sql) {
        rig.database->run(sql);
        return rig.drain().join("; ");
    }

    /// Each change starts from the last one's table, and ends with what the catalogue says.
    static void runSteps(CapturedDatabase& rig, const std::vector<std::pair<QString, QString>>& steps) {
        std::map<TableName, TableRef> known;
        for (const auto& [sql, expected] : steps) {
            rig.schemaChanges.clear();
            QCOMPARE(sql + " => " + after(rig, sql), sql + " => " + expected);
            for (const SchemaChange& change : rig.schemaChanges) {
                if (const auto last = change.before ? known.extract(change.before->name) : decltype(known)::node_type())
                    QCOMPARE(qt(serializeTable(*change.before)), qt(serializeTable(*last.mapped())));
                if (change.after)
                    known[change.after->name] = change.after;
            }
            for (const auto& [name, table] : known) {
                if (selection().matches(name))
                    QCOMPARE(qt(serializeTable(*table)), qt(serializeTable(*rig.source->describe({&name, 1}).at(0))));
            }
        }
    }

private Q_SLOTS:
    void ddlArrivesInOrderWithTheRowsOfItsTransaction() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        const std::string generation = rig.track({"item"}).tables.at(0).generation;
        QCOMPARE(after(rig, "ALTER TABLE item RENAME name TO label; UPDATE item SET label = 'b';"
                            "ALTER TABLE item DROP label, ADD label int; INSERT INTO item VALUES (2, 2, 2);"
                            "CREATE TABLE fresh (v int); INSERT INTO fresh VALUES (1); UPDATE fresh SET v = 2;"
                            "ALTER TABLE item RENAME TO ware; DELETE FROM ware WHERE id = 1; DROP TABLE fresh"),
                 "item>item; U item >id=1,label=b,cost=1.25; item>item; I item >id=2,cost=2.00,label=2; >fresh; "
                 "I fresh >v=1; U fresh v=1>v=2; item>ware; D ware id=1,cost=?,label=?>; fresh>");
        QVERIFY((rig.schemaChanges[1].origins == std::vector<std::optional<std::size_t>>{0, 2, std::nullopt}));
        QCOMPARE(rig.changedTables[0], rig.schemaChanges[0].after);
        QVERIFY(rig.changedTables[2]->sendsWholeOldRows);
        QCOMPARE(rig.transactions.size(), 1U);
        const Tracking tracking = rig.track({"ware"});
        QVERIFY(tracking.announcesDdl && tracking.tables.at(0).announced);
        QCOMPARE(tracking.tables.at(0).generation, generation);
        QCOMPARE(rig.database->value("SELECT count(*) FROM twintrail.schema_change"), "0");
    }

    void everyChangeOfADescriptionIsReportedAndNothingElse() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        runSteps(rig, {{"SET TimeZone = 'Asia/Tokyo'; SET DateStyle = German; SET quote_all_identifiers = on", ""},
                       {"ALTER TABLE item ADD at timestamptz DEFAULT '2030-01-02'", "item>item"},
                       {"ALTER TABLE item ALTER name SET DEFAULT 'q\"\\,);(', ALTER name SET NOT NULL", "item>item"},
                       {"COMMENT ON TABLE item IS 'x'; GRANT SELECT ON item TO PUBLIC; ANALYZE item", ""},
                       {"CREATE INDEX CONCURRENTLY by_name ON item (name)", "item>item"},
                       {"ALTER INDEX by_name RENAME TO \"By name\"", "item>item"},
                       {"REINDEX TABLE CONCURRENTLY item", ""},
                       {"DROP INDEX CONCURRENTLY \"By name\"", "item>item"},
                       {"ALTER TABLE item ADD CONSTRAINT paid CHECK (cost > 0)", "item>item"},
                       {"ALTER TABLE item RENAME CONSTRAINT paid TO priced", "item>item"},
                       {"CREATE TYPE mood AS ENUM ('ok'); ALTER TABLE item ADD mood mood", "item>item"},
                       {"ALTER TYPE mood ADD VALUE 'sad'", "item>item"},
                       {"DROP TYPE mood CASCADE", "item>item"},
                       {"CREATE TABLE line (id serial PRIMARY KEY, item int REFERENCES item)", ">line"},
                       {"ALTER TABLE item RENAME id TO no", "item>item; line>line"},
                       {"CREATE TABLE heir () INHERITS (line)", ">heir"},
                       {"ALTER TABLE line ADD note text", "line>line; heir>heir"},
                       {"CREATE SCHEMA shop CREATE TABLE twin (LIKE public.line)", ">twin"},
                       {"ALTER TABLE heir SET SCHEMA shop", "heir>heir"},
                       {"DROP TABLE item CASCADE", "item>; line>line"},
                       {"INSERT INTO shop.twin VALUES (1)", "I twin >id=1,item=NULL,note=NULL"},
                       {"ALTER SCHEMA shop RENAME TO shops", "heir>heir; twin>twin"},
                       {"INSERT INTO shops.twin VALUES (2)", "I twin >id=2,item=NULL,note=NULL"}});
        QCOMPARE(rig.changedTables.at(1)->name.schema, "shops");
        QCOMPARE(after(rig, "DROP SCHEMA shops CASCADE"), "heir>; twin>");
    }

    void ddlThatChangesRowsSaysSo() {
        CapturedDatabase rig(QString(item) + "CREATE DOMAIN seven AS int DEFAULT 7");
        watch(rig, {"item"});
        runSteps(rig,
                 {{"ALTER TABLE item ALTER id TYPE bigint, ALTER name TYPE text", "item>item"},
                  {"ALTER TABLE item ALTER cost TYPE numeric(9,2)", "item>item"},
                  {"ALTER TABLE item ALTER cost TYPE numeric(9,1)", "item>item!"},
                  {"ALTER TABLE item ALTER id TYPE bigint USING id + 1", "item>item!"},
                  {"DO $$ BEGIN EXECUTE 'ALTER TABLE item ALTER id TYPE int US' || 'ING -id'; END $$", "item>item!"},
                  {"ALTER TABLE item ADD a int DEFAULT -3, ADD b bool DEFAULT true, ADD c text DEFAULT '', ADD d int,"
                   "ADD e numeric(4,2) DEFAULT 0, ADD f date DEFAULT 'Jan 2 2030'",
                   "item>item"},
                  {"ALTER TABLE item ADD g int DEFAULT 1, ALTER g SET DEFAULT 2", "item>item!"},
                  {"ALTER TABLE item ADD h float8 DEFAULT random()", "item>item!"},
                  {"ALTER TABLE item ADD i timestamptz DEFAULT now()", "item>item!"},
                  {"ALTER TABLE item ADD j serial", "item>item!"},
                  {"ALTER TABLE item ADD k int GENERATED ALWAYS AS IDENTITY", "item>item!"},
                  {"ALTER TABLE item ADD l seven", "item>item!"},
                  {"CREATE TABLE copy AS SELECT id FROM item", ">copy!"},
                  {"CREATE TABLE shell AS SELECT id FROM item WITH NO DATA", ">shell"},
                  {"SELECT id INTO other FROM item", ">other!"}});
    }

    void aCastThatPadsStripsOrCutsTextChangesRows() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        runSteps(rig, {{"ALTER TABLE item ALTER name TYPE char(9)", "item>item!"},
                       {"ALTER TABLE item ALTER name TYPE char(12)", "item>item!"},
                       {"ALTER TABLE item ALTER name TYPE varchar(20)", "item>item!"},
                       {"ALTER TABLE item ALTER name TYPE varchar(63)", "item>item"},
                       {"ALTER TABLE item ALTER name TYPE name", "item>item!"},
                       {"ALTER TABLE item ALTER name TYPE text", "item>item"}});
    }

    void aRenamedEnumLabelChangesRowsHoweverItIsSpelled() {
        CapturedDatabase rig("CREATE TYPE \"o'mood\" AS ENUM (); CREATE TABLE item (mood \"o'mood\")");
        watch(rig, {"item"});
        const QString alter = "ALTER TYPE \"o'mood\" ";
        runSteps(rig, {{alter + "ADD VALUE 'it'", "item>item"},
                       {alter + "ADD VALUE 'a, (b)' BEFORE 'it'", "item>item"},
                       {alter + "RENAME VALUE 'it' TO 'it''s'", "item>item!"},
                       {alter + "RENAME VALUE 'it''s' TO 's''it'", "item>item!"},
                       {alter + "ADD VALUE ''", "item>item"},
                       {alter + "RENAME VALUE 'a, (b)' TO 'a,(b)'", "item>item!"}});
    }

    void partitionsCountAsTheirRoot() {
        CapturedDatabase rig(sale);
        watch(rig, {"sale"});
        runSteps(rig, {{"CREATE TABLE sale2 PARTITION OF sale FOR VALUES IN (2)", "sale>sale"},
                       {"ALTER TABLE sale ADD v int DEFAULT 4", "sale>sale"},
                       {"INSERT INTO sale VALUES (2, 2); DELETE FROM sale2",
                        "I sale >id=2,zone=2,v=4; D sale id=2,zone=2,v=4>"},
                       {"CREATE TABLE sale3 (LIKE sale)", ">sale3"},
                       {"ALTER TABLE sale ATTACH PARTITION sale3 FOR VALUES IN (3)", "sale3>; sale>sale!"},
                       {"ALTER TABLE sale DETACH PARTITION sale1", "sale>sale!"},
                       {"DROP TABLE sale2", "sale>sale!"},
                       {"CREATE TABLE log (at int) PARTITION BY RANGE (at)", ">log"},
                       {"CREATE TABLE log1 PARTITION OF log DEFAULT; INSERT INTO log VALUES (1); DELETE FROM log",
                        "log>log; I log >at=1; D log at=1>"},
                       {"DROP TABLE sale", "sale>"}});
    }

    void onlyTablesInTheMasksAreRecorded() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        runSteps(rig, {{"CREATE TABLE \"OLD_a\" (v int); CREATE TABLE \"X.%\" (v int); CREATE TEMP TABLE t (v int);"
                        "CREATE UNLOGGED TABLE cache (v int); INSERT INTO \"OLD_a\" VALUES (1)",
                        ""},
                       {"CREATE TABLE \"X.y\" (v int); CREATE TABLE older (v int)", ">X.y; >older"},
                       {"ALTER TABLE item RENAME TO old_item; DELETE FROM old_item", "item>old_item"},
                       {"ALTER TABLE \"OLD_a\" RENAME TO item; DELETE FROM item", ">item!; D item v=1>"},
                       {"SET session_replication_role = replica; ALTER TABLE cache SET LOGGED", ">cache!"}});
    }

    void theStatementIsGivenOnlyIfItStandsByItself() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        const auto statementOf = [&](const QString& sql) {
            rig.schemaChanges.clear();
            after(rig, sql);
            return qt(rig.schemaChanges.at(0).statement);
        };
        for (const char* sql :
             {"/* why */ alter table item ADD note text DEFAULT 'a;b'; -- done", "CREATE UNIQUE INDEX i ON item (name)",
              "DROP INDEX i", "CREATE TABLE a (v int)", "ALTER TABLE a RENAME TO b", "DROP TABLE b;"})
            QCOMPARE(statementOf(sql), QString("SET LOCAL search_path = public;\n") + sql);
        for (const char* sql : {"ALTER TABLE item ADD x int; DELETE FROM item", "CREATE TABLE c AS SELECT 1 AS v",
                                "DO $$ BEGIN ALTER TABLE item ADD y int; END $$", "CREATE TABLE d (LIKE item)",
                                "CREATE INDEX CONCURRENTLY ON item (name)", "DROP TABLE c, d",
                                "ALTER TABLE item ADD z date DEFAULT '01/02/2030'"})
            QCOMPARE(statementOf(sql), "");
    }

    void trackingKeepsANewTableAndANewStartForgetsItsAnnouncement() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        rig.database->run("CREATE TABLE fresh (v int)");
        QVERIFY(!rig.track({"item"}).tables.at(0).announced);
        QCOMPARE(after(rig, "INSERT INTO fresh VALUES (1); DELETE FROM fresh"), ">fresh; I fresh >v=1; D fresh v=1>");
        QVERIFY(rig.track({"item", "fresh"}).tables.at(1).announced);
        rig.stream.reset();
        rig.start({"item", "fresh"});
        QVERIFY(!rig.track({"item", "fresh"}).tables.at(1).announced);
    }

    void aChangeThatCannotBeRecordedSucceedsAndRenewsTheGeneration() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        const std::string generation = rig.track({"item"}).tables.at(0).generation;
        const auto other = rig.database->connectAgain();
        other->run("BEGIN; CREATE INDEX first ON item (name)");
        rig.database->run("CREATE INDEX second ON item (cost)");
        QCOMPARE(rig.track({"item"}).tables.at(0).generation, generation);
        other->run("COMMIT");
        const TrackedTable renewed = rig.track({"item"}).tables.at(0);
        QVERIFY(renewed.generation != generation && !renewed.announced);
        QCOMPARE(rig.track({"item"}).tables.at(0).generation, renewed.generation);
        QCOMPARE(after(rig, "DROP INDEX second"), "item>item; item>item");
    }

    void ddlUnderAnOldSnapshotIsNotRecordedWrongly() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        const std::string generation = rig.track({"item"}).tables.at(0).generation;
        const auto other = rig.database->connectAgain();
        other->run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
        rig.database->run("ALTER TABLE item DROP name");
        other->run("ALTER TABLE item ADD late int; INSERT INTO item VALUES (2, 2, 2); COMMIT");
        QCOMPARE(rig.drain().join("; "), "item>item; I item >id=2,cost=2.00,late=2");
        QVERIFY(rig.track({"item"}).tables.at(0).generation != generation);
    }

    void whatIsRolledBackOrDoneToOurTableIsNoEvent() {
        CapturedDatabase rig(item);
        watch(rig, {"item"});
        QCOMPARE(after(rig, "BEGIN; SAVEPOINT s; ALTER TABLE item DROP name; CREATE TABLE no (v int); ROLLBACK TO s;"
                            "TRUNCATE twintrail.schema_change; TRUNCATE item, twintrail.schema_change;"
                            "TRUNCATE twintrail.schema_change, item; COMMIT"),
                 "T item >; T item >");
        QCOMPARE(after(rig, "TRUNCATE twintrail.schema_change, twintrail.signature;"
                            "TRUNCATE item, twintrail.signature, twintrail.schema_change"),
                 "T item >");
        rig.database->run("DROP TABLE twintrail.schema_change; ALTER TABLE item DROP CONSTRAINT item_pkey;"
                          "CREATE TABLE fresh (v int); UPDATE item SET id = 2");
    }

    void capturesOfOrdinaryUsersSeeOnlyTheirOwnAndLeaveNothing() {
        CapturedDatabase rig(item);
        rig.source->watchSchema("other", {MaskList("%.%"), {}});
        const ConnectionSettings user = rig.settingsOfNewUser("REPLICATION");
        rig.database->run(QString("GRANT CREATE ON DATABASE %1 TO %2; GRANT CREATE ON SCHEMA public TO %2;"
                                  "ALTER TABLE item OWNER TO %2")
                              .arg(qt(user.get("dbname")), qt(user.get("user"))));
        const auto admin = std::exchange(rig.source, postgres::openSource(user, {}));
        rig.database->run(qt(rig.source->prepareScript()));
        watch(rig, {"item"});
        admin->prepare();
        QCOMPARE(after(rig, "CREATE TABLE theirs (v int)"), "");
        QVERIFY(rig.transactions.empty());
        QCOMPARE(after(rig, "SET ROLE " + qt(user.get("user")) + "; CREATE TABLE own (v int); RESET ROLE"), ">own");
        QVERIFY(rig.track({"item", "own"}).tables.at(1).announced);
        rig.stream.reset();
        rig.source->release(rig.capture);
        admin->release("other");
        QCOMPARE(rig.identityOf("own") + rig.identityOf("theirs"), "dd");
        QCOMPARE(rig.database->value("SELECT count(*) FROM twintrail.recorded_table"), "0");
        admin->unprepare();
        QCOMPARE(rig.database->value("SELECT to_regnamespace('twintrail') IS NULL"), "t");
    }

    void withoutTheTriggerNothingIsAnnounced() {
        CapturedDatabase rig(item);
        rig.database->run("ALTER EVENT TRIGGER twintrail_ddl_record DISABLE");
        watch(rig, {"item"});
        QVERIFY(!rig.track({"item"}).announcesDdl);
        QCOMPARE(after(rig, "ALTER TABLE item DROP name; INSERT INTO item VALUES (2, 2)"), "I item >id=2,cost=2.00");
    }
};

TWINTRAIL_TEST(DdlTest)
#include "ddl_test.moc"
