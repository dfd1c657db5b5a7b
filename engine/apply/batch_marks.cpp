#include "engine/apply/batch.h"
#include "engine/apply/culprit.h"
#include "engine/apply/schema_steps.h"
#include "engine/connectors/signatures.h"
#include "engine/trail/cascade_marks.h"
#include "engine/trail/marks.h"
#include "engine/trail/overwrite_mark.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

// What a batch does at the marks of the trail: loads, re-reads, cascades and schema changes.
namespace twintrail {

std::vector<MaskList> Batch::masksOf(const std::vector<LoadRequest>& requests) {
    std::vector<MaskList> masks;
    masks.reserve(requests.size());
    for (const LoadRequest& request : requests)
        masks.emplace_back(request.tables, requestOptionWords());
    return masks;
}

void Batch::takeMark(const TrailEntry& entry) {
    const std::string_view kind = entry.markKind;
    std::string_view content = entry.markContent;
    if (kind == marks::align) {
        alignment_ = content;
    } else if (kind == signatureMark) {
        router_.flush();
        session_.followSignature(content);
    } else if (kind == marks::request) {
        tookRequest_ |=
            std::erase_if(state_.awaitedLoads, [&](const LoadRequest& awaited) { return awaited.id == content; }) > 0;
        awaitedMasks_ = masksOf(state_.awaitedLoads);
    } else if (std::ranges::any_of(awaitedMasks_, [](const MaskList& masks) { return masks.text().empty(); })) {
        return;
    } else if (kind == marks::hidden) {
        if (content == settings_.instance)
            hidden_.insert(entry.table->sourceName());
    } else if (kind == marks::reread) {
        const std::string_view key = takeSized(content);
        router_.takeReread(entry.table, key, content);
    } else if (kind == marks::overwrite) {
        takeOverwrite(entry);
    } else if (kind == marks::cascadeStep) {
        cascades_.addStep(marks::decodeStep(entry.table, content));
    } else if (kind == marks::cascade) {
        takeCascade(content);
    } else if (kind == marks::ddl) {
        if (!session_.tables().cameFromTarget(entry.table))
            mayCommit([&] { takeSchemaChange(content); });
    } else {
        mayCommit([&] { takeLoadMark(entry); });
    }
}

void Batch::takeLoadMark(const TrailEntry& entry) {
    const std::string_view kind = entry.markKind;
    std::string_view content = entry.markContent;
    if (kind == marks::loadProgress) {
        board_.showLoad(entry.table->name.text(), static_cast<double>(takeVarint(content)) / 10);
        return;
    }
    if (kind == marks::loadBegin) {
        beginningLoads_.push_back({entry.table, static_cast<LoadOption>(content.at(0)), awaitsLoadOf(*entry.table),
                                   content.ends_with(marks::firstMerge)});
        return;
    }
    router_.flush();
    blaming(loadSteps_.place(), [&] {
        if (kind == marks::loadEnd)
            counts_.loadedTables += loadSteps_.end(entry.table, marks::decodeLsn(content)) ? 1U : 0U;
        else if (kind == marks::loadAbandoned)
            loadSteps_.abandon(entry.table->sourceName());
        else if (kind == marks::loadLink)
            loadSteps_.link(entry.table);
        else
            throw Error(ErrorKind::Unsupported, fmt::format("The trail holds the unknown mark \"{}\".", kind),
                        "A newer Twintrail wrote it; use that version.");
    });
}

void Batch::takeOverwrite(const TrailEntry& entry) {
    if (!session_.disputes().hasTable(entry.table->sourceName()) || passesOver(entry.table))
        return;
    const marks::Overwrite overwrite = marks::decodeOverwrite(entry.markContent);
    ApplyTables& tables = session_.tables();
    tables.route().follow(std::string(overwrite.signature));
    const bool targetHasWon = tables.cameFromTarget(entry.table);
    tables.route().follow(state_.signature);
    if (!targetHasWon)
        return;
    ++extent_.changes;
    router_.takeOverwrite(entry.table, overwrite);
}

void Batch::takeCascade(std::string_view content) {
    ++extent_.changes;
    router_.flush();
    const RowView before = takeSized(content);
    // In any other batch, the error may be that of a change queued earlier.
    if (order_.method != BatchOrder::Method::Careful)
        return cascades_.run(before, content);
    const std::string table = cascades_.tableName();
    blaming({.table = table, .statement = "A foreign key's cascade to " + table},
            [&] { cascades_.run(before, content); });
}

void Batch::awaitLoad(const LoadRequest& request) {
    session_.awaitLoad(request);
    awaitedMasks_ = masksOf(state_.awaitedLoads);
}

void Batch::takeSchemaChange(std::string_view content) {
    router_.flush();
    SchemaChange change = parseSchemaChange(content);
    const TableSchema& table = change.before ? *change.before : *change.after;
    // The load that stands in for its changes was asked for under a name that it no longer has.
    if (change.after && awaitsLoadOf(table) && !awaitsLoadOf(*change.after))
        awaitMend(session_, change.after->sourceName());
    change.precedesLoad |= hidden_.contains(table.sourceName()) || awaitsLoadOf(table);
    const bool maySkip = resolution() && skippedStatements_ < resolution()->statements;
    try {
        blaming({.table = table.name.text(),
                 .statement = change.statement.empty() ? displaySchemaChange(change) : change.statement},
                [&] {
                    if (!SchemaSteps(session_, change, maySkip).run() && !change.precedesLoad)
                        ++skippedStatements_;
                });
    } catch (const TransactionError& error) {
        throw CulpritError(error, {.step = Culprit::Step::SchemaChange, .table = change.after});
    }
    awaitedMasks_ = masksOf(state_.awaitedLoads);
    ++counts_.ddl;
    if (!session_.target().ddlCommits())
        return;
    // No rollback undoes the change now, so none may undo the record of it.
    state_.entriesDone = entriesRead_;
    state_.tablesBeforeDdl.clear();
    if (resolution())
        state_.resolution->statements -= std::exchange(skippedStatements_, 0);
    session_.commitAndGoOn();
}

void Batch::mayCommit(const std::function<void()>& step) {
    if (session_.target().ddlCommits())
        state_.entriesDone = std::max(state_.entriesDone, entriesRead_ - 1);
    const std::uint64_t commits = session_.commitsOnTheWay();
    const auto noteCommits = [&] {
        if (session_.commitsOnTheWay() != commits)
            committedCounts_ = counts_;
    };
    try {
        step();
    } catch (const Error&) {
        noteCommits();
        throw;
    }
    noteCommits();
}

} // namespace twintrail
