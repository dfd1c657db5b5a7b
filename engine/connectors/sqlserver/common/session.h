#pragma once

#include "engine/connectors/sql/link.h"

namespace twintrail::sqlserver {

/// A link that relies on no driver for transactions, arrays and row counts, because
/// - the server ends a transaction by itself after some errors, and the rest of an array would then commit row by row;
/// - the statements of a trigger report counts of their own, which a driver passes off as the writer's.
/// So rows go as batches of T-SQL that stop at the first error and select each statement's @@ROWCOUNT.
class Session final : public sql::Link {
public:
    /// Gives null if its driver has no replication login.
    using Dialer = std::function<std::unique_ptr<sql::Link>(bool asReplicationAgent)>;

    explicit Session(Dialer dialer) : dialer_(std::move(dialer)), link_(dialer_(false)) {}

    /// Logs in anew where that differs from now; false if it cannot be had. Outside a transaction.
    bool actAsReplicationAgent(bool wanted);
    bool canActAsReplicationAgent() const { return isAgent_ || agentLink() != nullptr; }
    bool isReplicationAgent() const { return isAgent_; }

    std::uint64_t execute(const std::string& sql, const sql::Parameters& parameters) override;
    std::uint64_t executeAll(const std::string& sql, const sql::Parameters& parameters, std::size_t rows) override;
    std::vector<std::uint64_t> executeEach(const std::string& sql, const sql::Parameters& parameters,
                                           std::size_t rows) override;
    std::unique_ptr<sql::Cursor> open(const std::string& sql, const sql::Parameters& parameters) override {
        return link_->open(sql, parameters);
    }
    void forgetStatements() override { link_->forgetStatements(); }

    void begin() override;
    void commit() override;
    void rollback() override;

private:
    /// Null if there is no such login.
    std::unique_ptr<sql::Link> agentLink() const;
    std::string batchOf(const std::string& sql, std::size_t rows) const;

    Dialer dialer_;
    std::unique_ptr<sql::Link> link_;
    bool isAgent_ = false;
    bool inTransaction_ = false;
};

/// The server takes 2,100, of which a driver uses a few for the statement itself.
inline constexpr std::size_t mostParameters = 2090;

/// The number of the errors that Twintrail's own T-SQL throws.
inline constexpr long ownErrorNumber = 2000000000;

} // namespace twintrail::sqlserver
