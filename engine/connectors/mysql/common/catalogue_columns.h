#pragma once

#include "engine/connectors/mysql/common/connection.h"

namespace twintrail::mysql {

/// What to select from information_schema.COLUMNS for columnOf(); the table's name comes first.
std::string columnFields(const Connection& connection);
Column columnOf(const Connection& connection, const Result& rows, int row);

/// An expression of the catalogue as SQL: MySQL gives it with one level of escapes too many.
std::string catalogueExpression(const Connection& connection, std::string_view text);

} // namespace twintrail::mysql
