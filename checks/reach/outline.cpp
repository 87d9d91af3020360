#include "checks/reach/outline.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::checks::reach {
namespace {

bool is_letter(char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || !absl::ascii_isascii(byte);
}

void add_words(std::string_view text, std::vector<std::string_view>& words) {
    for (std::size_t end = 0; end < text.size(); ++end) {
        const std::size_t first = end;
        while (end < text.size() && is_letter(text[end])) ++end;
        if (end == first) continue;
        const std::size_t from = first > 0 && text[first - 1] == '.' ? first - 1 : first;
        words.push_back(text.substr(from, end - from));
    }
}

class Outliner {
public:
    std::vector<Part> read(std::string_view text) && {
        for (const std::string_view line : absl::StrSplit(text, '\n')) {
            const std::string_view rest = absl::StripLeadingAsciiWhitespace(line);
            if (rest.empty()) continue;
            if (quotes_.empty()) {
                read_code(rest, line.size() - rest.size());
            } else {
                read_string(rest);
            }
        }
        return std::move(parts_);
    }

private:
    [[nodiscard]] Part& current() { return parts_[open_.empty() ? 0 : open_.back().second]; }

    /// Up to the end of a long string, or of the line.
    void read_string(std::string_view line) {
        const std::size_t end = line.find(quotes_);
        // Strings that are assigned may be docstrings, which belong to the module.
        Part& owner = current().kind == Part::Kind::Value ? parts_.front() : current();
        if (line.starts_with(">>>") || line.starts_with("... "))
            add_words(line.substr(0, end), owner.in_examples);
        if (end != std::string_view::npos) quotes_ = {};
    }

    void read_code(std::string_view line, std::size_t indent) {
        if (line.starts_with('#')) return;
        if (!std::string_view(")]}").contains(line.front())) {
            while (!open_.empty() && open_.back().first >= indent) open_.pop_back();
            if (current().kind == Part::Kind::Module || current().kind == Part::Kind::Class) {
                if (line.starts_with('@')) {
                    add_words(line, decorators_);
                    return;
                }
                open_part(line, indent);
            }
        }
        const std::size_t string = std::min(line.find(R"(""")"), line.find("'''"));
        const std::size_t comment = line.find(" # ");
        add_words(line.substr(0, std::min(string, comment)), current().in_code);
        if (string >= comment) return;
        quotes_ = line.substr(string, 3);
        read_string(line.substr(string + 3));
    }

    /// Takes the part's own name off the line.
    void open_part(std::string_view& line, std::size_t indent) {
        static const RE2 definition(R"((?:async\s+)?(def|class)\s+([\w\x80-\xff]+))", RE2::Latin1);
        static const RE2 assignment(R"((\w+)\s*(?::[^=]+)?=)", RE2::Latin1);
        const bool at_top = current().kind == Part::Kind::Module;
        Part part;
        if (std::string keyword; RE2::Consume(&line, definition, &keyword, &part.name)) {
            part.kind = keyword == "def" ? Part::Kind::Function : Part::Kind::Class;
            if (!at_top) part.name = current().name + "." + part.name;
            part.in_code = std::exchange(decorators_, {});
        } else if (at_top && (line.starts_with("import ") || line.starts_with("from "))) {
            part.kind = Part::Kind::Import;
        } else if (at_top && RE2::Consume(&line, assignment, &part.name)) {
            part.kind = Part::Kind::Value;
        } else {
            return;
        }
        open_.emplace_back(indent, parts_.size());
        parts_.push_back(std::move(part));
    }

    std::vector<Part> parts_ = std::vector<Part>(1);
    std::vector<std::pair<std::size_t, std::size_t>> open_;  // indentation, and index into `parts_`
    std::vector<std::string_view> decorators_;
    std::string_view quotes_;  // of the long string that the line is in
};

}  // namespace

std::vector<Part> outline_of_module(std::string_view text) {
    if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; text.starts_with(kMark))
        text.remove_prefix(kMark.size());
    return Outliner().read(text);
}

std::vector<Part> outline_of_page(std::string_view text) {
    std::vector<Part> parts(1);
    add_words(text, parts.front().in_examples);
    return parts;
}

}  // namespace docent::checks::reach
