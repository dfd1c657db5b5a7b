#include "engine/apply/recovery.h"
#include "engine/model/text.h"
#include "tests/replication/replication.h"

#include <random>

using namespace twintrail;
using namespace twintrail::test;

namespace {

constexpr int accounts = 30000;

QString bank() {
    return QString("CREATE TABLE account (id int PRIMARY KEY, balance int); CREATE TABLE entry (n int);"
                   "INSERT INTO account SELECT n, 0 FROM %1; INSERT INTO entry SELECT n % 7 FROM %1;")
        .arg(numbers(accounts));
}

QString transfer(int number) {
    return QString("BEGIN; UPDATE account SET balance = balance - 5 WHERE id = %1;"
                   "UPDATE account SET balance = balance + 5 WHERE id = %2; INSERT INTO entry VALUES (%3); COMMIT;")
        .arg(number * 79 % accounts + 1)
        .arg(number % 10 + 1)
        .arg(number % 7);
}

TableSelection loading(const std::string& masks) {
    return {MaskList(masks, loadOptionWords()), {}};
}

void addBothKinds() {
    QTest::addColumn<QString>("dbtype");
    QTest::newRow("postgresql") << "postgresql";
    QTest::newRow("sqlite") << "sqlite";
}

/// Leaves a trail in which the load of `big` has some rows and no end: a full trail holds the capture there.
void cutLoadShort(Replication& replication) {
    replication.source->run("CREATE TABLE big (n int, pad text);"
                            "INSERT INTO big SELECT n, md5(n::text) FROM generate_series(1, 50000) n");
    replication.settings.trailMaxBytes = 200000;
    replication.startCapture();
    QVERIFY(eventually([&] { return replication.capture.incidents().contains("trailmaxsize"); }));
    replication.capture.stop();
    QVERIFY(replication.capture.figures().counts.loadedRows < 50000);
    replication.source->run("DELETE FROM big WHERE n <= 10");
}

} // namespace

class LoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void afterALoadUnderWritesTheTargetShowsOnlyCommittedStates_data() { addBothKinds(); }

    void afterALoadUnderWritesTheTargetShowsOnlyCommittedStates() {
        QFETCH(QString, dbtype);
        Replication replication(dbtype, dbtype);
        replication.source->run(bank());
        std::jthread writer = keepWriting(*replication.source, transfer);
        replication.start();
        for (int look = 0; look < 30; ++look)
            QCOMPARE(replication.target().value("SELECT count(*), sum(balance) FROM account"), "30000|0");
        writer = {};
        QCOMPARE(replication.difference("SELECT * FROM account"), "");
        QCOMPARE(replication.difference("SELECT * FROM entry"), "");
        QCOMPARE(replication.apply().process.figures().resolvedCollisions, 0U);
    }

    void stopsAtAnyMomentLoseAndRepeatNothing_data() { addBothKinds(); }

    void stopsAtAnyMomentLoseAndRepeatNothing() {
        QFETCH(QString, dbtype);
        Replication replication(dbtype, dbtype);
        replication.settings.trailFileBytes = 100000;
        replication.settings.trailMaxBytes = 400000;
        replication.apply().settings.loadRowsPerCommit = 1700;
        replication.source->run(bank());
        std::jthread writer = keepWriting(*replication.source, transfer);
        std::mt19937 random(7);
        for (int round = 0; round < 12; ++round) {
            replication.startCapture();
            replication.startApply(replication.apply());
            std::this_thread::sleep_for(std::chrono::milliseconds(random() % 250));
            QVERIFY(!replication.capture.hasFailed() && !replication.apply().process.hasFailed());
        }
        writer = {};
        QCOMPARE(replication.difference("SELECT * FROM account"), "");
        QCOMPARE(replication.difference("SELECT * FROM entry"), "");
        QCOMPARE(replication.apply().process.figures().resolvedCollisions, 0U);
    }

    void eachOptionTreatsTheTargetsRowsAsItSays_data() { addBothKinds(); }

    void eachOptionTreatsTheTargetsRowsAsItSays() {
        QFETCH(QString, dbtype);
        Replication replication(dbtype, dbtype);
        const QStringList tables{"c", "a", "t", "d", "r"};
        for (const QString& table : tables) {
            replication.runOnBoth(QString("CREATE TABLE %1 (id int PRIMARY KEY)").arg(table));
            replication.source->run(QString("INSERT INTO %1 VALUES (1)").arg(table));
            replication.target().run(QString("INSERT INTO %1 VALUES (2); ALTER TABLE %1 ADD own int").arg(table));
        }
        replication.settings.load = loading("%.c, %.a:A, %.t:T, %.d:D, %.r:R");
        replication.start();
        QStringList found;
        for (const QString& table : tables)
            found << replication.target().rows("SELECT * FROM " + table + " ORDER BY id").join(' ');
        QCOMPARE(found, QStringList({"1|NULL 2|NULL", "1|NULL 2|NULL", "1|NULL", "1|NULL", "1"}));
        QCOMPARE(replication.apply().process.figures().counts.loadedTables, 5U);
    }

    void appendingToAMissingTableFails() {
        Replication replication("sqlite", "sqlite");
        replication.source->run("CREATE TABLE t (id int PRIMARY KEY)");
        replication.settings.load = loading("%.%:A");
        replication.startCapture();
        replication.startApply(replication.apply());
        QCOMPARE(replication.apply().process.failureKind(), ErrorKind::MissingTable);
    }

    void aCutLoadIsDoneAgainAndKeepsTheTargetsOwnRows_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("count");
        QTest::newRow("missing") << "SELECT 1"
                                 << "49990";
        QTest::newRow("empty") << "CREATE TABLE big (n int, pad text)"
                               << "49990";
        QTest::newRow("filled") << "CREATE TABLE big (n int, pad text); INSERT INTO big VALUES (0, '')"
                                << "49991";
    }

    void aCutLoadIsDoneAgainAndKeepsTheTargetsOwnRows() {
        QFETCH(QString, target);
        QFETCH(QString, count);
        Replication replication;
        replication.target().run(target);
        cutLoadShort(replication);
        replication.start();
        QCOMPARE(replication.difference("SELECT * FROM big WHERE n > 0"), "");
        QCOMPARE(replication.target().value("SELECT count(*) FROM big"), count);
    }

    void aCutLoadIsNotUndoneOverSomebodyElsesRows() {
        Replication replication;
        cutLoadShort(replication);
        replication.startApply(replication.apply());
        const auto applied = [&] { return replication.retention.applied(replication.apply().settings.instance); };
        QVERIFY(eventually([&] { return applied() == replication.trail.end().position; }));
        replication.target().run("INSERT INTO big VALUES (0, 'theirs')");
        replication.startCapture();
        QVERIFY(replication.apply().process.failure().contains("rows that the load did not write"));
        QCOMPARE(replication.target().value("SELECT pad FROM big WHERE n = 0"), "theirs");
    }

    void ldtxsizeSetsTheRowsOfACommit() {
        for (const std::uint64_t rows : {0U, 300U}) {
            Replication replication;
            replication.apply().settings.loadRowsPerCommit = rows;
            replication.source->run("CREATE TABLE t AS SELECT n, repeat('x', 3000) pad FROM " + numbers(1000));
            replication.startCapture();
            replication.awaitCapture();
            replication.start();
            QCOMPARE(replication.target().rows("SELECT count(*) FROM t GROUP BY xmin::text ORDER BY 1"),
                     rows == 0 ? QStringList{"1000"} : QStringList({"100", "300", "300", "300"}));
        }
    }

    void parentsAreLoadedFirst() {
        Replication replication;
        replication.apply().settings.repUser = RepUser::Fire;
        replication.runOnBoth("CREATE TABLE z (id int PRIMARY KEY); CREATE TABLE m (id int PRIMARY KEY REFERENCES z);"
                              "CREATE TABLE a (id int REFERENCES m)");
        replication.source->run("INSERT INTO z SELECT n FROM " + numbers(20000) +
                                "; INSERT INTO m VALUES (20000); INSERT INTO a VALUES (20000)");
        replication.start();
        QCOMPARE(replication.difference("SELECT * FROM a"), "");
    }

    void aReloadThatChildrenForbidAdvisesToNameThem_data() {
        QTest::addColumn<QString>("dbtype");
        QTest::addColumn<QString>("clause");
        QTest::addColumn<QString>("option");
        QTest::newRow("truncate") << "postgresql" << QString() << "T";
        QTest::newRow("delete") << "postgresql" << QString() << "D";
        QTest::newRow("deferred") << "postgresql" << QString("DEFERRABLE") << "T";
        QTest::newRow("cascading") << "postgresql" << QString("ON DELETE CASCADE") << "T";
        QTest::newRow("sqlite") << "sqlite" << QString() << "T";
    }

    void aReloadThatChildrenForbidAdvisesToNameThem() {
        QFETCH(QString, dbtype);
        QFETCH(QString, clause);
        QFETCH(QString, option);
        Replication replication(dbtype, dbtype);
        Replication::Apply& apply = replication.apply();
        apply.settings.repUser = RepUser::Fire;
        replication.runOnBoth("CREATE TABLE team (id int PRIMARY KEY);"
                              "CREATE TABLE player (id int PRIMARY KEY, team int REFERENCES team " +
                              clause + ')');
        replication.source->run("INSERT INTO team VALUES (1); INSERT INTO player VALUES (1, 1)");
        replication.start();
        replication.link.requestLoad({randomId(), {}, "%.team:" + option.toStdString()});
        QCOMPARE(apply.process.failureKind(), ErrorKind::ForeignKey);
        QVERIFY2(apply.process.advice().contains("name the child tables"), qPrintable(apply.process.advice()));

        const LoadRequest both{randomId(), apply.settings.instance, "%.team:T, %.player:T"};
        {
            const ApplyContext context = replication.contextOf(apply);
            ApplySession session(apply.settings, context, {});
            awaitReload(session, both);
        }
        replication.startApply(apply);
        QCOMPARE(replication.difference("SELECT * FROM team, player"), "");
    }

    void aTableIsLoadedAgainOnlyWhenItsOptionChanges() {
        Replication replication("sqlite", "sqlite");
        replication.source->run(
            "CREATE TABLE a (n); CREATE TABLE b (n); INSERT INTO a VALUES (1); INSERT INTO b VALUES (1)");
        replication.start();
        replication.target().run("INSERT INTO a VALUES (9); INSERT INTO b VALUES (9)");
        replication.settings.load = loading("main.a:T, main.%");
        replication.start();
        QCOMPARE(replication.difference("SELECT * FROM a"), "");
        QCOMPARE(replication.target().rows("SELECT n FROM b"), QStringList({"1", "9"}));
    }

    void newAndRecreatedTablesArriveWhole_data() { addBothKinds(); }

    void newAndRecreatedTablesArriveWhole() {
        QFETCH(QString, dbtype);
        Replication replication(dbtype, dbtype);
        replication.source->run("CREATE TABLE old (id int PRIMARY KEY); INSERT INTO old VALUES (1)");
        replication.start();
        replication.source->run("CREATE TABLE fresh (id int PRIMARY KEY); INSERT INTO fresh VALUES (1);"
                                "DROP TABLE old; CREATE TABLE old (id int PRIMARY KEY); INSERT INTO old VALUES (2)");
        QCOMPARE(replication.difference("SELECT * FROM fresh"), "");
        QCOMPARE(replication.difference("SELECT * FROM old"), "");
        replication.source->run("UPDATE fresh SET id = 5");
        QCOMPARE(replication.difference("SELECT * FROM fresh"), "");
    }

    void aLateApplyGetsALoadOfItsOwnUnderWrites_data() { addBothKinds(); }

    void aLateApplyGetsALoadOfItsOwnUnderWrites() {
        QFETCH(QString, dbtype);
        Replication replication(dbtype, dbtype);
        replication.settings.trailFileBytes = 50000;
        replication.source->run(bank());
        replication.start();
        QVERIFY(eventually([&] { return replication.trail.earliest().transaction > 0; }));

        std::jthread writer = keepWriting(*replication.source, transfer);
        Replication::Apply& late = replication.addApply("sqlite");
        replication.startApply(late);
        replication.await(late);
        writer = {};
        for (Replication::Apply* apply : {&replication.apply(), &late}) {
            QCOMPARE(replication.difference("SELECT * FROM account", *apply), "");
            QCOMPARE(replication.difference("SELECT * FROM entry", *apply), "");
            QCOMPARE(apply->process.figures().resolvedCollisions, 0U);
        }
    }

    void reloadsUnderSeveralWritersEndEqual() {
        Replication replication;
        replication.source->run("CREATE TABLE entry (n int)");
        replication.start();
        std::vector<std::jthread> writers(4);
        for (std::jthread& writer : writers)
            writer =
                keepWriting(*replication.source, [](int n) { return QString("INSERT INTO entry VALUES (%1)").arg(n); });
        for (int reload = 0; reload < 8; ++reload) {
            replication.link.requestLoad({randomId(), {}, "%.entry:T"});
            replication.await(replication.apply());
        }
        writers.clear();
        QCOMPARE(replication.difference("SELECT * FROM entry"), "");
    }

    void twoTablesForOneTargetNameAreRefused() {
        Replication replication("postgresql", "sqlite");
        replication.source->run("CREATE SCHEMA a; CREATE TABLE a.b (n int); CREATE TABLE a_b (n int)");
        replication.startCapture();
        replication.startApply(replication.apply());
        QVERIFY(replication.apply().process.failure().contains("Both a.b and public.a_b"));
    }
};

TWINTRAIL_TEST(LoadTest)
#include "load_test.moc"
