#include "checks/engine/analysis.hpp"

#include <algorithm>
#include <future>

#include <spdlog/spdlog.h>

#include "checks/engine/rule_set.hpp"
#include "checks/model/digest.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/reach/trial.hpp"

namespace docent::checks {

namespace {

/// mypy would report a syntax error, so it goes under mypy's rule.
constexpr std::string_view kSyntaxRule = "type-error";

/// Runs `work`, and returns the reason if it threw.
std::vector<NotChecked> guarded(std::string_view part, const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        spdlog::error("{} failed: {}", part, error.what());
        return {{"", {"engine.crashed", {{"part", std::string(part)}, {"detail", error.what()}}}}};
    }
}

/// Fixes touch annotations and the examples of changed files, so a re-check runs none in other files.
void run_examples(Analysis& analysis, const Runtime& runtime, const Analysis* earlier) {
    const Change& change = analysis.loaded.change;
    if (earlier != nullptr) {
        analysis.examples = examples::run(change, analysis.catalogue, runtime, &earlier->examples);
        analysis.examples.breakages = reach::carried_over(earlier->examples.breakages, change);
        analysis.examples.not_checked.append_range(earlier->unreached);
        return;
    }
    auto pending = std::async(std::launch::async,
                              [&] { return reach::try_elsewhere(*analysis.reach, change, runtime); });
    analysis.examples = examples::run(change, analysis.catalogue, runtime, nullptr);
    const auto own = std::ssize(analysis.examples.not_checked);
    reach::merge(analysis.examples, pending.get());
    analysis.unreached.assign_range(analysis.examples.not_checked | std::views::drop(own));
}

void gather_facts(Analysis& analysis, const std::set<Need>& needs, const Runtime& runtime,
                  const Analysis* earlier) {
    const Change& change = analysis.loaded.change;
    auto& not_checked = analysis.not_checked;
    not_checked.append_range(guarded("examples", [&] {
        auto catalogue = examples::find_blocks(change, runtime);
        if (catalogue) {
            analysis.catalogue = *std::move(catalogue);
        } else {
            not_checked.push_back({"", catalogue.error().message});
        }
        if (!needs.contains(Need::ExampleRuns)) return;
        analysis.reach = earlier != nullptr
                             ? earlier->reach
                             : std::make_shared<reach::Reach>(reach::find_reach(change, runtime));
        reach::select_reached(*analysis.reach, analysis.catalogue);
    }));
    auto typing_failure = std::async(std::launch::async, guarded, "typing", [&] {
        const auto* before = earlier != nullptr ? &earlier->typing : nullptr;
        analysis.typing = typing::run(change, analysis.catalogue, needs, runtime, before);
    });
    if (needs.contains(Need::ExampleRuns)) {
        not_checked.append_range(guarded("examples", [&] { run_examples(analysis, runtime, earlier); }));
    }
    if (needs.contains(Need::TestRuns) && analysis.test_calls == nullptr && earlier == nullptr) {
        // Tests that cannot run only mean less evidence.
        guarded("tests", [&] {
            auto trace = tools::trace_tests(change, tools::newly_annotated(change), runtime);
            analysis.test_calls = std::make_shared<evidence::TestCalls>(std::move(trace.calls));
        });
    }
    not_checked.append_range(typing_failure.get());
    not_checked.append_range(analysis.examples.not_checked);
    not_checked.append_range(analysis.typing.not_checked);
}

Draft draft_of(const rules::Rule& rule, rules::Remark remark, const Change& change) {
    Draft draft{.finding = {.rule = std::string(rule.name),
                            .severity = remark.severity.value_or(rule.severity),
                            .path = remark.path,
                            .lines = remark.lines,
                            .symbol = change.head->module_name(remark.path).dotted,
                            .message = std::move(remark.message),
                            .cause = remark.cause},
                .preexisting = remark.preexisting};
    std::string_view owner_key;
    if (const ChangedFile* file = change.find(remark.path)) {
        const Definition& owner = file->head->definition_at(remark.lines.first);
        owner_key = owner.key;
        draft.finding.symbol = file->symbol(owner);
        const auto oldest = typing::oldest_python(change, file->path);
        const auto offer = [&](Message message, Proposal proposal) {
            auto suited = oldest && !file->is_stub()
                              ? fixes::suited_to(*oldest, *file->head, std::move(proposal))
                              : std::move(proposal);
            if (suited && !remark.preexisting)
                draft.fallbacks.push_back({std::move(message), *std::move(suited)});
        };
        if (remark.proposal) offer(draft.finding.message, *std::move(remark.proposal));
        for (auto& [message, proposal] : remark.fallbacks) offer(std::move(message), std::move(proposal));
        draft.take_next_fix();
    }
    draft.key = digest({rule.name, remark.path, owner_key, remark.subject});
    return draft;
}

rules::Remark syntax_remark(const ChangedFile& file) {
    const SyntaxError& error = *file.head->error();
    const int line = std::clamp(error.at.line, 1, std::max(file.head->text().line_count(), 1));
    return {.path = file.path,
            .lines = {line, line},
            .subject = "syntax",
            .message = {"source.syntax_error", {{"error", error.message}}}};
}

const rules::Rule& rule_of(const Draft& draft) {
    return *std::ranges::find(all_rules(), draft.finding.rule, &rules::Rule::name);
}

/// A draft that is only listed hides no comment, and a note hides no final error.
bool covers(const Draft& draft, const Draft& lesser) {
    if (lesser.preexisting || draft.preexisting) return lesser.preexisting;
    return draft.finding.severity == Severity::Error || lesser.finding.severity != Severity::Error ||
           !rule_of(lesser).is_final;
}

/// A note that blames the same name as an error becomes that error.
bool absorbs(Draft& draft, const Draft& error) {
    const auto blamed = [](const Draft& each) {
        const auto& args = each.finding.message.args;
        return args.contains("name") ? semantic::last_part(args.at("name")) : "";
    };
    if (draft.preexisting || blamed(draft).empty() || blamed(draft) != blamed(error)) return false;
    Finding& finding = draft.finding;
    finding.severity = Severity::Error;
    finding.message.excerpts.append_range(error.finding.message.excerpts);
    for (rules::Fallback& fallback : draft.fallbacks) fallback.message.excerpts = finding.message.excerpts;
    return true;
}

/// Drops each draft that one of a higher rule, on the same lines, `replaces`.
void drop_outranked(std::vector<Draft>& drafts, const std::function<bool(Draft&, const Draft&)>& replaces) {
    std::multimap<std::pair<std::string, std::string>, Draft*> outrankers;  // by outranked rule and path
    for (Draft& draft : drafts) {
        for (const std::string_view lesser : rule_of(draft).outranks)
            outrankers.emplace(std::pair(lesser, draft.finding.path), &draft);
    }
    std::vector<Draft*> kept;
    for (Draft& draft : drafts) {
        const auto [first, past] = outrankers.equal_range({draft.finding.rule, draft.finding.path});
        const bool replaced = std::any_of(first, past, [&](const auto& entry) {
            return entry.second->finding.lines.overlaps(draft.finding.lines) &&
                   replaces(*entry.second, draft);
        });
        if (!replaced) kept.push_back(&draft);
    }
    drafts = {std::from_range, kept | std::views::transform([](Draft* each) { return std::move(*each); })};
}

}  // namespace

bool Draft::take_next_fix() {
    if (fallbacks.empty()) return false;
    finding.message = std::move(fallbacks.front().message);
    proposal = std::move(fallbacks.front().proposal);
    fallbacks.pop_front();
    return true;
}

evidence::Usage usage_of(const Analysis& analysis) {
    evidence::Usage usage{.in_examples = analysis.examples.observed, .in_tests = analysis.test_calls};
    for (const examples::Block& block : analysis.catalogue.blocks) {
        if (block.code != nullptr && block.owner != nullptr)
            usage.snippets.push_back({block.path, block.owner, block.code, block.origins});
    }
    return usage;
}

Analysis analyse(LoadedChange loaded, const Runtime& runtime, const Analysis* earlier,
                 const std::shared_ptr<const evidence::TestCalls>& test_calls) {
    Analysis analysis{.loaded = std::move(loaded),
                      .test_calls = earlier != nullptr ? earlier->test_calls : test_calls};
    const Change& change = analysis.loaded.change;
    analysis.not_checked = analysis.loaded.not_checked;
    std::set<std::string> enabled;
    std::set<Need> needs;
    for (const rules::Rule& rule : all_rules()) {
        if (!is_enabled(rule, change.settings) || (runtime.request.ci_report && depends_on_runs(rule)))
            continue;
        enabled.emplace(rule.name);
        needs.insert_range(rule.needs);
    }
    if (runtime.request.ci_report) {
        needs.erase(Need::ExampleRuns);
        needs.erase(Need::TestRuns);
    }
    gather_facts(analysis, needs, runtime, earlier);

    const evidence::Usage usage = usage_of(analysis);
    const rules::Facts facts{change, usage, analysis.catalogue, analysis.examples, analysis.typing};
    for (const rules::Rule& rule : all_rules()) {
        if (!enabled.contains(std::string(rule.name))) continue;
        analysis.not_checked.append_range(guarded(rule.name, [&] {
            auto remarks = rule.check(facts);
            if (rule.name == kSyntaxRule)
                remarks.append_range(analysis.loaded.broken | std::views::transform(syntax_remark));
            for (rules::Remark& remark : remarks)
                analysis.drafts.push_back(draft_of(rule, std::move(remark), change));
        }));
    }
    if (!enabled.contains(std::string(kSyntaxRule))) {
        for (const ChangedFile& file : analysis.loaded.broken) {
            analysis.not_checked.push_back({file.path, syntax_remark(file).message});
        }
    }
    drop_outranked(analysis.drafts, covers);
    drop_outranked(analysis.drafts, absorbs);
    return analysis;
}

}  // namespace docent::checks
