#include "engine/connectors/odbc/link/connection_string.h"
#include "engine/connectors/sql/sql_target.h"
#include "tests/odbc/odbc_rig.h"
#include "tests/support/postgres_server.h"

#include <QLibrary>
#include <QRegularExpression>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <future>

using namespace twintrail;
using namespace twintrail::test;

namespace {

/// On loopback; it takes connections and says nothing.
class SilentListener {
public:
    SilentListener() : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t length = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (::bind(socket_, generic, length) != 0 || ::listen(socket_, 8) != 0 ||
            ::getsockname(socket_, generic, &length) != 0)
            throw std::runtime_error("Cannot listen on loopback.");
        port_ = ntohs(address.sin_port);
    }
    ~SilentListener() { ::close(socket_); }
    SilentListener(const SilentListener&) = delete;
    SilentListener& operator=(const SilentListener&) = delete;

    std::string attributes() const { return "Server=127.0.0.1;Database=none;UID=none;Port=" + std::to_string(port_); }
    bool isCalled() const {
        pollfd waiting{socket_, POLLIN, 0};
        return ::poll(&waiting, 1, 0) > 0;
    }

private:
    int socket_;
    int port_ = 0;
};

/// The seconds of silence before this process's socket of that port probes its line; 0 if it never does.
int keepaliveTimeOf(std::int64_t port) {
    for (int socket = 0; socket < 1024; ++socket) {
        sockaddr_in address{};
        socklen_t length = sizeof address;
        if (::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &length) != 0 ||
            address.sin_family != AF_INET || ntohs(address.sin_port) != port)
            continue;
        int probes = 0;
        int seconds = 0;
        length = sizeof seconds;
        ::getsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &probes, &length);
        ::getsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &seconds, &length);
        return probes != 0 ? seconds : 0;
    }
    return 0;
}

Error failureToOpen(std::map<std::string, std::string> values) {
    return errorOf([&] { connectorFor("odbc").openTarget({values}, {}); }).value();
}

QString wordsOf(const Error& error) {
    return qt(error.what()) + ' ' + qt(error.advice());
}

} // namespace

class OdbcConnectingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private Q_SLOTS:
    void initTestCase() {
        // It loses its cache whenever it is unloaded with a driver, which LeakSanitizer would report.
        QVERIFY(QLibrary("odbcinst", 2).load());
        QFile sources(folder_.filePath("odbc.ini"));
        QVERIFY(sources.open(QIODevice::WriteOnly));
        sources.write(QString("[shop]\nDriver=SQLite3\nDatabase=%1\n[orphan]\nDriver=/nowhere/libmaodbc.so\n")
                          .arg(folder_.filePath("shop.db"))
                          .toUtf8());
        qputenv("ODBCINI", sources.fileName().toUtf8());
    }

    void aDataSourceIsFoundByItsName() {
        connectorFor("odbc").openTarget({{{"dsn", "shop"}}}, {})->prepare();
        QVERIFY(QFileInfo(folder_.filePath("shop.db")).size() > 0);
        const Error error = failureToOpen({{"dsn", "shoq"}});
        QCOMPARE(error.kind(), ErrorKind::NotPrepared);
        QVERIFY2(wordsOf(error).contains(QRegularExpression("no ODBC data source shoq.*odbc.ini.*orphan, shop")),
                 qPrintable(wordsOf(error)));
    }

    void aDatabaseThatEndsWithItsConnectionIsRefused() {
        for (const char* text : {"Driver=SQLite3", "Driver=SQLite3;Database=:memory:"})
            QVERIFY2(wordsOf(failureToOpen({{"connectionstring", text}})).contains("Add Database="), text);
    }

    void aMissingDriverIsNamedWithWhatToInstall() {
        const auto says = [](const Error& error, const char* pattern) {
            return error.kind() == ErrorKind::NotPrepared && wordsOf(error).contains(QRegularExpression(pattern));
        };
        QVERIFY(says(failureToOpen({{"connectionstring", "Driver={PostgreSQL 99}"}}),
                     "PostgreSQL 99.*odbc-postgresql.*SQLite3"));
        QVERIFY(says(failureToOpen({{"dsn", "orphan"}}), "libmaodbc.so is not installed.*odbc-mariadb"));
        const odbc::Dial dial{.wantedDrivers = {"Acme"}, .installAdvice = "Get it from Acme."};
        QVERIFY(says(errorOf([&] { odbc::openLink(dial, {}); }).value(), "Acme in its name.*Get it from Acme"));
    }

    void aConnectionStringIsCheckedAndNeverQuoted() {
        for (const char* text :
             {"", "Server=hidden", "Driver=SQLite3;hidden", "Driver=SQLite3;PWD={hidden", "Driver={a}hidden"}) {
            const Error error = failureToOpen({{"connectionstring", text}});
            QVERIFY2(error.kind() == ErrorKind::BadParameter && !wordsOf(error).contains("hidden"), text);
        }
        QCOMPARE(failureToOpen({{"dsn", "shop"}, {"connectionstring", "Driver=SQLite3"}}).kind(),
                 ErrorKind::BadParameter);
        const std::string awkward = " a;b}{=c ";
        QCOMPARE(odbc::valueOf(odbc::attributesOf(odbc::attribute("PWD", awkward) + "x=1"), "pwd"), awkward);
    }

    void anyPasswordLogsInAndNoneIsShown() {
        const std::string password = "s3;c}r{et+%41 ë";
        for (const QString engine : {"postgresql", "mysql"}) {
            const auto database = createDatabase("odbc-" + engine);
            database->run(
                (engine == "mysql"
                     ? QString("CREATE USER guest@localhost IDENTIFIED BY '%1'; GRANT ALL ON *.* TO guest@localhost")
                     : QString("CREATE ROLE guest LOGIN PASSWORD '%1'"))
                    .arg(qt(password)));
            ConnectionSettings settings = database->settings();
            settings.values["user"] = "guest";
            settings.values["password"] = password;
            QVERIFY(!connectorFor("odbc").openTarget(settings, {})->readCheckpoint("a1"));
            // The server's refusal names the user, and so this password.
            settings.values["password"] = "guest";
            const Error error = failureToOpen(settings.values);
            QCOMPARE(error.kind(), ErrorKind::Login);
            QVERIFY2(wordsOf(error).contains("***") && !wordsOf(error).contains("guest"), error.what());
        }
    }

    void aServerThatIsDownOrSilentIsAFailureOfTheConnection() {
        for (const std::string driver : {"PostgreSQL Unicode", "MariaDB Unicode"}) {
            const std::string closed =
                "Driver={" + driver + "};Server=127.0.0.1;Database=none;Port=" + std::to_string(freePort());
            QCOMPARE(failureToOpen({{"connectionstring", closed}, {"user", "none"}}).kind(), ErrorKind::Connection);
            const SilentListener silent;
            const odbc::Dial dial{.driver = driver,
                                  .connectionString = [text = silent.attributes()](const std::string&) { return text; },
                                  .connectTimeout = std::chrono::seconds(1)};
            QVERIFY(failsAs(ErrorKind::Connection, [&] { odbc::openLink(dial, {}); }));
        }
    }

    void bothEndsOfALineToPostgresProbeIt() {
        const auto database = createDatabase("odbc-postgresql");
        const auto target = connectorFor("odbc").openTarget(database->settings(), {});
        const sql::Record line = dynamic_cast<sql::LinkedTarget&>(*target)
                                     .link()
                                     .query("SELECT inet_client_port(), current_setting('tcp_keepalives_idle')")
                                     .at(0);
        QCOMPARE(keepaliveTimeOf(line.number(0)), 15);
        QCOMPARE(line.number(1), 15);
    }

    void aStopRequestEndsTheWaitToConnect() {
        for (const std::string driver : {"PostgreSQL Unicode", "MariaDB Unicode"}) {
            const SilentListener silent;
            const odbc::Dial dial{.driver = driver,
                                  .connectionString = [text = silent.attributes()](const std::string&) { return text; },
                                  .connectTimeout = std::chrono::hours(1)};
            std::stop_source stop;
            auto connecting = std::async(std::launch::async, [&] {
                return failsAs(ErrorKind::Cancelled, [&] { odbc::openLink(dial, stop.get_token()); });
            });
            const bool wasCalled = eventually([&] { return silent.isCalled(); });
            stop.request_stop();
            QVERIFY(connecting.get() && wasCalled);
        }
    }
};

TWINTRAIL_TEST(OdbcConnectingTest)
#include "connecting_test.moc"
