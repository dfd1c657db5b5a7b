#include "engine/connectors/mysql/values/character_sets.h"

#include "engine/connectors/stored_form.h"
#include "engine/model/error.h"
#include "engine/model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace twintrail::mysql {
namespace {

constexpr unsigned pageSize = 256;

unsigned unitAt(std::string_view bytes, std::size_t at) {
    return static_cast<unsigned char>(bytes[at]);
}

bool isAscii(std::string_view bytes) {
    unsigned char all = 0;
    for (const char byte : bytes)
        all |= static_cast<unsigned char>(byte);
    return all < 0x80;
}

/// Like the server, it lets a surrogate through.
void appendCodePoint(std::string& out, std::uint32_t point) {
    if (point < 0x80 || point > 0x10ffff) {
        out += point < 0x80 ? static_cast<char>(point) : '?';
        return;
    }
    unsigned following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    out += static_cast<char>(0xff80U >> following | point >> (6 * following));
    while (following-- > 0)
        out += static_cast<char>(0x80 | (point >> (6 * following) & 0x3f));
}

unsigned answeredNumber(std::string_view text, int base = 10) {
    unsigned number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (problem != std::errc() || end != text.data() + text.size())
        throw Error(ErrorKind::Database, fmt::format("The server described a character set with '{}'.", text));
    return number;
}

} // namespace

std::string withModernUtf8Name(std::string name) {
    if (name == "utf8" || name.starts_with("utf8_"))
        name.insert(4, "mb3");
    return name;
}

std::string characterSetOf(const std::string& collation) {
    return collation.substr(0, collation.find('_'));
}

CharacterSet::CharacterSet(std::string name, unsigned longestCharacter, AskServer ask)
    : name_(std::move(name)), longestCharacter_(std::max(longestCharacter, 1U)), ask_(std::move(ask)),
      isLossy_(!lossyCharacterSet(name_).empty()) {
    static const std::map<std::string_view, Encoding> encodings{
        {"binary", Encoding::Unchanged}, {"utf8mb3", Encoding::Unchanged}, {"utf8mb4", Encoding::Unchanged},
        {"ucs2", Encoding::Ucs2},        {"utf16", Encoding::Utf16},       {"utf16le", Encoding::Utf16Le},
        {"utf32", Encoding::Utf32},      {"sjis", Encoding::ShiftJis},     {"cp932", Encoding::ShiftJis},
        {"ujis", Encoding::EucJp},       {"eucjpms", Encoding::EucJp},     {"big5", Encoding::TwoBytes},
        {"euckr", Encoding::TwoBytes},   {"gb2312", Encoding::TwoBytes},   {"gbk", Encoding::TwoBytes},
        {"gb18030", Encoding::Gb18030}};
    if (const auto found = encodings.find(name_); found != encodings.end())
        encoding_ = found->second;
}

std::string_view CharacterSet::convert(std::string_view bytes, std::string& buffer) {
    buffer.clear();
    if (encoding_ < Encoding::OneByte) {
        convertUnicode(bytes, buffer);
        return buffer;
    }
    if (singleBytes_.empty())
        learnSingleBytes();
    if (keepsAscii_ && isAscii(bytes))
        return bytes;
    while (!bytes.empty()) {
        const std::string& converted = takeCharacter(bytes).utf8;
        buffer += converted.empty() ? std::string_view("?") : std::string_view(converted);
    }
    return buffer;
}

bool CharacterSet::comesBack(std::string_view bytes) {
    if (singleBytes_.empty())
        learnSingleBytes();
    if (asciiComesBack_ && isAscii(bytes))
        return true;
    while (!bytes.empty()) {
        if (!takeCharacter(bytes).comesBack)
            return false;
    }
    return true;
}

void CharacterSet::learnSingleBytes() {
    if (encoding_ == Encoding::OneByte && longestCharacter_ > 1)
        throw Error(ErrorKind::Unsupported, fmt::format("Twintrail does not know the character set {}.", name_),
                    "Convert the column to utf8mb4, or leave its table out.");
    singleBytes_ = askPage({});
    keepsAscii_ = asciiComesBack_ = true;
    for (unsigned byte = 0; byte < 0x80; ++byte) {
        keepsAscii_ = keepsAscii_ && singleBytes_[byte].utf8 == std::string(1, static_cast<char>(byte));
        asciiComesBack_ = asciiComesBack_ && singleBytes_[byte].comesBack;
    }
}

const CharacterSet::Character& CharacterSet::takeCharacter(std::string_view& bytes) {
    const std::size_t length = characterLength(bytes);
    const Character& character = length == 1 ? singleBytes_[unitAt(bytes, 0)] : learned(bytes.substr(0, length));
    bytes.remove_prefix(character.utf8.empty() ? 1 : length);
    return character;
}

void CharacterSet::convertUnicode(std::string_view bytes, std::string& buffer) const {
    const std::size_t width = encoding_ == Encoding::Utf32 ? 4 : 2;
    const auto unit = [&](std::size_t at) {
        std::uint32_t value = 0;
        for (std::size_t part = 0; part < width; ++part)
            value = value << 8 | unitAt(bytes, at + (encoding_ == Encoding::Utf16Le ? width - 1 - part : part));
        return value;
    };
    const bool hasPairs = encoding_ == Encoding::Utf16 || encoding_ == Encoding::Utf16Le;
    for (std::size_t at = 0; at < bytes.size(); at += width) {
        std::uint32_t point = at + width <= bytes.size() ? unit(at) : '?';
        if (hasPairs && point >> 10 == 0x36 && at + 4 <= bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            point = 0x10000 + ((point & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        appendCodePoint(buffer, point);
    }
}

std::size_t CharacterSet::characterLength(std::string_view bytes) const {
    const unsigned first = unitAt(bytes, 0);
    if (first <= 0x80 || encoding_ == Encoding::OneByte || bytes.size() == 1)
        return 1;
    std::size_t length = 2;
    if (encoding_ == Encoding::ShiftJis && first >= 0xa0 && first < 0xe0)
        length = 1;
    else if (encoding_ == Encoding::EucJp && first == 0x8f)
        length = 3;
    else if (encoding_ == Encoding::Gb18030 && bytes[1] >= '0' && bytes[1] <= '9')
        length = 4;
    return length <= bytes.size() ? length : 1;
}

const CharacterSet::Character& CharacterSet::learned(std::string_view character) {
    const std::string_view prefix = character.substr(0, character.size() - 1);
    std::uint32_t number = 0;
    for (std::size_t at = 0; at < prefix.size(); ++at)
        number = number << 8 | unitAt(prefix, at);
    auto page = pages_.find(number);
    if (page == pages_.end())
        page = pages_.emplace(number, askPage(prefix)).first;
    static const Character none;
    const unsigned last = unitAt(character, prefix.size());
    return last < page->second.size() ? page->second[last] : none;
}

/// Four-byte characters end with a digit, so their many pages are short.
std::vector<CharacterSet::Character> CharacterSet::askPage(std::string_view prefix) const {
    const unsigned first = prefix.size() == 3 ? '0' : 0;
    const unsigned end = prefix.size() == 3 ? '9' + 1 : pageSize;
    const std::string set = twintrail::quoted(name_, '`');
    std::vector<std::string> codes;
    std::vector<std::string> conversions;
    for (unsigned last = first; last < end; ++last) {
        appendHex(codes.emplace_back(), std::string(prefix) + static_cast<char>(last));
        const std::string there = fmt::format("CONVERT(CONVERT(x'{}' USING {}) USING utf8mb4)", codes.back(), set);
        conversions.push_back(fmt::format("HEX({0}), HEX(CONVERT({0} USING {1}))", there, set));
    }
    const auto rows = ask_("SELECT " + joined(conversions));
    if (rows.size() != 1 || rows.front().size() != 2 * codes.size())
        throw Error(ErrorKind::Database, fmt::format("The server did not tell how it converts from {}.", name_));

    std::vector<Character> page(end);
    for (std::size_t number = 0; number < codes.size(); ++number) {
        Character& character = page[first + number];
        const std::string_view hex = rows.front()[2 * number];
        for (std::size_t at = 0; at < hex.size(); at += 2)
            character.utf8 += static_cast<char>(answeredNumber(hex.substr(at, 2), 16));
        if (characterCount(character.utf8) != 1)
            character.utf8.clear();
        character.comesBack = !character.utf8.empty() && equalIgnoringCase(rows.front()[2 * number + 1], codes[number]);
    }
    return page;
}

const Collation& CharacterSets::collation(std::uint32_t number) {
    if (collations_.empty())
        learnCollations("COLLATION_NAME, CHARACTER_SET_NAME, MAXLEN FROM information_schema.COLLATIONS");
    // MariaDB lists the numbers of collations that serve several character sets elsewhere.
    if (!collations_.contains(number) &&
        !ask_("SELECT 1 FROM information_schema.COLLATIONS WHERE ID IS NULL LIMIT 1").empty())
        learnCollations("FULL_COLLATION_NAME, CHARACTER_SET_NAME, MAXLEN "
                        "FROM information_schema.COLLATION_CHARACTER_SET_APPLICABILITY");
    const auto found = collations_.find(number);
    if (found == collations_.end())
        throw Error(ErrorKind::Unsupported,
                    fmt::format("The binary log names collation number {}, which the server does not have.", number));
    return found->second;
}

std::string CharacterSets::toUtf8(std::uint32_t collationNumber, std::string_view bytes) {
    std::string buffer;
    return std::string(collation(collationNumber).characterSet->toUtf8(bytes, buffer));
}

void CharacterSets::learnCollations(const std::string& sql) {
    for (const std::vector<std::string>& row :
         ask_(fmt::format("SELECT ID, {} JOIN information_schema.CHARACTER_SETS USING (CHARACTER_SET_NAME) "
                          "WHERE ID IS NOT NULL",
                          sql))) {
        const std::string name = withModernUtf8Name(row.at(2));
        CharacterSet& set = sets_.try_emplace(name, name, answeredNumber(row.at(3)), ask_).first->second;
        collations_.try_emplace(answeredNumber(row[0]), Collation{row[1], &set});
    }
}

} // namespace twintrail::mysql
