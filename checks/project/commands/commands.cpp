#include "checks/project/commands/commands.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

constexpr std::size_t kMaxCommands = 20'000;
constexpr int kMaxCallDepth = 8;

/// "mypy" for `.venv/bin/mypy` and `${PREFIX}mypy`.
std::string program_of(std::string_view word) {
    return std::string(word.substr(word.find_last_of("/}") + 1));
}

/// A word that only leads up to the program.
bool is_launcher(const std::string& word) {
    static const RE2 kLauncher(
        R"(|uvx?|poetry|pdm|hatch|pixi|rye|pipenv|pipx|conda|mamba|micromamba|npx|coverage|xvfb-run|env|time|)"
        R"(timeout|sudo|run|tool|(?:python|pypy|py|bash|sh)[\d.t]*|source|\.|\d+[sm]?)");
    return word.starts_with('-') || word.contains('=') || RE2::FullMatch(program_of(word), kLauncher);
}

bool launcher_takes_value(const std::string& option) {
    static const RE2 kOption(
        R"(-[epnwWX]|--(?:with(?:-\w+)?|(?:only-|no-)?group|extra|from|python|package|project|directory|spec|)"
        R"(env(?:ironment|-file)?|name|prefix|source|rcfile|include|omit|context|resolution|index|data-file))");
    return RE2::FullMatch(option, kOption);
}

bool is_installer(const Command& command) {
    static const std::set<std::string> kPrograms{"pip",  "pip3",   "install", "add",
                                                 "sync", "create", "echo",    "rm"};
    return kPrograms.contains(command.words.front());
}

}  // namespace

Commands::Commands(Documents& documents, const Words& folders) : documents_(documents) {
    const auto in = [](const std::string& folder, const char* name) {
        return Command{.source = joined(folder, name), .folder = folder};
    };
    // Tasks come first, so that `pdm run mypy` is known for a call of one.
    for (const std::string& folder : folders) {
        const Document& tools = value_at(documents.read(joined(folder, "pyproject.toml")), "tool");
        for (const char* tool : {"hatch", "pdm", "poe", "taskipy", "pixi", "rye"})
            read_tasks(value_at(tools, tool), in(folder, "pyproject.toml"), false);
        for (const char* name : {"hatch.toml", "pixi.toml"})
            read_tasks(documents.read(joined(folder, name)), in(folder, name), false);
    }
    const auto tasks = static_cast<std::ptrdiff_t>(all_.size());
    read_pipelines();
    read_hooks();
    std::ranges::rotate(all_, all_.begin() + tasks);
    for (const std::string& folder : folders) {
        const Command pyproject = in(folder, "pyproject.toml");
        const Document& tox = value_at(documents.read(pyproject.source), "tool/tox");
        read_tox_toml(tox, pyproject);
        read_tox_ini(documents.read_inner(pyproject.source, text_of(value_at(tox, "legacy_tox_ini"))),
                     pyproject);
        read_tox_toml(documents.read(joined(folder, "tox.toml")), in(folder, "tox.toml"));
        for (const char* name : {"tox.ini", "setup.cfg"})
            read_tox_ini(documents.read(joined(folder, name)), in(folder, name));
        for (const char* name : {"noxfile.py", "tasks.py", "run_tests.py"}) read_python(in(folder, name));
        add_script(documents.text(joined(folder, "run_doctests.sh")), in(folder, "run_doctests.sh"));
    }
    for (const std::string& folder : folders) {
        for (const char* name : {"Makefile", "justfile", "Justfile"}) {
            Command outer = in(folder, name);
            outer.uncalled = true;
            read_recipes({}, outer);
        }
    }
}

bool Commands::leave_out(std::string_view tool) const {
    const RE2 name(fmt::format("(?:^|[^a-z]){}(?:$|[^a-z])", tool));
    const auto speaks_of_it = [&](const Command& command) {
        // That checks only whether a package's interface is annotated.
        if (std::ranges::contains(command.words, "--verifytypes")) return false;
        return !is_installer(command) && std::ranges::any_of(command.words, [&](const std::string& word) {
            return !word.contains("_cache") && RE2::PartialMatch(word, name);
        });
    };
    return has_pipeline_ && !has_unread_steps_ && std::ranges::none_of(all_, speaks_of_it);
}

void Commands::move(Command& command, std::string_view to) const {
    const auto folder = path_from(command.folder, to);
    if (folder && documents_.files().is_directory(*folder)) {
        command.elsewhere = command.elsewhere && !to.starts_with('/');
        command.folder = *folder;
    } else {
        command.elsewhere = true;
    }
}

void Commands::add_script(std::string_view script, Command outer) {
    std::vector<Command> left;
    ShellVariables variables = outer.environment;
    variables["GITHUB_WORKSPACE"] = kRepositoryMount;
    for (ShellCommand& found : split_script(script, std::move(variables))) {
        const std::string& first = found.words.front();
        if (first == "cd" || first == "pushd") {
            if (first == "pushd") left.push_back(outer);
            move(outer, found.words.back());
        } else if (first != "popd") {
            Command command = outer;
            command.environment = std::move(found.environment);
            command.environment.erase("GITHUB_WORKSPACE");
            command.may_fail |= found.may_fail;
            add(std::move(found.words), std::move(command));
        } else if (!left.empty()) {
            outer = std::move(left.back());
            left.pop_back();
        }
    }
}

void Commands::add(Words words, Command outer) {
    static const std::set<std::string> kTaskRunners{"hatch", "pdm", "pixi", "rye"};
    if (words.empty() || all_.size() >= kMaxCommands) return;
    const bool may_call_task = kTaskRunners.contains(words.front());
    auto word = words.begin();
    for (; word != words.end() && is_launcher(*word); ++word) {
        if (*word == "-c" && word + 1 != words.end()) {
            if (word != words.begin() && word[-1].ends_with("sh")) add_script(word[1], std::move(outer));
            return;
        }
        if (!launcher_takes_value(*word) || word + 1 == words.end()) continue;
        if (*word == "--directory") move(outer, word[1]);
        ++word;
    }
    if (word == words.end() || (may_call_task && task_names_.contains(*word))) return;
    outer.words.assign(word, words.end());
    if (depth_ < kMaxCallDepth && !outer.elsewhere) {
        ++depth_;
        follow(outer);
        --depth_;
    }
    outer.words.front() = program_of(outer.words.front());
    all_.push_back(std::move(outer));
}

void Commands::follow(const Command& command) {
    static const std::set<std::string> kUnreadRunners{"spin", "doit",   "pants", "bazel",
                                                      "task", "docker", "duty"};
    static const RE2 kShellScript(R"(\A#!.*\b(?:ba)?sh\b)", RE2::Latin1);
    const Words& words = command.words;
    has_unread_steps_ |= kUnreadRunners.contains(words.front());
    Command inner = command;
    if (words.front() == "make" || words.front() == "just") {
        Words targets;
        for (auto word = words.begin() + 1; word != words.end(); ++word) {
            if (word[-1] == "-C" || word[-1] == "--directory") {
                move(inner, *word);
            } else if (!word->starts_with('-') && !word->contains('=')) {
                targets.push_back(*word);
            }
        }
        if (targets.empty() || inner.elsewhere) return;
        for (const char* name : {"Makefile", "justfile", "Justfile"}) {
            inner.source = joined(inner.folder, name);
            if ((words.front() == "make") == (name[0] == 'M')) read_recipes(targets, inner);
        }
        return;
    }
    const auto script = path_from(command.folder, words.front());
    if (!script || !documents_.files().is_file(*script)) return;
    inner.source = *script;
    if (script->ends_with(".py")) {
        read_python(inner);
    } else if (const std::string text = documents_.text(*script);
               (script->ends_with(".sh") || RE2::PartialMatch(text, kShellScript)) &&
               followed_.insert(fmt::format("{} {} {}", *script, inner.folder, inner.may_fail)).second) {
        add_script(text, inner);
    }
}

}  // namespace docent::checks
