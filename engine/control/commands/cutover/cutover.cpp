#include "engine/control/commands/cutover/cutover.h"

#include "engine/control/commands/cutover/findings.h"
#include "engine/control/commands/cutover/readiness.h"
#include "engine/control/commands/selection.h"
#include "engine/control/parameters/change_log_limits.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/text_layout.h"
#include "engine/workspace/workspace.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// Null if that kind of database has none.
std::unique_ptr<Inventory> inventoryOf(const Values& values, const std::stop_token& stop) {
    const auto open = connectorOf(values).openInventory;
    return open ? open(connectionOf(values), stop) : nullptr;
}

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
    std::ranges::move(more, std::back_inserter(items));
}

class Cutover {
public:
    Cutover(const Request& request, Process& apply) : request_(request), apply_(apply) {}

    Reply run() {
        examine();
        const bool isRefused = !findings_.obstacles.empty() && !request_.values.flag("force");
        if (request_.values.flag("preview"))
            return preview(isRefused);
        if (isRefused)
            return refusal();
        return complete();
    }

private:
    void examine() {
        const std::unique_ptr<Source> source = openSource(captureValues_, request_.stop);
        const std::vector<TableName> captured = capturedTables(*source, captureValues_);
        findings_.obstacles = watchForWrites(request_, apply_, inSource_.get(), {captured.begin(), captured.end()});
        const std::unique_ptr<Target> target = openTarget(applyValues_, request_.stop);
        append(findings_.obstacles, rowObstacles(apply_, *target));
        if (!inSource_ || !inTarget_)
            return;

        const Counterparts counterparts(routeTables(source->describe(captured), ruleSetOf(captureValues_).maps,
                                                    ruleSetOf(applyValues_), target.get()),
                                        *target);
        SequencePlan plan = planSequences(*inSource_, *inTarget_, counterparts);
        findings_.moves = std::move(plan.moves);
        findings_.missing = missingObjects(inSource_->objects(), inTarget_->objects(), counterparts);
        append(findings_.missing, std::move(plan.missing));
        append(findings_.obstacles, std::move(plan.obstacles));
    }

    Reply preview(bool isRefused) const {
        Reply reply = report(
            fmt::format("Preview: the cutover would {}. Nothing was changed.", isRefused ? "be refused" : "go through"),
            false);
        if (apply_.values().flag("autostart"))
            reply.message += fmt::format("\n\nIt would take autostart away from {}.", apply_.key().text());
        reply.warnings = obstacleTexts();
        return reply;
    }

    Reply refusal() const {
        std::string message = "The cutover is refused, and nothing was changed.\n";
        for (const std::string& obstacle : obstacleTexts())
            message += obstacle + '\n';
        return {.status = Reply::Status::Failed,
                .message = message + "Then run cutover again. force=1 goes on regardless.",
                .fields = findingsAsJson(findings_, false)};
    }

    Reply complete() {
        Warnings warnings = obstacleTexts();
        const std::size_t moved = moveSequences(warnings);
        endAutostart(warnings);
        const std::string summary = fmt::format(
            "Cutover of {} {}. Sequences moved: {}. Objects that the target lacks: {}.", apply_.key().text(),
            findings_.obstacles.empty() ? "done" : "forced", moved, findings_.missing.size());
        std::string record = summary;
        for (const Obstacle& obstacle : findings_.obstacles)
            record += ' ' + obstacle.cause;
        apply_.raise({Severity::Info, "cutover", record, nextSteps()});
        Reply reply = report(summary, true);
        reply.message += "\n\n" + nextSteps();
        reply.warnings = std::move(warnings);
        return reply;
    }

    std::size_t moveSequences(Warnings& warnings) {
        std::size_t moved = 0;
        for (const SequenceMove& move : findings_.moves) {
            if (!move.to || move.isBlocked)
                continue;
            const std::string name = move.sequence.name.text();
            try {
                inTarget_->advance(move.sequence, *move.to);
            } catch (const Error& error) {
                if (error.kind() == ErrorKind::Cancelled)
                    throw;
                throw Error(
                    error.kind(),
                    fmt::format("Sequence {} was not moved, after {} others were: {}", name, moved, error.what()),
                    fmt::format("Run cutover again, if need be after running in the target: {}",
                                inTarget_->advanceScript(move.sequence, *move.to)));
            }
            ++moved;
            if (move.sequence.caches && move.from && move.from->isTaken)
                warnings.push_back(fmt::format(
                    "Sessions of the target that have used sequence {} may have cached old numbers. Reconnect them.",
                    name));
        }
        return moved;
    }

    /// Nobody would be there to see a restart write the old source's changes over the new primary.
    void endAutostart(Warnings& warnings) {
        if (!apply_.values().flag("autostart"))
            return;
        const auto settingsLock = request_.supervisor->workspace().lockSettings(request_.stop);
        apply_.restoreDefault("autostart");
        warnings.push_back(fmt::format("{} now has autostart=0, so that no restart lets it write to the target again. "
                                       "If this was a rehearsal: alter {} autostart=1",
                                       capitalised(apply_.key().text()), apply_.key().words()));
    }

    Reply report(const std::string& headline, bool hasMoved) const {
        return {.message = fmt::format("{}\n\n{}", headline,
                                       inSource_ && inTarget_ ? displayFindings(findings_, hasMoved)
                                                              : "Sequences and other objects are not compared between "
                                                                "these kinds of database."),
                .fields = findingsAsJson(findings_, hasMoved)};
    }

    Warnings obstacleTexts() const {
        Warnings texts;
        for (const Obstacle& obstacle : findings_.obstacles)
            texts.push_back(joinedIfBoth(obstacle.cause, " ", obstacle.fix));
        return texts;
    }

    std::string nextSteps() const {
        return fmt::format(
            "Replication keeps running, but after a reboot or a restart of the engine {1} stays stopped. "
            "Next, {0}point the applications at the target. Once the source is no longer needed, stop and remove {1} "
            "and {2}, so that it keeps no log for them.",
            findings_.missing.empty() ? "" : "create what the target lacks, and ", apply_.key().text(),
            apply_.capture().key().text());
    }

    const Request& request_;
    Process& apply_;
    const Values captureValues_ = apply_.capture().valuesWithSecrets();
    const Values applyValues_ = apply_.valuesWithSecrets();
    const std::unique_ptr<Inventory> inSource_ = inventoryOf(captureValues_, request_.stop);
    const std::unique_ptr<Inventory> inTarget_ = inventoryOf(applyValues_, request_.stop);
    CutoverFindings findings_;
};

} // namespace

Reply cutover(const Request& request) {
    const auto apply = request.supervisor->get(request.key());
    requireTablesInTarget(apply->values(), "cut over to");
    settle(request, *apply);
    return Cutover(request, *apply).run();
}

} // namespace twintrail
