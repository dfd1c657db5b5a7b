#pragma once

#include "engine/connectors/s3/settings.h"
#include "engine/model/table.h"

// Where things lie under the prefix. Every row and every schema file has a number, from one sequence.
namespace twintrail::s3 {

inline constexpr const char* ownFolder = "_twintrail/";
inline constexpr const char* checkpointKey = "_twintrail/checkpoint";
inline constexpr const char* stagingFolder = "_twintrail/staged/";
inline constexpr const char* schemasFolder = "_schemas/";

/// With a slash at its end. No two tables share one, and each has exactly one dot.
std::string folderOf(const TableName& table);
std::string rowsKey(const TableName& table, std::uint64_t first, std::uint64_t last, const FileSettings& settings);
std::string schemaKey(const TableName& table, std::uint64_t number);
/// Of the file's last row, or of the schema file; 0 for any other key.
std::uint64_t lastNumberIn(std::string_view key);

/// `session` is random, so that not even two writers with one epoch share a key.
std::string stagedKey(std::uint64_t epoch, const std::string& session, std::uint64_t count);
std::uint64_t epochOf(std::string_view staged);

} // namespace twintrail::s3
