#include "checks/examples/plan.hpp"

#include <algorithm>
#include <thread>

#include <absl/strings/numbers.h>

#include "checks/examples/company.hpp"
#include "checks/examples/names.hpp"
#include "checks/examples/selection.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/system/sandbox/equipment.hpp"

namespace docent::checks::examples {
namespace {

using nlohmann::json;

constexpr int kImportSeconds = 60;
constexpr unsigned kMaxWorkers = 8;
/// Of each function, in each block. An audit watches all functions, through all blocks.
constexpr int kCallsObserved = 200;
constexpr int kCallsObservedInAudit = 5;

json describe_script(const Block& block) {
    if (block.script == Block::Script::No) return {};
    std::string code;
    for (const Line& line : block.text) code += line.code + '\n';
    const Statement& last = block.statements.back();
    return {{"code", code},
            {"shown", block.script == Block::Script::Compared ? json(block.shown_text(last)) : json()},
            {"shown_at", last.first}};
}

json describe(const Block& block) {
    std::vector<std::string_view> names;
    if (block.code) {
        for (const Node* name : semantic::free_names(*block.code)) names.push_back(name->id());
    }
    std::vector<int> lines;
    lines.reserve(block.text.size());
    for (const Line& line : block.text) lines.push_back(line.span.begin.line);
    const auto has_prompt_in_file = [&](const Statement& each) { return block.text[each.first].verbatim; };
    return {{"number", block.number},
            {"text", block.runnable_text()},
            {"lines", lines},
            {"script", describe_script(block)},
            {"options", block.options},
            {"runner", block.runner->describe()},
            {"collected", block.is_collected()},
            {"source", block.from.name},
            {"attached", block.from.kind == Source::Kind::Attached},
            {"as_written", block.is_docstring_session() && !block.from.key.contains('#') &&
                               std::ranges::any_of(block.statements, has_prompt_in_file)},
            {"names", names},
            {"timeout", timeout_of(block)},
            // Two distributed examples would want the same ports.
            {"solo", block.directive("SOLO") != nullptr ||
                         unmet_capabilities(block, {}).contains(sandbox::kDistributed)}};
}

/// Adds the blocks, the chains that they run in, and the siblings that a chain or a host needs to know of.
void add_blocks(json& file, const std::vector<const Block*>& blocks, bool in_company) {
    std::vector<std::vector<std::size_t>> chains;
    for (const Block* block : blocks) {
        json described = describe(*block);
        described["id"] = block->id;
        described["chain"] = nullptr;
        if (auto chain = chain_of(*block, in_company); !chain.empty()) {
            const auto known = std::ranges::find(chains, chain);
            described["chain"] = known - chains.begin();
            if (known == chains.end()) chains.push_back(std::move(chain));
        }
        file["blocks"].push_back(std::move(described));
    }
    file["chains"] = chains;
    if (blocks.empty() || !blocks.front()->siblings || (chains.empty() && file["host"].is_null())) return;
    for (const Block& sibling : *blocks.front()->siblings) file["others"].push_back(describe(sibling));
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

json describe_files(const Batch& batch, const Change& change, const Project& project,
                    const std::set<std::string>& company) {
    std::map<std::string, std::vector<const Block*>> by_path;
    for (const std::string& path : batch.modules) by_path[path];
    for (const Block* block : batch.blocks) by_path[block->path].push_back(block);
    json files = json::array();
    for (const auto& [path, blocks] : by_path) {
        std::vector<const Block*> sharing = batch.preload_for.empty() ? blocks : batch.preload_for;
        std::erase_if(sharing, [&](const Block* block) { return block->path != path; });
        const ModuleName name =
            is_page(path) ? ModuleName{project.import_roots().front()} : project.module_name(path);
        const Conventions conventions =
            blocks.empty() ? conventions_of(change, path) : *blocks.front()->conventions;
        const bool in_company = batch.in_company || company.contains(path) ||
                                (batch.shares_forks && !conventions.runner->host().is_null());
        json file{{"path", path},
                  {"root", name.root},
                  {"name", name.dotted},
                  {"host", conventions.runner->host()},
                  {"preamble", conventions.preamble},
                  {"preload", shared_imports(sharing)},
                  {"in_company", in_company},
                  {"blocks", json::array()},
                  {"others", json::array()}};
        add_blocks(file, blocks, in_company);
        files.push_back(std::move(file));
    }
    return files;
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

}  // namespace

int timeout_of(const Block& block) {
    const Conventions& conventions = *block.conventions;
    const int most = std::max(kMaxTimeoutSeconds, conventions.timeout);
    const Directive* asked = block.directive("TIMEOUT");
    int seconds = 0;
    if (asked != nullptr && absl::SimpleAtoi(asked->argument.value_or(""), &seconds))
        return std::clamp(seconds, 1, most);
    return block.directive("SOLO") != nullptr ? most : conventions.timeout;
}

json plan_of(const Batch& batch, const Change& change, const Project& project,
             const std::set<std::string>& company) {
    const Conventions conventions = conventions_of(change.settings);
    json rewrites = json::array();
    for (const auto& [pattern, replacement] : conventions.rewrites)
        rewrites.push_back({{"pattern", pattern}, {"replacement", replacement}});
    return {{"files", describe_files(batch, change, project, company)},
            {"watched", describe_watched(batch)},
            {"calls_observed", change.mode == Mode::Audit ? kCallsObservedInAudit : kCallsObserved},
            {"notes_executed", change.mode == Mode::Audit},
            {"shares_imports", batch.shares_imports},
            {"generators", batch.generators},
            {"roots", project.import_roots()},
            {"setup", conventions.setup},
            {"module_globals", conventions.module_globals},
            {"ignore_whitespace", conventions.ignore_whitespace},
            {"round_digits", conventions.round_digits ? json(*conventions.round_digits) : json()},
            {"rewrites", rewrites},
            {"import_timeout", std::max(kImportSeconds, conventions.timeout)},
            {"workers", std::clamp(std::thread::hardware_concurrency(), 1U, kMaxWorkers)}};
}

}  // namespace docent::checks::examples
