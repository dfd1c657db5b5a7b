#include "engine/connectors/sql/target/table_writer.h"

#include "engine/connectors/sql/target/key_guard.h"
#include "engine/connectors/sql/target/row_rewrite.h"
#include "engine/connectors/sql/target/staged_merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::sql {
namespace {

constexpr std::size_t mostQueuedRows = 10'000;
constexpr std::size_t mostQueuedBytes = 8U << 20;

/// One statement, for one row of parameters or several.
struct Run {
    Operation operation = Operation::Insert;
    std::string sql; ///< Empty for an insert, whose text depends on the number of rows.
    MappedColumns written;
    Parameters parameters;
    std::size_t rows = 1;
    std::size_t bytes = 0;
    std::vector<std::string> newRows; ///< Where keys are not enforced.
};

/// Consecutive changes with one statement. It outlives its writer until they are sent.
class RunQueue final : public Queue {
public:
    RunQueue(Session& session, const TableMapping& mapping) : session_(session), rows_(session.dialect(), mapping) {}

    const RowStatements& rows() const { return rows_; }
    bool joins(const Run& next) const {
        return !run_ || (run_->operation == next.operation && run_->written == next.written && run_->sql == next.sql &&
                         run_->rows < mostQueuedRows && run_->bytes < mostQueuedBytes);
    }
    void add(Run next) {
        if (!run_) {
            run_ = std::move(next);
            return;
        }
        std::ranges::move(next.parameters, std::back_inserter(run_->parameters));
        std::ranges::move(next.newRows, std::back_inserter(run_->newRows));
        run_->bytes += next.bytes;
        ++run_->rows;
    }

    void drop() override { run_.reset(); }
    void send() override {
        const std::optional<Run> run = std::exchange(run_, std::nullopt);
        if (!run)
            return;
        // A sum says all only where no change can hit two rows.
        if (run->operation == Operation::Insert || rows_.keyIsUnique() || rows_.key().empty()) {
            if (const std::uint64_t hits = execute(*run); hits != run->rows)
                refuseHits(rows_.target()->name, run->operation, hits > run->rows);
        } else {
            for (const std::uint64_t hits : session_.link().executeEach(run->sql, run->parameters, run->rows)) {
                if (hits != 1)
                    refuseHits(rows_.target()->name, run->operation, hits > 1);
            }
        }
        for (const TouchedKey& key : keysTouchedBy(session_.traits(), *rows_.target(), run->written))
            refuseTwinsOf(session_, rows_.target()->name, key, run->newRows);
    }

    std::uint64_t execute(const Run& run) {
        if (run.operation != Operation::Insert)
            return session_.link().executeAll(run.sql, run.parameters, run.rows);
        admitIdentity(session_, rows_.target(), run.written);
        const auto statement = [&, names = namesOf(run.written)](std::span<const std::string> values) {
            return session_.dialect().insert(*rows_.target(), names, values);
        };
        return insertRows(session_.link(), session_.traits(), statement, markersOf(run.written), run.parameters,
                          run.rows);
    }

private:
    Session& session_;
    RowStatements rows_;
    std::optional<Run> run_;
};

class SqlTableWriter final : public TableWriter {
public:
    SqlTableWriter(Session& session, const TableMapping& mapping)
        : session_(session), dialect_(session.dialect()), mapping_(mapping),
          queue_(std::make_shared<RunQueue>(session, mapping)), rows_(queue_->rows()),
          cannotPickOne_(mapping.key.empty() && !dialect_.deleteOne(*mapping.target, "1 = 1")) {}

    void queue(const RowChange& change) override {
        Run run = runFor(change);
        if (run.operation != Operation::Insert && (run.sql.empty() || cannotPickOne_ || changesFixedColumn_)) {
            if (const std::uint64_t hits = execute(change); hits != 1)
                refuseHits(mapping_.target->name, change.operation, hits > 1);
            return;
        }
        if (!queue_->joins(run))
            session_.turnTo(nullptr);
        session_.turnTo(queue_);
        queue_->add(std::move(run));
    }

    void queueBulk(std::span<const RowChange> changes) override {
        if (mergeThroughStage(session_, rows_, changes))
            return;
        for (const RowChange& change : changes)
            queue(change);
    }

    std::uint64_t execute(const RowChange& change) override {
        const Run run = runFor(change);
        std::vector<TouchedKey> keys = keysTouchedBy(session_.traits(), *mapping_.target, run.written);
        if (run.operation == Operation::Insert)
            std::erase_if(
                keys, [&](const auto& key) { return refuseTakenKey(session_, mapping_.target->name, key, after_); });
        const std::uint64_t hits = run.operation == Operation::Insert ? queue_->execute(run) : changeRow(run);
        for (const TouchedKey& key : keys)
            refuseTwinsOf(session_, mapping_.target->name, key, run.newRows);
        return hits;
    }

    bool contains(RowView row) override {
        decodeRow(row, before_);
        Parameters parameters;
        const std::string rest = "FROM " + rows_.table() + " WHERE " + rows_.conditionFor(before_, parameters);
        return !session_.link().query(dialect_.selectFirst("1", rest, 1), parameters).empty();
    }

    std::string display(const RowChange& change) const override { return displayChange(dialect_, mapping_, change); }

private:
    std::span<const Value> identity() const { return before_.empty() ? after_ : before_; }

    /// Its `sql` is empty also for an update that has nothing to set.
    Run runFor(const RowChange& change) {
        decodeRow(change.before, before_);
        decodeRow(change.after, after_);
        fixed_.clear();
        changesFixedColumn_ = false;
        Run run{.operation = change.operation == Operation::Load ? Operation::Insert : change.operation};
        if (run.operation == Operation::Insert) {
            run.written = rows_.sentIn(after_);
            appendStored(run.written, after_, run.parameters);
        } else if (run.operation == Operation::Update) {
            draftUpdate(run);
        } else {
            const std::string condition = rows_.conditionFor(before_, run.parameters);
            const auto one = mapping_.key.empty() ? dialect_.deleteOne(*mapping_.target, condition) : std::nullopt;
            run.sql = one ? *one : "DELETE FROM " + rows_.table() + " WHERE " + condition;
        }
        run.bytes = change.before.size() + change.after.size() + run.parameters.size() * sizeof(Parameter);
        if (!session_.traits().enforcesKeys)
            run.newRows.emplace_back(change.after);
        return run;
    }

    /// A column that cannot be set must have its new value already.
    void draftUpdate(Run& run) {
        std::string assignments;
        for (const MappedColumn* column : rows_.changedIn(before_, after_)) {
            if (dialect_.isUpdatable(column->encoder.target())) {
                run.written.push_back(column);
                assignments.append(assignments.empty() ? "" : ", ").append(column->encoder.name());
                assignments.append(" = ").append(column->encoder.marker());
                continue;
            }
            fixed_.push_back(column);
            const Value old = before_.empty() ? Value::notSent() : before_[column->source];
            changesFixedColumn_ |= old.isSent() && !old.isNull() && old != after_[column->source];
        }
        appendStored(run.written, after_, run.parameters);
        const std::string condition = conditionOfUpdate(run.parameters);
        if (assignments.empty())
            return;
        for (const ColumnMapping& mapped : mapping_.columns) {
            const Column& column = mapping_.target->columns[mapped.target];
            if (dialect_.stampsItself(column) &&
                std::ranges::count(run.written, mapped.target, &MappedColumn::target) == 0)
                assignments += fmt::format(", {0} = {0}", dialect_.quote(column.name));
        }
        const auto one =
            mapping_.key.empty() ? dialect_.updateOne(*mapping_.target, assignments, condition) : std::nullopt;
        run.sql = one ? *one : fmt::format("UPDATE {} SET {} WHERE {}", rows_.table(), assignments, condition);
    }

    std::string conditionOfUpdate(Parameters& parameters) const {
        std::string condition = rows_.conditionFor(identity(), parameters);
        for (const MappedColumn* column : fixed_)
            condition += " AND " + column->encoder.match(after_[column->source], true, parameters);
        return condition;
    }

    std::uint64_t changeRow(const Run& run) {
        std::uint64_t hits = 0;
        if (run.sql.empty() || cannotPickOne_) {
            Parameters parameters;
            const std::string sql = "SELECT COUNT(*) FROM " + rows_.table() + " WHERE " + conditionOfUpdate(parameters);
            hits = static_cast<std::uint64_t>(session_.link().query(sql, parameters).at(0).number(0));
            if (hits > 1 && mapping_.key.empty())
                return run.sql.empty() ? 1 : rewriteRow(session_, rows_, identity(), after_);
        }
        if (!run.sql.empty())
            hits = queue_->execute(run);
        return hits == 0 && !fixed_.empty() ? rewriteRow(session_, rows_, identity(), after_) : hits;
    }

    Session& session_;
    const Dialect& dialect_;
    TableMapping mapping_;
    std::shared_ptr<RunQueue> queue_;
    const RowStatements& rows_;
    bool cannotPickOne_;
    // Of the last change:
    std::vector<Value> before_;
    std::vector<Value> after_;
    MappedColumns fixed_;
    bool changesFixedColumn_ = false;
};

} // namespace

std::unique_ptr<TableWriter> tableWriter(Session& session, const TableMapping& mapping) {
    return std::make_unique<SqlTableWriter>(session, mapping);
}

} // namespace twintrail::sql
