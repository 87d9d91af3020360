// A subcommand as data, so that only one file has to compile the argument parser.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace docent::cli {

inline constexpr int kExitOk = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitNotChecked = 3;

struct Option {
    enum class Takes { Nothing, One, Many };

    std::string name;  ///< "--repo", or "path" for a positional argument.
    std::string help;  ///< A key of the catalogue's usage.yml.
    Takes takes = Takes::One;
    bool required = false;
    std::vector<std::string> choices;  ///< Any value, if empty.
};

/// What was given, by Option::name.
struct Arguments {
    std::map<std::string, std::vector<std::string>> given;

    [[nodiscard]] bool has(const std::string& name) const { return given.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
        return has(name) ? given.at(name) : std::vector<std::string>{};
    }
    [[nodiscard]] std::optional<std::string> value(const std::string& name) const {
        return has(name) ? std::optional(given.at(name).back()) : std::nullopt;
    }
};

struct Subcommand {
    std::string name;
    std::string help;  ///< As in Option.
    std::vector<Option> options;
    std::function<int(const Arguments&)> run;  ///< Returns the exit status. Unset if a child must be named.
    std::vector<Subcommand> children;
};

/// "zh" under a Chinese locale, else "en".
[[nodiscard]] std::string terminal_language();

/// Parses the command line and runs the subcommand it names.
[[nodiscard]] int dispatch(const std::vector<Subcommand>& subcommands, const std::string& version, int argc,
                           const char* const* argv);

}  // namespace docent::cli
