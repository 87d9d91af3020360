// What tools/runner/session.py is told to do.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "checks/examples/conventions.hpp"

namespace docent::checks::examples {

/// The most that a block may ask for with +TIMEOUT, and what a +SOLO block gets.
inline constexpr int kMaxTimeoutSeconds = 300;

[[nodiscard]] int timeout_of(const Block& block);

/// One process's work. Its blocks may be of any files of the project, changed or not.
struct Batch {
    std::vector<const Block*> blocks;
    std::set<std::string> modules;  ///< Paths to import even if none of the blocks is theirs.
    /// Functions to record types of, by path.
    std::map<std::string, std::vector<const Definition*>> watched;
    /// If there are any, the packages that these blocks share are imported, in place of those `blocks` do.
    std::vector<const Block*> preload_for;
    int hash_seed = 0;
    /// By path, Run::generators of an earlier run. There, those that now differ are seeded anew for each
    /// block.
    std::map<std::string, std::set<std::string>> generators;
    bool one_at_a_time = false;
    bool in_company = false;  ///< Each block runs after those that the project's runner has before it.
    /// These two save time under a host, whose own run has one process for all. A failure then proves
    /// nothing.
    bool shares_imports = false;  ///< A block starts with the installed modules that earlier ones imported.
    bool shares_forks = false;    ///< A file's blocks run `in_company`.
    std::optional<std::chrono::seconds> time_limit;  ///< For all of it, if less than its blocks may take.
};

/// `company` has the paths whose blocks run `in_company`, whatever the batch says.
[[nodiscard]] nlohmann::json plan_of(const Batch& batch, const Change& change, const Project& project,
                                     const std::set<std::string>& company);

}  // namespace docent::checks::examples
