#include "checks/examples/selection.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "checks/examples/company.hpp"
#include "checks/examples/names.hpp"
#include "checks/examples/statements.hpp"

namespace docent::checks::examples {
namespace {

std::set<std::string> unmet_in(const Directive& directive, const Host& host) {
    static const RE2 variable(R"(env:\s*(\w+)\s*(?:,|$))");
    std::set<std::string> unmet;
    if (!directive.on || directive.name != "REQUIRES" || !directive.argument) return unmet;
    std::string_view rest = *directive.argument;
    for (std::string name; RE2::FindAndConsume(&rest, variable, &name);) {
        if (name != "CPU" && !std::ranges::contains(host.capabilities, name)) unmet.insert(name);
    }
    return unmet;
}

}  // namespace

std::vector<const Block*> selected_blocks(const Catalogue& catalogue) {
    std::vector<const Block*> blocks;
    for (const Block& block : catalogue.blocks) {
        if (block.selected() && !block.statements.empty()) blocks.push_back(&block);
        if (block.prompted && !block.prompted->code->error()) blocks.push_back(block.prompted.get());
    }
    return blocks;
}

bool code_differs(const ModulePtr& one, const ModulePtr& other) {
    return one != other && (!one || !other || shape(one->root()) != shape(other->root()));
}

void add_changed_code(const Change& change, const Catalogue& catalogue, Batch& batch) {
    std::set<std::string> with_examples;
    for (const Block& block : catalogue.blocks) {
        if (!block.statements.empty()) with_examples.insert(block.path);
    }
    for (const ChangedFile& file : change.files) {
        if (file.is_stub() || !code_differs(file.base, file.head)) continue;
        if (with_examples.contains(file.path)) batch.modules.insert(file.path);
        for (const Definition& definition : file.head->definitions()) {
            if (definition.is_function() && file.touched(definition.lines))
                batch.watched[file.path].push_back(&definition);
        }
    }
}

std::deque<Block> add_stubbed_code(const Change& change, Batch& batch) {
    std::deque<Block> blocks;
    for (const ChangedFile& stub : change.files) {
        const std::string path = stub.path.substr(0, stub.path.size() - 1);
        if (!stub.is_stub()) continue;
        const Conventions conventions = conventions_of(change, path);
        if (conventions.ignored) continue;
        if (!change.head->files().read(path).value_or("").contains(">>>")) continue;
        const ModulePtr module = change.head->load(path);
        if (!module) continue;
        std::set<std::string> changed;
        for (const Definition& definition : stub.head->definitions()) {
            if (definition.parent != nullptr && stub.touched(definition.lines))
                changed.insert(definition.name);
        }
        for (const Definition& definition : module->definitions()) {
            if (definition.is_function() && changed.contains(definition.name))
                batch.watched[path].push_back(&definition);
        }
        for (Block& block : blocks_of(*change.head, path, *module, conventions)) {
            if (block.statements.empty() || !changed.contains(block.from.name)) continue;
            if (std::ranges::contains(batch.blocks, block.id, &Block::id)) continue;
            batch.blocks.push_back(&blocks.emplace_back(std::move(block)));
        }
    }
    return blocks;
}

bool has_bad_statement(const Block& block, const Conventions& conventions) {
    const auto is_bare_skip = [](const Directive& directive) {
        return directive.on && directive.name == "SKIP" &&
               absl::StripAsciiWhitespace(directive.argument.value_or("")).empty();
    };
    const auto is_banned = [&](const Import& import) { return ban_on(import, conventions).has_value(); };
    const auto is_old_requirement = [](const Line& line) {
        return !old_requirements(line.comment_text()).empty();
    };
    return std::ranges::any_of(block.directives, is_bare_skip) ||
           std::ranges::any_of(block.text, is_old_requirement) ||
           std::ranges::any_of(block.code->imports(), is_banned);
}

std::set<std::string> unmet_capabilities(const Block& block, const Host& host) {
    std::set<std::string> unmet;
    for (const Directive& directive : block.directives) unmet.merge(unmet_in(directive, host));
    return unmet;
}

bool is_skipped_whole(const Block& block, const Host& host) {
    const auto code = std::ranges::find_if(block.statements, &Statement::has_code);
    if (code == block.statements.end()) return true;
    return std::ranges::all_of(block.directives, &Directive::on) &&
           std::ranges::any_of(block.directives, [&](const Directive& directive) {
               return directive.line < code->first &&
                      (directive.name == "SKIP" || !unmet_in(directive, host).empty());
           });
}

}  // namespace docent::checks::examples
