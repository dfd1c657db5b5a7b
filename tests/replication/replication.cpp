#include "tests/replication/replication.h"

#include "engine/connectors/registry.h"
#include "engine/model/text.h"

namespace twintrail::test {
namespace {

void require(const std::function<bool()>& condition, const char* what) {
    if (!eventually(condition))
        throw std::runtime_error(std::string("Waited in vain until ") + what);
}

void throwIfFailed(const RunningProcess& process) {
    if (process.hasFailed())
        throw std::runtime_error(process.failure().toStdString());
}

} // namespace

void RunningProcess::start(const Body& body) {
    stop();
    started_ = false;
    failure_.reset();
    thread_ = std::jthread([this, body](const std::stop_token& stop) {
        try {
            body(stop, [this] {
                const std::scoped_lock lock(mutex_);
                started_ = true;
            });
        } catch (const Error& error) {
            const auto* placed = dynamic_cast<const TransactionError*>(&error);
            const std::scoped_lock lock(mutex_);
            if (!stop.stop_requested())
                failure_ = placed ? *placed : TransactionError(error, {});
        }
    });
    require(
        [this] {
            const std::scoped_lock lock(mutex_);
            return started_ || failure_;
        },
        "the process has started");
}

bool RunningProcess::hasFailed() const {
    const std::scoped_lock lock(mutex_);
    return failure_.has_value();
}

QString RunningProcess::failure() const {
    require([this] { return hasFailed(); }, "the process has failed");
    return qt(failure_->place().table + ' ' + failure_->place().statement + ' ' + failure_->what());
}

ErrorKind RunningProcess::failureKind() const {
    failure();
    return failure_->kind();
}

std::string RunningProcess::failedLsn() const {
    failure();
    return failure_->place().lsn;
}

QString RunningProcess::advice() const {
    failure();
    return qt(failure_->advice());
}

ProcessFigures RunningProcess::figures() const {
    const std::scoped_lock lock(mutex_);
    return figures_;
}

QString RunningProcess::incidents() const {
    const std::scoped_lock lock(mutex_);
    return incidents_;
}

void RunningProcess::publish(const ProcessFigures& figures) {
    const std::scoped_lock lock(mutex_);
    figures_ = figures;
}

void RunningProcess::raise(const Incident& incident) {
    const std::scoped_lock lock(mutex_);
    incidents_ += qt(incident.text + '\n');
}

Replication::Replication(const QString& sourceType, const QString& targetType)
    : Replication(createDatabase(sourceType), sourceType, targetType) {}

Replication::Replication(std::unique_ptr<TestDatabase> database, const QString& sourceType, const QString& targetType)
    : source(std::move(database)), trail(folder.filePath("trail").toStdString()) {
    settings = {.instance = randomId(),
                .connector = &connectorFor(sourceType.toStdString()),
                .connection = source->settings(),
                .dml = {MaskList("%.%"), {}},
                .load = {MaskList("%.%"), {}}};
    settings.connector->openSource(settings.connection, {})->prepare();
    addApply(targetType);
}

Replication::~Replication() {
    capture.stop();
    applies_.clear();
    // The shared server has only so many slots.
    errorOf([&] { settings.connector->openSource(settings.connection, {})->release(settings.instance); });
}

Replication::Apply& Replication::addApply(const QString& targetType) {
    Apply& apply = applies_.emplace_back();
    apply.database = createDatabase(targetType);
    apply.settings = {.instance = randomId(),
                      .connector = &connectorFor(targetType.toStdString()),
                      .connection = apply.database->settings(),
                      .lsnFormat = settings.connector->lsnFormat};
    apply.settings.connector->openTarget(apply.settings.connection, {})->prepare();
    retention.enrol(apply.settings.instance, 1, 0);
    return apply;
}

void Replication::runOnBoth(const QString& sql) {
    source->run(sql);
    for (const Apply& each : applies_)
        each.database->run(sql);
}

void Replication::startCapture() {
    capture.start([this, fixed = settings](const std::stop_token& stop, const std::function<void()>& started) {
        std::vector<std::jthread> jobs;
        const JobRunner runJob = [&](std::function<void()> job) { jobs.emplace_back(std::move(job)); };
        runCapture(fixed, {trail, retention, link, capture, runJob}, stop, started);
    });
}

ApplyContext Replication::contextOf(Apply& apply) {
    return {trail,
            retention,
            apply.process,
            [this](const LoadRequest& request) {
                link.requestLoad(request);
                ++loadsRequested_;
            },
            [this](const RereadRequest& request) { link.requestReread(request); },
            &apply.link};
}

void Replication::startApply(Apply& apply) {
    apply.process.start([fixed = apply.settings, context = contextOf(apply)](const std::stop_token& stop,
                                                                             const std::function<void()>& started) {
        runApply(fixed, context, stop, started);
    });
}

void Replication::start() {
    startCapture();
    for (Apply& each : applies_)
        startApply(each);
    for (Apply& each : applies_)
        await(each);
}

void Replication::backlog(const QString& sql) {
    apply().process.stop();
    source->run(sql);
    awaitCapture();
    startApply(apply());
}

std::uint64_t Replication::awaitCapture() {
    const std::uint64_t ticket = link.requestCatchUp();
    require([&] { return capture.hasFailed() || link.caughtUpAt(ticket); }, "the capture has caught up");
    throwIfFailed(capture);
    return link.caughtUpAt(ticket).value_or(0);
}

void Replication::await(Apply& apply) {
    const auto isSettled = [&] {
        const std::uint64_t requestedBefore = loadsRequested_;
        const std::uint64_t last = awaitCapture();
        const auto applied = [&] { return retention.applied(apply.settings.instance).value_or(TrailPosition()); };
        require([&] { return apply.process.hasFailed() || applied().transaction >= last; }, "the apply has caught up");
        throwIfFailed(apply.process);
        const ProcessFigures figures = apply.process.figures();
        return loadsRequested_ == requestedBefore && figures.activity != Activity::Loading &&
               figures.rowsAwaitingReread == 0;
    };
    require(isSettled, "no load or re-read is under way");
}

QString Replication::difference(const QString& query, Apply& apply) {
    await(apply);
    QStringList wanted = source->rows(query);
    QStringList found = apply.database->rows(query);
    wanted.sort();
    found.sort();
    if (wanted == found)
        return {};
    const auto first = std::mismatch(wanted.begin(), wanted.end(), found.begin(), found.end());
    return QString("%1: %2 rows in the source, %3 in the target; first %4 against %5")
        .arg(query)
        .arg(wanted.size())
        .arg(found.size())
        .arg(first.first == wanted.end() ? "none" : first.first->left(80),
             first.second == found.end() ? "none" : first.second->left(80));
}

std::jthread keepWriting(const TestDatabase& database, const std::function<QString(int)>& next) {
    return std::jthread([connection = std::shared_ptr(database.connectAgain()), next](const std::stop_token& stop) {
        for (int number = 0; !stop.stop_requested(); ++number) {
            connection->run(next(number));
            // SQLite has no queue for its lock, so a writer without a pause keeps all others out.
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
}

QString numbers(int count) {
    return QString("(WITH RECURSIVE g(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM g WHERE n < %1) SELECT n FROM g) g")
        .arg(count);
}

} // namespace twintrail::test
