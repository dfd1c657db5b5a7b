#include "engine/connectors/ddl_preview.h"
#include "engine/connectors/sql/sql_target.h"
#include "tests/odbc/odbc_rig.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// PostgreSQL without what a warehouse lacks: savepoints, row ids and enforced keys. An index whose name ends in `_key`
/// stands for a key that is only declared. With `commitsDdl` its stage is of text.
class LimitedDialect final : public sql::Dialect {
public:
    LimitedDialect(sql::DialectRef postgres, bool commitsDdl) : postgres_(std::move(postgres)) {
        traits_.hasSavepoints = false;
        traits_.enforcesKeys = false;
        traits_.ddlCommits = commitsDdl;
        traits_.rowsPerInsert = commitsDdl ? 1 : 64;
        traits_.staging = commitsDdl ? sql::Staging::Text : sql::Staging::Typed;
    }

    std::string dbtype() const override { return "limited"; }
    std::string insert(const TableSchema& table, const std::string& columns,
                       std::span<const std::string> rows) const override {
        return postgres_->insert(table, columns, rows);
    }
    ColumnType nearestType(const TableSchema& table, const Column& column, bool isKeyed) const override {
        return postgres_->nearestType(table, column, isKeyed);
    }
    sql::WriteForm writeForm(const Column& column) const override { return postgres_->writeForm(column); }
    sql::ReadForm readForm(const Column& column) const override { return postgres_->readForm(column); }
    std::string addIndex(const TableName& table, const Index& index) const override {
        return Dialect::addIndex(table,
                                 {.name = index.primary ? table.table + "_key" : index.name, .columns = index.columns});
    }

    std::string defaultSchema(sql::Link& link) const override { return postgres_->defaultSchema(link); }
    std::vector<TableName> tablesLike(sql::Link& link, const TableName& name) const override {
        return postgres_->tablesLike(link, name);
    }
    bool hasSchema(sql::Link& link, const std::string& schema) const override {
        return postgres_->hasSchema(link, schema);
    }
    TargetTable describe(sql::Link& link, const TableName& name, bool quiet) const override {
        TableSchema table = *postgres_->describe(link, name, quiet).schema;
        for (Index& index : table.indexes)
            index.unique = index.name.ends_with("_key");
        return {.schema = std::make_shared<const TableSchema>(std::move(table))};
    }

private:
    sql::DialectRef postgres_;
};

template <bool commitsDdl>
std::unique_ptr<Target> openLimited(const ConnectionSettings& settings, std::stop_token stop) {
    odbc::OdbcDatabase database = odbc::openDatabase(settings, odbc::Use::Writing, std::move(stop));
    return sql::openTarget(std::make_shared<LimitedDialect>(database.dialect, commitsDdl), std::move(database.link));
}

constexpr const char* stockTable =
    "CREATE TABLE stock (id integer NOT NULL, code text, amount numeric(6,1) CHECK (amount >= 0));"
    "CREATE INDEX a_key ON stock (id); CREATE INDEX code_key ON stock (code);";

} // namespace

class LimitedTargetTest : public QObject {
    Q_OBJECT

    static TargetRig rigWith(const QString& schema) {
        QFETCH_GLOBAL(bool, commitsDdl);
        return {createDatabase("odbc-postgresql"), commitsDdl ? &openLimited<true> : &openLimited<false>, schema};
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("commitsDdl");
        QTest::newRow("typed stage") << false;
        QTest::newRow("text stage, DDL commits") << true;
    }

    void netChangesGoThroughAStageByOneStatementEach() {
        TargetRig rig = rigWith(QString(stockTable) + R"(
            CREATE TABLE seen (operation text);
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN INSERT INTO seen VALUES (TG_OP); RETURN NULL; END$$;
            CREATE TRIGGER noting AFTER INSERT OR UPDATE OR DELETE ON stock EXECUTE FUNCTION note())");
        const auto writer = rig.writer("stock");
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Insert, 1, 900, {nullptr, "1"}));
            writer->queueBulk(rig.series(Operation::Update, 1, 600, {Value::notSent(), "2.5"}));
            writer->queueBulk(rig.series(Operation::Delete, 501, 800, {nullptr, nullptr}));
        });
        QCOMPARE(rig.rows("SELECT amount, count(*) FROM stock GROUP BY 1 ORDER BY 1"), "1.0|100 2.5|500");
        QCOMPARE(rig.rows("SELECT * FROM seen"), "INSERT UPDATE DELETE");
        for (const Operation operation : {Operation::Update, Operation::Delete})
            QVERIFY(rig.refuses(ErrorKind::MissingRow, [&] {
                writer->queueBulk(rig.series(operation, 1, 501, {nullptr, "3"}));
            }));
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] {
            writer->queueBulk(rig.series(Operation::Update, 1, 99, {nullptr, "3.25"}));
        }));
        rig.transact([&] { writer->queueBulk(rig.series(Operation::Delete, 1, 500, {nullptr, nullptr})); });
        QCOMPARE(rig.rows("SELECT count(*) FROM stock"), "100");
    }

    void declaredKeysAreKeptByEveryWayOfWriting() {
        TargetRig rig =
            rigWith(QString(stockTable) + "INSERT INTO stock SELECT n, 'c' || n, 0 FROM generate_series(1, 50) n");
        const auto writer = rig.writer("stock");
        const auto refusesTwin = [&](const std::function<void()>& work) {
            return rig.refuses(ErrorKind::DuplicateKey, work);
        };
        QVERIFY(refusesTwin([&] { writer->queueBulk(rig.series(Operation::Load, 50, 150, {nullptr, "0"})); }));
        QVERIFY(refusesTwin([&] { writer->queueBulk(rig.series(Operation::Load, 51, 150, {"same", "0"})); }));
        QVERIFY(refusesTwin([&] { writer->queueBulk(rig.series(Operation::Update, 1, 50, {"same", "0"})); }));
        for (const RowChange& change :
             {rig.insert({"1", "new", "0"}), rig.insert({"99", "c1", "0"}), rig.update({"2", "c1", "0"}),
              rig.update({"2", nullptr, nullptr}, {"1", "c2", "0"})}) {
            QVERIFY(refusesTwin([&] { writer->queue(change); }));
            QVERIFY(refusesTwin([&] { writer->execute(change); }));
        }
        QCOMPARE(rig.rows("SELECT count(DISTINCT id), count(DISTINCT code), count(*) FROM stock"), "50|50|50");
    }

    void aKeyIsCheckedWhenALoadIsComplete() {
        TargetRig rig = rigWith({});
        const TableRef table = foreignTable(rig.name("made"), {{.name = "id", .type = {TypeKind::Integer}}}, {0});
        rig.transact([&] { rig.target->createTable(*table); });
        rig.transact([&] { rig.writer("made", table)->queueBulk(std::vector(2, rig.insert({"1"}))); });
        QVERIFY(rig.refuses(ErrorKind::DuplicateKey, [&] { rig.target->completeTable(*table); }));
        rig.database->run("DELETE FROM made");
        for (int run = 0; run < 2; ++run)
            rig.transact([&] { rig.target->completeTable(*table); });
        QCOMPARE(rig.describe("made").schema->key, table->key);
    }

    void goingBackToASavepointRepeatsWhatCameBeforeIt() {
        TargetRig rig = rigWith(stockTable);
        const auto writer = rig.writer("stock");
        rig.transact([&] {
            writer->queueBulk(rig.series(Operation::Insert, 1, 100, {nullptr, "1"}));
            rig.target->putEntry(TargetRig::apply, "held", {1, "kept"});
            for (const RowChange& refused : {rig.insert({"101", nullptr, "-1"}), rig.insert({"1", nullptr, "0"})}) {
                writer->queue(rig.update({"2", "before", "2"}));
                rig.target->savepoint();
                QCOMPARE(writer->execute(rig.remove({"3", nullptr, nullptr})), 1U);
                QVERIFY(errorOf([&] { writer->execute(refused); }));
                rig.target->rollbackToSavepoint();
            }
            rig.target->savepoint();
            QVERIFY(errorOf([&] { writer->execute(rig.insert({"101", nullptr, "-1"})); }));
            rig.target->rollbackToSavepoint();
            QCOMPARE(rig.rows("SELECT count(*) FROM stock"), "0");
        });
        QCOMPARE(rig.rows("SELECT count(*), sum(amount), max(code) FROM stock"), "100|101.0|before");
        QCOMPARE(rig.target->readEntries(TargetRig::apply, "held", 0, 9).size(), 1U);
    }

    void aTransactionTooLargeToRepeatFailsAsAWhole() {
        TargetRig rig = rigWith("CREATE TABLE bulky (v text)");
        const auto writer = rig.writer("bulky");
        const RowChange large = rig.insert({std::string(33U << 20, 'x')});
        QVERIFY(rig.refuses(ErrorKind::Unsupported, [&] {
            for (const RowChange& change : {large, large, rig.insert({"beyond"})})
                writer->execute(change);
            rig.target->savepoint();
            writer->execute(rig.insert({"undone"}));
            rig.target->rollbackToSavepoint();
        }));
        QCOMPARE(rig.rows("SELECT count(*) FROM bulky"), "0");
    }

    void oneOfTwinsIsHitWithoutARowId() {
        TargetRig rig = rigWith(
            "CREATE TABLE tally (a integer, b text, own text);"
            "INSERT INTO tally VALUES (1, NULL, 'x'), (1, NULL, 'x'), (1, NULL, 'x'), (1, NULL, 'x'), (2, 'b', 'y')");
        const TableRef table = rig.describe("tally").schema;
        const auto writer = rig.target->writer({.source = table, .target = table, .columns = {{0, 0}, {1, 1}}});
        rig.transact([&] {
            writer->queue(rig.remove({"1", nullptr, nullptr}));
            writer->queue(rig.update({"1", nullptr, nullptr}, {"3", "c", nullptr}));
            writer->queue(rig.update({"2", "b", nullptr}, {"2", "d", nullptr}));
            QCOMPARE(writer->execute(rig.remove({"7", nullptr, nullptr})), 0U);
        });
        QCOMPARE(rig.rows("SELECT * FROM tally ORDER BY a"), "1|NULL|x 1|NULL|x 2|d|y 3|c|x");
    }

    void theExactOneIsHitOfRowsThatACollationTakesForTwins() {
        if (createDatabase("postgresql")->rows("SELECT 1 FROM pg_collation WHERE collprovider = 'i' LIMIT 1").isEmpty())
            QSKIP("This PostgreSQL is built without ICU, so it has no such collation.");
        TargetRig rig =
            rigWith("CREATE COLLATION loose (provider = icu, locale = 'en-u-ks-level1', deterministic = false);"
                    "CREATE TABLE word (v text COLLATE loose, padded char(3) COLLATE loose, own integer);"
                    "INSERT INTO word VALUES ('A', 'x', 1), ('a', 'X', 2), ('a', 'x', 3), ('á', 'x', 4)");
        const TableRef table = rig.describe("word").schema;
        const auto writer = rig.target->writer({.source = table, .target = table, .columns = {{0, 0}, {1, 1}}});
        rig.transact([&] {
            writer->queue(rig.remove({"a", "x", nullptr}));
            writer->queue(rig.update({"á", "x", nullptr}, {"b", "x", nullptr}));
        });
        QCOMPARE(rig.rows("SELECT v, own FROM word ORDER BY own"), "A|1 a|2 b|4");
    }

    void anIdentityThatNoUpdateMaySetIsChangedByAnInsert() {
        TargetRig rig = rigWith("CREATE TABLE numbered (id integer GENERATED ALWAYS AS IDENTITY, v text, w text);"
                                "CREATE INDEX numbered_key ON numbered (id)");
        const auto writer = rig.writer("numbered");
        rig.transact([&] {
            writer->queue(rig.insert({"5", "a", "kept"}));
            writer->queue(rig.update({"5", "b", Value::notSent()}));
            writer->queue(rig.update({"5", nullptr, nullptr}, {"9", "c", Value::notSent()}));
        });
        QCOMPARE(rig.rows("SELECT * FROM numbered"), "9|c|kept");
    }

    void aChangeOfSeveralStatementsIsUndoneOrFinished() {
        TargetRig rig = rigWith("CREATE TABLE swap (a text, b text); INSERT INTO swap VALUES ('was a', NULL)");
        const ColumnType text{TypeKind::Text};
        const SchemaChange change{
            foreignTable(rig.name("swap"), {{.name = "a", .type = text}, {.name = "b", .type = text}}),
            foreignTable(rig.name("swapped"),
                         {{.name = "b", .type = text}, {.name = "a", .type = text, .nullable = false}}),
            {0, 1}};
        QCOMPARE(dynamic_cast<DdlPreview&>(*rig.target).statementsToAlter(change).size(), 6U);
        QVERIFY(rig.refuses(ErrorKind::ValueRefused, [&] { rig.target->alterTable(change); }));
        const bool commits = rig.target->ddlCommits();
        QCOMPARE(rig.rows("SELECT a FROM swap"), commits ? "NULL" : "was a");

        rig.database->run(commits ? "UPDATE swap SET a = 'was b'" : "UPDATE swap SET b = 'was b'");
        rig.target = rig.openAnother();
        rig.checkpoint = rig.target->claimCheckpoint(TargetRig::apply);
        // The last statement commits, and the checkpoint does not follow.
        rig.target->begin(Durability::Durable);
        commits ? rig.target->finishAlteration(change) : rig.target->alterTable(change);
        rig.target->rollback();
        rig.transact([&] { commits ? rig.target->finishAlteration(change) : rig.target->alterTable(change); });
        QCOMPARE(rig.rows("SELECT a, b FROM swapped"), "was b|was a");
        QCOMPARE(rig.rows("SELECT count(*) FROM twintrail_ledger"), "0");
    }

    void aReplacedConnectionCommitsNoRowByWayOfDdl() {
        TargetRig rig = rigWith(stockTable);
        rig.openAnother()->claimCheckpoint(TargetRig::apply);
        QVERIFY(rig.refuses(ErrorKind::SecondWriter, [&] {
            rig.writer("stock")->queue(rig.insert({"1", "a", "1"}));
            rig.target->runStatement("CREATE TABLE more (v integer)");
        }));
        QCOMPARE(rig.rows("SELECT count(*), to_regclass('more') FROM stock"), "0|NULL");
    }
};

TWINTRAIL_TEST(LimitedTargetTest)
#include "limited_target_test.moc"
