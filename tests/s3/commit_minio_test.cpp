#include "tests/engine_support/dba.h"
#include "tests/s3/faulty_proxy.h"
#include "tests/s3/test_bucket.h"

#include <QRandomGenerator>
#include <QSet>

namespace twintrail::test {
namespace {

/// One transaction with the row `id` in two tables.
void commitNote(Target& target, std::uint64_t revision, int id) {
    target.begin(Durability::Durable);
    insertNote(target, noteTable("a"), id);
    insertNote(target, noteTable("b"), id);
    target.commit("apply", {revision, "", std::to_string(id)});
}

QList<int> idsIn(TestBucket& bucket, const QString& folder) {
    QList<int> ids;
    for (const QJsonObject& line : bucket.objects(folder))
        ids << line["row"]["id"].toInt();
    return ids;
}

QList<int> upTo(std::uint64_t last) {
    QList<int> numbers(static_cast<qsizetype>(last));
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

std::optional<ErrorKind> kindOf(const std::function<void()>& action) {
    const std::optional<Error> error = errorOf(action);
    return error ? std::optional(error->kind()) : std::nullopt;
}

} // namespace

class BucketCommitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void survivesAnEndAtEveryRequest_data() {
        QTest::addColumn<bool>("arrives");
        QTest::newRow("before it arrives") << false;
        QTest::newRow("before its answer") << true;
    }

    void survivesAnEndAtEveryRequest() {
        QFETCH(bool, arrives);
        FaultyProxy proxy;
        TestBucket bucket;
        const auto first = bucket.open();
        first->claimCheckpoint("apply");
        std::uint64_t revision = 1;
        commitNote(*first, revision, 1);
        int cut = 0;
        for (bool wasCut = true; wasCut; ++cut) {
            std::stop_source end;
            int seen = 0;
            proxy.follow([&](const HttpRequest& request) {
                if (seen++ < cut)
                    return FaultyProxy::pass(request);
                if (end.request_stop() && arrives)
                    FaultyProxy::pass(request);
                return QByteArray();
            });
            wasCut = errorOf([&] {
                         const auto target = bucket.open({{"endpoint", proxy.endpoint()}}, end.get_token());
                         target->claimCheckpoint("apply");
                         commitNote(*target, revision + 1, static_cast<int>(revision + 1));
                     }).has_value();
            proxy.dropAll();

            const QStringList shown = bucket.keys("s.");
            revision = bucket.open()->claimCheckpoint("apply").revision;
            const QStringList files = bucket.keys("s.");
            QCOMPARE(files.size(), static_cast<qsizetype>(2 * revision));
            QVERIFY(std::ranges::includes(files, shown));
            QCOMPARE(bucket.keys("_twintrail/"), QStringList{"_twintrail/checkpoint"});
        }
        QVERIFY(cut > 15 && revision > 5);
        QCOMPARE(idsIn(bucket, "s.a"), upTo(revision));
        QCOMPARE(idsIn(bucket, "s.b"), upTo(revision));
    }

    void repeatsEveryRequestThatFailsInPassing_data() {
        QTest::addColumn<bool>("arrives");
        QTest::addColumn<QByteArray>("answer");
        QTest::newRow("lost answer") << true << QByteArray();
        QTest::newRow("slow down") << false << FaultyProxy::refusal(503, "SlowDown");
        QTest::newRow("error after 200") << false << FaultyProxy::refusal(200, "InternalError");
    }

    void repeatsEveryRequestThatFailsInPassing() {
        QFETCH(bool, arrives);
        QFETCH(QByteArray, answer);
        QSet<QByteArray> failed;
        FaultyProxy proxy;
        TestBucket bucket({{"endpoint", proxy.endpoint()}});
        proxy.follow([&](const HttpRequest& request) {
            const QByteArray name = request.method + request.target + request.body;
            if (failed.contains(name))
                return FaultyProxy::pass(request);
            failed << name;
            if (arrives)
                FaultyProxy::pass(request);
            return answer;
        });
        const auto target = bucket.open();
        target->claimCheckpoint("apply");
        commitNote(*target, 1, 1);
        commitNote(*target, 2, 2);
        QCOMPARE(idsIn(bucket, "s.a") + idsIn(bucket, "s.b"), (QList{1, 2, 1, 2}));
    }

    void refusesWritesThatArriveLate() {
        std::vector<HttpRequest> delayed;
        FaultyProxy proxy;
        TestBucket bucket;
        const auto first = bucket.open({{"endpoint", proxy.endpoint()}});
        first->claimCheckpoint("apply");
        proxy.follow([&](const HttpRequest& request) {
            delayed.push_back(request);
            return request.headers.contains("if-match") ? FaultyProxy::refusal(403, "AccessDenied")
                                                        : FaultyProxy::pass(request);
        });
        QVERIFY(errorOf([&] { commitNote(*first, 1, 7); }));
        proxy.follow(FaultyProxy::pass);
        first->rollback();
        QCOMPARE(kindOf([&] { commitNote(*first, 1, 7); }), ErrorKind::Connection);

        const auto second = bucket.open();
        QCOMPARE(second->claimCheckpoint("apply").revision, 0U);
        for (const HttpRequest& request : delayed)
            FaultyProxy::pass(request);
        commitNote(*second, 1, 1);
        QCOMPARE(bucket.open()->claimCheckpoint("apply").state, "1");
        QCOMPARE(idsIn(bucket, "s.a"), upTo(1));
        QCOMPARE(bucket.keys("_twintrail/staged"), QStringList());
    }

    void shutsOutAnEarlierWriter_data() {
        QTest::addColumn<QString>("conditions");
        for (const char* treatment : {"honoured", "ignored", "refused"})
            QTest::newRow(treatment) << treatment;
    }

    void shutsOutAnEarlierWriter() {
        QFETCH(QString, conditions);
        FaultyProxy proxy;
        TestBucket bucket({{"endpoint", proxy.endpoint()}});
        proxy.follow([&](HttpRequest request) {
            if (conditions == "honoured")
                return FaultyProxy::pass(request);
            const bool hadOne = request.headers.remove("if-match") + request.headers.remove("if-none-match") > 0;
            return hadOne && conditions == "refused" ? FaultyProxy::refusal(501, "NotImplemented")
                                                     : MinioServer::shared().send(request);
        });
        const auto first = bucket.open();
        const auto second = bucket.open();
        QCOMPARE(std::ranges::count(first->checkPrerequisites(), Check::Result::Warning, &Check::result),
                 conditions == "honoured" ? 0 : 1);
        first->claimCheckpoint("apply");
        commitNote(*first, 1, 1);
        second->claimCheckpoint("apply");
        QCOMPARE(kindOf([&] { commitNote(*first, 2, 7); }), ErrorKind::SecondWriter);
        QCOMPARE(kindOf([&] { commitNote(*second, 3, 7); }), ErrorKind::SecondWriter);
        second->rollback();
        commitNote(*second, 2, 2);
        QCOMPARE(idsIn(bucket, "s.a"), upTo(2));
    }

    void keepsAPrefixForOneApplyAndNeverWritesOver() {
        TestBucket bucket;
        const auto target = bucket.open();
        target->claimCheckpoint("apply");
        commitNote(*target, 1, 1);
        QCOMPARE(kindOf([&] { bucket.open()->claimCheckpoint("other"); }), ErrorKind::Refused);
        QCOMPARE(kindOf([&] { bucket.open()->unprepare(); }), ErrorKind::Refused);
        bucket.open()->release("other");
        commitNote(*target, 2, 2);

        target->release("apply");
        target->release("apply");
        QVERIFY(!target->readCheckpoint("apply"));
        QCOMPARE(target->claimCheckpoint("apply").state, "");
        commitNote(*target, 1, 3);

        bucket.put("_twintrail/checkpoint", "{");
        QCOMPARE(
            unlessItHolds(errorOf([&] { target->claimCheckpoint("apply"); }).value().what(), {"checkpoint is damaged"}),
            "");
        bucket.remove("_twintrail/checkpoint");
        target->claimCheckpoint("apply");
        commitNote(*target, 1, 4);
        QCOMPARE(idsIn(bucket, "s.b"), upTo(4));
        target->release("apply");
        target->unprepare();
        QCOMPARE(bucket.keys("_twintrail"), QStringList());
    }

    void refusesANewerManifestUntouched() {
        QByteArrayList writes;
        FaultyProxy proxy;
        TestBucket bucket;
        const auto earlier = bucket.open();
        earlier->claimCheckpoint("apply");
        commitNote(*earlier, 1, 1);
        const QByteArray known = bucket.file("_twintrail/checkpoint");
        const QByteArray newer = R"({"version":2,"writer":"of another form"})";
        bucket.put("_twintrail/checkpoint", newer);
        QCOMPARE(kindOf([&] { commitNote(*earlier, 2, 7); }), ErrorKind::SecondWriter);
        QCOMPARE(bucket.file("_twintrail/checkpoint"), newer);

        proxy.follow([&](const HttpRequest& request) {
            if (request.method != "GET")
                writes << request.target;
            return FaultyProxy::pass(request);
        });
        const auto target = bucket.open({{"endpoint", proxy.endpoint()}});
        const std::vector<std::function<void()>> calls{
            [&] { target->prepare(); }, [&] { target->readCheckpoint("apply"); },
            [&] { target->claimCheckpoint("apply"); }, [&] { target->release("apply"); }, [&] { target->unprepare(); }};
        for (const std::function<void()>& call : calls)
            QCOMPARE(unlessItHolds(errorOf(call).value().what(), {"newer Twintrail"}), "");
        QCOMPARE(unlessItHolds(qt(target->checkPrerequisites().back().text), {"newer Twintrail"}), "");
        proxy.follow(FaultyProxy::pass);
        QCOMPARE(writes, QByteArrayList());

        bucket.put("_twintrail/checkpoint", known);
        commitNote(*target, target->claimCheckpoint("apply").revision + 1, 2);
        QCOMPARE(idsIn(bucket, "s.a"), upTo(2));
    }

    void refusesANewPrefixThatIsNestedWithAnotherApplys() {
        TestBucket bucket;
        const std::string own = TestBucket::prefix;
        const auto refusalOf = [&](const std::string& prefix) {
            const std::optional<Error> error = errorOf([&] { bucket.open({{"prefix", prefix}})->prepare(); });
            return error ? qt(error->what()) : QString();
        };
        const auto target = bucket.open();
        target->claimCheckpoint("apply");
        QCOMPARE(refusalOf(own + "inner") + refusalOf("out"), "");
        commitNote(*target, 1, 1);
        for (const char* inner : {"inner", "s.a", "_schemas/deep/er"})
            QCOMPARE(unlessItHolds(refusalOf(own + inner), {"lies inside", qt(own + ", to which")}), "");
        for (const char* outer : {"out", ""})
            QCOMPARE(unlessItHolds(refusalOf(outer), {"holds", qt(own + ", to which")}), "");
        QCOMPARE(refusalOf(own) + refusalOf("out/beside") + refusalOf("out/a b") + refusalOf("ou"), "");

        // Two that are nested already go on.
        const auto outer = bucket.open({{"prefix", ""}});
        outer->claimCheckpoint("apply");
        commitNote(*outer, 1, 1);
        QCOMPARE(refusalOf(own) + refusalOf(""), "");
        QVERIFY(refusalOf("ou").contains("lies inside"));
        outer->release("apply");
        target->release("apply");
        QCOMPARE(refusalOf(own + "inner") + refusalOf("out"), "");
    }

    void stopsIfACommittedFileIsGone() {
        FaultyProxy proxy;
        TestBucket bucket;
        proxy.follow([](const HttpRequest& request) {
            return request.headers.contains("x-amz-copy-source") ? FaultyProxy::refusal(403, "AccessDenied")
                                                                 : FaultyProxy::pass(request);
        });
        const auto target = bucket.open({{"endpoint", proxy.endpoint()}});
        target->claimCheckpoint("apply");
        QCOMPARE(kindOf([&] { commitNote(*target, 1, 1); }), ErrorKind::NotPrepared);
        bucket.remove(bucket.keys("_twintrail/staged/").last());
        QCOMPARE(unlessItHolds(errorOf([&] { bucket.open()->claimCheckpoint("apply"); }).value().what(),
                               {"s.b/", "is gone"}),
                 "");
    }

    void stagesAHugeTransactionOutOfSight_data() {
        QTest::addColumn<QString>("compression");
        for (const char* compression : {"gzip", "zstd"})
            QTest::newRow(compression) << compression;
    }

    void stagesAHugeTransactionOutOfSight() {
        QFETCH(QString, compression);
        constexpr int rollSize = 1500000;
        constexpr int rows = 4000;
        TestBucket bucket({{"rollsize", std::to_string(rollSize)}, {"compression", compression.toStdString()}});
        const auto target = bucket.open();
        target->claimCheckpoint("apply");
        const TableMapping busy = noteTable("busy");
        QRandomGenerator random(1);
        const auto noise = [&] {
            std::string letters(1000, 0);
            std::ranges::generate(letters, [&] { return static_cast<char>(random.bounded('a', 'z')); });
            return letters;
        };
        const auto write = [&] {
            target->begin(Durability::Durable);
            for (int id = 1; id <= rows; ++id) {
                insertNote(*target, busy, id, noise());
                if (id % 100 == 0)
                    insertNote(*target, noteTable("quiet"), id);
            }
        };
        write();
        QVERIFY(bucket.keys("_twintrail/staged/").size() > 2);
        QCOMPARE(bucket.keys("s."), QStringList());
        target->rollback();
        write();
        target->commit("apply", {1, "", "state"});
        QCOMPARE(idsIn(bucket, "s.busy"), upTo(rows));
        for (const QString& key : bucket.keys("s.busy/"))
            QVERIFY(bucket.file(key).size() < rollSize + 1200);
        QCOMPARE(bucket.keys("s.quiet/").size(), 1);
        QCOMPARE(bucket.keys("_twintrail/staged/"), QStringList());
    }

    void sweepsMoreThanOnePage() {
        FaultyProxy proxy;
        TestBucket bucket({{"endpoint", proxy.endpoint()}});
        for (int number = 1; number <= 5; ++number)
            bucket.put(QString("_twintrail/staged/0-x-%1").arg(number), "left over");
        bucket.put("_twintrail/staged/9-later-1", "of a writer that took over");
        proxy.follow([](HttpRequest request) {
            // Only the first page is made short, so the next is asked for under the connector's own signature.
            if (request.target.contains("max-keys") || request.target.contains("continuation"))
                return FaultyProxy::pass(request);
            request.target.replace("&prefix=", "&max-keys=2&prefix=");
            return MinioServer::shared().send(request);
        });
        bucket.open()->claimCheckpoint("apply");
        QCOMPARE(bucket.keys("_twintrail/staged/"), QStringList{"_twintrail/staged/9-later-1"});
    }
};

TWINTRAIL_TEST(BucketCommitTest)

} // namespace twintrail::test

#include "commit_minio_test.moc"
