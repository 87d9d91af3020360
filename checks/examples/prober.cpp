#include "checks/examples/prober.hpp"

#include <algorithm>
#include <thread>

#include <absl/strings/numbers.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "checks/examples/names.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/python/semantic/bindings.hpp"

namespace docent::checks::examples {
namespace {

using nlohmann::json;

constexpr int kImportSeconds = 60;
constexpr std::chrono::minutes kLongestRun{30};
constexpr unsigned kMaxWorkers = 8;
/// Fewer files than this compile faster than a sandbox starts.
constexpr int kFilesWorthCaching = 10;
constexpr std::string_view kBytecodeMount = "/bytecode";

json describe(const Block& block, const Conventions& conventions) {
    std::vector<std::string_view> names;
    if (block.code) {
        for (const Node* name : semantic::free_names(*block.code)) names.push_back(name->id());
    }
    const auto has_prompt_in_file = [&](const Statement& each) { return block.text[each.first].verbatim; };
    return {{"id", block.id},
            {"text", block.runnable_text()},
            {"runner", block.runner->describe()},
            {"source", block.from.name},
            {"as_written",
             std::ranges::any_of(block.statements, has_prompt_in_file) && !block.from.key.contains('#')},
            {"names", names},
            {"timeout", timeout_of(block, conventions)},
            {"solo", block.directive("SOLO") != nullptr}};
}

/// Packages that more than one of the blocks imports.
std::vector<std::string> shared_imports(const std::vector<const Block*>& blocks) {
    std::map<std::string, std::set<const Block*>> importers;
    for (const Block* block : blocks) {
        if (!block->code || block->directive("SKIP") != nullptr || block->directive("REQUIRES") != nullptr)
            continue;
        for (const Import& import : block->code->imports())
            importers[top_package(import.module)].insert(block);
    }
    std::vector<std::string> names;
    for (const auto& [name, users] : importers) {
        if (users.size() > 1 && !name.empty()) names.push_back(name);
    }
    return names;
}

json describe_modules(const Batch& batch, const Project& project, const Conventions& conventions) {
    std::map<std::string, std::vector<const Block*>> by_path;
    for (const std::string& path : batch.modules) by_path[path];
    for (const Block* block : batch.blocks) by_path[block->path].push_back(block);
    json modules = json::array();
    for (const auto& [path, blocks] : by_path) {
        std::vector<const Block*> sharing = batch.preload_for.empty() ? blocks : batch.preload_for;
        std::erase_if(sharing, [&](const Block* block) { return block->path != path; });
        const ModuleName name = project.module_name(path);
        json described = json::array();
        for (const Block* block : blocks) described.push_back(describe(*block, conventions));
        modules.push_back({{"path", path},
                           {"root", name.root},
                           {"name", name.dotted},
                           {"preload", shared_imports(sharing)},
                           {"blocks", std::move(described)}});
    }
    return modules;
}

json describe_watched(const Batch& batch) {
    json watched = json::object();
    for (const auto& [path, functions] : batch.watched) {
        for (const Definition* function : functions) {
            watched[path].push_back(
                {{"name", function->node->name()}, {"line", function->lines.first}, {"key", function->key}});
        }
    }
    return watched;
}

json describe(const Conventions& conventions) {
    json rewrites = json::array();
    for (const auto& [pattern, replacement] : conventions.rewrites) {
        rewrites.push_back({{"pattern", pattern}, {"replacement", replacement}});
    }
    return {{"by_pytest", conventions.by_pytest ? json(*conventions.by_pytest) : json()},
            {"preamble", conventions.preamble},
            {"setup", conventions.setup},
            {"module_globals", conventions.module_globals},
            {"ignore_whitespace", conventions.ignore_whitespace},
            {"round_digits", conventions.round_digits ? json(*conventions.round_digits) : json()},
            {"rewrites", rewrites},
            {"import_timeout", std::max(kImportSeconds, conventions.timeout)},
            {"workers", std::clamp(std::thread::hardware_concurrency(), 1U, kMaxWorkers)}};
}

std::vector<std::string> removed_paths(const Change& change) {
    std::vector<std::string> removed;
    for (const PathChange& path : change.paths) {
        if (path.base_path != path.path && path.base_path.ends_with(".py")) removed.push_back(path.base_path);
    }
    return removed;
}

}  // namespace

int timeout_of(const Block& block, const Conventions& conventions) {
    const int most = std::max(kMaxTimeoutSeconds, conventions.timeout);
    const Directive* asked = block.directive("TIMEOUT");
    int seconds = 0;
    if (asked != nullptr && absl::SimpleAtoi(asked->argument.value_or(""), &seconds))
        return std::clamp(seconds, 1, most);
    return block.directive("SOLO") != nullptr ? most : conventions.timeout;
}

Prober::Prober(const Change& change, const Conventions& conventions, const Runtime& runtime)
    : change_(change),
      conventions_(conventions),
      runtime_(runtime),
      bytecode_kind_("bytecode-" +
                     digest({runtime.pythons.project.fingerprint, runtime.pythons.tools_fingerprint})),
      bytecode_(runtime.cache.newest(bytecode_kind_)) {}

sandbox::Job Prober::job_for(const Batch& batch, const Project& project) const {
    json plan = describe(conventions_);
    plan["modules"] = describe_modules(batch, project, conventions_);
    plan["watched"] = describe_watched(batch);
    plan["generators"] = batch.generators;
    plan["roots"] = project.import_roots();
    plan["removed"] = &project == change_.head.get() ? removed_paths(change_) : std::vector<std::string>();

    sandbox::Job job = probe_job(runtime_.pythons, runtime_.pythons.project, "tools.runner.session");
    job.input = json_text(plan);
    job.mounts.append_range(project.files().mounts());
    if (bytecode_) job.mounts.push_back({.source = *bytecode_, .target = kBytecodeMount});
    // -I would ignore the hash seed. What else it shuts out, the sandbox does not let in.
    std::ranges::replace(job.argv, std::string("-I"), std::string("-s"));
    job.environment["PYTHONHASHSEED"] = std::to_string(batch.hash_seed);
    job.environment["MPLBACKEND"] = "Agg";
    job.environment["CPU"] = "True";
    for (const std::string& capability : runtime_.host.capabilities) job.environment[capability] = "True";

    std::chrono::seconds time(plan["import_timeout"].get<int>() * (2 * plan["modules"].size() + 1));
    for (const Block* block : batch.blocks)
        time += std::chrono::seconds(timeout_of(*block, conventions_) + 2);
    job.limits.time = std::min<std::chrono::seconds>(time, kLongestRun);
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
    for (const PathChange& path : change_.paths) changed.insert(path.path);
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
