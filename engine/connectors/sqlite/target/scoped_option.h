#pragma once

#include "engine/connectors/sqlite/common/connection.h"

#include <sqlite3.h>

namespace twintrail::sqlite {

/// Sets one of SQLite's SQLITE_DBCONFIG_ options for as long as it lives.
class ScopedOption {
public:
    ScopedOption(Connection& connection, int option, bool enabled) : handle_(connection.handle()), option_(option) {
        constexpr int onlyAsks = -1;
        sqlite3_db_config(handle_, option, onlyAsks, &before_);
        connection.setOption(option, enabled);
    }
    ~ScopedOption() { sqlite3_db_config(handle_, option_, before_, nullptr); }
    ScopedOption(const ScopedOption&) = delete;
    ScopedOption& operator=(const ScopedOption&) = delete;

private:
    sqlite3* handle_;
    int option_;
    int before_ = 0;
};

} // namespace twintrail::sqlite
