#include "engine/workspace/channel_store.h"

#include "engine/model/error.h"
#include "engine/model/text.h"
#include "engine/workspace/secret_store.h"
#include "engine/workspace/settings_database.h"

#include <fmt/core.h>

namespace twintrail {
namespace {

/// Empty if there is no such channel.
std::string instanceOf(SettingsDatabase& database, const std::string& name) {
    std::string instance;
    database.read([&](SettingsTransaction& transaction) {
        for (const QVariantList& row : transaction.run("SELECT instance FROM channel WHERE name = ?", {sqlText(name)}))
            instance = textOf(row[0]);
    });
    return instance;
}

} // namespace

std::vector<ChannelRecord> ChannelStore::all() const {
    std::vector<ChannelRecord> records;
    database_.read([&](SettingsTransaction& transaction) {
        for (const QVariantList& row : transaction.run("SELECT name, instance FROM channel ORDER BY name")) {
            records.push_back({.name = textOf(row[0]), .instance = textOf(row[1])});
            records.back().parameters =
                parametersOf(transaction.run("SELECT name, value FROM channel_parameter WHERE instance = ?", {row[1]}));
        }
    });
    return records;
}

ChannelRecord ChannelStore::add(const std::string& name, const ParameterValues& parameters,
                                const ParameterValues& secrets) {
    if (!instanceOf(database_, name).empty())
        throw Error(ErrorKind::Refused, fmt::format("A channel named {} exists already.", name),
                    fmt::format("Choose another name, or remove it first: notification remove name={}", name));
    ChannelRecord record{.name = name, .instance = randomId(), .parameters = parameters};
    // The secrets go first, so that no crash leaves a channel without its address or password.
    secrets_.write(record.instance, secrets);
    try {
        database_.write([&](SettingsTransaction& transaction) {
            transaction.run("INSERT INTO channel VALUES (?, ?)", {sqlText(record.instance), sqlText(name)});
            for (const auto& [parameter, value] : parameters)
                transaction.run("INSERT INTO channel_parameter VALUES (?, ?, ?)",
                                {sqlText(record.instance), sqlText(parameter), sqlText(value)});
        });
    } catch (const Error&) {
        secrets_.write(record.instance, {});
        throw;
    }
    return record;
}

// The record goes last, so that a removal cut short can be repeated.
bool ChannelStore::remove(const std::string& name) {
    const std::string instance = instanceOf(database_, name);
    if (instance.empty())
        return false;
    secrets_.write(instance, {});
    database_.write([&](SettingsTransaction& transaction) {
        transaction.run("DELETE FROM channel_parameter WHERE instance = ?", {sqlText(instance)});
        transaction.run("DELETE FROM channel WHERE instance = ?", {sqlText(instance)});
    });
    return true;
}

} // namespace twintrail
