#include "engine/connectors/mysql/common/quoting.h"

#include "engine/model/text.h"

namespace twintrail::mysql {

std::string quoteName(std::string_view name) {
    return quoted(name, '`');
}

std::string quoteName(const TableName& name) {
    return quoteName(name.schema) + '.' + quoteName(name.table);
}

std::string quoteNames(std::span<const std::string> names) {
    std::vector<std::string> quotedNames;
    quotedNames.reserve(names.size());
    for (const std::string& name : names)
        quotedNames.push_back(quoteName(name));
    return joined(quotedNames);
}

std::string quoteLiteral(std::string_view text) {
    std::string literal = "'";
    for (const char character : text) {
        if (character == '\'' || character == '\\')
            literal += character;
        literal += character == '\0' ? std::string_view("\\0") : std::string_view(&character, 1);
    }
    return literal + '\'';
}

std::string hexLiteral(std::string_view bytes) {
    std::string literal = "x'";
    appendHex(literal, bytes);
    return literal + '\'';
}

} // namespace twintrail::mysql
