#include "engine/compare/scanner.h"

#include "engine/compare/digest_feed.h"
#include "engine/compare/equal_pages.h"
#include "engine/model/row.h"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace twintrail {
namespace {

using Digest = DigestFeed::Digest;

constexpr std::size_t mostPendingBytes = 8U << 20;
constexpr std::size_t mostRememberedKeys = 500000;
constexpr std::size_t mostCheckedKeys = 4000000;
/// Then so many pages differ that hashing them first only costs time.
constexpr int mostMissesInARow = 4;
constexpr std::hash<std::string_view> hashOf;

std::optional<std::int64_t> leadingNumber(std::string_view ownKey) {
    const std::string_view text = takeValue(ownKey).bytes;
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class Scanner {
public:
    Scanner(const TableRun& run, Standpoint* standpoint) : run_(run), report_(run.report), standpoint_(standpoint) {}

    void run() {
        EqualPages equalPages(run_);
        for (int misses = 0; equalPages.canSkip() && misses < mostMissesInARow;) {
            misses = equalPages.skip() ? 1 : misses + 1;
            if (!equalPages.canSkip())
                break;
            merge(Extent::OnePage);
            save();
        }
        merge(Extent::All);
        if (standpoint_)
            addUnseenChanges();
        judgeChosenKey();
        report_.chunks = chunksBefore_ + source_->chunksRead();
        report_.stage = TableReport::Stage::Settling;
        save();
    }

private:
    enum class Extent { OnePage, All };

    void merge(Extent extent) {
        const bool isOnePage = extent == Extent::OnePage;
        chunksBefore_ = report_.applied;
        source_.emplace(run_, Side::Source, report_.source, standpoint_, isOnePage ? 1 : 0);
        // With its second page the target can end at the source's last key although it has more rows.
        target_.emplace(run_, Side::Target, report_.target, standpoint_, isOnePage ? 2 : 0);
        for (;;) {
            const Digest* source = source_->peek();
            const Digest* target = target_->peek();
            if (!source && (!target || isOnePage))
                break;
            if (chunksBefore_ + source_->chunksUsed() > report_.applied || pendingBytes_ > mostPendingBytes)
                save();
            if (source && target && source->key == target->key) {
                if (source->hash != target->hash) {
                    add(Side::Source, *source, 1);
                    add(Side::Target, *target, -1);
                }
                popSource(*source);
                target_->pop();
            } else if (sideToAdvance(source, target) == Side::Source) {
                addUnmatched(Side::Source, *source);
                popSource(*source);
            } else {
                addUnmatched(Side::Target, *target);
                target_->pop();
            }
        }
        source_->drain();
        target_->drain();
    }

    /// Only speed depends on this: the side that is behind should catch up, so that the two meet again.
    Side sideToAdvance(const Digest* source, const Digest* target) {
        if (!source || !target)
            return source ? Side::Source : Side::Target;
        if (unmatched_[1].contains(hashOf(source->key)))
            return Side::Source;
        if (unmatched_[0].contains(hashOf(target->key)))
            return Side::Target;
        if (run_.table.keyIsIndexed) {
            const std::optional<std::int64_t> left = leadingNumber(source->ownKey);
            const std::optional<std::int64_t> right = leadingNumber(target->ownKey);
            if (left && right && *left != *right)
                return *left < *right ? Side::Source : Side::Target;
        }
        lastAdvanced_ = lastAdvanced_ == Side::Source ? Side::Target : Side::Source;
        return lastAdvanced_;
    }

    void popSource(const Digest& digest) {
        ++report_.rows;
        if (run_.table.keyIsChosen && !run_.table.keyIsIndexed && sourceKeys_.size() < mostCheckedKeys)
            sourceKeys_.push_back(hashOf(digest.key));
        source_->pop();
    }

    void addUnmatched(Side side, const Digest& digest) {
        const std::size_t own = side == Side::Source ? 0 : 1;
        if (unmatched_.at(1 - own).erase(hashOf(digest.key)) == 0 && unmatched_.at(own).size() < mostRememberedKeys)
            unmatched_.at(own).insert(hashOf(digest.key));
        add(side, digest, side == Side::Source ? 1 : -1);
    }

    /// Hashes are added and not XORed, so that two equal rows do not cancel each other.
    void add(Side side, const Digest& digest, std::int64_t sign) {
        auto entry = pending_.find(digest.key);
        if (entry == pending_.end()) {
            entry = pending_.emplace(digest.key, Suspect{.key = std::string(digest.key)}).first;
            pendingBytes_ += sizeof(Suspect) + 2 * digest.key.size() + digest.ownKey.size();
        }
        Suspect& suspect = entry->second;
        suspect.rows += sign;
        suspect.hashLow += static_cast<std::uint64_t>(sign) * digest.hash.low;
        suspect.hashHigh += static_cast<std::uint64_t>(sign) * digest.hash.high;
        (side == Side::Source ? suspect.sourceKey : suspect.targetKey) = digest.ownKey;
        if (suspect.isBalanced())
            pending_.erase(entry);
    }

    /// Only a table without a key is scanned at a standpoint, and its changes carry whole rows.
    void addUnseenChanges() {
        RowDigester digester(run_.table, Side::Source);
        RowTools tools;
        const auto count = [&](RowView row, std::int64_t sign) {
            const std::span<const RowView> rows(&row, 1);
            if (!run_.opinion.passGates(rows).front() || !run_.opinion.matchWhere(Side::Source, rows).front())
                return;
            const std::string results = run_.opinion.calculate(Side::Source, rows).front();
            digester.take(row, results);
            if (!isInSample(digester.key(), run_.task.deep))
                return;
            add(Side::Source, {digester.key(), digester.ownKey(), digester.hash()}, sign);
            report_.rows += static_cast<std::uint64_t>(sign);
        };
        for (const Alignment::Change& change : standpoint_->unseen()) {
            if (!change.before.empty())
                count(change.before, -1);
            if (!change.after.empty())
                count(tools.merged(change.before, change.after), 1);
        }
    }

    void judgeChosenKey() {
        std::ranges::sort(sourceKeys_);
        const bool repeats = std::ranges::adjacent_find(sourceKeys_) != sourceKeys_.end();
        if (!repeats && sourceKeys_.size() < mostCheckedKeys)
            return;
        report_.keyIsUnique = false;
        run_.note(repeats ? "The columns of keys are not unique." : "The columns of keys are not known to be unique.");
    }

    void save() {
        report_.captured = chunksBefore_ + source_->chunksRead();
        report_.applied = chunksBefore_ + source_->chunksUsed();
        report_.chunks = std::max(report_.chunks, report_.captured);
        report_.source = source_->cursor();
        report_.target = target_->cursor();
        std::vector<Suspect> suspects;
        suspects.reserve(pending_.size());
        for (auto& [key, suspect] : pending_)
            suspects.push_back(std::move(suspect));
        run_.store.addSuspects(run_.key, report_, suspects);
        pending_.clear();
        pendingBytes_ = 0;
        run_.publish("Comparing");
    }

    const TableRun& run_;
    TableReport& report_;
    std::uint64_t chunksBefore_ = 0;
    Standpoint* standpoint_;
    std::optional<DigestFeed> source_;
    std::optional<DigestFeed> target_;
    std::map<std::string, Suspect, std::less<>> pending_;
    std::size_t pendingBytes_ = 0;
    std::array<std::unordered_set<std::size_t>, 2> unmatched_; ///< The source's and the target's keys, hashed.
    Side lastAdvanced_ = Side::Target;
    std::vector<std::size_t> sourceKeys_;
};

} // namespace

bool scanForSuspects(const TableRun& run, Standpoint* standpoint) {
    const bool resumes = !run.report.source.after.empty() || run.report.source.isDone;
    Scanner(run, standpoint).run();
    const bool countsAllItReads = run.task.deep >= 100 && run.table.where.empty() && run.table.plan.gates.empty();
    return resumes || !countsAllItReads || run.report.rows >= run.task.chunkRows;
}

} // namespace twintrail
