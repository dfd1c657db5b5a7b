#pragma once

#include "engine/connectors/mysql/binlog/byte_reader.h"
#include "engine/connectors/mysql/binlog/events.h"

namespace twintrail::mysql {

// Positions are files and offsets, so the GTIDs themselves are passed over.

MariaDbGtidEvent readMariaDbGtid(ByteReader body);
MysqlGtidEvent readMysqlGtid(ByteReader body);
MysqlGtidEvent readTaggedGtid(ByteReader body);

} // namespace twintrail::mysql
