// The commands of task runners: tox, nox, make, just, and those that pyproject.toml configures.
#include <algorithm>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <re2/re2.h>

#include "checks/project/commands/commands.hpp"
#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

constexpr int kMaxSubstitutions = 200;

/// Replaces each match by what `value` makes of its group, innermost first and in what was put in too.
std::string substituted(std::string text, const RE2& pattern, const auto& value) {
    std::array<std::string_view, 2> match;
    for (int done = 0; done < kMaxSubstitutions && text.size() < (64 << 10) &&
                       pattern.Match(text, 0, text.size(), RE2::UNANCHORED, match.data(), 2);
         ++done) {
        text.replace(match[0].data() - text.data(), match[0].size(), value(std::string(match[1])));
    }
    // The mark has no braces until now, so that it is not taken for a placeholder.
    return absl::StrReplaceAll(text, {{"\x01", kUnknown}});
}

/// tox's `{posargs:src}`, and hatch's `{args:src}`.
std::string without_placeholders(const std::string& text, const std::string& folder,
                                 const Document& ini = {}) {
    static const RE2 kPlaceholder(R"(\$?\{([^{}]*)\})");
    static const RE2 kWithDefault(R"((?s)(?:posargs|args|env:\w+):(.*)|posargs|args)");
    static const RE2 kReference(R"(\[(.*)\](.*))");
    return substituted(text, kPlaceholder, [&](const std::string& name) -> std::string {
        std::string first;
        std::string key;
        if (RE2::FullMatch(name, kWithDefault, &first)) return first;
        if (RE2::FullMatch(name, kReference, &first, &key))
            return text_of(value_at(ini, first + "/" + absl::AsciiStrToLower(key)));
        if (name == "toxinidir" || name == "tox_root" || name == "root")
            return joined(kRepositoryMount, folder);
        if (name == "envpython" || name == "env_python") return "python";
        return name == "/" ? "/" : "\x01";
    });
}

struct Recipe {
    Words targets;
    Words prerequisites;
    Words lines;
};

/// A Makefile or a justfile: they agree on `name := value`, on `target: prerequisites` and on indented lines.
struct RecipeFile {
    ShellVariables variables{{"MAKE", "make"}, {"CURDIR", "."}};
    std::vector<Recipe> recipes;

    explicit RecipeFile(const std::string& text) {
        static const RE2 kVariable(R"((?:export\s+)?([\w-]+)\s*([:?+]*)=\s*(.*?)\s*(?:#.*)?)", RE2::Latin1);
        static const RE2 kRule(R"(@?([^\s#:][^#:]*):+([^#]*).*)", RE2::Latin1);
        static const RE2 kQuoted(R"re("([^"]*)"|'([^']*)')re", RE2::Latin1);
        const std::string unfolded = absl::StrReplaceAll(text, {{"\\\n", " "}});
        for (const std::string_view line : absl::StrSplit(unfolded, '\n', absl::SkipWhitespace())) {
            std::string name;
            std::string sign;
            std::string value;
            if (line.starts_with('\t') || line.starts_with(' ')) {
                if (!recipes.empty()) recipes.back().lines.emplace_back(absl::StripAsciiWhitespace(line));
            } else if (RE2::FullMatch(line, kVariable, &name, &sign, &value)) {
                if (RE2::FullMatch(value, kQuoted)) value = value.substr(1, value.size() - 2);
                variables[name] = sign == "+" ? variables[name] + " " + value : value;
            } else if (RE2::FullMatch(line, kRule, &name, &value)) {
                recipes.push_back({.targets = absl::StrSplit(name, ' ', absl::SkipEmpty()),
                                   .prerequisites = absl::StrSplit(value, ' ', absl::SkipEmpty())});
            }
        }
    }

    [[nodiscard]] const Recipe* find(const std::string& target) const {
        for (const std::string& name : {target, std::string("%")}) {
            const auto found = std::ranges::find_if(
                recipes, [&](const Recipe& recipe) { return std::ranges::contains(recipe.targets, name); });
            if (found != recipes.end()) return &*found;
        }
        return nullptr;
    }

    [[nodiscard]] std::string expanded(const std::string& line, const std::string& target,
                                       bool is_make) const {
        static const RE2 kMake(R"(\$[({]([^(){}]*)[)}])");
        static const RE2 kJust(R"(\{\{\s*([^{}]*?)\s*\}\})");
        const std::string text = is_make ? absl::StrReplaceAll(line, {{"$$", "\x02"}, {"$@", target}}) : line;
        return absl::StrReplaceAll(substituted(text, is_make ? kMake : kJust,
                                               [&](const std::string& name) {
                                                   return variables.contains(name) ? variables.at(name)
                                                                                   : "\x01";
                                               }),
                                   {{"\x02", "$"}});
    }
};

}  // namespace

void Commands::read_tox_ini(const Document& ini, const Command& outer) {
    static const RE2 kFactors(R"((?m)^[\w!{},.-]+:\s+)");
    static const RE2 kSetting(R"(([A-Z_]+)\s*=\s*(.*))");
    for (const auto& [name, section] : ini.items()) {
        if (!name.starts_with("testenv")) continue;
        const auto field = [&](const char* key, const char* older_key) {
            std::string text = text_of(value_at(section, key)) + text_of(value_at(section, older_key));
            RE2::GlobalReplace(&text, kFactors, "");
            return without_placeholders(absl::StrReplaceAll(text, {{"\\\n", " "}, {"[]", ""}}), outer.folder,
                                        ini);
        };
        Command command = outer;
        move(command, field("change_dir", "changedir"));
        for (const std::string& line : texts_of(field("set_env", "setenv"))) {
            std::string variable;
            std::string value;
            if (RE2::FullMatch(line, kSetting, &variable, &value)) command.environment[variable] = value;
        }
        for (const std::string& line : texts_of(field("commands", "commands_post"))) {
            command.may_fail = line.starts_with('-') || is_true(value_at(section, "ignore_outcome"));
            add(split_words(absl::StripPrefix(line, "-")), command);
        }
    }
}

void Commands::read_tox_toml(const Document& tox, const Command& outer) {
    std::vector environments{&value_at(tox, "env_run_base")};
    for (const Document& each : value_at(tox, "env")) environments.push_back(&each);
    for (const Document& each : value_at(tox, "env_base")) environments.push_back(&each);
    for (const Document* environment : environments) {
        Command command = outer;
        command.may_fail = is_true(value_at(*environment, "ignore_outcome"));
        move(command, without_placeholders(text_of(value_at(*environment, "change_dir")), outer.folder));
        for (const Document& line : value_at(*environment, "commands")) {
            Words words;
            for (const Document& word : line) {
                for (const std::string& text : texts_of(word.is_object() ? value_at(word, "default") : word))
                    words.push_back(without_placeholders(text, outer.folder));
            }
            std::erase(words, "");
            add(std::move(words), command);
        }
    }
}

void Commands::read_tasks(const Document& node, const Command& outer, bool is_task) {
    if (is_task && node.is_string()) add_script(without_placeholders(text_of(node), outer.folder), outer);
    if (!node.is_structured()) return;
    for (const auto& [key, value] : node.items()) {
        if (key == "help" || key == "description" || key == "env" || key.starts_with("depends")) continue;
        if (is_task && key == "cmd" && value.is_array()) {
            add(texts_of(value), outer);
        } else if (key == "scripts" || key == "tasks") {
            for (const auto& task : value.items()) task_names_.insert(task.key());
            read_tasks(value, outer, true);
        } else if (!is_task || !node.is_array() || !task_names_.contains(text_of(value))) {
            read_tasks(value, outer, is_task);
        }
    }
}

void Commands::read_python(const Command& outer) {
    static const std::set<std::string> kStarters{"run", "check_call", "check_output", "call", "system"};
    if (!followed_.insert(outer.source).second) return;
    for (const Document& call : value_at(documents_.read(outer.source), "calls")) {
        const Document& args = value_at(call, "args");
        if (args.empty() || !kStarters.contains(text_of(value_at(call, "function")))) continue;
        Words words = texts_of(args[0].is_array() ? args[0] : args);
        std::erase_if(words, [](const std::string& word) { return word.contains("posargs"); });
        if (words.size() == 1) {
            add_script(words.front(), outer);
        } else {
            add(std::move(words), outer);
        }
    }
}

void Commands::read_recipes(const Words& targets, const Command& outer) {
    const RecipeFile file(documents_.text(outer.source));
    const bool is_make = outer.source.ends_with("Makefile");
    Words ahead = targets;
    for (const Recipe& recipe : file.recipes) {
        if (targets.empty() && !recipe.targets.empty()) ahead.push_back(recipe.targets.front());
    }
    for (std::size_t next = 0; next < ahead.size(); ++next) {
        const std::string target = ahead[next];
        const Recipe* recipe = file.find(target);
        const std::string key = outer.source + " " + target;
        const bool is_new = followed_.insert(key).second;
        // A recipe that was first met where it may fail is read again where it may not.
        const bool is_stricter = !outer.may_fail && !outer.uncalled && followed_.insert(key + "!").second;
        if (recipe == nullptr || (!is_new && !is_stricter)) continue;
        ahead.append_range(recipe->prerequisites);
        for (const std::string& line : recipe->lines) {
            const std::size_t start = std::min(line.find_first_not_of("@-+"), line.size());
            Command command = outer;
            command.may_fail |= line.substr(0, start).contains('-');
            add_script(file.expanded(line.substr(start), target, is_make), std::move(command));
        }
    }
}

}  // namespace docent::checks
