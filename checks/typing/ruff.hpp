// Runs ruff, under docent's settings and never the repository's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/project/change.hpp"
#include "checks/typing/diagnostic.hpp"

namespace docent::checks::typing {

/// Violations of the rules with these `codes`, by path, with fixes that suit Python 3.`minor`.
[[nodiscard]] Result<std::map<std::string, std::vector<Lint>>> run_ruff(
    const std::vector<const ChangedFile*>& files, const std::vector<std::string>& codes, int minor,
    const Runtime& runtime);

}  // namespace docent::checks::typing
