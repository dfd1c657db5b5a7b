#include "engine/trail/trail_reader.h"
#include "engine/trail/trail_writer.h"
#include "tests/replication/replication.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// A running apply whose trail the test writes, in place of the capture.
class HandFedApply {
public:
    HandFedApply() {
        run.runOnBoth("CREATE TABLE items (id int PRIMARY KEY, note text)");
        run.start();
        run.source->run("INSERT INTO items VALUES (0, 'first')");
        run.await(run.apply());
        run.capture.stop();
        TrailReader reader(run.trail, {});
        while (const TrailEntry* entry = reader.next()) {
            if (entry->kind == TrailEntry::Kind::Change)
                table_ = entry->table;
        }
        restartWriter();
    }

    void restartWriter() {
        writer_.reset();
        writer_.emplace(run.trail, run.settings.trailFileBytes);
        TransactionHeader header = run.trail.end().lastTransaction;
        header.name = {{header.name.lsn.high, header.name.lsn.low + 100}, 0};
        writer_->begin(header);
    }

    void insert(int first, int last, char letter) {
        const std::string note(200, letter);
        for (int id = first; id <= last; ++id) {
            std::string row;
            appendValue(row, Value::text(std::to_string(id)));
            appendValue(row, Value::text(note));
            writer_->add(table_, {Operation::Insert, {}, row});
        }
    }

    void commit() {
        writer_->commit(run.trail.end().source);
        writer_->sync();
    }

    bool targetComesTo(const QString& query, const QString& wanted) {
        return eventually([&] { return run.target().value(query) == wanted; });
    }
    /// Rows take up room whether they are committed or not.
    bool targetIsWritten() { return targetComesTo("SELECT (pg_relation_size('items') > 1000000)::int", "1"); }
    bool targetIsReleased() {
        return targetComesTo("SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database WHERE "
                             "datname = current_database() AND relation = 'items'::regclass "
                             "AND mode = 'RowExclusiveLock'",
                             "0");
    }
    bool targetShows(const QString& countAndLetters) {
        return targetComesTo("SELECT concat(count(*), string_agg(DISTINCT left(note, 1), '')) FROM items WHERE id > 0",
                             countAndLetters);
    }

    Replication run;

private:
    TableRef table_;
    std::optional<TrailWriter> writer_;
};

} // namespace

class HeadStartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLargeTransactionIsBegunEarlyAndShownWhole() {
        HandFedApply fed;
        fed.insert(1, 20000, 'a');
        QVERIFY(fed.targetIsWritten());
        QVERIFY(fed.targetShows("0"));
        fed.insert(20001, 21000, 'a');
        fed.commit();
        QVERIFY(fed.targetShows("21000a"));
        QVERIFY(!fed.run.apply().process.hasFailed());
    }

    void aSourceThatStallsDoesNotKeepTheTargetLocked() {
        HandFedApply fed;
        fed.insert(1, 20000, 'a');
        QVERIFY(fed.targetIsWritten());
        QVERIFY(fed.targetIsReleased());
        QVERIFY(fed.targetShows("0"));
        fed.insert(20001, 21000, 'a');
        fed.commit();
        QVERIFY(fed.targetShows("21000a"));
        QVERIFY(eventually([&] { return fed.run.apply().process.figures().counts.inserts == 21001; }));
    }

    void whatACaptureLeftUnfinishedNeverArrives() {
        HandFedApply fed;
        fed.insert(1, 20000, 'a');
        QVERIFY(fed.targetIsWritten());
        fed.restartWriter();
        fed.insert(30001, 55000, 'b');
        fed.commit();
        QVERIFY(fed.targetShows("25000b"));
    }

    void aCollisionIsNamedOnceTheTransactionIsWhole() {
        HandFedApply fed;
        fed.run.target().run("INSERT INTO items VALUES (15000, 'own')");
        fed.insert(1, 20000, 'a');
        QVERIFY(fed.targetIsWritten());
        QVERIFY(fed.targetIsReleased());
        QVERIFY(!fed.run.apply().process.hasFailed());
        fed.commit();
        QVERIFY2(fed.run.apply().process.failure().contains("15000"), qPrintable(fed.run.apply().process.failure()));
        QVERIFY(fed.targetShows("1o"));
    }
};

TWINTRAIL_TEST(HeadStartTest)
#include "head_start_test.moc"
