#include "checks/project/command_line.hpp"

#include <algorithm>

#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"

namespace docent::checks {

std::optional<std::string> Survey::path_named(const std::string& folder, std::string word) const {
    word = word.substr(0, word.find("::"));
    const bool has_unknown_start = !is_known(word);
    if (has_unknown_start) {
        const std::size_t end = word.rfind("}/");
        if (end == std::string::npos) return std::nullopt;
        word.erase(0, end + 2);
    }
    auto path = path_from(folder, word);
    const Snapshot& files = documents.files();
    if (path && (files.is_file(*path) || files.is_directory(*path) || path->contains('*'))) return path;
    return has_unknown_start ? module_named(word) : std::nullopt;
}

std::optional<std::string> Survey::module_named(const std::string& dotted) const {
    for (const ImportRoot& root : layout.roots) {
        std::string stem = joined(root.folder, absl::StrReplaceAll(dotted, {{".", "/"}}));
        if (documents.files().is_directory(stem)) return stem;
        if (documents.files().is_file(stem + ".py")) return stem + ".py";
    }
    return std::nullopt;
}

Standing Survey::standing_of_settings(std::string_view tool) const {
    return commands.leave_out(tool) ? Standing::Advisory : Standing::Configured;
}

CommandLine::CommandLine(std::span<const std::string> words, const RE2& with_value,
                         const std::function<bool(const std::string&)>& is_value) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool is_long = word->starts_with("--");
        const std::size_t name_end = is_long ? word->find('=') : 2;
        const auto next = word + 1;
        if (*word == "--") continue;
        if (!word->starts_with('-')) {
            operands.push_back(*word);
        } else if (name_end < word->size() && (is_long || RE2::FullMatch(word->substr(0, 2), with_value))) {
            options_.emplace_back(word->substr(0, name_end), word->substr(name_end + (is_long ? 1 : 0)));
        } else if (next != words.end() &&
                   (RE2::FullMatch(*word, with_value) ||
                    (is_long && is_value && !next->starts_with('-') && is_value(*next)))) {
            options_.emplace_back(*word, *next);
            ++word;
        } else {
            options_.emplace_back(*word, std::nullopt);
        }
    }
}

Words CommandLine::values(std::initializer_list<std::string_view> names) const {
    Words found;
    for (const auto& [name, value] : options_) {
        if (std::ranges::contains(names, name)) found.push_back(value.value_or(""));
    }
    return found;
}

Words CommandLine::take(std::initializer_list<std::string_view> names) {
    Words found = values(names);
    std::erase_if(options_, [&](const auto& option) { return std::ranges::contains(names, option.first); });
    return found;
}

Words CommandLine::flags() const {
    Words words;
    for (const auto& [name, value] : options_) {
        const std::string word = name + (value && name.starts_with("--") ? "=" : "") + value.value_or("");
        if (is_known(word)) words.push_back(word);
    }
    return words;
}

bool place_run(ToolRun& run, const Command& command, const Words& operands, const Words& modules,
               const Survey& survey) {
    run.source = command.source;
    run.folder = command.folder;
    run.standing = command.may_fail ? Standing::Advisory : Standing::Required;
    run.environment = command.environment;
    std::erase_if(run.environment, [](const auto& variable) { return !is_known(variable.second); });

    for (const std::string& word : operands) {
        if (command.elsewhere && is_known(word) && !word.starts_with('/')) continue;
        if (const auto path = survey.path_named(command.folder, word)) run.scope.add(*path);
    }
    for (const std::string& name : modules) {
        if (const auto path = survey.module_named(name)) run.scope.add(*path);
    }
    if (command.hook && command.hook->passes_files) {
        run.scope.add("");
        bool is_read = true;
        for (const std::string& files : command.hook->files) is_read &= run.scope.require_match(files);
        for (const std::string& files : command.hook->exclude)
            is_read &= run.scope.leave_out_matches(files, "");
        if (!is_read) run.standing = Standing::Advisory;
    }
    if (run.scope.is_stated()) return true;
    if (command.elsewhere || std::ranges::any_of(operands, is_known) ||
        std::ranges::any_of(modules, is_known))
        return false;
    // `mypy $FILES` may mean any files, so it proves nothing about one of them.
    if (!operands.empty() || !modules.empty()) run.standing = std::max(run.standing, Standing::Configured);
    return true;
}

}  // namespace docent::checks
