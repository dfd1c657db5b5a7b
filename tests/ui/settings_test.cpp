#include "app/desktop/desktop.h"
#include "engine/api/engine_host.h"
#include "engine/control/engine.h"
#include "tests/control/commands.h"
#include "tests/notify/receivers.h"
#include "tests/support/postgres_server.h"
#include "tests/ui_support/dba_at_window.h"
#include "ui/settings/looks.h"

#include <QApplication>
#include <QClipboard>
#include <QSettings>
#include <QTcpServer>
#include <QTcpSocket>

namespace twintrail::test {
namespace {

QWidget& settingsPage(const QWidget& window, const QString& page) {
    click(window, "settings");
    choose(window, "settingsDialog/pages", page);
    return dialog(dialog(window, "settingsDialog"), page);
}

void pickFile(const QWidget& page, const QString& button, const QString& file) {
    click(page, button);
    type(page, "fileChoice/fileNameEdit", file + '\n');
}

/// The answer of the REST API on this loopback port; empty if nothing listens.
QByteArray restAnswer(const QString& port, const QString& token, const QByteArray& command = "status") {
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port.toUShort());
    if (!socket.waitForConnected())
        return {};
    const QByteArray body = "{\"command\": \"" + command + "\"}";
    socket.write(
        "POST /control/process HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nX-Token: " + token.toUtf8() +
        "\r\nContent-Type: application/json\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    socket.waitForDisconnected();
    return socket.readAll();
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChannelIsAddedTestedChangedAndRemoved() {
        LoopbackReceiver receiver;
        const DbaAtWindow dba("sqlite", "sqlite");
        MainWindow& window = dba.window();
        dba.done("notification add name=screen type=desktop");
        QWidget& page = settingsPage(window, "notifications");
        click(page, "add");
        type(window, "channelDialog/name", "ops");
        choose(window, "channelDialog/type", "email");
        shoot(dialog(window, "channelDialog"), "channel");
        choose(window, "channelDialog/type", "webhook");
        click(window, "channelDialog/save");
        QVERIFY(soon([&] {
            return (textAt(window, "channelDialog/refusal") + textAt(window, "channelDialog/urlError"))
                .contains("url is missing");
        }));
        type(window, "channelDialog/url", receiver.url("/T0KEN"));
        click(window, "channelDialog/save");
        QVERIFY(shows(page, "channels", "ops|Webhook"));

        click(page, "change");
        choose(window, "channelDialog/severity", "error");
        dba.done("notification alter name=ops severity=info");
        click(window, "channelDialog/save");
        QVERIFY(shows(window, "channelDialog/question", "severity=info"));
        click(window, "channelDialog/question/confirm");
        QVERIFY(shows(page, "channels", "|Errors|"));
        click(page, "test");
        QVERIFY(shows(page, "result", "sent through ops"));
        QVERIFY(receiver.received().value(0).head.contains("/T0KEN"));
        QVERIFY(shows(page, "channels", "1 delivered"));
        QVERIFY(!textAt(page, "channels").contains("T0KEN"));
        shoot(*page.window(), "settings-notifications");
        receiver.answerWith(500);
        click(page, "test");
        QVERIFY(shows(page, "refusal", "500"));

        click(page, "remove");
        click(page, "question/confirm");
        QVERIFY(soon([&] { return !textAt(page, "channels").contains("ops"); }));
    }

    void aRefusedChangeLeavesTheChannelAsItWas() {
        const LoopbackReceiver receiver(LoopbackReceiver::Protocol::Smtp);
        const Dba dba("sqlite", "sqlite");
        dba.done("notification add name=dba to=a@example.com server=127.0.0.1 user=me port=" + receiver.port(),
                 {QString("password=") + LoopbackReceiver::password});
        QVERIFY(dba.refused("notification alter name=dba to=nobody").contains("not an e-mail address"));
        QVERIFY(dba.refused("notification alter name=dbb to=b@example.com").contains("no channel"));
        dba.done("notification alter name=DBA to=b@example.com");
        dba.done("notification test");
        QVERIFY(receiver.received().value(0).head.contains("TO:<b@example.com>"));
        dba.done("notification alter name=dba user=");
        QVERIFY(!dba.done("notification list")["Channels"][0]["Parameters"].toObject().contains("user"));
    }

    void restIsSwitchedInAnAttachedWindow() {
        const QTemporaryDir folder;
        const auto engine = hostEngine(folder.path());
        Desktop desktop([] {});
        MainWindow& window = desktop.openWorkspace(folder.path());
        QVERIFY(shows(window, "footer", "Attached"));
        QWidget& page = settingsPage(window, "rest");
        QVERIFY(shows(page, "restState", "Off"));
        const QString port = QString::number(freePort());
        type(page, "listen", port);
        const QString otherPort = QString::number(freePort());
        QCOMPARE(engine->send({"rest", {{"on", QString()}, {"listen", otherPort}}}, {}).exitStatus, 0);
        click(page, "switchOn");
        QVERIFY(shows(page, "question", otherPort));
        click(page, "question/confirm");
        QVERIFY(shows(page, "restState", "http://127.0.0.1:" + port));
        click(page, "copyToken");
        QVERIFY(shows(page, "result", "clipboard"));
        shoot(*page.window(), "settings-rest");
        const QString token = QApplication::clipboard()->text();
        QVERIFY(restAnswer(port, token).startsWith("HTTP/1.1 200"));
        QVERIFY(restAnswer(port, token, "rest off").contains("its own settings"));

        type(page, "tlscert", folder.filePath("none.pem"));
        type(page, "tlskey", folder.filePath("none.key"));
        click(page, "switchOn");
        QVERIFY(shows(page, "refusal", "none.pem"));
        QVERIFY(restAnswer(port, token).startsWith("HTTP/1.1 200"));
        click(page, "switchOff");
        QVERIFY(shows(page, "restState", "Off"));
        QCOMPARE(restAnswer(port, token), "");
    }

    void storedRestStartsWithTheEngineAndNeverKeepsItFromStarting() {
        const QTemporaryDir folder;
        const QString port = QString::number(freePort());
        const auto inNewEngine = [&](const QString& line) {
            return hostEngine(folder.path())->send(commandOf(line), {});
        };
        QCOMPARE(inNewEngine("rest on").exitStatus, 2);
        QCOMPARE(inNewEngine("rest on listen=" + port).exitStatus, 0);
        QCOMPARE(inNewEngine("rest show").json["URL"], "http://127.0.0.1:" + port);

        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost, port.toUShort()));
        QVERIFY(inNewEngine("rest show").json["Problem"].toString().contains("Cannot listen"));
        QCOMPARE(openWithoutEngine(folder.path())->send(commandOf("rest off"), {}).exitStatus, 0);
        QCOMPARE(inNewEngine("rest show").text, "The REST API is off.");
    }

    void theWorkspaceIsExportedImportedBackedUpAndRestored() {
        const QTemporaryDir folder;
        const QString workspace = folder.filePath("workspace");
        Desktop desktop([] {});
        MainWindow& window = desktop.openWorkspace(workspace);
        QVERIFY(shows(window, "footer", "runs in this window"));
        const auto send = [&](const QString& line) { return attachToEngine(workspace)->send(commandOf(line), {}); };
        QCOMPARE(send("notification add name=screen type=desktop").exitStatus, 0);
        QWidget& page = settingsPage(window, "workspace");
        pickFile(page, "export", folder.filePath("settings.json"));
        QVERIFY(shows(page, "result", "Channels: 1"));
        pickFile(page, "backup", folder.filePath("all.backup"));
        QVERIFY(shows(page, "result", "is backed up"));
        shoot(*page.window(), "settings-workspace");
        pickFile(page, "backup", folder.filePath("all.backup"));
        QVERIFY(shows(page, "refusal", "all.backup"));

        QCOMPARE(send("notification remove name=screen").exitStatus, 0);
        pickFile(page, "import", folder.filePath("settings.json"));
        QVERIFY(shows(page, "result", "channel screen"));
        QCOMPARE(send("notification remove name=screen").exitStatus, 0);

        const auto restore = [&](const QString& file) {
            pickFile(page, "restore", folder.filePath(file));
            click(page, "question/confirm");
            return soon([&] { return find(page, "restore")->isEnabled(); }) && shows(window, "footer", "runs in this");
        };
        QVERIFY(restore("settings.json"));
        QVERIFY(shows(page, "refusal", "settings.json"));
        QVERIFY(restore("all.backup"));
        QVERIFY(shows(page, "result", "is restored"));
        QVERIFY(send("notification list").text.contains("screen"));
    }

    void aBackupMendsAWorkspaceThatCannotBeOpened() {
        const QTemporaryDir folder;
        const QString workspace = folder.filePath("workspace");
        const QString backup = folder.filePath("all.backup");
        QCOMPARE(openWithoutEngine(workspace)->send({"backup", {{"file", backup}}}, {}).exitStatus, 0);
        QFile settings(workspace + "/settings.db");
        QVERIFY(settings.open(QIODevice::WriteOnly) && settings.write(QByteArray(4096, 'x')) > 0 && settings.flush());
        Desktop desktop([] {});
        MainWindow& window = desktop.openWorkspace(workspace);
        QVERIFY(shows(window, "outage", "settings"));
        QWidget& page = settingsPage(window, "workspace");
        pickFile(page, "restore", backup);
        click(page, "question/confirm");
        QVERIFY(shows(page, "result", "is restored"));
        QVERIFY(shows(window, "footer", "runs in this window"));
    }

    void theLooksAreStoredAndTheAppearanceChangesAtOnce() {
        const DbaAtWindow dba("sqlite", "sqlite");
        const auto isDark = [&] { return dba.window().palette().window().color().lightness() < 128; };
        const Looks before{{}, isDark() ? "dark" : "light"};
        QWidget& page = settingsPage(dba.window(), "looks");
        choose(page, "language", "de");
        QVERIFY(shows(page, "languageNote", "next opened"));
        shoot(*page.window(), "settings-looks");
        choose(page, "appearance", "dark");
        QVERIFY(soon(isDark));
        QCOMPARE(Looks::stored().language + Looks::stored().appearance, "dedark");
        choose(page, "appearance", "As the system");
        QVERIFY(soon([&] { return !isDark(); }));
        QVERIFY(QFile::exists(":/translations/twintrail_de.qm"));
        before.applyAppearance();
        QSettings().clear();
    }
};

} // namespace twintrail::test

TWINTRAIL_TEST(twintrail::test::SettingsTest)
#include "settings_test.moc"
