#include "checks/reach/trial.hpp"

#include <algorithm>
#include <deque>
#include <future>

#include <fmt/format.h>

#include "checks/examples/causes.hpp"
#include "checks/examples/chance.hpp"
#include "checks/examples/company.hpp"
#include "checks/examples/selection.hpp"
#include "checks/project/pages.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::reach {
namespace {

using examples::Block;
using examples::Reply;
using examples::Run;

constexpr std::chrono::minutes kLongestTrial{10};
/// Names lead to many examples that run nothing altered, so each takes this much of the budget.
constexpr int kCostOfGuess = 5;
constexpr std::size_t kMaxNamed = 5;
/// An accusation needs so many runs on each side: of one example, or one each of several.
constexpr std::size_t kRunsOfProof = 4;

struct Failed {
    const Block* block;
    Run run;
    std::set<std::size_t> alterations;
};

using Failures = std::vector<Failed*>;

/// The failures that are put down to one alteration.
struct Case {
    std::size_t alteration = 0;
    Failures untried;
    Failures standing;
    std::size_t runs = 0;  ///< Of each that stands.
};

std::ptrdiff_t nearness(const std::filesystem::path& one, const std::filesystem::path& other) {
    return std::distance(one.begin(), std::ranges::mismatch(one, other).in1);
}

/// An example that shares the imports of others would not miss it.
bool drops_an_import(const ChangedFile& file) {
    const auto target = [](const Import& import) { return std::tie(import.module, import.name); };
    return file.base && std::ranges::any_of(file.base->imports(), [&](const Import& old) {
               return std::ranges::count(file.head->imports(), target(old), target) <
                      std::ranges::count(file.base->imports(), target(old), target);
           });
}

class Trial {
public:
    Trial(const Reach& reach, const Change& change, const Runtime& runtime)
        : reach_(reach), change_(change), runtime_(runtime), causes_(change, runtime) {}

    examples::Results run() && {
        const auto done = load(nearest_places()).and_then([&] { return run_head(); });
        if (!done) results_.not_checked.push_back({"", done.error().message});
        std::vector<Case> cases = sorted_into_cases();
        prove(cases);
        for (const Case& each : cases) {
            if (!each.standing.empty()) results_.breakages.push_back(breakage_of(each));
        }
        if (left_ > 0) {
            results_.not_checked.push_back(
                {"",
                 {"reach.left", {{"count", std::to_string(left_)}, {"limit", std::to_string(budget())}}}});
        }
        return std::move(results_);
    }

private:
    [[nodiscard]] int budget() const { return change_.settings.examples.reach; }

    /// Each with its rank.
    std::map<Place, std::size_t> nearest_places() {
        Paths changed;
        for (const PathChange& each : change_.paths) changed.insert({each.path, each.base_path});
        std::vector<std::tuple<int, std::ptrdiff_t, int, Place>> ranked;
        for (const auto& [place, hit] : reach_.hits) {
            const std::string& source = reach_.alterations[*hit.alterations.begin()].base_path;
            if (!changed.contains(place.first))
                ranked.emplace_back(hit.distance, -nearness(place.first, source), hit.functions, place);
        }
        std::ranges::sort(ranked);
        std::map<Place, std::size_t> places;
        int spent = 0;
        for (const auto& [distance, far, functions, place] : ranked) {
            if (spent < budget()) places.emplace(place, places.size());
            spent += distance == 0 ? 1 : kCostOfGuess;
        }
        left_ = ranked.size() - places.size();
        return places;
    }

    Result<void> load(const std::map<Place, std::size_t>& places) {
        const Snapshot& files = change_.head->files();
        std::vector<std::string> paths;
        std::vector<Text> texts;
        for (const std::string& path : Paths(std::from_range, places | std::views::keys | std::views::keys)) {
            auto text = read_source(files, path);
            // A review of some paths does not list all that differs.
            if (!text || files.read(path) != change_.base->files().read(path)) continue;
            if (is_page(path)) {
                if (const auto page = load_page(files, path)) add_blocks(path, *page, places);
                continue;
            }
            paths.push_back(path);
            texts.push_back(*std::move(text));
        }
        return runtime_.parser.parse(std::move(texts)).transform([&](const std::vector<ModulePtr>& modules) {
            for (const auto& [path, module] : std::views::zip(paths, modules))
                add_blocks(path, module, places);
        });
    }

    void add_blocks(const std::string& path, const ModulePtr& module,
                    const std::map<Place, std::size_t>& places) {
        const examples::Conventions conventions = examples::conventions_of(change_, path);
        if (conventions.ignored) return;
        modules_.push_back(module);
        for (Block& block : examples::blocks_of(*change_.head, path, *module, conventions)) {
            auto place = places.find({path, block.from.name});
            if (place == places.end()) place = places.find({path, block.owner->name});
            if (place != places.end() && reach_.hit_on(block) != nullptr)
                blocks_.emplace(place->second, std::move(block));
        }
    }

    Result<void> run_head() {
        if (blocks_.empty()) return {};
        runtime_.progress({"reach.progress", {{"count", std::to_string(blocks_.size())}}});
        examples::Batch batch{.shares_imports = std::ranges::none_of(change_.files, drops_an_import),
                              .time_limit = kLongestTrial};
        for (const Block& block : blocks_ | std::views::values) batch.blocks.push_back(&block);
        return prober_.emplace(change_, runtime_).run_head(batch).transform([&](Reply reply) {
            prober_->keep_bytecode(reply);
            for (const Block* block : batch.blocks) {
                Run run = judged(*block, reply);
                const Hit& hit = *reach_.hit_on(*block);
                if (run.state == Run::State::Passed) ++results_.counts.passed;
                if (run.state == Run::State::NotChecked && !run.ignored) note_unchecked(*block, run.reason);
                if (run.state == Run::State::Failed)
                    failed_.emplace_back(block, std::move(run), hit.alterations);
            }
        });
    }

    /// Once for each reason, and not for a far guess.
    void note_unchecked(const Block& block, const Message& reason) {
        if (reach_.hit_on(block)->distance <= 1 &&
            !std::ranges::contains(results_.not_checked, reason, &NotChecked::reason))
            results_.not_checked.push_back({block.path, reason});
    }

    /// An import or a fixture that raises fails the example. What the machine lacks does not.
    [[nodiscard]] Run judged(const Block& block, Reply& reply) const {
        const examples::Loading& loading = reply.modules[block.path];
        Run run = reply.runs.at(block.id);
        if (loading.ignored || examples::is_skipped_whole(block, runtime_.host))
            return idle_run(block, Run::State::Skipped);
        if (loading.stop || (run.ignored && run.obstacle)) {
            const examples::Stop stop =
                loading.stop.value_or(examples::Stop{.error = run.obstacle.value_or({})});
            if (auto excuse = causes_.excuse_import(block.path, stop))
                return idle_run(block, Run::State::NotChecked, *std::move(excuse));
            run = idle_run(block, Run::State::Failed);
            run.stop = stop;
        } else if (run.state == Run::State::Failed) {
            if (auto excuse = causes_.excuse(block, run, loading))
                return idle_run(block, Run::State::NotChecked, *std::move(excuse));
        }
        return run;
    }

    /// A traceback names the alteration. Otherwise it is the one that explains the most failures.
    std::vector<Case> sorted_into_cases() {
        Failures rest;
        for (Failed& failed : failed_) {
            if (failed.run.stop) narrow(failed, failed.run.stop->error);
            rest.push_back(&failed);
        }
        std::vector<Case> cases;
        while (!rest.empty()) {
            std::vector<int> explained(reach_.alterations.size());
            for (const Failed* failed : rest) {
                for (const std::size_t index : failed->alterations) ++explained[index];
            }
            Case& each = cases.emplace_back(std::ranges::max_element(explained) - explained.begin());
            std::erase_if(rest, [&](Failed* failed) {
                if (failed->alterations.contains(each.alteration)) each.untried.push_back(failed);
                return failed->alterations.contains(each.alteration);
            });
        }
        return cases;
    }

    void narrow(Failed& failed, const examples::Exception& error) const {
        for (const auto& [index, altered] : std::views::enumerate(reach_.alterations)) {
            const std::string_view name =
                semantic::last_part(altered.name.empty() ? altered.symbol : altered.name);
            const bool is_missed = altered.removed && error.text.contains(fmt::format("{}'", name));
            const bool raised = !error.frames.empty() && error.frames.back().path == altered.path &&
                                error.frames.back().function == name;
            if (is_missed || raised) failed.alterations = {static_cast<std::size_t>(index)};
        }
    }

    /// The nearest few, then the rest if those failed at the base too, then again any that stand alone.
    void prove(std::vector<Case>& cases) {
        const auto try_next = [&](std::size_t most) {
            for (Case& each : cases) {
                if (!each.standing.empty()) continue;
                const auto end = each.untried.begin() + std::ssize(each.untried | std::views::take(most));
                each.standing.assign(each.untried.begin(), end);
                each.untried.erase(each.untried.begin(), end);
                each.runs = 0;
            }
            repeat(cases);
        };
        try_next(kMaxNamed);
        repeat(cases);
        try_next(failed_.size());
        repeat(cases);
    }

    /// Runs what lacks proof on both sides, under another hash seed than at first.
    void repeat(std::vector<Case>& cases) {
        std::deque<Block> copies;
        std::vector<Failed*> originals;
        examples::Batch batch{.hash_seed = 1, .time_limit = kLongestTrial};
        for (Case& each : cases) {
            if (each.standing.empty() || each.standing.size() * each.runs >= kRunsOfProof) continue;
            each.runs = each.runs > 0 ? kRunsOfProof : (kRunsOfProof - 1) / each.standing.size() + 1;
            for (Failed* failed : each.standing) {
                const bool gambles = examples::leaves_to_chance(*failed->block, failed->run);
                if (gambles) batch.generators[failed->block->path].insert_range(failed->run.generators);
                for (std::size_t turn = 0; turn < (gambles ? examples::kDraws : each.runs); ++turn) {
                    batch.blocks.push_back(&copies.emplace_back(*failed->block));
                    copies.back().id += fmt::format(":run {}", turn);
                    originals.push_back(failed);
                }
            }
        }
        if (copies.empty()) return;
        auto pending = std::async(std::launch::async, [&] { return prober_->run_base(batch); });
        Result<Reply> head = prober_->run_head(batch);
        Result<Reply> base = pending.get();
        for (const auto& [copy, failed] : std::views::zip(copies, originals)) {
            if (holds(copy, *failed, base, head)) continue;
            for (Case& each : cases) std::erase(each.standing, failed);
        }
    }

    bool holds(const Block& copy, Failed& failed, Result<Reply>& base, Result<Reply>& head) {
        const Run::State before = base ? judged(copy, *base).state : Run::State::NotChecked;
        const Run::State after = head ? judged(copy, *head).state : Run::State::NotChecked;
        const std::string name = copy.from.name.empty() ? copy.path : copy.from.name;
        if (before == Run::State::NotChecked || after == Run::State::NotChecked) {
            note_unchecked(copy, {"examples.base_not_run", {{"name", name}}});
            return false;
        }
        const std::string lack = examples::Causes::lack_of_runner(base->modules[copy.path]);
        if (!lack.empty() && copy.conventions->by_project && !copy.runner->host().is_null()) {
            failed.run.doubt = {"examples.label.stand_in", lack};
            results_.counts.stood_in_for.insert(lack);
        }
        return before == Run::State::Passed && after == Run::State::Failed;
    }

    examples::Breakage breakage_of(const Case& each) {
        const Alteration& altered = reach_.alterations[each.alteration];
        const auto& [block, run, alterations] = *each.standing.front();
        examples::Breakage breakage{.path = altered.path,
                                    .lines = altered.lines,
                                    .symbol = altered.symbol,
                                    .more = static_cast<int>(each.untried.size()),
                                    .run = run};
        if (altered.path.empty()) {
            breakage.path = block->path;
            breakage.lines = {block->lines.first, block->lines.first};
        }
        for (const Failed* failed : each.standing | std::views::take(kMaxNamed)) {
            const Block& broken = *failed->block;
            breakage.examples.push_back(fmt::format("{}:{}{}{}", broken.path, broken.lines.first,
                                                    broken.from.name.empty() ? "" : " ", broken.from.name));
        }
        breakage.more += static_cast<int>(each.standing.size() - breakage.examples.size());
        results_.counts.failed += static_cast<int>(each.standing.size());
        const auto wrong =
            std::ranges::find_if(run.steps, [](const auto& step) { return step.got.has_value(); });
        if (wrong != run.steps.end() || std::ranges::any_of(run.steps, &examples::Step::ran)) {
            const std::size_t index = wrong != run.steps.end() ? wrong - run.steps.begin()
                                      : run.stop               ? block->statement_at(run.stop->line)
                                                               : 0;
            breakage.statement = block->source_text(block->statements[index]);
            breakage.shown = block->shown_text(block->statements[index]);
        }
        return breakage;
    }

    const Reach& reach_;
    const Change& change_;
    const Runtime& runtime_;
    examples::Causes causes_;
    std::optional<examples::Prober> prober_;
    std::vector<ModulePtr> modules_;            // which the blocks point into
    std::multimap<std::size_t, Block> blocks_;  // by rank
    std::deque<Failed> failed_;
    std::size_t left_ = 0;
    examples::Results results_;
};

}  // namespace

examples::Results try_elsewhere(const Reach& reach, const Change& change, const Runtime& runtime) {
    return Trial(reach, change, runtime).run();
}

void merge(examples::Results& results, examples::Results elsewhere) {
    for (examples::Breakage& breakage : elsewhere.breakages) {
        const auto is_the_same = [&](const examples::BrokenImport& broken) {
            return breakage.run.stop && breakage.run.stop->error.text == broken.stop.error.text;
        };
        if (std::ranges::none_of(results.broken_imports, is_the_same))
            results.breakages.push_back(std::move(breakage));
    }
    for (NotChecked& entry : elsewhere.not_checked) {
        if (!std::ranges::contains(results.not_checked, entry.reason, &NotChecked::reason))
            results.not_checked.push_back(std::move(entry));
    }
    results.counts.passed += elsewhere.counts.passed;
    results.counts.failed += elsewhere.counts.failed;
    results.counts.stood_in_for.merge(elsewhere.counts.stood_in_for);
}

std::vector<examples::Breakage> carried_over(std::vector<examples::Breakage> breakages, const Change& fixed) {
    if (breakages.empty()) return breakages;
    const std::vector<Alteration> alterations = alterations_of(fixed);
    std::erase_if(breakages, [&](examples::Breakage& breakage) {
        const auto altered = std::ranges::find(alterations, breakage.symbol, &Alteration::symbol);
        if (altered != alterations.end() && !altered->path.empty()) breakage.lines = altered->lines;
        return altered == alterations.end();
    });
    return breakages;
}

}  // namespace docent::checks::reach
