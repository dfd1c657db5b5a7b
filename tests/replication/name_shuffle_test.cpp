#include "engine/apply/recovery.h"
#include "engine/model/text.h"
#include "tests/replication/replication.h"

#include <random>

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// Creates, fills, renames and drops tables under a few names. They have no key, so a row that comes twice stays.
class NameShuffler {
public:
    /// `filler` is the default of the columns that it adds; if empty, it adds none.
    NameShuffler(TestDatabase& database, QString filler, unsigned seed)
        : database_(database), filler_(std::move(filler)), random_(seed) {}

    const QStringList& tables() const { return used_; }
    int below(qsizetype limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    void step() {
        const int choice = used_.isEmpty() ? below(2) : below(9);
        const QString number = QString::number(++steps_);
        if (choice == 0 && !free_.isEmpty()) {
            database_.run("CREATE TABLE " + move(free_, used_) + " (n int)");
        } else if (choice == 1 && !free_.isEmpty()) {
            database_.run("CREATE TABLE " + move(free_, used_) + " AS SELECT " + number + " AS n");
        } else if (choice == 2) {
            database_.run("DROP TABLE " + move(used_, free_));
        } else if (choice <= 4 && !free_.isEmpty()) {
            const QString name = free_.takeAt(below(free_.size()));
            database_.run("ALTER TABLE " + move(used_, free_) + " RENAME TO " + name);
            used_ += name;
        } else if (choice == 5 && !filler_.isEmpty()) {
            database_.run("ALTER TABLE " + used_[below(used_.size())] + " ADD c" + number + " int DEFAULT " + filler_);
        } else {
            database_.run("INSERT INTO " + used_[below(used_.size())] + " (n) VALUES (" + number + ")");
        }
    }

private:
    QString move(QStringList& from, QStringList& to) { return to.emplace_back(from.takeAt(below(from.size()))); }

    TestDatabase& database_;
    QString filler_;
    std::mt19937 random_;
    QStringList free_{"a", "b", "c", "d"};
    QStringList used_;
    int steps_ = 0;
};

/// As the supervisor does with a capture that DDL has kept from a table.
void restartWhileBusy(Replication& replication) {
    const std::uint64_t ticket = replication.link.requestCatchUp();
    while (eventually([&] { return replication.capture.hasFailed() || replication.link.caughtUpAt(ticket); }) &&
           replication.capture.hasFailed() && replication.capture.failureKind() == ErrorKind::Busy)
        replication.startCapture();
}

} // namespace

/// A seeded history of DDL, while the capture stops and starts, looks at the catalogue, and reloads.
class NameShuffleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tablesThatTradeNamesEndEqual_data() {
        QTest::addColumn<QString>("dbtype");
        QTest::addColumn<bool>("carriesDdl");
        for (const char* dbtype : {"postgresql", "mysql", "sqlite"})
            QTest::newRow(dbtype) << dbtype << true;
        QTest::newRow("without-ddlinclude") << "postgresql" << false;
    }

    void tablesThatTradeNamesEndEqual() {
        QFETCH(QString, dbtype);
        QFETCH(bool, carriesDdl);
        Replication replication(dbtype, "sqlite");
        // In MySQL, the target is another schema of the same server.
        replication.settings.dml = replication.settings.load =
            replication.settings.ddl = {MaskList(replication.source->defaultSchema() + ".%"), {}};
        if (!carriesDdl)
            replication.settings.ddl = {};
        Replication::Apply& reloading = replication.addApply(dbtype);
        const QString filler = dbtype == "postgresql" ? "floor(random() * 100)" : "7";
        NameShuffler shuffler(*replication.source, carriesDdl ? filler : QString(),
                              static_cast<unsigned>(qEnvironmentVariableIntValue("TWINTRAIL_TEST_SEED")));
        const auto shuffle = [&] {
            for (int steps = shuffler.below(12); steps > 0; --steps) {
                shuffler.step();
                // Makes the capture look at the catalogue.
                replication.link.requestCatchUp();
            }
        };
        for (int round = 0; round < 20; ++round) {
            replication.capture.stop();
            shuffle();
            {
                const std::jthread starter([&] { replication.startCapture(); });
                shuffle();
            }
            if (round == 0) {
                replication.startApply(replication.apply());
                replication.startApply(reloading);
            } else if (shuffler.below(3) == 0) {
                const LoadRequest request{randomId(), reloading.settings.instance,
                                          shuffler.below(2) ? "%.%:T" : "%.a:R"};
                reloading.link.send([&](ApplySession& session) { awaitReload(session, request); }, {});
            }
            shuffle();
            if (round % 3 != 1)
                continue;
            restartWhileBusy(replication);
            for (const QString& table : shuffler.tables()) {
                QCOMPARE(replication.difference("SELECT * FROM " + table), "");
                QCOMPARE(replication.difference("SELECT * FROM " + table, reloading), "");
            }
        }
    }
};

TWINTRAIL_TEST(NameShuffleTest)
#include "name_shuffle_test.moc"
