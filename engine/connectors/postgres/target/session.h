#pragma once

#include "engine/connectors/postgres/common/connection.h"
#include "engine/connectors/postgres/target/parameters.h"

#include <deque>
#include <functional>
#include <map>

namespace twintrail::postgres {

/// The error for a statement that does not hit exactly one row; null where any number will do.
using RowCheck = std::shared_ptr<const Error>;

struct CopyOrder {
    std::string sql; ///< Statements, of which one is a COPY FROM STDIN.
    /// If set, the last statement that is no SET must hit as many rows as were copied.
    RowCheck check;
    bool isBinary = false;
    /// If set, it runs after them, and gives no row if the table's columns were not of the types that were sent.
    std::string typeProof;
};

/// A target's connection. It is idle, or has a pipeline of statements under way, or a COPY. Work takes effect in the
/// order of the calls, because whatever needs another state first finishes and checks what is under way.
class Session {
public:
    Session(const ConnectionSettings& settings, std::stop_token stop);

    Result run(const std::string& sql);
    Result query(const std::string& sql, const std::vector<std::string>& parameters);
    /// Under an empty search_path; all else runs under the user's own, for the sake of triggers and defaults.
    void readCatalogue(const std::function<void(Connection&)>& read);
    /// Likewise for one of a fixed set of queries, which shares its round trip with what is under way.
    Result askCatalogue(const std::string& sql, const std::vector<std::string>& parameters = {});

    /// A name that no other statement or temporary table of this session has had.
    std::string newName();
    /// Gives the statement's name. It outlives a rollback.
    std::string prepare(const std::string& sql);
    /// A statement that frees something no longer used. It runs when the session is next idle anyway.
    void tidyLater(const std::string& sql);

    void send(const std::string& sql, const std::vector<std::string>& parameters = {});
    void send(const std::string& statement, Parameters& parameters, RowCheck check);
    /// Finishes and checks all that is under way, and gives the last result that is not a SET's.
    Result settle();

    bool isCopying(const std::string& sql) const { return state_ == State::Copy && sql == copy_.sql; }
    /// Starts the COPY, unless the same one is under way.
    void copy(const CopyOrder& order, std::string_view data, std::uint64_t rows);
    /// Lets the server go on with what follows the COPY, without waiting for it.
    void endCopy(const char* failure = nullptr);

    void begin();
    /// COMMIT is never in a pipeline: the server would run it although a row count before it was wrong.
    void commit();
    void rollback();
    void rollbackTo(const std::string& savepoint);
    /// Runs `work` in a transaction of its own, or in the one that is open.
    void atomically(const std::function<void()>& work);
    /// Outside a transaction no rollback follows an error of `work`, so this clears it.
    void leavingNoFailure(const std::function<void()>& work);

    /// Grows whenever a table may have gained a trigger or a foreign key through this session.
    std::uint64_t schemaVersion() const { return schemaVersion_; }
    void noteSchemaChange() { ++schemaVersion_; }

    /// Adds each statement that run() completes, until it is called with null.
    void transcribeTo(std::vector<std::string>* transcript) { transcript_ = transcript; }

    /// Keeps commit() from going through until a rollback, which the server does only for errors of its own.
    [[noreturn]] void refuse(const Error& error);

private:
    enum class State { Idle, Pipeline, Copy, AfterCopy };

    void enterPipeline();
    void sendPreparation(const std::string& name, const std::string& sql);
    void noteSent(int outcome, std::size_t bytes, RowCheck check);
    Result collect();
    Result finishPipeline();
    void sendCopyData(std::string_view data);
    Result finishCopy();
    void abandon();
    void discardPipeline();
    void tidy();
    void check(const Result& result);
    template <typename Call>
    auto namingBlockers(const Call& call);

    ConnectionSettings settings_;
    std::stop_token stop_;
    Connection connection_;
    State state_ = State::Idle;
    bool inTransaction_ = false;
    std::optional<Error> refusal_;
    std::uint64_t names_ = 0;
    std::uint64_t schemaVersion_ = 0;
    std::string tidying_;
    std::map<std::string, std::string> catalogueStatements_; ///< Their names, by their text.
    std::vector<std::string>* transcript_ = nullptr;

    std::deque<RowCheck> pending_;
    std::size_t windowBytes_ = 0;
    std::size_t windowStatements_ = 0;
    bool syncSent_ = false;

    CopyOrder copy_;
    std::uint64_t copyRows_ = 0;
};

} // namespace twintrail::postgres
