#pragma once

#include "engine/connectors/postgres/source/relations.h"
#include "engine/connectors/source.h"

namespace twintrail::postgres {

/// Turns the messages of pgoutput's protocol version 1 into events. A Begin is held back until its first change, so a
/// transaction without one, which servers before 15 send, is only Progress.
class PgoutputDecoder {
public:
    PgoutputDecoder(Connection& control, std::string publication, SourcePosition from);

    /// Only after next() has given null. The message must stay as it is until next() does so again.
    void feed(std::string_view message);
    /// The server has sent every transaction that committed below `lsn`.
    void feedProgress(Lsn lsn);
    /// The next event of what was fed, good until the next call.
    const StreamEvent* next();

    Lsn position() const { return event_.position.lsn; }
    /// Of the newest transaction that has begun.
    Timestamp commitTime() const { return event_.transaction.time; }
    /// Of the last change.
    std::string_view signature() const { return signature_; }

private:
    enum class State { Between, Announced, Begun };

    void readBegin();
    const StreamEvent* readCommit();
    const StreamEvent* readChange();
    /// Whether the pending change is one of a table that the event trigger or an apply writes to for us.
    bool isOurOwn() const;
    void readOurOwn();
    const StreamEvent* readRowChange();
    void skipOurTruncatedTables();
    const StreamEvent* readTruncatedTable();
    const RowLayout& readTable();
    void readTuple(const RowLayout& layout, std::vector<Value>& fields);
    void readFields(std::vector<Value>& fields);
    void encodeOldRow(const RowLayout& layout, bool whole);
    void encodeNewRow(const RowLayout& layout, bool hasOld);
    const StreamEvent* emit(StreamEvent::Kind kind);

    Relations relations_;
    std::string publication_;
    std::string signature_;
    State state_ = State::Between;
    WireReader message_;
    char pending_ = 0; ///< The letter of a message that has more events to give, or that of a Ddl event.
    std::uint32_t tablesToTruncate_ = 0;
    bool progressed_ = false;
    StreamEvent event_;
    std::vector<Value> oldFields_;
    std::vector<Value> newFields_;
    std::string before_;
    std::string after_;
};

} // namespace twintrail::postgres
