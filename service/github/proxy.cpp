#include "service/github/proxy.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <httplib.h>
#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include "checks/system/process/process.hpp"

namespace docent::github {
namespace {

constexpr int kUsualProxyPort = 1080;

/// The name in lower case wins.
std::string proxy_variable(const std::string& name) {
    const std::string upper = absl::AsciiStrToUpper(name);
    auto given = checks::process::inherited({name, upper});
    return given[name].empty() ? given[upper] : given[name];
}

bool is_exempt(const std::string& host) {
    const std::string list = absl::AsciiStrToLower(proxy_variable("no_proxy"));
    for (std::string_view domain : absl::StrSplit(list, absl::ByAnyChar(", "), absl::SkipEmpty())) {
        domain = absl::StripPrefix(domain, ".");
        if (list == "*" || ("." + host).ends_with("." + std::string(domain))) return true;
    }
    return false;
}

}  // namespace

std::optional<Proxy> proxy_for(std::string_view origin) {
    static const RE2 kOrigin(R"(https://(?:\[(.+)\]|([^:]+))(?::\d+)?)");
    static const RE2 kProxy(
        R"((?i)(?:http://)?(?:([^:@/]*):([^@/]*)@)?(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?/?)");
    const std::string url = proxy_variable("https_proxy");
    std::string ipv6;
    std::string host;
    if (url.empty() || !RE2::FullMatch(origin, kOrigin, &ipv6, &host) || is_exempt(ipv6 + host))
        return std::nullopt;
    std::string user;
    std::string password;
    std::optional<int> port;
    if (!RE2::FullMatch(url, kProxy, &user, &password, &ipv6, &host, &port)) {
        // The value is not repeated, since it may hold a password.
        spdlog::warn(
            "HTTPS_PROXY does not have the form http://[USER:PASSWORD@]HOST:PORT, so requests to GitHub's "
            "API "
            "do not use it");
        return std::nullopt;
    }
    return Proxy{.host = ipv6 + host,
                 .port = port.value_or(kUsualProxyPort),
                 .user = httplib::decode_uri_component(user),
                 .password = httplib::decode_uri_component(password)};
}

}  // namespace docent::github
