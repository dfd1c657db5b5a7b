#include "app/terminal/serve.h"

#include "app/service/service_engine.h"
#include "app/terminal/output.h"
#include "engine/api/answers.h"
#include "engine/api/engine_host.h"
#include "engine/control/command_parser.h"
#include "engine/control/pause.h"

namespace twintrail {
namespace {

RestOptions restOptionsOf(const Command& command) {
    const Values values = parseRequest(commandFor(command), command).values;
    return {values.text("listen"), values.text("tlscert"), values.text("tlskey")};
}

QString greeting(const QString& workspace, CommandChannel& engine, const QString& wayToStop) {
    const Answer rest = engine.send({"rest", {{"show", QString()}}}, {});
    QString text = "The engine serves " + workspace + ". " + wayToStop;
    if (const QString url = rest.json["URL"].toString(); !url.isEmpty())
        text += QString("\nThe REST API is at %1; its token is in %2/api.token.").arg(url, workspace);
    else if (!rest.json["Problem"].toString().isEmpty())
        text += '\n' + rest.text;
    return text;
}

} // namespace

Answer serve(const Invocation& invocation, const QString& workspace, const std::stop_token& stop) {
    const auto engine = hostEngine(workspace, restOptionsOf(invocation.command()));
    if (!invocation.json)
        printLine(stdout, greeting(workspace, *engine, "Ctrl-C stops it."));
    while (!stopsWithin(claimInterval, stop)) {
        if (isClaimedByService(workspace))
            return completedAnswer("The service takes over.");
    }
    return completedAnswer("The engine has stopped.");
}

Answer serveAsService(const Invocation& invocation, const QString& workspace, const std::stop_token& stop) {
    parseRequest(commandFor(invocation.command()), invocation.command());
    const ServiceEngine engine(workspace, stop);
    if (!engine.secretsTrouble().isEmpty())
        printLine(stderr, engine.secretsTrouble());
    if (!invocation.json)
        printLine(stdout, greeting(workspace, engine.channel(), "SIGTERM stops it."));
    while (!stopsWithin(std::chrono::hours(1), stop)) {
    }
    return completedAnswer("The engine has stopped.");
}

} // namespace twintrail
