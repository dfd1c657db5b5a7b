#pragma once

#include "engine/capture/aligner.h"
#include "engine/capture/loader.h"
#include "engine/capture/rereader.h"
#include "engine/capture/schema_follower.h"
#include "engine/capture/signature_watch.h"
#include "engine/model/cascade.h"

#include <unordered_map>

namespace twintrail {

/// Moves the change stream into the trail, and gives all other work of a capture its turn between transactions.
class StreamPump {
public:
    StreamPump(const CaptureRun& run, TableWatch& watch, ChangeStream& stream);

    [[noreturn]] void run();

private:
    using Clock = std::chrono::steady_clock;

    struct StreamTable {
        TableRef table; ///< Keeps its address from being used again.
        bool captured = false;
        std::optional<Lsn> judgedIn; ///< The transaction for which `dropped` holds.
        bool dropped = false;
    };

    struct CatchUp {
        std::uint64_t ticket = 0;
        Lsn present;
    };

    void begin(const SourceTransaction& transaction);
    void carry(const TableRef& table, const RowChange& change);
    void carry(const SchemaChange& change, const std::string& generation);
    void carry(const Cascade& cascade);
    /// Marks the table as hidden from the applies that get it through a load. True if that is all of them.
    bool hide(const TableRef& table);
    bool isNamedAfterItsLoad(const SchemaChange& change) const;
    StreamTable& streamTable(const TableRef& table);
    void betweenTransactions(bool dry);
    void doChores();
    void answerCatchUp();
    void publish(bool dry);

    const CaptureRun& run_;
    TableWatch& watch_;
    ChangeStream& stream_;
    Loader loader_;
    Rereader rereader_;
    Aligner aligner_;
    SchemaFollower follower_;
    SignatureWatch signatures_;

    std::unordered_map<const TableSchema*, StreamTable> tables_;
    std::optional<SourceTransaction> latest_;
    bool inTransaction_ = false;
    std::uint64_t changes_ = 0;
    std::optional<CatchUp> catchUp_;
    Clock::time_point nextChores_;
    Clock::time_point lastDemand_ = Clock::now();
    bool isInDemand_ = true;
    Clock::time_point nextPublish_;
    Clock::time_point nextRetainedCheck_;
};

} // namespace twintrail
