#pragma once

#include "engine/apply/apply_session.h"
#include "engine/model/figure_board.h"

namespace twintrail {

struct BeginningLoad {
    TableRef table;
    LoadOption option = LoadOption::Create;
    bool isSuperseded = false; ///< The apply awaits a later load of the table.
    bool isFirst = false;      ///< Any rows that its merge meets came from elsewhere.
};

/// What the marks of a load mean for the target. Each step runs in the session's open transaction. Where DDL
/// commits by itself, the checkpoint commits before it, and the step can be repeated from there.
///
/// Rows are written while the capture still reads them only where a load that is cut short can be undone: the table
/// was created, emptied or empty. Any other table, and any of a ChangeLog, waits until the trail shows how its load
/// ended.
class LoadSteps {
public:
    LoadSteps(ApplySession& session, FigureBoard& board) : session_(session), board_(board) {}

    /// Parents first. The transaction must have written nothing yet: it is given up while waiting for the trail
    /// beyond `after`.
    void begin(const std::vector<BeginningLoad>& loads, TrailPosition after);
    /// False for a load that this apply did not take.
    bool end(const TableRef& table, Lsn copiedUntil);
    void abandon(const TableName& table);
    void link(const TableRef& table);

    /// The step that is under way, for an error message.
    const TransactionError::Place& place() const { return place_; }
    /// Whether begin() has got as far as a table that it must empty.
    bool isEmptying() const { return isEmptying_; }

private:
    struct Step {
        BeginningLoad load;
        TableLoad progress;
        bool exists = false;
        bool isMend = false;
        bool isMade = false; ///< By this very step, in a run that was cut short.
    };

    Step inspect(const BeginningLoad& load);
    void chooseHowToMend(Step& step);
    std::set<TableName> awaitAbandoned(std::set<TableName> undecided, TrailPosition after);
    void recordCreations(const std::vector<Step>& steps);
    void clearTables(const std::vector<Step>& steps);
    void create(const Step& step, bool completes);
    void announce(std::string_view statement, const TableName& table);

    ApplySession& session_;
    FigureBoard& board_;
    TransactionError::Place place_;
    bool isEmptying_ = false;
};

} // namespace twintrail
