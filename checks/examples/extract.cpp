#include "checks/examples/extract.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "checks/examples/attached.hpp"
#include "checks/examples/docstring.hpp"
#include "checks/examples/passage_blocks.hpp"
#include "checks/examples/statements.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks::examples {
namespace {

/// Some lines of a docstring: from `first` up to, but not including, `end`.
struct Part {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string name;
};

bool opens_code_block(const Line& line) {
    static const RE2 header(R"(code-block::\s*(?:python|pycon))");
    return !has_prompt(line) && RE2::PartialMatch(line.text, header);
}

/// Marks the lines of the `code-block` whose header is `lines[first]`. Its first line of code sets the
/// margin.
Part read_code_block(std::vector<Line>& lines, std::size_t first) {
    static const RE2 option(R"(:([\w-]+):\s*(.*?)\s*)");
    Part part{.first = first, .end = first + 1};
    lines[first].role = Role::Header;
    std::optional<int> margin;
    for (std::size_t index = first + 1; index < lines.size() && !opens_code_block(lines[index]); ++index) {
        Line& line = lines[index];
        if (line.role == Role::Blank) continue;
        std::string key;
        std::string value;
        if (!margin && RE2::FullMatch(line.text, option, &key, &value)) {
            line.role = Role::Header;
            if (key == "name") part.name = value;
        } else if (!margin) {
            if (line.indent <= lines[first].indent && !has_prompt(line)) break;
            margin = line.indent;
        } else if (line.indent < *margin) {
            if (line.text.starts_with('#')) continue;
            break;
        }
        part.end = index + 1;
    }
    for (std::size_t index = first; index < part.end; ++index) lines[index].in_code_block = true;
    return part;
}

std::vector<Part> read_code_blocks(std::vector<Line>& lines) {
    std::vector<Part> parts;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!opens_code_block(lines[index])) continue;
        parts.push_back(read_code_block(lines, index));
        index = parts.back().end - 1;
    }
    return parts;
}

void blank_out(std::vector<Line>& lines, std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index)
        lines[index] = {.span = lines[index].span, .role = Role::Blank};
}

tools::Cut cut_by(const tools::Runner& runner, const std::vector<Line>& lines) {
    std::vector<tools::IndentedLine> plain;
    plain.reserve(lines.size());
    for (const Line& line : lines)
        plain.push_back({line.indent, line.role == Role::Blank ? std::string_view() : line.text});
    return runner.cut(plain);
}

class DocstringCutter {
public:
    DocstringCutter(std::vector<Line> lines, const Conventions& conventions)
        : conventions_(conventions), lines_(std::move(lines)) {
        static const RE2 heading(R"((?i)^[#*\s]*(?:examples?|doctest|示例|代码示例)[^\w\s]*\s*$)");
        const auto found = std::ranges::find_if(
            lines_, [](const Line& line) { return RE2::PartialMatch(line.text, heading); });
        examples_heading_ = found - lines_.begin();
    }

    std::vector<Block> cut() && {
        if (!conventions_.code_blocks_only) take_passages();
        for (const Part& part : read_code_blocks(lines_)) {
            const auto body = std::span(lines_).subspan(part.first, part.end - part.first);
            if (!conventions_.code_blocks_only && std::ranges::any_of(body, has_prompt)) continue;
            add(part);
            blank_out(lines_, part.first, part.end);
        }
        if (!conventions_.code_blocks_only) {
            const tools::Cut cut = cut_by(*conventions_.runner, lines_);
            for (const auto [first, end] : cut.left_out) blank_out(lines_, first, end);
            for (const auto [first, end] : cut.tests) add({.first = first, .end = end}, true);
        }
        std::ranges::sort(blocks_, {}, &Block::lines);
        return std::move(blocks_);
    }

private:
    /// Takes out what only Sphinx or a plug-in runs. Where Sphinx runs the prompts too, it takes those as
    /// well.
    void take_passages() {
        std::vector<Passage> passages = read_passages(lines_, false);
        const bool takes_prompts =
            conventions_.guessed && std::ranges::any_of(passages, &Passage::is_directive);
        std::erase_if(passages, [&](const Passage& each) {
            if (each.has_prompts) return !takes_prompts;
            return !each.is_directive() && !(each.kind == Passage::Kind::Python && conventions_.runs_scripts);
        });
        blocks_ = passage_blocks(lines_, passages, conventions_, false);
        for (const Passage& passage : passages) blank_out(lines_, passage.first, passage.end);
    }

    void add(const Part& part, bool needs_prompts = false) {
        Block block{.name = part.name, .under_examples = examples_heading_ < part.end};
        block.text.assign_range(std::span(lines_).subspan(part.first, part.end - part.first));
        read_statements(block, conventions_.runner->manners().outdented_output);
        if (block.statements.empty() &&
            (needs_prompts || !std::ranges::contains(block.text, Role::Prose, &Line::role)))
            return;
        std::optional<LineRange> lines;
        for (const Line& line : block.text) {
            if (line.role == Role::Blank || (line.role == Role::Prose && !line.in_code_block)) continue;
            lines = {lines ? lines->first : line.span.begin.line, line.span.end.line};
        }
        block.lines = *lines;
        block.shares_names = conventions_.runs_scripts;
        blocks_.push_back(std::move(block));
    }

    const Conventions& conventions_;
    std::vector<Line> lines_;
    std::size_t examples_heading_ = 0;
    std::vector<Block> blocks_;
};

/// No runner sees the docstring of an inner function, or of one that only a script defines.
bool is_reachable(const Module& module, const Definition& definition) {
    if (definition.inner) return false;
    for (const Node* above = definition.node->parent; above != nullptr; above = above->parent) {
        if (above->is(Ast::If) && module.source(*above->child(Field::Test)).contains("__main__"))
            return false;
    }
    return true;
}

bool may_hold_examples(std::string_view text) {
    static const RE2 sign(R"(>>>|code(?:-block)?::?|test(?:code|setup)::|```\s*py)");
    return RE2::PartialMatch(text, sign);
}

class Extractor {
public:
    Extractor(const std::string& path, const Module& module, const Conventions& conventions)
        : path_(path), module_(module), conventions_(std::make_shared<Conventions>(conventions)) {}

    std::vector<Block> of_page() && {
        const std::vector<Line> lines = page_lines(module_.text());
        const bool markdown = path_.contains(".md");
        add(passage_blocks(lines, read_passages(lines, markdown), *conventions_, true), whole_file(),
            {.lines = whole_file().lines, .kind = Source::Kind::Page});
        return std::move(blocks_);
    }

    std::vector<Block> of_module() && {
        for (const Definition& owner : module_.definitions()) {
            if (owner.docstring == nullptr || !may_hold_examples(owner.docstring->value())) continue;
            if (is_reachable(module_, owner))
                add(cut(*owner.docstring), owner,
                    docstring_source(module_, *owner.docstring, owner.name, owner.key));
        }
        std::map<std::string, int> uses;
        for (const auto& [string, name] : attached_strings(module_)) {
            Source source =
                docstring_source(module_, *string, name, fmt::format("{}#doc{}", name, ++uses[name]));
            source.kind = Source::Kind::Attached;
            add(cut(*string), whole_file(), source);
        }
        return std::move(blocks_);
    }

private:
    [[nodiscard]] const Definition& whole_file() const { return module_.definitions().front(); }

    [[nodiscard]] std::vector<Block> cut(const Node& string) const {
        return DocstringCutter(docstring_lines(module_, string), *conventions_).cut();
    }

    void add(std::vector<Block> blocks, const Definition& owner, const Source& source) {
        int count = 0;
        for (Block& block : blocks) {
            block.path = path_;
            block.from = source;
            block.owner = &owner;
            block.id = fmt::format("{}:{}:{}", path_, source.key, ++count);
            if (block.name.empty()) block.name = std::to_string(count);
            if (!block.runner) block.runner = conventions_->runner_for(block, module_.text().str());
            block.conventions = conventions_;
            block.number = blocks_.size();
            block.as_in_file =
                source.kind != Source::Kind::Attached && std::ranges::none_of(block.text, &Line::wide_indent);
            blocks_.push_back(std::move(block));
        }
    }

    const std::string& path_;
    const Module& module_;
    std::shared_ptr<const Conventions> conventions_;
    std::vector<Block> blocks_;
};

}  // namespace

std::vector<Block> extract_blocks(const std::string& path, const Module& module,
                                  const Conventions& conventions) {
    Extractor extractor(path, module, conventions);
    return is_page(path) ? std::move(extractor).of_page() : std::move(extractor).of_module();
}

bool looks_like_code(std::string_view text) {
    static const RE2 start(
        R"(^(?:(?:import|assert|del) \S|from [\w.]+ import |(?:for|with|if|while|def|class) .*:\s*(?:#.*)?$|)"
        R"(try:|[A-Za-z_][\w.]*(?:\(|(?:\[.*\]|(?:, *\w+)+|: [^=]+)? *[-+*/|]?= *[^=\s])))");
    return RE2::PartialMatch(text, start);
}

}  // namespace docent::checks::examples
