#include "engine/connectors/registry.h"
#include "tests/replication/replication.h"

#include <atomic>

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// While it is set, the next read of a snapshot gives its rows and then times out.
std::atomic<bool> nextReadTimesOut = false;

void timeOutIfDue() {
    if (nextReadTimesOut.exchange(false))
        throw Error(ErrorKind::Busy, "A lock was not granted.");
}

class LockedSnapshot final : public Snapshot {
public:
    explicit LockedSnapshot(std::unique_ptr<Snapshot> real) : real_(std::move(real)) {}

    const std::vector<TableRef>& tables() const override { return real_->tables(); }
    std::string token() const override { return real_->token(); }
    Lsn horizon() const override { return real_->horizon(); }
    std::vector<TablePart> split(const TableRef& table, std::uint64_t bytes) override {
        return real_->split(table, bytes);
    }
    void read(const TablePart& part, const RowConsumer& consume, std::stop_token stop) override {
        real_->read(part, consume, std::move(stop));
        timeOutIfDue();
    }
    void readByKey(const TableRef& table, std::span<const std::string> keys, const RowConsumer& consume) override {
        real_->readByKey(table, keys, consume);
        timeOutIfDue();
    }

private:
    std::unique_ptr<Snapshot> real_;
};

class LockedStream final : public ChangeStream {
public:
    explicit LockedStream(std::unique_ptr<ChangeStream> real) : real_(std::move(real)) {}

    const StreamEvent& next(std::chrono::milliseconds patience) override { return real_->next(patience); }
    void confirm(const SourcePosition& position) override { real_->confirm(position); }
    void keepAlive() override { real_->keepAlive(); }
    std::unique_ptr<Snapshot> takeSnapshot(std::span<const TableName> tables) override {
        return std::make_unique<LockedSnapshot>(real_->takeSnapshot(tables));
    }

private:
    std::unique_ptr<ChangeStream> real_;
};

class LockedSource final : public Source {
public:
    using Names = std::span<const TableName>;

    explicit LockedSource(std::unique_ptr<Source> real) : real_(std::move(real)) {}

    std::vector<Check> checkPrerequisites() override { return real_->checkPrerequisites(); }
    std::string prepareScript() override { return real_->prepareScript(); }
    void prepare() override { real_->prepare(); }
    void unprepare() override { real_->unprepare(); }
    std::vector<TableSummary> listTables() override { return real_->listTables(); }
    std::vector<TableRef> describe(Names tables) override { return real_->describe(tables); }
    std::vector<Check> checkTables(Names tables) override { return real_->checkTables(tables); }
    std::string trackScript(const std::string& id, Names tables) override { return real_->trackScript(id, tables); }
    Tracking track(const std::string& id, Names tables) override { return real_->track(id, tables); }
    void watchSchema(const std::string& id, const TableSelection& tables) override { real_->watchSchema(id, tables); }
    SourcePosition startAtPresent(const std::string& id) override { return real_->startAtPresent(id); }
    void release(const std::string& id) override { real_->release(id); }
    Lsn markPresent(const std::string& id) override { return real_->markPresent(id); }
    std::uint64_t retainedBytes(const std::string& id) override { return real_->retainedBytes(id); }
    bool snapshotSaw(const std::string& token, const SourceTransaction& transaction) override {
        return real_->snapshotSaw(token, transaction);
    }
    std::unique_ptr<ChangeStream> openStream(const std::string& id, const SourcePosition& from) override {
        return std::make_unique<LockedStream>(real_->openStream(id, from));
    }

private:
    std::unique_ptr<Source> real_;
};

const Connector& lockedSqlite() {
    static const Connector connector = [] {
        Connector locked = connectorFor("sqlite");
        locked.openSource = [](const ConnectionSettings& settings, std::stop_token stop) -> std::unique_ptr<Source> {
            return std::make_unique<LockedSource>(connectorFor("sqlite").openSource(settings, std::move(stop)));
        };
        return locked;
    }();
    return connector;
}

} // namespace

/// A capture outlasts a lock timeout between transactions, so none may leave its work half done.
class LockTimeoutsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLoadThatTimesOutBringsNoRowTwice() {
        Replication replication("sqlite", "sqlite");
        replication.settings.connector = &lockedSqlite();
        // More chunks than a load holds in memory, so that some are in the trail before the timeout.
        replication.source->run("CREATE TABLE item AS SELECT n, hex(zeroblob(500)) AS filler FROM " + numbers(8000));
        nextReadTimesOut = true;
        replication.startCapture();
        const RunningProcess& capture = replication.capture;
        QVERIFY(eventually([&] { return capture.hasFailed() || capture.incidents().contains("not granted"); }));
        if (capture.hasFailed()) {
            QCOMPARE(capture.failureKind(), ErrorKind::Busy);
            replication.startCapture();
        }

        replication.startApply(replication.apply());
        QCOMPARE(replication.difference("SELECT n FROM item"), "");
    }

    void aSchemaChangeFollowsARereadThatTimedOut() {
        Replication replication("sqlite", "sqlite");
        replication.settings.connector = &lockedSqlite();
        replication.settings.ddl = replication.settings.dml;
        replication.source->run("CREATE TABLE item (id integer PRIMARY KEY); INSERT INTO item VALUES (1)");
        replication.start();
        nextReadTimesOut = true;
        const std::string key = encodeRow(std::array{Value{ValueTag::Integer, "1"}});
        replication.link.requestReread({replication.apply().settings.instance, {"main", "item"}, {key}});
        QVERIFY(eventually([&] { return replication.capture.incidents().contains("not granted"); }));

        replication.source->run("ALTER TABLE item ADD note text; INSERT INTO item VALUES (2, 'new')");
        QCOMPARE(replication.difference("SELECT * FROM item"), "");
    }
};

TWINTRAIL_TEST(LockTimeoutsTest)
#include "lock_timeouts_test.moc"
