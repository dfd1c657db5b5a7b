#include "engine/connectors/oracle/source/capture_record.h"
#include "tests/oracle/oracle_stand_in.h"

namespace twintrail::test {

class OracleStreamTest : public QObject {
    Q_OBJECT

    using Code = oracle::Code;

    std::unique_ptr<OracleStandIn> db_;

    static QString insertOf(int id, const QString& name = "x") {
        return QString(R"(insert into @("ID","NAME") values ('%1','%2');)").arg(id).arg(name);
    }

    QString failure(ErrorKind kind, const std::function<void()>& action = {}) {
        const std::optional<Error> error = errorOf(action ? action : [this] { db_->readAll(); });
        return !error                  ? "no error"
               : error->kind() == kind ? qt(error->what() + (' ' + error->advice()))
                                       : "another kind";
    }

private Q_SLOTS:
    void init() {
        db_.reset();
        db_ = std::make_unique<OracleStandIn>();
        db_->define(
            R"(CREATE TABLE "T" ("ID" NUMBER(9) PRIMARY KEY, "NAME" VARCHAR2(4000)); CREATE TABLE "U" ("N" NUMBER))");
    }
    void cleanupTestCase() { db_.reset(); }

    void aWindowMayEndAndARestartMayComeAfterEveryRow() {
        OracleStandIn& db = *db_;
        db.mark(1, Code::Start);
        db.change(1, "T", "a", insertOf(1, "before the start"));
        std::vector<SourcePosition> positions{db.start({"T"})};
        const QString longText = QString("ä''").repeated(1500);
        const std::vector<std::function<void()>> rows{
            [&] { db.mark(2, Code::Start); },
            [&] { db.change(2, "T", "b", insertOf(2, longText)); },
            [&] { db.mark(3, Code::Start); },
            [&] { db.change(3, "T", "c", insertOf(3)); },
            [&] { db.change(2, "U", "u", R"(insert into @("N") values ('1');)"); },
            [&] { db.mark(2, Code::Commit); },
            [&] { db.switchLog(); },
            [&] {
                db.change(1, "T", "a",
                          R"(update @ set "NAME" = 'undone' where "ID" = '1' and "NAME" = 'before the start';)");
            },
            [&] { db.change(3, "T", "c", "delete from @;", true); },
            [&] { db.mark(3, Code::Rollback); },
            [&] { db.mark(3, Code::Start); },
            [&] { db.change(1, "T", "a", R"(update @ set "NAME" = 'before the start';)", true); },
            [&] { db.change(3, "T", "d", insertOf(4)); },
            [&] {
                db.change(1, "T", "a", R"(update @ set "ID" = '9' where "ID" = '1' and "NAME" = 'before the start';)");
            },
            [&] { db.mark(3, Code::Commit); },
            [&] { db.mark(1, Code::Commit); },
        };
        std::vector<MinedCommit> commits;
        for (const auto& row : rows) {
            row();
            for (const MinedCommit& commit : db.readAll()) {
                commits.push_back(commit);
                positions.push_back(commit.end);
            }
            positions.push_back(db.position);
        }
        QCOMPARE(commits.size(), 3U);
        QCOMPARE(commits[0].changes, QStringList{"insert T 2|" + QString("ä'").repeated(1500)});
        QCOMPARE(commits[1].changes, QStringList{"insert T 4|x"});
        QCOMPARE(commits[2].changes,
                 QStringList({"insert T 1|before the start", "update T 1|before the start > 9|before the start"}));
        QCOMPARE(displayTime(commits[0].transaction.time).substr(11, 8), "12:00:00");
        for (const SourcePosition& position : positions) {
            QStringList expected;
            for (const MinedCommit& commit : commits)
                expected << (commit.transaction.lsn >= position.lsn ? commit.changes : QStringList());
            db.reopen(position);
            QCOMPARE(db.readChanges(), expected);
        }
    }

    void commitsWithOneScnAreOneTransactionAndOtherContainersAreLeftOut() {
        db_->start({"T"});
        db_->transaction("T", {insertOf(7)});
        db_->run("UPDATE redo SET src_con_name = 'HR' WHERE xidslt = 50");
        for (const int slot : {1, 2}) {
            db_->mark(slot, Code::Start);
            db_->change(slot, "T", "a", insertOf(slot));
        }
        db_->mark(2, Code::Commit);
        db_->run("INSERT INTO redo (scn, operation_code, xidslt) SELECT current_scn, 7, 1 FROM v$database");
        const std::vector<MinedCommit> commits = db_->readAll();
        QCOMPARE(commits.size(), 1U);
        QCOMPARE(commits[0].changes, QStringList({"insert T 2|x", "insert T 1|x"}));
    }

    void aBacklogIsReadALogAtATimeAndAMissingLogIsAGap() {
        db_->limits = {.memoryBytes = 100, .windowBytes = 1};
        const SourcePosition start = db_->start({"T"});
        db_->mark(1, Code::Start);
        for (int id = 1; id <= 3; ++id) {
            db_->change(1, "T", "a", insertOf(id));
            db_->transaction("T", {insertOf(10 + id)});
            db_->switchLog();
        }
        db_->mark(1, Code::Commit);
        QCOMPARE(db_->source->retainedBytes(db_->capture), 3000U);
        db_->run("UPDATE logs SET is_archived = false WHERE sequence_ = 2");
        QVERIFY(failure(ErrorKind::SourceGap).contains("RESTORE ARCHIVELOG"));
        QVERIFY(failure(ErrorKind::SourceGap, [&] { db_->reopen(start); }).contains("sequence 2"));
        db_->run("UPDATE logs SET is_archived = true WHERE sequence_ = 2");
        db_->reopen(start);
        db_->takeStatements();
        QCOMPARE(db_->readChanges().join(',').remove("insert T ").remove("|x"), "11,12,13,1,2,3");
        QCOMPARE(db_->statements().filter("START_LOGMNR").size(), 5);
        db_->stream->confirm(db_->position);
        db_->readAll();
        QCOMPARE(db_->source->retainedBytes(db_->capture), 0U);
    }

    void aWindowThatMayLackRowsIsReadAgain() {
        db_->start({"T"});
        // Each hides the change from one pass.
        for (const QString& accident : QStringList{"overwritten", "unwritten", "ORA-310", "ORA-1343"}) {
            db_->transaction("T", {insertOf(1, accident)});
            int passes = 0;
            db_->watch([&](const QString& statement, sql::Parameters&) {
                if (statement.contains("END_LOGMNR"))
                    db_->run("UPDATE redo SET src_con_name = 'SALES'");
                if (!statement.contains("v$logmnr_contents") || ++passes > 1)
                    return;
                if (accident.startsWith("ORA-"))
                    throw oracleError(accident.mid(4).toLong());
                db_->run(QString("UPDATE redo SET src_con_name = NULL") +
                         (accident == "unwritten" ? "" : " WHERE xidslt = 50"));
                if (accident == "overwritten")
                    db_->switchLog();
            });
            QCOMPARE(db_->readChanges(), QStringList{"insert T 1|" + accident});
        }
        db_->watch({});
        db_->run(R"(DROP TRIGGER beat ON "TWINTRAIL_CAPTURES"; SELECT next_scn())");
        QVERIFY(failure(ErrorKind::Busy).contains("does not show the commit"));
    }

    void aRowThatCannotBeReadStopsTheStreamUnlessItIsRolledBack() {
        const SourcePosition start = db_->start({"T", "U"});
        db_->mark(1, Code::Start);
        db_->change(1, "T", "a", "insert nonsense");
        db_->mark(1, Code::Rollback);
        QCOMPARE(db_->readChanges(), QStringList());
        db_->transaction("T", {insertOf(1, "secret's")});
        const QString cause = failure(ErrorKind::Unsupported);
        QVERIFY2(cause.contains("SHOP.T") && cause.contains("dmlexclude") && !cause.contains("secret"),
                 qPrintable(cause));
        for (const auto& [code, reason] :
             {std::pair(255, "Object or Data type Unsupported"), std::pair(68, "code 68")}) {
            db_->run(QString("UPDATE redo SET operation_code = %1, info = 'Object or Data type Unsupported' WHERE "
                             "sql_redo LIKE '%secret%'")
                         .arg(code));
            db_->reopen(start);
            QVERIFY(failure(ErrorKind::Unsupported).contains(reason));
        }
        db_->run("UPDATE redo SET csf = 1 WHERE sql_redo LIKE '%secret%'");
        db_->reopen(start);
        QVERIFY(failure(ErrorKind::Unsupported).contains("does not continue"));
        db_->reopen(start);
        db_->track({"U"});
        QCOMPARE(db_->readChanges(), QStringList());
    }

    void aPositionOfAnotherHistoryIsAGap() {
        const SourcePosition start = db_->start({"T"});
        db_->mark(1, Code::Start);
        db_->change(1, "T", "a", insertOf(1));
        db_->switchLog();
        db_->readAll();
        const SourcePosition later = db_->position;
        db_->mark(1, Code::Commit);
        db_->reopen({later.lsn, {}});
        QCOMPARE(db_->readChanges(), QStringList{"insert T 1|x"});

        QVERIFY(failure(ErrorKind::SourceGap, [&] { db_->reopen({oracle::lsnOf(5), {}}); }).contains("no record"));
        db_->run(R"(UPDATE "TWINTRAIL_CAPTURES" SET beat_scn = start_scn - 1)");
        QVERIFY(failure(ErrorKind::SourceGap, [&] { db_->reopen(later); }).contains("flashed back"));
        db_->run("UPDATE v$database SET resetlogs_change_ = 2");
        QVERIFY(failure(ErrorKind::SourceGap, [&] { db_->reopen(start); }).contains("restored"));
        db_->run("UPDATE v$database SET resetlogs_change_ = 1; UPDATE logs SET thread_ = sequence_");
        QVERIFY(failure(ErrorKind::Unsupported, [&] { db_->reopen(start); }).contains("RAC"));
    }

    void anApplysWritesCarryItsSignature() {
        OracleStandIn::connector().openTarget({}, {})->prepare();
        db_->start({"T"});
        db_->mark(1, Code::Start);
        db_->change(1, "TWINTRAIL_SIGNATURE", "s",
                    R"(insert into @("SIGNATURE","SESSION_ID") values ('a1 route','77');)");
        db_->change(1, "T", "a", insertOf(1));
        db_->mark(1, Code::Commit);
        db_->transaction("T", {insertOf(2)});
        db_->run(R"(INSERT INTO "TWINTRAIL_SIGNATURE" VALUES ('a1 route', 77))");
        db_->ddl("T", R"(TRUNCATE TABLE "T")", {}, 77);
        db_->ddl("T", R"(TRUNCATE TABLE "T")", {}, 78);
        QCOMPARE(db_->readChanges(),
                 QStringList({"insert T 1|x by a1 route", "insert T 2|x", "truncate T by a1 route", "truncate T"}));
    }

    void lobsAreReadAtTheirCommitOrTheTableIsLoadedAgain() {
        db_->define(R"(CREATE TABLE "DOC" ("ID" NUMBER(9) PRIMARY KEY, "BODY" CLOB, "SCAN" BLOB))");
        db_->run(R"(INSERT INTO "DOC" VALUES (2, 'long', '\x00ff'))");
        db_->start({"DOC"});
        const auto insert = [](int id) {
            return QString(R"(insert into @("ID","BODY","SCAN") values ('%1',EMPTY_CLOB(),EMPTY_BLOB());)").arg(id);
        };
        const QString locator = R"( select "BODY" into loc_c from @ where "ID" = '2' for update;)";
        db_->transaction("DOC", {insert(1), R"(update @ set "ID" = '2' where "ID" = '1';)", locator});
        const std::vector<MinedCommit> commits = db_->readAll();
        QCOMPARE(commits.at(0).changes, QStringList({"insert DOC 1|NULL|NULL", "update DOC 1|?|? > 2|long|00ff"}));
        QCOMPARE(db_->statements().filter(QString("AS OF SCN %1 ").arg(commits[0].transaction.lsn.low)).size(), 2);

        db_->transaction("DOC", {insert(3)});
        QCOMPARE(db_->readChanges(), QStringList({"insert DOC 3|NULL|NULL", "ALTER TABLE DOC reload"}));
        db_->transaction("DOC", {locator, insert(4)});
        db_->watch([](const QString& statement, sql::Parameters&) {
            if (statement.contains("AS OF SCN"))
                throw oracleError(1555);
        });
        QCOMPARE(db_->readChanges(), QStringList{"ALTER TABLE DOC reload"});
    }

    void newerObjectsAreRefusedUntouched() {
        const SourcePosition start = db_->start({"T"});
        db_->transaction("T", {insertOf(1)});
        db_->run(R"(CREATE TABLE "TWINTRAIL_FORMAT" (version int))");
        QVERIFY(failure(ErrorKind::Unsupported, [&] { db_->reopen(start); }).contains("newer Twintrail"));
        Source& source = *db_->source;
        const std::string& id = db_->capture;
        const std::vector<std::function<void()>> calls{[&] { source.checkPrerequisites(); },
                                                       [&] { source.prepare(); },
                                                       [&] { source.unprepare(); },
                                                       [&] { source.watchSchema(id, {}); },
                                                       [&] { source.track(id, OracleStandIn::names({"U"})); },
                                                       [&] { source.startAtPresent(id); },
                                                       [&] { source.openStream(id, start); },
                                                       [&] { source.release(id); },
                                                       [&] { source.retainedBytes(id); },
                                                       [&] { source.prepareScript(); }};
        db_->takeStatements();
        for (const std::function<void()>& call : calls)
            QVERIFY(failure(ErrorKind::Unsupported, call).contains("newer Twintrail"));
        for (const QString& statement : db_->statements())
            QVERIFY2(statement.startsWith("SELECT ") || statement.startsWith("ALTER SESSION "), qPrintable(statement));

        db_->run(R"(DROP TABLE "TWINTRAIL_FORMAT")");
        db_->reopen(start);
        QCOMPARE(db_->readChanges(), QStringList("insert T 1|x"));
    }

    void aSnapshotEndsAtAnScnAndItsPartsHoldEachRowOnce() {
        db_->run(R"(INSERT INTO "T" SELECT n * 7, 'x' FROM generate_series(-50, 49) n; ANALYZE "T")");
        db_->start({"T"});
        db_->transaction("T", {insertOf(1)});
        int refusals = 0;
        db_->watch([&](const QString& statement, sql::Parameters&) {
            if (statement.contains("AS OF SCN") && ++refusals == 1)
                throw oracleError(1466);
        });
        const std::unique_ptr<Snapshot> snapshot = db_->stream->takeSnapshot(OracleStandIn::names({"GONE", "T"}));
        db_->watch({});
        db_->transaction("T", {insertOf(2)});
        const std::vector<MinedCommit> commits = db_->readAll();
        QVERIFY(db_->source->snapshotSaw(snapshot->token(), commits.at(0).transaction));
        QVERIFY(!db_->source->snapshotSaw(snapshot->token(), commits.at(1).transaction));

        const std::vector<TablePart> parts = snapshot->split(snapshot->tables().at(0), 3000);
        QCOMPARE(parts.size(), 3U);
        QStringList rows;
        const RowConsumer collect = [&](RowView row) { rows << oracleRowText(row); };
        db_->takeStatements();
        for (const TablePart& part : parts)
            snapshot->read(part, collect, {});
        QCOMPARE(rows, db_->database().rows(R"(SELECT * FROM "T" ORDER BY 1)"));
        QCOMPARE(db_->statements().filter(QString("AS OF SCN %1 ").arg(snapshot->horizon().low - 1)).size(), 3);
        rows.clear();
        snapshot->readByKey(snapshot->tables()[0], std::vector{encodeRow(std::vector{Value::text("14")})}, collect);
        QCOMPARE(rows, QStringList{"14|x"});
    }
};

TWINTRAIL_TEST(OracleStreamTest)

} // namespace twintrail::test

#include "stream_test.moc"
