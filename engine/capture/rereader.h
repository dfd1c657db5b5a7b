#pragma once

#include "engine/capture/capture_run.h"
#include "engine/model/row.h"

namespace twintrail {

/// Answers RereadRequests with rows as they are at an exact point of the trail, without holding the stream: reads them
/// in a snapshot, brings them up to date with the transactions that it did not see, and writes them at its horizon.
class Rereader {
public:
    Rereader(const CaptureRun& run, ChangeStream& stream) : run_(run), stream_(stream) {}

    bool isBusy() const { return table_ != nullptr; }
    /// Between transactions: takes up the next request.
    void tend();
    /// While it is busy, for every change of the stream.
    void observe(const SourceTransaction& transaction, const TableSchema& table, const RowChange& change);
    /// For a change whose rows the stream does not bring.
    void observeUnknownRows(const SourceTransaction& transaction, const TableName& table);
    /// Gives up the rows in hand and asks for them again, as after a schema change.
    void startOver();
    /// Between transactions: writes the rows once all below their horizon lies behind.
    void arriveAt(Lsn reached);

private:
    void read(const RereadRequest& request);
    void replay(const RowChange& change);
    void askAgain(const std::string& key);

    const CaptureRun& run_;
    ChangeStream& stream_;
    std::string audience_;
    TableRef source_; ///< Null if it no longer exists.
    TableRef table_;  ///< With the key that the request uses.
    std::string token_;
    Lsn horizon_;
    /// By key; empty where there is no such row. There are none unless it is busy.
    std::map<std::string, std::string, std::less<>> rows_;
    RowTools tools_;
};

} // namespace twintrail
