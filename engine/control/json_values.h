#pragma once

#include "engine/model/position.h"

#include <QJsonArray>

#include <optional>
#include <string>
#include <vector>

// How answers write values. What is absent is null.

namespace twintrail {

inline QJsonValue jsonText(const std::string& text) {
    return QString::fromStdString(text);
}

inline QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray list;
    for (const std::string& text : texts)
        list.append(jsonText(text));
    return list;
}

inline QJsonValue jsonCount(std::uint64_t count) {
    return static_cast<qint64>(count);
}

inline QJsonValue jsonFigure(const std::optional<double>& figure) {
    return figure ? QJsonValue(*figure) : QJsonValue();
}

inline QJsonValue jsonTime(const std::optional<Timestamp>& time) {
    return time ? jsonText(displayTime(*time)) : QJsonValue();
}

} // namespace twintrail
