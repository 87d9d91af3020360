// Reads HTTPS_PROXY and NO_PROXY as git does, so that requests and fetches take one way out.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace docent::github {

struct Proxy {
    std::string host;
    int port = 0;
    std::string user;
    std::string password;
};

/// Nothing for a plain HTTP origin, which is on loopback, and for one that NO_PROXY names.
[[nodiscard]] std::optional<Proxy> proxy_for(std::string_view origin);

}  // namespace docent::github
