#pragma once

#include "engine/model/table.h"

#include <span>

namespace twintrail::mysql {

std::string quoteName(std::string_view name);
std::string quoteName(const TableName& name);
/// With commas between them.
std::string quoteNames(std::span<const std::string> names);

/// For scripts and for statements that take no parameters. Elsewhere, bind.
std::string quoteLiteral(std::string_view text);
/// `x'00ff'`
std::string hexLiteral(std::string_view bytes);

} // namespace twintrail::mysql
