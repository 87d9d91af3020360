#include "checks/examples/reply.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

namespace docent::checks::examples {
namespace {

using nlohmann::json;
using Names = std::set<std::string>;

constexpr int kMaxDepth = 8;
constexpr std::size_t kDetailBytes = 500;

/// Null for a missing field.
const json& field(const json& object, const char* key) {
    static const json missing;
    const auto found = object.find(key);
    return found == object.end() ? missing : *found;
}

std::optional<Exception> read_exception(const json& error) {
    if (error.is_null()) return std::nullopt;
    Exception result{.type = error.at("type"),
                     .text = error.at("text"),
                     .kinds = error.at("kinds").get<Names>(),
                     .module = error.at("module"),
                     .error_number = error.at("errno"),
                     .in_subprocess = error.at("in_subprocess")};
    for (const json& frame : error.at("frames")) {
        result.frames.push_back({frame.at("path"), frame.at("line"), frame.at("function")});
    }
    return result;
}

std::optional<Stop> read_stop(const json& event) {
    static const std::map<std::string, Stop::Kind> kinds = {
        {"raised", Stop::Kind::Raised}, {"timeout", Stop::Kind::Timeout},
        {"crash", Stop::Kind::Crash},   {"memory", Stop::Kind::Memory},
        {"flood", Stop::Kind::Flood},   {"malformed", Stop::Kind::Malformed}};
    const auto kind = kinds.find(event.at("end"));
    if (kind == kinds.end()) return std::nullopt;
    return Stop{.kind = kind->second,
                .line = event.value("line", 0U),
                .error = read_exception(field(event, "error")).value_or(Exception{}),
                .detail = event.value("detail", "")};
}

void read_steps(const json& event, const Block& block, Run& run) {
    const auto step_at = [&](const json& line) -> Step& {
        return run.steps[block.statement_at(line.get<std::size_t>())];
    };
    for (const json& line : field(event, "ran")) step_at(line).ran = true;
    for (const json& line : field(event, "compared")) step_at(line).compared = true;
    for (const json& output : field(event, "printed"))
        step_at(output.at("line")).printed += output.at("text");
    for (const json& mismatch : field(event, "mismatches")) {
        Step& step = step_at(mismatch.at("line"));
        step.got = mismatch.at("got");
        step.got_exception = mismatch.at("raised");
    }
    for (const json& other : field(event, "other_messages"))
        step_at(other.at("line")).other_message = other.at("got");
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        Step& step = run.steps[index];
        step.compared |= block.script != Block::Script::No;
        if (block.statements[index].has_code && block.statements[index].shows_output()) step.compared = true;
        if (run.stop && index > block.statement_at(run.stop->line)) step.ran = false;
    }
}

Run read_run(const json& event, const Block& block) {
    if (event.at("end") == "rewritten") {
        Run run = idle_run(block, Run::State::NotChecked, {"examples.template", {{"name", block.from.name}}});
        run.ignored = true;
        return run;
    }
    if (event.at("end") == "unseen") {
        Run run = idle_run(block, Run::State::Skipped);
        run.ignored = true;
        run.obstacle = read_exception(field(event, "fixture_error"));
        return run;
    }
    if (event.at("end") == "runner_failed") {
        return idle_run(block, Run::State::NotChecked,
                        {"examples.runner_failed", {{"detail", event.at("detail")}}});
    }
    Run run = idle_run(block, Run::State::Failed);
    run.stop = read_stop(event);
    if (run.stop)
        run.stop->line =
            std::clamp(run.stop->line, block.statements.front().first, block.statements.back().end - 1);
    read_steps(event, block, run);
    run.obstacle = read_exception(field(event, "follows"));
    if (!field(event, "traced").is_null()) run.traced = event.at("traced").get<std::set<std::size_t>>();
    if (event.contains("unbound")) run.unbound = event.at("unbound").get<Names>();
    if (!field(event, "executed").is_null()) run.executed = event.at("executed").get<Executed>();
    run.unset_variables = event.value("unset_variables", Names());
    run.used_chance = event.value("used_chance", false);
    run.generators = event.value("generators", Names());
    if (!run.stop && !run.has_mismatch()) {
        const bool ran = event.at("end") != "skipped" && std::ranges::any_of(run.steps, &Step::ran);
        run.state = ran ? Run::State::Passed : Run::State::Skipped;
        run.ignored = event.at("end") == "skipped";
    }
    return run;
}

void read_observed(const json& event, Reply& reply) {
    for (const json& function : field(event, "observed")) {
        if (function.at("parameters").empty() && function.at("results").empty()) continue;
        ObservedTypes& types = reply.observed[{function.at("path"), function.at("key")}];
        for (const auto& [name, seen] : function.at("parameters").items())
            types.parameters[name].merge(seen.get<Names>());
        types.results.merge(function.at("results").get<Names>());
    }
}

void read_module(const json& event, Reply& reply) {
    const std::string path = event.at("module");
    if (event.contains("ending")) {
        // Once a module is imported, an end of its process is an example's doing.
        reply.modules.try_emplace(path, Loading{.stop = read_stop(event.at("ending"))});
        reply.repeatable = false;
        return;
    }
    Loading& loading = reply.modules[path];
    loading.ignored = event.at("ignored");
    loading.missing = event.value("missing", std::vector<std::string>());
    loading.host_error = read_exception(field(event, "host_error"));
    loading.without_fixtures = event.value("without_fixtures", false);
    if (const auto error = read_exception(field(event, "error"))) loading.stop = Stop{.error = *error};
    loading.setup_error = read_exception(field(event, "setup_error"));
    loading.preamble_error = read_exception(field(event, "preamble_error"));
    if (!field(event, "executed").is_null())
        reply.executed_on_import.insert(event.at("executed").get<Executed>());
    reply.imported.merge(event.at("imported").get<std::map<std::string, bool>>());
}

void read_block(const json& event, const Block& block, Reply& reply) {
    const Run& run = reply.runs[block.id] = read_run(event, block);
    if (run.stop && run.stop->kind != Stop::Kind::Raised && run.stop->kind != Stop::Kind::Malformed)
        reply.repeatable = false;
    read_observed(event, reply);
}

Message why_silent(const sandbox::Outcome& outcome) {
    using End = sandbox::Outcome::End;
    if (outcome.end == End::TimedOut) return {"examples.runner_timed_out"};
    if (outcome.end == End::OutOfMemory) return {"examples.runner_out_of_memory"};
    const std::string_view said = absl::StripAsciiWhitespace(outcome.err);
    if (said.empty()) return {"examples.runner_ended"};
    return {"examples.runner_failed",
            {{"detail", std::string(said.substr(said.rfind('\n') + 1, kDetailBytes))}}};
}

}  // namespace

Run idle_run(const Block& block, Run::State state, Message reason) {
    return {.state = state,
            .reason = std::move(reason),
            .text = block.runnable_text(),
            .steps = std::vector<Step>(block.statements.size())};
}

Reply read_reply(const sandbox::Outcome& outcome, const std::vector<const Block*>& blocks) {
    Reply reply;
    std::map<std::string, const Block*> by_id;
    for (const Block* block : blocks) {
        by_id.emplace(block->id, block);
        reply.runs.emplace(block->id, idle_run(*block, Run::State::NotChecked, why_silent(outcome)));
    }
    const auto shallow = [](int depth, json::parse_event_t, const json&) { return depth < kMaxDepth; };
    for (const std::string_view line : absl::StrSplit(outcome.out, '\n', absl::SkipEmpty())) {
        try {
            const json event = json::parse(line, shallow);
            if (event.contains("block")) {
                const auto block = by_id.find(event.at("block"));
                if (block != by_id.end()) read_block(event, *block->second, reply);
            } else if (event.contains("module")) {
                read_module(event, reply);
            } else {
                reply.vocabulary = {event.at("builtins").get<Names>(), event.at("standard").get<Names>()};
            }
        } catch (const json::exception& error) {
            spdlog::debug("the example runner wrote a line that cannot be read: {}", error.what());
        }
    }
    return reply;
}

}  // namespace docent::checks::examples
