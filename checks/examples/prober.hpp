// Runs blocks in the sandbox, through tools/runner/session.py.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/examples/plan.hpp"
#include "checks/examples/reply.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::examples {

/// The const members are thread-safe.
class Prober {
public:
    /// `run_head` or `run_base`.
    using Side = Result<Reply> (Prober::*)(const Batch&) const;

    Prober(const Change& change, const Runtime& runtime);

    [[nodiscard]] Result<Reply> run_head(const Batch& batch) const;
    /// Cached, unless something timed out or crashed.
    [[nodiscard]] Result<Reply> run_base(const Batch& batch) const;

    [[nodiscard]] bool is_auditing() const { return change_.mode == Mode::Audit; }

    /// If that run had to compile much, compiles the base's copy of what it imported for later runs.
    void keep_bytecode(const Reply& reply);
    /// From now on, that file's blocks always run `in_company`.
    void keep_company(const std::string& path) { company_.insert(path); }
    /// From now on, no two blocks run at once.
    void keep_apart() { one_at_a_time_ = true; }

private:
    [[nodiscard]] sandbox::Job job_for(const Batch& batch, const Project& project) const;

    const Change& change_;
    const Runtime& runtime_;
    nlohmann::json distributions_;
    std::set<std::string> company_;
    bool one_at_a_time_ = false;
    std::string bytecode_kind_;
    std::optional<std::filesystem::path> bytecode_;
};

}  // namespace docent::checks::examples
