#include "engine/apply/cascade_writer.h"

#include "engine/apply/cascade_fit.h"
#include "engine/apply/schema_steps.h"
#include "engine/model/cancellation.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twintrail {
namespace {

/// Each look for the next row steps over those that the transaction has changed, so at some point a reload is quicker.
constexpr std::uint64_t mostWalkedRows = 10000;
constexpr std::size_t mostCascadeLevels = 64;
/// Beyond this, a delete that a cascade forestalled stops the apply as a missing row.
constexpr std::size_t mostEmptiedBytes = 32U << 20;
constexpr std::size_t bytesBesideEmptied = 64;

std::vector<Value> valuesOfRow(RowView row) {
    std::vector<Value> values;
    decodeRow(row, values);
    return values;
}

/// A row for the plan's writer that sends only these columns.
std::string spreadOver(const TablePlan& plan, const std::vector<std::size_t>& columns, std::span<const Value> values) {
    std::vector<Value> row(plan.mapping.source->columns.size(), Value::notSent());
    for (std::size_t number = 0; number < columns.size(); ++number)
        row.at(columns[number]) = values[number];
    return encodeRow(row);
}

std::string pickedFrom(RowView row, const std::vector<std::size_t>& columns) {
    const std::vector<Value> values = valuesOfRow(row);
    std::string picked;
    for (const std::size_t column : row.empty() ? std::vector<std::size_t>() : columns)
        appendValue(picked, column < values.size() ? values[column] : Value::notSent());
    return picked;
}

/// What the step writes; a value that stays is not sent.
std::vector<Value> assignedBy(const CascadeStep& step, const std::vector<Value>& before, RowView after) {
    if (step.action != CascadeStep::Action::Copy)
        return std::vector<Value>(before.size());
    std::vector<Value> values = valuesOfRow(after);
    for (std::size_t number = 0; number < values.size(); ++number) {
        if (values[number] == before.at(number))
            values[number] = Value::notSent();
    }
    return values;
}

} // namespace

CascadeWriter::CascadeWriter(ApplySession& session, Takes takes, AwaitLoad awaitLoad)
    : session_(session), takes_(std::move(takes)), awaitLoad_(std::move(awaitLoad)) {}

std::string CascadeWriter::tableName() const {
    const auto first = std::ranges::find_if(steps_, [](const CascadeStep& step) { return step.table != nullptr; });
    return first == steps_.end() ? std::string() : first->table->name.text();
}

void CascadeWriter::run(RowView before, RowView after) {
    throwIfStopped(session_.stop());
    rowsWalked_ = 0;
    follow(0, before, after);
    steps_.clear();
}

bool CascadeWriter::tookAlong(const TableRef& table, const RowChange& change) {
    if (walked_.empty() && emptied_.empty())
        return false;
    const bool wasWalked = std::exchange(walked_, {}).contains(table);
    if (change.operation != Operation::Delete) {
        emptied_.clear();
        emptiedBytes_ = 0;
        return false;
    }
    if (!(wasWalked || wasEmptied(table, change.before)) || !takes_(table))
        return false;
    ApplyTable& target = session_.tables().get(table);
    return !target.writer->contains(target.rules ? target.rules->layOutOldRow(change.before)
                                                 : std::string(change.before));
}

void CascadeWriter::noteEmptied(const CascadeStep& step, RowView values) {
    if (emptiedBytes_ < mostEmptiedBytes && emptied_[step.table][step.columns].emplace(values).second)
        emptiedBytes_ += values.size() + bytesBesideEmptied;
}

bool CascadeWriter::wasEmptied(const TableRef& table, RowView row) const {
    const auto keys = emptied_.find(table);
    return keys != emptied_.end() && std::ranges::any_of(keys->second, [&](const auto& key) {
               return key.second.contains(pickedFrom(row, key.first));
           });
}

void CascadeWriter::follow(std::size_t number, RowView before, RowView after) {
    const CascadeStep& step = steps_.at(number);
    const std::string passes = "the cascade passes through a table of which the target does not have every row";
    if (!matters(step))
        return reload(below(number), passes);
    if (session_.changeLog())
        return reload(fromHereOn(number), "it keeps changes, and has no rows to look for");
    const TablePlan& plan = planOf(step);
    if (const std::string reason = cascades::whyRowsCannotBeFound(step, plan); !reason.empty())
        return reload(fromHereOn(number), reason);
    const std::vector<Value> old = valuesOfRow(before);
    if (!std::ranges::all_of(old, &Value::isSent) || !std::ranges::all_of(valuesOfRow(after), &Value::isSent))
        return reload(fromHereOn(number), "the values that the foreign key refers to are not known");

    const Access& access = accessFor(step);
    const bool deletes = step.action == CascadeStep::Action::Delete;
    const std::string sought = spreadOver(plan, step.columns, old);
    const std::string assigned = deletes ? std::string() : spreadOver(plan, step.columns, assignedBy(step, old, after));
    const bool isPartial = cascades::isPartial(session_, plan);
    if (const std::string reason = cascades::whyRowsCannotBeWritten(session_, step, plan); !reason.empty()) {
        if (isPartial || access.writer->contains(sought))
            reload(fromHereOn(number), reason);
        return;
    }
    std::vector<const CascadeStep*> lower = below(number);
    if (isPartial) {
        reload(lower, passes);
    } else if (!deletes && cascades::isEnforced(step, plan)) {
        // The target's own key may have changed these rows already, and then only its own keys lead further.
        std::erase_if(lower, [this](const CascadeStep* one) { return cascades::isEnforced(*one, planOf(*one)); });
        reload(lower, "the target has only some of the foreign keys that the cascade runs along");
    }
    if (!matters(step))
        return reload(below(number), passes);

    std::vector<Value> scratch;
    plan.checkValues(assigned, scratch);
    const RowChange change{cascades::operationOf(step), sought, assigned};
    if (deletes)
        noteEmptied(step, before);
    if (below(number).empty())
        access.writer->execute(change);
    else
        walkRows(number, access, change);
}

void CascadeWriter::walkRows(std::size_t number, const Access& access, const RowChange& change) {
    const CascadeStep& step = steps_[number];
    TableWriter& writer = *session_.tables().get(step.table).writer;
    const auto isMended = [this](const CascadeStep* one) {
        return cascades::reloadMends(session_, *one, planOf(*one));
    };
    for (std::string previous; matters(step);) {
        throwIfStopped(session_.stop());
        const std::string row =
            session_.target().readLatest(access.mapping, change.before, access.mapping.key[0].target);
        if (row.empty())
            return;
        if (row == std::exchange(previous, row) || path_.size() > mostCascadeLevels)
            return reload(fromHereOn(number), "the cascade's rows cannot be followed one by one in the target");
        if (++rowsWalked_ == mostWalkedRows && std::ranges::all_of(fromHereOn(number), isMended))
            return reload(fromHereOn(number), "the cascade passes through very many rows");

        const bool isUnderWay = std::ranges::count(path_, std::pair(step.table, row)) > 0;
        path_.emplace_back(step.table, row);
        if (change.operation == Operation::Delete) {
            // Children first, or a live key of the target would take them away before their values are read.
            if (!isUnderWay)
                followOnward(step, row, {});
            writer.execute({Operation::Delete, row, {}});
            walked_.insert(step.table);
        } else {
            writer.execute({Operation::Update, row, change.after});
            followOnward(step, row, RowTools().merged(row, change.after));
        }
        path_.pop_back();
    }
    reload(below(number), "the cascade passes through a table that is being loaded again");
}

void CascadeWriter::followOnward(const CascadeStep& step, RowView before, RowView after) {
    for (const CascadeStep::Onward& onward : step.onward) {
        const std::string old = pickedFrom(before, onward.columns);
        const std::string now = pickedFrom(after, onward.columns);
        const std::vector<Value> values = valuesOfRow(old);
        if (std::ranges::none_of(values, &Value::isNull) &&
            (old != now || !std::ranges::all_of(values, &Value::isSent)))
            follow(onward.step, old, now);
    }
}

const CascadeWriter::Access& CascadeWriter::accessFor(const CascadeStep& step) {
    const TablePlan& plan = planOf(step);
    Access& access = accesses_[{step.table, plan.mapping.target, step.columns}];
    if (!access.writer) {
        access.mapping = plan.mapping;
        access.mapping.key = cascades::mappingOf(plan, step.columns);
        access.writer = session_.target().writer(access.mapping);
    }
    return access;
}

bool CascadeWriter::matters(const CascadeStep& step) {
    return step.table && takes_(step.table) && !cascades::leavesNoTrace(step, planOf(step));
}

std::vector<const CascadeStep*> CascadeWriter::below(std::size_t number) {
    std::vector<const CascadeStep*> found;
    std::set<std::size_t> seen;
    for (std::vector<std::size_t> open{number}; !open.empty();) {
        const CascadeStep& step = steps_[open.back()];
        open.pop_back();
        for (const CascadeStep::Onward& onward : step.onward) {
            if (!seen.insert(onward.step).second)
                continue;
            if (matters(steps_.at(onward.step)))
                found.push_back(&steps_[onward.step]);
            open.push_back(onward.step);
        }
    }
    return found;
}

std::vector<const CascadeStep*> CascadeWriter::fromHereOn(std::size_t number) {
    std::vector<const CascadeStep*> steps = below(number);
    steps.insert(steps.begin(), &steps_[number]);
    return steps;
}

/// In one request, so that one snapshot has them all.
void CascadeWriter::reload(const std::vector<const CascadeStep*>& steps, const std::string& reason) {
    std::vector<std::string> masks;
    for (const CascadeStep* step : steps) {
        const TableName& name = step->table->sourceName();
        const std::string cause = fmt::format(
            "A foreign key may have changed rows of {} that the source does not log, and the target cannot do the "
            "same: {}.",
            name.text(), reason);
        if (!cascades::reloadMends(session_, *step, planOf(*step))) {
            throw Error(ErrorKind::Refused, cause,
                        "Reload the table, which empties it first, or leave it out of this apply by a rule. To keep "
                        "cascades out of it, add a filter without a condition for deletes and updates.");
        }
        session_.raiseOnCommit({Severity::Info, "cascade " + name.text(), cause + " The table is loaded again.", {}});
        if (std::string mask = maskToMend(name); std::ranges::count(masks, mask) == 0)
            masks.push_back(std::move(mask));
    }
    if (!masks.empty())
        awaitLoad_({randomId(), session_.settings().instance, joined(masks, ",")});
}

} // namespace twintrail
