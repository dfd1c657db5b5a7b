#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace twintrail::mysql {

/// For a character set or a collation: `utf8mb3` where older servers say `utf8`.
std::string withModernUtf8Name(std::string name);
std::string characterSetOf(const std::string& collation);

/// Runs a SELECT on the server and gives its rows as text, with NULL as the empty text. Throws Error.
using AskServer = std::function<std::vector<std::vector<std::string>>(const std::string& sql)>;

/// Converts to UTF-8 as the server does, which includes its `?` for a character that Unicode lacks.
class CharacterSet {
public:
    CharacterSet(std::string name, unsigned longestCharacter, AskServer ask);

    /// `utf8mb3` also where the server says `utf8`.
    const std::string& name() const { return name_; }
    /// In bytes.
    unsigned longestCharacter() const { return longestCharacter_; }
    bool isBinary() const { return name_ == "binary"; }

    /// `bytes` itself where that is the answer, as for `binary`; otherwise the answer lies in `buffer`.
    std::string_view toUtf8(std::string_view bytes, std::string& buffer) {
        return encoding_ == Encoding::Unchanged ? bytes : convert(bytes, buffer);
    }

    /// Whether the server would make the same bytes of toUtf8()'s answer.
    bool survivesUtf8(std::string_view bytes) { return !isLossy_ || comesBack(bytes); }

private:
    struct Character {
        std::string utf8; ///< Empty for bytes that are no character.
        bool comesBack = false;
    };

    enum class Encoding { Unchanged, Ucs2, Utf16, Utf16Le, Utf32, OneByte, ShiftJis, EucJp, TwoBytes, Gb18030 };

    bool comesBack(std::string_view bytes);
    void learnSingleBytes();
    /// Takes the first off `bytes`.
    const Character& takeCharacter(std::string_view& bytes);
    std::string_view convert(std::string_view bytes, std::string& buffer);
    void convertUnicode(std::string_view bytes, std::string& buffer) const;
    std::size_t characterLength(std::string_view bytes) const;
    const Character& learned(std::string_view character);
    std::vector<Character> askPage(std::string_view prefix) const;

    std::string name_;
    unsigned longestCharacter_;
    AskServer ask_;
    Encoding encoding_ = Encoding::OneByte;
    bool keepsAscii_ = false;
    bool asciiComesBack_ = false;
    bool isLossy_;
    std::vector<Character> singleBytes_;
    /// By all bytes of a character but the last, then by the last.
    std::unordered_map<std::uint32_t, std::vector<Character>> pages_;
};

struct Collation {
    std::string name;
    CharacterSet* characterSet = nullptr;
};

/// The character sets of one server, for one thread at a time. Their tables are learned from the server piece by piece
/// when first needed, so `ask` can be called by any conversion: it needs a connection other than the log's.
class CharacterSets {
public:
    explicit CharacterSets(AskServer ask) : ask_(std::move(ask)) {}

    /// By the number that the log gives. Good as long as this object. Throws Error(Unsupported) for an unknown one.
    const Collation& collation(std::uint32_t number);
    std::string toUtf8(std::uint32_t collationNumber, std::string_view bytes);

private:
    void learnCollations(const std::string& sql);

    AskServer ask_;
    std::map<std::string, CharacterSet> sets_;
    std::map<std::uint32_t, Collation> collations_;
};

} // namespace twintrail::mysql
