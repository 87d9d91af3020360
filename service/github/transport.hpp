// One HTTP exchange. It knows nothing of GitHub, follows no redirect and retries nothing.
#pragma once

#include <chrono>
#include <expected>
#include <filesystem>
#include <map>
#include <memory>
#include <stop_token>
#include <string>

namespace docent::github {

using Headers = std::map<std::string, std::string>;

struct HttpRequest {
    std::string method = "GET";
    std::string target;  ///< The path and query, already percent-encoded.
    Headers headers;
    std::string body;
    bool expects_redirect = false;  ///< One that leads out of the API is its answer, and no error.
};

struct HttpResponse {
    int status = 0;
    Headers headers;  ///< Names are in lower case.
    std::string body;

    /// Empty if absent. `name` is in lower case.
    [[nodiscard]] std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? std::string() : found->second;
    }
};

struct HttpFailure {
    std::string reason;
    bool maybe_sent = false;  ///< False if the server cannot have seen the request.
};

struct TransportOptions {
    /// The certificates to trust. If empty, the system's, as for git.
    std::filesystem::path ca_file;
    /// For connecting, and for each wait on the server. GitHub itself gives up after ten seconds.
    std::chrono::seconds timeout{30};
    /// The default is well above a page of a hundred large patches.
    std::size_t max_reply_bytes = std::size_t{128} << 20;
};

/// Talks to one origin, such as "https://api.github.com", over connections that it keeps open.
/// It heeds HTTPS_PROXY. TLS certificates and host names are always verified. Thread-safe.
class Transport {
public:
    explicit Transport(std::string origin, TransportOptions options = {});
    ~Transport();
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;

    /// A stop request ends the exchange at once.
    [[nodiscard]] std::expected<HttpResponse, HttpFailure> send(const HttpRequest& request,
                                                                const std::stop_token& stop = {});

private:
    class Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace docent::github
