#pragma once

#include "engine/connectors/sql/syntax.h"

namespace twintrail::sql {

/// ASCII letters only, as databases fold names.
std::string uppercase(std::string_view text);

/// The text that `'it''s'` stands for. None for anything but one such literal.
std::optional<std::string> textOfLiteral(std::string_view literal);

/// Words, quoted texts and names, and single signs; without spaces and comments. Throws Error(Database) for a quote or
/// comment that is not closed.
std::vector<std::string_view> tokensOf(const Traits& traits, std::string_view sql);

/// A user's SQL in parentheses and without its comments. Throws Error(Database) unless it stays within them and has no
/// parameter.
std::string oneExpression(const Syntax& dialect, std::string_view sql);

} // namespace twintrail::sql
