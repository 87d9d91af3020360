// Runs mypy on either version of a change, and keeps its caches.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "checks/project/change.hpp"
#include "checks/typing/verdict.hpp"

namespace docent::checks::typing {

/// Only a run of the base writes a cache that outlives it. A run of the head works on a copy of the nearest
/// one: this base's, else the repository's latest, else the standard library's, which all repositories share.
class Mypy {
public:
    /// `imports` are modules that the head needs, which a run of the base also brings into its cache.
    Mypy(const Change& change, const Runtime& runtime, std::vector<Unit> base_units,
         const std::set<std::string>& imports);

    /// Runs the base first only if the nearest cache would leave most of the work to do.
    [[nodiscard]] Result<Verdict> check_head(const std::vector<Unit>& units) const;
    [[nodiscard]] Result<Verdict> check_base() const;

private:
    using Folder = std::optional<std::filesystem::path>;

    struct Call {
        const Project* project = nullptr;  ///< Null for the standard library alone.
        Folder seed;
        Folder output;              ///< Where the cache is left.
        std::optional<int> budget;  ///< Give up after reading more files than this.
    };

    [[nodiscard]] Result<nlohmann::json> call(const std::vector<Unit>& units, const Call& how) const;
    [[nodiscard]] Result<std::filesystem::path> base_entry(const Folder& seed) const;
    [[nodiscard]] Result<nlohmann::json> call_on_base(const Folder& seed, const Folder& output) const;
    [[nodiscard]] Folder nearest_entry() const;

    const Change& change_;
    const Runtime& runtime_;
    std::vector<Unit> base_units_;
    std::string config_;
    std::string lineage_;  // of caches that can seed one another
    std::string base_key_;
};

}  // namespace docent::checks::typing
