#include "checks/examples/variation.hpp"

#include <algorithm>
#include <deque>
#include <future>

#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/chance.hpp"
#include "checks/examples/names.hpp"

namespace docent::checks::examples {
namespace {

std::string_view output_in_question(const Step& step) {
    if (step.got) return *step.got;
    return step.has_unshown_output() ? step.printed : std::string_view();
}

bool is_in_doubt(const Block& block, const Run& run, bool unshown_too) {
    if (run.stop && run.stop->kind != Stop::Kind::Raised) return false;
    if (run.has_mismatch() || (run.stop && !block.edited)) return true;
    const bool is_conversion = !block.text[block.statements.front().first].verbatim;
    return block.edited && (unshown_too || is_conversion) &&
           std::ranges::any_of(run.steps, &Step::has_unshown_output);
}

/// Only the hashes of strings and of what holds them change with the seed, so numbers keep their order.
/// Constants are no strings, nor is the name in `Point(` or `x=`.
bool may_follow_set_order(const Run& run) {
    static const RE2 word(R"(([\pL_][\pL\pN_]*[(=]?|'\d+'))");
    static const RE2 no_string(R"(True|False|None|.*[(=])");
    return std::ranges::any_of(run.steps, [](const Step& step) {
        std::string_view text = step.varies ? "" : output_in_question(step);
        for (std::string each; RE2::FindAndConsume(&text, word, &each);) {
            if (!RE2::FullMatch(each, no_string)) return true;
        }
        return false;
    });
}

void compare(Run& run, const Run& again) {
    if (again.state == Run::State::NotChecked) return;
    run.passed_again |= again.state == Run::State::Passed;
    run.seeded_on_import |=
        std::ranges::find_first_of(run.generators, again.generators) != run.generators.end();
    if (run.stop && !again.stop) run.stop->varies = true;
    for (auto&& [step, other] : std::views::zip(run.steps, again.steps)) {
        if (step.differs_from(other)) step.varies = true;
    }
}

/// As `compare`, and if the block was edited, a mismatch in the other run is its own too.
void compare_and_adopt(const Block& block, Run& run, const Run& again) {
    if (again.stop) return;
    compare(run, again);
    if (!block.edited) return;
    for (auto&& [step, other] : std::views::zip(run.steps, again.steps)) {
        if (!step.got) step.got = other.got;
    }
    if (run.has_mismatch()) run.state = Run::State::Failed;
}

/// Runs under these hash seeds, side by side.
std::vector<Reply> replies_under(const std::vector<const Block*>& blocks, int first, int last,
                                 const Prober& prober) {
    std::vector<std::future<Result<Reply>>> replies;
    for (int seed = first; seed <= last; ++seed) {
        replies.push_back(std::async(std::launch::async, [&, seed] {
            return prober.run_head({.blocks = blocks, .hash_seed = seed});
        }));
    }
    std::vector<Reply> answered;
    for (auto& pending : replies) {
        if (Result<Reply> reply = pending.get()) answered.push_back(*std::move(reply));
    }
    return answered;
}

void repeat(const std::vector<const Block*>& blocks, int first, int last, const Prober& prober, Runs& runs) {
    for (const Reply& reply : replies_under(blocks, first, last, prober)) {
        for (const Block* block : blocks) compare(runs.at(block->id), reply.runs.at(block->id));
    }
}

/// Whether the runs so far may have agreed by luck, as two coin tosses do.
bool may_be_lucky(const Block& block, const Run& run) {
    if (!leaves_to_chance(block, run)) return false;
    if (!block.edited) return is_in_doubt(block, run, false) && !run.passed_again;
    // One that was too slow to trace is not worth ten more runs while it passes.
    if (run.stop || (!run.traced && !run.has_mismatch())) return false;
    const auto is_settled = [](const Step& step) { return step.got && step.varies; };
    const auto has_output = [](const Step& step) { return step.compared || !step.printed.empty(); };
    return std::ranges::any_of(run.steps, has_output) && std::ranges::none_of(run.steps, is_settled);
}

/// Whether a further draw showed what `run` does not record yet.
bool is_news(const Block& block, const Run& run, const Run& draw) {
    if (draw.stop) return false;
    if (!block.edited && draw.state == Run::State::Passed) return !run.passed_again;
    return std::ranges::any_of(std::views::zip(run.steps, draw.steps), [&](const auto& pair) {
        const auto& [step, other] = pair;
        return step.differs_from(other) && (!step.varies || (block.edited && other.got && !step.got));
    });
}

/// Cheap draws find the blocks whose result depends on chance, and imports of their own confirm it.
void try_luck(const std::vector<const Block*>& blocks, const Prober& prober, Runs& runs) {
    std::vector<Gamble> gambles;
    for (const Block* block : blocks) {
        const Run& run = runs.at(block->id);
        const bool is_routine = prober.is_auditing() && run.state == Run::State::Passed;
        if (may_be_lucky(*block, run)) gambles.push_back({block, &run, is_routine ? kFewDraws : kDraws});
    }
    const auto draws = draw_again(gambles, blocks, prober, &Prober::run_head);
    for (int seed = kHashSeeds; seed < kHashSeeds + kDraws; seed += 2) {
        std::vector<const Block*> unconfirmed;
        for (const auto& [gamble, its_draws] : std::views::zip(gambles, draws)) {
            const Run& run = runs.at(gamble.block->id);
            const auto shows_more = [&](const Run& draw) { return is_news(*gamble.block, run, draw); };
            if (may_be_lucky(*gamble.block, run) && std::ranges::any_of(its_draws, shows_more))
                unconfirmed.push_back(gamble.block);
        }
        if (unconfirmed.empty()) return;
        for (const Reply& reply : replies_under(unconfirmed, seed, seed + 1, prober)) {
            for (const Block* block : unconfirmed)
                compare_and_adopt(*block, runs.at(block->id), reply.runs.at(block->id));
        }
    }
}

Block reseeded(const Block& block, int attempt) {
    Block variant = block;
    variant.as_in_file = false;
    variant.id = fmt::format("{}:seed {}", block.id, attempt);
    for (const Node* seed : seeds_in(*block.code)) {
        Line& line = variant.text[block.statements[block.statement_at(seed->span.begin)].first];
        static const RE2 number(R"((seed\w*\(\s*)\d+)");
        RE2::Replace(&line.text, number, fmt::format("\\1 {}", 7919 * attempt));
    }
    return variant;
}

/// Keeps the blocks that pass in each of these attempts.
void keep_passing(std::vector<const Block*>& blocks, int first, int last, const Prober& prober) {
    if (blocks.empty()) return;
    std::deque<Block> variants;
    std::multimap<const Block*, std::string> ids;
    Batch batch;
    for (const Block* block : blocks) {
        for (int attempt = first; attempt <= last; ++attempt) {
            batch.blocks.push_back(&variants.emplace_back(reseeded(*block, attempt)));
            ids.emplace(block, variants.back().id);
        }
    }
    const Result<Reply> reply = prober.run_head(batch);
    for (const auto& [block, id] : ids) {
        const Run* run = reply ? &reply->runs.at(id) : nullptr;
        if (run == nullptr || run->state != Run::State::Passed || run->text == block->runnable_text()) {
            std::erase(blocks, block);
        }
    }
}

}  // namespace

void find_variation(const std::vector<const Block*>& blocks, const Prober& prober, bool unshown_too,
                    Runs& runs) {
    std::vector<const Block*> doubtful = blocks;
    std::erase_if(doubtful,
                  [&](const Block* block) { return !is_in_doubt(*block, runs.at(block->id), unshown_too); });
    if (!doubtful.empty()) repeat(doubtful, 1, 1, prober, runs);
    for (int seed = 2; seed < kHashSeeds; seed += 2) {
        std::erase_if(doubtful,
                      [&](const Block* block) { return !may_follow_set_order(runs.at(block->id)); });
        if (!doubtful.empty()) repeat(doubtful, seed, seed + 1, prober, runs);
    }
    try_luck(blocks, prober, runs);
}

void find_needless_seeds(const std::vector<const Block*>& blocks, const Prober& prober, Runs& runs) {
    std::vector<const Block*> seeded = blocks;
    std::erase_if(seeded, [&](const Block* block) {
        const Run& run = runs.at(block->id);
        if (!block->edited || run.state != Run::State::Passed || seeds_in(*block->code).empty()) return true;
        // What is skipped here, or printed and not yet shown, may well need the seed.
        return std::ranges::any_of(std::views::zip(block->statements, run.steps), [](const auto& pair) {
            const auto& [statement, step] = pair;
            return statement.has_code && (!step.ran || step.has_unshown_output());
        });
    });
    keep_passing(seeded, 1, 1, prober);
    keep_passing(seeded, 2, kDraws, prober);
    for (const Block* block : seeded) runs.at(block->id).seed_is_needless = true;
}

}  // namespace docent::checks::examples
