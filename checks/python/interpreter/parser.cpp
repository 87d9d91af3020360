#include "checks/python/interpreter/parser.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/python/syntax/tree_reader.hpp"

namespace docent::checks {

namespace {

/// A tree is about ten times its source, and one process's output is limited.
constexpr std::size_t kBatchBytes = 1 << 20;
constexpr unsigned kMaxParsers = 8;

using Batch = std::map<std::string, Text>;

Result<std::vector<ModulePtr>> parse_batch(Batch& batch, const Pythons& pythons,
                                           const std::stop_token& stop) {
    nlohmann::json sources = nlohmann::json::array();
    for (const auto& [key, text] : batch) sources.push_back(text.str());
    sandbox::Job job = probe_job(pythons, pythons.own, "syntax");
    job.input = json_text(sources);
    job.limits.time = std::chrono::minutes(2);
    const auto outcome = sandbox::run(job, stop);
    if (!outcome) return std::unexpected(outcome.error());

    const std::vector<std::string_view> lines = absl::StrSplit(outcome->out, '\n', absl::SkipEmpty());
    std::vector<ModulePtr> modules;
    for (auto& [key, text] : batch) {
        ModulePtr module =
            modules.size() < lines.size() ? read_tree(std::move(text), lines[modules.size()]) : nullptr;
        if (!module)
            return fail(Failure::Kind::Ours, "source.parser_failed",
                        {{"detail", outcome->err.substr(0, 500)}});
        modules.push_back(std::move(module));
    }
    return modules;
}

/// Side by side, one on each core.
std::vector<Result<std::vector<ModulePtr>>> parse_all(std::vector<Batch>& batches, const Pythons& pythons,
                                                      const std::stop_token& stop) {
    std::vector<Result<std::vector<ModulePtr>>> parsed(batches.size());
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers(std::min<std::size_t>(
        batches.size(), std::clamp(std::thread::hardware_concurrency(), 1U, kMaxParsers)));
    for (auto& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (std::size_t at = next++; at < batches.size(); at = next++)
                parsed[at] = parse_batch(batches[at], pythons, stop);
        });
    }
    for (auto& worker : workers) worker.get();
    return parsed;
}

}  // namespace

Result<std::vector<ModulePtr>> Parser::parse(std::vector<Text> texts) {
    std::vector<std::string> keys;
    std::vector<Batch> batches;
    std::size_t room = 0;
    std::unique_lock lock(mutex_);
    for (Text& text : texts) {
        // A module remembers how its file was saved, so the key is the file's bytes.
        keys.push_back(digest({text.encode_with({}).value_or(text.str())}));
        if (known_.contains(keys.back())) continue;
        if (batches.empty() || text.str().size() > room) {
            batches.emplace_back();
            room = kBatchBytes;
        }
        room -= std::min(room, text.str().size());
        batches.back().emplace(keys.back(), std::move(text));
    }
    lock.unlock();
    const auto parsed = parse_all(batches, pythons_, stop_);
    lock.lock();
    for (const auto& [batch, modules] : std::views::zip(batches, parsed)) {
        if (!modules) return std::unexpected(modules.error());
        known_.insert_range(std::views::zip(std::views::keys(batch), *modules));
    }
    std::vector<ModulePtr> modules;
    modules.reserve(keys.size());
    for (const std::string& key : keys) modules.push_back(known_.at(key));
    return modules;
}

}  // namespace docent::checks
