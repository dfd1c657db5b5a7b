#pragma once

#include "engine/capture/capture_state.h"

/// A load is due for a name, and stays due when its table is dropped, as it may be meant for the next table of that
/// name. So another table can inherit it. These keep such a load from adding rows that the targets have already.
namespace twintrail {

/// `ownsTargetRows`: all rows of its target tables came from it.
void moveDueLoads(CaptureState& state, const TableName& before, const TableName& after, bool ownsTargetRows);

/// For a table whose creation and every row come by the stream.
void cancelAddingLoads(CaptureState& state, const TableName& table);

/// For a table that is renamed without the targets: theirs of the new name may hold another's rows, which a first load
/// would keep.
void cancelFirstLoad(CaptureState& state, const TableName& table);

/// Before the first job's rows are written: sees to it that no later job adds them once more.
void resolveRepeatedLoads(CaptureState& state);

} // namespace twintrail
