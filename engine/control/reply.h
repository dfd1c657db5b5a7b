#pragma once

#include "engine/connectors/database.h"
#include "engine/control/command.h"
#include "engine/control/json_values.h"
#include "engine/control/supervisor/error_policy.h"

#include <QJsonArray>

#include <optional>

namespace twintrail {

/// What a command's handler gives back.
struct Reply {
    enum class Status { Completed, InProcess, Valid, Invalid, Failed };

    Status status = Status::Completed;
    std::string message;
    Warnings warnings;
    QJsonObject fields;             ///< Beside Status, Message and Warnings.
    std::optional<QJsonArray> list; ///< Stands for the whole JSON answer.
};

Answer answerOf(const Reply& reply);
/// `usage` follows the advice if the command itself was wrong.
Answer answerOf(const Failure& failure, const std::string& usage);

} // namespace twintrail
