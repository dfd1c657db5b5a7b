#pragma once

#include "engine/workspace/process_record.h"

#include <QtGlobal>

#include <vector>

namespace twintrail {

enum class ParameterType {
    Text,
    Secret,  ///< Kept in the SecretStore, and never shown.
    Path,    ///< Stored absolute.
    Address, ///< Of a web service; it holds no login.
    Name,    ///< Safe as the name of a folder.
    Flag,
    Integer,
    Size,    ///< Bytes, or with a unit.
    Seconds, ///< Or with a unit.
    Choice,
    Masks,
    Rule, ///< Numbered, and given once for each rule; see rule_values.h.
};

/// Who takes a parameter.
enum class ParameterGroup {
    Command, ///< The commands that name it. It is not stored.
    Connection,
    Process, ///< Captures and applies.
    Capture,
    Apply,
    Task, ///< A comparison task.
};

struct Parameter {
    std::string name;
    ParameterGroup group = ParameterGroup::Command;
    ParameterType type = ParameterType::Text;
    std::string defaultValue;
    std::int64_t minimum = 0; ///< For Integer, Size and Seconds.
    std::int64_t maximum = 0;
    /// All values of a Choice, the options of Masks, and for a Text some values to suggest.
    std::vector<std::string> choices;
    std::vector<std::string> databases;     ///< The dbtypes that take it; empty for all.
    std::vector<std::string> fileDatabases; ///< The dbtypes for which it is a Path.
    bool fixed = false;                     ///< `alter` cannot change it.
    bool needsOption = false;               ///< Each of its Masks must have one.
    bool repeats = false;                   ///< A comma-separated list, which can also be given in several words.
    /// It and the label are English. QT_TRANSLATE_NOOP("Parameter", ...) marks them for the window to translate.
    std::string help;
    std::string label;     ///< In a form. Without one, the name stands for it.
    bool basic = false;    ///< A form shows it at once; the others are advanced.
    bool required = false; ///< Wherever it applies.
    /// A form shows it only while the named parameter has this value, if the database takes that one.
    std::pair<std::string, std::string> shownWith;

    bool appliesTo(std::string_view dbtype) const;
};

using ParameterList = std::vector<const Parameter*>;

/// Every parameter, declared once. Validation, help, completion, forms and the reference page derive from it.
const std::vector<Parameter>& parameterCatalogue();

std::vector<Parameter> connectionParameters();
// Families that are declared in files of their own, each parameter with its group.
std::vector<Parameter> recoveryParameters();
std::vector<Parameter> ruleParameters();
std::vector<Parameter> notificationParameters();
std::vector<Parameter> transferParameters();
std::vector<Parameter> serveParameters();
std::vector<Parameter> compareParameters();
/// Names that only `compare` and `resync` take, or that mean something else to them than in the catalogue.
const std::vector<Parameter>& ownCompareParameters();

/// By its lower-case name; null if there is none.
const Parameter* findParameter(std::string_view name);
/// For a name that the code itself spells.
const Parameter& parameterNamed(std::string_view name);
ParameterList parametersIn(const std::vector<ParameterGroup>& groups);
std::vector<ParameterGroup> groupsOf(Role role);

} // namespace twintrail
