#include "engine/control/parameters/catalogue.h"

namespace twintrail {
namespace {

using Type = ParameterType;
using Group = ParameterGroup;

constexpr std::int64_t minutesAYear = 365LL * 24 * 60;

} // namespace

// clang-format off
std::vector<Parameter> compareParameters() {
    return {
        {.name = "deep", .group = Group::Task, .type = Type::Integer, .defaultValue = "100", .minimum = 1, .maximum = 100,
         .help = QT_TRANSLATE_NOOP("Parameter",
             "The percentage of each chunk's rows to compare. A result below 100 is labelled as a sample."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Percentage"), .basic = true},
        {.name = "chunk", .group = Group::Task, .type = Type::Integer, .defaultValue = "10000", .minimum = 1,
         .maximum = 100'000'000,
         .help = QT_TRANSLATE_NOOP("Parameter", "Rows a chunk. A stopped run goes on after its last finished chunk."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Rows a chunk")},
        {.name = "keys", .group = Group::Task, .repeats = true,
         .help = QT_TRANSLATE_NOOP("Parameter",
             "The columns that identify a table's rows, as [schema.]table(column, ...)."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Keys"), .basic = true},
        {.name = "excludecols", .group = Group::Task, .repeats = true,
         .help = QT_TRANSLATE_NOOP("Parameter", "Columns to leave out, as masks [[schema.]table.]column."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Columns left out"), .basic = true},
        {.name = "excludetype", .group = Group::Task, .repeats = true,
         .help = QT_TRANSLATE_NOOP("Parameter",
             "Columns to leave out, by masks of their type in the source, such as bytea or timestamp%."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Types left out")},
        {.name = "mapcols", .group = Group::Task, .repeats = true,
         .help = QT_TRANSLATE_NOOP("Parameter",
             "Wraps both sides of columns before comparing, in the target's SQL: email:lower, or "
             "orders.total:round({}, 2)."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Column functions")},
        {.name = "maptypes", .group = Group::Task, .repeats = true,
         .help = QT_TRANSLATE_NOOP("Parameter", "As mapcols, by a mask of the source's type: char%:rtrim."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Type functions")},
        {.name = "where", .group = Group::Task,
         .help = QT_TRANSLATE_NOOP("Parameter",
             "Compares only the rows for which this condition holds, in the target's names and SQL."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Condition")},
        {.name = "every", .group = Group::Task, .type = Type::Integer, .minimum = 0, .maximum = minutesAYear,
         .help = QT_TRANSLATE_NOOP("Parameter", "Minutes from one scheduled, incremental run to the next; 0 for none."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Repeat every")},
        {.name = "at", .group = Group::Task,
         .help = QT_TRANSLATE_NOOP("Parameter", "The local time of day of a daily incremental run, such as 02:30."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Daily at")},

        {.name = "taskname", .type = Type::Name, .defaultValue = "default",
         .help = QT_TRANSLATE_NOOP("Parameter", "The comparison task."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Task"), .basic = true},
        {.name = "mode", .type = Type::Choice, .defaultValue = "0",
         .choices = {"0", "1", "2", "3", "resume", "full", "incremental", "repair"},
         .help = QT_TRANSLATE_NOOP("Parameter",
             "0 resumes a comparison, or is full if there is nothing to resume. 1 is full. 2 compares only the rows"
             " that have changed or that differed. 3 repairs the rows that differed."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Mode")},
        {.name = "deleteextra", .type = Type::Flag, .defaultValue = "0",
         .help = QT_TRANSLATE_NOOP("Parameter", "The repair also deletes the rows that only the target has."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Delete extra rows")},
        {.name = "wait", .type = Type::Flag, .defaultValue = "0",
         .help = "Return once the comparison has ended, with its status."},
        {.name = "table", .help = "One table, by its name in the source. The schema can be left out."},
    };
}

const std::vector<Parameter>& ownCompareParameters() {
    static const std::vector<Parameter> own{
        {.name = "tables", .type = Type::Masks,
         .help = QT_TRANSLATE_NOOP("Parameter", "Tables, by their names in the source."),
         .label = QT_TRANSLATE_NOOP("Parameter", "Tables"), .basic = true},
        {.name = "limit", .type = Type::Integer, .minimum = 0, .maximum = 1'000'000'000,
         .help = "The most rows to list. Without it, as many as an answer holds, and in a file all."},
        {.name = "format", .type = Type::Choice, .defaultValue = "text", .choices = {"text", "csv"},
         .help = "How differing rows are written."},
        {.name = "kind", .type = Type::Choice, .choices = {"failed", "missed", "extra"},
         .help = "Only the differing rows of this kind."},
    };
    return own;
}
// clang-format on

} // namespace twintrail
