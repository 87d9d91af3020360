#include "checks/examples/baseline.hpp"

#include <algorithm>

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
                               {"examples.base_not_run", {{"name", block->owner->name}}});
            } else {
                compare(*block, run, *old);
            }
        }
        std::erase_if(failed, [&](const Block* block) { return !is_blamed_for_chance(runs.at(block->id)); });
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
