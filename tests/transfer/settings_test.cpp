#include "engine/workspace/settings_database.h"
#include "engine/workspace/workspace.h"
#include "tests/transfer/site.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>

namespace twintrail::test {
namespace {

// No server is there: an import does not connect.
QByteArray sample() {
    return "{\"format\": \"twintrail-settings\", \"version\": 1, \"processes\": [\n"
           "{\"parameters\": [[\"process\", \"apply\"], [\"id\", \"2\"], [\"capturename\", \"shop\"],\n"
           "  [\"dbtype\", \"sqlite\"], [\"dbname\", \"/data/kopie-ä.db\"], [\"ldtxsize\", \"500\"]]},\n"
           "{\"parameters\": [[\"process\", \"capture\"], [\"id\", \"1\"], [\"name\", \"shop\"],\n"
           "  [\"dbtype\", \"postgresql\"], [\"server\", \"/no/such/folder\"], [\"dbname\", \"shop\"],\n"
           "  [\"dmlinclude\", \"public.%\"], [\"password\", \"s3cr3t\"]]}\n"
           "]}";
}

QByteArray encoded(QStringConverter::Encoding encoding, QStringConverter::Flags flags) {
    const QString text = QString::fromUtf8(sample());
    return QStringEncoder(encoding, flags)(text);
}

QString importedAndExported(const QByteArray& bytes) {
    const Site site;
    site.write("in.json", bytes);
    site.done("import file=in.json");
    return site.done("export").text;
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exportedSettingsComeBackWithoutSecretsAndWithNewInstances() {
        const Site first;
        first.write("in.json", sample());
        first.done("import file=in.json");
        first.done("export file=out.json");
        const QByteArray exported = first.read("out.json");
        QVERIFY(!exported.contains("s3cr3t") && !exported.contains("***"));
        QCOMPARE(first.done("export").json["Settings"].toObject(), QJsonDocument::fromJson(exported).object());
        QVERIFY(first.refuses("export file=out.json", "exists already"));

        Site second;
        second.serve();
        const Answer answer = second.done("import file=" + first.file("out.json"));
        QVERIFY(answer.json["Warnings"][0].toString().contains("alter process=capture id=1 password="));
        second.done("alter process=capture id=1 password=other");
        for (const char* show : {"show process=capture id=1", "show process=apply id=2"})
            QCOMPARE(second.done(show).text, first.done(show).text);
        QVERIFY(Workspace(first.workspace().toStdString()).processes().all()[0].instance !=
                Workspace(second.workspace().toStdString()).processes().all()[0].instance);
    }

    void aDatabasesOwnDefaultIsShownAndAnotherValueIsExported() {
        const Site site;
        site.write("in.json", sample());
        site.done("import file=in.json");
        site.done("alter process=apply id=2 bulkthreshold=1000");
        QVERIFY(!site.done("export").text.contains("bulkthreshold"));
        site.done("alter process=apply id=2 dbtype=redshift dbname=dw");
        QVERIFY(site.done("export").text.contains(R"(["bulkthreshold", "1000"])"));
        site.done("alter process=apply id=2 bulkthreshold=");
        QVERIFY(!site.done("export").text.contains("bulkthreshold"));
        const QJsonArray shown = site.done("show process=apply id=2").json["parameters"].toArray();
        QVERIFY(shown.contains(QJsonArray{"bulkthreshold", "4"}));
    }

    void channelsComeBackAndSayWhichSecretsTheyLack() {
        const Site first;
        first.done("notification add name=screen type=desktop severity=error");
        first.done("notification add name=hook url=http://127.0.0.1/s3cr3t heartbeat=0");
        first.done("notification add name=mail to=dba@example.org user=dba password=s3cr3t");
        first.done("export file=out.json");
        QVERIFY(!first.read("out.json").contains("s3cr3t"));

        const Site second;
        const QString import = "import file=" + first.file("out.json");
        const QJsonValue warnings = second.done(import).json["Warnings"];
        QVERIFY(warnings[0].toString().contains("url of channel hook"));
        QVERIFY(warnings[1].toString().contains("password of channel mail"));
        QCOMPARE(second.done("export").text, first.done("export").text);
        QVERIFY(second.refuses(import, "hook exists already"));
    }

    void filesAsPeopleSaveThemGiveTheSameSettings_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto bom = QStringConverter::Flag::WriteBom;
        QTest::newRow("BOM") << encoded(QStringConverter::Utf8, bom);
        QTest::newRow("UTF-16") << encoded(QStringConverter::Utf16LE, bom);
        QTest::newRow("UTF-16 without BOM") << encoded(QStringConverter::Utf16BE, {});
        QTest::newRow("UTF-32") << encoded(QStringConverter::Utf32LE, bom);
        QTest::newRow("CRLF") << sample().replace("\n", " \t\r\n");
        QTest::newRow("padding") << "\n " + sample() + "\r\n\x1a";
        QTest::newRow("comment") << "// The shop\n" + sample();
        QTest::newRow("case") << sample().replace("process", "Process").replace("sqlite\"", " SQLite \"");
        QTest::newRow("numbers")
            << sample().replace("\"500\"", "500.0").replace("\"2\"", "2").replace(": 1", ": \"1\"");
        QTest::newRow("saved answer") << "{\"Status\": \"Completed\", \"Settings\": " + sample() + '}';
    }

    void filesAsPeopleSaveThemGiveTheSameSettings() {
        QFETCH(QByteArray, bytes);
        QCOMPARE(importedAndExported(bytes), importedAndExported(sample()));
    }

    void badFileNamesCauseAndPlaceAndSavesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("because");
        const auto row = [](const char* because, const QByteArray& bytes) {
            QTest::newRow(because) << bytes << because;
        };
        row("is empty", " \n");
        row("line 6, column", sample().replace("s3cr3t", "s3cr3t\\x"));
        row("ends too early", sample().chopped(2));
        row("not UTF-8 or UTF-16 text in line 3", sample().replace("ä", "\xe4"));
        row("limit of 4", QByteArray(5 << 20, ' '));
        row("limit of 8 levels", QByteArray(100000, '['));
        row("limit of 1000", '[' + QByteArray("{},").repeated(1000000));
        row("lacks \"format\"", "[1]");
        row("\"version\" is 2", sample().replace(": 1", ": 2"));
        row("Did you mean processes", sample().replace("processes", "proceses"));
        row("\"processes\" is given twice", sample().chopped(1) + ", \"Processes\": []}");
        row("parameter 2 must be a name and a value", sample().replace("\"id\", \"1\"", "\"id\""));
        row("Entry 1 of \"processes\": ldtxsize=many", sample().replace("500", "many"));
        row("Did you mean dmlinclude", sample().replace("dmlinclude", "dmlinclud"));
        row("generatesql is not a setting", sample().replace("\"dmlinclude\", \"public.%\"", "\"generatesql\", 1"));
        row("no capture named shop", sample().replace("\"name\", \"shop\"", "\"name\", \"other\""));
        row("start=soon", sample().replace("\"ldtxsize\", \"500\"", "\"start\", \"soon\""));
    }

    void badFileNamesCauseAndPlaceAndSavesNothing() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, because);
        const Site site;
        site.write("in.json", bytes);
        QVERIFY(site.refuses("import file=in.json", because));
        QVERIFY(!site.send("import file=in.json").text.contains("s3cr3t"));
        QVERIFY(!site.hasProcesses());
    }

    void idsAndNamesThatExistAreRefused() {
        const Site site;
        site.write("in.json", sample());
        site.done("import file=in.json");
        const QString before = site.done("export").text;
        QVERIFY(site.refuses("import file=in.json", "Capture 1 exists already"));
        site.write("in.json", sample().replace("\"1\"", "3").replace("\"2\"", "4").replace("shop", "SHOP"));
        QVERIFY(site.refuses("import file=in.json", "is taken by capture 1"));
        QCOMPARE(site.done("export").text, before);
    }

    void failureWhileSavingLeavesNothing() {
        Site site;
        site.serve();
        SettingsDatabase(site.file("workspace/settings.db"))
            .write("CREATE TRIGGER refuse BEFORE INSERT ON process WHEN new.role = 'apply' "
                   "BEGIN SELECT raise(ABORT, 'no room'); END",
                   {});
        site.write("in.json", sample());
        QVERIFY(site.refuses("import file=in.json", "no room"));
        QVERIFY(!site.hasProcesses());
        site.shutDown();
        QVERIFY(!site.hasProcesses());
        QVERIFY(!site.read("workspace/secrets.json").contains("s3cr3t"));
    }

    void passwordOutOfReachFailsTheRunAndCanBeGivenAgain() {
        Site site;
        site.write("in.json", sample());
        site.done("import file=in.json");
        site.write("workspace/secrets.json",
                   site.read("workspace/secrets.json").replace("\"s3cr3t\"", "{\"keychain\": true}"));
        site.serve();
        site.done("alter process=capture id=1 loadthreads=2");
        QVERIFY(site.done("show process=capture id=1").text.contains("********"));
        QVERIFY(site.refuses("run process=capture id=1", "password is kept in the desktop's keychain"));
        site.done("alter process=capture id=1 password=again");
        QVERIFY(site.read("workspace/secrets.json").contains("again"));
    }
};

TWINTRAIL_TEST(SettingsTest)

} // namespace twintrail::test

#include "settings_test.moc"
