#include "engine/workspace/task_store.h"

#include "engine/workspace/settings_database.h"

namespace twintrail {

std::vector<TaskRecord> TaskStore::of(const std::string& capture) const {
    std::vector<TaskRecord> tasks;
    database_.read([&](SettingsTransaction& transaction) {
        for (const QVariantList& row :
             transaction.run("SELECT name, state, failure, schedule_base, resync_apply, resync_tables, resync_is_owed "
                             "FROM task WHERE capture = ? ORDER BY name",
                             {sqlText(capture)})) {
            tasks.push_back({.name = textOf(row[0]),
                             .state = static_cast<TaskState>(row[1].toInt()),
                             .failure = textOf(row[2]),
                             .scheduleBase = timeOf(row[3]),
                             .resyncApply = textOf(row[4]),
                             .resyncTables = textOf(row[5]),
                             .resyncIsOwed = row[6].toBool()});
            tasks.back().parameters = parametersOf(transaction.run(
                "SELECT name, value FROM task_parameter WHERE capture = ? AND task = ?", {sqlText(capture), row[0]}));
        }
    });
    return tasks;
}

void TaskStore::save(const std::string& capture, const TaskRecord& task) {
    database_.write([&](SettingsTransaction& transaction) {
        remove(capture, task.name);
        transaction.run("INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        {sqlText(capture), sqlText(task.name), static_cast<int>(task.state), sqlText(task.failure),
                         sqlTime(task.scheduleBase), sqlText(task.resyncApply), sqlText(task.resyncTables),
                         task.resyncIsOwed});
        for (const auto& [name, value] : task.parameters)
            transaction.run("INSERT INTO task_parameter VALUES (?, ?, ?, ?)",
                            {sqlText(capture), sqlText(task.name), sqlText(name), sqlText(value)});
    });
}

void TaskStore::remove(const std::string& capture, const std::string& name) {
    database_.write([&](SettingsTransaction& transaction) {
        transaction.run("DELETE FROM task_parameter WHERE capture = ? AND task = ?", {sqlText(capture), sqlText(name)});
        transaction.run("DELETE FROM task WHERE capture = ? AND name = ?", {sqlText(capture), sqlText(name)});
    });
}

} // namespace twintrail
