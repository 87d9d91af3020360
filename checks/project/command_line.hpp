// A tool's command, sorted into options and the paths that it is given.
#pragma once

#include <string>
#include <vector>

#include "checks/project/commands/commands.hpp"
#include "checks/project/habits.hpp"
#include "checks/project/tool_settings.hpp"

namespace docent::checks {

/// What the readers of checkers and of runners both work from.
struct Survey {
    Documents& documents;
    const Layout& layout;
    const Commands& commands;

    /// The file, folder or glob that a word names from `folder`, if the repository has it. A word that starts
    /// with something unknown is tried by its end, since `{envsitepackagesdir}/pkg` is a copy of `pkg`.
    [[nodiscard]] std::optional<std::string> path_named(const std::string& folder, std::string word) const;
    [[nodiscard]] std::optional<std::string> module_named(const std::string& dotted) const;
    /// The standing of a run that only settings show.
    [[nodiscard]] Standing standing_of_settings(std::string_view tool) const;
};

class CommandLine {
public:
    /// `with_value` matches the options whose value may be the next word. With `is_value`, another long
    /// option takes the next word too if that says so, as a plug-in's may.
    CommandLine(std::span<const std::string> words, const re2::RE2& with_value,
                const std::function<bool(const std::string&)>& is_value = {});

    /// The values of the options with these names, which `take` also removes.
    [[nodiscard]] Words values(std::initializer_list<std::string_view> names) const;
    Words take(std::initializer_list<std::string_view> names);
    [[nodiscard]] bool has(std::initializer_list<std::string_view> names) const {
        return !values(names).empty();
    }
    /// As ToolRun::flags. Those whose value is unknown are left out.
    [[nodiscard]] Words flags() const;

    Words operands;

private:
    std::vector<std::pair<std::string, std::optional<std::string>>> options_;
};

/// Fills in all that the command alone decides: where it runs, how much it counts, and on which paths.
/// Returns false if it concerns nothing in this repository.
[[nodiscard]] bool place_run(ToolRun& run, const Command& command, const Words& operands,
                             const Words& modules, const Survey& survey);

[[nodiscard]] std::vector<CheckerRun> read_checkers(const Survey& survey);
[[nodiscard]] std::vector<ExampleRun> read_runners(const Survey& survey);

}  // namespace docent::checks
