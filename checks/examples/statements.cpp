#include "checks/examples/statements.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/examples/scanner.hpp"

namespace docent::checks::examples {
namespace {

bool has_dots(const Line& line) {
    return line.text == "..." || line.text.starts_with("... ");
}

std::string behind_prompt(const Line& line) {
    const std::size_t marks = kPromptWidth - 1;
    return line.text.substr(line.text.size() > marks && line.text[marks] == ' ' ? kPromptWidth : marks);
}

/// Reads one statement, from its prompt to the end of its output.
class StatementReader {
public:
    StatementReader(std::vector<Line>& text, std::size_t first)
        : text_(text), first_(first), next_(first), margin_(text[first].indent) {}

    Statement read(bool outdented_output) {
        take(Role::Prompt, behind_prompt(text_[first_]));
        while (next_ < text_.size() && (take_marked() || take_unmarked())) {
        }
        const std::size_t output = next_;
        for (; next_ < text_.size() && is_plain(text_[next_]); ++next_) {
            if (text_[next_].indent < margin_ && !outdented_output) break;
            text_[next_].role = Role::Output;
        }
        return {.first = first_, .output = output, .end = next_, .has_code = scanner_.seen_code()};
    }

private:
    static bool is_plain(const Line& line) {
        return line.role == Role::Prose && !has_prompt(line) && !line.text.starts_with("```");
    }

    void take(Role role, std::string code) {
        Line& line = text_[next_++];
        if (!scanner_.open() && !absl::StripAsciiWhitespace(code).empty()) {
            header_indent_ = static_cast<int>(code.find_first_not_of(' '));
            decorated_ = code.starts_with('@');
        }
        if (const auto comment = scanner_.feed(code))
            line.comment = line.text.size() - (code.size() - *comment);
        line.role = role;
        line.code = std::move(code);
    }

    bool take_marked() {
        const Line& line = text_[next_];
        if (!has_dots(line) && !has_prompt(line)) return false;
        std::string code = behind_prompt(line);
        const bool inside = scanner_.open() || scanner_.expects_suite() || decorated_;
        const bool goes_on = has_dots(line)
                                 ? line.indent == margin_ || inside
                                 : inside || is_clause(code) || (code.starts_with(' ') && header_indent_ > 0);
        if (goes_on) take(Role::Continuation, std::move(code));
        return goes_on;
    }

    /// Whether the lines that follow close what the statement left open. If not, they are its output.
    [[nodiscard]] bool closes_later() const {
        Scanner ahead = scanner_;
        for (const Line& line : std::span(text_).subspan(next_)) {
            if (has_prompt(line) || (line.role == Role::Blank && !ahead.in_string())) return false;
            ahead.feed(has_dots(line) ? behind_prompt(line) : line.text);
            if (!ahead.open()) return true;
        }
        return false;
    }

    bool take_unmarked() {
        const Line& line = text_[next_];
        const int depth = line.indent - margin_;
        const bool in_suite = text_[next_ - 1].role == Role::Unmarked && header_indent_ > 0;
        const bool goes_on = scanner_.open()
                                 ? closes_later()
                                 : is_plain(line) && ((scanner_.expects_suite() && depth > 0) ||
                                                      (in_suite && (depth > 0 || is_clause(line.text))));
        if (!goes_on) return false;
        // Some authors leave room for the prompt that they left out, and some do not.
        if (!room_)
            room_ = !scanner_.in_string() && depth >= header_indent_ + (2 * kPromptWidth) ? kPromptWidth : 0;
        take(Role::Unmarked, std::string(std::max(0, depth - *room_), ' ') + line.text);
        return true;
    }

    std::vector<Line>& text_;
    std::size_t first_;
    std::size_t next_;
    int margin_;
    Scanner scanner_;
    int header_indent_ = 0;  // of the last line that started a statement or a clause
    bool decorated_ = false;
    std::optional<int> room_;
};

void read_directives(Block& block, std::size_t index, bool standalone) {
    static const RE2 opening(R"((?i)#\s*(?:x?doctest|xdoc):)");
    static const RE2 option(R"re([\s,]*(([+-])\s*(\w+)(\s*\(((?:'[^']*'|"[^"]*"|[^)])*)\))?))re");
    const Line& line = block.text[index];
    std::string_view rest = line.comment_text();
    if (!RE2::FindAndConsume(&rest, opening)) return;
    std::string_view whole;
    std::string_view sign;
    std::string_view name;
    std::string_view parentheses;
    std::string_view argument;
    while (RE2::Consume(&rest, option, &whole, &sign, &name, &parentheses, &argument)) {
        const std::size_t end = line.text.size() - rest.size();
        block.directives.push_back({
            .name = absl::AsciiStrToUpper(name),
            .on = sign == "+",
            .argument = parentheses.empty() ? std::nullopt : std::optional(std::string(argument)),
            .standalone = standalone,
            .line = index,
            .span = {line.at(end - whole.size()), line.at(end)},
        });
    }
}

}  // namespace

bool has_prompt(const Line& line) {
    return line.text.starts_with(">>>") && !line.text.starts_with(">>>>");
}

void read_statements(Block& block, bool outdented_output) {
    for (std::size_t index = 0; index < block.text.size();) {
        if (!has_prompt(block.text[index])) {
            ++index;
            continue;
        }
        const Statement statement = StatementReader(block.text, index).read(outdented_output);
        for (; index < statement.output; ++index) read_directives(block, index, !statement.has_code);
        block.statements.push_back(statement);
        index = statement.end;
    }
}

bool has_extended_syntax(const Block& block) {
    const auto foreign = [](const Directive& directive) {
        return directive.standalone || directive.argument;
    };
    const auto prompts_twice = [](const Line& line) {
        return line.role == Role::Continuation && has_prompt(line);
    };
    return std::ranges::any_of(block.directives, foreign) || std::ranges::any_of(block.text, prompts_twice);
}

std::vector<std::string> old_requirements(std::string_view comment) {
    static const RE2 old_style(R"((?i)#\s*require[sd]?\s*(?::|：)\s*(\w+(?:\s*,\s*\w+)*)\s*)");
    std::string names;
    if (!RE2::FullMatch(comment, old_style, &names)) return {};
    return absl::StrSplit(absl::AsciiStrToUpper(names), absl::ByAnyChar(", \t"), absl::SkipEmpty());
}

std::string requires_directive(const std::vector<std::string>& capabilities) {
    return "+REQUIRES(env:" + absl::StrJoin(capabilities, ", env:") + ")";
}

std::vector<std::string> plain_code(std::span<const Line> lines) {
    std::vector<std::string> code;
    std::optional<int> margin;
    for (const Line& line : lines) {
        if (line.role == Role::Blank || line.role == Role::Header) {
            code.emplace_back();
            continue;
        }
        if (!margin) margin = line.indent;
        code.push_back(std::string(std::max(0, line.indent - *margin), ' ') + line.text);
    }
    return code;
}

Block with_prompts(const Block& block) {
    Block result = block;
    result.as_in_file = false;
    const std::vector<std::string> code = plain_code(block.text);
    const std::vector<std::string_view> prompts = prompts_for(code);
    const int margin = std::ranges::find(block.text, Role::Prose, &Line::role)->indent;
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (prompts[index].empty()) continue;
        const std::vector<std::string> needs = old_requirements(code[index]);
        Line& line = result.text[index];
        line.text = std::string(prompts[index]) +
                    (needs.empty() ? code[index] : "# doctest: " + requires_directive(needs));
        absl::StripTrailingAsciiWhitespace(&line.text);
        line.indent = margin;
        line.role = Role::Prose;
        line.verbatim = false;
    }
    read_statements(result, false);
    return result;
}

}  // namespace docent::checks::examples
