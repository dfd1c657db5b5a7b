#include "engine/control/reply.h"

#include "engine/control/text_layout.h"

namespace twintrail {
namespace {

const char* nameOf(Reply::Status status) {
    switch (status) {
    case Reply::Status::Completed:
        return "Completed";
    case Reply::Status::InProcess:
        return "In Process";
    case Reply::Status::Valid:
        return "Valid";
    case Reply::Status::Invalid:
        return "Invalid";
    case Reply::Status::Failed:
        break;
    }
    return "Failed";
}

} // namespace

Answer answerOf(const Reply& reply) {
    std::string text = reply.message;
    for (const std::string& warning : reply.warnings)
        text += "\nWarning: " + warning;
    QJsonObject json = reply.fields;
    json["Status"] = nameOf(reply.status);
    json["Message"] = jsonText(text);
    json["Warnings"] = jsonTexts(reply.warnings);
    const bool done = reply.status != Reply::Status::Invalid && reply.status != Reply::Status::Failed;
    return {.exitStatus = done ? 0 : 1,
            .text = QString::fromStdString(text),
            .json = reply.list ? QJsonValue(*reply.list) : QJsonValue(json)};
}

Answer answerOf(const Failure& failure, const std::string& usage) {
    const bool badUsage = failure.kind == ErrorKind::BadParameter;
    const std::string message = joinedIfBoth(failure.cause, "\n", failure.advice);
    Answer answer = answerOf(
        Reply{.status = Reply::Status::Failed, .message = joinedIfBoth(message, "\n\n", badUsage ? usage : "")});
    answer.exitStatus = badUsage ? 2 : 1;
    return answer;
}

} // namespace twintrail
