#include "checks/engine/verification.hpp"

#include <algorithm>
#include <deque>

#include <spdlog/spdlog.h>

#include "checks/engine/rule_set.hpp"
#include "checks/fixes/plan.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"

namespace docent::checks {

namespace {

/// Each trial may cost as much as the review. Fixes still untried after these are not offered.
constexpr int kMaxTrials = 24;

using Indices = std::vector<std::size_t>;  // into Analysis::drafts
using Drafts = std::vector<Draft>;         // those of the analysis, each with the fix that is being tried
using Tally = std::map<std::string, int>;  // drafts by key
using Fixes = std::map<std::size_t, Fix>;

/// What a set of proposals did to the scratch copy.
struct Trial {
    Fixes fixes;
    Tally remaining;
    std::set<std::size_t> ineffective;
    bool harmful = false;
    std::set<std::string> harmed_symbols;
    std::string harmed_code;
};

Tally tally(const std::vector<Draft>& drafts) {
    Tally counts;
    for (const Draft& draft : drafts) ++counts[draft.key];
    return counts;
}

Fixes plan_fixes(const Analysis& analysis, const Drafts& drafts, Indices chosen) {
    const Change& change = analysis.loaded.change;
    const bool open_guard = analysis.typing.guards_imports;
    std::ranges::sort(chosen);
    std::map<std::string, Indices> by_path;
    for (const std::size_t index : chosen) by_path[drafts[index].finding.path].push_back(index);
    Fixes planned;
    for (const auto& [path, indices] : by_path) {
        std::vector<fixes::Candidate> candidates;
        for (const std::size_t index : indices) {
            candidates.push_back({&*drafts[index].proposal, drafts[index].finding.lines});
        }
        const fixes::ImportPolicy policy{.keep_unused = std::filesystem::path(path).stem() == "__init__",
                                         .open_guard = open_guard && !path.ends_with(".pyi")};
        const auto fixes = fixes::plan(path, *change.find(path)->head, candidates, policy);
        for (const auto& [index, fix] : std::views::zip(indices, fixes)) {
            if (fix) planned.emplace(index, *fix);
        }
    }
    return planned;
}

Result<Analysis> recheck(const Analysis& analysis, const Fixes& fixes, const Runtime& runtime) {
    std::map<std::string, std::set<Edit>> edits;
    for (const auto& [index, fix] : fixes) edits[fix.edits.front().path].insert_range(fix.edits);
    std::map<std::string, std::string> files;
    for (const auto& [path, its_edits] : edits) {
        auto bytes =
            analysis.loaded.change.find(path)->head->text().encode_with({std::from_range, its_edits});
        if (!bytes) return std::unexpected(bytes.error());
        files[path] = *std::move(bytes);
    }
    return revise_change(analysis.loaded, files, runtime).transform([&](LoadedChange revised) {
        return analyse(std::move(revised), runtime, &analysis);
    });
}

Trial try_fixes(const Analysis& analysis, const Drafts& drafts, const Indices& chosen,
                const Runtime& runtime) {
    Trial trial{.fixes = plan_fixes(analysis, drafts, chosen), .remaining = tally(drafts)};
    if (trial.fixes.empty()) return trial;
    const auto after = recheck(analysis, trial.fixes, runtime);
    // A checker that gave up on the copy has verified nothing.
    trial.harmful = !after || after->not_checked.size() > analysis.not_checked.size();
    if (!after) return trial;

    Tally before = std::exchange(trial.remaining, tally(after->drafts));
    Tally allowed = before;
    std::set<std::string> mended_rules;
    for (const auto& [index, fix] : trial.fixes) {
        --allowed[drafts[index].key];
        mended_rules.insert(drafts[index].finding.rule);
    }
    for (const auto& [index, fix] : trial.fixes) {
        const Draft& draft = drafts[index];
        if (trial.remaining[draft.key] <= allowed[draft.key]) continue;
        spdlog::debug("the fix for {} in {} does not remove it", draft.finding.rule, draft.finding.symbol);
        trial.ineffective.insert(index);
    }
    for (const auto& [finding, key, proposal, preexisting, fallbacks] : after->drafts) {
        const bool matters = finding.severity == Severity::Error || mended_rules.contains(finding.rule);
        if (preexisting || !matters || trial.remaining[key] <= before[key]) continue;
        spdlog::debug("a fix brings {} ({}) in {}", finding.rule, finding.message.key, finding.symbol);
        trial.harmful = true;
        if (const ChangedFile* file = after->loaded.change.find(finding.path);
            trial.harmed_symbols.insert(finding.symbol).second && file != nullptr)
            trial.harmed_code +=
                file->head->text().slice(whole_lines(file->head->definition_at(finding.lines.first).lines));
    }
    return trial;
}

/// Parts a harmful batch: by whether a fix is in a definition that was harmed or is used in one; failing
/// that, in halves.
std::pair<Indices, Indices> split(Indices batch, const Drafts& drafts, const Trial& trial) {
    const auto is_clear = [&](std::size_t index) {
        return !trial.harmed_symbols.contains(drafts[index].finding.symbol);
    };
    const auto is_unrelated = [&](std::size_t index) {
        return is_clear(index) &&
               !evidence::has_word(trial.harmed_code, semantic::last_part(drafts[index].finding.symbol));
    };
    auto middle = std::ranges::stable_partition(batch, is_unrelated).begin();
    if (middle == batch.begin()) middle = std::ranges::stable_partition(batch, is_clear).begin();
    if (middle == batch.begin() || middle == batch.end()) middle = batch.begin() + std::ssize(batch) / 2;
    return {{batch.begin(), middle}, {middle, batch.end()}};
}

/// The last trial that went well, whose fixes are known to work together.
Trial find_safe_fixes(const Analysis& analysis, Drafts& drafts, const Runtime& runtime) {
    std::deque<Indices> batches(1);
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        if (drafts[index].proposal) batches.front().push_back(index);
    }
    if (batches.front().empty()) return {.remaining = tally(drafts)};
    runtime.progress({"progress.verifying", {{"count", std::to_string(batches.front().size())}}});

    Trial safe{.remaining = tally(drafts)};
    Indices refused;
    bool retried = false;
    for (int round = 0; round < kMaxTrials && !runtime.stop.stop_requested(); ++round) {
        // A method and its override can only be mended together, which splitting may have prevented.
        if (batches.empty() && refused.size() > 1 && !safe.fixes.empty() && !std::exchange(retried, true))
            batches.push_back(refused);
        if (batches.empty()) {
            // All that are still without a fix try their next one together.
            Indices next(std::from_range, std::views::iota(0UZ, drafts.size()));
            std::erase_if(next, [&](std::size_t index) {
                return safe.fixes.contains(index) || !safe.remaining[drafts[index].key] ||
                       !drafts[index].take_next_fix();
            });
            if (next.empty()) break;
            batches.push_back(std::move(next));
            refused.clear();
            retried = false;
        }
        Indices batch = std::move(batches.front());
        batches.pop_front();
        Indices chosen = batch;
        chosen.append_range(std::views::keys(safe.fixes));
        Trial trial = try_fixes(analysis, drafts, chosen, runtime);
        if (!trial.harmful && trial.ineffective.empty()) {
            safe = std::move(trial);
        } else if (std::erase_if(batch,
                                 [&](std::size_t index) { return trial.ineffective.contains(index); }) > 0) {
            if (!batch.empty()) batches.push_front(std::move(batch));
        } else if (batch.size() > 1) {
            auto [first, second] = split(std::move(batch), drafts, trial);
            batches.push_front(std::move(first));
            batches.push_back(std::move(second));
        } else {
            refused.append_range(batch);
        }
    }
    return safe;
}

/// An error that other fixes mend still fails until they are applied, so one of them must fail in its place:
/// those in the same definition, or in one that it names. Returns whether one does.
bool hand_over(const Finding& error, Drafts& drafts, const Fixes& fixes) {
    const auto fails = [&](std::size_t index) { return drafts[index].finding.severity == Severity::Error; };
    Indices heirs(std::from_range, fixes | std::views::keys);
    std::erase_if(heirs, [&](std::size_t index) {
        const std::string& symbol = drafts[index].finding.symbol;
        return symbol != error.symbol &&
               std::ranges::none_of(error.message.excerpts, [&](const Excerpt& each) {
                   return tools::cites(each.text, semantic::last_part(symbol));
               });
    });
    if (std::ranges::none_of(heirs, fails)) {
        for (const std::size_t index : heirs) drafts[index].finding.severity = Severity::Error;
    }
    return std::ranges::any_of(fixes | std::views::keys, fails);
}

}  // namespace

std::vector<Draft> verify_fixes(const Analysis& analysis, const Runtime& runtime) {
    Drafts tried = analysis.drafts;
    Trial safe = find_safe_fixes(analysis, tried, runtime);
    std::set<std::size_t> mended;
    for (std::size_t index = 0; index < tried.size(); ++index) {
        const Draft& draft = analysis.drafts[index];
        if (safe.fixes.contains(index) || draft.preexisting || safe.remaining[draft.key] > 0) continue;
        if (draft.finding.severity != Severity::Error || hand_over(draft.finding, tried, safe.fixes))
            mended.insert(index);
    }
    std::vector<Draft> kept;
    for (std::size_t index = 0; index < tried.size(); ++index) {
        if (const auto fix = safe.fixes.find(index); fix != safe.fixes.end()) {
            kept.emplace_back(std::move(tried[index])).finding.fix = fix->second;
        } else if (!mended.contains(index)) {
            kept.push_back(analysis.drafts[index]);
        }
    }
    return kept;
}

}  // namespace docent::checks
