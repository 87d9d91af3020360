#include "service/github/url.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::github {

std::optional<Url> parse_url(std::string_view text) {
    static const RE2 kUrl(R"((?i)(https?)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?([/?][!-"$-~]*)?)");
    std::string scheme;
    std::string host;
    std::string port;
    std::string target;
    if (!RE2::FullMatch(text, kUrl, &scheme, &host, &port, &target)) return std::nullopt;
    absl::AsciiStrToLower(&scheme);
    if (port == (scheme == "https" ? ":443" : ":80")) port.clear();
    return Url{absl::StrCat(scheme, "://", absl::AsciiStrToLower(host), port), target};
}

std::string encode(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        if (absl::ascii_isalnum(c) || std::string_view("-._~").contains(c)) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return encoded;
}

std::string encode_path(std::string_view path) {
    return absl::StrReplaceAll(encode(path), {{"%2F", "/"}});
}

std::string with_parameter(std::string_view target, std::string_view parameter) {
    return absl::StrCat(target, target.contains('?') ? "&" : "?", parameter);
}

std::optional<std::string> next_page(std::string_view link_header) {
    static const RE2 kNext(R"(<([^>]*)>\s*;\s*rel="?next\b)");
    static const RE2 kPaging(R"([?&](page|cursor|after)=([^&]*))");
    std::string_view url;
    if (!RE2::PartialMatch(link_header, kNext, &url)) return std::nullopt;
    // GitHub's list of issues gives both a page and a cursor.
    std::string parameters;
    for (std::string_view name, value; RE2::FindAndConsume(&url, kPaging, &name, &value);) {
        // The HTTP library has decoded the header's percent signs.
        absl::StrAppend(&parameters, parameters.empty() ? "" : "&", name, "=", encode(value));
    }
    if (parameters.empty()) return std::nullopt;
    return parameters;
}

}  // namespace docent::github
