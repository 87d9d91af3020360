// The commands of CI pipelines and of pre-commit's hooks.
#include <algorithm>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "checks/project/commands/commands.hpp"
#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

constexpr std::size_t kMaxWorkflows = 100;

/// Whether a change starts the workflow, and not only a clock, a release or a person.
bool runs_on_changes(const Document& workflow) {
    const Document& on = value_at(workflow, "on");
    const Words events = texts_of(on);
    return on.is_null() ||
           std::ranges::any_of(
               std::array{"push", "pull_request", "pull_request_target", "merge_group", "workflow_call"},
               [&](const char* event) { return on.contains(event) || std::ranges::contains(events, event); });
}

std::string with_workspace(const std::string& text) {
    return absl::StrReplaceAll(text, {{"${{ github.workspace }}", kRepositoryMount}});
}

/// The command of a hook that another repository defines; empty for those of no concern.
std::string entry_of(const std::string& id) {
    if (id == "mypy" || id == "pyright" || id == "basedpyright") return id;
    if (id.starts_with("pyrefly")) return "pyrefly check";
    return id == "ty" || id == "ty-check" ? "ty check" : "";
}

}  // namespace

void Commands::read_pipelines() {
    Words paths;
    for (const std::string& name : documents_.files().list(".github/workflows")) {
        if ((name.ends_with(".yml") || name.ends_with(".yaml")) && paths.size() < kMaxWorkflows)
            paths.push_back(".github/workflows/" + name);
    }
    paths.append_range(
        std::array{".gitlab-ci.yml", ".travis.yml", ".circleci/config.yml", "azure-pipelines.yml"});
    for (const std::string& path : paths) {
        const Document& pipeline = documents_.read(path);
        const bool may_fail = !runs_on_changes(pipeline);
        has_pipeline_ |= pipeline.is_object() && !may_fail;
        read_steps(pipeline, {.source = path, .may_fail = may_fail});
    }
}

/// The services differ in how they nest jobs and steps, but hardly in what they call a script.
void Commands::read_steps(const Document& node, Command outer) {
    if (!node.is_structured()) return;
    outer.may_fail |=
        is_true(value_at(node, "continue-on-error")) || is_true(value_at(node, "allow_failure"));
    for (const char* key : {"defaults/run/working-directory", "working-directory", "workingDirectory"}) {
        if (const std::string to = text_of(value_at(node, key)); !to.empty()) {
            outer.folder.clear();
            outer.elsewhere = false;
            move(outer, with_workspace(to));
        }
    }
    if (const Document& variables = value_at(node, "env"); variables.is_object()) {
        for (const auto& [name, value] : variables.items())
            outer.environment[name] = with_workspace(text_of(value));
    }
    read_action(node, outer);
    for (const auto& [key, value] : node.items()) {
        const bool is_script = key == "run" || key == "script" || key == "command" || key == "bash";
        if (is_script && !value.is_object()) {
            const std::string script =
                value.is_array() ? absl::StrJoin(texts_of(value), "\n") : text_of(value);
            add_script(with_workspace(script), outer);
        } else if (key != "strategy") {
            read_steps(value, outer);
        }
    }
}

void Commands::read_action(const Document& step, const Command& outer) {
    const std::string action = text_of(value_at(step, "uses"));
    Command inner{.source = outer.source, .may_fail = outer.may_fail};
    if (action.starts_with("jakebailey/pyright-action")) {
        const auto input = [&](const std::string& name) { return text_of(value_at(step, "with/" + name)); };
        if (!input("verify-types").empty()) return;
        move(inner, input("working-directory"));
        Words words = split_words("pyright " + input("extra-args"));
        if (!input("project").empty()) words.push_back("--project=" + input("project"));
        add(std::move(words), inner);
    } else if (const auto folder = path_from("", action); folder && action.starts_with("./")) {
        for (const char* name : {"action.yml", "action.yaml"}) {
            inner.source = joined(*folder, name);
            if (followed_.insert(inner.source).second) read_steps(documents_.read(inner.source), inner);
        }
    } else if (!action.empty()) {
        has_unread_steps_ |= action.contains("/.github/workflows/");
        add({"uses", action}, inner);
    }
}

void Commands::read_hooks() {
    const std::string source = ".pre-commit-config.yaml";
    const Document& config = documents_.read(source);
    for (const Document& repository : value_at(config, "repos")) {
        const std::string address = text_of(value_at(repository, "repo"));
        for (const Document& given : value_at(repository, "hooks")) {
            const auto field = [&](const char* name) { return text_of(value_at(given, name)); };
            Words words = split_words(given.contains("entry") ? field("entry") : entry_of(field("id")));
            if (words.empty()) continue;
            if (address.contains("mirrors-mypy") && !given.contains("args"))
                words.append_range(std::array{"--ignore-missing-imports", "--scripts-are-modules"});
            words.append_range(texts_of(value_at(given, "args")));

            Hook hook{.passes_files = !given.contains("pass_filenames") || is_true(given["pass_filenames"]),
                      .files = {text_of(value_at(config, "files")), field("files")},
                      .exclude = {text_of(value_at(config, "exclude")), field("exclude")}};
            if (texts_of(value_at(given, "types")) == Words{"python"}) hook.exclude.emplace_back(R"(\.pyi$)");
            std::erase(hook.files, "");
            std::erase(hook.exclude, "");
            const std::string language = field("language");
            const bool is_mirror = address.contains("mirrors-mypy") || address.contains("pyright");
            if (language == "python" || language == "node" || (language.empty() && is_mirror))
                hook.isolated_with = texts_of(value_at(given, "additional_dependencies"));
            const bool by_hand = texts_of(value_at(given, "stages")) == Words{"manual"};
            add(std::move(words), {.source = source, .may_fail = by_hand, .hook = std::move(hook)});
        }
    }
}

}  // namespace docent::checks
