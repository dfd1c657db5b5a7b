#pragma once

#include "engine/compare/task.h"
#include "engine/connectors/connector.h"
#include "engine/model/repair.h"
#include "engine/rules/rule_set.h"

#include <filesystem>

namespace twintrail {

class AlignmentDesk;
class ChangeNotes;

struct ComparedSource {
    const Connector* connector = nullptr;
    ConnectionSettings connection;
    TableSelection dml;
    TableSelection load;
    std::vector<MapRule> maps;
    std::uint64_t maxReadRate = 0; ///< Bytes a second; 0 for no limit.
};

/// Its functions are called on the comparison's thread.
struct ComparedApply {
    int id = 0;
    std::string instance;
    const Connector* connector = nullptr;
    ConnectionSettings connection;
    RuleSet rules;
    /// Whether it and its capture are both running, not merely reconnecting.
    std::function<bool()> isLive;
    /// The last transaction of the trail that it has applied; 0 if that is not known.
    std::function<std::uint64_t()> applied;
    /// As the command `wait`, but for a comparison. False once it is not live.
    std::function<bool(const std::stop_token&)> catchUp;
    /// Hands it to repairRows() on the apply's session.
    std::function<void(const Repair&, const std::stop_token&)> repair;
    /// Whether the table's target had rows from elsewhere, which a run with `deletesExtra` then leaves. May be empty.
    std::function<bool(const TableName&)> sparesExtra;
};

struct ComparisonProgress {
    int apply = 0;
    std::string table;
    std::string details; ///< Such as `Comparing`, `Settling 12 rows`, `Repairing`.
    double percent = 0;  ///< Of the whole run.
    double chunksPerSecond = 0;
    std::optional<double> secondsLeft;
};

/// All of it outlives the run.
struct ComparisonContext {
    std::filesystem::path storeFile;
    AlignmentDesk& alignments;
    ChangeNotes& notes; ///< Its owners are named `<task>/<apply's instance id>`.
    /// Must start each job at once: one side's reader waits until the other's rows have come.
    std::function<void(std::function<void()>)> runJob;
    std::function<void(const ComparisonProgress&)> publish;
};

/// One run of a task, on the caller's thread; the results are in the store. A table that cannot be compared is reported
/// as such, and the others go on. Throws Error(Cancelled) within a second of a stop request, and other Errors where the
/// source cannot be read at all.
void runComparison(const TaskSettings& task, const RunOrder& order, const ComparedSource& source,
                   std::span<const ComparedApply> applies, const ComparisonContext& context,
                   const std::stop_token& stop);

/// What a run would do with one table.
struct TablePreview {
    TableName table;
    TableName target;
    std::vector<std::string> key;     ///< By the source's names; empty if whole rows are matched.
    std::vector<std::string> columns; ///< Those that are compared. Empty if the table is not.
    std::vector<std::string> notes;
    bool keyIsChosen = false; ///< By `keys`, so that it need not be unique.
};

/// Reads no rows.
std::vector<TablePreview> previewComparison(const TaskSettings& task, const ComparedSource& source,
                                            const ComparedApply& apply, const std::stop_token& stop);

} // namespace twintrail
