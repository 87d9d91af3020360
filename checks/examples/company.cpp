#include "checks/examples/company.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/extract.hpp"
#include "checks/project/pages.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks::examples {
namespace {

constexpr std::size_t kMaxManualEntries = 2000;

/// Whether an autodoc directive of the page names the module, a package above it, or something in it.
bool shows(std::string_view page, const std::string& dotted, const Module& module) {
    static const RE2 directive(R"((?:\.\. |\{)(auto\w+|currentmodule)(?:::|\})\s*([\w.]+))");
    for (std::string kind, name; RE2::FindAndConsume(&page, directive, &kind, &name);) {
        if (name == dotted || (kind == "automodule" && dotted.starts_with(name + "._"))) return true;
        if (!kind.ends_with("module") && module.find(name.substr(name.rfind('.') + 1)) != nullptr)
            return true;
    }
    return false;
}

std::vector<Block> blocks_of_manual(const Project& project, const std::string& path, const Module& module,
                                    const Conventions& conventions) {
    const std::string dotted = project.module_name(path).dotted;
    Conventions of_pages = conventions;
    of_pages.by_sphinx = true;
    of_pages.runs_prompts = of_pages.runs_scripts = false;
    std::vector<Block> blocks;
    std::deque<std::string> entries{*conventions.manual};
    for (std::size_t index = 0; index < std::min(entries.size(), kMaxManualEntries); ++index) {
        const std::string& entry = entries[index];
        if (!is_page(entry)) {
            for (const std::string& name : project.files().list(entry))
                entries.push_back((std::filesystem::path(entry) / name).string());
        } else if (may_show_code(project.files(), entry)) {
            const Result<ModulePtr> page = load_page(project.files(), entry);
            if (page && shows((*page)->text().str(), dotted, module))
                blocks.append_range(extract_blocks(entry, **page, of_pages));
        }
    }
    for (Block& block : blocks) block.owner = nullptr;
    return blocks;
}

bool share_a_group(const Block& block, const Block& other) {
    return std::ranges::contains(other.groups, "*") ||
           std::ranges::contains(other.groups, block.groups.front());
}

bool is_run_as_sphinx_does(const Block& block) {
    return block.conventions->manual && block.runner->host().is_null() &&
           (block.shares_names || block.conventions->guessed);
}

}  // namespace

std::vector<Block> blocks_of(const Project& project, const std::string& path, const Module& module,
                             const Conventions& conventions) {
    std::vector<Block> blocks = extract_blocks(path, module, conventions);
    const auto siblings = std::make_shared<std::vector<Block>>(blocks);
    if (!is_page(path) && std::ranges::any_of(blocks, is_run_as_sphinx_does))
        siblings->append_range(blocks_of_manual(project, path, module, conventions));
    for (const auto& [number, sibling] : std::views::enumerate(*siblings)) sibling.number = number;
    for (Block& block : blocks) block.siblings = siblings;
    return blocks;
}

std::vector<std::size_t> chain_of(const Block& block, bool in_company) {
    if (!block.siblings) return {};
    const bool in_manual = is_run_as_sphinx_does(block);
    std::vector<const Block*> chain;
    for (const Block& other : *block.siblings) {
        if (other.number != block.number) {
            if (other.statements.empty() || !share_a_group(block, other)) continue;
            if (block.enforced && !other.enforced) continue;
            const bool beside = other.path == block.path && other.from.key == block.from.key;
            if (!(beside && block.shares_names) &&
                !(other.is_setup && (in_manual || block.conventions->guessed)) && !(in_manual && in_company))
                continue;
        }
        chain.push_back(&other);
    }
    if (chain.size() == 1) return {};
    // Sphinx runs all set-up first. A page's own text mostly stands above the docstrings that it shows.
    std::ranges::stable_sort(
        chain, {}, [&](const Block* each) { return std::pair(!each->is_setup, each->path == block.path); });
    return {std::from_range, chain | std::views::transform(&Block::number)};
}

bool has_company(const Block& block) {
    if (!block.siblings || block.siblings->size() < 2 || block.from.kind == Source::Kind::Page) return false;
    return block.is_collected() || (block.conventions->by_sphinx && is_run_as_sphinx_does(block));
}

bool seems_to_bind(std::string_view text, std::string_view name) {
    return RE2::PartialMatch(
        text,
        fmt::format(
            R"((?m)^[\s>.\w,]*\b{0}\b[\w, ]*(?:=[^=]|: )|\b(?:import .*|def |class |as |for )\b{0}\b|import \*)",
            RE2::QuoteMeta(name)));
}

}  // namespace docent::checks::examples
