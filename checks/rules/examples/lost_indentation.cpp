// lost-indentation: adding prompts to an example moved a statement into or out of a block.
#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "checks/examples/scanner.hpp"
#include "checks/examples/statements.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {
namespace {

/// Matching takes the square of this.
constexpr std::size_t kMaxLines = 1000;
constexpr int kNone = -1;

/// A logical line. Its text is compared, not its tree, since code that lost its indentation may not parse.
struct Clause {
    std::string key;
    int indent = 0;
    std::size_t first = 0;
    std::size_t end = 0;
    int parent = kNone;
    int twin = kNone;  // in the other version
};
using Outline = std::vector<Clause>;

int indent_of(const std::string& code) {
    return static_cast<int>(std::min(code.size(), code.find_first_not_of(' ')));
}

Outline outline_of(const std::vector<std::string>& code) {
    Outline outline;
    examples::Scanner scanner;
    for (std::size_t line = 0; line < code.size(); ++line) {
        const bool carried = scanner.open();
        const std::size_t comment = scanner.feed(code[line]).value_or(code[line].size());
        const std::string key = absl::StrReplaceAll(squeezed(code[line].substr(0, comment)), {{"'", "\""}});
        if (!carried && key.empty()) continue;
        if (!carried) {
            int parent = static_cast<int>(outline.size()) - 1;
            while (parent != kNone &&
                   (outline[parent].indent >= indent_of(code[line]) || !outline[parent].key.ends_with(':'))) {
                parent = outline[parent].parent;
            }
            outline.push_back({.indent = indent_of(code[line]), .first = line, .parent = parent});
        }
        outline.back().key += key;
        outline.back().end = line + 1;
    }
    return outline;
}

/// Pairs up the longest run of clauses that both have in the same order.
void pair_up(Outline& base, Outline& head) {
    std::vector longest(base.size() + 1, std::vector<int>(head.size() + 1));
    for (std::size_t old = base.size(); old-- > 0;) {
        for (std::size_t now = head.size(); now-- > 0;) {
            longest[old][now] = base[old].key == head[now].key
                                    ? longest[old + 1][now + 1] + 1
                                    : std::max(longest[old + 1][now], longest[old][now + 1]);
        }
    }
    for (int old = 0, now = 0; old < std::ssize(base) && now < std::ssize(head);) {
        if (base[old].key == head[now].key) {
            base[old].twin = now;
            head[now++].twin = old++;
        } else if (longest[old + 1][now] >= longest[old][now + 1]) {
            ++old;
        } else {
            ++now;
        }
    }
}

/// The clause of the head that one should be inside (kNone for the top), if it is somewhere else.
std::optional<int> lost_parent(const Clause& clause, const Outline& base, const Outline& head) {
    if (clause.twin == kNone) return std::nullopt;
    const int old_parent = base[clause.twin].parent;
    const int wanted = old_parent == kNone ? kNone : base[old_parent].twin;
    // A block that was removed or added as a whole is an edit, not a slip.
    if (old_parent != kNone && wanted == kNone) return std::nullopt;
    if (clause.parent == wanted || (clause.parent != kNone && head[clause.parent].twin == kNone))
        return std::nullopt;
    // A print is moved out of a `with` on purpose, to show its output below it.
    if (wanted != kNone && head[wanted].key.starts_with("with") && clause.key.starts_with("print("))
        return std::nullopt;
    return wanted;
}

/// Moves the lines of `code` back to the base's nesting. Returns the clauses that were out of place.
std::vector<int> restore(const Outline& base, const Outline& head, std::vector<std::string>& code) {
    std::vector<int> moved;
    std::vector<int> indents;
    std::map<int, int> body_indent = {{kNone, 0}};  // by parent
    for (const Clause& clause : head) {
        const std::optional<int> lost = lost_parent(clause, base, head);
        if (lost) moved.push_back(static_cast<int>(indents.size()));
        const int parent = lost.value_or(clause.parent);
        if (!body_indent.contains(parent)) {
            const int step = lost ? base[clause.twin].indent - base[base[clause.twin].parent].indent
                                  : clause.indent - head[parent].indent;
            body_indent[parent] = indents[parent] + step;
        }
        indents.push_back(body_indent[parent]);
        // Comments directly above a clause move with it.
        std::size_t first = clause.first;
        while (first > 0 && code[first - 1].starts_with(std::string(clause.indent, ' ') + '#')) --first;
        for (std::size_t line = first; line < clause.end; ++line) {
            const int old = indent_of(code[line]);
            code[line].replace(0, old, std::max(0, old + indents.back() - clause.indent), ' ');
        }
    }
    return moved;
}

std::optional<Proposal> relay(const Example& example, const std::vector<std::string>& code) {
    const std::vector<std::string_view> prompts = examples::prompts_for(code);
    std::vector<std::optional<Splice>> splices;
    std::size_t statement_start = 0;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const examples::Line& line = example.block.text[index];
        if (prompts[index].starts_with('>')) statement_start = index;
        const bool same_prompt =
            line.text.starts_with(prompts[index].substr(0, 1)) || line.role == examples::Role::Continuation;
        if (prompts[index].empty() || (same_prompt && code[index] == line.code)) continue;
        if (!line.is_source() && line.role != examples::Role::Blank)
            return std::nullopt;  // output lies in between
        splices.push_back(
            example.set_prefix(index, absl::StrCat(example.margin(statement_start), prompts[index],
                                                   std::string(indent_of(code[index]), ' '))));
    }
    return propose(splices);
}

void check_lost_indentation(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    if (block.statements.empty() || !block.before || !block.before->statements.empty()) return;
    if (std::max(block.text.size(), block.before->text.size()) > kMaxLines) return;
    std::vector<std::string> code(std::from_range, block.text | std::views::transform(&examples::Line::code));
    Outline base = outline_of(examples::plain_code(block.before->text));
    Outline head = outline_of(code);
    pair_up(base, head);
    const std::vector<int> moved = restore(base, head, code);
    if (moved.empty()) return;

    std::string before;
    for (const std::string& line : examples::plain_code(block.before->text)) {
        if (!before.empty() || !line.empty()) before += line + '\n';
    }
    const std::size_t first = head[moved.front()].first;
    const std::size_t end = block.statements[block.statement_at(head[moved.back()].first)].output;
    Message message{"lost_indentation.moved",
                    {{"statement", std::string(absl::StripAsciiWhitespace(block.text[first].code))}},
                    {excerpt("examples.label.before", before, "python")}};
    remarks.push_back(example.remark(first, end, std::move(message)));
    remarks.back().proposal = relay(example, code);
}

}  // namespace

Rule lost_indentation() {
    return {.name = "lost-indentation",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_lost_indentation>,
            .outranks = {"example-raises", "wrong-output"}};
}

}  // namespace docent::checks::rules
