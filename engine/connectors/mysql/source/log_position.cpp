#include "engine/connectors/mysql/source/log_position.h"

#include "engine/connectors/mysql/values/number_text.h"
#include "engine/model/error.h"
#include "engine/model/varint.h"

#include <fmt/core.h>

namespace twintrail::mysql {
namespace {

std::optional<std::uint64_t> numberAfterDot(std::string_view file) {
    const std::size_t dot = file.rfind('.');
    return dot == std::string_view::npos ? std::nullopt : numberIn<std::uint64_t>(file.substr(dot + 1));
}

} // namespace

std::string writeLsn(Lsn lsn) {
    return fmt::format("binlog.{:06}:{}", lsn.high, lsn.low);
}

std::optional<Lsn> readLsn(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos)
        return std::nullopt;
    const std::optional<std::uint64_t> file = numberAfterDot(text.substr(0, colon));
    const std::optional<std::uint64_t> offset = numberIn<std::uint64_t>(text.substr(colon + 1));
    return file && offset ? std::optional(Lsn{*file, *offset}) : std::nullopt;
}

std::uint64_t fileNumber(std::string_view file) {
    if (const std::optional<std::uint64_t> number = numberAfterDot(file))
        return *number;
    throw Error(ErrorKind::Unsupported, fmt::format("The name of the binary log file \"{}\" has no number.", file));
}

std::string writeBookmark(const Bookmark& bookmark) {
    std::string context;
    for (const std::uint64_t number : {bookmark.stamp.file, bookmark.stamp.eventOffset, bookmark.stamp.event})
        appendVarint(context, number);
    for (const auto& [key, lsn] : bookmark.prepared) {
        for (const std::uint64_t number : {key, lsn.high, lsn.low})
            appendVarint(context, number);
    }
    // No file has the number 0, which tells these from the others.
    for (const auto& [session, ddl] : bookmark.ddlSignatures) {
        for (const std::uint64_t number : {session, std::uint64_t{0}, ddl.seconds})
            appendVarint(context, number);
        appendSized(context, ddl.signature);
    }
    return context;
}

Bookmark readBookmark(std::string_view context) {
    Bookmark bookmark;
    if (context.empty())
        return bookmark;
    bookmark.stamp = {takeVarint(context), takeVarint(context), takeVarint(context)};
    while (!context.empty()) {
        const std::uint64_t key = takeVarint(context);
        const Lsn lsn{takeVarint(context), takeVarint(context)};
        if (lsn.high == 0)
            bookmark.ddlSignatures[key] = {lsn.low, std::string(takeSized(context))};
        else
            bookmark.prepared[key] = lsn;
    }
    return bookmark;
}

/// FNV-1a.
std::uint64_t stableHash(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    return hash;
}

} // namespace twintrail::mysql
