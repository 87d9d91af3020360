#include "checks/examples/passage_blocks.hpp"

#include <algorithm>

#include "checks/examples/scanner.hpp"
#include "checks/examples/statements.hpp"

namespace docent::checks::examples {
namespace {

/// One statement for each at the top level of code that has no prompts, from `block.text[body]` on.
void read_script(Block& block, std::size_t body, std::size_t end) {
    std::vector<Line> lines(std::from_range, block.slice(body, end));
    const std::vector<std::string> code = plain_code(lines);
    for (const auto& [offset, prompt] : std::views::enumerate(prompts_for(code))) {
        if (prompt.empty()) continue;
        const std::size_t index = body + offset;
        Line& line = block.text[index];
        line.code = code[offset];
        line.role = prompt.front() == '>' || block.statements.empty() ? Role::Prompt : Role::Continuation;
        if (line.role == Role::Prompt) block.statements.push_back({.first = index});
        Statement& statement = block.statements.back();
        statement.output = statement.end = index + 1;
        statement.has_code |= !line.text.empty() && !line.text.starts_with('#');
    }
}

/// A `testoutput` stands for a last statement with no code, which shows what all the others print.
void add_output(Block& block, std::span<const Line> lines, const Passage& code, const Passage& output) {
    block.text.append_range(lines.subspan(code.end, output.end - code.end));
    const Statement statement{.first = output.first - code.first,
                              .output = output.body - code.first,
                              .end = output.end - code.first};
    for (std::size_t index = statement.output; index < statement.end; ++index)
        block.text[index].role = Role::Output;
    block.statements.push_back(statement);
    for (const auto& [key, value] : output.options) block.options[key] = value;
}

/// Whether the project's runner, or the one that `examples.pages` asks for, takes it for an example.
bool is_run(const Passage& passage, const Conventions& conventions) {
    if (passage.is_directive() && conventions.by_sphinx) return true;
    if (!passage.has_prompts) return conventions.runs_scripts;
    return conventions.runs_prompts || (conventions.by_sphinx && passage.kind == Passage::Kind::Prompts);
}

tools::RunnerPtr runner_of(const Passage& passage, const Conventions& conventions, bool on_page) {
    const bool by_runner = passage.has_prompts      ? conventions.runs_prompts
                           : passage.is_directive() ? conventions.runs_scripts && !conventions.manual
                                                    : conventions.runs_scripts;
    if (by_runner) return conventions.runner;
    const bool is_sure = passage.is_directive() || (on_page && is_run(passage, conventions));
    return is_sure ? conventions.directive_runner : conventions.loose_runner;
}

}  // namespace

std::vector<Block> passage_blocks(std::span<const Line> lines, std::span<const Passage> passages,
                                  const Conventions& conventions, bool on_page) {
    using enum Passage::Kind;
    std::vector<Block> blocks;
    for (const Passage& passage : passages) {
        const bool is_script = passage.kind == Setup || passage.kind == Code ||
                               (passage.kind == Python && conventions.runs_scripts);
        if (passage.kind == Cleanup || (!passage.has_prompts && !is_script)) continue;
        Block block{.runner = runner_of(passage, conventions, on_page)};
        block.text.assign_range(lines.subspan(passage.first, passage.end - passage.first));
        for (Line& line : std::span(block.text).first(passage.body - passage.first)) {
            if (line.role != Role::Blank) line.role = Role::Header;
        }
        block.options = passage.options;
        if (passage.kind == Prompts) block.options["bare"];
        if (conventions.manual && !passage.groups.empty()) block.groups = passage.groups;
        block.shares_names = !on_page || !conventions.pages_in_parts;
        block.is_setup = passage.kind == Setup && !passage.has_prompts;
        block.enforced = !on_page || is_run(passage, conventions);
        if (passage.has_prompts) {
            read_statements(block, block.runner->manners().outdented_output);
        } else {
            block.script = passage.kind == Code ? Block::Script::Compared : Block::Script::Plain;
            read_script(block, passage.body - passage.first, block.text.size());
            const auto later = passages.subspan(&passage - passages.data() + 1);
            const auto next = std::ranges::find_if(later, [&](const Passage& other) {
                return other.is_directive() &&
                       (other.groups.empty() || passage.groups.empty() ||
                        std::ranges::contains(other.groups, "*") ||
                        std::ranges::find_first_of(other.groups, passage.groups) != other.groups.end());
            });
            if (passage.kind == Code && next != later.end() && next->kind == Output)
                add_output(block, lines, passage, *next);
        }
        if (block.statements.empty()) continue;
        block.lines = block.lines_of(0, block.text.size());
        blocks.push_back(std::move(block));
    }
    return blocks;
}

}  // namespace docent::checks::examples
