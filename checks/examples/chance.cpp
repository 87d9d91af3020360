#include "checks/examples/chance.hpp"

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
    Batch batch{.preload_for = first_batch};
    for (const auto& [block, first] : gambles) {
        batch.generators[block->path].insert_range(first->generators);
        for (int draw = 1; draw <= kDraws; ++draw) {
            batch.blocks.push_back(&copies.emplace_back(*block));
            copies.back().id = fmt::format("{}:draw {}", block->id, draw);
        }
    }
    Result<Reply> reply = (prober.*side)(batch);
    if (!reply) return runs;
    for (std::size_t index = 0; index < copies.size(); ++index)
        runs[index / kDraws].push_back(std::move(reply->runs.at(copies[index].id)));
    return runs;
}

}  // namespace docent::checks::examples
