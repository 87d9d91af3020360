#include "checks/tools/mypy/mypy.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"

namespace docent::checks::tools {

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

const Unit kCommonImports{
    .path = "_docent_imports.py",
    .name = {"", "_docent_imports"},
    .text =
        "import __future__, argparse, asyncio, bisect, collections, contextlib, copy, csv, dataclasses, "
        "datetime, decimal, doctest, enum, fractions, functools, heapq, inspect, itertools, json, logging, "
        "math, operator, os, pathlib, random, re, shutil, statistics, string, tempfile, textwrap, time, "
        "warnings",
    .example = true};

std::vector<sandbox::Mount> mounts_at(const Snapshot& files, const fs::path& place) {
    auto mounts = files.mounts();
    for (sandbox::Mount& mount : mounts) {
        mount.target = place.string() + mount.target.string().substr(kRepositoryMount.size());
    }
    return mounts;
}

struct Batch {
    std::vector<std::string> roots;
    bool behind_stubs = false;
    std::map<std::string_view, const Unit*> units;  // by module
};

/// Most changes make one build. Two files with one module name abort mypy, so a module behind a stub goes
/// into another, as does each folder of scripts outside `import_roots`.
json batches_of(const std::vector<Unit>& units, const std::vector<std::string>& import_roots) {
    std::vector<Batch> batches;
    for (const Unit& unit : units) {
        std::vector<std::string> roots = import_roots;
        if (!std::ranges::contains(roots, unit.name.root)) roots.insert(roots.begin(), unit.name.root);
        auto batch = std::ranges::find_if(batches, [&](const Batch& each) {
            return each.roots == roots && each.behind_stubs == unit.behind_stub &&
                   !each.units.contains(unit.name.dotted);
        });
        if (batch == batches.end()) batch = batches.insert(batch, {std::move(roots), unit.behind_stub});
        batch->units.emplace(unit.name.dotted, &unit);
    }
    auto list = json::array();
    for (const Batch& batch : batches) {
        list.push_back({{"roots", batch.roots}});
        for (const auto& [module, unit] : batch.units) {
            list.back()["units"].push_back({{"path", unit->path},
                                            {"module", module},
                                            {"text", unit->text},
                                            {"example", unit->example},
                                            {"behind_stub", unit->behind_stub}});
        }
    }
    return list;
}

using Folder = std::optional<fs::path>;

struct Call {
    const Project* project = nullptr;  ///< Null for the standard library alone.
    Folder seed;
    Folder output;              ///< Where the cache is left.
    std::optional<int> budget;  ///< Give up after reading more files than this.
};

/// Only a run of the base writes a cache that outlives it. A run of the head works on a copy of the nearest
/// one: this base's, else the repository's latest, else the standard library's, which all repositories share.
class Mypy final : public TypeChecker {
public:
Mypy(const Change& change, const Runtime& runtime, std::vector<Unit> base_units, std::string config)
    : change_(change),
      runtime_(runtime),
      base_units_(std::move(base_units)),
      config_(std::move(config)),
      lineage_("mypy-" + digest({runtime.pythons.tools_fingerprint, runtime.pythons.project.fingerprint})) {
    base_key_ = digest({change.base->files().id(), digest_of(base_units_),
                        fmt::format("{}", fmt::join(change.base->import_roots(), "\n"))});
}

/// Runs the base first only if the nearest cache would leave most of the work to do.
[[nodiscard]] Result<Diagnoses> check_head(const std::vector<Unit>& units) const override {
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
    return reply.transform(read_mypy_reply);
}

[[nodiscard]] Result<Diagnoses> check_base() const override {
    if (const auto saved = runtime_.cache.get(kReplies, digest({lineage_, base_key_}))) {
        return read_mypy_reply(json::parse(*saved));
    }
    // The head did well enough with the nearest cache, so another would only take up room.
    return call_on_base(nearest_entry(), std::nullopt).transform(read_mypy_reply);
}

private:
[[nodiscard]] Result<fs::path> base_entry(const Folder& seed) const {
    return runtime_.cache.folder(lineage_, base_key_, [&](const fs::path& folder) {
        return call_on_base(seed, folder).transform([](const json&) {});
    });
}

[[nodiscard]] Result<json> call_on_base(const Folder& seed, const Folder& output) const {
    auto reply = call(base_units_, {.project = change_.base.get(), .seed = seed, .output = output});
    if (reply) runtime_.cache.put(kReplies, digest({lineage_, base_key_}), reply->dump());
    return reply;
}

[[nodiscard]] Folder nearest_entry() const {
    if (auto latest = runtime_.cache.newest(lineage_)) return latest;
    // mypy discards what it cached under other options.
    if (!config_.empty()) return std::nullopt;
    const Pythons& pythons = runtime_.pythons;
    const auto key = digest({pythons.tools_fingerprint, std::to_string(pythons.project.minor)});
    const auto entry = runtime_.cache.shared().folder("mypy-stdlib", key, [&](const fs::path& folder) {
        return call({kCommonImports}, {.output = folder}).transform([](const json&) {});
    });
    return entry ? Folder(*entry) : std::nullopt;
}

[[nodiscard]] Result<json> call(const std::vector<Unit>& units, const Call& how) const {
    const Interpreter& python = runtime_.pythons.project;
    sandbox::Job job = probe_job(runtime_.pythons, runtime_.pythons.own, "tools.mypy.check");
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

    const Change& change_;
    const Runtime& runtime_;
    std::vector<Unit> base_units_;
    std::string config_;
    std::string lineage_;  // of caches that can seed one another
    std::string base_key_;
};

}  // namespace

std::unique_ptr<TypeChecker> make_mypy(const Change& change, const Runtime& runtime, std::vector<Unit> base_units, std::string config) {
    return std::make_unique<Mypy>(change, runtime, std::move(base_units), std::move(config));
}

}  // namespace docent::checks::tools
