#include "engine/control/engine.h"
#include "engine/control/supervisor/start_list.h"
#include "engine/control/supervisor/supervisor.h"
#include "tests/control/commands.h"
#include "tests/support/postgres_server.h"
#include "tests/support/test.h"
#include "tests/support/test_database.h"

#include <QDirIterator>
#include <QJsonArray>

#include <future>

namespace twintrail::test {

class EngineTest : public QObject {
    Q_OBJECT

    QString workspace() const { return scratch_->filePath("workspace"); }

    Answer send(const QString& line, const QStringList& more = {}) const {
        return channel_->send(commandOf(line, more), {});
    }

    Answer done(const QString& line, const QStringList& more = {}) const {
        Answer answer = send(line, more);
        if (answer.exitStatus != 0)
            throw std::runtime_error((line + ": " + answer.text).toStdString());
        return answer;
    }

    bool refuses(const QString& line, const QString& because, const QStringList& more = {}) const {
        const Answer answer = send(line, more);
        const bool asWanted = answer.exitStatus != 0 && answer.text.contains(because);
        if (!asWanted)
            qWarning().noquote() << answer.text;
        return asWanted;
    }

    QJsonValue status(const QString& role) const { return done("status id=1 process=" + role).json[0]; }

    QString shown(const QString& name) const {
        const QJsonArray pairs = done("show process=apply id=1").json["parameters"].toArray();
        for (const QJsonValue pair : pairs) {
            if (pair[0] == name)
                return pair[1].toString();
        }
        return {};
    }

    QString filesIn(const QString& folder) const {
        QString text;
        for (QDirIterator files(workspace() + folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            QFile file(files.next());
            text += file.open(QIODevice::ReadOnly) ? QString::fromLatin1(file.readAll()) : QString();
        }
        return text;
    }

    void serve() {
        channel_.reset();
        channel_ = startEngine(workspace());
    }

    void configure(std::unique_ptr<TestDatabase> target = createDatabase("sqlite")) {
        target_ = std::move(target);
        done("prepare database=source", source_->parameters());
        done("prepare database=target", target_->parameters());
        done("prepare process=capture id=1 name=main dmlinclude=%.% loadinclude=%.%", source_->parameters());
        done("prepare process=apply id=1 capturename=MAIN", target_->parameters());
    }

    void runAndWait() const {
        done("run");
        done("wait process=apply id=1 timeout=60");
    }

    std::unique_ptr<QTemporaryDir> scratch_;
    std::unique_ptr<TestDatabase> source_;
    std::unique_ptr<TestDatabase> target_;
    std::unique_ptr<CommandChannel> channel_;

private Q_SLOTS:
    void init() {
        scratch_ = std::make_unique<QTemporaryDir>();
        source_ = createDatabase("sqlite");
        source_->run("CREATE TABLE item (id int PRIMARY KEY, note text); INSERT INTO item VALUES (1, 'a')");
        serve();
    }

    void cleanup() {
        channel_.reset();
        target_.reset();
    }

    void workspaceIsConfiguredWithoutAnEngineAndAutostarts() {
        QVERIFY(errorOf([&] { startEngine(workspace()); }));
        channel_ = openWithoutEngine(workspace());
        configure();
        QCOMPARE(status("apply")["Command"], "INITIALISED");
        QVERIFY(refuses("ping", "serve") && refuses("run", "serve") && refuses("wait process=apply id=1", "serve"));
        done("stop");
        done("alter process=capture id=1 autostart=1");
        done("alter process=apply id=1 autostart=1");
        serve();
        done("wait process=apply id=1 timeout=60");
        QCOMPARE(target_->rows("SELECT * FROM item"), QStringList{"1|a"});
    }

    void stopSaysThatItDoesNotOutlastAutostart() {
        configure();
        runAndWait();
        done("alter process=apply id=1 autostart=1");
        QCOMPARE(done("stop process=capture").text, "Capture 1 is stopped.");
        QVERIFY(done("stop").text.endsWith("autostart=0: apply 1."));
        serve();
        QCOMPARE(status("capture")["Command"], "STOP");
        QCOMPARE(status("apply")["Command"], "RUN");
    }

    void aStartListStandsInForAutostartWhileItIsHeld() {
        configure();
        runAndWait();
        done("alter process=apply id=1 autostart=1");
        {
            const StartList list(workspace().toStdString(), {{Role::Capture, 1}});
            serve();
            QCOMPARE(status("capture")["Command"], "RUN");
            QCOMPARE(status("apply")["Command"], "STOP");
        }
        serve();
        QCOMPARE(status("capture")["Command"], "STOP");
        QCOMPARE(status("apply")["Command"], "RUN");
    }

    void aResetThatWaitsForAnotherCommandCanBeCancelled() {
        configure();
        channel_.reset();
        Workspace opened(workspace().toStdString());
        const Supervisor supervisor(opened);
        const auto apply = supervisor.get({Role::Apply, 1});
        std::stop_source cancel;
        std::future<void> reset;
        bool hasEnded = false;
        QVERIFY(apply->unlessBusy([&] {
            reset = std::async(std::launch::async, [&] { apply->reset([] {}, cancel.get_token()); });
            cancel.request_stop();
            hasEnded = reset.wait_for(std::chrono::seconds(30)) == std::future_status::ready;
        }));
        QVERIFY(hasEnded);
        QVERIFY(errorOf([&] { reset.get(); }));
        QVERIFY(!apply->status().wasReset);
    }

    void statusFollowsARunAndOutlivesTheEngine() {
        configure();
        QVERIFY(refuses("wait process=apply id=1", "stopped"));
        QVERIFY(done("run").json["Warnings"][0].toString().contains("DROP COLUMN"));
        runAndWait();
        source_->run("INSERT INTO item VALUES (2, 'b')");
        runAndWait();
        QCOMPARE(target_->value("SELECT count(*) FROM item"), "2");
        QCOMPARE(status("apply")["CommandStatus"], "In Process");
        QVERIFY(status("apply")["LagSeconds"].isDouble());
        QVERIFY(eventually([&] { return status("apply")["CNTI"] == 1; }));
        done("stop process=capture");
        QVERIFY(status("apply")["LagSeconds"].isNull());
        QVERIFY(refuses("wait process=apply id=1", "Capture 1 is stopped"));
        serve();
        QCOMPARE(status("apply")["State"], "Stopped");
        QCOMPARE(status("apply")["CNTI"], 1);
        QVERIFY(!status("apply")["CheckpointLSN"].toString().isEmpty());
    }

    void refusedRowShowsInTheStatusAndOnlyInADebugLog() {
        configure();
        runAndWait();
        target_->run("INSERT INTO item VALUES (2, 'theirs')");
        source_->run("INSERT INTO item VALUES (2, 'confidential')");
        QVERIFY(refuses("wait process=apply id=1 timeout=60", "has failed"));
        QVERIFY(status("apply")["NextRestartTime"].isString());
        serve();
        const QJsonValue failed = status("apply");
        QCOMPARE(failed["CommandStatus"], "Failed");
        QVERIFY(failed["Message"].toString().contains(QRegularExpression(R"(^ERROR = \[.+\] SQL = \[.*confidential)")));
        QVERIFY(failed["Message"].toString().contains("LSN = [" + failed["FailedLSN"].toString() + ']'));
        QVERIFY(!filesIn("/log").contains("confidential"));

        done("alter process=apply id=1 debuglevel=10");
        done("run");
        QVERIFY(refuses("wait process=apply id=1 timeout=60", "has failed"));
        QVERIFY(filesIn("/log").contains("confidential"));
        const Answer incidents = done("incident list");
        QCOMPARE(incidents.json["Incidents"][0]["Count"], 2);
        QVERIFY(!incidents.text.contains("confidential"));
        done("incident acknowledge");
        QVERIFY(done("incident list").json["Incidents"].toArray().isEmpty());

        target_->run("DELETE FROM item WHERE id = 2");
        runAndWait();
        QCOMPARE(status("apply")["FailedLSN"], "");
    }

    void refusedCommandsChangeNothing() {
        QVERIFY(refuses("prepare process=capture id=1 name=main", "not ready", source_->parameters()));
        QCOMPARE(send("validate database=source", source_->parameters()).json["Status"], "Invalid");
        QVERIFY(done("status").json.toArray().isEmpty());
        configure();
        QVERIFY(refuses("prepare process=capture id=1 name=other", "exists", source_->parameters()));
        QVERIFY(refuses("prepare process=capture id=2 name=Main", "taken", source_->parameters()));
        QVERIFY(refuses("prepare process=apply id=2 capturename=other", "main", target_->parameters()));
        QVERIFY(refuses("prepare process=apply id=2 capturename=main", "both source and", source_->parameters()));
        QVERIFY(refuses("alter process=apply id=1 bulkthreshold=7 start=banana", "banana"));
        QVERIFY(refuses("alter process=apply id=1 bulkthreshold=7 capturename=other", "cannot be changed"));
        QVERIFY(refuses("stop process=apply id=", "id has no value") && refuses("stop process=apply id=9", "apply 9"));
        QCOMPARE(done("status").json.toArray().size(), 2);
        QCOMPARE(shown("bulkthreshold"), "1000");
        done("alter process=apply id=1 bulkthreshold=7");
        QCOMPARE(shown("bulkthreshold"), "7");
        done("alter process=apply id=1 bulkthreshold=");
        QCOMPARE(shown("bulkthreshold"), "1000");
    }

    void generatedScriptMakesWhatTheCaptureThenUses() {
        done("prepare database=source", source_->parameters());
        source_->run(
            done("prepare process=capture id=1 name=main dmlinclude=%.% generatesql=1", source_->parameters()).text);
        QVERIFY(done("status").json.toArray().isEmpty());
        const QString triggers = "SELECT name FROM sqlite_master WHERE type = 'trigger' ORDER BY 1";
        const QStringList byHand = source_->rows(triggers);
        QVERIFY(!byHand.isEmpty());
        configure();
        runAndWait();
        QCOMPARE(source_->rows(triggers), byHand);
    }

    void removalReleasesEverything() {
        configure();
        runAndWait();
        QVERIFY(refuses("remove process=apply id=1", "running"));
        done("stop");
        QVERIFY(refuses("remove process=capture id=1", "apply 1"));
        done("remove process=apply id=1");
        done("remove process=capture id=1");
        done("remove database=source", source_->parameters());
        done("remove database=target", target_->parameters());
        for (TestDatabase* side : {source_.get(), target_.get()})
            QCOMPARE(side->rows("SELECT name FROM sqlite_master WHERE name LIKE 'twintrail%'"), QStringList());
        QVERIFY(!QFile::exists(workspace() + "/trail/main"));
        configure();
        runAndWait();
        QCOMPARE(target_->value("SELECT count(*) FROM item"), "1");
    }

    void stoppedApplyHoldsTheTrailAcrossARestart() {
        configure();
        const auto second = createDatabase("sqlite");
        done("prepare database=target", second->parameters());
        done("prepare process=apply id=2 capturename=main start=earliest", second->parameters());
        done("alter process=capture id=1 trailfilesize=16KiB");
        serve();
        done("run process=capture");
        done("run process=apply id=1");
        source_->run("WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 9000) "
                     "INSERT INTO item SELECT i, hex(randomblob(50)) FROM n");
        done("wait process=apply id=1 timeout=60");
        const qint64 held = status("capture")["TrailBytes"].toInteger();
        serve();
        done("run");
        done("wait process=apply id=2 timeout=60");
        QCOMPARE(second->value("SELECT count(*) FROM item"), "9000");
        QVERIFY(eventually([&] { return status("capture")["TrailBytes"].toInteger() < held / 2; }));
        done("stop");
    }

    void lostTargetIsReconnectedRefusesARunAndCanBeForcedAway() {
        PostgresServer server;
        const auto atEnd = qScopeGuard([&] { cleanup(); });
        configure(createDatabase(server));
        done("alter process=apply id=1 password=Tr0ub4dor debuglevel=15");
        runAndWait();
        server.crash();
        source_->run("INSERT INTO item VALUES (2, 'b')");
        QVERIFY(eventually([&] { return status("apply")["State"] == "Reconnecting"; }));
        QCOMPARE(status("apply")["CommandStatus"], "In Process");
        QVERIFY(refuses("wait process=apply id=1 timeout=50ms", "timeout"));
        server.start();
        done("wait process=apply id=1 timeout=120");
        QCOMPARE(target_->connectAgain()->value("SELECT count(*) FROM item"), "2");

        done("stop");
        server.crash();
        QVERIFY(refuses("run", "Apply 1 did not start"));
        QCOMPARE(status("apply")["CommandStatus"], "Failed");
        QCOMPARE(shown("password"), "********");
        QVERIFY(!(filesIn("/log") + done("status").text + done("incident list").text).contains("Tr0ub4dor"));
        QVERIFY(refuses("remove process=apply id=1", "force=1"));
        QVERIFY(!done("remove process=apply id=1 force=1").json["SQL"].toString().isEmpty());
        QVERIFY(!filesIn("").contains("Tr0ub4dor"));
    }
};

TWINTRAIL_TEST(EngineTest)

} // namespace twintrail::test

#include "engine_test.moc"
