#include "engine/connectors/postgres/target/session.h"

#include "engine/connectors/postgres/target/lock_waits.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace twintrail::postgres {
namespace {

/// At most two windows are under way: the server works on one while we fill the next.
constexpr std::size_t pipelineWindow = std::size_t{128} * 1024;
constexpr std::size_t statementOverhead = 64;
constexpr std::size_t copyMessageBytes = std::size_t{256} * 1024;
constexpr std::string_view binaryCopyHeader("PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0", 19);
constexpr std::string_view binaryCopyTrailer = "\377\377";

// A commit is durable unless its transaction says otherwise, whatever the server's default. The staged rows of a bulk
// write are to be sorted in memory.
constexpr const char* sessionSettings = R"(
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SELECT set_config(name, least_size, false)
    FROM (VALUES ('maintenance_work_mem', '256MB'), ('work_mem', '48MB')) s(name, least_size)
    WHERE pg_size_bytes(current_setting(name)) < pg_size_bytes(least_size);
    SET search_path TO DEFAULT;)";

bool isOfSet(const Result& result) {
    return std::string_view(PQcmdStatus(result.get())) == "SET";
}

/// So the server calls a binary value that is too short for its column's type. It would pass for a lost connection.
bool isProtocolViolation(const Result& result) {
    const char* state = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    return state != nullptr && std::string_view(state) == "08P01";
}

Error alteredUnderCopyError() {
    return {ErrorKind::Database, "The target's table was altered while rows were copied into it."};
}

} // namespace

Session::Session(const ConnectionSettings& settings, std::stop_token stop)
    : settings_(settings), stop_(std::move(stop)), connection_(settings, stop_, "twintrail target") {
    connection_.run(fmt::format("{} SET lock_timeout = '{}s'", sessionSettings, lockTimeout.count()));
}

template <typename Call>
auto Session::namingBlockers(const Call& call) {
    try {
        return call();
    } catch (const ServerError& error) {
        if (isLockTimeout(error))
            throw withBlockers(error, settings_, stop_, PQbackendPID(connection_.get()));
        throw;
    }
}

void Session::check(const Result& result) {
    try {
        namingBlockers([&] { connection_.check(result); });
    } catch (const Error& error) {
        refusal_ = error;
        throw;
    }
}

void Session::refuse(const Error& error) {
    refusal_ = error;
    throw error;
}

Result Session::run(const std::string& sql) {
    settle();
    Result result = namingBlockers([&] { return connection_.run(sql); });
    if (transcript_)
        transcript_->push_back(sql);
    return result;
}

Result Session::query(const std::string& sql, const std::vector<std::string>& parameters) {
    settle();
    return namingBlockers([&] { return connection_.query(sql, parameters); });
}

void Session::readCatalogue(const std::function<void(Connection&)>& read) {
    atomically([&] {
        run("SET LOCAL search_path = ''");
        namingBlockers([&] { read(connection_); });
        run("SET LOCAL search_path TO DEFAULT");
    });
}

Result Session::askCatalogue(const std::string& sql, const std::vector<std::string>& parameters) {
    const auto known = catalogueStatements_.find(sql);
    const std::string name = known == catalogueStatements_.end() ? newName() : known->second;
    Parameters values;
    for (const std::string& value : parameters)
        values.add().append(value);
    Result answer;
    leavingNoFailure([&] {
        // Outside a transaction the pipeline is one, and the settings end with it. Planning these queries takes ten
        // times as long as running them, so the plan is kept.
        send("SELECT pg_catalog.set_config('search_path', '', true), "
             "pg_catalog.set_config('plan_cache_mode', 'force_generic_plan', true)");
        if (known == catalogueStatements_.end())
            sendPreparation(name, sql);
        send(name, values, nullptr);
        if (inTransaction_) {
            send("SET LOCAL search_path TO DEFAULT");
            send("SET LOCAL plan_cache_mode TO DEFAULT");
        }
        answer = settle();
    });
    catalogueStatements_.try_emplace(sql, name);
    return answer;
}

std::string Session::newName() {
    return fmt::format("twintrail_{}", ++names_);
}

std::string Session::prepare(const std::string& sql) {
    tidy();
    std::string name = newName();
    sendPreparation(name, sql);
    settle();
    return name;
}

void Session::sendPreparation(const std::string& name, const std::string& sql) {
    enterPipeline();
    noteSent(PQsendPrepare(connection_.get(), name.c_str(), sql.c_str(), 0, nullptr), sql.size(), nullptr);
}

void Session::tidyLater(const std::string& sql) {
    tidying_ += sql + ';';
}

void Session::tidy() {
    if (!tidying_.empty())
        run(std::exchange(tidying_, {}));
}

void Session::enterPipeline() {
    if (state_ == State::Pipeline && !refusal_)
        return;
    settle();
    connection_.throwIfCancelled();
    if (PQenterPipelineMode(connection_.get()) == 0)
        connection_.fail();
    state_ = State::Pipeline;
    windowBytes_ = windowStatements_ = 0;
    syncSent_ = false;
}

void Session::send(const std::string& sql, const std::vector<std::string>& parameters) {
    enterPipeline();
    std::vector<const char*> values(parameters.size());
    std::ranges::transform(parameters, values.begin(), [](const std::string& value) { return value.c_str(); });
    noteSent(PQsendQueryParams(connection_.get(), sql.c_str(), static_cast<int>(values.size()), nullptr, values.data(),
                               nullptr, nullptr, 0),
             sql.size(), nullptr);
}

void Session::send(const std::string& statement, Parameters& parameters, RowCheck check) {
    enterPipeline();
    const std::span<const char* const> values = parameters.pointers();
    noteSent(PQsendQueryPrepared(connection_.get(), statement.c_str(), static_cast<int>(values.size()), values.data(),
                                 nullptr, nullptr, 0),
             parameters.bytes(), std::move(check));
}

void Session::noteSent(int outcome, std::size_t bytes, RowCheck check) {
    if (outcome == 0)
        connection_.fail();
    pending_.push_back(std::move(check));
    windowBytes_ += bytes + statementOverhead;
    ++windowStatements_;
    if (windowBytes_ < pipelineWindow)
        return;
    connection_.throwIfCancelled();
    if (PQsendFlushRequest(connection_.get()) == 0)
        connection_.fail();
    connection_.flush();
    while (pending_.size() > windowStatements_)
        collect();
    windowBytes_ = windowStatements_ = 0;
}

Result Session::collect() {
    const RowCheck rowCheck = std::move(pending_.front());
    pending_.pop_front();
    Result result = connection_.nextResult();
    check(result);
    connection_.nextResult();
    if (rowCheck && result.affectedRows() != 1)
        refuse(*rowCheck);
    return result;
}

Result Session::settle() {
    if (refusal_)
        throw Error(*refusal_);
    if (state_ == State::Idle)
        return Result();
    return state_ == State::Pipeline ? finishPipeline() : finishCopy();
}

Result Session::finishPipeline() {
    if (!std::exchange(syncSent_, true) && PQpipelineSync(connection_.get()) == 0)
        connection_.fail();
    connection_.flush();
    Result last;
    while (!pending_.empty()) {
        if (Result result = collect(); !isOfSet(result))
            last = std::move(result);
    }
    discardPipeline();
    return last;
}

void Session::discardPipeline() {
    if (!std::exchange(syncSent_, true) && PQpipelineSync(connection_.get()) == 0)
        connection_.fail();
    connection_.flush();
    // A null ends each statement's results; two in a row mean that no more will come.
    for (int nulls = 0;;) {
        const Result result = connection_.nextResult();
        if (result && PQresultStatus(result.get()) == PGRES_PIPELINE_SYNC)
            break;
        nulls = result ? 0 : nulls + 1;
        if (nulls > 1 || PQstatus(connection_.get()) != CONNECTION_OK)
            connection_.fail();
    }
    if (PQexitPipelineMode(connection_.get()) == 0)
        connection_.fail();
    pending_.clear();
    state_ = State::Idle;
}

void Session::copy(const CopyOrder& order, std::string_view data, std::uint64_t rows) {
    if (!isCopying(order.sql)) {
        run(order.sql);
        state_ = State::Copy;
        copy_ = order;
        copyRows_ = 0;
        if (order.isBinary)
            sendCopyData(binaryCopyHeader);
    }
    copyRows_ += rows;
    sendCopyData(data);
}

void Session::sendCopyData(std::string_view data) {
    while (!data.empty()) {
        connection_.throwIfCancelled();
        const std::string_view part = data.substr(0, copyMessageBytes);
        if (PQputCopyData(connection_.get(), part.data(), static_cast<int>(part.size())) != 1)
            connection_.fail();
        connection_.flush();
        data.remove_prefix(part.size());
    }
}

void Session::endCopy(const char* failure) {
    if (state_ != State::Copy)
        return;
    if (copy_.isBinary && !failure)
        sendCopyData(binaryCopyTrailer);
    state_ = State::AfterCopy;
    if (PQputCopyEnd(connection_.get(), failure) != 1)
        connection_.fail();
    connection_.flush();
}

Result Session::finishCopy() {
    endCopy();
    state_ = State::Idle;
    Result result;
    // An error ends the statements. Only libpq's own can follow it, and would hide the server's reason.
    while (Result next = connection_.nextResult()) {
        if ((!result || PQresultStatus(result.get()) != PGRES_FATAL_ERROR) && !isOfSet(next))
            result = std::move(next);
    }
    if (!copy_.typeProof.empty() && isProtocolViolation(result))
        refuse(alteredUnderCopyError());
    check(result);
    if (copy_.check && result.affectedRows() != copyRows_)
        refuse(*copy_.check);
    if (!copy_.typeProof.empty() && connection_.run(copy_.typeProof).rowCount() == 0)
        refuse(alteredUnderCopyError());
    return result;
}

void Session::abandon() {
    refusal_.reset();
    if (state_ == State::Pipeline) {
        discardPipeline();
    } else if (state_ != State::Idle) {
        endCopy("Twintrail rolls back");
        state_ = State::Idle;
        while (connection_.nextResult()) {
        }
    }
}

void Session::begin() {
    if (inTransaction_)
        throw Error(ErrorKind::Internal, "A transaction is begun on the target while another is open.");
    tidy();
    send("BEGIN");
    inTransaction_ = true;
}

void Session::commit() {
    // The server answers the COMMIT of a failed transaction with ROLLBACK, not with an error.
    const Result outcome = run("COMMIT");
    inTransaction_ = false;
    if (std::string_view(PQcmdStatus(outcome.get())) != "COMMIT")
        throw Error(ErrorKind::Database, "PostgreSQL rolled the transaction back, because a statement in it failed.");
}

void Session::rollback() {
    inTransaction_ = false;
    try {
        abandon();
        if (PQtransactionStatus(connection_.get()) != PQTRANS_IDLE)
            connection_.run("ROLLBACK");
    } catch (const Error& error) {
        // The server rolls back when the line ends. The next call reports that; this one must not hide the first error.
        if (error.kind() != ErrorKind::Connection && error.kind() != ErrorKind::Cancelled)
            throw;
    }
}

void Session::rollbackTo(const std::string& savepoint) {
    abandon();
    run(fmt::format("ROLLBACK TO {0}; RELEASE {0}", savepoint));
}

void Session::atomically(const std::function<void()>& work) {
    if (inTransaction_) {
        work();
        return;
    }
    begin();
    try {
        work();
        commit();
    } catch (const Error&) {
        rollback();
        throw;
    }
}

void Session::leavingNoFailure(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error&) {
        if (!inTransaction_)
            rollback();
        throw;
    }
}

} // namespace twintrail::postgres
