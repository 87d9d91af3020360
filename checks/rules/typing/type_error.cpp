// type-error: what mypy reports at the head and not at the base, placed where the change caused it.
#include <algorithm>
#include <map>

#include "checks/python/semantic/signature.hpp"
#include "checks/rules/typing/credibility.hpp"
#include "checks/rules/typing/culprit.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

constexpr std::size_t kMaxQuoted = 5;
/// mypy gives some errors the span of a whole definition.
constexpr int kMaxLines = 4;

/// The outermost function around a line, which decides whether mypy looks at it. Null at the top level.
const Definition* function_around(const Module& module, int line) {
    const Definition* found = nullptr;
    for (const Definition* each = &module.definition_at(line); each != nullptr; each = each->parent) {
        if (each->is_function()) found = each;
    }
    return found;
}

/// Whether an unchanged line's function, under whatever name, got its first annotation.
bool is_newly_checked(const ChangedFile& file, int line) {
    const Definition* now = function_around(*file.head, line);
    const Definition* before = function_around(*file.base, file.base_line(line).value_or(line));
    return now != nullptr && before != nullptr && is_annotated(*now->node) && !is_annotated(*before->node);
}

/// The rewritten signature of a function that the error names.
std::optional<LineRange> named_signature(const ChangedFile& file, const Diagnostic& error) {
    for (const Definition& each : file.head->definitions()) {
        if (!each.is_function() || !error.cites(each.node->name())) continue;
        const LineRange lines = semantic::header(*file.head, each).span.lines();
        if (file.touched(lines)) return lines;
    }
    return std::nullopt;
}

/// The first line that the change wrote in the definition around a line.
std::optional<LineRange> nearby_edit(const ChangedFile& file, int line) {
    const LineRange lines = file.head->definition_at(line).lines;
    for (const Hunk& hunk : file.hunks) {
        const int first = std::max(hunk.head_first, lines.first);
        if (first <= lines.last && first < hunk.head_first + hunk.head_count) return LineRange{first, first};
    }
    return std::nullopt;
}

void blame(Remark& remark, const Site& site) {
    remark.path = site.file->path;
    remark.lines = site.lines();
    remark.subject = site.label();
    const char* key =
        site.kind == Site::Kind::Result ? "type_error.from_result" : "type_error.from_annotation";
    remark.message = {key, {{"name", site.name}, {"annotation", site.source()}}};
}

/// Gathers errors into remarks: one for each changed annotation, and one for each message in a definition.
class Collector {
public:
    explicit Collector(const rules::Facts& facts) : facts_(facts) {
        for (const ChangedFile& file : facts.change.files) suspects_.append_range(changed_sites(file));
    }

    void add_file(const ChangedFile& file, const Checked& checked) {
        const bool typed = !all_sites(file).empty();
        for (const Diagnostic& error : checked.errors) {
            if (error.is_about_ignore() || is_side_effect(error, *file.head, checked)) continue;
            if (error.kind == Diagnostic::Kind::BareGeneric && !checked.bans_bare_generics) continue;
            const bool binding = checked.scrutiny == Scrutiny::Configured;
            if (!binding && repeats_pedantry(error, *file.head, checked)) continue;
            const bool advisory = !binding && is_pedantic(error, *file.head);
            const bool in_function = function_around(*file.head, error.span.begin.line) != nullptr;
            // Code with no annotations, in a project with no mypy settings, never asked for mypy's opinion.
            if (!binding && ((advisory && !in_function) || (!typed && !is_certain(error)))) continue;
            add(file, error, advisory ? Severity::Note : Severity::Error, binding);
        }
    }

    /// Of an unchanged file's errors, only those that lead to a changed annotation are the change's.
    void add_caller(const ChangedFile& file, const Checked& checked) {
        for (const Diagnostic& error : checked.errors) {
            if (!error.is_new || is_pedantic(error, *file.head) || is_side_effect(error, *file.head, checked))
                continue;
            const Site* site = find_culprit(file, error, suspects_, true);
            if (site == nullptr) continue;
            Remark remark{.severity =
                              checked.scrutiny == Scrutiny::Configured ? Severity::Error : Severity::Note};
            blame(remark, *site);
            record(remark, file, error);
        }
    }

    [[nodiscard]] std::vector<Remark> remarks() && { return std::move(remarks_); }

private:
    void add(const ChangedFile& file, const Diagnostic& error, Severity severity, bool binding) {
        const int line = error.span.begin.line;
        const LineRange lines =
            error.span.end.line - line < kMaxLines ? error.span.lines() : LineRange{line, line};
        Remark remark{.path = file.path,
                      .lines = lines,
                      .subject = error.gist(),
                      .message = {severity == Severity::Error ? "type_error.here" : "type_error.advisory"},
                      .severity = severity,
                      .preexisting = !error.is_new};
        if (error.is_new && !file.wrote(lines)) attribute(remark, file, error, binding);
        if (remark.preexisting) remark.message.key = "type_error.preexisting";
        record(remark, file, error);
    }

    /// Moves a remark on lines that the change did not write to what it did write, or else excuses it.
    void attribute(Remark& remark, const ChangedFile& file, const Diagnostic& error, bool binding) const {
        const bool newly_checked = is_newly_checked(file, error.span.begin.line);
        if (const Site* site = find_culprit(file, error, suspects_, newly_checked)) {
            blame(remark, *site);
            return;
        }
        remark.cause =
            named_signature(file, error).or_else([&] { return nearby_edit(file, error.span.begin.line); });
        remark.message.key = newly_checked ? "type_error.uncovered" : "type_error.elsewhere";
        if (!newly_checked || binding) return;
        // The flaw is older than the annotation that uncovers it, and fails nobody's run of mypy.
        remark.severity = Severity::Note;
        remark.preexisting = !values_of(facts_.change.settings.preset).strict;
    }

    void record(const Remark& remark, const ChangedFile& file, const Diagnostic& error) {
        const Definition& owner = facts_.change.find(remark.path)->head->definition_at(remark.lines.first);
        const auto [entry, is_first] =
            index_.try_emplace({remark.path, owner.key, remark.subject, remark.preexisting}, remarks_.size());
        if (is_first) remarks_.emplace_back(remark).message.excerpts = {{"typing.mypy_says"}};
        Remark& kept = remarks_[entry->second];
        if (remark.severity == Severity::Error) kept.severity = Severity::Error;
        std::string& text = kept.message.excerpts.front().text;
        if (std::cmp_less(std::ranges::count(text, '\n'), kMaxQuoted)) {
            text += fmt::format("{}:{}: {}\n", file.path, error.span.begin.line, error.text());
        }
    }

    const rules::Facts& facts_;
    std::vector<Site> suspects_;
    std::vector<Remark> remarks_;
    std::map<std::tuple<std::string, std::string, std::string, bool>, std::size_t> index_;  // into remarks_
};

std::vector<Remark> check_type_error(const rules::Facts& facts) {
    Collector collector(facts);
    for (const auto& [path, checked] : facts.typing.files) {
        if (checked.scrutiny == Scrutiny::Excluded) continue;
        if (const ChangedFile* file = facts.change.find(path)) {
            collector.add_file(*file, checked);
        } else {
            collector.add_caller(*std::ranges::find(facts.typing.callers, path, &ChangedFile::path), checked);
        }
    }
    return std::move(collector).remarks();
}

}  // namespace

rules::Rule type_error() {
    return {.name = "type-error",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ModuleTypes, Need::CallerTypes},
            .check = check_type_error};
}

}  // namespace docent::checks::typing
