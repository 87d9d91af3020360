// Runs the selected blocks, and works out whose fault each failure is.
#include <algorithm>

#include "checks/examples/baseline.hpp"
#include "checks/examples/calibration.hpp"
#include "checks/examples/causes.hpp"
#include "checks/examples/chance.hpp"
#include "checks/examples/company.hpp"
#include "checks/examples/examples.hpp"
#include "checks/examples/selection.hpp"
#include "checks/examples/tally.hpp"
#include "checks/examples/variation.hpp"
#include "checks/model/preset.hpp"

namespace docent::checks::examples {
namespace {

/// Exceptions that come from how code is written, and not from the files or the machine around it.
bool is_coding_error(const Exception& error) {
    return std::ranges::any_of(std::array{"NameError", "TypeError", "AttributeError", "ImportError",
                                          "SyntaxError", "ArithmeticError"},
                               [&](const char* kind) { return error.kinds.contains(kind); });
}

Message import_failure(const Stop& stop) {
    if (stop.kind == Stop::Kind::Timeout) return {"examples.import_timed_out"};
    return {"examples.import_failed",
            {{"error", stop.kind == Stop::Kind::Raised ? stop.error.text : stop.detail}}};
}

bool may_have_suffered(const Run& run, bool shared_a_fork) {
    if (run.state != Run::State::Failed)
        return (shared_a_fork && run.state == Run::State::NotChecked) || run.obstacle;
    if (run.stop && run.stop->error.kinds.contains("ModuleNotFoundError")) return false;
    if (shared_a_fork) return true;
    // Through a file or a port, which explains neither a slip nor a random number.
    return run.stop ? run.stop->kind == Stop::Kind::Raised && !is_coding_error(run.stop->error)
                    : !run.used_chance;
}

class Session {
public:
    Session(const Change& change, const Catalogue& catalogue, const Runtime& runtime)
        : change_(change),
          catalogue_(catalogue),
          conventions_(catalogue.conventions),
          runtime_(runtime),
          causes_(change, runtime),
          prober_(change, runtime) {
        for (const ChangedFile& file : change.files) results_.sources[file.path] = file.head;
    }

    Results run(const Results* earlier) && {
        if (earlier != nullptr && !has_same_code(*earlier)) earlier = nullptr;
        const bool is_audit = change_.mode == Mode::Audit;
        Batch batch{.shares_imports = is_audit, .shares_forks = is_audit};
        for (const Block* block : selected_blocks(catalogue_)) {
            const Run* known = earlier != nullptr ? earlier->run_of(*block) : nullptr;
            if (conventions_.bad_statements && block->is_docstring_session() &&
                has_bad_statement(*block, conventions_)) {
                results_.runs[block->id] = idle_run(*block, Run::State::Refused);
            } else if (known != nullptr && !block->shares_names && known->text == block->runnable_text()) {
                results_.runs[block->id] = *known;
            } else {
                batch.blocks.push_back(block);
            }
        }
        blocks_ = batch.blocks;
        std::deque<Block> for_stubs;
        if (earlier != nullptr) {
            results_.observed = earlier->observed;
            results_.vocabulary = earlier->vocabulary;
        } else {
            add_changed_code(change_, catalogue_, batch);
            for_stubs = add_stubbed_code(change_, batch);
        }
        if (!batch.blocks.empty() || !batch.modules.empty()) run_batch(batch);
        sum_up();
        return std::move(results_);
    }

private:
    [[nodiscard]] bool has_same_code(const Results& earlier) const {
        return earlier.broken_imports.empty() &&
               std::ranges::all_of(change_.files, [&](const ChangedFile& file) {
                   const auto found = earlier.sources.find(file.path);
                   return found != earlier.sources.end() && !code_differs(found->second, file.head);
               });
    }

    void run_batch(const Batch& batch) {
        if (!blocks_.empty())
            runtime_.progress({"examples.progress", {{"count", std::to_string(blocks_.size())}}});
        Result<Reply> reply = prober_.run_head(batch);
        if (!reply) {
            for (const Block* block : blocks_) {
                results_.runs[block->id] = idle_run(*block, Run::State::NotChecked, reply.error().message);
            }
            return;
        }
        prober_.keep_bytecode(*reply);
        results_.observed.merge(reply->observed);
        results_.vocabulary = reply->vocabulary;
        results_.executed_on_import = std::move(reply->executed_on_import);
        if (blocks_.size() > 1) try_alone(batch, *reply);
        try_company(*reply);
        const std::map<std::string, Message> excused = judge_imports(*reply);
        for (const Block* block : blocks_) {
            const auto excuse = excused.find(block->path);
            results_.runs[block->id] =
                settle(*block, std::move(reply->runs.at(block->id)), reply->modules[block->path],
                       excuse == excused.end() ? nullptr : &excuse->second);
        }
        const bool strict = values_of(change_.settings.preset).strict;
        find_variation(blocks_, prober_, strict || !change_.settings.enable.empty(), results_.runs);
        if (!conventions_.code_blocks_only && !conventions_.setup.contains("seed"))
            excuse_shared_streams(blocks_, prober_, results_.runs);
        find_preexisting(blocks_, prober_, results_.runs);
        if (!values_of(change_.settings.preset).own_runner) {
            find_preexisting_in_edited(blocks_, change_, prober_, results_.runs);
            calibrate(blocks_, change_, causes_, prober_, results_.runs);
        }
        if (strict) find_needless_seeds(blocks_, prober_, results_.runs);
    }

    /// What did not pass beside other examples, or after them, may have suffered from them.
    void try_alone(const Batch& first, Reply& reply) {
        const auto shared_a_fork = [&](const Block* block) {
            return first.shares_forks && !block->runner->host().is_null();
        };
        Batch batch{.one_at_a_time = true};
        for (const Block* block : blocks_) {
            if (!reply.modules[block->path].ignored &&
                may_have_suffered(reply.runs.at(block->id), shared_a_fork(block)))
                batch.blocks.push_back(block);
        }
        if (batch.blocks.empty()) return;
        Result<Reply> again = prober_.run_head(batch);
        if (!again) return;
        for (const Block* block : batch.blocks) {
            Run& run = again->runs.at(block->id);
            // With a fork of its own, it can only have met a block that ran at the same time.
            if (run.state == Run::State::Passed && !shared_a_fork(block)) prober_.keep_apart();
            if (run.state == Run::State::Passed || shared_a_fork(block))
                reply.runs.at(block->id) = std::move(run);
        }
        for (auto& [path, loading] : again->modules) reply.modules[path] = std::move(loading);
    }

    /// The project runs its examples in one process, where one may rely on what another left behind.
    void try_company(Reply& reply) {
        Batch batch{.in_company = true};
        for (const Block* block : blocks_) {
            const Run& run = reply.runs.at(block->id);
            const bool raised = run.stop && run.stop->kind == Stop::Kind::Raised;
            if (has_company(*block) && (run.stop ? raised : run.has_mismatch() && !run.used_chance) &&
                !causes_.excuse(*block, run, reply.modules[block->path]))
                batch.blocks.push_back(block);
        }
        if (batch.blocks.empty()) return;
        Result<Reply> again = prober_.run_head(batch);
        if (!again) return;
        for (const Block* block : batch.blocks) {
            Run& run = reply.runs.at(block->id);
            Run& other = again->runs.at(block->id);
            const bool same_end = run.stop.has_value() == other.stop.has_value() &&
                                  (!run.stop || run.stop->line == other.stop->line);
            if (other.state == Run::State::NotChecked ||
                (same_end && std::ranges::equal(run.steps, other.steps, {}, &Step::got, &Step::got)))
                continue;
            run = std::move(other);
            prober_.keep_company(block->path);
        }
    }

    /// Records the imports that the change broke. Returns why each other failed import is not its fault.
    std::map<std::string, Message> judge_imports(const Reply& reply) {
        std::map<std::string, Message> excused;
        std::set<std::string> suspect;
        for (const auto& [path, loading] : reply.modules) {
            if (!loading.stop || change_.find(path) == nullptr) continue;
            if (auto excuse = causes_.excuse_import(path, *loading.stop)) {
                excused[path] = *std::move(excuse);
            } else {
                suspect.insert(path);
            }
        }
        const std::set<std::string> worked = importable_at_base(suspect, change_, prober_);
        for (const std::string& path : suspect) {
            const Stop& stop = *reply.modules.at(path).stop;
            if (worked.contains(path) ||
                (causes_.raised_by_change(stop.error) && is_coding_error(stop.error))) {
                results_.broken_imports.push_back({path, stop});
            } else {
                excused[path] = import_failure(stop);
            }
        }
        return excused;
    }

    [[nodiscard]] Run settle(const Block& block, Run run, const Loading& loading,
                             const Message* import_excuse) const {
        if (loading.ignored) {
            run = idle_run(block, Run::State::Skipped);
            run.ignored = true;
        } else if (loading.stop && is_skipped_whole(block, runtime_.host)) {
            run = idle_run(block, Run::State::Skipped);
        } else if (loading.stop) {
            run = import_excuse != nullptr ? idle_run(block, Run::State::NotChecked, *import_excuse)
                                           : idle_run(block, Run::State::Failed);
        } else if (run.obstacle && (run.ignored || run.state == Run::State::Failed)) {
            const Exception obstacle = *run.obstacle;
            run = idle_run(block, Run::State::NotChecked, causes_.excuse_setup(block.path, obstacle));
            run.obstacle = obstacle;
            run.ignored = true;
        } else if (run.state == Run::State::Failed) {
            if (auto excuse = causes_.excuse(block, run, loading)) withdraw(run, *std::move(excuse), loading);
        }
        if (loading.setup_error || loading.without_fixtures) run.unbound.reset();
        if (!block.enforced) return settle_unasked(block, std::move(run));
        const std::string lack = Causes::lack_of_runner(loading);
        // pytest cannot collect a file with an example that doctest cannot read.
        const bool is_the_cause =
            run.stop && run.stop->kind == Stop::Kind::Malformed && loading.missing.empty();
        if (!lack.empty() && !is_the_cause && block.conventions->by_project &&
            !block.runner->host().is_null())
            run.doubt = {"examples.label.stand_in", lack};
        return run;
    }

    /// A page that nothing runs may show what no reader can run either, so only plain slips count there.
    [[nodiscard]] Run settle_unasked(const Block& block, Run run) const {
        const std::string name = run.stop ? undefined_name(run.stop->error) : "";
        const bool is_slip =
            run.stop && is_coding_error(run.stop->error) &&
            (name.empty() || !seems_to_bind(change_.find(block.path)->head->text().str(), name));
        if (run.state == Run::State::NotChecked || (run.stop && !is_slip)) {
            run = idle_run(block, Run::State::Skipped);
            run.ignored = true;
        }
        run.reason = {};
        run.doubt = {"examples.label.page_not_run", "examples: {pages: [" + block.path + "]}"};
        return run;
    }

    /// A mismatch above the statement that could not run still stands, if the set-up was whole.
    static void withdraw(Run& run, Message excuse, const Loading& loading) {
        run.stop.reset();
        if (loading.setup_error) std::ranges::fill(run.steps, Step{});
        if (!run.has_mismatch()) run.state = Run::State::NotChecked;
        run.reason = std::move(excuse);
    }

    void sum_up() {
        std::set<std::string> told;  // errors that get a remark, so their consequences need none
        for (const auto& [id, run] : results_.runs) {
            if (run.stop && !run.stop->preexisting) told.insert(run.stop->error.text);
        }
        for (const Block& block : catalogue_.blocks) {
            if (block.statements.empty() && block.selected() && conventions_.code_blocks_only)
                tally(results_.counts, {block.id, block.path, ExampleOutcome::State::Failed});
            const Run* run = results_.run_of(block);
            if (run == nullptr || block.statements.empty()) continue;
            const NotChecked unchecked{block.path, run->reason};
            if (run->doubt && run->doubt->label == "examples.label.stand_in")
                results_.counts.stood_in_for.insert(run->doubt->text);
            const bool is_told = run->obstacle && told.contains(run->obstacle->text);
            if (!run->reason.key.empty() && !is_told && block.enforced &&
                !std::ranges::contains(results_.not_checked, unchecked)) {
                results_.not_checked.push_back(unchecked);
            }
            count(block, *run);
        }
    }

    void count(const Block& block, const Run& run) {
        ExampleOutcome outcome{
            .id = block.id, .path = block.path, .lacking = unmet_capabilities(block, runtime_.host)};
        if (run.state == Run::State::Failed || run.state == Run::State::Refused ||
            (block.code->error() && run.state == Run::State::Skipped && !run.ignored)) {
            outcome.state = ExampleOutcome::State::Failed;
        } else if (run.state != Run::State::NotChecked) {
            outcome.state = run.state == Run::State::Passed ? ExampleOutcome::State::Passed
                                                            : ExampleOutcome::State::Skipped;
        }
        for (const auto& [statement, step] : std::views::zip(block.statements, run.steps)) {
            if (!step.ran) continue;
            const LineRange lines = block.lines_of(statement.first, statement.end);
            outcome.ran.append_range(std::views::iota(lines.first, lines.last + 1));
        }
        tally(results_.counts, std::move(outcome));
    }

    const Change& change_;
    const Catalogue& catalogue_;
    const Conventions& conventions_;
    const Runtime& runtime_;
    Causes causes_;
    Prober prober_;
    std::vector<const Block*> blocks_;  // those whose results are not known from `earlier`
    Results results_;
};

}  // namespace

Results run(const Change& change, const Catalogue& catalogue, const Runtime& runtime,
            const Results* earlier) {
    return Session(change, catalogue, runtime).run(earlier);
}

}  // namespace docent::checks::examples
