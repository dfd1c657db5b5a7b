#include "engine/control/compare/task_values.h"

#include "engine/control/parameters/exact_mask.h"
#include "engine/control/parameters/suggestion.h"
#include "engine/control/parameters/values.h"
#include "engine/model/error.h"
#include "engine/model/text.h"
#include "engine/rules/rule_sql.h"
#include "engine/rules/sql_scan.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <fmt/core.h>

namespace twintrail {
namespace {

/// Up to `count` names between dots. Those left out in front match anything.
std::vector<NamePattern> readDottedNames(Scanner& scanner, std::size_t count, std::string_view stops) {
    std::vector<NamePattern> names{scanner.name(stops)};
    while (names.size() < count && scanner.take('.'))
        names.push_back(scanner.name(stops));
    names.insert(names.begin(), count - names.size(), {.text = "%"});
    return names;
}

TableMask readTable(Scanner& scanner, std::string_view stops) {
    const std::vector<NamePattern> names = readDottedNames(scanner, 2, stops);
    return {.schema = names[0], .table = names[1]};
}

ColumnMask readColumns(Scanner& scanner) {
    const std::vector<NamePattern> names = readDottedNames(scanner, 3, ".,:()");
    return {.table = {.schema = names[0], .table = names[1]}, .column = names[2]};
}

KeyChoice readKey(Scanner& scanner) {
    constexpr std::string_view stops = ".,()";
    KeyChoice key{.table = readTable(scanner, stops)};
    scanner.expect('(', "a list of columns in ( )");
    do {
        const std::size_t start = scanner.position();
        std::string column = scanner.name(stops).text;
        if (std::ranges::count(key.columns, column) > 0)
            scanner.failAt(start, "a column is named twice");
        key.columns.push_back(std::move(column));
    } while (scanner.take(','));
    scanner.expect(')', "a comma or a closing )");
    return key;
}

/// A comma inside its parentheses belongs to it.
std::string readTypes(Scanner& scanner) {
    const std::string_view text = scanner.rest();
    std::size_t length = 0;
    bool isInside = false;
    for (; length < text.size() && text[length] != ':' && (isInside || text[length] != ','); ++length)
        isInside = text[length] == '(' || (isInside && text[length] != ')');
    if (length == 0)
        scanner.fail("a type is expected");
    scanner.moveTo(scanner.position() + length);
    if (isInside)
        scanner.fail("a closing ) is expected");
    return std::string(trimmed(text.substr(0, length)));
}

bool isFunctionName(std::string_view text) {
    const auto isInName = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
    };
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
           std::ranges::all_of(text, isInName);
}

std::string readWrapping(Scanner& scanner) {
    scanner.expect(':', "a colon and a function");
    const std::size_t start = scanner.position();
    if (const std::string name = scanner.bare(","); isFunctionName(name))
        return name + "({})";
    scanner.moveTo(start);
    std::string expression = readExpression(scanner, ExpressionKind::Data);
    const std::vector<std::string> names = splitData(expression).names;
    if (names.empty() || !std::ranges::all_of(names, &std::string::empty))
        scanner.failAt(start, "a function's name, or an expression with {} for the value, is expected");
    return expression;
}

/// Calls `read` for each entry of a comma-separated list.
void readList(const Values& values, const std::string& name, const std::string& example,
              const std::function<void(Scanner&)>& read) {
    const std::string text = values.text(name);
    Scanner scanner(text, name, fmt::format("Write it as {}={}", name, example));
    while (!scanner.atEnd()) {
        if (scanner.take(','))
            continue;
        read(scanner);
        if (!scanner.atEnd())
            scanner.expect(',', "a comma");
    }
}

std::string conditionIn(const std::string& typed) {
    Scanner probe(typed, {}, {});
    // In `"Sum" > 0` the quotes are a column's, not the condition's.
    const bool beginsWithName = probe.atQuote() && !(probe.tryQuoted() && probe.atEnd());
    const std::string text = beginsWithName ? twintrail::quoted(typed, '"') : typed;
    Scanner scanner(text, "where", "Write one condition in the target's names and SQL, such as: where=id > 1000");
    std::string condition = readExpression(scanner, ExpressionKind::Condition);
    if (!scanner.atEnd())
        scanner.fail("the condition must be one expression");
    return condition;
}

std::string fingerprintOf(const Values& values) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const std::string& name : taskParameterNames()) {
        if (name != "every" && name != "at")
            hash.addData(QByteArray::fromStdString(values.text(name) + '\0'));
    }
    return hash.result().toHex().toStdString();
}

QTime timeOfDay(const std::string& text) {
    for (const char* format : {"h:mm", "h:mm:ss", "h:mm AP", "h:mmAP", "h AP", "hAP"}) {
        if (const QTime time = QTime::fromString(QString::fromStdString(text).toUpper(), format); time.isValid())
            return time;
    }
    throw Error(ErrorKind::BadParameter, fmt::format("at={} is not a time of day.", echo(text)),
                "Write it in the engine's local time, such as at=02:30 or at=22:00.");
}

Timestamp nextOccurrence(QTime time, Timestamp after) {
    const QDateTime base =
        QDateTime::fromMSecsSinceEpoch(std::chrono::floor<std::chrono::milliseconds>(after).time_since_epoch().count());
    for (QDate day = base.date();; day = day.addDays(1)) {
        QDateTime next(day, time);
        // The clocks skip that time on this day.
        if (!next.isValid())
            next = QDateTime(day, time.addSecs(3600));
        if (next.isValid() && next > base)
            return Timestamp(std::chrono::milliseconds(next.toMSecsSinceEpoch()));
    }
}

} // namespace

std::vector<std::string> taskParameterNames() {
    std::vector<std::string> names{"tables"};
    for (const Parameter* parameter : parametersIn({ParameterGroup::Task}))
        names.push_back(parameter->name);
    return names;
}

TaskRecord withTaskChanges(TaskRecord task, const ParameterValues& changes) {
    for (const std::string& name : taskParameterNames()) {
        const auto change = changes.find(name);
        if (change == changes.end())
            continue;
        if (change->second.empty())
            task.parameters.erase(name);
        else
            task.parameters[name] = change->second;
    }
    if (changes.contains("every") || changes.contains("at"))
        task.scheduleBase = currentTime();
    if (taskSettingsOf(task).tables.masks().empty())
        throw Error(ErrorKind::BadParameter, "tables names no table.", "tables=%.% stands for all of the capture's.");
    nextScheduledRun(task);
    return task;
}

TaskRecord newTask(const ParameterValues& given) {
    const std::string name = Values(given).text("taskname");
    if (lowercase(name).starts_with(resyncTaskPrefix))
        throw Error(ErrorKind::BadParameter, fmt::format("Names that begin with {} are for resync.", resyncTaskPrefix),
                    "Choose another taskname.");
    return withTaskChanges({.name = name}, given);
}

TaskSettings taskSettingsOf(const TaskRecord& task) {
    const Values values(task.parameters);
    TaskSettings settings{.name = task.name,
                          .tables = MaskList(values.text("tables")),
                          .deep = static_cast<int>(values.number("deep")),
                          .chunkRows = static_cast<std::uint64_t>(values.number("chunk")),
                          .where = values.has("where") ? conditionIn(values.text("where")) : "",
                          .fingerprint = fingerprintOf(values)};
    readList(values, "keys", "public.orders(region, number)",
             [&](Scanner& scanner) { settings.keys.push_back(readKey(scanner)); });
    readList(values, "excludecols", "public.orders.note, orders.photo, updated_at",
             [&](Scanner& scanner) { settings.excludedColumns.push_back(readColumns(scanner)); });
    readList(values, "excludetype", "bytea, timestamp%",
             [&](Scanner& scanner) { settings.excludedTypes.push_back(readTypes(scanner)); });
    readList(values, "mapcols", "customers.email:lower, orders.total:round({}, 2)", [&](Scanner& scanner) {
        settings.wraps.push_back({.columns = readColumns(scanner), .expression = readWrapping(scanner)});
    });
    readList(values, "maptypes", "char%:rtrim, numeric%:round({}, 2)", [&](Scanner& scanner) {
        settings.wraps.push_back({.typeMask = readTypes(scanner), .expression = readWrapping(scanner)});
    });
    return settings;
}

std::optional<Timestamp> nextScheduledRun(const TaskRecord& task) {
    const Values values(task.parameters);
    std::optional<Timestamp> next;
    if (const std::chrono::minutes interval(values.number("every")); interval.count() > 0)
        next = task.scheduleBase + interval;
    if (values.has("at"))
        next =
            std::min(next.value_or(Timestamp::max()), nextOccurrence(timeOfDay(values.text("at")), task.scheduleBase));
    return next;
}

std::string exactMasks(const std::vector<TableName>& tables) {
    std::vector<std::string> masks;
    masks.reserve(tables.size());
    for (const TableName& name : tables)
        masks.push_back(exactMaskOf(name).text());
    return joined(masks);
}

std::vector<TableName> tablesOfExactMasks(const std::string& masks) {
    const MaskList list(masks);
    std::vector<TableName> tables;
    tables.reserve(list.masks().size());
    for (const TableMask& mask : list.masks())
        tables.push_back({mask.schema.text, mask.table.text});
    return tables;
}

TableMask parseTableMask(std::string_view text) {
    Scanner scanner(text, "table", R"(Write its name in the source, such as orders or sales."Order Lines".)");
    TableMask mask = readTable(scanner, ".,");
    if (!scanner.atEnd())
        scanner.fail("the end of the name is expected");
    return mask;
}

} // namespace twintrail
