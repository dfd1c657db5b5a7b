#include "tests/support/test_database.h"

#include "tests/support/database_wrapper.h"
#include "tests/support/mysql_server.h"
#include "tests/support/postgres_server.h"

#include <libpq-fe.h>
#include <sqlite3.h>

#include <stdexcept>

namespace twintrail::test {
namespace {

class PostgresDatabase : public TestDatabase {
public:
    explicit PostgresDatabase(ConnectionSettings settings) : settings_(std::move(settings)) {}

    QStringList rows(const QString& sql) override {
        const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(connection(), qUtf8Printable(sql)),
                                                                    &PQclear);
        const ExecStatusType status = PQresultStatus(result.get());
        if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK)
            throw std::runtime_error(PQerrorMessage(connection_.get()) + sql.left(300).toStdString());
        QStringList lines;
        for (int row = 0; row < PQntuples(result.get()); ++row) {
            QStringList cells;
            for (int column = 0; column < PQnfields(result.get()); ++column)
                cells << (PQgetisnull(result.get(), row, column) != 0 ? "NULL" : PQgetvalue(result.get(), row, column));
            lines << cells.join('|');
        }
        return lines;
    }

    ConnectionSettings settings() const override { return settings_; }
    std::unique_ptr<TestDatabase> connectAgain() const override {
        return std::make_unique<PostgresDatabase>(settings_);
    }
    std::string defaultSchema() const override { return "public"; }

private:
    /// Connects anew after a crash of the server; the first read takes its last words, the second finds the end.
    PGconn* connection() {
        if (!connection_ || PQconsumeInput(connection_.get()) == 0 || PQconsumeInput(connection_.get()) == 0) {
            std::string address = "client_encoding=UTF8 options='-c datestyle=ISO -c timezone=UTC "
                                  "-c extra_float_digits=3 -c client_min_messages=error'";
            for (const std::string name : {"server", "port", "dbname", "user", "password", "sslmode", "sslrootcert"}) {
                const QString value =
                    QString::fromStdString(settings_.get(name)).replace('\\', "\\\\").replace('\'', "\\'");
                if (!value.isEmpty())
                    address += ' ' + (name == "server" ? "host" : name) + "='" + value.toStdString() + '\'';
            }
            connection_.reset(PQconnectdb(address.c_str()));
            if (PQstatus(connection_.get()) != CONNECTION_OK)
                throw std::runtime_error(PQerrorMessage(connection_.get()));
        }
        return connection_.get();
    }

    ConnectionSettings settings_;
    std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, &PQfinish};
};

class SqliteDatabase : public TestDatabase {
public:
    explicit SqliteDatabase(std::shared_ptr<QTemporaryDir> folder) : folder_(std::move(folder)) {
        sqlite3* opened = nullptr;
        sqlite3_open(path().c_str(), &opened);
        connection_.reset(opened);
        sqlite3_busy_timeout(opened, 30'000);
        execute("PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF");
    }

    QStringList rows(const QString& sql) override { return execute(sql); }
    ConnectionSettings settings() const override { return {{{"dbtype", "sqlite"}, {"dbname", path()}}}; }
    std::unique_ptr<TestDatabase> connectAgain() const override { return std::make_unique<SqliteDatabase>(folder_); }
    std::string defaultSchema() const override { return "main"; }

private:
    std::string path() const { return folder_->filePath("test.db").toStdString(); }

    QStringList execute(const QString& sql) {
        const auto collect = [](void* lines, int count, char** values, char**) {
            QStringList cells;
            for (const char* value : std::span(values, static_cast<std::size_t>(count)))
                cells << (value == nullptr ? "NULL" : value);
            static_cast<QStringList*>(lines)->append(cells.join('|'));
            return 0;
        };
        QStringList lines;
        if (sqlite3_exec(connection_.get(), qUtf8Printable(sql), collect, &lines, nullptr) != SQLITE_OK)
            throw std::runtime_error(sqlite3_errmsg(connection_.get()) + (": " + sql.left(300)).toStdString());
        return lines;
    }

    std::shared_ptr<QTemporaryDir> folder_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, &sqlite3_close};
};

class OdbcDatabase : public DatabaseWrapper {
public:
    using DatabaseWrapper::DatabaseWrapper;

    ConnectionSettings settings() const override {
        const ConnectionSettings own = DatabaseWrapper::settings();
        const std::string dbtype = own.get("dbtype");
        if (dbtype == "sqlite")
            return {{{"dbtype", "odbc"}, {"connectionstring", "Driver=SQLite3;Database=" + own.get("dbname")}}};
        const std::string driver = dbtype == "mysql" ? "MariaDB Unicode" : "PostgreSQL Unicode";
        return {{{"dbtype", "odbc"},
                 {"user", own.get("user")},
                 {"connectionstring", "Driver={" + driver + "};Server=" + own.get("server") +
                                          ";Port=" + own.get("port") + ";Database=" + own.get("dbname")}}};
    }
};

} // namespace

QStringList TestDatabase::parameters() const {
    QStringList words;
    for (const auto& [name, value] : settings().values)
        words << QString::fromStdString(name) + '=' + QString::fromStdString(value);
    return words;
}

std::unique_ptr<TestDatabase> createDatabase(const QString& dbtype) {
    if (dbtype.startsWith("odbc-"))
        return throughOdbc(createDatabase(dbtype.section('-', 1)));
    if (dbtype == "postgresql")
        return createDatabase(PostgresServer::shared());
    if (dbtype == "mysql")
        return createDatabase(MysqlServer::shared());
    if (dbtype == "sqlite")
        return std::make_unique<SqliteDatabase>(std::make_shared<QTemporaryDir>());
    throw std::runtime_error("The tests cannot make a database of type " + dbtype.toStdString());
}

std::unique_ptr<TestDatabase> createDatabase(PostgresServer& server) {
    PostgresDatabase postgres({{{"dbtype", "postgresql"},
                                {"server", "127.0.0.1"},
                                {"port", std::to_string(server.port())},
                                {"dbname", "postgres"},
                                {"user", "postgres"}}});
    return std::make_unique<PostgresDatabase>(createBeside(postgres));
}

std::unique_ptr<TestDatabase> createPostgresDatabase(const ConnectionSettings& server) {
    auto first = std::make_unique<PostgresDatabase>(server);
    auto made = std::make_unique<PostgresDatabase>(createBeside(*first));
    return std::make_unique<DroppedDatabase>(std::move(made), std::move(first), " WITH (FORCE)");
}

std::unique_ptr<TestDatabase> throughOdbc(std::unique_ptr<TestDatabase> database) {
    return std::make_unique<OdbcDatabase>(std::move(database));
}

} // namespace twintrail::test
