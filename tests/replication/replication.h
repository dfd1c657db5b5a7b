#pragma once

#include "engine/apply/apply_link.h"
#include "engine/apply/apply_process.h"
#include "engine/capture/capture_process.h"
#include "tests/support/test.h"
#include "tests/support/test_database.h"

#include <QTemporaryDir>

#include <atomic>
#include <deque>
#include <thread>

namespace twintrail::test {

/// A capture or an apply on a thread of its own, and all that it reports.
class RunningProcess : public ProcessMonitor {
public:
    using Body = std::function<void(const std::stop_token&, const std::function<void()>& started)>;

    /// Returns once it has started or failed.
    void start(const Body& body);
    void stop() { thread_ = {}; }

    bool hasFailed() const;
    /// Waits for it: `<place> <statement> <cause>`.
    QString failure() const;
    ErrorKind failureKind() const;
    std::string failedLsn() const;
    QString advice() const;
    ProcessFigures figures() const;
    QString incidents() const;

    void publish(const ProcessFigures& figures) override;
    void log(std::string_view, int) override {}
    void raise(const Incident& incident) override;

private:
    mutable std::mutex mutex_;
    bool started_ = false;
    std::optional<TransactionError> failure_;
    ProcessFigures figures_;
    QString incidents_;
    std::jthread thread_;
};

/// A source with a capture of everything, and any number of applies, without the supervisor.
class Replication {
public:
    struct Apply {
        std::unique_ptr<TestDatabase> database;
        ApplySettings settings;
        ApplyLink link;
        RunningProcess process;
    };

    explicit Replication(const QString& sourceType = "postgresql", const QString& targetType = "postgresql");
    Replication(std::unique_ptr<TestDatabase> database, const QString& sourceType, const QString& targetType);
    ~Replication();
    Replication(const Replication&) = delete;
    Replication& operator=(const Replication&) = delete;

    Apply& addApply(const QString& targetType);
    Apply& apply() { return applies_.front(); }
    TestDatabase& target() { return *apply().database; }
    void runOnBoth(const QString& sql);

    void startCapture();
    void startApply(Apply& apply);
    /// Starts all, and waits.
    void start();
    /// Runs the SQL while the first apply is stopped, so that its transactions share a batch.
    void backlog(const QString& sql);
    /// Until the trail has all that the source has committed. Gives its last transaction.
    std::uint64_t awaitCapture();
    /// Until the apply has all that the source has committed. Throws if a process fails.
    void await(Apply& apply);
    /// Awaits the first apply. Empty if the query gives the same rows on both sides, else how they differ.
    QString difference(const QString& query) { return difference(query, apply()); }
    QString difference(const QString& query, Apply& apply);

    ApplyContext contextOf(Apply& apply);

    QTemporaryDir folder;
    std::unique_ptr<TestDatabase> source;
    CaptureSettings settings;
    Trail trail;
    Retention retention{trail};
    CaptureLink link;
    RunningProcess capture;

private:
    std::atomic<std::uint64_t> loadsRequested_ = 0; ///< By applies.
    std::deque<Apply> applies_;
};

/// Runs the SQL that `next` gives, again and again, on a connection of its own.
std::jthread keepWriting(const TestDatabase& database, const std::function<QString(int)>& next);

/// `count` rows with the numbers from 1 in the column `n`, in SQL that both kinds of database take.
QString numbers(int count);

} // namespace twintrail::test
