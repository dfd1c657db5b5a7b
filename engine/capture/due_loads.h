#pragma once

#include "engine/capture/capture_state.h"

/// A load is due for a name. The catalogue is ahead of the stream, so the load may be meant for the next table of that
/// name, and outlives a drop. These keep a table that inherits it from getting rows twice, or on top of another's.
namespace twintrail {

/// `ownsTargetRows`: all rows of its target tables came from it.
void moveDueLoads(CaptureState& state, const TableName& before, const TableName& after, bool ownsTargetRows);

/// For a table that is renamed to an earlier one's name. Where a target has kept that one, its rows are in the way.
void mergeFirstLoad(CaptureState& state, const TableName& table);

/// For a table that is renamed without the targets, to a name that was never captured. Any table that they have of that
/// name is their own, and no unasked reload may empty it.
void spareOtherRows(CaptureState& state, const TableName& table);

bool isFirstLoadDue(const CaptureState& state, const TableName& table);

/// For a table that the targets drop too.
void cancelOwnLoads(CaptureState& state, const TableName& table);

/// For a table whose creation and every row come by the stream.
void cancelAddingLoads(CaptureState& state, const TableName& table);

/// For a table that is renamed without the targets: theirs of the new name may hold another's rows, which a first load
/// would keep.
void cancelFirstLoad(CaptureState& state, const TableName& table);

/// Before the first job's rows are written: sees to it that no later job adds them once more.
void resolveRepeatedLoads(CaptureState& state);

} // namespace twintrail
