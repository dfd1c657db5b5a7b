#include "engine/connectors/idle_pace.h"
#include "tests/warehouses/warehouse_rig.h"

using namespace twintrail;
using namespace twintrail::test;

/// What other databases promise by themselves, and the connectors must make up for here.
class GuaranteesTest : public QObject {
    Q_OBJECT

    using Rig = WarehouseRig;

private Q_SLOTS:
    void initTestCase_data() { addWarehouses(); }
    void cleanupTestCase() { QCOMPARE(Warehouse::grammarErrors(), ""); }

    void duplicatesAndMissingRowsAreNoticedOnEveryPath() {
        Rig rig;
        const auto writer = rig.item();
        rig.transact([&] { writer->queueBulk(rig.series(Operation::Load, 1, 30, {"a"})); });
        using enum ErrorKind;
        QVERIFY(rig.refuses(DuplicateKey, [&] { writer->queue(rig.insert({"30", "b"})); }));
        QVERIFY(rig.refuses(DuplicateKey, [&] { writer->execute(rig.insert({"30", "b"})); }));
        QVERIFY(rig.refuses(DuplicateKey, [&] { writer->queue(rig.update({"1", "a"}, {"2", "b"})); }));
        for (const Operation operation : {Operation::Insert, Operation::Load}) {
            QVERIFY(rig.refuses(DuplicateKey, [&] { writer->queueBulk(rig.series(operation, 30, 60, {"b"})); }));
            std::vector<RowChange> twice = rig.series(operation, 31, 60, {"b"});
            twice.push_back(twice.front());
            QVERIFY(rig.refuses(DuplicateKey, [&] { writer->queueBulk(twice); }));
        }
        for (const Operation operation : {Operation::Update, Operation::Delete}) {
            QVERIFY(rig.refuses(MissingRow, [&] { writer->queueBulk(rig.series(operation, 2, 31, {"b"})); }));
            QVERIFY(rig.refuses(MissingRow, [&] { writer->queue(rig.series(operation, 31, 31, {"b"}).front()); }));
        }
        QCOMPARE(rig.rows("SELECT count(*), max([v]) FROM [item]"), "30|a");

        // A row that is there twice must not make up for one that is missing.
        rig.database->run("INSERT INTO [item] VALUES (2, 'a')");
        QVERIFY(
            errorOf([&] { rig.transact([&] { writer->queueBulk(rig.series(Operation::Update, 2, 31, {"b"})); }); }));
    }

    void anIdleApplyIsToldToLetTheWarehouseSleep() {
        QVERIFY(!IdlePace::of(*Rig().target));
        const auto other = createDatabase("odbc-sqlite");
        QVERIFY(IdlePace::of(*connectorFor("odbc").openTarget(other->settings(), {})) == IdlePace::usual);
    }

    void aKeyIsNotDeclaredOverDuplicates() {
        Rig rig;
        const Column id{.name = "id", .type = {.kind = TypeKind::Integer}, .nullable = false};
        const TableSchema table{.name = rig.name("pair"), .dbtype = "postgresql", .columns = {id}, .key = {0}};
        rig.transact([&] { rig.target->createTable(table); });
        QVERIFY(rig.refuses(ErrorKind::DuplicateKey, [&] {
            rig.writer("pair")->queueBulk(std::vector(9, RowChange{Operation::Load, {}, rig.row({"1"})}));
            rig.target->completeTable(table);
        }));
    }

    void goingBackToASavepointKeepsWhatCameBefore() {
        Rig rig;
        const auto writer = rig.item();
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Insert, 1, 10, {"a"}));
            rig.target->savepoint();
            writer->execute(rig.remove({"1", "a"}));
            QVERIFY(failsAs(ErrorKind::DuplicateKey, [&] { writer->execute(rig.insert({"2", "b"})); }));
            rig.target->rollbackToSavepoint();
            writer->execute(rig.insert({"11", "c"}));
        });
        QCOMPARE(rig.count(), "11");
    }

    void aSecondWriterShutsOutTheFirstEvenInItsTransaction() {
        Rig rig;
        const auto writer = rig.item();
        const auto successor = rig.openAnother();
        Checkpoint claimed;
        QVERIFY(errorOf([&] {
            rig.transact([&] {
                writer->execute(rig.insert({"1", "a"}));
                claimed = successor->claimCheckpoint(Rig::apply);
            });
        }));
        QVERIFY(claimed.revision > rig.checkpoint.revision);
        QCOMPARE(rig.count(), "0");

        rig.openAnother()->claimCheckpoint(Rig::apply);
        successor->begin(Durability::Durable);
        QVERIFY(failsAs(ErrorKind::SecondWriter, [&] {
            successor->commit(Rig::apply, {claimed.revision + 1, "", ""});
        }));
    }

    void aLookAtTheCheckpointDoesNotWaitForEverBehindAnEarlierConnection() {
        Rig rig;
        const auto successor = rig.openAnother();
        rig.target->begin(Durability::Durable);
        const std::optional<Error> error = errorOf([&] { successor->readCheckpoint(Rig::apply); });
        if (rig.warehouse().isSnowflake()) {
            QVERIFY(!error);
        } else {
            QCOMPARE(error.value().kind(), ErrorKind::Busy);
            QCOMPARE(rig.warehouse().sent("statement_timeout").last(), "SET statement_timeout TO 0");
        }
        QVERIFY(successor->claimCheckpoint(Rig::apply).revision > rig.checkpoint.revision);
    }

    void stateAndHeldRowsMayBeLongerThanAVarchar() {
        Rig rig;
        const std::string state = "[" + std::string(200000, ' ') + "]";
        rig.target->begin(Durability::Durable);
        rig.target->putEntry(Rig::apply, "held", {7, std::string(200000, '\0')});
        rig.target->commit(Rig::apply, {rig.checkpoint.revision + 1, "0/1", state});
        QVERIFY(rig.target->readCheckpoint(Rig::apply).value().state == state);
        QVERIFY(rig.target->readEntries(Rig::apply, "held", 0, 9).at(0).content == std::string(200000, '\0'));
    }

    void whatDoesNotFitIsRefusedAndNeverCut() {
        struct Case {
            const char* inRedshift;
            const char* inSnowflake;
            std::string fits;
            std::string fitsNot;
        };
        Rig rig;
        const std::string nines(38, '9');
        for (const Case& each :
             std::vector<Case>{{"varchar(4)", "VARCHAR(2)", "üü", "üü "},
                               {"char(2)", "VARCHAR(2)", "ab", "aü "},
                               {"numeric(4,2)", "NUMBER(4,2)", "99.99", "1.001"},
                               {"numeric(4,2)", "NUMBER(4,2)", "-99.99", "NaN"},
                               {"numeric(38,0)", "NUMBER(38,0)", nines, nines + '9'},
                               {"time", "TIME(9)", "23:59:59.999999", "24:00:00"},
                               {"date", "DATE", "9999-12-31", "infinity"},
                               {"super", "VARIANT", R"(["1e999", 0.5])", "[0.1234567890123456789e5]"},
                               {"super", "VARIANT", '[' + nines + ']', '[' + nines + "9]"}}) {
            const auto writer = rig.itemWith(each.inRedshift, each.inSnowflake);
            for (const int rows : {1, 10}) {
                const auto insert = [&](const std::string& value) {
                    writer->queueBulk(rig.series(Operation::Insert, rows, 2 * rows - 1, {value}));
                };
                QVERIFY2(rig.refuses(ErrorKind::ValueRefused, [&] { insert(each.fitsNot); }), each.fitsNot.c_str());
                rig.transact([&] { insert(each.fits); });
            }
            QCOMPARE(rig.rows("SELECT count(*), [v] FROM [item] GROUP BY 2"), "11|" + qt(each.fits));
        }
    }

    void noStatementIsLargerThanTheWarehouseTakes() {
        Rig rig;
        const auto writer = rig.itemWith("varchar(65535)", "VARCHAR(16777216)");
        const std::string text(60000, 'x');
        std::size_t mostBytes = 0;
        std::size_t mostValues = 0;
        rig.warehouse().standIn().watch([&](const QString&, sql::Parameters& parameters) {
            std::size_t bytes = 0;
            for (const sql::Parameter& parameter : parameters)
                bytes += parameter.value.value_or("").size();
            mostBytes = std::max(mostBytes, bytes);
            mostValues = std::max(mostValues, parameters.size());
        });
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Insert, 1, 300, {text}));
            writer->queueBulk(rig.series(Operation::Insert, 301, 34000, {"a"}));
        });
        QCOMPARE(rig.count(), "34000");
        QVERIFY(mostBytes < 16'000'000);
        QVERIFY(mostValues < (rig.warehouse().isSnowflake() ? 65280U : 32768U));
    }
};

TWINTRAIL_TEST(GuaranteesTest)
#include "guarantees_test.moc"
