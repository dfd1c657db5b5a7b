#pragma once

#include "engine/connectors/s3/http.h"

#include <functional>
#include <optional>

namespace twintrail::s3 {

struct Object {
    std::string key;
    std::string bytes;
};

struct Version {
    std::string bytes;
    std::string etag;
};

/// The objects under a prefix, which keys here are relative to. Every call throws Error on failure.
class Bucket {
public:
    enum class Outcome { Written, Changed, Unsupported };

    /// Asks the server at once.
    Bucket(const ConnectionSettings& settings, std::stop_token stop);

    const Address& address() const { return http_.address(); }
    const Credentials& credentials() const { return http_.credentials(); }

    std::optional<Version> get(const std::string& key);
    void put(std::span<const Object> objects);
    /// Only over the version with that tag; with an empty one, only if there is no such object. A server may ignore
    /// that. After an answer that was lost, it can be this very write that it has Changed by.
    Outcome putOver(const Object& object, const std::string& etag);
    /// From each first key to its second, in any order.
    void copy(std::span<const std::pair<std::string, std::string>> keys);
    void remove(std::span<const std::string> keys);
    /// Gives a page at a time: the keys directly in the folder, and its folders with a slash at their end.
    void list(const std::string& folder, const std::function<void(std::vector<std::string>&)>& take);

    // For a look at what may be another's. Their keys are whole, and what the server refuses counts as not there.
    std::optional<std::string> peek(const std::string& wholeKey);
    /// Those on the first page of its listing, each with a slash at its end.
    std::vector<std::string> peekAtFolders(const std::string& wholeFolder);

private:
    std::optional<std::string> unlessRefused(const Request& request);
    std::string listed(const Request& request);
    Response send(const Request& request) { return std::move(http_.perform(std::span(&request, 1)).front()); }
    /// Each must succeed, with `proof` in its answer.
    void sendAll(std::span<const Request> requests, std::string_view proof = {});

    Http http_;
};

} // namespace twintrail::s3
