#include "engine/control/command_table.h"
#include "engine/control/commands/notification_alter.h"
#include "engine/control/parameters/channel_values.h"
#include "engine/control/parameters/process_values.h"
#include "engine/control/supervisor/notifier.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"
#include "engine/notify/address.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

constexpr const char* noChannelsMessage = "There are no channels; notification add creates one.";
constexpr const char* noWindowWarning =
    "No window is open on this workspace, so desktop notifications wait in the engine until one is.";

bool isDesktop(const ChannelRecord& channel) {
    return Values(channel.parameters).text("type") == "desktop";
}

std::vector<std::string> processesNaming(const Supervisor& supervisor, const std::string& channel) {
    std::vector<std::string> names;
    for (const auto& process : supervisor.all()) {
        if (namesChannel(process->values(), channel))
            names.push_back(process->key().text());
    }
    return names;
}

Warnings warningsOfMissingChannels(const Supervisor& supervisor) {
    const std::vector<ChannelRecord> channels = supervisor.workspace().channels().all();
    Warnings warnings;
    for (const auto& process : supervisor.all()) {
        for (const std::string& name : channelsNamedBy(process->values())) {
            if (std::ranges::none_of(channels, [&](const auto& one) { return equalIgnoringCase(one.name, name); }))
                warnings.push_back(fmt::format("{} names the channel {}, which does not exist.",
                                               capitalised(process->key().text()), name));
        }
    }
    return warnings;
}

std::string destinationOf(const Notifier& notifier, const ChannelRecord& channel) {
    if (isDesktop(channel))
        return "the Twintrail window";
    try {
        const Values values = notifier.valuesWithSecrets(channel);
        const std::string origin = Address(urlOf(values)).origin();
        return values.has("to") ? fmt::format("{} through {}", values.text("to"), origin) : origin;
    } catch (const Error& error) {
        return joinedIfBoth(fmt::format("unknown. {}", error.what()), " ", error.advice());
    }
}

/// One channel of `notification list`.
struct Listing {
    ChannelRecord channel;
    std::string destination;
    std::vector<std::string> processes;
    DeliveryState state;

    QJsonObject json() const {
        const Values values(channel.parameters);
        QJsonObject parameters;
        for (const auto& [name, value] : channel.parameters)
            parameters[QString::fromStdString(name)] = jsonText(value);
        return {{"Name", jsonText(channel.name)},
                {"Type", jsonText(values.text("type"))},
                {"Severity", jsonText(severityName(severityNamed(values.text("severity"))))},
                {"Destination", jsonText(destination)},
                {"HeartbeatSeconds", heartbeatSeconds()},
                {"Processes", jsonTexts(processes)},
                {"Parameters", parameters},
                {"Delivered", static_cast<qint64>(state.delivered)},
                {"Waiting", static_cast<qint64>(state.waiting)},
                {"Lost", static_cast<qint64>(state.lost)},
                {"Failing", state.isFailing()},
                {"LastDeliveryTime", jsonTime(state.lastDelivery)},
                {"LastErrorTime", jsonTime(state.lastFailure)},
                {"LastError", jsonText(state.lastError)}};
    }

    std::string text() const {
        const Values values(channel.parameters);
        Definitions lines{
            {"To", destination},
            {"Takes", joinedIfBoth(processes.empty() ? ""
                                                     : fmt::format("incidents from {} up of {}",
                                                                   values.text("severity"), joined(processes)),
                                   "; ", "any process that has failed for good")},
            {"Sent", fmt::format("{} delivered, {} waiting, {} lost", state.delivered, state.waiting, state.lost)}};
        if (heartbeatSeconds() > 0)
            lines.emplace_back("Heartbeat", fmt::format("every {} s", heartbeatSeconds()));
        if (state.lastFailure)
            lines.emplace_back("Last error", displayTime(*state.lastFailure) + ' ' + state.lastError);
        return fmt::format("Channel {} ({}){}\n{}", channel.name, values.text("type"),
                           state.isFailing() ? ": FAILING" : "", definitionList(lines, false));
    }

    double heartbeatSeconds() const {
        const Values values(channel.parameters);
        return values.has("heartbeat") ? std::chrono::duration<double>(values.duration("heartbeat")).count() : 0;
    }
};

Reply add(const Request& request) {
    ParameterValues values = newChannelValues(request.values.given(), request.workingFolder);
    const ParameterValues secrets = takeSecrets(values);
    const ChannelRecord channel =
        request.supervisor->workspace().channels().add(request.values.text("name"), values, secrets);
    Notifier& notifier = request.supervisor->notifier();
    notifier.channelsChanged();
    Reply reply{.message = fmt::format("The channel {0} is added. It is told when any process has failed for good, and "
                                       "of the other incidents of each process that has notification={0}. Try it "
                                       "with: notification test name={0}",
                                       channel.name)};
    if (isDesktop(channel) && !notifier.desktop().isWatched())
        reply.warnings.emplace_back(noWindowWarning);
    return reply;
}

Reply removeChannel(const Request& request) {
    ChannelStore& channels = request.supervisor->workspace().channels();
    const std::string name = channelNamed(channels.all(), request.values.text("name")).name;
    channels.remove(name);
    request.supervisor->notifier().channelsChanged();
    return {.message = fmt::format("The channel {} is removed.", name),
            .warnings = warningsOfMissingChannels(*request.supervisor)};
}

Reply listChannels(const Request& request) {
    const Notifier& notifier = request.supervisor->notifier();
    QJsonArray channels;
    std::string text;
    for (const ChannelRecord& channel : request.supervisor->workspace().channels().all()) {
        const Listing listing{channel, destinationOf(notifier, channel),
                              processesNaming(*request.supervisor, channel.name), notifier.stateOf(channel)};
        channels.append(listing.json());
        text = joinedIfBoth(text, "\n", listing.text());
    }
    return {.message = text.empty() ? noChannelsMessage : text,
            .warnings = warningsOfMissingChannels(*request.supervisor),
            .fields = {{"Channels", channels}}};
}

Reply test(const Request& request) {
    std::vector<ChannelRecord> channels = request.supervisor->workspace().channels().all();
    if (request.values.has("name"))
        channels = {channelNamed(channels, request.values.text("name"))};
    if (channels.empty())
        throw Error(ErrorKind::Refused, noChannelsMessage);
    Notifier& notifier = request.supervisor->notifier();
    Reply reply;
    for (const ChannelRecord& channel : channels) {
        const std::string failure = isDesktop(channel) && !request.supervisor->isServing()
                                        ? "It needs an engine. Open the Twintrail window."
                                        : notifier.test(channel, request.stop);
        if (!failure.empty())
            reply.status = Reply::Status::Failed;
        else if (isDesktop(channel) && !notifier.desktop().isWatched())
            reply.warnings = {noWindowWarning};
        reply.message = joinedIfBoth(
            reply.message, "\n",
            fmt::format("The test of {} {}", channel.name, failure.empty() ? "was sent." : "failed. " + failure));
    }
    return reply;
}

Reply collect(const Request& request) {
    QJsonArray notifications;
    std::string text;
    for (const Notification& notification : request.supervisor->notifier().desktop().collect()) {
        notifications.append(notification.json());
        text = joinedIfBoth(text, "\n", notification.title() + '\n' + notification.body());
    }
    return {.message = text.empty() ? "No desktop notifications are waiting." : text,
            .fields = {{"Notifications", notifications}}};
}

std::vector<std::string> channelSettingNames() {
    std::vector<std::string> names;
    for (const Parameter& parameter : channelParameters()) {
        if (parameter.name != "name")
            names.push_back(parameter.name);
    }
    return names;
}

} // namespace

CommandSpecs notificationCommands() {
    CommandSpecs specs{
        {.form = "add",
         .required = {"name"},
         .optional = channelSettingNames(),
         .needs = Needs::SettingsLock,
         .handler = add,
         .help = "Creates a channel for incidents: the desktop, a webhook or e-mail."},
        {.form = "alter",
         .required = {"name"},
         .optional = channelSettingNames(),
         .needs = Needs::SettingsLock,
         .handler = alterChannel,
         .help = "Changes a channel; name= clears a parameter. Its secrets stay unless they are given."},
        {.form = "remove",
         .required = {"name"},
         .needs = Needs::SettingsLock,
         .handler = removeChannel,
         .help = "Removes a channel and its secrets."},
        {.form = "list",
         .needs = Needs::Workspace,
         .handler = listChannels,
         .help = "Lists the channels, and how their deliveries went."},
        {.form = "test",
         .optional = {"name"},
         .needs = Needs::Workspace,
         .handler = test,
         .help = "Sends a test through one channel, or all, and waits for the result."},
        {.form = "collect",
         .needs = Needs::Engine,
         .handler = collect,
         .help = "Takes the desktop notifications that are waiting, as the window does."},
    };
    for (CommandSpec& spec : specs) {
        spec.verb = "notification";
        spec.ownParameters = channelParameters();
    }
    return specs;
}

} // namespace twintrail
