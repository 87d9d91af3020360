#include "checks/examples/calibration.hpp"

#include <algorithm>

#include "checks/examples/company.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks::examples {
namespace {

constexpr std::size_t kEnoughNeighbours = 3;
constexpr std::size_t kMaxNeighbours = 12;
constexpr int kMaxOtherFiles = 3;

bool is_suspect(const Block& block, const Run& run) {
    if (run.state != Run::State::Failed || run.doubt || !block.enforced) return false;
    if (!run.stop && !run.has_mismatch()) return false;
    // No set-up mends code that does not parse.
    if (run.stop && (run.stop->kind == Stop::Kind::Malformed || run.stop->error.type == "SyntaxError"))
        return false;
    if (!block.conventions->by_project) return block.edited && block.conventions->guessed && run.is_blamed();
    return block.edited ? run.is_blamed() || run.stop : !run.is_blamed();
}

/// The base's blocks that the change left alone, the nearest to a line first.
std::vector<Block> neighbours_in(const ChangedFile& file, const Block& suspect, const Change& change) {
    if (!file.base) return {};
    std::vector<Block> blocks = blocks_of(*change.base, file.base_path, *file.base, *suspect.conventions);
    std::erase_if(blocks, [&](const Block& block) {
        const auto first = file.head_line(block.lines.first);
        const auto last = file.head_line(block.lines.last);
        return block.statements.empty() || block.is_setup || !block.enforced || !first || !last ||
               file.touched({*first, *last}) || (suspect.edited && suspect.lines.overlaps({*first, *last}));
    });
    std::ranges::sort(blocks, {},
                      [&](const Block& block) { return std::abs(block.lines.first - suspect.lines.first); });
    return blocks;
}

void add_from_folder(std::vector<Block>& blocks, const std::string& path, const Change& change) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    int files = 0;
    for (const std::string& name : change.base->files().list(folder.string())) {
        const std::string other = (folder / name).string();
        if (blocks.size() >= kEnoughNeighbours || files == kMaxOtherFiles) return;
        if (!other.ends_with(".py") || change.find(other) != nullptr) continue;
        if (!change.base->files().read(other).value_or("").contains(">>>")) continue;
        const Conventions conventions = conventions_of(change, other);
        const ModulePtr module = conventions.by_project ? change.base->load(other) : nullptr;
        if (!module) continue;
        ++files;
        for (Block& block : blocks_of(*change.base, other, *module, conventions)) {
            if (!block.statements.empty() && !block.is_setup) blocks.push_back(std::move(block));
        }
    }
}

struct Evidence {
    std::size_t ran = 0;
    std::vector<std::pair<const Block*, const Run*>> failed;
};

/// What lacks a package or the network says nothing about the others.
Evidence weigh(const std::vector<Block>& neighbours, Reply& reply, const Causes& causes) {
    Evidence evidence;
    for (const Block& block : neighbours) {
        const Run& run = reply.runs.at(block.id);
        const bool failed = run.state == Run::State::Failed && !run.obstacle &&
                            !causes.excuse(block, run, reply.modules[block.path]);
        if (failed) evidence.failed.emplace_back(&block, &run);
        if (failed || run.state == Run::State::Passed) ++evidence.ran;
    }
    return evidence;
}

/// It stops as a neighbour does, or it fails at the base too but in another way, which may hide a regression.
bool is_explained(const Block& block, const Run& run, const Evidence& evidence) {
    if (run.stop && run.stop->preexisting) return true;
    return std::ranges::any_of(evidence.failed, [&](const auto& failure) {
        const auto& [neighbour, old] = failure;
        if (run.stop && old->stop) return run.stop->error.text == old->stop->error.text;
        return !block.edited && block.before->id == neighbour->id &&
               std::ranges::any_of(std::views::zip(run.steps, old->steps), [](const auto& pair) {
                   const auto& [step, other] = pair;
                   return !step.varies && step.got != other.got;
               });
    });
}

Message why_not_checked(const Block& block, const Run& run, const Evidence& evidence) {
    const Run& sample = evidence.failed.empty() ? run : *evidence.failed.front().second;
    const Block& its_block = evidence.failed.empty() ? block : *evidence.failed.front().first;
    Message message{"examples.other_setup",
                    {{"place", its_block.path + ":" + std::to_string(its_block.lines.first)}}};
    for (const auto& [statement, step] : std::views::zip(its_block.statements, sample.steps)) {
        if (!step.got) continue;
        message.excerpts = {{"examples.label.shown", its_block.shown_text(statement)},
                            {"examples.label.real", *step.got}};
        return message;
    }
    if (sample.stop->kind == Stop::Kind::Timeout) message.key = "examples.slow_at_base";
    if (!sample.stop->error.text.empty())
        message.excerpts = {{"examples.label.traceback", sample.stop->error.text}};
    return message;
}

}  // namespace

void calibrate(const std::vector<const Block*>& blocks, const Change& change, const Causes& causes,
               const Prober& prober, Runs& runs) {
    if (change.mode == Mode::Audit) return;
    std::map<std::string, std::vector<const Block*>> by_path;
    for (const Block* block : blocks) {
        if (change.find(block->path) != nullptr && is_suspect(*block, runs.at(block->id)))
            by_path[block->path].push_back(block);
    }
    for (const auto& [path, suspects] : by_path) {
        const bool by_project = suspects.front()->conventions->by_project;
        const std::size_t fewest = by_project ? 1 : 2;
        std::vector<Block> neighbours = neighbours_in(*change.find(path), *suspects.front(), change);
        if (by_project && !is_page(path)) add_from_folder(neighbours, path, change);
        neighbours.resize(std::min(neighbours.size(), kMaxNeighbours));
        Batch batch{.in_company = true};
        for (const Block& neighbour : neighbours) batch.blocks.push_back(&neighbour);
        Result<Reply> reply = Reply{};
        if (neighbours.size() >= fewest) reply = prober.run_base(batch);
        const Evidence evidence =
            reply && !reply->runs.empty() ? weigh(neighbours, *reply, causes) : Evidence{};
        const bool most_fail = evidence.failed.size() >= fewest && 2 * evidence.failed.size() >= evidence.ran;
        for (const Block* block : suspects) {
            Run& run = runs.at(block->id);
            if (by_project && (most_fail || is_explained(*block, run, evidence))) {
                run = idle_run(*block, Run::State::NotChecked, why_not_checked(*block, run, evidence));
                run.ignored = true;
            } else if (most_fail) {
                run.doubt = {"examples.label.neighbours",
                             std::to_string(evidence.failed.size()) + "/" + std::to_string(evidence.ran)};
            }
        }
    }
}

}  // namespace docent::checks::examples
