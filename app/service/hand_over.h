#pragma once

#include <QString>

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace twintrail {

/// Runs `replaceEngine`, and has the next engine go on as this one stood: what ran runs, and what was stopped stays so,
/// whatever their `autostart`. That is tried also if `replaceEngine` throws. It changes no setting, so it can be killed
/// at any point. Gives warnings of what did not go on.
std::vector<std::string> handOver(const QString& workspace, const std::function<void()>& replaceEngine,
                                  const std::stop_token& stop);

} // namespace twintrail
