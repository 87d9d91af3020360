#include "checks/tools/tracer/tracer.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "checks/project/distributions.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/tools/tracer/test_files.hpp"

namespace docent::checks::tools {
namespace {

using nlohmann::json;

/// For Python and pytest to start, and to stop once the budget is spent.
constexpr std::chrono::seconds kGrace{20};

/// The assignments outside functions that hold a value. Aliases and TypeVars are for annotations.
std::vector<std::string> constants_of(const Module& module) {
    std::vector<std::string> found;
    walk(module.root(), [&](const Node& node) {
        const Node* value =
            node.is(Ast::Assign, Ast::AnnAssign, Ast::AugAssign) ? node.child(Field::Value) : nullptr;
        if (value != nullptr && !value->is(Ast::Subscript, Ast::BinOp) &&
            !module.source(*value).contains("TypeVar("))
            found.push_back(shape(*value));
        return !node.is_function() && !is_type_checking_block(node);
    });
    return found;
}

std::vector<std::string> functions_of(const Module& module) {
    std::vector<std::string> found;
    for (const Definition& each : module.definitions()) {
        if (each.is_function() && !each.has_decorator("overload"))
            found.push_back(each.key + shape(*each.node, {.annotations = false}));
    }
    return found;
}

/// Whether the tests see the same code at the base.
bool only_annotates(const Change& change) {
    return std::ranges::all_of(change.paths, [&](const PathChange& path) {
        const ChangedFile* file = change.find(path.path);
        return file != nullptr && file->base != nullptr && file->base_path == file->path &&
               functions_of(*file->base) == functions_of(*file->head) &&
               constants_of(*file->base) == constants_of(*file->head);
    });
}

std::vector<std::string> annotations_in(const Definition& function) {
    std::vector<const Node*> nodes = function.node->children(Field::Returns);
    for (const Node* argument : function.node->child(Field::Args)->nodes)
        nodes.append_range(argument->children(Field::Annotation));
    return {std::from_range, nodes | std::views::transform([](const Node* node) { return shape(*node); })};
}

json plan_for(const Change& change, const std::vector<const ChangedFile*>& files, bool at_base) {
    const Project& project = at_base ? *change.base : *change.head;
    json plan = {{"roots", project.import_roots()},
                 {"seconds", change.settings.tests.timeout},
                 {"options", json::array()},
                 {"tests", json::array()}};
    std::set<std::array<std::string, 2>> packages;
    std::vector<std::string> modules;
    for (const ChangedFile* file : files) {
        packages.insert({file->module.root, std::string(semantic::first_part(file->module.dotted))});
        modules.push_back(file->module.dotted);
        json& watched = plan["watched"][file->path] = json::array();
        for (const Definition& each : (at_base ? file->base : file->head)->definitions()) {
            if (each.is_function())
                watched.push_back(
                    {{"name", each.node->name()}, {"line", each.lines.first}, {"key", each.key}});
        }
    }
    plan["packages"] = packages;
    for (const std::string& path : test_files_for(project.files(), modules))
        plan["tests"].push_back(fmt::format("{}/{}", kRepositoryMount, path));
    return plan;
}

/// The project's code wrote this, so any line may be anything.
Trace read_trace(std::string_view lines, int seconds) {
    Trace trace{.trouble = Message{"tests.stopped"}};
    for (const std::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty())) {
        try {
            const json record = json::parse(line);
            if (!record.contains("end")) {
                evidence::ObservedCall call{record.at("test"),          record.at("direct"),
                                            record.at("patched"),       record.at("arguments"),
                                            record.value("result", ""), record.value("yielded", "")};
                trace.calls[{record.at("path"), record.at("key")}].push_back(std::move(call));
                continue;
            }
            trace.tests = record.value("ran", 0);
            trace.trouble.reset();
            if (const std::string error = record.value("error", ""); trace.tests == 0)
                trace.trouble = {error.empty() ? "tests.stopped" : "tests.not_collected", {{"error", error}}};
            if (record["end"] == "no pytest") trace.trouble = {"tests.no_pytest"};
            if (record["end"] == "late")
                trace.trouble = {"tests.late", {{"seconds", std::to_string(seconds)}}};
        } catch (const json::exception&) {
            continue;
        }
    }
    return trace;
}

}  // namespace

std::vector<const ChangedFile*> newly_annotated(const Change& change) {
    std::vector<const ChangedFile*> files;
    for (const ChangedFile& file : change.files) {
        const auto is_annotated = [&](const Definition& function) {
            if (!function.is_function() || function.inner) return false;
            const Definition* before = file.before(function);
            const std::vector<std::string> now = annotations_in(function);
            return !now.empty() &&
                   (before == nullptr || !before->is_function() || now != annotations_in(*before));
        };
        if (change.mode == Mode::Review && !file.is_stub() && !is_test_module(file.path) &&
            std::ranges::any_of(file.head->definitions(), is_annotated))
            files.push_back(&file);
    }
    return files;
}

Trace trace_tests(const Change& change, const std::vector<const ChangedFile*>& files,
                  const Runtime& runtime) {
    if (files.empty() || !change.settings.tests.evidence) return {};
    const bool at_base = only_annotates(change);
    const Snapshot& tree = (at_base ? change.base : change.head)->files();
    json plan = plan_for(change, files, at_base);
    if (plan["tests"].empty()) return {};
    plan["distributions"] = distributions_of(change, runtime);

    sandbox::Job job = probe_job(runtime.pythons, runtime.pythons.project, "tools.tracer.session");
    job.directory = kRepositoryMount;
    const ExampleRun* run = change.habits->runner_near(files.front()->path);
    if (run != nullptr && run->tool == ExampleRun::Tool::Pytest) {
        job.directory /= run->folder;
        job.environment.insert_range(run->environment);
        if (!run->config.empty())
            plan["options"] = {"-c", fmt::format("{}/{}", kRepositoryMount, run->config)};
    }
    job.input = json_text(plan);
    job.mounts.append_range(tree.mounts());
    // -I would ignore the hash seed. What else it shuts out, the sandbox does not let in.
    std::ranges::replace(job.argv, std::string("-I"), std::string("-s"));
    job.environment["PYTHONHASHSEED"] = "0";
    job.environment["MPLBACKEND"] = "Agg";
    const int seconds = change.settings.tests.timeout;
    job.limits.time = std::chrono::seconds(seconds) + kGrace;

    constexpr std::string_view kKind = "tests";
    const std::string key = digest(
        {tree.id(), job.input, runtime.pythons.project.fingerprint, runtime.pythons.tools_fingerprint});
    if (const auto kept = runtime.cache.get(kKind, key)) return read_trace(*kept, seconds);
    runtime.progress({"progress.tracing", {{"count", std::to_string(plan["tests"].size())}}});
    const auto outcome = sandbox::run(job, runtime.stop);
    if (!outcome) return {.trouble = outcome.error().message};
    spdlog::debug("pytest said: {}", outcome->err);
    // What a pull request's own code wrote is not kept for others.
    if (at_base && outcome->succeeded()) runtime.cache.put(kKind, key, outcome->out);
    return read_trace(outcome->out, seconds);
}

}  // namespace docent::checks::tools
