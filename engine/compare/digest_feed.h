#pragma once

#include "engine/compare/row_digester.h"
#include "engine/compare/standpoint.h"
#include "engine/model/job_feed.h"

namespace twintrail {

/// One side's rows as keys and hashes, read ahead on another thread.
class DigestFeed {
public:
    struct Digest {
        std::string_view key;
        std::string_view ownKey;
        RowHash hash;
    };

    /// Reads in pages from `cursor` where the key allows it. With a standpoint it reads there, and calculates.
    /// It ends after `mostPages`, unless that is 0.
    DigestFeed(const TableRun& run, Side side, const ScanCursor& cursor, Standpoint* standpoint, int mostPages);

    /// Null at the end. Good until pop().
    const Digest* peek();
    void pop();
    /// Waits for the reading to end and drops the rest, which leaves the connection fit for more.
    void drain();

    std::uint64_t chunksRead() const { return chunksRead_; }
    std::uint64_t chunksUsed() const { return chunksUsed_; }
    /// Behind all that was popped.
    ScanCursor cursor() const;

private:
    struct Chunk {
        struct Entry {
            std::size_t keyBytes = 0;
            std::size_t ownKeyBytes = 0;
            RowHash hash;
        };

        std::vector<Entry> entries;
        std::string bytes; ///< Each entry's key and own key.
        std::uint64_t rowsRead = 0;
        std::string lastKeyRead;
        bool isLast = false;
        bool tableGoesOn = false; ///< Beyond the last.
    };

    class Producer;

    Chunk takeChunk();

    const TableRun& run_;
    Chunk chunk_;
    std::size_t next_ = 0;
    std::size_t offset_ = 0;
    Digest digest_;
    std::string after_;
    std::uint64_t chunksRead_ = 0;
    std::uint64_t chunksUsed_ = 0;
    JobFeed<Chunk> feed_;
};

} // namespace twintrail
