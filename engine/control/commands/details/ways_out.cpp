#include "engine/control/commands/details/ways_out.h"

#include "engine/apply/blame.h"
#include "engine/control/parameters/exact_mask.h"
#include "engine/control/parameters/settings.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

class WayFinder {
    using Kind = ErrorKind;
    using Loss = WayOut::Loss;

public:
    WayFinder(const Predicament& predicament, Warnings& warnings)
        : predicament_(predicament), process_(predicament.process), warnings_(warnings) {}

    WaysOut find() {
        const std::optional<Culprit>& culprit = predicament_.facts.culprit;
        if (culprit && culprit->table)
            unlessOutOfReach([&] { ways_ = tableWaysOutOf(predicament_, *culprit, warnings_); });
        offerSetUp();
        if (culprit && culprit->step == Culprit::Step::SchemaChange)
            offerResolution("skipstatement", Loss::Changes, "Skip the statement",
                            "The target never gets this schema change. The rest of the transaction is applied.");
        else if (culprit && culprit->table && blamesRow(predicament_.facts.kind))
            offerForRow(*culprit->table);
        if (!predicament_.lsn.empty())
            offerSkip();
        else if (isCapture())
            offerNewPosition();
        else
            offerNewCheckpoint();
        std::ranges::stable_sort(ways_, {}, &WayOut::loss);
        return std::move(ways_);
    }

private:
    bool isCapture() const { return process_.key().role == Role::Capture; }
    bool isAnyOf(std::initializer_list<Kind> kinds) const {
        return std::ranges::count(kinds, predicament_.facts.kind) > 0;
    }

    void unlessOutOfReach(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            if (error.kind() == Kind::Cancelled)
                throw;
            warnings_.push_back(fmt::format("There may be more ways out than these. {}", error.what()));
        }
    }

    static std::unique_ptr<Database> openDatabase(const Process& process, const std::stop_token& stop) {
        return openDatabaseOf(process.key().role, process.valuesWithSecrets(), stop);
    }

    void offerSetUp() {
        if (isAnyOf({Kind::NotPrepared}))
            unlessOutOfReach([&] { offerPreparation(); });
        if (isAnyOf({Kind::Permission, Kind::NotPrepared}))
            ways_.push_back({.name = "validate",
                             .title = "Check the rights and prerequisites",
                             .consequence = "Nothing is changed. Each finding comes with its fix.",
                             .commands = {predicament_.command("validate")},
                             .runsAfterwards = false});
        ways_.push_back({.name = "run",
                         .title = "Run it again",
                         .consequence = "Nothing is lost. It helps once you have mended the cause."});
        if (isAnyOf({Kind::Connection, Kind::Login, Kind::Permission, Kind::NotPrepared, Kind::BadParameter,
                     Kind::Refused, Kind::Unsupported}))
            ways_.push_back({.name = "edit",
                             .title = "Change its settings",
                             .consequence = "Nothing is changed until you say what.",
                             .commands = {predicament_.command("alter")},
                             .isManual = true});
    }

    void offerPreparation() {
        const std::unique_ptr<Database> database = openDatabase(process_, predicament_.request.stop);
        if (std::ranges::count(database->checkPrerequisites(), Check::Result::Failed, &Check::result) == 0)
            return;
        ways_.push_back({.name = "prepare",
                         .title = "Prepare the database",
                         .consequence = "Nothing is lost. Twintrail's own objects are installed.",
                         .sql = database->prepareScript(),
                         .act = [&process = process_, stop = predicament_.request.stop] {
                             openDatabase(process, stop)->prepare();
                             return Warnings();
                         }});
    }

    void offerResolution(const char* action, Loss loss, const char* title, const char* consequence) {
        ways_.push_back({.name = action,
                         .loss = loss,
                         .title = title,
                         .consequence = consequence,
                         .commands = {predicament_.command("resolve", {{"action", action}})},
                         .runsAfterwards = false});
    }

    void offerForRow(const TableSchema& table) {
        offerResolution("quarantine", Loss::Delay, "Quarantine the row, this once",
                        "The target lacks this transaction's refused changes, and later ones of those rows, until you "
                        "retry them.");
        if (!isAnyOf({Kind::DuplicateKey, Kind::MissingRow}))
            return;
        offerResolution("merge", Loss::TargetData, "Take the source's row, this once",
                        "The target's own version of each colliding row of this transaction is lost.");
        ways_.push_back(
            {.name = "resync",
             .loss = Loss::TargetData,
             .title = "Resynchronise the table",
             .consequence = "Each row that differs is overwritten, and rows that only the target has may be deleted.",
             .commands = {predicament_.command("resync", {{"tables", QString::fromStdString(maskOfSource(table))}})},
             .runsAfterwards = false});
    }

    void offerSkip() {
        ways_.push_back({.name = "skiptransaction",
                         .loss = Loss::Changes,
                         .title = "Skip the transaction",
                         .consequence = "The target never gets any change of this transaction, in any table.",
                         .commands = {predicament_.command(
                             "reset", {{"lsn", QString::fromStdString(predicament_.lsn)}, {"skip", "1"}})}});
    }

    void offerReloadAfter(const Command& reset) {
        ways_.push_back({.name = "reloadall",
                         .loss = Loss::TargetData,
                         .title = "Go on from the present, and load all tables again",
                         .consequence = "The target's tables are emptied first, so rows that only they have are lost.",
                         .commands = {reset, predicament_.reload("%.%")}});
    }

    void offerReset() {
        ways_.push_back({.name = "reset",
                         .loss = Loss::Changes,
                         .title = "Reset it to another position",
                         .consequence = "The target never gets the changes before that position.",
                         .commands = {predicament_.command("reset")},
                         .isManual = true});
    }

    void offerNewPosition() {
        if (!isAnyOf({Kind::SourceGap, Kind::ValueRefused, Kind::Unsupported}) || !process_.record().hasRunBefore)
            return;
        const Command reset = predicament_.command("reset", {{"lsn", "now"}});
        std::vector<Command> commands{reset, predicament_.command("run")};
        for (const auto& apply : predicament_.request.supervisor->appliesOf(process_)) {
            if (apply->record().hasRunBefore)
                commands.push_back({"resync", {{"process", "apply"}, {"id", QString::number(apply->key().id)}}});
        }
        if (commands.size() > 2)
            ways_.push_back({.name = "resyncall",
                             .loss = Loss::TargetData,
                             .title = "Go on from the present, and resynchronise all tables",
                             .consequence = "Each row that differs is overwritten, and rows that only a target has may "
                                            "be deleted.",
                             .commands = std::move(commands)});
        offerReloadAfter(reset);
        offerReset();
    }

    void offerNewCheckpoint() {
        if (!isAnyOf({Kind::TrailDamaged, Kind::TrailMissing, Kind::NotPrepared}))
            return;
        unlessOutOfReach([&] {
            const TrailEnd end = process_.hub().trail.end();
            const std::string last =
                connectorOf(process_.capture().values()).lsnFormat.display(end.lastTransaction.name);
            // Without its checkpoint the target may be another database, whose tables must not be emptied.
            if (end.position.transaction > 0 && !isAnyOf({Kind::NotPrepared}))
                offerReloadAfter(predicament_.command("reset", {{"lsn", QString::fromStdString(last)}, {"skip", "1"}}));
        });
        offerReset();
    }

    const Predicament& predicament_;
    Process& process_;
    Warnings& warnings_;
    WaysOut ways_;
};

} // namespace

Command Predicament::command(const QString& verb, const QList<std::pair<QString, QString>>& more) const {
    Command command{
        verb,
        {{"process", QString::fromStdString(roleName(process.key().role))}, {"id", QString::number(process.key().id)}}};
    command.parameters += more;
    return command;
}

Command Predicament::reload(const std::string& masks) const {
    Command command{
        "reload",
        {{"capture", QString::number(process.capture().key().id)}, {"tables", QString::fromStdString(masks)}}};
    if (process.key().role == Role::Apply)
        command.parameters.append({"apply", QString::number(process.key().id)});
    return command;
}

WaysOut waysOutOf(const Predicament& predicament, Warnings& warnings) {
    return WayFinder(predicament, warnings).find();
}

std::string maskOfSource(const TableSchema& trail) {
    return exactMaskOf(trail.sourceName()).text();
}

} // namespace twintrail
