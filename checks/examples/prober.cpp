#include "checks/examples/prober.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/project/distributions.hpp"
#include "checks/system/sandbox/equipment.hpp"

namespace docent::checks::examples {
namespace {

using nlohmann::json;

constexpr std::chrono::minutes kLongestRun{30};
/// In an audit, each of thousands of examples lists hundreds of functions.
constexpr std::uint64_t kAuditOutputBytes = 512ULL << 20;
/// Fewer files than this compile faster than a sandbox starts.
constexpr int kFilesWorthCaching = 10;
constexpr std::string_view kBytecodeMount = "/bytecode";

std::vector<std::string> removed_paths(const Change& change) {
    std::vector<std::string> removed;
    for (const PathChange& path : change.paths) {
        if (path.base_path != path.path && path.base_path.ends_with(".py")) removed.push_back(path.base_path);
    }
    return removed;
}

}  // namespace

Prober::Prober(const Change& change, const Runtime& runtime)
    : change_(change),
      runtime_(runtime),
      distributions_(distributions_of(change, runtime)),
      bytecode_kind_("bytecode-" +
                     digest({runtime.pythons.project.fingerprint, runtime.pythons.tools_fingerprint})),
      bytecode_(runtime.cache.newest(bytecode_kind_)) {}

sandbox::Job Prober::job_for(const Batch& batch, const Project& project) const {
    json plan = plan_of(batch, change_, project, company_);
    plan["distributions"] = distributions_;
    plan["removed"] = &project == change_.head.get() ? removed_paths(change_) : std::vector<std::string>();
    const bool gpu = std::ranges::contains(runtime_.host.capabilities, sandbox::kGpu);
    plan["gpu"] = gpu;
    if (gpu || batch.one_at_a_time || one_at_a_time_) plan["workers"] = 1;

    sandbox::Job job = probe_job(runtime_.pythons, runtime_.pythons.project, "tools.runner.session");
    sandbox::equip(job, runtime_.host.capabilities);
    job.input = json_text(plan);
    job.mounts.append_range(project.files().mounts());
    if (bytecode_) job.mounts.push_back({.source = *bytecode_, .target = kBytecodeMount});
    // -I would ignore the hash seed. What else it shuts out, the sandbox does not let in.
    std::ranges::replace(job.argv, std::string("-I"), std::string("-s"));
    job.environment["PYTHONHASHSEED"] = std::to_string(batch.hash_seed);
    job.environment["MPLBACKEND"] = "Agg";
    job.environment["CPU"] = "True";
    for (const std::string& capability : runtime_.host.capabilities) job.environment[capability] = "True";

    const std::size_t imports = 2 * plan["files"].size() + 1 + (gpu ? batch.blocks.size() : 0);
    std::chrono::seconds time(plan["import_timeout"].get<int>() * imports);
    for (const Block* block : batch.blocks) time += std::chrono::seconds(timeout_of(*block) + 2);
    job.limits.time = std::min<std::chrono::seconds>(time, batch.time_limit.value_or(kLongestRun));
    if (change_.mode == Mode::Audit) job.limits.output_bytes = kAuditOutputBytes;
    return job;
}

Result<Reply> Prober::run_head(const Batch& batch) const {
    return sandbox::run(job_for(batch, *change_.head), runtime_.stop)
        .transform([&](const sandbox::Outcome& outcome) { return read_reply(outcome, batch.blocks); });
}

Result<Reply> Prober::run_base(const Batch& batch) const {
    constexpr std::string_view kKind = "examples";
    const sandbox::Job job = job_for(batch, *change_.base);
    const std::string key =
        digest({change_.base->files().id(), job.input, json_text(json(job.environment)), bytecode_kind_});
    if (auto kept = runtime_.cache.get(kKind, key))
        return read_reply({.out = *std::move(kept)}, batch.blocks);
    return sandbox::run(job, runtime_.stop).transform([&](const sandbox::Outcome& outcome) {
        Reply reply = read_reply(outcome, batch.blocks);
        if (outcome.succeeded() && reply.repeatable) runtime_.cache.put(kKind, key, outcome.out);
        return reply;
    });
}

void Prober::keep_bytecode(const Reply& reply) {
    const Snapshot& base = change_.base->files();
    std::set<std::string_view> changed;
    for (const PathChange& path : change_.paths) {
        if (change_.mode != Mode::Audit) changed.insert(path.path);
    }
    const auto was_compiled = [&](const auto& file) { return !file.second && !changed.contains(file.first); };
    if (std::ranges::count_if(reply.imported, was_compiled) < kFilesWorthCaching) return;

    // The head's code wrote this list, so it only chooses among the base's own files.
    json paths = json::array();
    for (const auto& [path, had_bytecode] : reply.imported) {
        if (base.is_file(path)) paths.push_back(path);
    }
    if (paths.empty()) return;
    sandbox::Job job = probe_job(runtime_.pythons, runtime_.pythons.project, "tools.runner.bytecode");
    job.input = json_text(paths);
    job.mounts.append_range(base.mounts());
    const auto fill = [&](const std::filesystem::path& folder) -> Result<void> {
        job.mounts.push_back({.source = folder, .target = kBytecodeMount, .writable = true});
        const auto outcome = sandbox::run(job, runtime_.stop);
        if (!outcome) return std::unexpected(outcome.error());
        if (!outcome->succeeded())
            return fail(Failure::Kind::Ours, "examples.runner_failed", {{"detail", outcome->err}});
        return {};
    };
    if (const auto folder = runtime_.cache.folder(bytecode_kind_, digest({base.id(), job.input}), fill)) {
        bytecode_ = *folder;
    } else {
        spdlog::debug("no bytecode was kept: {}", folder.error().message.key);
    }
}

}  // namespace docent::checks::examples
