#include "engine/control/commands/cutover/findings.h"

#include "engine/control/text_layout.h"

#include <fmt/core.h>

#include <array>

namespace twintrail {
namespace {

using Kind = DatabaseObject::Kind;

std::string kindName(Kind kind) {
    constexpr std::array names{"view", "materialized view", "function", "procedure", "trigger", "grant", "sequence"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string nameOf(const DatabaseObject& object) {
    if (object.kind != Kind::Trigger && object.kind != Kind::Grant)
        return object.name.text() + object.detail;
    if (object.name.table.empty())
        return object.detail + (object.name.schema.empty() ? " on the database" : " on schema " + object.name.schema);
    return fmt::format("{} on {}", object.detail, joinedIfBoth(object.name.text(), ".", object.column));
}

std::string outcomeOf(const SequenceMove& move, bool hasMoved) {
    if (move.isBlocked || !move.from)
        return "cannot be moved";
    const std::string from = fmt::format("{}{}", move.from->value, move.from->isTaken ? "" : " (unused)");
    if (!move.to)
        return "stays at " + from;
    return fmt::format("{} from {} to {}", hasMoved ? "moved" : "would move", from, *move.to);
}

QJsonObject moveAsJson(const SequenceMove& move, bool hasMoved) {
    // As text, since a reader of JSON may round a 64-bit number.
    const auto number = [](std::int64_t value) { return jsonText(std::to_string(value)); };
    return {{"Sequence", jsonText(move.sequence.name.text())},
            {"Sources", jsonTexts(move.sources)},
            {"From", move.from ? number(move.from->value) : QJsonValue()},
            {"To", move.to ? number(*move.to) : QJsonValue()},
            {"Moved", hasMoved && move.to && !move.isBlocked}};
}

} // namespace

QJsonObject findingsAsJson(const CutoverFindings& findings, bool hasMoved) {
    QJsonArray sequences;
    for (const SequenceMove& move : findings.moves)
        sequences.append(moveAsJson(move, hasMoved));
    QJsonArray missing;
    for (const DatabaseObject& object : findings.missing)
        missing.append(QJsonObject{{"Kind", jsonText(kindName(object.kind))}, {"Name", jsonText(nameOf(object))}});
    QJsonArray obstacles;
    for (const Obstacle& obstacle : findings.obstacles)
        obstacles.append(QJsonObject{{"Cause", jsonText(obstacle.cause)}, {"Fix", jsonText(obstacle.fix)}});
    return {{"Sequences", sequences}, {"Missing", missing}, {"Obstacles", obstacles}};
}

std::string displayFindings(const CutoverFindings& findings, bool hasMoved) {
    Definitions moves;
    for (const SequenceMove& move : findings.moves)
        moves.emplace_back(move.sequence.name.text(), outcomeOf(move, hasMoved));
    Definitions missing;
    for (const DatabaseObject& object : findings.missing)
        missing.emplace_back(kindName(object.kind), nameOf(object));
    return fmt::format("{}\n\n{}",
                       moves.empty() ? "The target has no sequence to move."
                                     : "The target's sequences:\n" + definitionList(moves, false),
                       missing.empty() ? "The target lacks no view, routine, trigger, grant or sequence of the source."
                                       : "The target lacks:\n" + definitionList(missing, false));
}

} // namespace twintrail
