// What docent asks of uv and of micromamba. Neither is shown a file of a repository or runs a package's code.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/project/environments/requirement.hpp"
#include "checks/system/process/process.hpp"

namespace docent::checks::environments {

/// What one build works with.
struct Workshop {
    std::string packages;  ///< As in Host.
    const Pythons& pythons;
    Cache cache;
    std::filesystem::path scratch;    ///< Empty at first. Installers start here, and take it for their home.
    std::filesystem::path downloads;  ///< Kept from one build to the next.
    std::chrono::steady_clock::time_point deadline;
    std::stop_token stop;

    /// Runs one of docent's tools, which gets `variables` and only the proxies and certificates of docent's.
    /// It is killed once it has computed for `effort`, however long it waited for the network.
    [[nodiscard]] Result<process::Outcome> run(std::string_view tool, Texts arguments,
                                               process::Environment variables = {},
                                               std::optional<std::chrono::seconds> effort = {}) const;
    /// With nothing in it that tells where a private source or the cache is.
    [[nodiscard]] std::unexpected<Failure> failure(std::string said) const;
};

/// Part of the key of what is remembered for a day.
[[nodiscard]] std::string today();

struct Solution {
    int minor = 0;
    Versions versions;  ///< Of everything that it holds.
    std::string list;   ///< The installer's own exact list of those.
};

/// Requirements that cannot be met together, by their names.
struct Conflict {
    Texts absent;    ///< The source has no such version for any Python.
    Texts involved;  ///< The installer's explanation speaks of these.
};

class Installer {
public:
    virtual ~Installer() = default;

    /// Those to try for a package, of which the first is the likeliest.
    [[nodiscard]] virtual Texts names_for(const std::string& name) const { return {name}; }
    /// Whether `solve` heeds `locked`.
    [[nodiscard]] virtual bool prefers_locked() const = 0;
    /// Whether this Python can be had, which may take a download.
    [[nodiscard]] virtual bool has_python(int /*minor*/) const { return true; }

    /// Installs nothing. Fails only where the installer could not tell, as without a network.
    [[nodiscard]] virtual Result<std::expected<Solution, Conflict>> solve(
        int minor, const std::vector<Requirement>& requirements, const Versions& locked) const = 0;
    /// Fills `prefix`, which will then be moved to `place`. Returns the Python that it rests on, if any.
    [[nodiscard]] virtual Result<std::filesystem::path> install(const Solution& solution,
                                                                const std::filesystem::path& prefix,
                                                                const std::filesystem::path& place) const = 0;
};

[[nodiscard]] std::unique_ptr<Installer> make_uv(const Workshop& workshop);
[[nodiscard]] std::unique_ptr<Installer> make_micromamba(const Workshop& workshop);

}  // namespace docent::checks::environments
