// type-error: what a type checker reports at the head and not at the base, placed where the change caused it.
#include <algorithm>
#include <map>

#include "checks/project/file_roles.hpp"
#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/rules/typing/confirmation.hpp"
#include "checks/rules/typing/credibility.hpp"
#include "checks/rules/typing/culprit.hpp"
#include "checks/rules/typing/dangling_imports.hpp"
#include "checks/rules/typing/second_opinion.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"
#include "checks/rules/typing/untyped_helper.hpp"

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

/// One error, with all that is needed to weigh it.
struct Case {
    const ChangedFile& file;
    const Checked& checked;
    const Diagnostic& error;

    [[nodiscard]] int line() const { return error.span.begin.line; }
    [[nodiscard]] LineRange lines() const {
        return error.span.end.line - line() < kMaxLines ? error.span.lines() : LineRange{line(), line()};
    }
    [[nodiscard]] bool is_binding() const {
        return checked.scrutiny == Scrutiny::Binding && !error.tolerated;
    }
    [[nodiscard]] bool is_pedantry() const {
        return is_pedantic(error, *file.head) || repeats_pedantry(error, *file.head, checked);
    }

    [[nodiscard]] Remark remark(std::string key, Severity severity) const {
        return {.path = file.path,
                .lines = lines(),
                .subject = error.gist(),
                .message = {std::move(key), {{"tool", std::string(error.tool)}, {"ignore", error.silencer}}},
                .severity = severity};
    }
    [[nodiscard]] Remark remark_about(const Site& site, std::string key, Severity severity) const {
        Remark made = remark(std::move(key), severity);
        made.message.args.insert({{"name", site.name}, {"annotation", site.source()}});
        return made;
    }
    [[nodiscard]] Remark remark_at(const Site& site, std::string key, Severity severity) const {
        Remark made = remark_about(site, std::move(key), severity);
        made.path = site.file->path;
        made.lines = site.lines();
        made.subject = site.label();
        return made;
    }
    [[nodiscard]] Remark blame(const Site& site, Severity severity) const {
        return remark_at(
            site, site.kind == Site::Kind::Result ? "type_error.from_result" : "type_error.from_annotation",
            severity);
    }
};

/// Gathers errors into remarks: one for each changed annotation, and one for each message in a definition.
class Collector {
public:
    explicit Collector(const rules::Facts& facts)
        : facts_(facts), strict_(values_of(facts.change.settings.preset).strict) {
        for (const ChangedFile& file : facts.change.files) sites_.append_range(changed_sites(file));
    }

    void add(const ChangedFile& file, const Checked& checked) {
        for (const Diagnostic& error : checked.errors) {
            if (is_side_effect(error, *file.head, checked) || (!error.is_new && !is_changed(file))) continue;
            if (error.kind == Diagnostic::Kind::BareGeneric && !checked.bans_bare_generics) continue;
            if (const auto remark = judge({file, checked, error})) record(*remark, file, error);
        }
    }

    [[nodiscard]] std::vector<Remark> remarks() && {
        for (Remark& remark : remarks_) {
            const auto blamed = std::ranges::find_if(sites_, [&](const Site& site) {
                return site.file->path == remark.path && site.lines() == remark.lines &&
                       site.label() == remark.subject;
            });
            if (blamed != sites_.end() && semantic::one_of(remark.message.key, {"type_error.from_annotation",
                                                                                "type_error.from_result"}))
                opinion_.propose(remark, *blamed);
        }
        return std::move(remarks_);
    }

private:
    [[nodiscard]] bool is_changed(const ChangedFile& file) const {
        return facts_.change.find(file.path) != nullptr;
    }

    [[nodiscard]] std::optional<Remark> judge(const Case& one) {
        if (one.error.is_about_ignore()) return judge_ignore(one);
        if (one.is_binding()) return place(one, Severity::Error);
        const bool asked = strict_ && one.checked.scrutiny != Scrutiny::Impaired &&
                           one.checked.scrutiny != Scrutiny::StandIn;
        return asked && is_changed(one.file) ? judge_for_preset(one) : advise(one);
    }

    /// Which ignores are needed varies with the packages, so only one that an annotation has idled counts.
    [[nodiscard]] std::optional<Remark> judge_ignore(const Case& one) {
        const bool idled = one.error.kind == Diagnostic::Kind::UnusedIgnore && one.error.is_new &&
                           !one.file.wrote(one.lines());
        if (!idled || !one.is_binding() || !one.checked.bans_unused_ignores || one.error.unsteady ||
            sites_.empty() || !one.checked.opaque_imports.empty())
            return std::nullopt;
        Remark remark = one.remark("type_error.idle_ignore", Severity::Error);
        remark.cause = nearby_edit(one.file, one.line());
        return remark;
    }

    [[nodiscard]] std::optional<Remark> judge_for_preset(const Case& one) {
        const Module& module = *one.file.head;
        if (repeats_pedantry(one.error, module, one.checked)) return std::nullopt;
        const bool pedantic = is_pedantic(one.error, module);
        // Code with no annotations never asked for a checker's opinion.
        if ((pedantic && function_around(module, one.line()) == nullptr) ||
            (!is_certain(one.error) && all_sites(one.file).empty()))
            return std::nullopt;
        return place(one, pedantic ? Severity::Note : Severity::Error);
    }

    /// Nobody's run fails on this error.
    [[nodiscard]] std::optional<Remark> advise(const Case& one) {
        const Scrutiny scrutiny = one.checked.scrutiny;
        if ((is_test(one.file.path) && scrutiny != Scrutiny::StandIn) || one.is_pedantry())
            return std::nullopt;
        const Site* site = one.error.is_new ? culprit_of(one, true) : nullptr;
        if (is_confirmed(facts_.change, one.file, one.error, site)) return place(one, Severity::Error);
        if (!one.error.is_new || scrutiny == Scrutiny::Impaired ||
            find_untyped_helper(facts_.change, one.file, one.error, sites_))
            return std::nullopt;
        const bool written = one.file.wrote(one.lines());
        if (site != nullptr && !opinion_.supports(*site))
            return written ? one.remark_at(*site, "type_error.doubted", Severity::Note)
                           : one.blame(*site, Severity::Note);
        if (scrutiny == Scrutiny::StandIn && written) return one.remark("type_error.here", Severity::Note);
        return std::nullopt;
    }

    /// Puts an error on lines that the change did not write on what it did write, or else excuses it.
    [[nodiscard]] Remark place(const Case& one, Severity severity) {
        const ChangedFile& file = one.file;
        Remark remark =
            one.remark(severity == Severity::Error ? "type_error.here" : "type_error.advisory", severity);
        remark.preexisting = !one.error.is_new;
        if (remark.preexisting) remark.message.key = "type_error.preexisting";
        if (remark.preexisting || file.wrote(one.lines())) return remark;

        if (const auto helper = find_untyped_helper(facts_.change, file, one.error, sites_)) {
            remark = one.remark_at(*helper->parameter, "type_error.untyped_helper", severity);
            remark.message.args["helper"] = helper->name;
            return remark;
        }
        const bool newly_checked = is_newly_checked(file, one.line());
        if (const Site* site = culprit_of(one, newly_checked)) {
            if (!opinion_.supports(*site)) return one.blame(*site, severity);
            if (site->file != &file) return one.remark_at(*site, "type_error.users_lag", severity);
            remark = one.remark_about(*site, "type_error.cannot_follow", severity);
            remark.cause = site->lines();
            return remark;
        }
        if (!is_changed(file)) return place_for_dependent(one, severity);
        remark.cause =
            named_signature(file, one.error).or_else([&] { return nearby_edit(file, one.line()); });
        remark.message.key = newly_checked ? "type_error.uncovered" : "type_error.elsewhere";
        if (!newly_checked || one.is_binding()) return remark;
        // The flaw is older than the annotation that uncovers it, and fails nobody's run.
        remark.severity = Severity::Note;
        remark.preexisting = !strict_;
        return remark;
    }

    [[nodiscard]] Remark place_for_dependent(const Case& one, Severity severity) const {
        Remark remark = one.remark("type_error.elsewhere", severity);
        for (const ChangedFile& changed : facts_.change.files) {
            const auto lines = named_signature(changed, one.error);
            if (!lines) continue;
            remark.path = changed.path;
            remark.lines = *lines;
            remark.subject = "signature";
            remark.message.key = "type_error.from_signature";
            break;
        }
        return remark;
    }

    /// An annotation that the evidence supports is the culprit only if no other can be.
    [[nodiscard]] const Site* culprit_of(const Case& one, bool corroborated) {
        const Site* first = find_culprit(one.file, one.error, sites_, corroborated);
        std::vector<Site> rest;
        for (const Site* site = first; site != nullptr;
             site = find_culprit(one.file, one.error, rest, true)) {
            const Node* annotation = site->annotation;
            if (!opinion_.supports(*site)) return &*std::ranges::find(sites_, annotation, &Site::annotation);
            if (site == first) rest = sites_;
            std::erase_if(rest, [&](const Site& each) { return each.annotation == annotation; });
        }
        return first;
    }

    void record(const Remark& remark, const ChangedFile& file, const Diagnostic& error) {
        const ChangedFile& home = remark.path == file.path ? file : *facts_.change.find(remark.path);
        const Definition& owner = home.head->definition_at(remark.lines.first);
        const auto [entry, is_first] =
            index_.try_emplace({remark.path, owner.key, remark.subject, remark.preexisting}, remarks_.size());
        if (is_first) remarks_.emplace_back(remark).message.excerpts = {quotation(error, "")};
        Remark& kept = remarks_[entry->second];
        if (remark.severity == Severity::Error) kept.severity = Severity::Error;
        std::string& text = kept.message.excerpts.front().text;
        if (std::cmp_less(std::ranges::count(text, '\n'), kMaxQuoted)) {
            text += fmt::format("{}:{}: {}\n", file.path, error.span.begin.line, error.text());
        }
    }

    const rules::Facts& facts_;
    bool strict_;
    std::vector<Site> sites_;  // that the change wrote
    SecondOpinion opinion_{facts_};
    std::vector<Remark> remarks_;
    std::map<std::tuple<std::string, std::string, std::string, bool>, std::size_t> index_;  // into remarks_
};

std::vector<Remark> check_type_error(const rules::Facts& facts) {
    Collector collector(facts);
    for (const auto& [path, checked] : facts.typing.files) {
        if (checked.scrutiny == Scrutiny::Excluded) continue;
        const ChangedFile* file = facts.change.find(path);
        collector.add(
            file != nullptr ? *file : *std::ranges::find(facts.typing.callers, path, &ChangedFile::path),
            checked);
    }
    std::vector<Remark> remarks = std::move(collector).remarks();
    remarks.append_range(find_dangling_imports(facts));
    return remarks;
}

}  // namespace

rules::Rule type_error() {
    return {.name = "type-error",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ModuleTypes, Need::CallerTypes},
            .check = check_type_error,
            .is_final = true};
}

}  // namespace docent::checks::typing
