#include "checks/typing/mypy.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/typing/batches.hpp"
#include "checks/typing/probe_call.hpp"
#include "checks/typing/project_settings.hpp"

namespace docent::checks::typing {

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kBaseMount = "/base";
constexpr std::string_view kSeedMount = "/seed";
constexpr std::string_view kOutputMount = "/cache";
constexpr std::string_view kReplies = "mypy-replies";

/// A head that needs more files analysed than this is worth a run of the base, which later pushes reuse.
constexpr int kHeadBudget = 25;

/// A cold run on a project the size of pandas takes minutes, and its cache a few hundred megabytes.
constexpr sandbox::Limits kLimits{.time = std::chrono::minutes(10), .disk_bytes = 2ULL << 30};

const std::set<std::string> kCommonModules{
    "__future__", "argparse",    "asyncio",  "bisect",    "collections", "contextlib", "copy",
    "csv",        "dataclasses", "datetime", "decimal",   "doctest",     "enum",       "fractions",
    "functools",  "heapq",       "inspect",  "itertools", "json",        "logging",    "math",
    "operator",   "os",          "pathlib",  "random",    "re",          "shutil",     "statistics",
    "string",     "tempfile",    "textwrap", "time",      "warnings"};

std::vector<sandbox::Mount> mounts_at(const Snapshot& files, const fs::path& place) {
    auto mounts = files.mounts();
    for (sandbox::Mount& mount : mounts) {
        mount.target = place.string() + mount.target.string().substr(kRepositoryMount.size());
    }
    return mounts;
}

}  // namespace

Mypy::Mypy(const Change& change, const Runtime& runtime, std::vector<Unit> base_units,
           const std::set<std::string>& imports)
    : change_(change),
      runtime_(runtime),
      base_units_(std::move(base_units)),
      config_(mypy_config_file(change.base->files())),
      lineage_("mypy-" + digest({runtime.pythons.tools_fingerprint, runtime.pythons.project.fingerprint})) {
    base_units_.push_back(importing_unit(imports));
    base_key_ = digest({change.base->files().id(), digest_of(base_units_),
                        fmt::format("{}", fmt::join(change.base->import_roots(), "\n"))});
}

Result<Verdict> Mypy::check_head(const std::vector<Unit>& units) const {
    Call how{.project = change_.head.get(), .seed = runtime_.cache.find(lineage_, base_key_)};
    if (!how.seed) {
        how.seed = nearest_entry();
        how.budget = kHeadBudget;
    }
    auto reply = call(units, how);
    if (reply && reply->contains("over_budget")) {
        how.budget.reset();
        if (const auto entry = base_entry(how.seed)) how.seed = *entry;
        reply = call(units, how);
    }
    return reply.transform(read_verdict);
}

Result<Verdict> Mypy::check_base() const {
    if (const auto saved = runtime_.cache.get(kReplies, digest({lineage_, base_key_}))) {
        return read_verdict(json::parse(*saved));
    }
    // The head did well enough with the nearest cache, so another would only take up room.
    return call_on_base(nearest_entry(), std::nullopt).transform(read_verdict);
}

Result<fs::path> Mypy::base_entry(const Folder& seed) const {
    return runtime_.cache.folder(lineage_, base_key_, [&](const fs::path& folder) {
        return call_on_base(seed, folder).transform([](const json&) {});
    });
}

Result<json> Mypy::call_on_base(const Folder& seed, const Folder& output) const {
    auto reply = call(base_units_, {.project = change_.base.get(), .seed = seed, .output = output});
    if (reply) runtime_.cache.put(kReplies, digest({lineage_, base_key_}), reply->dump());
    return reply;
}

Mypy::Folder Mypy::nearest_entry() const {
    if (auto latest = runtime_.cache.newest(lineage_)) return latest;
    // mypy discards what it cached under other options.
    if (!config_.empty()) return std::nullopt;
    const Pythons& pythons = runtime_.pythons;
    const auto key = digest({pythons.tools_fingerprint, std::to_string(pythons.project.minor)});
    const auto entry = runtime_.cache.shared().folder("mypy-stdlib", key, [&](const fs::path& folder) {
        return call({importing_unit(kCommonModules)}, {.output = folder}).transform([](const json&) {});
    });
    return entry ? Folder(*entry) : std::nullopt;
}

Result<json> Mypy::call(const std::vector<Unit>& units, const Call& how) const {
    const Interpreter& python = runtime_.pythons.project;
    sandbox::Job job = probe_job(runtime_.pythons, runtime_.pythons.own, "mypy_check");
    job.limits = kLimits;
    json request{{"version", {python.major, python.minor}},
                 {"python", ""},
                 {"site_packages", json::array()},
                 {"base", kBaseMount},
                 {"base_roots", change_.base->import_roots()},
                 {"config", config_},
                 {"seed", how.seed ? kSeedMount : ""},
                 {"cache", how.output ? kOutputMount : "/tmp/cache"},
                 {"budget", how.budget ? json(*how.budget) : json()},
                 {"batches", batches_of(units, how.project != nullptr ? how.project->import_roots()
                                                                      : std::vector<std::string>{""})}};
    if (how.project != nullptr) {
        request["python"] = python.executable;
        request["site_packages"] = python.site_packages;
        job.directory = kRepositoryMount;
        job.mounts.append_range(how.project->files().mounts());
        for (const sandbox::Mount& mount : python.mounts) {
            if (!std::ranges::contains(job.mounts, mount.target, &sandbox::Mount::target))
                job.mounts.push_back(mount);
        }
    }
    if (!config_.empty()) job.mounts.append_range(mounts_at(change_.base->files(), kBaseMount));
    if (how.seed) job.mounts.push_back({.source = *how.seed, .target = kSeedMount});
    if (how.output) job.mounts.push_back({.source = *how.output, .target = kOutputMount, .writable = true});
    return call_probe("mypy", std::move(job), request, runtime_.stop);
}

}  // namespace docent::checks::typing
