#include "engine/control/parameters/reference.h"

#include "engine/control/parameters/values.h"
#include "engine/control/text_layout.h"
#include "engine/model/text.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

constexpr const char* introduction = R"(# Parameters

<!-- Generated from engine/control/parameters/catalogue.cpp. To write it again:
     TWINTRAIL_UPDATE_DOCS=1 build-test/tests/bin/test_control parameters -->

Parameters are `name=value` words after a [command](commands.md). Names ignore letter case, the last of two settings with
one name counts, and `name=` restores the default. An unknown name or a bad value saves nothing.

| Kind of value | Written as |
|---|---|
| 0 or 1 | Also `false`, `no`, `off` and `true`, `yes`, `on` |
| Size | Bytes, or with a unit: `KiB`, `MiB`, `GiB`, `TiB` (also `K`, `M`, `G`, `T`) count in 1024s; `kB`, `MB`, `GB`, `TB` in 1000s |
| Seconds | A number, or with a unit: `ms`, `s`, `min`, `h`, `d` |
| File | Relative to the folder in which the command is given; stored absolute |
| Masks | `schema.table`, comma-separated. `%` is any run of characters. A `"quoted"` part is exact; others ignore letter case. Exclude wins over include. |
| Rule | `<number>,rule=(...)[,description="text"]`; see [rules](rules.md). Give the parameter once for each rule. `map=3` removes rule 3 and `map=` all; likewise `filter` and `gate`. |
)";

std::string meaningOf(const Parameter& parameter) {
    std::string meaning = parameter.help;
    if (parameter.fixed)
        meaning += " Fixed once the process exists.";
    if (parameter.repeats)
        meaning += " Several go between commas, or in a word each.";
    if (!parameter.databases.empty())
        meaning += fmt::format(" Only for {}.", joined(parameter.databases));
    return meaning;
}

std::string section(std::string_view title, ParameterGroup group) {
    std::string text = fmt::format("\n## {}\n\n| Name | Values | Default | Meaning |\n|---|---|---|---|\n", title);
    for (const Parameter* parameter : parametersIn({group}))
        text += fmt::format("| `{}` | {} | {} | {} |\n", parameter->name, describeValues(*parameter),
                            parameter->defaultValue, meaningOf(*parameter));
    return text;
}

} // namespace

std::string describeParameters(const ParameterList& parameters) {
    Definitions entries;
    for (const Parameter* parameter : parameters) {
        const std::string usual = parameter->defaultValue.empty() ? "" : "; default " + parameter->defaultValue;
        entries.emplace_back(parameter->name,
                             fmt::format("{} [{}{}]", meaningOf(*parameter), describeValues(*parameter), usual));
    }
    return definitionList(entries);
}

std::string parameterReferencePage() {
    return introduction + section("Connection", ParameterGroup::Connection) +
           section("Capture", ParameterGroup::Capture) + section("Apply", ParameterGroup::Apply) +
           section("Capture and apply", ParameterGroup::Process) + section("Comparison task", ParameterGroup::Task) +
           section("Commands", ParameterGroup::Command);
}

} // namespace twintrail
