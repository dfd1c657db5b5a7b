#include "engine/connectors/s3/bucket.h"

#include "engine/connectors/s3/failures.h"

#include <algorithm>

namespace twintrail::s3 {
namespace {

Http httpFor(const ConnectionSettings& settings, std::stop_token stop) {
    Address address = addressOf(settings);
    return {std::move(address), credentialsOf(settings), std::move(stop)};
}

Request listingOf(const std::string& wholeFolder) {
    return {.query = {{"delimiter", "/"}, {"list-type", "2"}, {"prefix", wholeFolder}}};
}

} // namespace

Bucket::Bucket(const ConnectionSettings& settings, std::stop_token stop) : http_(httpFor(settings, std::move(stop))) {
    Request request = listingOf(address().prefix);
    request.query["max-keys"] = "1";
    listed(request);
}

std::optional<Version> Bucket::get(const std::string& key) {
    const Request request{.key = address().prefix + key};
    Response response = send(request);
    if (response.errorCode() == "NoSuchKey")
        return std::nullopt;
    if (!response.succeeded())
        throw failureOf(http_, request, response);
    return Version{std::move(response.body), std::move(response.etag)};
}

void Bucket::put(std::span<const Object> objects) {
    std::vector<Request> requests;
    for (const Object& object : objects)
        requests.push_back({.method = "PUT", .key = address().prefix + object.key, .body = object.bytes});
    sendAll(requests);
}

Bucket::Outcome Bucket::putOver(const Object& object, const std::string& etag) {
    const Request request{.method = "PUT",
                          .key = address().prefix + object.key,
                          .headers = {etag.empty() ? "If-None-Match: *" : "If-Match: " + etag},
                          .body = object.bytes};
    const Response response = send(request);
    if (response.succeeded())
        return Outcome::Written;
    if (response.status == 412 || response.errorCode() == "NoSuchKey")
        return Outcome::Changed;
    if (response.status == 501)
        return Outcome::Unsupported;
    throw failureOf(http_, request, response);
}

void Bucket::copy(std::span<const std::pair<std::string, std::string>> keys) {
    std::vector<Request> requests;
    for (const auto& [from, to] : keys) {
        const std::string source = '/' + address().bucket + '/' + address().prefix + from;
        requests.push_back({.method = "PUT",
                            .key = address().prefix + to,
                            .headers = {"x-amz-copy-source: " + percentEncoded(source, "/")}});
    }
    sendAll(requests, "<CopyObjectResult");
}

void Bucket::remove(std::span<const std::string> keys) {
    std::vector<Request> requests;
    for (const std::string& key : keys)
        requests.push_back({.method = "DELETE", .key = address().prefix + key});
    sendAll(requests);
}

void Bucket::list(const std::string& folder, const std::function<void(std::vector<std::string>&)>& take) {
    Request request = listingOf(address().prefix + folder);
    do {
        const std::string page = listed(request);
        std::vector<std::string> keys = elementsOf(page, "Key");
        std::ranges::move(elementsOf(page, "Prefix"), std::back_inserter(keys));
        // The answer also repeats what was asked for.
        const std::string& asked = request.query["prefix"];
        std::erase_if(keys, [&](const std::string& key) { return key == asked || !key.starts_with(asked); });
        for (std::string& key : keys)
            key.erase(0, address().prefix.size());
        take(keys);
        request.query["continuation-token"] = firstElementOf(page, "NextContinuationToken");
    } while (!request.query["continuation-token"].empty());
}

std::optional<std::string> Bucket::peek(const std::string& wholeKey) {
    return unlessRefused({.key = wholeKey});
}

std::vector<std::string> Bucket::peekAtFolders(const std::string& wholeFolder) {
    std::vector<std::string> folders = elementsOf(unlessRefused(listingOf(wholeFolder)).value_or(""), "Prefix");
    std::erase_if(folders, [&](const std::string& key) { return key == wholeFolder || !key.starts_with(wholeFolder); });
    return folders;
}

std::optional<std::string> Bucket::unlessRefused(const Request& request) {
    Response response = send(request);
    if (response.result != CURLE_OK || response.isPassing())
        throw failureOf(http_, request, response);
    return response.succeeded() ? std::optional(std::move(response.body)) : std::nullopt;
}

std::string Bucket::listed(const Request& request) {
    Response response = send(request);
    if (!response.succeeded() || response.body.find("<ListBucketResult") == std::string::npos)
        throw failureOf(http_, request, response);
    return std::move(response.body);
}

void Bucket::sendAll(std::span<const Request> requests, std::string_view proof) {
    while (!requests.empty()) {
        const std::vector<Response> responses =
            http_.perform(requests.first(std::min(requests.size(), Http::mostAtOnce)));
        for (std::size_t number = 0; number < responses.size(); ++number) {
            const Response& response = responses[number];
            const bool wasGone =
                std::string_view(requests[number].method) == "DELETE" && response.errorCode() == "NoSuchKey";
            if (!wasGone && (!response.succeeded() || response.body.find(proof) == std::string::npos))
                throw failureOf(http_, requests[number], response);
        }
        requests = requests.subspan(responses.size());
    }
}

} // namespace twintrail::s3
