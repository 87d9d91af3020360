#include "checks/examples/markup.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/examples/docstring.hpp"
#include "checks/examples/statements.hpp"

namespace docent::checks::examples {
namespace {

using PassageKind = Passage::Kind;

/// Nothing for a directive whose content is more markup, as a note's is.
std::optional<PassageKind> kind_of(const std::string& directive, std::string_view argument) {
    static const std::map<std::string, PassageKind> tests = {{"doctest", PassageKind::Doctest},
                                                             {"testsetup", PassageKind::Setup},
                                                             {"testcode", PassageKind::Code},
                                                             {"testoutput", PassageKind::Output},
                                                             {"testcleanup", PassageKind::Cleanup}};
    static const RE2 code(R"((?:invisible-)?code(?:-block|-cell)?|sourcecode)");
    static const RE2 python(R"((?i)^\.?py(?:thon)?3?\b)");
    static const RE2 quoted(R"(plot|ipython|parsed-literal|jupyter-execute|raw|math)");
    if (tests.contains(directive)) return tests.at(directive);
    if (RE2::FullMatch(directive, code))
        return RE2::PartialMatch(argument, python) ? PassageKind::Python : PassageKind::Quoted;
    if (RE2::FullMatch(directive, quoted)) return PassageKind::Quoted;
    return std::nullopt;
}

class PassageReader {
public:
    PassageReader(std::span<const Line> lines, bool markdown) : lines_(lines), markdown_(markdown) {}

    std::vector<Passage> read() && {
        while (next_ < lines_.size()) {
            if (!read_fence() && !read_indented() && !read_prompts()) ++next_;
        }
        return std::move(passages_);
    }

private:
    [[nodiscard]] bool is_blank(std::size_t index) const { return lines_[index].role == Role::Blank; }

    bool read_fence() {
        static const RE2 fence(R"((```+|~~~+|:::+)\s*(?:\{([\w-]+)\}|\{)?\s*([^`]*))");
        std::string marks;
        std::string directive;
        std::string argument;
        if (!RE2::FullMatch(lines_[next_].text, fence, &marks, &directive, &argument)) return false;
        // In reStructuredText such a row underlines a title.
        if (!markdown_ && (marks.front() != '`' || argument.empty())) return false;
        if (directive.empty() && argument.empty() && !containers_.empty() && containers_.back() == marks) {
            containers_.pop_back();
            return false;
        }
        if (directive.empty() && marks.front() == ':') return false;
        const auto kind = kind_of(directive.empty() ? "code" : directive, argument);
        if (!kind) {
            containers_.push_back(marks);
            return false;
        }
        const auto closes = [&](const Line& line) {
            const std::string_view text = absl::StripAsciiWhitespace(line.text);
            return text.starts_with(marks) && text.find_first_not_of(marks.front()) == std::string_view::npos;
        };
        const std::size_t end = std::ranges::find_if(lines_.subspan(next_ + 1), closes) - lines_.begin();
        add(*kind, argument, end);
        next_ = end + 1;
        return true;
    }

    /// A directive, a literal block or a comment, and all that is indented below it.
    bool read_indented() {
        static const RE2 header(R"(\.\. +([\w-]+) ?::?\s*(.*))");
        static const RE2 comment(R"(\.\.(?: +[^\s\[|_][^:]*)?\s*)");
        const Line& line = lines_[next_];
        if ((markdown_ && containers_.empty()) || has_prompt(line)) return false;
        std::string directive;
        std::string argument;
        std::optional<PassageKind> kind;
        if (RE2::FullMatch(line.text, header, &directive, &argument)) {
            kind = kind_of(directive, argument);
        } else if (RE2::FullMatch(line.text, comment) ||
                   absl::StripTrailingAsciiWhitespace(line.text).ends_with("::")) {
            kind = PassageKind::Quoted;
        }
        std::size_t end = next_ + 1;
        while (kind && end < lines_.size() && (is_blank(end) || lines_[end].indent > line.indent)) ++end;
        if (!kind) return false;
        add(*kind, argument, end);
        next_ = end;
        return true;
    }

    static bool is_next_item(const Line& line, const Line& prompt) {
        static const RE2 bullet(R"((?:[-*+]|\d+\.|#\.) .*)");
        return line.indent < prompt.indent && RE2::FullMatch(line.text, bullet);
    }

    bool read_prompts() {
        if (!has_prompt(lines_[next_])) return false;
        std::size_t end = next_;
        while (end < lines_.size() && !is_blank(end) && !lines_[end].text.starts_with("```") &&
               !is_next_item(lines_[end], lines_[next_]))
            ++end;
        passages_.push_back(
            {.kind = markdown_ && containers_.empty() ? PassageKind::Quoted : PassageKind::Prompts,
             .first = next_,
             .body = next_,
             .end = end,
             .has_prompts = true});
        next_ = end;
        return true;
    }

    void add(PassageKind kind, const std::string& argument, std::size_t end) {
        static const RE2 option(R"(:([\w-]+):\s*(.*?)\s*)");
        Passage passage{.kind = kind, .first = next_, .body = next_ + 1, .end = end};
        for (std::string key, value;
             passage.body < end && RE2::FullMatch(lines_[passage.body].text, option, &key, &value);
             ++passage.body)
            passage.options[key] = value;
        while (passage.body < end && is_blank(passage.body)) ++passage.body;
        if (passage.body == end) return;
        while (is_blank(passage.end - 1)) --passage.end;
        passage.has_prompts =
            kind != PassageKind::Output &&
            std::ranges::any_of(lines_.subspan(passage.body, passage.end - passage.body), has_prompt);
        if (passage.is_directive())
            passage.groups = absl::StrSplit(argument, absl::ByAnyChar(", "), absl::SkipEmpty());
        passages_.push_back(std::move(passage));
    }

    std::span<const Line> lines_;
    bool markdown_;
    std::size_t next_ = 0;
    std::vector<std::string> containers_;  // the fences of open directives
    std::vector<Passage> passages_;
};

}  // namespace

std::vector<Passage> read_passages(std::span<const Line> lines, bool markdown) {
    return PassageReader(lines, markdown).read();
}

std::vector<Line> page_lines(const Text& page) {
    std::vector<Line> lines;
    for (int number = 1; number <= page.line_count(); ++number) {
        const std::string_view whole = page.line(number);
        const std::string_view indent = page.indent(number);
        lines.push_back(
            {.text = std::string(whole.substr(indent.size())),
             .indent = width_of(indent),
             .span = {{number, static_cast<int>(indent.size())}, {number, static_cast<int>(whole.size())}},
             .verbatim = true,
             .role = absl::StripAsciiWhitespace(whole).empty() ? Role::Blank : Role::Prose});
    }
    read_wide_indents(lines);
    return lines;
}

}  // namespace docent::checks::examples
