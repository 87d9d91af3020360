#include "checks/tools/mypy/mypy.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/model/digest.hpp"

namespace docent::checks::tools {

namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Folder = std::optional<fs::path>;

constexpr std::string_view kSeedMount = "/seed";
constexpr std::string_view kOutputMount = "/cache";
constexpr std::string_view kReplies = "mypy-replies";

/// A head that needs more files analysed than this is worth a run of the base, which later pushes reuse.
constexpr int kHeadBudget = 25;

const Unit kCommonImports{
    .path = "_docent_imports.py",
    .name = {"", "_docent_imports"},
    .text =
        "import __future__, argparse, asyncio, bisect, collections, contextlib, copy, csv, dataclasses, "
        "datetime, decimal, doctest, enum, fractions, functools, heapq, inspect, itertools, json, logging, "
        "math, operator, os, pathlib, random, re, shutil, statistics, string, tempfile, textwrap, time, "
        "warnings",
    .example = true};

/// Versions before 1.0 lack what the probe uses.
bool has_mypy(const Interpreter& python) {
    static const RE2 kRecord(R"(mypy-[1-9].*\.dist-info)");
    return std::ranges::any_of(python.site_packages, [](const fs::path& folder) {
        return std::ranges::any_of(disk::children(folder), [](const fs::path& entry) {
            return RE2::FullMatch(entry.filename().native(), kRecord);
        });
    });
}

struct Call {
    Folder seed;
    Folder output;              ///< Where the cache is left.
    std::optional<int> budget;  ///< Give up after reading more files than this.
};

/// Only a run of the base writes a cache that outlives it. A run of the head works on a copy of the nearest
/// one: this base's, else the repository's latest, else the standard library's, which all repositories share.
class CachedRun {
public:
    explicit CachedRun(const Assignment& work)
        : work_(work),
          cache_(work.runtime.cache),
          python_(has_mypy(work.runtime.pythons.project) ? work.runtime.pythons.project
                                                         : work.runtime.pythons.own),
          lineage_("mypy-" + digest_of(work.run, work.runtime.pythons)),
          base_key_(digest_of(work.base)) {}

    /// Runs the base first only if the nearest cache would leave most of the work to do.
    [[nodiscard]] Result<json> head() const {
        Call how{.seed = cache_.find(lineage_, base_key_)};
        if (!how.seed) how = {.seed = nearest_entry(), .budget = kHeadBudget};
        const bool is_audit = work_.runtime.request.mode == Mode::Audit;
        if (!how.budget || !is_audit || std::ssize(work_.base.units) <= kHeadBudget) {
            auto reply = call(question(work_.head), how);
            if (!reply || !reply->contains("over_budget")) return reply;
        }
        const auto entry = cache_.folder(lineage_, base_key_, [&](const fs::path& folder) {
            return call_on_base({.seed = how.seed, .output = folder}).transform([](const json&) {});
        });
        return call(question(work_.head), {.seed = entry ? *entry : how.seed});
    }

    [[nodiscard]] Result<json> base() const {
        if (const auto saved = cache_.get(kReplies, digest({lineage_, base_key_})))
            return json::parse(*saved);
        // The head did well enough with the nearest cache, so another would only take up room.
        return call_on_base({.seed = nearest_entry()});
    }

private:
    [[nodiscard]] Result<json> call_on_base(const Call& how) const {
        auto reply = call(question(work_.base), how);
        if (reply) cache_.put(kReplies, digest({lineage_, base_key_}), reply->dump());
        return reply;
    }

    [[nodiscard]] Folder nearest_entry() const {
        if (auto latest = cache_.newest(lineage_)) return latest;
        // mypy discards what it cached under other options.
        if (!work_.run.config.empty() || !work_.run.flags.empty()) return std::nullopt;
        const Pythons& pythons = work_.runtime.pythons;
        const auto key =
            digest({pythons.tools_fingerprint, python_.fingerprint, std::to_string(pythons.project.minor)});
        const auto entry = cache_.shared().folder("mypy-stdlib", key, [&](const fs::path& folder) {
            Question alone = question({work_.base.files, {""}, {kCommonImports}});
            alone.job.mounts = probe_job(pythons, python_, "").mounts;
            alone.request.update({{"top", "/tmp"}, {"python", ""}, {"site_packages", json::array()}});
            return call(std::move(alone), {.output = folder}).transform([](const json&) {});
        });
        return entry ? Folder(*entry) : std::nullopt;
    }

    [[nodiscard]] Question question(const Version& version) const {
        const Interpreter& project = work_.runtime.pythons.project;
        Question asked = question_on(work_, version, python_, "tools.mypy.check");
        asked.request.update(
            {{"version", {project.major, project.minor}},
             {"site_packages", project.site_packages},
             {"base_roots", work_.base.import_roots},
             {"isolated_with", work_.run.isolated_with ? json(*work_.run.isolated_with) : json()}});
        return asked;
    }

    [[nodiscard]] Result<json> call(Question asked, const Call& how) const {
        asked.request.update({{"seed", how.seed ? kSeedMount : ""},
                              {"cache", how.output ? kOutputMount : "/tmp/cache"},
                              {"budget", how.budget ? json(*how.budget) : json()}});
        auto& mounts = asked.job.mounts;
        if (how.seed) mounts.push_back({.source = *how.seed, .target = kSeedMount});
        if (how.output) mounts.push_back({.source = *how.output, .target = kOutputMount, .writable = true});
        return call_probe("mypy", std::move(asked.job), asked.request, work_.runtime.stop);
    }

    const Assignment& work_;
    const Cache& cache_;
    const Interpreter& python_;
    std::string lineage_;  // of caches that can seed one another
    std::string base_key_;
};

class Mypy final : public TypeChecker {
public:
    [[nodiscard]] bool is_installed(const Interpreter& python) const override { return has_mypy(python); }
    [[nodiscard]] Result<Diagnoses> check_head(const Assignment& work) const override {
        return CachedRun(work).head().transform(read_mypy_reply);
    }
    [[nodiscard]] Result<Diagnoses> check_base(const Assignment& work) const override {
        return CachedRun(work).base().transform(read_mypy_reply);
    }
};

}  // namespace

const TypeChecker& mypy() {
    static const Mypy kChecker;
    return kChecker;
}

}  // namespace docent::checks::tools
