#include "engine/control/parameters/settings.h"

#include "engine/connectors/registry.h"
#include "engine/control/parameters/parameter_error.h"
#include "engine/control/parameters/rule_values.h"
#include "engine/control/parameters/suggestion.h"
#include "engine/model/error.h"
#include "engine/model/text.h"
#include "engine/workspace/secret_store.h"

#include <QFileInfo>
#include <fmt/core.h>

namespace twintrail {
namespace {

std::string passwordFromEnvironment(const std::string& variable) {
    if (!qEnvironmentVariableIsSet(variable.c_str()))
        throw Error(ErrorKind::Login, fmt::format("passwordenv={} is not set in the engine's environment.", variable),
                    "Set it before the engine starts, or use password or passwordfile.");
    return qgetenv(variable.c_str()).toStdString();
}

std::string passwordFromFile(const std::string& path) {
    constexpr qint64 longestLine = 1 << 16;
    QFile file(QString::fromStdString(path));
    // Opening a pipe could wait for ever.
    const bool isFile = QFileInfo(file).isFile();
    if (!isFile || !file.open(QIODevice::ReadOnly))
        throw Error(ErrorKind::Login,
                    fmt::format("passwordfile={} cannot be read: {}.", path,
                                isFile ? file.errorString().toStdString() : "there is no such file"),
                    "Check its name, and that the engine's user may read it.");
    QByteArray line = file.readLine(longestLine);
    if (const QByteArray byteOrderMark = "\xEF\xBB\xBF"; line.startsWith(byteOrderMark))
        line.remove(0, byteOrderMark.size());
    while (line.endsWith('\n') || line.endsWith('\r'))
        line.chop(1);
    return line.toStdString();
}

template <typename Open>
auto openWith(Open open, const char* part, const Values& values, const std::stop_token& stop) {
    if (!open)
        throw ParameterError("dbtype", fmt::format("{} cannot be a {}.", connectorOf(values).title, part));
    return open(connectionOf(values), stop);
}

CollisionModes collisionModes(const Values& values, const std::string& prefix) {
    static const std::map<std::string, CollisionMode> modes{{"none", CollisionMode::None},
                                                            {"sourcecorrect", CollisionMode::SourceCorrect},
                                                            {"targetcorrect", CollisionMode::TargetCorrect}};
    const auto modeOf = [&](const char* name) { return modes.at(values.text(prefix + name)); };
    return {modeOf("insertmode"), modeOf("updatemode"), modeOf("deletemode")};
}

DdlSettings ddlSettings(const Values& values) {
    static const std::map<std::string, DdlProcessing> ways{{"auto", DdlProcessing::Auto},
                                                           {"native", DdlProcessing::Native},
                                                           {"dictionary", DdlProcessing::Dictionary},
                                                           {"map", DdlProcessing::Map}};
    return {.processing = ways.at(values.text("ddlprocessing")),
            .onCreate = values.masks("ddlcreate"),
            .onDrop = values.masks("ddldrop"),
            .disablesTriggers = values.flag("ddldisabletriggers")};
}

} // namespace

const Connector& connectorOf(const Values& values) {
    return connectorFor(values.text("dbtype"));
}

std::string defaultFor(const Parameter& parameter, const Values& process) {
    const std::optional<std::size_t> threshold = connectorOf(process).bulkThreshold;
    return parameter.name == "bulkthreshold" && threshold ? std::to_string(*threshold) : parameter.defaultValue;
}

ConnectionSettings connectionOf(const Values& values) {
    requireSecretsAtHand(values.given());
    ConnectionSettings connection;
    for (const Parameter* parameter : parametersIn({ParameterGroup::Connection})) {
        const std::string& name = parameter->name;
        const bool hasUnit = parameter->type == ParameterType::Size || parameter->type == ParameterType::Seconds;
        if (values.has(name))
            connection.values[name] = hasUnit ? std::to_string(values.number(name)) : values.text(name);
    }
    if (values.has("passwordenv"))
        connection.values["password"] =
            blaming("passwordenv", [&] { return passwordFromEnvironment(values.text("passwordenv")); });
    if (values.has("passwordfile"))
        connection.values["password"] =
            blaming("passwordfile", [&] { return passwordFromFile(values.text("passwordfile")); });
    return connection;
}

std::unique_ptr<Source> openSource(const Values& values, const std::stop_token& stop) {
    return openWith(connectorOf(values).openSource, "source", values, stop);
}

std::unique_ptr<Target> openTarget(const Values& values, const std::stop_token& stop) {
    return openWith(connectorOf(values).openTarget, "target", values, stop);
}

std::unique_ptr<Database> openDatabaseOf(Role role, const Values& values, const std::stop_token& stop) {
    if (role == Role::Capture)
        return openSource(values, stop);
    return openTarget(values, stop);
}

std::string displayDatabase(const Values& values) {
    const auto firstOf = [&](std::initializer_list<const char*> names) {
        const auto* given = std::ranges::find_if(names, [&](const char* name) { return values.has(name); });
        return given == names.end() ? std::string() : values.text(*given);
    };
    std::string place = firstOf({"tnsname", "dsn", "account", "bucket"});
    if (place.empty() && parameterNamed("server").appliesTo(values.text("dbtype")))
        place = values.text("server") + (values.has("port") ? ':' + values.text("port") : "");
    const std::string within = firstOf({"dbname", "servicename", "prefix"});
    if (place.empty() && within.empty())
        return "(by connection string)";
    return place.empty() || within.empty() ? place + within : place + '/' + within;
}

bool sharesDatabase(const Values& capture, const Values& apply) {
    return capture.text("dbtype") == apply.text("dbtype") && displayDatabase(capture) == displayDatabase(apply);
}

CaptureSettings captureSettings(const ProcessRecord& record, const Values& values) {
    return {.instance = record.instance,
            .connector = &connectorOf(values),
            .connection = connectionOf(values),
            .dml = {values.masks("dmlinclude"), values.masks("dmlexclude")},
            .load = {values.masks("loadinclude"), values.masks("loadexclude")},
            .loadThreads = static_cast<std::size_t>(values.number("loadthreads")),
            .trailFileBytes = static_cast<std::uint64_t>(values.number("trailfilesize")),
            .trailMaxBytes = static_cast<std::uint64_t>(values.number("trailmaxsize")),
            .hasRunBefore = record.hasRunBefore,
            .ddl = {values.masks("ddlinclude"), values.masks("ddlexclude")},
            .maps = ruleSetOf(values).maps,
            .maxReadRate = static_cast<std::uint64_t>(values.number("maxreadrate"))};
}

ApplyStart applyStart(const Values& values, const Connector& source) {
    using Kind = ApplyStart::Kind;
    static const std::map<std::string, Kind> words{
        {"load", Kind::Load}, {"earliest", Kind::Earliest}, {"now", Kind::Now}};
    const std::string start = values.text("start");
    if (const auto word = words.find(lowercase(start)); word != words.end())
        return {.kind = word->second};
    if (const auto transaction = source.lsnFormat.parse(start))
        return {.kind = Kind::Transaction, .transaction = *transaction};
    const std::vector<std::string>& known = parameterNamed("start").choices;
    throw ParameterError(
        "start", fmt::format("start={} is not valid.{}", echo(start), didYouMean(start, known)),
        fmt::format("start takes {}, or an LSN of {} as status shows it.", joined(known), source.title));
}

ApplySettings applySettings(const ProcessRecord& record, const Values& values, const Connector& source) {
    static const std::map<std::string, BatchMode> batchModes{
        {"0", BatchMode::Single}, {"1", BatchMode::Ordered}, {"2", BatchMode::Net}, {"auto", BatchMode::Auto}};
    static const std::map<std::string, RepUser> repUsers{
        {"0", RepUser::Fire}, {"1", RepUser::Quiet}, {"auto", RepUser::Auto}};
    const bool checksOldValues = values.flag("checkoldvalues");
    const BatchMode batchMode = batchModes.at(values.text("batchmode"));
    const auto bulkThreshold = static_cast<std::size_t>(values.number("bulkthreshold"));
    return {.instance = record.instance,
            .connector = &connectorOf(values),
            .connection = connectionOf(values),
            .lsnFormat = source.lsnFormat,
            .start = applyStart(values, source),
            .hasRunBefore = record.hasRunBefore,
            .batchMode = checksOldValues && batchMode != BatchMode::Single ? BatchMode::Ordered : batchMode,
            .bulkThreshold =
                values.has("bulkthreshold") ? bulkThreshold : connectorOf(values).bulkThreshold.value_or(bulkThreshold),
            .loadRowsPerCommit = static_cast<std::uint64_t>(values.number("ldtxsize")),
            .repUser = repUsers.at(values.text("repuser")),
            .modes = collisionModes(values, ""),
            .copyModes = collisionModes(values, "copy"),
            .mergeTables = values.masks("mergetables"),
            .quarantine = values.text("onerror") == "quarantine",
            .rules = ruleSetOf(values),
            .ddl = ddlSettings(values),
            .checksOldValues = checksOldValues};
}

} // namespace twintrail
