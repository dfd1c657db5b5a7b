#include "engine/connectors/sqlite/inventory.h"

#include "engine/connectors/sqlite/common/catalogue.h"
#include "engine/connectors/sqlite/common/sql_text.h"
#include "engine/connectors/sqlite/common/types.h"
#include "engine/model/error.h"

#include <fmt/core.h>

namespace twintrail::sqlite {
namespace {

/// Longer than the capture's own writes take.
constexpr std::chrono::milliseconds writerPatience{2'000};

TableName inMain(std::string name) {
    return {std::string(mainSchema), std::move(name)};
}

class SqliteInventory final : public Inventory {
public:
    SqliteInventory(const ConnectionSettings& settings, std::stop_token stop)
        : connection_(databasePath(settings), Connection::Mode::Existing, std::move(stop)) {}

    std::vector<DatabaseObject> objects() override {
        // A trigger's tbl_name has the letter case of its own statement.
        Statement rows = connection_.query(
            "SELECT o.type = 'view', o.name, t.name, t.type = 'table' FROM sqlite_master o JOIN sqlite_master t "
            "ON t.name = o.tbl_name COLLATE NOCASE AND t.type IN ('table', 'view') "
            "WHERE o.type IN ('view', 'trigger') ORDER BY 1 DESC, 3, 2");
        std::vector<DatabaseObject> found;
        while (rows.step()) {
            if (isOwnName(rows.bytes(1)))
                continue;
            const bool isView = rows.integer(0) != 0;
            found.push_back({.kind = isView ? DatabaseObject::Kind::View : DatabaseObject::Kind::Trigger,
                             .name = inMain(rows.text(2)),
                             .detail = isView ? "" : rows.text(1),
                             .isOnTable = rows.integer(3) != 0});
        }
        return found;
    }

    std::vector<OpenWriter> openWriters() override {
        const LockPatience patience(connection_, writerPatience);
        try {
            const Transaction probe(connection_, Transaction::Kind::Write);
            return {};
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Busy)
                throw;
            return {{.who = "the holder of the file's write lock"}};
        }
    }

    std::vector<Sequence> sequences() override {
        const Transaction reading(connection_, Transaction::Kind::Read);
        const Catalogue catalogue(connection_);
        std::vector<Sequence> found;
        Statement rows = connection_.query("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name");
        while (rows.step()) {
            if (isOwnName(rows.bytes(0)) || !hasAutoincrement(rows.bytes(1)))
                continue;
            const TableName table = inMain(rows.text(0));
            if (const std::optional<TableFacts> facts = catalogue.find(table.table); facts && !facts->isVirtual)
                found.push_back({.name = table, .uses = {{table, facts->rowid}}});
        }
        return found;
    }

    std::optional<SequenceState> stateOf(const Sequence& sequence) override {
        return SequenceState{
            connection_.integer("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", sequence.name.table)};
    }

    std::optional<std::int64_t> furthestValue(const Sequence& /*sequence*/, const SequenceUse& use) override {
        Statement highest = connection_.query(
            fmt::format("SELECT max({}) FROM {} t", columnOf("t", use.column), quoteName(use.table.table)));
        return highest.step() && !highest.isNull(0) ? std::optional(highest.integer(0)) : std::nullopt;
    }

    void advance(const Sequence& sequence, std::int64_t value) override {
        connection_.run("PRAGMA synchronous = FULL");
        Transaction writing(connection_, Transaction::Kind::Write);
        const std::string& table = sequence.name.table;
        if (connection_.run("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", value, table) == 0)
            connection_.run("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", table, value);
        writing.commit();
    }

    std::string advanceScript(const Sequence& sequence, std::int64_t value) override {
        return fmt::format(
            "DELETE FROM sqlite_sequence WHERE name = {0}; INSERT INTO sqlite_sequence VALUES ({0}, {1});",
            quoteLiteral(sequence.name.table), value);
    }

    std::string grantScript(const Sequence& /*sequence*/, bool /*toMove*/) override { return {}; }

private:
    Connection connection_;
};

} // namespace

std::unique_ptr<Inventory> openInventory(const ConnectionSettings& settings, std::stop_token stop) {
    return std::make_unique<SqliteInventory>(settings, std::move(stop));
}

} // namespace twintrail::sqlite
