#include "checks/annotate/annotate.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "checks/annotate/typed_dicts.hpp"
#include "checks/annotate/worksheet.hpp"
#include "checks/engine/session.hpp"
#include "checks/engine/verification.hpp"
#include "checks/fixes/plan.hpp"
#include "checks/python/semantic/evaluation.hpp"

namespace docent::checks {
namespace {

using annotating::Objection;
using annotating::Worksheet;
using evidence::Basis;
using Files = std::map<std::string, std::string>;

/// Each round builds on what the last one wrote, and weak evidence waits for the strong.
constexpr std::array kRounds{Basis::Docstring, Basis::Docstring, Basis::Callers,
                             Basis::Callers,   Basis::Namesakes, Basis::Namesakes};
constexpr std::array kRefills{Basis::Namesakes, Basis::Namesakes};
constexpr std::array kSurvey{Basis::Callers};
/// Re-checks that try other types for single places. Up to `kHarshChecks` more take back whole functions.
constexpr int kGentleChecks = 8;
constexpr int kSecondChances = 3;
constexpr int kHarshChecks = 3;

/// The audited files as a change that has altered nothing yet.
LoadedChange unchanged(LoadedChange loaded) {
    Change& change = loaded.change;
    change.mode = Mode::Review;
    change.base = change.head;
    change.paths.clear();
    for (ChangedFile& file : change.files) {
        file.base = file.head;
        file.base_path = file.path;
        change.paths.push_back({file.path, file.path});
    }
    return loaded;
}

/// The house style writes `int | None` and imports for types alone, on any Python.
Result<std::string> with_deferred_annotations(const ChangedFile& file) {
    const Proposal proposal{.imports = {{"__future__", "annotations"}}};
    const auto fix =
        fixes::plan(file.path, *file.head, {{.proposal = &proposal}}, {.keep_unused = true}).front();
    return file.head->text().encode_with(fix ? fix->edits : std::vector<Edit>());
}

/// Whether a finding speaks against what was written. A checker's complaint about a new annotation does, even
/// in a project whose own run would not fail on it.
bool is_objection(const Draft& draft) {
    static const std::vector<RuleInfo> rules = list_rules();
    const bool could_fail =
        std::ranges::find(rules, draft.finding.rule, &RuleInfo::name)->severity == Severity::Error;
    return !draft.preexisting && (draft.finding.severity == Severity::Error ||
                                  (could_fail && draft.finding.message.args.contains("annotation")));
}

class Annotator {
public:
    Annotator(const LoadedChange& audited, const Runtime& runtime)
        : audited_(audited),
          found_(unchanged(audited)),
          now_(found_),
          runtime_(runtime),
          house_style_(values_of(audited.change.settings.preset).strict) {}

    Result<Annotated> run(Effort effort) {
        result_.not_checked = audited_.not_checked;
        auto done = open_sheets();
        if (done && !sheets_.empty()) {
            gather(effort);
            runtime_.progress({"progress.annotating", {{"count", std::to_string(sheets_.size())}}});
            done =
                effort == Effort::Survey ? fill(kSurvey) : fill(kRounds).and_then([&] { return recheck(); });
        }
        return done.transform([&] { return summary(); });
    }

private:
    Result<void> load(const Files& files) {
        return revise_change(found_, files, runtime_).and_then([&](LoadedChange revised) -> Result<void> {
            if (revised.change.files.size() != found_.change.files.size())
                return fail(Failure::Kind::Ours, "annotate.broke_syntax");
            now_ = std::move(revised);
            return {};
        });
    }

    Result<void> apply() {
        Files files;
        for (const Worksheet& sheet : sheets_) {
            auto bytes = sheet.bytes();
            if (!bytes) return std::unexpected(bytes.error());
            files[sheet.path()] = *std::move(bytes);
        }
        return load(files);
    }

    Result<void> open_sheets() {
        Files deferred;
        for (const ChangedFile& file : found_.change.files) {
            if (!house_style_ || file.is_stub() || semantic::reads_annotations(*file.head)) continue;
            auto bytes = with_deferred_annotations(file);
            if (!bytes) return std::unexpected(bytes.error());
            deferred[file.path] = *std::move(bytes);
        }
        return load(deferred).transform([&] {
            evidence::Scopes scopes(*now_.change.head);
            for (const ChangedFile& file : now_.change.files) {
                // Beside a stub, a module's own annotations count for nothing.
                if (now_.change.head->files().is_file(file.path + "i")) continue;
                Worksheet sheet(scopes.of(file.path, file.head), file.head, house_style_);
                if (!sheet.empty()) sheets_.push_back(std::move(sheet));
            }
        });
    }

    void gather(Effort effort) {
        std::vector<const ChangedFile*> files;
        files.reserve(sheets_.size());
        for (const Worksheet& sheet : sheets_) files.push_back(found_.change.find(sheet.path()));
        tools::Trace trace = tools::trace_tests(found_.change, files, runtime_);
        if (trace.trouble) result_.not_checked.push_back({"", *trace.trouble});
        evidence_.test_calls = std::make_shared<evidence::TestCalls>(std::move(trace.calls));
        if (effort == Effort::Survey) return;
        evidence_.catalogue =
            examples::find_blocks(audited_.change, runtime_).value_or(examples::Catalogue{});
        evidence_.examples = examples::run(audited_.change, evidence_.catalogue, runtime_, nullptr);
    }

    Result<void> fill(std::span<const Basis> rounds) {
        const evidence::Usage usage = usage_of(evidence_);
        for (const Basis least : rounds) {
            evidence::Scopes scopes(*now_.change.head);
            bool chose = false;
            for (Worksheet& sheet : sheets_)
                chose |= sheet.fill(usage, scopes.of(sheet.path(), module_of(sheet)), least);
            if (auto applied = chose ? apply() : Result<void>(); !applied) return applied;
        }
        return {};
    }

    std::vector<Objection> check() {
        runtime_.progress({"progress.rechecking", {{"round", std::to_string(++checks_)}}});
        last_ = analyse(now_, runtime_, last_ ? &*last_ : nullptr, evidence_.test_calls);
        std::vector<Objection> objections;
        for (const Draft& draft : last_->drafts | std::views::filter(is_objection)) {
            const Finding& finding = draft.finding;
            auto args = finding.message.args;
            const std::string said =
                finding.message.excerpts.empty() ? "" : finding.message.excerpts.front().text;
            spdlog::debug("round {}: {} {}:{} {} {}", checks_, finding.rule, finding.path,
                          finding.lines.first, args, said);
            const ModulePtr module = now_.change.head->load(finding.path);
            objections.push_back(
                {finding.path, finding.lines, args["name"], args["annotation"], said,
                 module ? std::string(module->text().slice(whole_lines(finding.lines))) : ""});
        }
        return objections;
    }

    /// Ends with nothing written that a review would object to.
    Result<void> settle(int gentle_checks) {
        for (int round = 1; !runtime_.stop.stop_requested(); ++round) {
            auto objections = check();
            if (objections.empty()) return {};
            const bool last_round = round > gentle_checks + kHarshChecks;
            for (Worksheet& sheet : sheets_) {
                if (last_round) {
                    sheet.give_up();
                    continue;
                }
                // An error in a file that has no sheet may be any sheet's fault.
                std::vector<Objection> its_own = objections;
                std::erase_if(its_own, [&](const Objection& each) {
                    return each.path != sheet.path() &&
                           std::ranges::contains(sheets_, each.path, &Worksheet::path);
                });
                sheet.retreat(*module_of(sheet), its_own, round > gentle_checks);
            }
            auto done = apply().and_then(
                [&] { return fill(round > gentle_checks ? std::span<const Basis>() : kRefills); });
            if (!done || last_round) return done.transform([&] { check(); });
        }
        return fail(Failure::Kind::Cancelled, "engine.cancelled");
    }

    Result<void> try_again(bool (Worksheet::*reopen)()) {
        bool any = false;
        for (Worksheet& sheet : sheets_) any |= (sheet.*reopen)();
        return any ? fill(kRefills).and_then([&] { return settle(kSecondChances); }) : Result<void>();
    }

    Result<void> recheck() {
        return settle(kGentleChecks)
            .and_then([&] { return try_again(&Worksheet::reconsider); })
            .and_then([&] { return try_again(&Worksheet::forgive); })
            .and_then([&] {
                result_.not_checked.append_range(last_->typing.not_checked);
                return house_style_ ? follow_house_style(declare_typed_dicts(*last_)) : Result<void>();
            });
    }

    /// Returns the analysis of what then stands. A second try spares the functions in which the first brought
    /// errors.
    Analysis declare_typed_dicts(Analysis plain) {
        std::map<std::string, std::set<std::string>> spared;
        evidence::Scopes scopes(*plain.loaded.change.head);
        for (int tries = 0; tries < 2; ++tries) {
            Files files;
            bool differs = false;
            for (const Worksheet& sheet : sheets_) {
                const std::string& path = sheet.path();
                const std::string before = *plain.loaded.change.head->files().read(path);
                files[path] =
                    annotating::with_typed_dicts(scopes.of(path, plain.loaded.change.find(path)->head),
                                                 *found_.change.find(path)->head, spared[path])
                        .value_or(before);
                differs |= files[path] != before;
            }
            if (!differs || !load(files)) break;
            Analysis after = analyse(now_, runtime_, &plain);
            if (std::ranges::none_of(after.drafts, is_objection)) return after;
            for (const Draft& draft : after.drafts | std::views::filter(is_objection)) {
                if (const ChangedFile* file = now_.change.find(draft.finding.path))
                    spared[file->path].insert(file->head->definition_at(draft.finding.lines.first).key);
            }
        }
        now_ = plain.loaded;
        return plain;
    }

    /// The rules know the rest of the style, such as declared attributes: take their verified fixes.
    Result<void> follow_house_style(Analysis analysis) {
        const std::vector<RuleInfo> rules = list_rules();
        std::erase_if(analysis.drafts, [&](const Draft& draft) {
            return std::ranges::find(rules, draft.finding.rule, &RuleInfo::name)->about_examples;
        });
        for (Draft& draft : analysis.drafts) {
            // What was left open stays so, and `Any` is not written to declare an attribute.
            if (draft.proposal && std::ranges::any_of(draft.proposal->splices, [](const Splice& each) {
                    return each.text.contains(": Any\n") || each.text.starts_with(": ") ||
                           each.text.starts_with(" -> ");
                }))
                draft.proposal.reset();
        }
        std::map<std::string, std::set<Edit>> edits;
        for (const Draft& draft : verify_fixes(analysis, runtime_)) {
            if (draft.finding.fix) edits[draft.finding.path].insert_range(draft.finding.fix->edits);
        }
        Files files;
        for (const Worksheet& sheet : sheets_) {
            auto bytes = module_of(sheet)->text().encode_with({std::from_range, edits[sheet.path()]});
            if (!bytes) return std::unexpected(bytes.error());
            files[sheet.path()] = *std::move(bytes);
        }
        return load(files);
    }

    Annotated summary() {
        for (const Worksheet& sheet : sheets_) {
            AnnotatedFile file{.path = sheet.path(),
                               .before = *found_.change.head->files().read(sheet.path())};
            sheet.summarise(*module_of(sheet), file);
            file.after = file.written.empty() ? file.before : *now_.change.head->files().read(sheet.path());
            if (file.written.empty()) {
                file.open.clear();
                sheet.summarise(*found_.change.find(sheet.path())->head, file);
            }
            result_.files.push_back(std::move(file));
        }
        return std::move(result_);
    }

    [[nodiscard]] ModulePtr module_of(const Worksheet& sheet) const {
        return now_.change.find(sheet.path())->head;
    }

    const LoadedChange& audited_;
    const LoadedChange found_;
    LoadedChange now_;
    const Runtime& runtime_;
    bool house_style_;
    std::vector<Worksheet> sheets_;
    Analysis evidence_;
    std::optional<Analysis> last_;
    int checks_ = 0;
    Annotated result_;
};

}  // namespace

Result<Annotated> annotate(Request request, const Host& host, const Observer& observer, Effort effort) {
    request.mode = Mode::Audit;
    const auto workspace = open_workspace(request, host, observer.stop);
    if (!workspace) return std::unexpected(workspace.error());
    Annotated annotated;
    Report report;
    const auto work = [&](const Runtime& runtime) {
        return load_change(*workspace, runtime)
            .and_then([&](const LoadedChange& loaded) { return Annotator(loaded, runtime).run(effort); })
            .transform([&](Annotated done) { annotated = std::move(done); });
    };
    return in_session(request, host, observer, *workspace, report, work).transform([&] {
        annotated.not_checked.append_range(report.not_checked);
        return std::move(annotated);
    });
}

}  // namespace docent::checks
