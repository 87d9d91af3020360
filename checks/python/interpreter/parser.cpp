#include "checks/python/interpreter/parser.hpp"

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/python/syntax/tree_reader.hpp"

namespace docent::checks {

namespace {

/// A tree is about ten times its source, and one process's output is limited.
constexpr std::size_t kBatchBytes = 1 << 20;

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
    for (Batch& batch : batches) {
        lock.unlock();
        const auto modules = parse_batch(batch, pythons_, stop_);
        if (!modules) return std::unexpected(modules.error());
        lock.lock();
        auto module = modules->begin();
        for (const auto& [key, text] : batch) known_.emplace(key, *module++);
    }
    std::vector<ModulePtr> modules;
    modules.reserve(keys.size());
    for (const std::string& key : keys) modules.push_back(known_.at(key));
    return modules;
}

}  // namespace docent::checks
