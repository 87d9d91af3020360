// What an installation's token is narrowed to, so that one that leaks is of little use.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "service/github/transport.hpp"

namespace docent::github {

struct Scope {
    std::int64_t repository_id = 0;                  ///< 0 for all of the installation's.
    std::map<std::string, std::string> permissions;  ///< "read" or "write", by name.

    auto operator<=>(const Scope&) const = default;
};

/// All reads of a repository share one token, which can write nothing.
[[nodiscard]] Scope scope_to_read(std::int64_t repository_id, const HttpRequest& request);
/// That, and leave to write the one kind of thing.
[[nodiscard]] Scope scope_to_write(std::int64_t repository_id, const HttpRequest& request);
[[nodiscard]] Scope scope_to_fetch(std::int64_t repository_id);

}  // namespace docent::github
