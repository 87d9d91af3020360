// type-ignore-misuse: a `# type: ignore` that hides nothing, or does not say what it hides.
#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;
using Codes = std::vector<std::string>;

/// An ignore comment as it is written on one line.
struct Ignore {
    Span span;     ///< With the spaces before it.
    Span bracket;  ///< Its list of codes, or the place for one.
    Codes codes;
    std::string statement;  ///< What stands before it.
};

Codes split_codes(std::string_view text) {
    return absl::StrSplit(text, absl::ByAnyChar("[], "), absl::SkipEmpty());
}

std::optional<Ignore> ignore_on(const Text& text, int number) {
    static const RE2 kIgnore(R"((.*\S)(\s*#\s*type:\s*ignore)((?:\s*\[[^\]]*\])?)(\s*(?:#.*|""".*|'''.*)?))");
    std::string_view before;
    std::string_view comment;
    std::string_view codes;
    std::string_view after;
    if (!RE2::FullMatch(text.line(number), kIgnore, &before, &comment, &codes, &after)) return std::nullopt;
    const auto at = [&](std::size_t column) { return Position{number, static_cast<int>(column)}; };
    const std::size_t open = before.size() + comment.size();
    return Ignore{.span = {at(before.size()), at(open + codes.size())},
                  .bracket = {at(open), at(open + codes.size())},
                  .codes = split_codes(codes),
                  .statement = std::string(absl::StripAsciiWhitespace(before))};
}

std::optional<Remark> remark_on(const ChangedFile& file, int line, const Diagnostic& error,
                                const Checked& checked) {
    const auto ignore = ignore_on(file.head->text(), line);
    if (!ignore) return std::nullopt;
    const Codes& named = error.names;
    Remark remark{.path = file.path, .lines = {line, line}, .subject = ignore->statement};
    const auto list = [&](const Codes& codes) {
        return Proposal{.splices = {{ignore->bracket, fmt::format("[{}]", absl::StrJoin(codes, ", "))}}};
    };
    if (error.kind == Diagnostic::Kind::UncodedIgnore) {
        if (named.empty()) return std::nullopt;
        remark.message = {"type_ignore_misuse.no_code", {{"codes", absl::StrJoin(named, ", ")}}};
        remark.proposal = list(named);
        return remark;
    }
    if (error.unsteady || !checked.opaque_imports.empty()) return std::nullopt;
    Codes needed = ignore->codes;
    std::erase_if(
        needed, [&](const std::string& code) { return named.empty() || std::ranges::contains(named, code); });
    const auto other_error = [&](const Diagnostic& other) {
        return other.span.begin.line == error.span.begin.line && !other.is_about_ignore();
    };
    // An ignore with the wrong code lets the error through, and that error is the thing to report.
    if (std::ranges::any_of(checked.errors, other_error)) return std::nullopt;
    remark.message = {needed.empty() ? "type_ignore_misuse.unneeded" : "type_ignore_misuse.unneeded_codes",
                      {{"codes", absl::StrJoin(named, "\n")}}};
    remark.proposal = needed.empty() ? Proposal{.splices = {{ignore->span, ""}}} : list(needed);
    return remark;
}

std::vector<Remark> check_type_ignore_misuse(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    const auto add = [&](const ChangedFile& file, int line, const Diagnostic& error, const Checked& checked) {
        // An old ignore that the change's annotations put to use is not the change's to explain.
        const bool ours =
            error.is_new && (error.kind == Diagnostic::Kind::UnusedIgnore || file.wrote({line, line}));
        if (!error.is_about_ignore() || !ours) return;
        if (auto remark = remark_on(file, line, error, checked)) remarks.push_back(*std::move(remark));
    };
    for (const auto& [path, checked] : facts.typing.files) {
        if (checked.scrutiny <= Scrutiny::Impaired || facts.change.find(path) == nullptr) continue;
        const ChangedFile& file = *facts.change.find(path);
        for (const Diagnostic& error : checked.errors) {
            // With no settings to go by, the project may check bodies that mypy skips by default.
            const Definition& owner = file.head->definition_at(error.span.begin.line);
            const bool skipped = owner.is_function() && !is_annotated(*owner.node);
            if (!skipped || checked.scrutiny == Scrutiny::Binding)
                add(file, error.span.begin.line, error, checked);
        }
    }
    for (const auto& [index, checked] : facts.typing.examples) {
        const examples::Block& block = facts.catalogue.blocks[index];
        if (checked.scrutiny == Scrutiny::Impaired) continue;
        for (const Diagnostic& error : checked.errors) {
            add(*facts.change.find(block.path), block.origin(error.span.begin).line, error, checked);
        }
    }
    return remarks;
}

}  // namespace

rules::Rule type_ignore_misuse() {
    return {.name = "type-ignore-misuse",
            .needs = {Need::ModuleTypes, Need::ExampleTypes, Need::IgnoreComments},
            .check = check_type_ignore_misuse};
}

}  // namespace docent::checks::typing
