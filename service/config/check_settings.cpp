#include "service/config/check_settings.hpp"

#include <algorithm>
#include <filesystem>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <re2/re2.h>

namespace docent::config {

namespace {

constexpr int kMaxTimeoutSeconds = 600;
constexpr int kMaxReach = 100'000;
constexpr int kMaxRoundDigits = 17;  // A double holds no more.

/// With "/" between folders, as git has it, and never outside the repository.
std::string inner_path(const Value& value) {
    const std::filesystem::path typed = absl::StrReplaceAll(value.name(), {{"\\", "/"}});
    const std::filesystem::path path = typed.lexically_normal();
    if (path.is_absolute() || *path.begin() == "..") value.reject("config.outer-path");
    return path.string();
}

std::string read_import_root(const Value& value) {
    std::string root = inner_path(value);
    if (root.ends_with('/')) root.pop_back();
    return root;
}

std::string read_glob(const Value& value) {
    const std::string glob = inner_path(value);
    return glob.ends_with('/') ? glob + "**" : glob;
}

std::string read_module_name(const Value& value) {
    static const RE2 dotted(R"([\pL_][\pL\d_]*(\.[\pL_][\pL\d_]*)*)");
    if (!RE2::FullMatch(value.name(), dotted)) value.reject("config.not-module");
    return value.name();
}

checks::OutputRewrite read_rewrite(const Value& value) {
    checks::OutputRewrite rewrite;
    value.fields({
        {.key = "pattern", .read = [&](const Value& v) { rewrite.pattern = v.text(); }, .required = true},
        {.key = "replacement",
         .read = [&](const Value& v) { rewrite.replacement = v.text(); },
         .required = true},
    });
    return rewrite;
}

/// One text, or a list of lines.
std::string read_code(const Value& value) {
    return absl::StrJoin(value.each(&Value::text), "\n");
}

}  // namespace

checks::Preset read_preset(const Value& value) {
    using enum checks::Preset;
    return value.choice<checks::Preset>({{"default", Default}, {"strict", Strict}, {"paddle", Paddle}});
}

void read_rules(const Value& value, const std::vector<std::string>& rule_names, checks::Settings& settings) {
    const auto rule = [&](const Value& item) { return item.one_of(rule_names); };
    const auto disabled_rule = [&](const Value& item) {
        if (std::ranges::contains(settings.enable, rule(item))) item.reject("config.enabled-and-disabled");
        return rule(item);
    };
    const auto read_severities = [&](const Value& severities) {
        using enum checks::Severity;
        for (const auto& [name, severity] : severities.entries())
            settings.severities[rule(name)] =
                severity.choice<checks::Severity>({{"error", Error}, {"note", Note}});
    };
    value.fields({
        {"enable", [&](const Value& v) { settings.enable = v.each(rule); }},
        {"disable", [&](const Value& v) { settings.disable = v.each(disabled_rule); }},
        {"severity", read_severities},
    });
}

void read_paths(const Value& value, checks::Settings& settings) {
    value.fields({
        {"exclude", [&](const Value& v) { settings.exclude = v.each(read_glob); }},
        {"import_roots", [&](const Value& v) { settings.import_roots = v.each(read_import_root); }},
    });
}

checks::TypingSettings read_typing(const Value& value) {
    const std::vector<std::string> checkers{"auto", "mypy", "pyright", "pyrefly", "ty", "none"};
    checks::TypingSettings typing;
    value.fields({
        {"checker", [&](const Value& v) { typing.checker = v.one_of(checkers); }},
        {"paths", [&](const Value& v) { typing.paths = v.each(read_import_root); }},
    });
    return typing;
}

checks::TestSettings read_tests(const Value& value) {
    constexpr int kMaxSeconds = 1800;
    checks::TestSettings tests;
    value.fields({
        {"evidence", [&](const Value& v) { tests.evidence = v.boolean(); }},
        {"timeout", [&](const Value& v) { tests.timeout = v.integer(1, kMaxSeconds); }},
    });
    return tests;
}

checks::ExampleSettings read_examples(const Value& value) {
    using enum checks::Dialect;
    const std::map<std::string, checks::Dialect> dialects{
        {"auto", Auto}, {"doctest", Doctest}, {"xdoctest", Xdoctest}};
    checks::ExampleSettings examples;
    value.fields({
        {"dialect", [&](const Value& v) { examples.dialect = v.choice(dialects); }},
        {"timeout", [&](const Value& v) { examples.timeout = v.integer(1, kMaxTimeoutSeconds); }},
        {"reach", [&](const Value& v) { examples.reach = v.integer(0, kMaxReach); }},
        {"setup", [&](const Value& v) { examples.setup = read_code(v); }},
        {"pages", [&](const Value& v) { examples.pages = v.each(read_glob); }},
        {"forbidden_imports", [&](const Value& v) { examples.forbidden_imports = v.each(read_module_name); }},
        {"code_blocks_only", [&](const Value& v) { examples.code_blocks_only = v.boolean(); }},
        {"module_globals", [&](const Value& v) { examples.module_globals = v.boolean(); }},
        {"ignore_whitespace", [&](const Value& v) { examples.ignore_whitespace = v.boolean(); }},
        {"bad_statements", [&](const Value& v) { examples.bad_statements = v.boolean(); }},
        {"round_digits", [&](const Value& v) { examples.round_digits = v.integer(0, kMaxRoundDigits); }},
        {"rewrites", [&](const Value& v) { examples.rewrites = v.each(read_rewrite); }},
    });
    return examples;
}

}  // namespace docent::config
