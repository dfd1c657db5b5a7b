#include "engine/connectors/oracle/mining/ddl_text.h"

#include "engine/connectors/sql/sql_text.h"

#include <algorithm>
#include <cctype>

namespace twintrail::oracle {
namespace {

/// A statement's names, keywords and marks, without its comments and literals.
class DdlWords {
public:
    explicit DdlWords(std::string_view text) {
        const auto isInName = [](char next) {
            const auto byte = static_cast<unsigned char>(next);
            return std::isalnum(byte) != 0 || byte > 0x7f || next == '_' || next == '$' || next == '#';
        };
        const auto skipTo = [&text](std::string_view end, std::size_t from) {
            const std::size_t found = text.find(end, from);
            const std::string_view content = text.substr(from, found - from);
            text.remove_prefix(found == std::string_view::npos ? text.size() : found + end.size());
            return content;
        };
        while (!text.empty()) {
            if (text.starts_with("/*") || text.starts_with("--")) {
                skipTo(text.front() == '/' ? "*/" : "\n", 2);
            } else if (text.front() == '\'') {
                skipTo("'", 1);
            } else if (text.front() == '"') {
                words_.push_back({std::string(skipTo("\"", 1)), true});
            } else {
                const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, isInName) - text.begin());
                std::string word = sql::uppercase(text.substr(0, std::max<std::size_t>(length, 1)));
                text.remove_prefix(word.size());
                if (std::isspace(static_cast<unsigned char>(word.front())) == 0)
                    words_.push_back({std::move(word), false});
            }
        }
    }

    using Keywords = std::initializer_list<std::string_view>;

    bool take(std::string_view keyword) {
        const bool isThere = isAt(at_, {keyword});
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    bool beginsWith(Keywords keywords) const { return isAt(at_, keywords); }

    /// Whether the rest holds one of `first`, directly before one of `second` if any is given.
    bool holds(Keywords first, Keywords second = {}) const {
        for (std::size_t at = at_; at < words_.size(); ++at) {
            if (isAt(at, first) && (second.size() == 0 || isAt(at + 1, second)))
                return true;
        }
        return false;
    }

    /// Whether the rest holds `verb` before anything but one of `harmless`.
    bool holdsOtherThan(std::string_view verb, Keywords harmless) const {
        for (std::size_t at = at_; at < words_.size(); ++at) {
            if (isAt(at, {verb}) && !isAt(at + 1, harmless))
                return true;
        }
        return false;
    }

    bool skipPast(std::string_view keyword) {
        while (at_ < words_.size() && !isAt(at_, {keyword}))
            ++at_;
        return take(keyword);
    }

    std::string name() { return at_ < words_.size() ? words_[at_++].text : std::string(); }

    TableName qualifiedName(const std::string& owner) {
        if (isAt(at_, {"IF"}) && isAt(at_ + 1, {"EXISTS"}))
            at_ += 2;
        std::string first = name();
        return take(".") ? TableName{std::move(first), name()} : TableName{owner, std::move(first)};
    }

private:
    struct Word {
        std::string text;
        bool isQuoted = false;
    };

    bool isAt(std::size_t at, Keywords keywords) const {
        return at < words_.size() && !words_[at].isQuoted && std::ranges::count(keywords, words_[at].text) > 0;
    }

    std::vector<Word> words_;
    std::size_t at_ = 0;
};

/// A table that is dropped into the recycle bin is renamed first.
void readNewName(DdlWords& words, DdlFacts& facts) {
    facts.newName = words.name();
    facts.kind = facts.newName.starts_with("BIN$") ? DdlFacts::Kind::Drop : DdlFacts::Kind::Rename;
}

/// A clause that is not known to leave the columns alone counts as changing them.
void readAlteration(DdlWords& words, const std::string& owner, DdlFacts& facts) {
    using Columns = DdlFacts::Columns;
    facts.kind = DdlFacts::Kind::Alter;
    if (words.take("RENAME")) {
        if (words.take("TO")) {
            readNewName(words, facts);
        } else if (words.take("COLUMN")) {
            facts.renamedColumn = words.name();
            words.take("TO");
            facts.newName = words.name();
            facts.columns = Columns::Changed;
        }
        return;
    }
    const DdlWords::Keywords others{"CONSTRAINT",   "PRIMARY",   "UNIQUE",     "FOREIGN",      "CHECK",
                                    "SUPPLEMENTAL", "PARTITION", "PARTITIONS", "SUBPARTITION", "SUBPARTITIONS",
                                    "STORAGE",      "INDEX",     "ALL"};
    if (words.holdsOtherThan("DROP", others) || words.holds({"SET"}, {"UNUSED"}))
        facts.columns = Columns::Dropped;
    else if (words.holdsOtherThan("MODIFY", others))
        facts.columns = Columns::Changed;
    else if (words.holdsOtherThan("ADD", others))
        facts.columns = Columns::Added;
    facts.endsLogging = words.holds({"DROP"}, {"SUPPLEMENTAL"});
    // After a split or a merge, the rows of a partition that is gone can no longer be told by its id.
    facts.changesRows = words.holds({"DROP", "TRUNCATE", "EXCHANGE", "SPLIT", "MERGE", "COALESCE"},
                                    {"PARTITION", "PARTITIONS", "SUBPARTITION", "SUBPARTITIONS"}) ||
                        words.holds({"INCLUDING"}, {"ROWS"}) || words.holds({"PARTITION"}, {"BY"}) ||
                        words.holds({"NONPARTITIONED"});
    facts.cascades = facts.changesRows && words.holds({"CASCADE"});
    if (words.beginsWith({"EXCHANGE"}) && words.skipPast("WITH") && words.take("TABLE"))
        facts.exchanged = words.qualifiedName(owner);
}

} // namespace

DdlFacts readDdl(const RedoRow& row, Scn commit) {
    DdlWords words(row.sql);
    DdlFacts facts{.commit = commit};
    const std::string verb = words.name();
    if (verb == "RENAME") {
        facts.object = row.object;
        facts.name = words.qualifiedName(row.owner);
        words.take("TO");
        readNewName(words, facts);
    } else if (verb == "DROP" && words.take("INDEX")) {
        facts.kind = DdlFacts::Kind::DropIndex;
        facts.name = words.qualifiedName(row.owner);
    } else if (verb == "CREATE" && words.beginsWith({"UNIQUE", "BITMAP", "INDEX"}) && words.skipPast("ON")) {
        facts.kind = DdlFacts::Kind::Alter;
        facts.name = words.qualifiedName(row.owner);
    } else if (words.take("TABLE")) {
        facts.object = row.object;
        facts.name = words.qualifiedName(row.owner);
        if (verb == "ALTER") {
            readAlteration(words, row.owner, facts);
        } else if (verb == "DROP") {
            facts.kind = DdlFacts::Kind::Drop;
        } else if (verb == "TRUNCATE") {
            facts.kind = DdlFacts::Kind::Truncate;
            facts.cascades = words.holds({"CASCADE"});
        }
    }
    return facts;
}

} // namespace twintrail::oracle
