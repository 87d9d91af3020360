#include <algorithm>
#include <set>

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "checks/tools/mypy/mypy.hpp"

namespace docent::checks::tools {

namespace {

using nlohmann::json;
using Kind = Diagnostic::Kind;

Kind kind_of(const std::string& code, std::string_view message) {
    using enum Kind;
    static const std::map<std::string_view, Kind> kKinds{
        {"arg-type", Argument},          {"assignment", Assignment},
        {"list-item", Element},          {"dict-item", Element},
        {"return-value", Result},        {"return", Result},
        {"override", Override},          {"call-arg", BadCall},
        {"name-defined", UndefinedName}, {"used-before-def", EarlyUse},
        {"valid-type", NotAType},        {"attr-defined", MissingAttribute},
        {"unused-ignore", UnusedIgnore}, {"ignore-without-code", UncodedIgnore}};
    if (kKinds.contains(code)) return kKinds.at(code);
    if (code == "type-arg") return message.starts_with("Missing") ? BareGeneric : Miscount;
    if (message.starts_with("Invalid index type") || message.starts_with("Slice index")) return Index;
    if (message.contains("comprehension")) return Element;
    return absl::StrContainsIgnoreCase(message, "yield") ? Yield : Other;
}

std::vector<std::string> ignored_codes(std::string_view text) {
    static const RE2 kCodes(R"(type:\s*ignore\s*\[([^\]]*)\])");
    std::string_view codes;
    RE2::PartialMatch(text, kCodes, &codes);
    return absl::StrSplit(codes, absl::ByAnyChar(", "), absl::SkipEmpty());
}

/// Some errors come and go with the installed packages, the order of files, or flags on a command line.
bool may_be_needed_elsewhere(std::string_view line, bool configured) {
    static const RE2 kUnsteady("has-type|import.*");
    static const RE2 kOptional(
        "no-untyped-.*|no-any-.*|untyped-decorator|redundant-.*|unreachable|comparison-overlap");
    return std::ranges::any_of(ignored_codes(line), [&](const std::string& code) {
        return RE2::FullMatch(code, kUnsteady) || (!configured && RE2::FullMatch(code, kOptional));
    });
}

Diagnostic read_error(const json& item, bool configured) {
    static const RE2 kPedantic(
        R"(\[(var-annotated|no-redef|method-assign|has-type|empty-body|func-returns-value|truthy-function|)"
        R"(str-bytes-safe)\]$|conditional function variants|Cannot assign to a type|Cannot infer|)"
        R"(multiple types to name|dynamic base class|Invalid base class|^Variable .* is not valid as a type|)"
        R"re(^"(object|Callable\[.*|Collection\[\w+\])" has no attribute|literal expected|literal as the)re");
    static const RE2 kAboutAny(
        R"re(\[(no-any-return|no-any-unimported|untyped-decorator)\]$|\(has type "Any"\))re");
    // mypy marks a name that is not a type with a question mark.
    static const RE2 kInvalidType(R"(\w\?)");
    static const RE2 kQuotedName(R"re("(?:\w+\.)*(\w+))re");
    Diagnostic error{.span = read_span(item.at("span")),
                     .tool = "mypy",
                     .code = item.at("code"),
                     .message = item.at("message"),
                     .hint = item.at("hint")};
    error.silencer = fmt::format("# type: ignore[{}]", error.code);
    error.kind = kind_of(error.code, error.message);
    error.pedantic = RE2::PartialMatch(error.text(), kPedantic);
    error.about_any = RE2::PartialMatch(error.text(), kAboutAny);
    error.derived = RE2::PartialMatch(error.message, kInvalidType) && !error.message.ends_with('?');
    // A narrower code is still a code.
    error.unsteady = error.kind == Kind::UnusedIgnore &&
                     (error.message.contains("use narrower") ||
                      may_be_needed_elsewhere(item.at("source").get<std::string>(), configured));
    if (error.is_about_ignore()) error.names = ignored_codes(error.message);
    if (std::string name;
        error.kind == Kind::BareGeneric && RE2::PartialMatch(error.message, kQuotedName, &name))
        error.names = {name};
    return error;
}

Checked read_checked(const json& unit) {
    Checked checked{.scrutiny = unit.at("excluded") ? Scrutiny::Excluded : Scrutiny::Advisory,
                    .bans_bare_generics = unit.at("bans_bare_generics"),
                    .bans_unused_ignores = unit.at("bans_unused_ignores"),
                    .opaque_imports = unit.at("opaque"),
                    .missing_imports = unit.at("missing")};
    for (const json& error : unit.at("errors"))
        checked.errors.push_back(read_error(error, unit.at("covered")));
    // mypy discards a wrong number of type arguments, and then also calls them missing.
    std::set<Position> miscounted;
    for (const Diagnostic& error : checked.errors) {
        if (error.kind == Kind::Miscount) miscounted.insert(error.span.begin);
    }
    std::erase_if(checked.errors, [&](const Diagnostic& error) {
        return error.code.starts_with("import") ||
               (error.kind == Kind::BareGeneric && miscounted.contains(error.span.begin));
    });
    return checked;
}

}  // namespace

Diagnoses read_mypy_reply(const json& reply) {
    Diagnoses found{.unusable_plugins = reply.at("unusable_plugins"),
                    .settings_apply = reply.at("settings_apply")};
    for (const json& batch : reply.at("batches")) {
        if (batch.contains("failure")) {
            const Message why = crash_message("mypy", batch.at("failure").get<std::string>());
            for (const json& path : batch.at("paths")) found.failed.emplace(path, why);
            continue;
        }
        for (const auto& [path, unit] : batch.at("units").items()) {
            found.checked[path] = read_checked(unit);
        }
        for (const auto& [path, why] : batch.at("unreadable").items()) found.unreadable[path] = why;
    }
    return found;
}

}  // namespace docent::checks::tools
