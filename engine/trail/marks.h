#pragma once

#include "engine/model/position.h"
#include "engine/model/varint.h"

/// The marks that a capture writes for its applies. Names and contents are part of the trail format.
namespace twintrail::marks {

/// The table's rows follow. Content: the letter of its LoadOption, and `firstMerge` if it is one. The tables of one
/// snapshot begin in one transaction that holds nothing else, parents first.
inline constexpr std::string_view loadBegin = "load-begin";
inline constexpr char firstMerge = '1';
/// Content: the load's progress, in thousandths, as a varint.
inline constexpr std::string_view loadProgress = "load-progress";
/// All of the table's rows are there. Content: the LSN below which changes were made during its load.
inline constexpr std::string_view loadEnd = "load-end";
/// The table's rows since its load-begin are incomplete, and void.
inline constexpr std::string_view loadAbandoned = "load-abandoned";
/// All tables of a load are consistent with each other, so this one can have its foreign keys.
inline constexpr std::string_view loadLink = "load-link";
/// The capture has taken up a LoadRequest. Content: its id.
inline constexpr std::string_view request = "request";
/// One apply gets this transaction's changes of the table through a load instead. Content: its instance id.
inline constexpr std::string_view hidden = "hidden";
/// A row as it is at this point of the trail. Content: its key with its length, then the row, or nothing if it is gone.
inline constexpr std::string_view reread = "reread";
/// A schema change, in order with the rows. The table is the one after it, or the dropped one. Content: a SchemaChange.
inline constexpr std::string_view ddl = "ddl";
/// A comparison looks at the target here, in a transaction that holds nothing else. Content: the id of its Alignment.
inline constexpr std::string_view align = "align";

inline std::string encodeLsn(Lsn lsn) {
    std::string content;
    appendVarint(content, lsn.high);
    appendVarint(content, lsn.low);
    return content;
}

inline Lsn decodeLsn(std::string_view content) {
    const std::uint64_t high = takeVarint(content);
    return {high, takeVarint(content)};
}

} // namespace twintrail::marks
