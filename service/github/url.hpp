// The little that docent needs of URLs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace docent::github {

struct Url {
    std::string origin;  ///< "https://host[:port]", in lower case and without a default port.
    std::string target;  ///< The path and query; may be empty.
};

/// Nothing unless it is an http or https URL with no user name or password.
[[nodiscard]] std::optional<Url> parse_url(std::string_view text);

/// Percent-encodes one path segment or query value, such as a label or a login.
[[nodiscard]] std::string encode(std::string_view text);
/// The same for a file's path, whose slashes stay.
[[nodiscard]] std::string encode_path(std::string_view path);

/// `target` with one more query parameter, given as "name=value".
[[nodiscard]] std::string with_parameter(std::string_view target, std::string_view parameter);

/// The parameters that select the page a Link header calls "next": "page=3" or "cursor=v1_7". Only these are
/// taken from the header, so that it cannot lead a request elsewhere.
[[nodiscard]] std::optional<std::string> next_page(std::string_view link_header);

}  // namespace docent::github
