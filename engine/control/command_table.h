#pragma once

#include "engine/control/parameters/values.h"
#include "engine/control/reply.h"

#include <span>

namespace twintrail {

class Supervisor;

/// A command, checked against its declaration.
struct Request {
    Values values;     ///< An empty value asks for the default. A `url` is taken apart.
    std::string topic; ///< The bare word of a command that takes one.
    std::string workingFolder;
    Warnings warnings;
    std::stop_token stop;
    Supervisor* supervisor = nullptr; ///< Null with Needs::Nothing and Needs::Folder.
    std::string workspaceFolder;      ///< Empty with Needs::Nothing.

    /// From `process` and `id`.
    ProcessKey key() const { return {roleNamed(values.text("process")), static_cast<int>(values.number("id"))}; }
    /// From `database`: the kind of process that works on it.
    Role databaseRole() const { return values.text("database") == "source" ? Role::Capture : Role::Apply; }
};

enum class Needs {
    Nothing,
    Folder, ///< The workspace is not opened, as its settings may be damaged.
    Workspace,
    SettingsLock, ///< It changes the settings, or needs them to stand still.
    Engine,
};

/// One command, declared once. Dispatch, help and completion derive from it.
struct CommandSpec {
    std::string verb;
    /// Tells it from the others of its verb: `process=capture`, `database=source|target`, or a bare word.
    std::string form;
    std::vector<std::string> required;
    std::vector<std::string> optional;
    std::vector<ParameterGroup> groups;
    std::string topic;       ///< What a bare word after the verb stands for, if one is allowed.
    bool takesRange = false; ///< `from lsn=A until time=T` stands for `start_lsn=A end_time=T`.
    Needs needs = Needs::Nothing;
    Reply (*handler)(const Request&) = nullptr; ///< Null for a command of the terminal program itself.
    std::string help;
    /// Names that mean something else here than in the catalogue. Values knows none of their defaults.
    std::span<const Parameter> ownParameters;

    /// The words that choose this form: one for each alternative.
    std::vector<std::string> formWords() const;
    const Parameter& parameter(std::string_view name) const;
    ParameterList parameters() const;
    std::string usage() const;
};

using CommandSpecs = std::vector<CommandSpec>;

const CommandSpecs& commandTable();
std::vector<std::string> allVerbs();
/// Ignores letter case; empty for an unknown verb.
std::vector<const CommandSpec*> commandsOf(std::string_view verb);

// One family a file, under commands/.
CommandSpecs databaseCommands();
CommandSpecs processCommands();
CommandSpecs runCommands();
CommandSpecs statusCommands();
CommandSpecs waitCommands();
CommandSpecs recoveryCommands();
CommandSpecs reportCommands();
CommandSpecs quarantineCommands();
CommandSpecs compareCommands();
CommandSpecs incidentCommands();
CommandSpecs notificationCommands();
CommandSpecs transferCommands();
CommandSpecs setupCommands();
CommandSpecs browseCommands();
CommandSpecs detailCommands();
CommandSpecs engineSettingsCommands();
CommandSpecs generalCommands();

} // namespace twintrail
