// Decides which blocks a change concerns, and parses their code.
#include <algorithm>
#include <iterator>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "checks/examples/company.hpp"
#include "checks/examples/examples.hpp"
#include "checks/examples/extract.hpp"
#include "checks/examples/statements.hpp"

namespace docent::checks::examples {
namespace {

/// Equal for two blocks that differ only in their prose or their place.
std::string essence(const Block& block) {
    std::string result;
    std::optional<int> margin;
    Role previous = Role::Blank;
    for (const Line& line : block.text) {
        const bool prose = line.role == Role::Prose && !line.in_code_block && !looks_like_code(line.text);
        if (line.role != Role::Blank && !prose) {
            if (!margin) margin = line.indent;
            if (previous == Role::Header) result += '+';
            absl::StrAppend(&result, static_cast<int>(line.role), " ", line.indent - *margin, " ", line.text,
                            "\n");
        }
        previous = line.role;
    }
    return result;
}

bool code_changed(const ChangedFile& file, const Definition& definition) {
    const Definition* old = file.before(definition);
    // Lines removed from the end of a body lie just outside it.
    const LineRange around{definition.lines.first - 1, definition.lines.last + 1};
    return old == nullptr || (file.touched(around) && shape(*old->node) != shape(*definition.node));
}

/// A property's getter and setter share a name, as overloads do, and an example on one shows them all.
bool owner_changed(const ChangedFile& file, const Definition& owner) {
    return std::ranges::any_of(file.head->definitions(), [&](const Definition& definition) {
        return definition.name == owner.name && code_changed(file, definition);
    });
}

/// Finds each block's version at the base: one with the same text, or else the one in the same place.
void compare_with_base(const ChangedFile& file, std::vector<Block> olds, std::span<Block> blocks) {
    std::multimap<std::string, std::shared_ptr<const Block>> by_essence;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Block>> by_place;
    for (Block& old : olds) {
        const auto kept = std::make_shared<const Block>(std::move(old));
        by_essence.emplace(essence(*kept), kept);
        by_place.emplace(std::pair(kept->from.key, kept->name), kept);
    }
    for (Block& block : blocks) {
        const auto [first, last] = by_essence.equal_range(essence(block));
        for (const auto& [text, old] : std::ranges::subrange(first, last)) {
            // A copy under a new owner is new; the example of a renamed owner is not.
            const bool renamed = !std::ranges::contains(blocks, old->from.key, [](const Block& each) {
                return each.from.key;
            }) && file.head->find(old->from.key) == nullptr;
            if (old->from.key == block.from.key || (renamed && !block.before)) block.before = old;
        }
        block.edited = !block.before;
        block.owner_changed = block.from.kind == Source::Kind::Docstring && owner_changed(file, *block.owner);
        const auto in_place = by_place.find({block.from.key, block.name});
        if (block.edited && in_place != by_place.end()) block.before = in_place->second;
    }
}

/// On a page, a block's version at the base is the one that shares a line with it, or else its text.
void compare_pages(const ChangedFile& file, std::vector<Block> olds, std::span<Block> blocks) {
    std::vector<std::shared_ptr<const Block>> kept;
    std::vector<std::string> essences;
    for (Block& old : olds) {
        essences.push_back(essence(old));
        kept.push_back(std::make_shared<const Block>(std::move(old)));
    }
    for (Block& block : blocks) {
        std::size_t index = kept.size();
        for (int line = block.lines.first; line <= block.lines.last && index == kept.size(); ++line) {
            const int old_line = file.base_line(line).value_or(0);
            index =
                std::ranges::find_if(kept, [&](const auto& old) { return old->lines.contains(old_line); }) -
                kept.begin();
        }
        const std::string text = essence(block);
        if (index == kept.size()) index = std::ranges::find(essences, text) - essences.begin();
        if (index < kept.size()) block.before = kept[index];
        block.edited = !block.before || essences[index] != text;
    }
    // Any block may depend on those above it, and on a directive just above it, such as a skip.
    const bool differs = kept.size() != blocks.size() || std::ranges::any_of(blocks, &Block::edited);
    for (Block& block : blocks)
        block.owner_changed =
            block.enforced && (differs || file.touched({block.lines.first - 3, block.lines.first}));
}

/// An edited block concerns those that it hands its names to.
void select_followers(std::span<Block> blocks) {
    for (const Block& edited : blocks) {
        if (!edited.edited || !edited.shares_names || edited.from.kind == Source::Kind::Page) continue;
        for (Block& block : blocks)
            block.owner_changed |= edited.is_setup || block.from.key == edited.from.key;
    }
}

/// Statements that are not meant to be Python: IPython's magics, and those that show a SyntaxError.
bool is_meant_to_parse(const Block& block, const Statement& statement) {
    static const RE2 syntax_error(R"((?m)^\s*(?:Syntax|Indentation|Tab)Error\b)");
    const std::string& code = block.text[statement.first].code;
    return !code.starts_with('%') && !code.starts_with('!') &&
           !RE2::PartialMatch(block.shown_text(statement), syntax_error);
}

/// Fills `origins`, and returns the text that they describe.
Text gather_code(Block& block) {
    std::string code;
    for (const Statement& statement : block.statements) {
        const bool python = is_meant_to_parse(block, statement);
        for (const Line& line : block.source(statement)) {
            if (python) code += line.code;
            code += '\n';
            const int offset = static_cast<int>(line.text.size()) - static_cast<int>(line.code.size());
            block.origins.push_back({line.span.begin.line, std::max(0, line.span.begin.column + offset)});
        }
    }
    return Text(std::move(code));
}

/// Runs of prose or output that start like code. Each comes whole, then as its first line alone, since
/// the rest may be what that line prints.
std::vector<LooseCode> loose_candidates(const Block& block) {
    std::vector<LooseCode> candidates;
    const auto plain = [&](std::size_t index) {
        return block.text[index].role == Role::Prose || block.text[index].role == Role::Output;
    };
    for (std::size_t first = 0; first < block.text.size(); ++first) {
        const Line& line = block.text[first];
        if (!plain(first) || !looks_like_code(line.text)) continue;
        const Line* above = first > 0 && plain(first - 1) ? &block.text[first - 1] : nullptr;
        const bool starts_run = above == nullptr || above->indent < line.indent ||
                                above->text.starts_with('#') ||
                                (line.role == Role::Output && !looks_like_code(above->text));
        const Statement& near = block.statements[block.statement_at(first)];
        if (!starts_run || line.indent != block.text[near.first].indent) continue;
        std::size_t end = first + 1;
        while (end < block.text.size() && plain(end) && block.text[end].indent >= line.indent) ++end;
        candidates.push_back({first, end});
        if (end > first + 1) candidates.push_back({first, first + 1});
        first = end - 1;
    }
    return candidates;
}

/// How many of its first lines are statements that do something, as a bare value does not.
std::size_t acting_lines(const Module& code) {
    std::size_t count = 0;
    for (const Node* statement : code.root().children(Field::Body)) {
        const Node* value = statement->child(Field::Value);
        if (statement->is(Ast::Expr) && !value->is(Ast::Call) && !value->is(Ast::Await)) break;
        count = statement->span.end.line;
    }
    return count;
}

/// Collects texts, so that the parser starts once.
class ParseBatch {
public:
    void add(Text text, std::function<void(const ModulePtr&)> use) {
        texts_.push_back(std::move(text));
        uses_.push_back(std::move(use));
    }

    Result<void> finish(Parser& parser) && {
        if (texts_.empty()) return {};
        const auto modules = parser.parse(std::move(texts_));
        if (!modules) return std::unexpected(modules.error());
        for (std::size_t index = 0; index < uses_.size(); ++index) uses_[index]((*modules)[index]);
        return {};
    }

private:
    std::vector<Text> texts_;
    std::vector<std::function<void(const ModulePtr&)>> uses_;
};

void ask_for_code(Block& block, ParseBatch& batch) {
    batch.add(gather_code(block), [&block](const ModulePtr& code) { block.code = code; });
}

void ask_for_loose_code(Block& block, ParseBatch& batch) {
    for (const LooseCode candidate : loose_candidates(block)) {
        Text text(absl::StrJoin(plain_code(block.slice(candidate.first, candidate.end)), "\n") + '\n');
        batch.add(std::move(text), [&block, first = candidate.first](const ModulePtr& code) {
            const std::size_t count = acting_lines(*code);
            const bool known = !block.loose.empty() && block.loose.back().first == first;
            if (count > 0 && !known) block.loose.push_back({first, first + count});
        });
    }
}

}  // namespace

Result<Catalogue> find_blocks(const Change& change, const Runtime& runtime) {
    const Conventions general = conventions_of(change.settings);
    Catalogue catalogue{
        .setup = general.setup, .module_globals = general.module_globals, .conventions = general};
    for (const auto* files : {&change.files, &change.pages}) {
        for (const ChangedFile& file : *files) {
            const Conventions conventions = conventions_of(change, file.path);
            if (file.is_stub() || conventions.ignored) continue;
            std::vector<Block> blocks = blocks_of(*change.head, file.path, *file.head, conventions);
            if (change.mode == Mode::Audit)
                std::erase_if(blocks, [](const Block& block) { return !block.enforced; });
            if (blocks.empty()) continue;
            std::vector<Block> olds;
            if (file.base) olds = blocks_of(*change.base, file.base_path, *file.base, conventions);
            (files == &change.pages ? compare_pages : compare_with_base)(file, std::move(olds), blocks);
            select_followers(blocks);
            std::ranges::move(blocks, std::back_inserter(catalogue.blocks));
        }
    }
    ParseBatch batch;
    for (Block& block : catalogue.blocks) {
        if (!block.statements.empty()) {
            ask_for_code(block, batch);
            if (block.edited && block.is_docstring_session()) ask_for_loose_code(block, batch);
        } else if (block.edited && (block.under_examples || general.code_blocks_only)) {
            const auto prompted = std::make_shared<Block>(with_prompts(block));
            if (has_extended_syntax(*prompted)) prompted->runner = block.conventions->extended_runner;
            ask_for_code(*prompted, batch);
            block.prompted = prompted;
        }
    }
    return std::move(batch).finish(runtime.parser).transform([&] { return std::move(catalogue); });
}

std::vector<std::string> unconverted(const ChangedFile& file, const Catalogue& catalogue) {
    std::vector<std::string> names;
    for (const Block& block : catalogue.blocks) {
        const bool is_example = block.under_examples || catalogue.conventions.code_blocks_only;
        if (block.path != file.path || !block.statements.empty() || !is_example) continue;
        const std::string name = block.from.name.empty() ? file.module.dotted : block.from.name;
        if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    return names;
}

}  // namespace docent::checks::examples
