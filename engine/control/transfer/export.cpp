#include "engine/control/command_parser.h"
#include "engine/control/compare/comparer.h"
#include "engine/control/parameters/settings.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/transfer/settings_file.h"
#include "engine/control/transfer/transfer.h"
#include "engine/workspace/user_files.h"

#include <QJsonDocument>
#include <fmt/core.h>

namespace twintrail {
namespace {

/// From the answer of `show`, so that whatever it lists is exported in the same words.
SettingsFile::Entry exportedEntryOf(const Process& process, Supervisor& supervisor) {
    const Command show{
        "show",
        {{"process", QString::fromStdString(roleName(process.key().role))}, {"id", QString::number(process.key().id)}}};
    const CommandSpec& spec = commandFor(show);
    Request request = parseRequest(spec, show);
    request.supervisor = &supervisor;
    const QJsonArray shown = spec.handler(request).fields.value("parameters").toArray();

    SettingsFile::Entry entry;
    for (const QJsonValue pair : shown) {
        const std::string name = pair[0].toString().toStdString();
        const std::string value = pair[1].toString().toStdString();
        const Parameter* parameter = findParameter(name);
        if (parameter && parameter->type == ParameterType::Secret)
            entry.secrets.push_back(name);
        else if (!parameter || value != defaultFor(*parameter, process.values()))
            entry.parameters.emplace_back(name, value);
    }
    return entry;
}

SettingsFile::Entry exportedEntryOf(const ChannelRecord& channel) {
    SettingsFile::Entry entry{.parameters = {{"name", channel.name}}};
    entry.parameters.insert(entry.parameters.end(), channel.parameters.begin(), channel.parameters.end());
    // Those that it needs: an imported channel may not have them yet.
    const Values values(channel.parameters);
    if (values.has("type") && values.text("type") == "webhook")
        entry.secrets.emplace_back("url");
    if (values.has("user") && !values.has("passwordenv") && !values.has("passwordfile"))
        entry.secrets.emplace_back("password");
    return entry;
}

SettingsFile::Entry exportedEntryOf(const TaskRecord& task, const Process& capture) {
    SettingsFile::Entry entry{.parameters = {{"capture", std::to_string(capture.key().id)}, {"taskname", task.name}}};
    entry.parameters.insert(entry.parameters.end(), task.parameters.begin(), task.parameters.end());
    return entry;
}

} // namespace

Reply exportSettings(const Request& request) {
    Workspace& workspace = request.supervisor->workspace();
    SettingsFile settings;
    for (const auto& process : request.supervisor->all())
        settings.processes.push_back(exportedEntryOf(*process, *request.supervisor));
    for (const ChannelRecord& channel : workspace.channels().all())
        settings.channels.push_back(exportedEntryOf(channel));
    for (const auto& comparer : request.supervisor->comparers()) {
        for (const TaskRecord& task : comparer->tasks().all()) {
            if (!task.isResync())
                settings.tasks.push_back(exportedEntryOf(task, comparer->capture()));
        }
    }
    const std::string text = settingsText(settings);
    if (!request.values.has("file"))
        return {.message = text,
                .fields = {{"Settings", QJsonDocument::fromJson(QByteArray::fromStdString(text)).object()}}};

    const std::filesystem::path path = givenPath(request);
    NewFile file(path);
    file.write(text + '\n');
    file.publish();
    return {.message =
                fmt::format("The settings are in {}, without secrets. Processes: {}. Channels: {}. Tasks: {}.",
                            path.string(), settings.processes.size(), settings.channels.size(), settings.tasks.size()),
            .fields = {{"File", jsonText(path.string())}}};
}

} // namespace twintrail
