#include "app/service/unit_file.h"
#include "engine/demo/demo.h"
#include "tests/cli/cli.h"
#include "tests/cli/stand_in_systemd.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>

namespace twintrail::test {
namespace {

/// The terminal, and a capture with two applies on SQLite files.
struct ServiceRig {
    Cli cli;
    StandInSystemd systemd;

    Outcome run(const QString& line) const { return cli.run(QProcess::splitCommand(line)); }

    QJsonDocument done(const QString& line) const {
        const Outcome outcome = run("--json " + line);
        if (outcome.status != 0)
            throw std::runtime_error((line + ": " + outcome.out).toStdString());
        return outcome.json();
    }

    void configure() const {
        ShopFile(cli.path("a.db").toStdString()).run("CREATE TABLE t (id INTEGER PRIMARY KEY)");
        done("prepare database=source dbtype=sqlite dbname=a.db");
        done("prepare process=capture id=1 name=a dbtype=sqlite dbname=a.db dmlinclude=main.% loadinclude=main.%");
        for (const QString& id : {QString("1"), QString("2")}) {
            done(QString("prepare database=target dbtype=sqlite dbname=%1.db").arg(id));
            done(QString("prepare process=apply id=%1 capturename=a dbtype=sqlite dbname=%1.db").arg(id));
        }
    }

    QString commands() const {
        QStringList all;
        const QJsonArray processes = done("status").array();
        for (const auto& process : processes)
            all.append(process.toObject().value("Command").toString());
        return all.join(' ');
    }

    QByteArray contentOf(const QString& name) const {
        QFile file(cli.path("workspace/" + name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
};

} // namespace

class ServiceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itTakesOverAsTheEngineStoodAndAfterARebootAutostartRules() {
        const ServiceRig rig;
        const auto engine = rig.cli.serve();
        rig.configure();
        rig.done("run");
        rig.done("alter process=capture id=1 autostart=1");
        rig.done("alter process=apply id=2 autostart=1");
        rig.done("stop process=apply id=2");

        const QJsonDocument on = rig.done("service on");
        QVERIFY(on["Enabled"].toBool() && on["Running"].toBool() && on["Lingering"].toBool());
        QCOMPARE(on["WithoutAutostart"].toVariant().toStringList(), QStringList{"apply 1"});
        QVERIFY(Cli::finish(*engine).out.contains("The service takes over."));
        QCOMPARE(rig.commands(), "RUN RUN STOP");
        rig.done("wait process=apply id=1 timeout=60");

        const QJsonValue processId = rig.done("ping")["PID"];
        rig.done("service on");
        QCOMPARE(rig.done("ping")["PID"], processId);

        QVERIFY(rig.systemd.restart());
        QVERIFY(eventually([&] { return rig.run("ping").status == 0; }));
        QCOMPARE(rig.commands(), "RUN STOP RUN");

        QVERIFY(rig.done("service off")["Message"].toString().contains("Replication has stopped"));
        QCOMPARE(rig.run("ping").status, 1);
        QVERIFY(!rig.systemd.isEnabled() && rig.systemd.units().isEmpty());
        QVERIFY(!rig.done("service off")["Enabled"].toBool());
    }

    void aSwitchThatIsKilledLeavesAutostartAsItWasAndInForce() {
        const ServiceRig rig;
        const auto engine = rig.cli.serve();
        rig.configure();
        rig.done("run");
        rig.done("alter process=capture id=1 autostart=1");
        rig.done("alter process=apply id=2 autostart=1");
        rig.done("stop process=apply id=2");

        rig.systemd.suffer("stall");
        const auto switching = rig.cli.start({"service", "on"});
        QVERIFY(eventually([&] { return rig.systemd.hasStalled(); }));
        QVERIFY(rig.run("service on").error.contains("is being replaced"));
        switching->kill();
        QVERIFY(switching->waitForFinished());
        QVERIFY(rig.done("show process=apply id=2")["parameters"].toArray().contains(QJsonArray{"autostart", "1"}));
        QCOMPARE(rig.commands(), "RUN RUN STOP");

        rig.systemd.recoverFrom("stall");
        QVERIFY(Cli::finish(*engine).out.contains("The service takes over."));
        QVERIFY(eventually([&] { return rig.run("ping").status == 0; }));
        QCOMPARE(rig.commands(), "RUN STOP RUN");
    }

    void aPasswordVariableGoesAlongOrIsMissedAtOnce() {
        const ServiceRig rig;
        rig.done("notification add name=mail to=dba@localhost server=localhost user=dba passwordenv=MAIL_WORD");
        const Outcome refused = rig.run("service on");
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.error.contains("channel mail: passwordenv=MAIL_WORD is not set"), qPrintable(refused.error));
        QVERIFY(rig.systemd.units().isEmpty());

        qputenv("MAIL_WORD", " a \"b\" $c=\\");
        rig.done("service on");
        qunsetenv("MAIL_WORD");
        rig.done("service on");
        QCOMPARE(rig.contentOf("service.env"), "MAIL_WORD= a \"b\" $c=\\\n");
        QVERIFY(!QFile::permissions(rig.cli.path("workspace/service.env")).testFlag(QFile::ReadOther));
        const Outcome login = rig.run("test database=source dbtype=postgresql dbname=x passwordenv=MAIL_WORD server=" +
                                      rig.cli.path("no-server"));
        QVERIFY2(login.error.contains("no-server") && !login.error.contains("MAIL_WORD"), qPrintable(login.error));
        rig.done("service off");
        QCOMPARE(rig.contentOf("service.env"), "");
    }

    void aServiceThatCannotStartInterruptsNothingAndLeavesNothing() {
        const ServiceRig rig;
        const auto engine = rig.cli.serve();
        rig.systemd.suffer("crash");
        const Outcome outcome = rig.run("service on");
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.error.contains("journalctl"), qPrintable(outcome.error));
        QCOMPARE(rig.done("ping")["PID"].toInteger(), engine->processId());
        QVERIFY(!rig.systemd.isEnabled() && rig.systemd.units().isEmpty());
        QVERIFY(!QFile::exists(rig.cli.path("workspace/secrets.no-keychain")));
        engine->terminate();
        QCOMPARE(Cli::finish(*engine).status, 0);
    }

    void whatCannotBeHadIsSaidWithItsCure() {
        const ServiceRig rig;
        QVERIFY(rig.run("service serve").error.contains("There is no workspace"));
        rig.systemd.suffer("no-lingering");
        const QJsonDocument on = rig.done("service on");
        QVERIFY(on["Running"].toBool() && !on["Lingering"].toBool());
        QVERIFY(on["Warnings"][0].toString().contains("Access denied"));
        QVERIFY(on["Warnings"][0].toString().contains("loginctl enable-linger"));
        QVERIFY(rig.run("service serve").error.contains("has a service already"));
        rig.systemd.suffer("no-manager");
        QVERIFY(rig.run("service on").error.contains("No systemd user manager answers"));
        QVERIFY(rig.done("service show")["Problem"].toString().contains("No medium found"));
        QCOMPARE(rig.run("service").status, 2);
        QCOMPARE(rig.run("service on now=1").status, 2);
    }

    void anyFolderHasAUnitOfItsOwn() {
        QCOMPARE(unitNameOf("/.no such/a-b/ü.d/"), R"(twintrail@\x2eno\x20such-a\x2db-\xc3\xbc.d.service)");
        const QString deep = "/nowhere/" + QString(200, '-');
        QVERIFY(unitNameOf(deep).size() < 255 && unitNameOf(deep) != unitNameOf(deep + '-'));
        const QString text = unitTextOf("/no/100% \"$HOME\"\\", TWINTRAIL_CLI);
        const QString expected = " --workspace \"/no/100%% \\x22$$HOME\\x22\\x5c\" service serve";
        QVERIFY2(text.contains(expected), qPrintable(text));
    }

    void bashCompletesFromTheProgram() {
        const Cli cli;
        QVERIFY(QFile(cli.path("my shop.db")).open(QIODevice::WriteOnly));
        const auto complete = [&](const QString& typed, const QString& tail) {
            const QString script = "source \"$0\"; COMP_LINE=\"$1 $2\" COMP_POINT=999; _twintrail_cli \"$1\" \"$3\" x;"
                                   "echo -n \"${COMPREPLY[*]}\"";
            const QString completion = TWINTRAIL_SOURCE "/packaging/share/completion.bash";
            QProcess bash;
            bash.setWorkingDirectory(cli.path("."));
            bash.start("bash", {"-c", script, completion, TWINTRAIL_CLI, typed, tail});
            return Cli::finish(bash).out;
        };
        QCOMPARE(complete("--json service o", "o"), "off on");
        QCOMPARE(complete("ex", "ex"), "export");
        QCOMPARE(complete("stop process=a", "a"), "apply");
        QCOMPARE(complete("backup file=my", "my"), "my\\ shop.db");
        QCOMPARE(complete("--workspace ", ""), "");
    }
};

} // namespace twintrail::test

TWINTRAIL_TEST(twintrail::test::ServiceTest)
#include "service_test.moc"
