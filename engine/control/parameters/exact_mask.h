#pragma once

#include "engine/rules/mask.h"

namespace twintrail {

/// Matches this table and no other, whatever its name holds.
inline TableMask exactMaskOf(const TableName& name) {
    return {.schema = {name.schema, true}, .table = {name.table, true}};
}

} // namespace twintrail
