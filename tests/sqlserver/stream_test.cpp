#include "engine/connectors/sqlserver/dialect/dialect.h"
#include "tests/sqlserver/modelled_source.h"

namespace twintrail::test {

class SqlServerStreamTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SqlServerModel> model_;
    std::unique_ptr<ModelledCapture> capture_;

    void run(const QString& sql) { model_->run(sql); }

    /// Gives the events of three transactions over two tables, the first of which commits last.
    QStringList writeHistory() {
        const auto other = model_->database().connectAgain();
        other->run("BEGIN; INSERT INTO line VALUES (9); INSERT INTO item VALUES (9, 'slow')");
        run("INSERT INTO item VALUES (1, 'a'); INSERT INTO line VALUES (1); UPDATE item SET note = 'b';"
            "INSERT INTO item VALUES (2, NULL); DELETE FROM line");
        run("BEGIN; INSERT INTO item VALUES (5, 'undone'); ROLLBACK");
        run("UPDATE item SET id = 3 WHERE id = 1; UPDATE item SET note = '' WHERE id = 2");
        other->run("COMMIT");
        return {"begin",         "insert item 1|a", "insert line 1", "update item 1|a > 1|b", "insert item 2|NULL",
                "delete line 1", "commit",          "begin",         "update item 1|b > 3|b", "update item 2|NULL > 2|",
                "commit",        "begin",           "insert line 9", "insert item 9|slow",    "commit"};
    }

private Q_SLOTS:
    void init() {
        model_ = std::make_unique<SqlServerModel>();
        capture_ = std::make_unique<ModelledCapture>(*model_);
        run("CREATE TABLE item (id int PRIMARY KEY, note varchar(20)); CREATE TABLE line (n int)");
    }

    void cleanup() {
        capture_.reset();
        model_.reset();
    }

    void theOrderIsTheSameWhereverWindowsAndPagesEnd() {
        const SourcePosition start = capture_->start({"item", "line"});
        const QStringList expected = writeHistory();
        QCOMPARE(capture_->readAll(), expected);
        QVERIFY(std::chrono::abs(capture_->transaction.time - currentTime()) < std::chrono::minutes(10));
        for (const std::size_t size : {1U, 2U, 3U}) {
            model_->pace.windowTransactions = size;
            model_->pace.pageRows = size;
            capture_->reopen(start);
            QCOMPARE(capture_->readAll(), expected);
        }
        model_->pace = {.poll = model_->pace.poll, .windowBytes = 1};
        capture_->reopen(start);
        QCOMPARE(capture_->readAll(), expected);
    }

    void aRestartAtEveryRowNeitherLosesNorRepeatsATransaction() {
        model_->pace.pageRows = 2;
        const SourcePosition start = capture_->start({"item", "line"});
        const QStringList expected = writeHistory();
        const Lsn end = capture_->source->markPresent(capture_->id);
        for (qsizetype cut = 1; cut < expected.size(); ++cut) {
            capture_->reopen(start);
            QStringList events;
            while (events.size() < cut) {
                events << capture_->next();
                events.removeAll("");
            }
            events.resize(events.lastIndexOf("commit") + 1);
            capture_->reopen(capture_->position);
            QCOMPARE(events + capture_->readUntil(end), expected);
        }
    }

    /// By `__$seqval` alone, row 2 would be inserted before it is deleted.
    void shiftedKeysGoByTheirCommands() {
        capture_->start({"item"});
        run(R"(SELECT job.record('item', operation, command, ('\x0001' || lpad(seqval::text, 16, '0'))::bytea,
                                 jsonb_build_object('id', id, 'note', 'n' || seqval))
               FROM (VALUES (1, 1, 1, 1), (2, 3, 1, 2), (1, 2, 2, 2), (2, 4, 2, 3)) r (operation, command, seqval, id))");
        QCOMPARE(capture_->readChanges(),
                 QStringList({"delete item 1|n1", "delete item 2|n2", "insert item 2|n1", "insert item 3|n2"}));
    }

    void aLargeValueThatIsLeftOutIsNotTakenForNull() {
        run("CREATE TABLE page (id int PRIMARY KEY, n int, body text, old ntext, twice int GENERATED ALWAYS AS (n * 2) "
            "STORED);"
            "INSERT INTO page VALUES (1, 0, 'big', 'aged')");
        capture_->start({"page"});
        run("UPDATE page SET n = 1");
        run("UPDATE job.manner SET omits_new_values = true; UPDATE page SET n = 2; UPDATE page SET body = NULL;"
            "UPDATE page SET body = 'again', old = NULL; DELETE FROM page");
        QCOMPARE(capture_->readChanges().replaceInStrings(qt(displayValue(Value::notSent())), "?"),
                 QStringList({"update page 1|0|big|aged|? > 1|1|big|aged|?", "update page 1|1|?|?|? > 1|2|?|?|?",
                              "update page 1|2|big|?|? > 1|2|NULL|?|?", "update page 1|2|NULL|?|? > 1|2|again|NULL|?",
                              "delete page 1|2|again|?|?"}));
    }

    void aRowWithoutAKeyGetsItsUnchangedLargeValueFromTheNewImage() {
        run("CREATE TABLE jot (n int, body text); INSERT INTO jot VALUES (1, 'big'), (2, NULL)");
        capture_->start({"jot"});
        run("UPDATE jot SET n = n + 10");
        QCOMPARE(capture_->readChanges(), QStringList({"update jot 1|big > 11|big", "update jot 2|NULL > 12|NULL"}));
    }

    void halfAnUpdateIsAnError() {
        capture_->start({"item"});
        run(R"(SELECT job.record('item', 3, 1, job.next_lsn(), '{"id": 1}'))");
        const std::optional<Error> error = errorOf([&] { capture_->readAll(); });
        QVERIFY(error && qt(error->what()).contains("half an update"));
    }

    void anIdleCaptureKeepsAheadOfTheCleanUp() {
        const SourcePosition start = capture_->start({"item"});
        run("SELECT job.note_idle(); SELECT job.note_idle()");
        QVERIFY(eventually([&] { return capture_->next().isEmpty() && capture_->position != start; }));
        run("SELECT job.clean_up(); INSERT INTO item VALUES (1, 'a')");
        capture_->reopen(capture_->position);
        QCOMPARE(capture_->readChanges(), QStringList("insert item 1|a"));
        QCOMPARE(kindThrownBy([&] { capture_->reopen(start); }), ErrorKind::SourceGap);
    }

    void aCleanUpOfOneTableIsAGapAlsoBetweenTwoPages() {
        model_->pace.pageRows = 2;
        const SourcePosition start = capture_->start({"item"});
        run("INSERT INTO item SELECT generate_series(1, 5)");
        const Lsn end = capture_->source->markPresent(capture_->id);
        model_->before("[__$command_id] = ?", 0, [&] { run("SELECT job.clean_up('twintrail_t%')"); });
        QCOMPARE(kindThrownBy([&] { capture_->readUntil(end); }), ErrorKind::SourceGap);
        capture_->reopen(start);
        QCOMPARE(kindThrownBy([&] { capture_->readUntil(end); }), ErrorKind::SourceGap);
    }

    void aRestoredDatabaseIsAGapAlsoOnceItsLogHasGrownAgain() {
        capture_->start({"item"});
        capture_->readAll();
        const SourcePosition reached = capture_->position;
        run("DELETE FROM cdc.lsn_time_mapping WHERE start_lsn >= ALL (SELECT start_lsn FROM cdc.lsn_time_mapping)");
        QCOMPARE(kindThrownBy([&] { capture_->reopen(reached); }), ErrorKind::SourceGap);
        run("INSERT INTO item VALUES (1, 'another history')");
        QCOMPARE(kindThrownBy([&] { capture_->reopen(reached); }), ErrorKind::SourceGap);
    }

    void aPositionThatWasGivenUpIsAGap() {
        const SourcePosition start = capture_->start({"item"});
        capture_->source->startAtPresent(capture_->id);
        QCOMPARE(kindThrownBy([&] { capture_->reopen(start); }), ErrorKind::SourceGap);
        capture_->source->release(capture_->id);
        QCOMPARE(kindThrownBy([&] { capture_->reopen(start); }), ErrorKind::SourceGap);
    }

    void aStoppedJobIsNamedAndLosesNothing() {
        model_->pace.patience = std::chrono::milliseconds(20);
        capture_->start({"item"});
        model_->jobRuns = false;
        run("INSERT INTO item VALUES (1, 'a'); UPDATE cdc.lsn_time_mapping SET tran_end_time = '2020-01-01'");
        QVERIFY(qt(errorOf([&] { capture_->readAll(); }).value().advice()).contains("SQL Server Agent"));
        QVERIFY(qt(joined(capture_->track({"item"}).warnings)).contains("no further than 2019-12-31"));
        model_->jobRuns = true;
        QCOMPARE(capture_->readChanges(), QStringList("insert item 1|a"));
    }

    void aSignatureHoldsForTheRestOfItsTransaction() {
        capture_->start({"item"});
        const std::unique_ptr<sql::Link> apply = model_->open();
        apply->begin();
        sqlserver::transactSql()->sign(*apply, "dbo", "one a");
        apply->run("ALTER TABLE line ADD m int; INSERT INTO item VALUES (1, 'a')");
        sqlserver::transactSql()->sign(*apply, "dbo", "one b");
        apply->run("INSERT INTO item VALUES (2, 'b')");
        apply->commit();
        run("INSERT INTO item VALUES (3, 'c')");
        apply->begin();
        sqlserver::transactSql()->sign(*apply, "dbo", "one a");
        apply->run("ALTER TABLE item DROP COLUMN note");
        apply->commit();
        QCOMPARE(capture_->readChanges(), QStringList({"insert item 1|a @one a", "insert item 2|b @one b",
                                                       "insert item 3|c", "ALTER TABLE item (drop note) @one a"}));
    }

    void newerObjectsAreRefusedUntouched() {
        const SourcePosition start = capture_->start({"item"});
        run("INSERT INTO item VALUES (1, 'a'); CREATE TABLE twintrail.format (version int)");
        QCOMPARE(kindThrownBy([&] { capture_->reopen(start); }), ErrorKind::Unsupported);
        Source& source = *capture_->source;
        const std::string& id = capture_->id;
        const std::vector<std::function<void()>> calls{[&] { source.checkPrerequisites(); },
                                                       [&] { source.prepare(); },
                                                       [&] { source.unprepare(); },
                                                       [&] { source.watchSchema(id, {}); },
                                                       [&] { source.track(id, ModelledCapture::names({"line"})); },
                                                       [&] { source.startAtPresent(id); },
                                                       [&] { source.openStream(id, start); },
                                                       [&] { source.release(id); },
                                                       [&] { source.retainedBytes(id); },
                                                       [&] { source.markPresent(id); },
                                                       [&] { source.prepareScript(); }};
        model_->takeStatements();
        for (const std::function<void()>& call : calls)
            QVERIFY(qt(errorOf(call).value().what()).contains("newer Twintrail"));
        for (const QString& statement : model_->statements())
            QVERIFY2(statement.trimmed().startsWith("SELECT "), qPrintable(statement));

        run("DROP TABLE twintrail.format");
        capture_->reopen(start);
        QCOMPARE(capture_->readChanges(), QStringList("insert item 1|a"));
    }

    void aStopRequestEndsAWait() {
        capture_->start({"item"});
        model_->before("lsn_time_mapping", 3, [&] { capture_->stop.request_stop(); });
        QCOMPARE(kindThrownBy([&] { capture_->stream->next(std::chrono::minutes(5)); }), ErrorKind::Cancelled);
    }
};

TWINTRAIL_TEST(SqlServerStreamTest)

} // namespace twintrail::test

#include "stream_test.moc"
