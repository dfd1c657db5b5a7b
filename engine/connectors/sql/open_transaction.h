#pragma once

#include "engine/connectors/sql/link.h"

namespace twintrail::sql {

/// Rolls back unless it was committed.
class OpenTransaction {
public:
    explicit OpenTransaction(Link& link) : link_(link) { link_.begin(); }
    ~OpenTransaction() { link_.rollback(); }
    OpenTransaction(const OpenTransaction&) = delete;
    OpenTransaction& operator=(const OpenTransaction&) = delete;

    void commit() { link_.commit(); }

private:
    Link& link_;
};

} // namespace twintrail::sql
