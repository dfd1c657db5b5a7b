#pragma once

#include "engine/apply/apply_process.h"
#include "engine/capture/capture_process.h"
#include "engine/control/parameters/values.h"

namespace twintrail {

// What the lower layers take, from parameters that include the secrets.

const Connector& connectorOf(const Values& values);
/// The catalogue's, unless the process's kind of database has one of its own.
std::string defaultFor(const Parameter& parameter, const Values& process);
/// Reads passwordenv or passwordfile, and throws Error(Login) if that fails.
ConnectionSettings connectionOf(const Values& values);
std::unique_ptr<Source> openSource(const Values& values, const std::stop_token& stop);
std::unique_ptr<Target> openTarget(const Values& values, const std::stop_token& stop);
/// A capture's source, or an apply's target.
std::unique_ptr<Database> openDatabaseOf(Role role, const Values& values, const std::stop_token& stop);
/// `server/dbname`, with the port if one is given, or the file.
std::string displayDatabase(const Values& values);
/// By their addresses as given.
bool sharesDatabase(const Values& capture, const Values& apply);

CaptureSettings captureSettings(const ProcessRecord& record, const Values& values);
/// Throws Error(BadParameter) for a `start` that is no LSN of that source.
ApplyStart applyStart(const Values& values, const Connector& source);
ApplySettings applySettings(const ProcessRecord& record, const Values& values, const Connector& source);

} // namespace twintrail
