#include "checks/rules/examples/example.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/examples/docstring.hpp"
#include "checks/examples/reply.hpp"
#include "checks/model/utf8.hpp"

namespace docent::checks::rules {

using examples::Line;
using examples::Role;

namespace {

constexpr std::size_t kMaxShownLines = 40;
constexpr std::size_t kMaxShownBytes = 3000;

bool would_last(std::string_view output) {
    static const RE2 fleeting(
        R"(\b0x[0-9a-fA-F]{6,}|Traceback \(most recent|(?:^|[\s'"(=])/(?:repo|tmp|usr|opt|home|bin)\b|)"
        R"((?m:^\s*>>>)|^\.\.\.|\x{FFFD})");
    static const RE2 set_of_strings(R"(\{[^{}:]*['"][^{}:]*,[^{}:]*['"][^{}:]*\})");
    return !RE2::PartialMatch(output, fleeting) && !RE2::PartialMatch(output, set_of_strings);
}

bool starts_file_line(const Text& file, const Line& line) {
    return std::cmp_equal(line.span.begin.column, file.indent(line.span.begin.line).size());
}

}  // namespace

const Node* Example::node_of(std::size_t statement) const {
    if (code() == nullptr) return nullptr;
    std::vector<const Node*> nodes = code()->root().children(Field::Body);
    std::erase_if(nodes, [&](const Node* node) { return block.statement_at(node->span.begin) != statement; });
    return nodes.size() == 1 ? nodes.front() : nullptr;
}

bool Example::calls_print(std::size_t statement) const {
    const Node* node = node_of(statement);
    return node != nullptr && !node->is_function() && !node->is(Ast::ClassDef) &&
           std::ranges::any_of(find_all(*node, Ast::Call), [](const Node* call) {
               const std::string name = dotted_name(call->child(Field::Func));
               return name == "print" || name.ends_with("pprint");
           });
}

std::optional<std::size_t> Example::neighbour(std::size_t line, int direction) const {
    for (line += direction; line < block.text.size(); line += direction) {
        if (block.text[line].role != Role::Blank) return line;
    }
    return std::nullopt;
}

std::optional<std::size_t> Example::stranded_output(const examples::Statement& statement,
                                                    std::string_view printed) const {
    const std::string wanted = squeezed(printed);
    std::string seen;
    for (std::size_t index = statement.output; index < block.text.size(); ++index) {
        const Line& line = block.text[index];
        seen += squeezed(line.is_source() ? line.code : line.text);
        if (seen == wanted) return index + 1;
        if (!wanted.starts_with(seen)) break;
    }
    return std::nullopt;
}

Remark Example::remark(std::size_t first, std::size_t end, Message message) const {
    Remark result{.path = block.path,
                  .lines = block.lines_of(first, end),
                  .subject = block.text[first].text,
                  .message = std::move(message)};
    if (block.edited) return result;
    for (const Hunk& hunk : file.hunks) {
        const LineRange changed{std::max(1, hunk.head_first),
                                std::max(1, hunk.head_first + std::max(0, hunk.head_count - 1))};
        const bool in_docstring = !block.shares_names && block.from.lines.contains(changed.first);
        if (!result.cause && !in_docstring && changed.overlaps(block.owner->lines)) result.cause = changed;
    }
    return result;
}

std::string Example::margin(std::size_t line) const {
    return std::string(file.head->text().indent(block.text[line].span.begin.line));
}

std::optional<Splice> Example::set_prefix(std::size_t line, std::string prefix) const {
    const Line& old = block.text[line];
    if (!starts_file_line(file.head->text(), old)) return std::nullopt;
    const std::size_t kept = absl::StripLeadingAsciiWhitespace(old.is_source() ? old.code : old.text).size();
    if (kept == 0) absl::StripTrailingAsciiWhitespace(&prefix);
    return Splice{{{old.span.begin.line, 0}, old.at(old.text.size() - kept)}, std::move(prefix)};
}

std::optional<Splice> Example::insert_statement(std::size_t before, std::string_view code) const {
    const Line& next = block.text[before];
    return Splice{
        {next.span.begin, next.span.begin},
        absl::StrCat(block.script == examples::Block::Script::No ? ">>> " : "", code, "\n", margin(before))};
}

std::optional<Splice> Example::remove_lines(std::size_t first, std::size_t end) const {
    const Text& text = file.head->text();
    const Position last = block.text[end - 1].span.end;
    if (!starts_file_line(text, block.text[first])) return std::nullopt;
    if (std::cmp_equal(last.column, text.line(last.line).size()))
        return Splice{whole_lines(block.lines_of(first, end)), ""};
    return Splice{{block.text[first].span.begin, last}, ""};  // the closing quotes follow
}

std::optional<Splice> Example::show_output(const examples::Statement& statement, std::size_t end,
                                           std::string_view output) const {
    if (output.ends_with('\n')) output.remove_suffix(1);
    const auto escaped = examples::escape_for(block.from, output);
    if (!escaped || squeezed(output).empty() || output.size() > kMaxShownBytes || !would_last(output))
        return std::nullopt;
    const std::vector<std::string_view> lines = absl::StrSplit(*escaped, '\n');
    if (lines.size() > kMaxShownLines) return std::nullopt;

    const bool exact = manners().compares_trailing_blanks;
    const bool is_script = block.script != examples::Block::Script::No;
    if (is_script && !statement.shows_output()) return std::nullopt;
    const std::string indent = margin(is_script ? statement.output : statement.first);
    std::string text;
    for (const std::string_view line : lines) {
        const std::string_view trimmed = absl::StripTrailingAsciiWhitespace(line);
        if (trimmed.empty() && !manners().marks_blank_lines) continue;
        text += '\n';
        if (!trimmed.empty() || !is_script)
            absl::StrAppend(&text, indent, trimmed.empty() ? "<BLANKLINE>" : exact ? line : trimmed);
    }
    const Position last = block.text[end - 1].span.end;
    const bool quotes_follow = std::cmp_less(last.column, file.head->text().line(last.line).size());
    if (quotes_follow && (text.ends_with('"') || text.ends_with('\'') || text.ends_with('\\')))
        text += "\n" + indent;
    // Old output is replaced from its own first line, so that the suggestion leaves the statement alone.
    if (end > statement.output && starts_file_line(file.head->text(), block.text[statement.output])) {
        return Splice{{{block.text[statement.output].span.begin.line, 0}, last}, text.substr(1)};
    }
    return Splice{{block.text[statement.output - 1].span.end, last}, text};
}

std::optional<Proposal> propose(const std::vector<std::optional<Splice>>& splices) {
    Proposal proposal;
    for (const std::optional<Splice>& splice : splices) {
        if (!splice) return std::nullopt;
        proposal.splices.push_back(*splice);
    }
    return proposal;
}

bool asks_about_machine(std::string_view code) {
    static const RE2 machine(
        R"((?i)platform|version|environ|getenv|\bos\.name|argv|argflag|available|compiled|installed|hostname|)"
        R"(getuser|cpu_count|which\(|find_(?:exe|spec)|modname|modules|device|cuda|gpu|get_rank|world_size|)"
        R"(win32|darwin|linux|posix|\.(?:today|now)\()");
    return RE2::PartialMatch(code, machine);
}

std::string squeezed(std::string_view text) {
    std::string result(text);
    std::erase_if(result, [](char byte) { return absl::ascii_isspace(byte); });
    return result;
}

Excerpt excerpt(std::string label, std::string_view text, std::string syntax) {
    text = absl::StripTrailingAsciiWhitespace(text);
    std::size_t end = 0;
    for (std::size_t lines = 0; end < text.size() && end < kMaxShownBytes; ++end) {
        if (text[end] == '\n' && ++lines == kMaxShownLines) break;
    }
    return {std::move(label),
            absl::StrCat(cut_between_characters(text, end), end < text.size() ? "\n[...]" : ""),
            std::move(syntax)};
}

bool has_address(std::string_view output) {
    static const RE2 address(R"(\bat 0x[0-9a-fA-F]{6,})");
    return RE2::PartialMatch(output, address);
}

Remark mismatch_remark(const Example& example, const examples::Statement& statement,
                       const examples::Step& step, std::string key) {
    Message message{std::move(key), {{"name", example.name()}}};
    if (statement.shows_output())
        message.excerpts.push_back(excerpt("examples.label.shown", example.block.shown_text(statement)));
    if (!step.got->empty()) message.excerpts.push_back(excerpt("examples.label.real", *step.got));
    Remark remark = example.remark(statement.first, statement.end, std::move(message));
    remark.preexisting = step.preexisting;
    return remark;
}

Remarks check_examples(const Facts& facts, void (*check)(const Example&, Remarks&), Reach reach) {
    Remarks remarks;
    for (const examples::Block& block : facts.catalogue.blocks) {
        if (!block.edited && !(reach == Reach::Ran && block.selected())) continue;
        if (reach == Reach::Style && !block.is_docstring_session()) continue;
        const examples::Run* run = block.statements.empty() ? nullptr : facts.examples.run_of(block);
        if (run != nullptr && run->ignored) continue;
        const examples::Run idle =
            run != nullptr ? examples::Run{} : idle_run(block, examples::Run::State::NotChecked);
        const Example example{facts, *facts.change.find(block.path), block, run != nullptr ? *run : idle};
        Remarks found;
        check(example, found);
        for (Remark& remark : found) {
            if (!block.enforced && (remark.preexisting || !example.file.touched(remark.lines))) continue;
            if (example.run.doubt && reach != Reach::Style) {
                remark.severity = Severity::Note;
                remark.proposal.reset();
                remark.message.excerpts.push_back(*example.run.doubt);
            }
            remarks.push_back(std::move(remark));
        }
    }
    return remarks;
}

}  // namespace docent::checks::rules
