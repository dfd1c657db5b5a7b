#include "engine/capture/capture_state.h"

#include "engine/model/json.h"

namespace twintrail {

NLOHMANN_JSON_SERIALIZE_ENUM(LoadOption, {{LoadOption::Create, "c"},
                                          {LoadOption::Append, "a"},
                                          {LoadOption::Truncate, "t"},
                                          {LoadOption::Delete, "d"},
                                          {LoadOption::Recreate, "r"},
                                          {LoadOption::Mend, "m"},
                                          {LoadOption::Merge, "g"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PendingLoad, option, hidden, byMask, byDdl, isFirst, begun,
                                                estimatedBytes, estimatedRows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Coverage, token, horizon, tables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LoadJob, audience, pending, covered, unlinked, totalBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CaptureState, version, dmlInclude, dmlExclude, generations, loaded,
                                                columns, jobs, requests)

ColumnList columnsOf(const TableSchema& table) {
    ColumnList columns;
    for (const Column& column : table.columns)
        columns.emplace_back(column.name, column.type.native);
    return columns;
}

std::string serializeCaptureState(const CaptureState& state) {
    return toJson(state, "The capture's state");
}

CaptureState parseCaptureState(std::string_view json) {
    if (json.empty())
        return {};
    return fromVersionedJson<CaptureState>(json, "The capture's state in the trail");
}

bool rememberRequest(CaptureState& state, const std::string& id) {
    constexpr std::size_t remembered = 1000;
    if (std::ranges::find(state.requests, id) != state.requests.end())
        return false;
    if (state.requests.size() == remembered)
        state.requests.erase(state.requests.begin());
    state.requests.push_back(id);
    return true;
}

} // namespace twintrail
