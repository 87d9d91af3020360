// Git's comparisons, for files that are in no repository.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "checks/model/message.hpp"

namespace docent::checks::git {

/// A unified diff with no context. Lines that differ only in a carriage return at their end are equal.
[[nodiscard]] Result<std::string> unified_diff(std::string_view before, std::string_view after);

/// What `git apply` takes to turn one version of the file into the other.
[[nodiscard]] Result<std::string> patch(const std::string& path, std::string_view before,
                                        std::string_view after);

using Contents = std::map<std::string, std::string>;  ///< By path.

/// For each added file that git takes for a deleted one renamed, the old path by the new.
[[nodiscard]] Result<std::map<std::string, std::string>> find_renames(const Contents& deleted,
                                                                      const Contents& added);

}  // namespace docent::checks::git
