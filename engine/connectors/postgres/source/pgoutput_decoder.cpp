#include "engine/connectors/postgres/source/pgoutput_decoder.h"

#include "engine/connectors/postgres/source/column_text.h"
#include "engine/connectors/postgres/source/ddl_record.h"
#include "engine/connectors/postgres/source/log_position.h"

#include <fmt/core.h>

#include <utility>

// The formats are those of the manual's chapter "Logical Replication Message Formats".

namespace twintrail::postgres {
namespace {

constexpr char pendingDdl = '*';

Error unknown(std::string_view what, char letter) {
    return {ErrorKind::Unsupported,
            fmt::format("PostgreSQL's change stream has {} of the unknown kind 0x{:02x}.", what,
                        static_cast<std::uint8_t>(letter)),
            "Use a version of Twintrail that supports this server."};
}

Error outOfOrder() {
    return {ErrorKind::Database, "PostgreSQL's change stream has a message outside its place in a transaction."};
}

void appendField(std::string& row, const Column& column, Value field) {
    if (field.tag == ValueTag::Text)
        appendColumnText(row, column, field.bytes);
    else
        appendValue(row, field);
}

} // namespace

PgoutputDecoder::PgoutputDecoder(Connection& control, std::string publication, SourcePosition from)
    : relations_(control), publication_(std::move(publication)) {
    event_.position = std::move(from);
}

void PgoutputDecoder::feed(std::string_view message) {
    message_ = WireReader(message);
    switch (const char letter = message_.letter()) {
    case 'B':
        readBegin();
        break;
    case 'R':
        relations_.announce(message_);
        break;
    case 'O': // The transaction's origin, which makes no difference.
    case 'Y': // A type's name; types are looked up by their oids.
        break;
    case 'T':
        tablesToTruncate_ = message_.number<std::uint32_t>();
        message_.bytes(1); // CASCADE has listed its tables already, and sequences are not carried.
        [[fallthrough]];
    case 'I':
    case 'U':
    case 'D':
    case 'C':
        if (state_ == State::Between)
            throw outOfOrder();
        pending_ = letter;
        if (letter == 'T')
            skipOurTruncatedTables();
        else if (letter != 'C' && isOurOwn())
            readOurOwn();
        break;
    default:
        throw unknown("a message", letter);
    }
}

void PgoutputDecoder::feedProgress(Lsn lsn) {
    if (state_ != State::Between || lsn <= position())
        return;
    event_.position.lsn = lsn;
    progressed_ = true;
}

const StreamEvent* PgoutputDecoder::next() {
    if (pending_ != 0)
        return pending_ == 'C' ? readCommit() : readChange();
    return std::exchange(progressed_, false) ? emit(StreamEvent::Kind::Progress) : nullptr;
}

void PgoutputDecoder::readBegin() {
    if (std::exchange(state_, State::Announced) != State::Between)
        throw outOfOrder();
    event_.transaction.lsn = lsnAt(message_.number<std::uint64_t>());
    event_.transaction.time = message_.time();
    event_.transaction.id = message_.number<std::uint32_t>();
    signature_.clear();
}

const StreamEvent* PgoutputDecoder::readCommit() {
    pending_ = 0;
    message_.bytes(1 + sizeof(std::uint64_t)); // Flags, and the LSN that Begin gave.
    event_.position.lsn = lsnAt(message_.number<std::uint64_t>());
    const bool begun = std::exchange(state_, State::Between) == State::Begun;
    if (begun)
        writeLastTransaction(event_.position.context, {event_.transaction.lsn, event_.transaction.time});
    return emit(begun ? StreamEvent::Kind::Commit : StreamEvent::Kind::Progress);
}

const StreamEvent* PgoutputDecoder::readChange() {
    if (std::exchange(state_, State::Begun) == State::Announced)
        return emit(StreamEvent::Kind::Begin);
    if (pending_ == pendingDdl) {
        pending_ = 0;
        return emit(StreamEvent::Kind::Ddl);
    }
    return pending_ == 'T' ? readTruncatedTable() : readRowChange();
}

bool PgoutputDecoder::isOurOwn() const {
    WireReader ahead = message_;
    const Oid table = ahead.number<std::uint32_t>();
    return relations_.carriesDdl(table) || relations_.carriesSignatures(table);
}

void PgoutputDecoder::readOurOwn() {
    const Oid table = message_.number<std::uint32_t>();
    if (std::exchange(pending_, 0) != 'I')
        return;
    message_.letter();
    readFields(newFields_);
    if (relations_.carriesSignatures(table)) {
        signature_ = newFields_.empty() ? std::string_view() : newFields_.front().bytes;
        return;
    }
    std::optional<DdlRecord> record = readDdlRecord(newFields_, publication_);
    if (!record)
        return;
    relations_.describe(record->oid, record->generation.empty() ? DescribedTable() : std::move(record->after));
    if (!record->matters)
        return;
    event_.ddl = std::move(record->change);
    event_.generation = std::move(record->generation);
    pending_ = pendingDdl;
}

void PgoutputDecoder::skipOurTruncatedTables() {
    for (; tablesToTruncate_ > 0 && isOurOwn(); --tablesToTruncate_)
        message_.number<std::uint32_t>();
    if (tablesToTruncate_ == 0)
        pending_ = 0;
}

const StreamEvent* PgoutputDecoder::readTruncatedTable() {
    readTable();
    --tablesToTruncate_;
    skipOurTruncatedTables();
    event_.change = {.operation = Operation::Truncate};
    return emit(StreamEvent::Kind::Change);
}

const StreamEvent* PgoutputDecoder::readRowChange() {
    const char letter = std::exchange(pending_, 0);
    const RowLayout& layout = readTable();
    before_.clear();
    after_.clear();

    char part = message_.letter();
    if (letter != 'I' && part != 'O' && layout.table->key.empty())
        throw Error(ErrorKind::Unsupported,
                    fmt::format("Table {} has no key, and PostgreSQL did not log the old row of a change at {}.",
                                layout.table->name.text(), writeLsn(event_.transaction.lsn)),
                    "Set REPLICA IDENTITY FULL on it and its partitions, reset the capture with lsn=now, and reload.");
    const bool hasOld = part == 'K' || part == 'O';
    if (hasOld) {
        readTuple(layout, oldFields_);
        encodeOldRow(layout, part == 'O');
    }
    if (letter != 'D' || !hasOld) {
        if (hasOld)
            part = message_.letter();
        if (part != 'N' || letter == 'D')
            throw unknown("a row", part);
        readTuple(layout, newFields_);
        encodeNewRow(layout, hasOld);
    }

    const Operation withOldRow = letter == 'U' ? Operation::Update : Operation::Delete;
    event_.change = {letter == 'I' ? Operation::Insert : withOldRow, before_, after_};
    return emit(StreamEvent::Kind::Change);
}

const RowLayout& PgoutputDecoder::readTable() {
    const RowLayout& layout =
        relations_.layoutOf(message_.number<std::uint32_t>(), static_cast<std::uint32_t>(event_.transaction.id));
    event_.table = layout.table;
    return layout;
}

void PgoutputDecoder::readTuple(const RowLayout& layout, std::vector<Value>& fields) {
    readFields(fields);
    if (fields.size() != layout.fieldCount)
        throw Error(ErrorKind::Database, fmt::format("PostgreSQL sent {} values for the {} columns of table {}.",
                                                     fields.size(), layout.fieldCount, layout.table->name.text()));
}

void PgoutputDecoder::readFields(std::vector<Value>& fields) {
    fields.resize(message_.number<std::uint16_t>());
    for (Value& field : fields) {
        const char kind = message_.letter();
        if (kind == 't')
            field = Value::text(message_.bytes(message_.number<std::uint32_t>()));
        else if (kind == 'n')
            field = Value::null();
        else if (kind == 'u')
            field = Value::notSent();
        else
            throw unknown("a value", kind);
    }
}

/// Unless the old row is whole, the server fills its other columns with NULLs that mean nothing.
void PgoutputDecoder::encodeOldRow(const RowLayout& layout, bool whole) {
    const Column* column = layout.table->columns.data();
    for (const RowLayout::Source& source : layout.sources) {
        const bool logged = source.field && (whole || source.inKey);
        appendField(before_, *column++, logged ? oldFields_[*source.field] : Value::notSent());
    }
}

/// A large key that did not change comes only in the old row.
void PgoutputDecoder::encodeNewRow(const RowLayout& layout, bool hasOld) {
    const Column* column = layout.table->columns.data();
    for (const RowLayout::Source& source : layout.sources) {
        Value field = source.field ? newFields_[*source.field] : Value::notSent();
        if (source.field && source.inKey && hasOld && !field.isSent())
            field = oldFields_[*source.field];
        appendField(after_, *column++, field);
    }
}

const StreamEvent* PgoutputDecoder::emit(StreamEvent::Kind kind) {
    event_.kind = kind;
    return &event_;
}

} // namespace twintrail::postgres
