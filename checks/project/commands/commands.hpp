// The commands that a project's workflows, hooks and tasks run.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/project/commands/documents.hpp"
#include "checks/project/commands/shell.hpp"

namespace docent::checks {

/// What pre-commit adds to a command.
struct Hook {
    bool passes_files = true;
    Words files;    ///< Python's regular expressions, all of which a file must match.
    Words exclude;  ///< And none of these.
    std::optional<Words> isolated_with;
};

struct Command {
    Words words;  ///< From the program's bare name on, without `uv run`, `python -m` and the like.
    std::string source;
    std::string folder;
    bool elsewhere = false;  ///< It runs outside the repository, or where only running it would tell.
    bool may_fail = false;   ///< Its failure holds up no pull request.
    bool uncalled = false;   ///< It is in a Makefile or justfile, and nothing calls its recipe.
    ShellVariables environment;
    std::optional<Hook> hook;
};

/// Gathers commands, and follows those that call a script or a recipe of the repository.
class Commands {
public:
    /// `folders` are those whose task files count, the top among them.
    Commands(Documents& documents, const Words& folders);

    [[nodiscard]] const std::vector<Command>& all() const { return all_; }
    /// Whether the project has CI, all of which could be read, and nothing there speaks of this tool.
    [[nodiscard]] bool leave_out(std::string_view tool) const;

private:
    // Each takes the place and circumstances of what it adds from `outer`.
    void add(Words words, Command outer);
    void add_script(std::string_view script, Command outer);
    void follow(const Command& command);
    void move(Command& command, std::string_view to) const;

    // In pipelines.cpp.
    void read_pipelines();
    void read_steps(const Document& node, Command outer);
    void read_action(const Document& step, const Command& outer);
    void read_hooks();

    // In tasks.cpp.
    void read_tox_ini(const Document& ini, const Command& outer);
    void read_tox_toml(const Document& tox, const Command& outer);
    void read_tasks(const Document& node, const Command& outer, bool is_task);
    void read_python(const Command& outer);
    /// No `targets` means all that were not called.
    void read_recipes(const Words& targets, const Command& outer);

    Documents& documents_;
    std::vector<Command> all_;
    std::set<std::string> followed_;
    std::set<std::string> task_names_;
    int depth_ = 0;
    bool has_pipeline_ = false;
    bool has_unread_steps_ = false;
};

}  // namespace docent::checks
