// What a process went through: its figures over time, and what people did to it.

#include "engine/control/commands/details/handlers.h"
#include "engine/control/supervisor/supervisor.h"
#include "engine/control/text_layout.h"

#include <fmt/core.h>

#include <array>

namespace twintrail {
namespace {

/// By the beginning of an incident's topic; null for one that nobody asked for.
const char* interventionOf(const std::string& topic) {
    constexpr auto kinds = std::to_array<std::pair<std::string_view, const char*>>({{"reset ", "Reset"},
                                                                                    {"resolved ", "Fix"},
                                                                                    {"fix ", "Fix"},
                                                                                    {"reload ", "Reload"},
                                                                                    {"resync", "Resync"},
                                                                                    {"quarantine discarded", "Discard"},
                                                                                    {"cutover", "Cutover"}});
    for (const auto& [beginning, kind] : kinds) {
        if (topic.starts_with(beginning))
            return kind;
    }
    return nullptr;
}

} // namespace

Reply showTimeline(const Request& request) {
    constexpr int mostPoints = 300;
    const auto process = request.supervisor->get(request.key());
    const std::chrono::seconds span(request.values.has("span") ? std::stoi(request.values.text("span")) : 900);
    const Timestamp now = currentTime();
    QJsonArray rows;
    Cells cells{{"Time", "Lag", "Rows a second"}};
    for (const Timeline::Point& point :
         process->timeline().since(now - span, std::chrono::microseconds(span) / mostPoints)) {
        rows.append(QJsonObject{{"Time", jsonText(displayTime(point.time))},
                                {"LagSeconds", jsonFigure(point.lagSeconds)},
                                {"RowsPerSecond", jsonFigure(point.rowsPerSecond)}});
        cells.push_back({displayTime(point.time), point.lagSeconds ? displaySeconds(*point.lagSeconds) : "-",
                         point.rowsPerSecond ? fmt::format("{:.1f}", *point.rowsPerSecond) : "-"});
    }
    return {.message = rows.isEmpty() ? "Nothing has been measured yet." : alignedTable(cells, 1),
            .fields = {{"Rows", rows}, {"Until", jsonText(displayTime(now))}}};
}

Reply showHistory(const Request& request) {
    const auto process = request.supervisor->get(request.key());
    QJsonArray rows;
    Definitions lines;
    for (const IncidentRecord& record : request.supervisor->workspace().incidents().list(true)) {
        const char* kind = interventionOf(record.incident.topic);
        // A reload is asked of the capture, and acts on its applies.
        const bool concernsIt = record.process == process->key() || (record.process == process->capture().key() &&
                                                                     record.incident.topic.starts_with("reload "));
        if (!kind || !concernsIt)
            continue;
        rows.append(QJsonObject{{"Time", jsonText(displayTime(record.lastTime))},
                                {"Kind", kind},
                                {"Text", jsonText(record.incident.text)},
                                {"Count", static_cast<qint64>(record.count)}});
        lines.emplace_back(displayTime(record.lastTime), record.incident.text);
    }
    return {.message = lines.empty() ? "It has not been reset or mended." : definitionList(lines),
            .fields = {{"Rows", rows}}};
}

} // namespace twintrail
