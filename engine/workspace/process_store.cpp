#include "engine/workspace/process_store.h"

#include "engine/model/text.h"
#include "engine/workspace/settings_database.h"

namespace twintrail {
namespace {

QVariantList cellsOf(ProcessKey key) {
    return {sqlText(roleName(key.role)), key.id};
}

void replaceParameters(SettingsTransaction& transaction, const std::string& instance, const ParameterValues& values) {
    transaction.run("DELETE FROM parameter WHERE instance = ?", {sqlText(instance)});
    for (const auto& [name, value] : values)
        transaction.run("INSERT INTO parameter SELECT instance, ?, ? FROM process WHERE instance = ?",
                        {sqlText(name), sqlText(value), sqlText(instance)});
}

std::string reserve(SettingsTransaction& transaction, ProcessKey key) {
    transaction.run("INSERT OR IGNORE INTO reserved_instance VALUES (?, ?, ?)", cellsOf(key) << sqlText(randomId()));
    return textOf(
        transaction.run("SELECT instance FROM reserved_instance WHERE role = ? AND id = ?", cellsOf(key)).at(0).at(0));
}

} // namespace

std::vector<ProcessRecord> ProcessStore::all() const {
    std::vector<ProcessRecord> records;
    database_.read([&](SettingsTransaction& transaction) {
        for (const QVariantList& row :
             transaction.run("SELECT role, id, instance, capture_name, has_run, durable_file, status FROM process "
                             "ORDER BY role <> 'capture', id"))
            records.push_back({.key = {roleNamed(textOf(row[0])), row[1].toInt()},
                               .instance = textOf(row[2]),
                               .captureName = textOf(row[3]),
                               .parameters = parametersOf(
                                   transaction.run("SELECT name, value FROM parameter WHERE instance = ?", {row[2]})),
                               .hasRunBefore = row[4].toBool(),
                               .durableFile = row[5].toULongLong(),
                               .status = textOf(row[6])});
    });
    return records;
}

std::string ProcessStore::reserveInstance(ProcessKey key) {
    std::string instance;
    database_.write([&](SettingsTransaction& transaction) { instance = reserve(transaction, key); });
    return instance;
}

ProcessRecord ProcessStore::add(ProcessKey key, const std::string& captureName, const ParameterValues& parameters) {
    ProcessRecord record{.key = key, .captureName = captureName, .parameters = parameters};
    database_.write([&](SettingsTransaction& transaction) {
        record.instance = reserve(transaction, key);
        transaction.run("DELETE FROM reserved_instance WHERE role = ? AND id = ?", cellsOf(key));
        transaction.run("INSERT INTO process (role, id, instance, capture_name) VALUES (?, ?, ?, ?)",
                        cellsOf(key) << sqlText(record.instance) << sqlText(captureName));
        replaceParameters(transaction, record.instance, parameters);
    });
    return record;
}

void ProcessStore::remove(const std::string& instance) {
    database_.write([&](SettingsTransaction& transaction) {
        replaceParameters(transaction, instance, {});
        transaction.run("DELETE FROM process WHERE instance = ?", {sqlText(instance)});
    });
}

void ProcessStore::setParameters(const std::string& instance, const ParameterValues& parameters) {
    database_.write([&](SettingsTransaction& transaction) { replaceParameters(transaction, instance, parameters); });
}

void ProcessStore::markAsRun(const std::string& instance) {
    database_.write("UPDATE process SET has_run = 1 WHERE instance = ?", {sqlText(instance)});
}

void ProcessStore::saveProgress(const std::string& instance, const std::string& status, std::uint64_t durableFile) {
    database_.write("UPDATE process SET status = ?, durable_file = ? WHERE instance = ?",
                    {sqlText(status), static_cast<qlonglong>(durableFile), sqlText(instance)});
}

} // namespace twintrail
