#include "engine/notify/outbox.h"
#include "tests/notify/receivers.h"
#include "tests/notify/served_workspace.h"
#include "tests/support/postgres_server.h"
#include "tests/support/test.h"

namespace twintrail::test {
namespace {

using namespace std::chrono_literals;

Notification about(const std::string& topic, Severity severity = Severity::Warning) {
    return {.incident = {.severity = severity, .topic = topic}};
}

bool isTold(const LoopbackReceiver& hook, const QString& text) {
    return eventually([&] {
        return std::ranges::any_of(hook.events(),
                                   [&](const QJsonObject& event) { return event["text"].toString().contains(text); });
    });
}

void ignore(const std::string& /*complaint*/) {}

} // namespace

class IncidentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFailureIsSentOnceAndAgainWhenItIsFinal() {
        const LoopbackReceiver named;
        const LoopbackReceiver other;
        ServedWorkspace served;
        served.done("notification add name=named severity=error url=" + named.url());
        served.done("notification add name=other url=" + other.url());
        served.done("notification add name=screen type=desktop");
        served.replicate({"notification=screen, NAMED", "restartattempts=3", "restartdelay=0"});
        served.collide();
        QVERIFY(isTold(named, "apply 1 (shop) has failed for good") && isTold(other, "failed for good"));

        QCOMPARE(named.events().size(), 2);
        QCOMPARE(named.events().first()["FailedForGood"], false);
        QCOMPARE(named.events().last()["Count"], 4);
        QCOMPARE(other.events().size(), 1);
        for (const Received& request : named.received())
            QVERIFY2(!request.content.contains("confidential"), request.content);

        qsizetype collected = 0;
        QVERIFY(eventually([&] {
            collected += served.done("notification collect").json["Notifications"].toArray().size();
            return collected == 2;
        }));
        QCOMPARE(served.incidents("process=apply id=1 severity=error").size(), 1);
        QVERIFY(served.incidents("process=apply id=2").isEmpty());
        QVERIFY(served.incidents("process=capture severity=error").isEmpty());

        QVERIFY(served.send("alter process=apply id=1 notification=nobody").text.contains("no channel named nobody"));
        QVERIFY(served.done("notification remove name=named").json["Warnings"][0].toString().contains("Apply 1"));
    }

    void aFailedDeliveryIsShownAndRetriedAndHoldsUpNothing() {
        LoopbackReceiver flaky;
        LoopbackReceiver silent;
        flaky.answerWith(503);
        silent.answerWith(LoopbackReceiver::silence);
        ServedWorkspace served;
        served.done("notification add name=flaky url=" + flaky.url());
        served.done("notification add name=silent url=" + silent.url());
        served.replicate({"restartattempts=0"});
        served.collide();
        QVERIFY(eventually([&] { return served.firstChannel()["Failing"].toBool() && !silent.events().isEmpty(); }));
        QCOMPARE(served.firstChannel()["Waiting"], 1);
        QVERIFY(served.logs().contains("Channel flaky: A delivery failed."));

        served.target->run("DELETE FROM item WHERE id <> 'first'");
        served.done("run");
        served.done("wait process=apply id=1 timeout=60");
        flaky.answerWith(204);
        QVERIFY(eventually([&] { return served.firstChannel()["Delivered"] == 1; }));
        QVERIFY(!served.firstChannel()["Failing"].toBool());
    }

    void aWebhookHearsHeartbeatsAlsoAfterARestart() {
        const LoopbackReceiver hook;
        ServedWorkspace served;
        served.done("notification add name=pulse heartbeat=1s url=" + hook.url());
        QVERIFY(eventually([&] { return hook.events("heartbeat").size() >= 2; }));
        served.engine.reset();
        const qsizetype before = hook.events("heartbeat").size();
        served.engine = startEngine(served.folder.path());
        QVERIFY(eventually([&] { return hook.events("heartbeat").size() > before + 1; }));
    }

    void theLogHeldForAStoppedCaptureIsMeasuredAndReported() {
        const LoopbackReceiver hook;
        ServedWorkspace served;
        served.done("notification add name=ops url=" + hook.url());
        served.replicate({}, createDatabase("postgresql"));
        served.done("stop");
        served.done("alter process=capture id=1 sourceretainwarn=8MiB notification=ops");
        served.source->run("INSERT INTO item SELECT n, repeat('x', 1000) FROM generate_series(1, 10000) n");
        QVERIFY(isTold(hook, "sourceretainwarn is 8.0 MiB"));
        QVERIFY(served.done("status process=capture").json[0]["SourceRetainedBytes"].toInteger() > 8 << 20);
        served.done("remove process=apply id=1");
        served.done("remove process=capture id=1");
    }

    void anApplyThatIsStuckOrCutOffIsReported() {
        const LoopbackReceiver hook;
        PostgresServer server;
        ServedWorkspace served;
        served.done("notification add name=ops url=" + hook.url());
        served.replicate({"notification=ops"}, createDatabase("sqlite"), createDatabase(server));
        QCOMPARE(served.done("alter process=apply id=1 lagwarn=1").text, "Apply 1 is altered.");
        served.target->run("BEGIN; LOCK TABLE item");
        served.source->run("INSERT INTO item VALUES ('second', 'b')");
        QVERIFY(isTold(hook, "behind the source, and lagwarn is 1 s"));
        server.crash();
        QVERIFY(isTold(hook, "cut off from its target"));
    }

    void aRepeatIsSentOnlyIfItIsWorseOrLongAfter() {
        Outbox recent([](const auto&, const auto&) {}, ignore);
        Outbox forgetful([](const auto&, const auto&) {}, ignore, {.repeatsAfter = 0ms});
        for (Outbox* outbox : {&recent, &forgetful}) {
            for (const Severity severity : {Severity::Warning, Severity::Warning, Severity::Error, Severity::Warning})
                outbox->post(about("same", severity));
            QVERIFY(eventually([&] { return outbox->state().waiting == 0; }));
        }
        QCOMPARE(recent.state().delivered, 2U);
        QCOMPARE(forgetful.state().delivered, 4U);
    }

    void attemptsAreBoundedAndARefusalHasOnlyOne() {
        for (const ErrorKind kind : {ErrorKind::Connection, ErrorKind::Refused}) {
            std::atomic<int> attempts = 0;
            Outbox outbox(
                [&](const auto&, const auto&) {
                    ++attempts;
                    throw Error(kind, "No.");
                },
                ignore, {.attempts = 3, .firstPause = 1ms});
            outbox.post(about("one"));
            QVERIFY(eventually([&] { return outbox.state().lost == 1; }));
            QCOMPARE(attempts.load(), kind == ErrorKind::Refused ? 1 : 3);
        }
    }

    void aFullQueueDropsTheLeastImportant() {
        std::atomic<bool> isUp = false;
        QStringList topics;
        Outbox outbox(
            [&](const Notification& notification, const auto&) {
                if (!isUp)
                    throw Error(ErrorKind::Connection, "Down.");
                topics << qt(notification.incident.topic);
            },
            ignore, {.waiting = 3, .attempts = 1 << 30, .firstPause = 1ms, .longestPause = 1ms});
        for (const Notification& one : {about("a"), about("b", Severity::Error), about("c"), about("d"), about("e")})
            outbox.post(one);
        isUp = true;
        QVERIFY(eventually([&] { return outbox.state().waiting == 0; }));
        QCOMPARE(topics, QStringList({"a", "b", "e"}));
        QCOMPARE(outbox.state().lost, 2U);
    }
};

TWINTRAIL_TEST(IncidentsTest)

} // namespace twintrail::test

#include "incidents_test.moc"
