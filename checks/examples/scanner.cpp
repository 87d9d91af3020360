#include "checks/examples/scanner.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

namespace docent::checks::examples {

std::optional<std::size_t> Scanner::feed(std::string_view line) {
    if (last_ == '\\') last_ = ' ';
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char next = line[at];
        if (in_string()) {
            if (next == '\\') {
                ++at;
            } else if (line.substr(at).starts_with(quote_)) {
                at += quote_.size() - 1;
                quote_.clear();
            }
            continue;
        }
        if (next == '#') return at;
        if (next == '"' || next == '\'') {
            quote_.assign(line.substr(at).starts_with(std::string(3, next)) ? 3 : 1, next);
            at += quote_.size() - 1;
        }
        if (std::string_view("([{").contains(next)) ++depth_;
        if (std::string_view(")]}").contains(next)) depth_ = std::max(0, depth_ - 1);
        if (!absl::ascii_isspace(next)) last_ = next;
    }
    if (quote_.size() == 1 && !line.ends_with('\\')) quote_.clear();
    return std::nullopt;
}

bool is_clause(std::string_view code) {
    static const RE2 clause(R"(^(?:(?:else|finally)\s*:|(?:elif|except)\b.*:))");
    return RE2::PartialMatch(code, clause);
}

std::vector<std::string_view> prompts_for(std::span<const std::string> code) {
    constexpr std::string_view kGoesOn = "... ";
    std::vector<std::string_view> prompts;
    Scanner scanner;
    bool decorated = false;
    std::size_t after_code = 0;
    for (const std::string& line : code) {
        const bool carried = scanner.open();
        const std::string_view text = absl::StripAsciiWhitespace(line);
        const bool indented = line.starts_with(' ') && after_code > 0;
        scanner.feed(line);
        if (!carried && (text.empty() || text.starts_with('#'))) {
            const bool in_suite = indented && !text.empty() && prompts.back() == kGoesOn;
            prompts.emplace_back(text.empty() ? "" : in_suite ? kGoesOn : ">>> ");
            continue;
        }
        const bool goes_on = carried || indented || decorated || is_clause(line);
        if (goes_on) std::ranges::fill(std::span(prompts).subspan(after_code), kGoesOn);
        prompts.emplace_back(goes_on ? kGoesOn : ">>> ");
        if (!carried) decorated = line.starts_with('@');
        after_code = prompts.size();
    }
    return prompts;
}

}  // namespace docent::checks::examples
