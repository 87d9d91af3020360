// Finds the simple commands in a shell script, without running it.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace docent::checks {

using Words = std::vector<std::string>;
using ShellVariables = std::map<std::string, std::string>;

/// Stands in a word for what only running the script would tell.
inline constexpr std::string_view kUnknown = "${?}";

[[nodiscard]] inline bool is_known(std::string_view word) {
    return !word.contains("${");
}

struct ShellCommand {
    Words words;                 ///< A subshell's brackets come as `pushd .` and `popd`.
    ShellVariables environment;  ///< What was exported, or assigned in front of it.
    bool may_fail = false;       ///< `|| true` or the like follows it.
};

/// Every branch's commands, with variables filled in and without redirections.
[[nodiscard]] std::vector<ShellCommand> split_script(std::string_view script,
                                                     ShellVariables environment = {});

/// The words of a line of options, which may run over several lines.
[[nodiscard]] Words split_words(std::string_view line);

}  // namespace docent::checks
