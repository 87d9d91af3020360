#include "service/config/queue_address.hpp"

#include <absl/strings/ascii.h>
#include <re2/re2.h>

namespace docent::config {
namespace {

/// A percent sign that starts no escape stands for itself.
std::string unescaped(std::string_view text) {
    static const RE2 escape("%([[:xdigit:]]{2})");
    std::string bytes;
    while (!text.empty()) {
        if (int byte = 0; RE2::Consume(&text, escape, RE2::Hex(&byte))) {
            bytes += static_cast<char>(byte);
        } else {
            bytes += text.front();
            text.remove_prefix(1);
        }
    }
    return bytes;
}

}  // namespace

checks::Result<QueueAddress> read_queue_address(std::string_view url) {
    static const RE2 form(
        R"(redis(s?)://(?:(?:([^:@]*):)?(\S*)@)?(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?(?:/(\d{0,4}))?)");
    static const RE2 loopback(R"(localhost|127(\.\d{1,3}){3}|::1)");
    QueueAddress address;
    std::string secure;
    std::string ipv6;
    std::optional<int> port;
    std::string database;
    if (!RE2::FullMatch(absl::StripAsciiWhitespace(url), form, &secure, &address.user, &address.password,
                        &ipv6, &address.host, &port, &database) ||
        port == 0 || port > UINT16_MAX) {
        return checks::fail(checks::Failure::Kind::User, "runners.bad_url");
    }
    address.host += ipv6;
    address.port = port.value_or(address.port);
    address.user = unescaped(address.user);
    address.password = unescaped(address.password);
    address.database = database.empty() ? 0 : std::stoi(database);
    address.encrypted = !secure.empty();
    address.loopback = RE2::FullMatch(address.host, loopback);
    if (address.password.empty() && !address.loopback)
        return checks::fail(checks::Failure::Kind::User, "runners.no_password");
    return address;
}

}  // namespace docent::config
