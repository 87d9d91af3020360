#include "checks/system/git/command.hpp"

#include "checks/system/process/tools.hpp"

namespace docent::checks::git {

process::Command git_command(const std::filesystem::path& directory,
                             const std::vector<std::string>& arguments) {
    process::Command command{.argv = {process::tool("git")},
                             .environment = {{"PATH", process::tools_dir() / "bin"},
                                             // The one compiled in is wrong once the tools have moved.
                                             {"GIT_EXEC_PATH", process::tools_dir() / "libexec/git-core"},
                                             {"LC_ALL", "C"},
                                             {"GIT_CONFIG_NOSYSTEM", "1"},
                                             {"GIT_CONFIG_COUNT", "0"},
                                             {"GIT_ATTR_NOSYSTEM", "1"},
                                             {"GIT_GRAFT_FILE", "/dev/null/none"},
                                             {"GIT_NO_REPLACE_OBJECTS", "1"},
                                             {"GIT_NO_LAZY_FETCH", "1"},
                                             {"GIT_OPTIONAL_LOCKS", "0"},
                                             {"GIT_TERMINAL_PROMPT", "0"}},
                             .directory = directory};
    command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
    configure(command, "core.hooksPath", "/dev/null");
    configure(command, "core.fsmonitor", "false");
    // Git distrusts another user's repository for the programs it may name, none of which docent runs.
    configure(command, "safe.directory", "*");
    return command;
}

void configure(process::Command& command, const std::string& key, const std::string& value) {
    std::string& count = command.environment["GIT_CONFIG_COUNT"];
    command.environment["GIT_CONFIG_KEY_" + count] = key;
    command.environment["GIT_CONFIG_VALUE_" + count] = value;
    count = std::to_string(std::stoi(count) + 1);
}

Result<std::string> output_of(const process::Command& command, const std::stop_token& stop,
                              int highest_status) {
    auto ran = process::run(command, stop);
    if (!ran) return std::unexpected(ran.error());
    if (ran->end == process::Outcome::End::Exited && ran->exit_code <= highest_status) {
        return std::move(ran->out);
    }
    return fail(Failure::Kind::Ours, "git.failed",
                {{"command", command.argv.at(1)}, {"detail", ran->complaint()}});
}

}  // namespace docent::checks::git
