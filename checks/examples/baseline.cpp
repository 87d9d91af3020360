#include "checks/examples/baseline.hpp"

#include <algorithm>

#include "checks/examples/chance.hpp"

namespace docent::checks::examples {
namespace {

/// An unedited block has the same statements in both versions, so their steps pair up.
void compare(const Block& block, Run& run, const Run& old) {
    const std::size_t old_end = old.stop ? block.before->statement_at(old.stop->line) : old.steps.size();
    const auto failed_before = [&](std::size_t index) {
        return index >= old_end || !old.steps[index].ran || old.steps[index].got.has_value();
    };
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        if (run.steps[index].got && failed_before(index)) run.steps[index].preexisting = true;
    }
    if (run.stop && failed_before(block.statement_at(run.stop->line))) run.stop->preexisting = true;
}

/// Whether a failure that comes and goes is still laid to the change. The base may have passed by luck.
bool is_blamed_for_chance(const Run& run) {
    return (run.stop && run.stop->varies && !run.stop->preexisting) ||
           std::ranges::any_of(run.steps,
                               [](const Step& step) { return step.got && step.varies && !step.preexisting; });
}

/// For blocks that draw random numbers at the base too, where one pass proves little. A failure stays the
/// change's only if the base passes every draw and the head none.
void weigh_chance(const std::vector<const Block*>& blocks, const Reply& base, const Prober& prober,
                  Runs& runs) {
    std::vector<const Block*> blamed;
    std::vector<const Block*> first_batch;
    std::vector<Gamble> gambles;
    for (const Block* block : blocks) {
        first_batch.push_back(block->before.get());
        const Run& old = base.runs.at(block->before->id);
        if (!runs.at(block->id).is_blamed() || !leaves_to_chance(*block->before, old)) continue;
        blamed.push_back(block);
        gambles.push_back({block->before.get(), &old});
    }
    for (const auto& [block, draws] :
         std::views::zip(blamed, draw_again(gambles, first_batch, prober, &Prober::run_base))) {
        Run& run = runs.at(block->id);
        for (const Run& old : draws) {
            if (old.state != Run::State::NotChecked) compare(*block, run, old);
        }
        if (run.is_blamed() && run.passed_again) {
            run = idle_run(*block, Run::State::NotChecked,
                           {"examples.fails_by_chance", {{"name", block->from.name}}});
        }
    }
}

/// The base's statement for one whose paragraph of prompts the change did not touch.
std::optional<std::size_t> untouched_twin(const Block& block, std::size_t index, const ChangedFile& file) {
    const std::vector<Statement>& statements = block.statements;
    std::size_t first = index;
    std::size_t last = index;
    while (first > 0 && statements[first - 1].end == statements[first].first) --first;
    while (last + 1 < statements.size() && statements[last].end == statements[last + 1].first) ++last;
    if (file.touched(block.lines_of(statements[first].first, statements[last].end))) return std::nullopt;
    const std::optional<int> line = file.base_line(block.text[statements[index].first].span.begin.line);
    for (std::size_t twin = 0; twin < block.before->statements.size(); ++twin) {
        const Statement& old = block.before->statements[twin];
        const bool same_output = block.before->shown_text(old) == block.shown_text(statements[index]);
        if (block.before->text[old.first].span.begin.line == line && same_output) return twin;
    }
    return std::nullopt;
}

/// The failed statements that have such a twin, each with it.
std::map<std::size_t, std::size_t> untouched_failures(const Block& block, const Run& run,
                                                      const ChangedFile& file) {
    std::map<std::size_t, std::size_t> twins;
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        if (!run.steps[index].got && !(run.stop && block.statement_at(run.stop->line) == index)) continue;
        if (const auto twin = untouched_twin(block, index, file)) twins[index] = *twin;
    }
    return twins;
}

}  // namespace

void find_preexisting(const std::vector<const Block*>& blocks, const Prober& prober, Runs& runs) {
    std::vector<const Block*> failed = blocks;
    std::erase_if(failed, [&](const Block* block) {
        const Run& run = runs.at(block->id);
        return block->edited || (!run.stop && !run.has_mismatch());
    });
    for (int seed = 0; seed < kHashSeeds && !failed.empty(); ++seed) {
        Batch batch{.hash_seed = seed};
        for (const Block* block : failed) batch.blocks.push_back(block->before.get());
        const Result<Reply> reply = prober.run_base(batch);
        for (const Block* block : failed) {
            Run& run = runs.at(block->id);
            const Run* old = reply ? &reply->runs.at(block->before->id) : nullptr;
            if (old == nullptr || old->state == Run::State::NotChecked) {
                run = idle_run(*block, Run::State::NotChecked,
                               {"examples.base_not_run", {{"name", block->from.name}}});
            } else {
                compare(*block, run, *old);
            }
        }
        if (seed == 0 && reply) weigh_chance(failed, *reply, prober, runs);
        std::erase_if(failed, [&](const Block* block) { return !is_blamed_for_chance(runs.at(block->id)); });
    }
}

void find_preexisting_in_edited(const std::vector<const Block*>& blocks, const Change& change,
                                const Prober& prober, Runs& runs) {
    std::map<const Block*, std::map<std::size_t, std::size_t>> doubts;
    Batch batch;
    for (const Block* block : blocks) {
        const bool is_run = !block->conventions->guessed || block->conventions->by_project;
        if (!block->edited || !block->before || (!is_run && block->from.kind != Source::Kind::Page)) continue;
        auto twins = untouched_failures(*block, runs.at(block->id), *change.find(block->path));
        if (twins.empty()) continue;
        doubts[block] = std::move(twins);
        batch.blocks.push_back(block->before.get());
    }
    if (doubts.empty()) return;
    const Result<Reply> reply = prober.run_base(batch);
    if (!reply) return;
    for (const auto& [block, twins] : doubts) {
        Run& run = runs.at(block->id);
        const Run& old = reply->runs.at(block->before->id);
        for (const auto& [index, twin] : twins) {
            Step& step = run.steps[index];
            step.preexisting =
                step.got && old.steps[twin].got && (step.varies || step.got == old.steps[twin].got);
            if (run.stop && old.stop && block->statement_at(run.stop->line) == index) {
                run.stop->preexisting = block->before->statement_at(old.stop->line) == twin &&
                                        old.stop->error.text == run.stop->error.text;
            }
        }
    }
}

std::set<std::string> importable_at_base(const std::set<std::string>& paths, const Change& change,
                                         const Prober& prober) {
    std::map<std::string, std::string> head_paths;
    Batch batch;
    for (const std::string& path : paths) {
        const ChangedFile* file = change.find(path);
        if (file == nullptr || !file->base) continue;
        batch.modules.insert(file->base_path);
        head_paths[file->base_path] = path;
    }
    std::set<std::string> importable;
    if (batch.modules.empty()) return importable;
    for (const auto& [path, loading] : prober.run_base(batch).value_or(Reply{}).modules) {
        if (!loading.stop && head_paths.contains(path)) importable.insert(head_paths[path]);
    }
    return importable;
}

}  // namespace docent::checks::examples
