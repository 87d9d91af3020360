// Runs blocks in the sandbox, through tools/runner/session.py.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/conventions.hpp"
#include "checks/examples/reply.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::examples {

/// The most that a block may ask for with +TIMEOUT, and what a +SOLO block gets.
inline constexpr int kMaxTimeoutSeconds = 300;

[[nodiscard]] int timeout_of(const Block& block, const Conventions& conventions);

/// One process's work.
struct Batch {
    std::vector<const Block*> blocks;
    std::set<std::string> modules;  ///< Paths to import even if none of the blocks is theirs.
    std::map<std::string, std::vector<const Definition*>>
        watched;  ///< Functions to record types of, by path.
    /// If there are any, the packages that these blocks share are imported, in place of those `blocks` do.
    std::vector<const Block*> preload_for;
    int hash_seed = 0;
    /// By path, Run::generators of an earlier run. There, those that now differ are seeded anew for each
    /// block.
    std::map<std::string, std::set<std::string>> generators;
};

/// The const members are thread-safe.
class Prober {
public:
    /// `run_head` or `run_base`.
    using Side = Result<Reply> (Prober::*)(const Batch&) const;

    Prober(const Change& change, const Conventions& conventions, const Runtime& runtime);

    [[nodiscard]] Result<Reply> run_head(const Batch& batch) const;
    /// Cached, unless something timed out or crashed.
    [[nodiscard]] Result<Reply> run_base(const Batch& batch) const;

    /// If that run had to compile much, compiles the base's copy of what it imported for later runs.
    void keep_bytecode(const Reply& reply);

private:
    [[nodiscard]] sandbox::Job job_for(const Batch& batch, const Project& project) const;

    const Change& change_;
    const Conventions& conventions_;
    const Runtime& runtime_;
    std::string bytecode_kind_;
    std::optional<std::filesystem::path> bytecode_;
};

}  // namespace docent::checks::examples
