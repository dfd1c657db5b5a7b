#include "engine/connectors/mysql/target/table_writer.h"

#include "engine/connectors/mysql/common/catalogue.h"
#include "engine/connectors/mysql/target/row_statements.h"
#include "engine/connectors/mysql/target/target_catalogue.h"
#include "engine/connectors/mysql/target/type_mapping.h"
#include "engine/connectors/stored_form.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace twintrail::mysql {
namespace {

using Columns = std::vector<const MappedColumn*>;

constexpr std::size_t mostRowsInAStatement = 256;
constexpr std::size_t mostBytesInAStatement = 1U << 20;
constexpr std::size_t fewestStagedRows = 32;
constexpr std::size_t mostStagedRows = 2048;
constexpr std::size_t widestStagedRow = 8192;

/// `(?,?),(?,?)`
std::string placesFor(std::size_t rows, std::size_t columns) {
    const std::string row = '(' + joined(std::vector<std::string>(columns, "?"), ",") + ')';
    return joined(std::vector(rows, row), ",");
}

std::string namesOf(const Columns& columns) {
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const MappedColumn* column : columns)
        names.push_back(column->name);
    return joined(names, ",");
}

/// Only then does the number of rows hit show that each change has hit one.
bool findsByExactKey(const TableMapping& mapping) {
    std::vector<std::size_t> key;
    key.reserve(mapping.key.size());
    for (const ColumnMapping& column : mapping.key)
        key.push_back(column.target);
    return !key.empty() && std::ranges::is_permutation(key, mapping.target->key) && hasExactKey(*mapping.target);
}

class MysqlTableWriter final : public TableWriter {
public:
    MysqlTableWriter(Session& session, const TableMapping& mapping)
        : session_(session), mapping_(mapping), rows_(mapping), findsByExactKey_(findsByExactKey(mapping)),
          title_(std::make_shared<const std::string>(mapping.target->name.text())) {
        for (const MappedColumn& column : rows_.key())
            key_.push_back(&column);
    }

    void queue(const RowChange& change) override { send(change, 1); }

    void queueBulk(std::span<const RowChange> changes) override {
        if (changes.size() > 1)
            changes = changes.subspan(sendTogether(changes));
        for (const RowChange& change : changes)
            queue(change);
    }

    std::uint64_t execute(const RowChange& change) override {
        send(change, std::nullopt);
        return session_.pipeline().finish();
    }

    bool contains(RowView row) override {
        binding_.clear();
        const std::string condition = rows_.conditionFor(row, binding_);
        return session_
                   .query(fmt::format("SELECT 1 FROM {} WHERE {} LIMIT 1", rows_.table(), condition),
                          binding_.parameters)
                   .rowCount() > 0;
    }

    std::string display(const RowChange& change) const override { return displayChange(mapping_, change); }

private:
    void send(const RowChange& change, std::optional<std::uint64_t> hits) {
        binding_.clear();
        const std::string& sql = rows_.statementFor(change, binding_);
        if (binding_.errorValues == 0) {
            session_.pipeline().send(sql, binding_.parameters, {hits, std::nullopt, title_});
            return;
        }
        // Each error value gives one warning; any further one is a value that was changed.
        session_.run("SET sql_mode = 'ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO'");
        session_.pipeline().send(sql, binding_.parameters, {hits, binding_.errorValues, title_});
        session_.restoreSettings();
    }

    /// Gives the number of changes, from the first on, that it has sent.
    std::size_t sendTogether(std::span<const RowChange> changes) {
        const Operation operation = changes.front().operation;
        if (operation == Operation::Delete) {
            return findsByExactKey_
                       ? sendLists(fmt::format("DELETE FROM {} WHERE ({}) IN (", rows_.table(), namesOf(key_)), ")",
                                   changes, key_, {})
                       : 0;
        }
        decodeRow(changes.front().after, values_);
        Columns sent = rows_.sentIn(values_);
        if (operation != Operation::Update)
            return sendLists(fmt::format("INSERT INTO {} ({}) VALUES ", rows_.table(), namesOf(sent)), "", changes, {},
                             sent);
        std::erase_if(sent, [&](const MappedColumn* column) { return rows_.isInKey(*column); });
        return findsByExactKey_ && changes.size() >= fewestStagedRows && !sent.empty() ? sendStaged(changes, sent) : 0;
    }

    /// Statements come in sizes that are powers of two, so that few have to be prepared.
    std::size_t sendLists(const std::string& head, std::string_view tail, std::span<const RowChange> changes,
                          const Columns& sought, const Columns& stored) {
        const std::size_t width = sought.size() + stored.size();
        const std::size_t mostRows = std::clamp<std::size_t>(8192 / (width + 1), 1, mostRowsInAStatement);
        std::size_t done = 0;
        while (done < changes.size()) {
            std::size_t count = 0;
            for (std::size_t bytes = 0;
                 done + count < changes.size() && count < mostRows && bytes < mostBytesInAStatement; ++count)
                bytes += changes[done + count].after.size();
            count = std::bit_floor(count);
            binding_.clear();
            for (const RowChange& change : changes.subspan(done, count))
                bind(change, sought, stored);
            if (binding_.errorValues > 0 || binding_.seeksStoredForm)
                break;
            session_.pipeline().send(head + placesFor(count, width).append(tail), binding_.parameters,
                                     {count, std::nullopt, title_});
            done += count;
        }
        return done;
    }

    void bind(const RowChange& change, const Columns& sought, const Columns& stored) {
        if (!sought.empty())
            decodeRow(change.identity(), values_);
        for (const MappedColumn* column : sought)
            column->encoder.appendSought(values_.at(column->source), binding_);
        if (sought.empty() || !change.before.empty())
            decodeRow(change.after, values_);
        for (const MappedColumn* column : stored)
            column->encoder.append(values_.at(column->source), binding_);
    }

    std::size_t sendStaged(std::span<const RowChange> changes, const Columns& sent) {
        const std::string stamps = rows_.keptStamps(values_, false);
        std::vector<std::string> definitions;
        std::vector<std::string> matches;
        std::vector<std::string> assignments;
        std::size_t width = 0;
        for (const Columns* columns : {&std::as_const(key_), &sent}) {
            for (const MappedColumn* column : *columns) {
                // From one table to another, the server copies and compares labels by their texts.
                if (emptyLabelOf(column->target->type))
                    return 0;
                (columns == &sent ? assignments : matches)
                    .push_back(fmt::format("{}.{} = twintrail.c{}", rows_.table(), column->name, definitions.size()));
                definitions.push_back(fmt::format("c{} {}{} NULL", definitions.size(), column->target->type.native,
                                                  collationClause(fact::get(column->target->native, fact::collation))));
                width += widthOf(column->target->type).value_or(widestStagedRow);
            }
        }
        const std::optional<std::string> stage =
            width < widestStagedRow ? session_.stage(joined(definitions)) : std::nullopt;
        if (!stage)
            return 0;
        const std::string update = fmt::format("UPDATE {} AS twintrail STRAIGHT_JOIN {} ON {} SET {}{}", *stage,
                                               rows_.table(), joined(matches, " AND "), joined(assignments), stamps);
        std::size_t done = 0;
        for (bool goesOn = true; goesOn && done < changes.size();) {
            const auto part = changes.subspan(done, std::min(mostStagedRows, changes.size() - done));
            // Beforehand, since no rollback empties a table in memory.
            session_.pipeline().send("DELETE FROM " + *stage, {});
            const std::size_t staged = sendLists("INSERT INTO " + *stage + " VALUES ", "", part, key_, sent);
            session_.pipeline().send(update, {}, {staged, std::nullopt, title_});
            done += staged;
            goesOn = staged == part.size();
        }
        return done;
    }

    Session& session_;
    TableMapping mapping_;
    RowStatements rows_;
    bool findsByExactKey_;
    std::shared_ptr<const std::string> title_;
    Columns key_;
    Binding binding_;
    std::vector<Value> values_;
};

} // namespace

std::unique_ptr<TableWriter> tableWriter(Session& session, const TableMapping& mapping) {
    session.pipeline().forgetStatementsOn(quoteName(mapping.target->name));
    return std::make_unique<MysqlTableWriter>(session, mapping);
}

} // namespace twintrail::mysql
