#include "checks/examples/chance.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::checks::examples {

bool leaves_to_chance(const Block& block, const Run& run) {
    static const RE2 seeding(R"(seed\w*\s*[(=]\s*\d)");
    return run.used_chance && !RE2::PartialMatch(block.runnable_text(), seeding);
}

std::vector<std::vector<Run>> draw_again(const std::vector<Gamble>& gambles,
                                         const std::vector<const Block*>& first_batch, const Prober& prober,
                                         Prober::Side side) {
    std::vector<std::vector<Run>> runs(gambles.size());
    if (gambles.empty()) return runs;
    std::deque<Block> copies;
    Batch batch{.preload_for = first_batch, .shares_imports = true};
    for (const auto& [block, first, draws] : gambles) {
        batch.generators[block->path].insert_range(first->generators);
        for (int draw = 1; draw <= draws; ++draw) {
            batch.blocks.push_back(&copies.emplace_back(*block));
            copies.back().id = fmt::format("{}:draw {}", block->id, draw);
        }
    }
    Result<Reply> reply = (prober.*side)(batch);
    if (!reply) return runs;
    auto copy = copies.begin();
    for (auto&& [gamble, its_runs] : std::views::zip(gambles, runs)) {
        while (std::ssize(its_runs) < gamble.draws) its_runs.push_back(std::move(reply->runs.at(copy++->id)));
    }
    return runs;
}

void withdraw_varying(Run& run, Message reason) {
    if (std::ranges::none_of(run.steps, [](const Step& step) { return step.got && step.varies; })) return;
    for (Step& step : run.steps) {
        if (step.varies) step.got.reset();
    }
    if (!run.stop && !run.has_mismatch()) run.state = Run::State::NotChecked;
    run.reason = std::move(reason);
}

void excuse_shared_streams(const std::vector<const Block*>& blocks, const Prober& prober,
                           std::map<std::string, Run>& runs) {
    const Run unmarked;  // With no marks to match, every generator gets a new seed.
    std::vector<Gamble> gambles;
    for (const Block* block : blocks) {
        const Run& run = runs.at(block->id);
        if (block->edited && run.seeded_on_import && leaves_to_chance(*block, run) &&
            std::ranges::none_of(run.steps, &Step::varies))
            gambles.push_back({block, &unmarked});
    }
    for (const auto& [gamble, draws] :
         std::views::zip(gambles, draw_again(gambles, blocks, prober, &Prober::run_head))) {
        Run& run = runs.at(gamble.block->id);
        for (const Run& draw : draws) {
            for (auto&& [step, other] : std::views::zip(run.steps, draw.steps))
                step.varies |= step.differs_from(other);
        }
        withdraw_varying(run, {"examples.shared_stream", {{"name", gamble.block->from.name}}});
    }
}

}  // namespace docent::checks::examples
